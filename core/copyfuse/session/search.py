"""Finding words in the story, and replacing them. No match runs from one line into the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from copyfuse.session import edits
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Place, Splice, Story

# What a keyboard gives finds what a typesetter gives.
_AS_TYPED = {"’": "'", "‘": "'", "“": '"', "”": '"', "\xa0": " ", "\u2011": "-"}
# Left to `lower`, the first would become two characters, and the second depend on its place.
_AWKWARD_CAPITALS = {"İ": "i", "Σ": "σ", "ς": "σ"}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    match_case: bool = False
    whole_words: bool = False


class Search:
    """Of the story as it is now: make another when it changes."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._folded: dict[tuple[bool, bool], tuple[str, list[str]]] = {}

    def tally(self, query: Query, place: Place) -> tuple[int, int]:
        """How many matches start before `place`, and how many there are."""
        (text, lines), pattern = self._searched(query), _pattern(query)
        start = sum(map(len, lines[: place.line])) + place.line

        def count(part: str) -> int:
            if query.whole_words:
                return len(pattern.findall(part))
            return part.count(_folded(query.text, query))

        before = count(text[:start])
        near = sum(match.start < place for match in self.within(query, _only(place.line)))
        return before + near, before + count(text[start:])

    def within(self, query: Query, lines: range) -> Iterator[Extent]:
        searched, pattern = self._searched(query)[1], _pattern(query)
        for line in lines:
            if line < len(searched) and pattern.search(searched[line]):
                for match in pattern.finditer(searched[line]):
                    yield Extent(Place(line, match.start()), Place(line, match.end()))

    def after(self, query: Query, place: Place) -> Extent | None:
        """The first match from `place` on, going round from the end to the start."""
        later = self.within(query, range(place.line, len(self._story.lines)))
        round_again = self.within(query, range(place.line + 1))
        return next(chain((m for m in later if m.start >= place), round_again), None)

    def before(self, query: Query, place: Place) -> Extent | None:
        """The last match that starts before `place`, going round from the start to the end."""
        own = self.within(query, _only(place.line))
        if earlier := [match for match in own if match.start < place]:
            return earlier[-1]
        above = self.within(query, range(place.line - 1, -1, -1))
        below = self.within(query, range(len(self._story.lines) - 1, place.line - 1, -1))
        nearest = next(chain(above, below), None)
        return nearest and max(self.within(query, _only(nearest.start.line)))

    def is_match(self, query: Query, extent: Extent) -> bool:
        return extent in self.within(query, _only(extent.start.line))

    def _searched(self, query: Query) -> tuple[str, list[str]]:
        """Folding the story once is several times quicker than a pattern that ignores case."""
        key = (query.match_case, _is_typeset(query))
        if key not in self._folded:
            text = _folded(self._story.text, query)
            self._folded[key] = text, text.split("\n")
        return self._folded[key]


def replace(session: Session, query: Query, matches: list[Extent], replacement: str) -> Edit:
    """One edit, of no splices if the replacement is what stands there already."""
    splices = []
    for match in sorted(matches, reverse=True):
        old = session.story.read(match)
        if (new := _cased_like(old, replacement, query)) != old:
            splices.append(Splice(match, new))
    return Edit(tuple(splices), baseline=edits.baseline_for(session))


def _only(line: int) -> range:
    return range(line, line + 1)


def _is_typeset(query: Query) -> bool:
    """A search for a curly quotation mark is for that one only."""
    return any(mark in query.text for mark in _AS_TYPED)


def _folded(text: str, query: Query) -> str:
    """Character for character."""
    if not text.isascii():
        swaps = {} if _is_typeset(query) else _AS_TYPED
        for old, new in (swaps | ({} if query.match_case else _AWKWARD_CAPITALS)).items():
            text = text.replace(old, new)
    return text if query.match_case else text.lower()


def _pattern(query: Query) -> re.Pattern[str]:
    words = re.escape(text := _folded(query.text, query))
    if not query.whole_words:
        return re.compile(words)
    # The look back comes second, so that the search can skip ahead to the first letter.
    opens = rf"(?<!\w{words})" * text[0].isalnum()
    return re.compile(words + opens + r"(?!\w)" * text[-1].isalnum())


def _cased_like(old: str, new: str, query: Query) -> str:
    """Replacing "colour" with "color" turns "Colour" into "Color"."""
    if query.match_case or not (query.text.islower() and new.islower()):
        return new
    if old.isupper() and sum(map(str.isalpha, old)) > 1:
        return new.upper()
    return new[:1].upper() + new[1:] if old[:1].isupper() else new
