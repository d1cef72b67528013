"""`copyfuse tighten`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copyfuse.cli import console
from copyfuse.cli.destinations import are_several, destinations, report_for
from copyfuse.cli.options import profile_option
from copyfuse.cli.outputs import replace_option
from copyfuse.errors import CopyfuseError
from copyfuse.text.messages import counted

if TYPE_CHECKING:
    from copyfuse.learning.house.profile import Profile
    from copyfuse.suggestions.analyser import Analyser
    from copyfuse.suggestions.suggestion import Suggestion
    from copyfuse.text.document import Document


@click.command()
@click.argument("stories", nargs=-1, required=True, type=Path, metavar="STORY...")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    help="A .docx, .md or .txt file; for several stories, a folder.",
)
@click.option("--max-words", type=click.IntRange(min=1), metavar="N", help="Cut to N words.")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Apply less certain suggestions that add no finding.",
)
@click.option("--clean", is_flag=True, help="Write a .docx without tracked changes.")
@click.option(
    "--author", default="Copyfuse", metavar="NAME", help="Whose tracked changes they are."
)
@click.option("--report", is_flag=True, help="Write a before-and-after page too, as OUT.html.")
@click.option(
    "--to",
    type=click.Choice(["docx", "md", "txt"]),
    help="The format for a folder. By default each story keeps its own, or else becomes docx.",
)
@replace_option
@profile_option
def tighten(stories: tuple[Path, ...], output: str, to: str | None, **options: Any) -> None:
    """Apply the confident suggestions to each STORY, a file or a folder of them."""
    job = _Job(**options)
    if job.everything and job.max_words:
        raise click.UsageError("Give --all or --max-words, not both.")
    several = are_several(stories)
    plan = destinations(stories, output, to, replace=job.replace, report=job.report)
    failures = 0
    for number, (story, target) in enumerate(plan, 1):
        count = f"[{number}/{len(plan)}] " if several else ""
        try:
            console.say(f"{count}{story.name}: {job.run(story, target)}")
        except _StoryError as error:
            failures += 1
            click.echo(f"{count}Error: {error}", err=True)
    if failures:
        if several:
            click.echo(f"{failures} of {len(plan)} stories had errors.", err=True)
        raise click.exceptions.Exit(1)


class _StoryError(CopyfuseError):
    """The fault lies with one story, and the others can go on."""


@dataclass
class _Job:
    max_words: int | None
    everything: bool
    clean: bool
    author: str
    report: bool
    replace: bool
    profile: "Profile | None"

    @cached_property
    def analyser(self) -> "Analyser":
        from copyfuse.api import engine_for
        from copyfuse.suggestions.analyser import Analyser

        console.fetch_models()
        return Analyser(engine_for(self.profile))

    def run(self, story: Path, target: Path) -> str:
        """Returns what was done."""
        from copyfuse.formats.documents import read_document

        try:
            document = read_document(story)
        except CopyfuseError as error:
            raise _StoryError(error) from error
        edits, summary, fits = self._choose(document)
        if threads := sum(not thread.is_resolved for thread in document.threads):
            summary += f" Left alone: the sentences under {counted(threads, 'comment')}."
        try:
            self._write(document, edits, target)
        except CopyfuseError as error:
            raise _StoryError(" ".join(str(error).splitlines())) from error
        if not fits:
            raise _StoryError(f"{story.name} is still too long. {summary} Saved as {target}.")
        return summary

    def _choose(self, document: "Document") -> tuple[Sequence["Suggestion"], str, bool]:
        from copyfuse.suggestions.story_cut import cut_story
        from copyfuse.text.wording import count_words

        analyser = self.analyser
        with console.progress_shown(lasting=False) as show:

            def progress(_what: str, done: int, total: int) -> None:
                show(document.name, done, total)

            if self.max_words:
                cut = cut_story(analyser, document, self.max_words, progress=progress)
                return cut.suggestions, cut.message, cut.fits
            found = analyser.suggestions(document, progress)
        harmless = [edit for edit in found if not edit.warnings]
        edits = [edit for edit in harmless if edit.confident or self.everything]
        before = count_words(document.text)
        summary = (
            f"{counted(len(edits), 'edit')}, "
            f"{before:,} words to {before - sum(edit.saved for edit in edits):,}."
        )
        if left := len(harmless) - len(edits):
            summary += f" With --all, {left:,} more."
        if self.everything and (harmful := len(found) - len(harmless)):
            summary += f" Left out: {counted(harmful, 'edit')} that would add a finding."
        return edits, summary, True

    def _write(self, document: "Document", edits: Sequence["Suggestion"], target: Path) -> None:
        from copyfuse.formats.export import export_document
        from copyfuse.formats.files import write_atomically
        from copyfuse.formats.report import ReportedEdit, html_report
        from copyfuse.suggestions.suggestion import apply_suggestions

        edited = apply_suggestions(document.text, edits)
        export_document(
            document,
            edited,
            target,
            tracked=not self.clean,
            author=self.author,
            replace_source=self.replace,
        )
        if self.report:
            in_order = sorted(edits, key=lambda edit: edit.start)
            shown = [ReportedEdit(edit.sources, edit.wordings[0]) for edit in in_order]
            page = html_report(document.text, edited, shown, document.name)
            write_atomically(report_for(target), page.encode(errors="replace"))
