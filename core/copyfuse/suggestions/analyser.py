"""Go through a story a paragraph at a time, redoing only what has changed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from copyfuse.engine import Engine
from copyfuse.fusion import fuse_sentences
from copyfuse.graph.choices import NO_CHOICES
from copyfuse.models.progress import Progress, unreported
from copyfuse.parsing.cache import ParseCache
from copyfuse.suggestions.outline import Boundaries, Outline
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind, rank
from copyfuse.text.document import Document


@dataclass(frozen=True, slots=True)
class Analysed:
    """All the suggestions that belong to one block. Some may share a sentence: `rank` chooses."""

    block: int
    suggestions: tuple[Suggestion, ...]


class Analyser:
    """Keep one for as long as a story is open, and use it from one thread at a time."""

    def __init__(self, engine: Engine, parses: ParseCache | None = None) -> None:
        self._engine = replace(engine, language_model=None)
        self._parses = parses or ParseCache(engine.parser)

    def steps(
        self,
        document: Document,
        order: Iterable[int] = (),
        boundaries: Boundaries | None = None,
        ignoring: Collection[str] = (),
    ) -> Iterator[Analysed | None]:
        """Each block once: those numbered in `order` first, then the rest from the top.

        A None follows each small step. To cancel, stop asking: finished work is remembered.
        `ignoring` holds the checks that the editor has turned off and the findings dismissed.
        """
        outline = Outline(document, boundaries)
        for block in dict.fromkeys([*order, *range(len(document.blocks))]):
            found = []
            for line in outline.paragraph(block):
                if (other := outline.following(line)) and line.words + other.words < 32:
                    sources = line.text, other.text
                    result = fuse_sentences(self._engine, self._parses.parse_all(sources))
                    wordings = tuple(version.wording for version in result.versions[:3])
                    reason = "These two sentences read better as one."
                    ranges = line.range, other.range
                    kind = SuggestionKind.FUSION
                    found += [Suggestion(kind, ranges, sources, NO_CHOICES, wordings, reason, 0.5)]
                yield None
            yield Analysed(block, tuple(s for s in found if s.wordings))

    def suggestions(self, document: Document, progress: Progress = unreported) -> list[Suggestion]:
        """The whole story's, best first. Raising in `progress` cancels."""
        found: list[Suggestion] = []
        for step in self.steps(document):
            if step:
                found += step.suggestions
                progress("Reading the story", step.block + 1, len(document.blocks))
        return rank(found)
