"""Join and shorten sentences without inventing a word."""

from importlib import import_module
from typing import TYPE_CHECKING

from copyfuse.editing.graph.choices import ArcKey, ArcKind
from copyfuse.errors import CopyfuseError
from copyfuse.reports.report import Report
from copyfuse.text.span import Span

if TYPE_CHECKING:
    from copyfuse.api import combine, fuse, shorten

__all__ = ["ArcKey", "ArcKind", "CopyfuseError", "Report", "Span", "combine", "fuse", "shorten"]


def __getattr__(name: str) -> object:
    # The solver takes a second to import, which the window and `--help` should not wait for.
    if name in __all__:
        return getattr(import_module("copyfuse.api"), name)
    raise AttributeError(f"module 'copyfuse' has no attribute {name!r}")
