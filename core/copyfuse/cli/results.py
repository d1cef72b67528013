"""How `fuse` and `shorten` give a result: on the terminal, or as a row of a batch."""

from typing import TYPE_CHECKING

from copyfuse.cli import console
from copyfuse.cli.rows import Row

if TYPE_CHECKING:
    from copyfuse.editing.result import Result


def say_result(result: "Result", as_json: bool) -> None:
    if as_json:
        console.say_json(result_row(result, full=True), indent=2)
    else:
        console.say(result.text)
        console.warn(result.warnings)


def result_row(result: "Result", full: bool) -> Row:
    from copyfuse.formats.provenance import result_as_json

    if full:
        return result_as_json(result)
    return {"text": result.text, "alternatives": result.alternatives, "warnings": result.warnings}
