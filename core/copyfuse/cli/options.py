"""Options that several commands share."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from copyfuse.learning.house.shelf import Shelf

if TYPE_CHECKING:
    from copyfuse.learning.house.profile import Profile


def _loaded(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> "Profile | None":
    """Read once, so that every row and job has the same taste. They need no lessons."""
    return None if name is None else replace(Shelf().load(name), lessons=())


profile_option = click.option(
    "--profile", metavar="NAME", callback=_loaded, help="Follow the style of this house profile."
)
