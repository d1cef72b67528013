"""Refusing an output before any work is done for it."""

from pathlib import Path

import click

from copyfuse.errors import CopyfuseError, explaining

replace_option = click.option(
    "--replace", is_flag=True, help="Allow a result to replace a file that is already there."
)


def check_place(target: Path) -> None:
    with explaining(f"{target} could not be saved"):
        is_folder, has_folder = target.is_dir(), target.parent.is_dir()
    if is_folder:
        raise CopyfuseError(f"{target} is a folder. Give the name of a file.")
    if not has_folder:
        raise CopyfuseError(
            f"The folder {target.parent} does not exist. Make it, or choose another."
        )


def check_unused(target: Path, replace: bool) -> None:
    """An empty file has nothing to lose, and a pipe or device is written to, not replaced."""
    with explaining(f"{target} could not be saved"):
        is_used = target.is_file() and target.stat().st_size > 0
    if is_used and not replace:
        raise CopyfuseError(f"{target} is already there. Choose another name, or add --replace.")
