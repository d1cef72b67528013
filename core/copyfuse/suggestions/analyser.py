"""Go through a story a paragraph at a time, redoing only what has changed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from copyfuse.checks.checker import Checker
from copyfuse.engine import Engine
from copyfuse.models.parse_cache import ParseCache
from copyfuse.progress import Progress, unreported
from copyfuse.suggestions.finder import Finder
from copyfuse.suggestions.keeping import Kept
from copyfuse.suggestions.outline import Boundaries, Line, Outline
from copyfuse.suggestions.suggestion import Suggestion, rank
from copyfuse.text.document import Document


@dataclass(frozen=True, slots=True)
class Analysed:
    """All the suggestions that belong to one block. Some may share a sentence: `rank` chooses."""

    block: int
    suggestions: tuple[Suggestion, ...]


class Analyser:
    """Keep one for as long as a story is open, and use it from one thread at a time."""

    def __init__(self, engine: Engine, checker: Checker | None = None) -> None:
        """Give it the `checker` that is in use already, to share its work."""
        parses = checker.parses if checker else ParseCache(engine.parser)
        if checker is None and engine.language_model:
            checker = Checker(
                parses, engine.language_model, vectors=engine.vectors, critic=engine.critic
            )
        self.finder = Finder(engine, parses, checker)

    def steps(
        self,
        document: Document,
        order: Iterable[int] = (),
        boundaries: Boundaries | None = None,
        ignoring: Collection[str] = (),
        keep: Sequence[Kept] = (),
    ) -> Iterator[Analysed | None]:
        """Each block once: those numbered in `order` first, then the rest from the top.

        A None follows each small step. To cancel, stop asking: finished work is remembered.
        `ignoring` holds the checks that the editor has turned off and the findings dismissed.
        No suggestion loses a fact that is in `keep`.
        """
        story, count = Outline(document, boundaries, keep), len(document.blocks)
        for block in dict.fromkeys([*(n for n in order if 0 <= n < count), *range(count)]):
            found = []
            for line in story.paragraph(block):
                for edit in self._edits(story, line):
                    yield None
                    if edit and not story.is_commented(edit.ranges):
                        found.append(self.finder.checked(story, edit, ignoring))
            yield Analysed(block, tuple(found))

    def _edits(self, story: Outline, line: Line) -> Iterator[Suggestion | None]:
        yield self.finder.fusion(story, line)
        repeat = self.finder.repeat(story, line)
        yield repeat[0] if repeat else None
        yield self.finder.shortening(story, line)
        yield self.finder.split(story, line)

    def suggestions(
        self,
        document: Document,
        progress: Progress = unreported,
        *,
        dismissed: Collection[str] = (),
        boundaries: Boundaries | None = None,
    ) -> list[Suggestion]:
        """The whole story's, best first. Raising in `progress` cancels."""
        found: list[Suggestion] = []
        done = 0
        for step in self.steps(document, boundaries=boundaries):
            if step:
                found += step.suggestions
                done += 1
            progress("Reading the story", done, len(document.blocks))
        return rank(found, dismissed)
