"""`copyfuse select`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copyfuse.cli import console
from copyfuse.cli.outputs import check_place, check_unused, replace_option
from copyfuse.errors import CopyfuseError

if TYPE_CHECKING:
    from copyfuse.selection.drafts import FactFinding
    from copyfuse.selection.rules import RuleSet

_LIKELIEST = 10
_MARKS = {"point": ".", "comma": ",", None: None}

decimal_option = click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    callback=lambda _context, _option, name: _MARKS[name],
    help="What comes before decimals, if the table leaves it in doubt.",
)


@click.group()
def select() -> None:
    """Learn which facts of a record the desk reports, and check drafts against them."""


@select.command()
@click.argument("records")
@click.option("-o", "--output", required=True, metavar="RULES", help="Where to save the rules.")
@click.option("--texts", metavar="DIR", help="The stories, each named after its record.")
@click.option("--text-column", metavar="NAME", help="The column that holds the stories.")
@click.option("--id-column", metavar="NAME", help="The column that tells the records apart.")
@click.option(
    "--level",
    type=click.Choice(["exact", "class", "conditional"]),
    help="The kind of rules. By default, whichever does best on stories held aside.",
)
@click.option(
    "--recall",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="SHARE",
    help="How much of what the desk reports to catch. Less gives fewer, surer rules.",
)
@decimal_option
@replace_option
def learn(
    records: str, output: str, level: str | None, recall: float | None, replace: bool, **how: Any
) -> None:
    """Learn rules from RECORDS (CSV, Excel or JSON) and the stories published from them."""
    from copyfuse.selection.learning import RECALL, learn_rules
    from copyfuse.selection.reading import read_archive
    from copyfuse.selection.saving import keep_switches, rules_to_replace, save_rules

    check_place(Path(output))
    earlier = rules_to_replace(output)
    check_unused(Path(output), replace)
    with console.progress_shown() as progress:
        archive = read_archive(records, progress=progress, **how)
        console.warn(archive.skipped)
        found = learn_rules(
            archive.records, level=level, recall=recall or RECALL, progress=progress
        )
    found = keep_switches(found, earlier) if earlier else found
    save_rules(found, output)
    _list_rules(found)
    console.say(f"\nOn stories held aside, of {found.stories}:")
    console.say(f"{'':12} precision  recall    F1  facts kept")
    for s in found.scores:
        figures = f"{s.precision:9.2f} {s.recall:7.2f} {s.f1:5.2f} {s.selected:11.0%}"
        console.say(f"{s.name:12} {figures}{'  (saved)' * (s.name == found.level)}")


@select.command()
@click.argument("path", metavar="RULES")
@click.option("--off", type=int, multiple=True, metavar="N", help="Switch rule N off.")
@click.option("--on", type=int, multiple=True, metavar="N", help="Switch rule N on.")
def rules(path: str, off: tuple[int, ...], on: tuple[int, ...]) -> None:
    """List RULES, or switch some off or on."""
    from copyfuse.selection.saving import load_rules, save_rules

    found = load_rules(path)
    for number in (*off, *on):
        found = found.switched(number - 1, number in on)
    if off or on:
        save_rules(found, path)
    _list_rules(found)


@select.command()
@click.argument("path", metavar="RULES")
@click.argument("records")
@click.argument("draft", required=False)
@click.option("--id", "wanted", default="", metavar="ID", help="The record, by its id or name.")
@click.option("--json", "as_json", is_flag=True, help="Give a line of JSON for each record.")
@decimal_option
def apply(
    path: str, records: str, draft: str | None, wanted: str, as_json: bool, decimal: str | None
) -> None:
    """List the facts of RECORDS that the desk would report or, given a DRAFT, that it lacks."""
    from copyfuse.formats.documents import read_document
    from copyfuse.selection.drafts import (
        check_draft,
        group_rows,
        keep_ranges,
        mismatch,
        pick_record,
    )
    from copyfuse.selection.reading import read_records
    from copyfuse.selection.saving import load_rules

    found = load_rules(path)
    chosen = group_rows(found, read_records(records, decimal=decimal))
    if wanted or draft:
        chosen = [pick_record(found, chosen, wanted)]
    text = read_document(draft).text if draft else ""
    if draft and not text.strip():
        raise CopyfuseError(f"{Path(draft).name} is empty. Leave it out to list all the facts.")
    warnings = set()
    for record in chosen:
        findings = check_draft(found, record, text)
        if (warning := mismatch(found, record)) and warning not in warnings:
            warnings.add(warning)
            console.warn([warning])
        if as_json:
            row = {"id": record.id, "facts": [_as_json(finding, found) for finding in findings]}
            keep = [_place(text, *span) for span in keep_ranges(found, record, text)]
            console.say_json(row | {"keep": keep} if draft else row)
        else:
            if len(chosen) > 1:
                console.say(f"== {found.vocabulary.name_of(record)}")
            _list_facts([finding for finding in findings if not finding.places], bool(draft))


def _list_rules(found: "RuleSet") -> None:
    for number, rule in enumerate(found.rules, 1):
        off = "" if rule.on else "[off] "
        console.say(f"{number:3}. {off}{found.sentence(rule)} ({rule.reported} of {rule.seen})")


def _list_facts(findings: "list[FactFinding]", lacking: bool) -> None:
    from copyfuse.selection.rules import USUALLY

    if not findings:
        console.say("The draft lacks nothing." if lacking else "The desk would report nothing.")
    for often, is_usual in (("Usually", True), ("Sometimes", False)):
        if own := [f for f in findings if (f.rule.share >= USUALLY) == is_usual]:
            console.say(f"{often} reported{', and not in the draft' * lacking}:")
            shown = own[:_LIKELIEST] if lacking and not is_usual else own
            console.say("\n".join(f"{f.rule.share:6.0%}  {f.description}" for f in shown))
            if len(own) > len(shown):
                console.say(f"        and {len(own) - len(shown)} more, which --json lists")


def _as_json(finding: "FactFinding", found: "RuleSet") -> dict[str, Any]:
    fact = finding.fact
    return {
        "group": fact.group,
        "subject": fact.subject,
        "field": fact.heading,
        "value": fact.value,
        "rule": found.sentence(finding.rule),
        "share": round(finding.rule.share, 3),
        "stated": bool(finding.places),
    }


def _place(text: str, start: int, end: int) -> dict[str, Any]:
    return {"start": start, "end": end, "text": text[start:end]}
