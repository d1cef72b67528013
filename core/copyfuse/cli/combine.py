"""`copyfuse combine`."""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copyfuse.cli import console
from copyfuse.cli.options import profile_option
from copyfuse.cli.outputs import check_place, check_unused, replace_option
from copyfuse.errors import CopyfuseError
from copyfuse.reports.arrangement import USUAL_LENGTH, USUAL_SETTINGS, Order
from copyfuse.reports.report import Report, check_count, check_reports, unused_name

if TYPE_CHECKING:
    from copyfuse.reports.dates import DateQuestion


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--max-words",
    type=click.IntRange(min=1),
    default=USUAL_LENGTH,
    metavar="N",
    show_default=True,
    help="Fit in N words.",
)
@click.option(
    "--order",
    type=click.Choice([order.value for order in Order]),
    default=USUAL_SETTINGS.order.value,
    show_default=True,
    help="How to order the themes.",
)
@click.option("--common", is_flag=True, help="Say only what several reports say.")
@click.option("--focus", default="", metavar="TOPIC", help="Prefer the themes that bear on TOPIC.")
@click.option(
    "--date",
    "dates",
    multiple=True,
    metavar="FILE=DATE",
    help="When FILE was published, as 2024-03-28 or '2024-03-28 14:30'.",
)
@click.option(
    "--keep-off-topic", is_flag=True, help="Use reports that seem to be on another topic."
)
@click.option("-o", "--output", metavar="OUT", help="Write to a .docx, .md or .txt file.")
@replace_option
@click.option("--json", "as_json", is_flag=True, help="Give each sentence's sources.")
@profile_option
def combine(
    files: tuple[str, ...],
    dates: tuple[str, ...],
    output: str | None,
    replace: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Make one story from FILES, which are reports of one event."""
    check_count(len(files))
    if output is not None:
        _check_output(Path(output), files, as_json, replace)
    reports, warnings = _read(files, dates, Order(options["order"]))
    check_reports(reports)  # before any download

    from copyfuse import api
    from copyfuse.formats.export import export_document
    from copyfuse.formats.files import write_atomically

    console.fetch_models()
    with console.progress_shown(lasting=False) as progress:
        draft = api.combine(reports, progress=progress, **options)
    draft = dataclasses.replace(draft, notes=(*warnings, *draft.notes))
    if output is None and as_json:
        console.say_json(draft.as_json(), indent=2)
        return
    if output is None:
        console.say(draft.text)
    elif as_json:
        write_atomically(output, f"{json.dumps(draft.as_json(), indent=2)}\n".encode())
    else:
        export_document(None, draft.text, output, tracked=False)
    console.warn(draft.warnings)


def _check_output(output: Path, files: Sequence[str], as_json: bool, replace: bool) -> None:
    from copyfuse.formats.documents import format_to_write

    if not as_json:
        format_to_write(output)
    check_place(output)
    if output.exists() and any(Path(file).exists() and output.samefile(file) for file in files):
        raise CopyfuseError(f"{output} is one of the reports. Write the story under another name.")
    check_unused(output, replace)


def _read(
    files: Sequence[str], dates: Sequence[str], order: Order
) -> tuple[list[Report], list[str]]:
    """Each report is named as its file was given."""
    from copyfuse.formats.documents import read_document
    from copyfuse.reports.dates import parse_date, report_from

    given = {}
    for entry in dates:
        file, _, date = entry.rpartition("=")
        if Path(file) not in map(Path, files):
            raise click.UsageError(f"--date takes FILE=DATE for one of the files, not {entry}.")
        given[Path(file)] = parse_date(date)
    reports: list[Report] = []
    warnings = []
    for file in files:
        name = unused_name(file, [report.name for report in reports])
        report, question = report_from(read_document(file), name)
        if when := given.get(Path(file)):
            report = dataclasses.replace(report, date=when[0], time=when[1])
        elif question and order is Order.MAJORITY:
            warnings.append(f"{_how_to_answer(question, file)} It was left undated.")
        elif question:
            raise CopyfuseError(_how_to_answer(question, file))
        reports.append(report)
    return reports, warnings


def _how_to_answer(question: "DateQuestion", file: str) -> str:
    answers = " or ".join(f"--date {file}={reading}" for reading in question.readings)
    return f"{question.message} Say which with {answers}."
