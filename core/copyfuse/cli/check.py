"""`copyfuse check` and `copyfuse dictionary`."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from copyfuse.cli import console
from copyfuse.cli.batch import batch_options, run_batch
from copyfuse.cli.options import profile_option
from copyfuse.cli.rows import Row, text_in
from copyfuse.learning.house.shelf import Shelf
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet

if TYPE_CHECKING:
    from copyfuse.checks.checker import Checker
    from copyfuse.checks.finding import Finding
    from copyfuse.learning.house.profile import Profile
    from copyfuse.models.language_model import LanguageModel
    from copyfuse.models.parser import Parser


@click.command()
@click.argument("file", required=False)
@click.option("--json", "as_json", is_flag=True, help="Give each finding's place and fix as JSON.")
@click.option("--scores", is_flag=True, help="With --json, add the readability scores. Slower.")
@click.option("--ignore", multiple=True, metavar="RULE", help="Turn a rule off. May be repeated.")
@profile_option
@click.option("--style", metavar="FILE", help="Follow the style sheet in this text file.")
@click.option("--dictionary", metavar="FILE", help="Let these words pass, in place of your own.")
@batch_options
def check(
    file: str | None,
    as_json: bool,
    scores: bool,
    ignore: tuple[str, ...],
    profile: "Profile | None",
    style: str | None,
    dictionary: str | None,
    batch: str | None,
    jobs: int,
) -> None:
    """List what would trip a reader of the story in FILE, with line and column."""
    if (batch is None) == (file is None):
        raise click.UsageError("Give either a FILE or --batch FILE.")
    if profile and style is not None:
        raise click.UsageError("Give --profile or --style, and not both.")
    from copyfuse.checks.checker import accepting
    from copyfuse.checks.rules import RULES
    from copyfuse.learning.house.dictionary import read_words
    from copyfuse.learning.house.sheets import read_sheet

    names = [rule.name for rule in RULES]
    if unknown := [name for name in ignore if name not in names]:
        raise click.UsageError(f"There is no rule “{unknown[0]}”. Try one of: {', '.join(names)}.")
    sheet = read_sheet(style) if style is not None else profile.style if profile else NO_SHEET
    words = Shelf().dictionary.words() if dictionary is None else read_words(Path(dictionary))
    ignoring = accepting(words).union(ignore)
    if batch is not None:
        answer = partial(check_row, ignoring=ignoring, sheet=sheet)
        run_batch(batch, answer, jobs, partial(load_checker, sheet))
    elif file is not None:
        _check_file(file, ignoring, sheet, as_json or scores, scores)


def _check_file(
    file: str, ignoring: frozenset[str], sheet: StyleSheet, as_json: bool, scores: bool
) -> None:
    from copyfuse.checks.reading import overlong_sentences
    from copyfuse.formats.documents import read_document
    from copyfuse.formats.positions import lines_and_columns

    document = read_document(file)  # before any download
    console.fetch_models()
    checker = load_checker(sheet)
    with console.progress_shown() as progress:
        checker.prepare(document.text, document.blocks, progress)
    findings = checker.findings(document.text, document.blocks, ignoring=ignoring)
    findings = [f for f in findings if not document.is_protected(f.start, f.end)]
    places = lines_and_columns(document, [finding.start for finding in findings])
    rows = [
        {**_as_json(finding, document.text), "line": line, "column": column}
        for finding, (line, column) in zip(findings, places, strict=True)
    ]
    unread = [start for start, _ in overlong_sentences(document.text, document.blocks)]
    console.warn(
        f"{file}:{line}:{column}: This sentence is too long to be checked. Split it."
        for line, column in (lines_and_columns(document, unread) if unread else ())
    )
    if as_json:
        extra = {"scores": checker.scores(document.text, document.blocks)} if scores else {}
        console.say_json({"file": file, "findings": rows, **extra}, indent=2)
        return
    for row in rows:
        console.say(f"{file}:{row['line']}:{row['column']}: {row['message']} [{row['rule']}]")
    click.echo(f"Findings: {len(rows)}", err=True)


@cache
def load_checker(sheet: StyleSheet) -> "Checker":
    from copyfuse.checks.checker import Checker

    return Checker(*_models(), style=sheet)


@cache
def _models() -> tuple["Parser", "LanguageModel"]:
    from copyfuse.models.download import LANGUAGE_MODEL, parser_location
    from copyfuse.models.language_model import LanguageModel
    from copyfuse.models.parser import Parser

    return Parser(parser_location()), LanguageModel(LANGUAGE_MODEL.location())


def check_row(row: Row, ignoring: frozenset[str], sheet: StyleSheet) -> Row:
    text, checker = text_in(row, "text"), load_checker(sheet)
    findings = checker.findings(text, ignoring=ignoring)
    return {
        "findings": [_as_json(finding, text) for finding in findings],
        "scores": checker.scores(text),
    }


def _as_json(finding: "Finding", text: str) -> Row:
    from dataclasses import asdict

    return {
        "rule": finding.rule,
        "start": finding.start,
        "end": finding.end,
        "text": text[finding.start : finding.end],
        "message": finding.message,
        "fix": asdict(finding.fix) if finding.fix else None,
        "other_fixes": list(finding.other_fixes),
    }


@click.command("dictionary")
@click.option("--add", multiple=True, metavar="WORD", help="Let WORD pass. May be repeated.")
@click.option("--remove", multiple=True, metavar="WORD", help="Take WORD out. May be repeated.")
def personal_dictionary(add: tuple[str, ...], remove: tuple[str, ...]) -> None:
    """List the words of your personal dictionary, after any change to it."""
    dictionary = Shelf().dictionary
    if add or remove:
        dictionary.change(add, remove)
    for word in dictionary.words():
        console.say(word)
