"""How much a theme deserves a place in the story."""

from collections.abc import Mapping
from statistics import fmean

from copyfuse.language.likeness import Vectors, mean_the_same
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.themes import Cluster, Pool

# Set by hand. tests/benchmarks/theme_choice.py compares them with learned rankers.
WEIGHTS = {
    "news": 0.6,
    "support": 1.6,
    "shared": 0.4,
    "first place": 0.4,
    "usual place": 0.5,
    "spread": 1.5,
}
_FOCUS = 8.0  # enough to outweigh any support
_NEAR = 0.65  # the cosine from which a word bears on the focus


def theme_features(theme: Cluster, pool: Pool, news: Mapping[Excerpt, float]) -> dict[str, float]:
    places = theme.positions.values()
    words = sorted(theme.members[0].terms)
    return {
        "news": fmean(news[member] for member in theme.members),
        "support": len(places) / len(pool.reports),
        "shared": float(len(places) > 1),
        "first place": 1 / (1 + min(places) / 3),
        "usual place": 1 / (1 + fmean(places) / 6),
        "spread": sum(pool.spread[word] for word in words) / (len(words) + 2),
    }


def worth(theme: Cluster, pool: Pool, news: Mapping[Excerpt, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in theme_features(theme, pool, news).items())


class Focus:
    """What the editor wants the story to be about."""

    def __init__(self, wanted: list[str], pool: Pool, vectors: Vectors) -> None:
        def bears_on(word: str, other: str) -> bool:
            # Out of a sentence, the parser may not see that a word is plural.
            if other in {word, word.removesuffix("s")} or mean_the_same(word, other):
                return True
            a, b = vectors(word), vectors(other)
            return a is not None and b is not None and float(a @ b) >= _NEAR

        self._senses = [{w for w in pool.spread if bears_on(word, w)} for word in wanted]

    @property
    def is_unmet(self) -> bool:
        return bool(self._senses) and not any(self._senses)

    def bonus(self, words: frozenset[str]) -> float:
        met = [not words.isdisjoint(sense) for sense in self._senses if sense]
        return _FOCUS * fmean(met) if met else 0.0
