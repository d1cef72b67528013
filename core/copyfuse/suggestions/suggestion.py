"""One proposed edit, and what can be done with several. This module loads no model."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.result import Rewording
from copyfuse.text.digests import digest
from copyfuse.text.wording import Wording, count_words

Range = tuple[int, int]  # code points of the whole story
Rewrite = tuple[int, int, str]  # put this text in place of that range


class SuggestionKind(StrEnum):
    FUSION = "fusion"  # neighbours that read better as one sentence
    REPEAT = "repeat"  # two sentences, perhaps far apart, that tell the same fact
    SHORTENING = "shortening"  # one sentence, made shorter
    EXCERPT = "excerpt"  # a quotation, less whole sentences at one end
    SPLIT = "split"  # one sentence, made two
    DELETION = "deletion"  # one sentence, taken out whole


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A wording goes where the first of `ranges` is, and the other ranges are taken out.

    Fusing `sources` under `choices`, or shortening the only source, gives the first wording.
    The other kinds have no graph, and a deletion's only wording is empty.
    """

    kind: SuggestionKind
    ranges: tuple[Range, ...]
    sources: tuple[str, ...]  # the sentence at each range, on one line
    choices: Choices
    wordings: tuple[Wording, ...]  # best first
    reason: str
    score: float  # from 0 to 1; higher is more worth doing
    confident: bool = False  # safe to apply unread
    warnings: tuple[str, ...] = ()

    @property
    def identity(self) -> str:
        return identity(self.kind, self.sources)

    @property
    def has_graph(self) -> bool:
        return self.kind in (
            SuggestionKind.FUSION,
            SuggestionKind.REPEAT,
            SuggestionKind.SHORTENING,
        )

    @property
    def start(self) -> int:
        return self.ranges[0][0]

    @property
    def text(self) -> str:
        return self.wordings[0].text

    def rewordings(self, wording: int) -> tuple[Rewording, ...]:
        """None for the kinds that the critic cannot read."""
        if not self.has_graph:
            return ()
        is_cut = self.kind is SuggestionKind.SHORTENING
        return (Rewording(self.sources, self.wordings[wording].text, is_cut),)

    @property
    def saved(self) -> int:
        """How many words shorter the first wording makes the story."""
        return sum(map(count_words, self.sources)) - count_words(self.text)


def identity(kind: SuggestionKind, sources: Iterable[str]) -> str:
    """The same while the sentences are, wherever they move. It holds none of their words."""
    return digest("\n".join((kind, *sources)))


def rank(suggestions: Iterable[Suggestion], dismissed: Collection[str] = ()) -> list[Suggestion]:
    """Best first, without the dismissed, and without any that needs a better one's sentence."""
    taken: set[Range] = set()
    ranked = []
    for suggestion in sorted(suggestions, key=lambda s: (-s.score, s.ranges, s.kind)):
        if taken.isdisjoint(suggestion.ranges) and suggestion.identity not in dismissed:
            taken.update(suggestion.ranges)
            ranked.append(suggestion)
    return ranked


def apply_suggestions(story: str, suggestions: Iterable[Suggestion]) -> str:
    """The story with the first wording of each. They must not share a sentence."""
    parts, done = [], 0
    for start, end, text in rewrites(story, suggestions):
        parts += [story[done:start], text]
        done = end
    return "".join([*parts, story[done:]])


def rewrites(story: str, suggestions: Iterable[Suggestion], wording: int = 0) -> list[Rewrite]:
    """In reading order. A sentence that goes takes the space on one side with it."""
    written: list[Rewrite] = []
    removed: list[Range] = []
    for suggestion in suggestions:
        first, *others = suggestion.ranges
        if text := suggestion.wordings[wording].text:
            written.append((*first, text))
        removed += others if text else suggestion.ranges
    runs: list[list[Range]] = []  # the spaces before, between and after neighbours that go
    for start, end in sorted(removed):
        before = _space_before(story, start), start
        if not runs or runs[-1][-1] != before:
            runs.append([before])
        runs[-1].append((end, _space_after(story, end)))
    return sorted([*written, *(cut for spaces in runs for cut in _removals(story, spaces))])


def _removals(story: str, spaces: list[Range]) -> list[Rewrite]:
    """All goes but one space: the story's edge, or else the biggest paragraph break."""

    def worth(space: Range) -> tuple[bool, int, bool]:
        start, end = space
        return start == 0 or end == len(story), story.count("\n", start, end), start < end

    kept = max(reversed(spaces), key=worth)
    sides = (spaces[0][0], kept[0]), (kept[1], spaces[-1][1])
    return [(start, end, "") for start, end in sides if start < end]


def _space_after(story: str, position: int) -> int:
    while position < len(story) and story[position].isspace():
        position += 1
    return position


def _space_before(story: str, position: int) -> int:
    while position and story[position - 1].isspace():
        position -= 1
    return position
