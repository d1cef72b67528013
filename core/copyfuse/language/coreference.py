"""Which mentions are of the same thing, and how surely.

Each mention picks one antecedent, or none, by a log-linear ranking (Durrett and Klein's latent
antecedent model). Two mentions are the same thing when their picks lead to a common mention.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from copyfuse.language.antecedents import Choice, choices
from copyfuse.language.mentions import Mention, mentions
from copyfuse.text.sentence import Sentence

# Picks less likely than this are not followed further back.
_NEGLIGIBLE = 0.02
# Each mention keeps track of only its latest partners, so that long stories stay linear.
_REMEMBERED = 16

_Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Link:
    earlier: Mention
    later: Mention
    probability: float


@cache
def shipped_weights() -> dict[str, float]:
    text = (files("copyfuse_resources") / "coreference.json").read_text(encoding="utf-8")
    weights: dict[str, float] = json.loads(text)
    return weights


class Coreference:
    """The mentions of a text and their links, for looking up."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self.mentions = mentions(sentences)
        self._by_sentence = defaultdict(list)
        for mention in self.mentions:
            self._by_sentence[mention.source].append(mention)

    def mentions_in(self, source: int) -> list[Mention]:
        return self._by_sentence.get(source, [])

    def links_from(self, later: Mention) -> list[Link]:
        """The nearest first."""
        return self._links.get((later.source, later.head.index), [])

    @cached_property
    def _links(self) -> dict[_Place, list[Link]]:
        return dict(_links_by_mention(self._sentences, self.mentions))


def links(sentences: Sequence[Sentence]) -> list[Link]:
    """For each mention that may refer back, a link to every earlier mention it could share a
    referent with. Appositives and predicate nominals lend to their mention and start no link."""
    return [link for _, own in _links_by_mention(sentences, mentions(sentences)) for link in own]


def _links_by_mention(
    sentences: Sequence[Sentence], found: Sequence[Mention]
) -> Iterator[tuple[_Place, list[Link]]]:
    same: defaultdict[_Place, dict[_Place, float]] = defaultdict(dict)
    for choice in choices(sentences, found):
        places = [_place(candidate) for candidate in choice.candidates]
        picks: defaultdict[_Place, float] = defaultdict(float)
        for place, chance in zip(places, _chances(choice), strict=True):
            picks[place] += chance
        shared = picks.copy()
        for place, chance in picks.items():
            if chance > _NEGLIGIBLE:
                for other, probability in same[place].items():
                    shared[other] += chance * probability
        own = [
            Link(earlier, choice.later, min(1.0, shared[place]))
            for earlier, place in zip(choice.candidates, places, strict=True)
        ]
        yield (choice.later.source, choice.later.head.index), own
        later = _place(choice.later)
        for place in sorted(p for p in shared if shared[p] > _NEGLIGIBLE)[-_REMEMBERED:]:
            same[later][place] = shared[place]
            if len(same[place]) < 2 * _REMEMBERED:
                same[place][later] = shared[place]


def _place(mention: Mention) -> _Place:
    return mention.source, mention.head.index if mention.describes is None else mention.describes


def _chances(choice: Choice) -> list[float]:
    weights, options = shipped_weights(), (*choice.features, choice.new_features)
    odds = [math.exp(sum(weights.get(name, 0.0) for name in option)) for option in options]
    total = sum(odds)
    return [each / total for each in odds[:-1]]
