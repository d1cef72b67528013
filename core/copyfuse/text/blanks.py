"""Refusing a sentence with nothing to see in it."""

from copyfuse.errors import CopyfuseError


def check_not_empty(text: str, number: int) -> None:
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise CopyfuseError(f"Sentence {number} is empty. Remove it, or type something.")
