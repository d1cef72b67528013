"""The one kind of error that is meant for the editor's eyes."""


class CopyfuseError(Exception):
    """Says what happened and what to try next, in an editor's words."""
