"""The language model's view of a sentence. It is slow, so its answers are kept."""

import re
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.models.language_model import LanguageModel

# The model's time grows with the square of the length, and nothing this long is one sentence.
_LONGEST = 1200
# The words by which a slip is judged.
_BEFORE, _AFTER = 12, 4
_REMEMBERED = 20_000


@dataclass(frozen=True, slots=True)
class Likelihood:
    """Natural logarithms of probabilities."""

    total: float
    tokens: int
    worst: float  # of any token but the first
    worst_run: float  # the mean of the worst three in a row
    small_words: float  # the mean for short words, which show grammar and not subject matter
    first: float
    last: float  # of the last token, usually the full stop

    @property
    def mean(self) -> float:
        return self.total / max(1, self.tokens)


class Surprise:
    """Remembers a few figures for each sentence."""

    def __init__(self, language_model: LanguageModel) -> None:
        self._model = language_model
        self._remembered = lru_cache(maxsize=_REMEMBERED)(self._measure)
        self.preference = lru_cache(maxsize=_REMEMBERED)(self._preference)

    def likelihood(self, text: str) -> Likelihood:
        return self._remembered(text, "")

    def gain(self, before: str, text: str) -> float:
        """How much likelier `text` is for following `before`."""
        return self._remembered(text, before).total - self.likelihood(text).total

    def _preference(self, text: str, start: int, end: int, options: tuple[str, ...]) -> list[float]:
        """How much likelier each of `options` would make `text`, put from `start` to `end`."""
        if not options:
            return []
        head = " ".join(re.split(r"\s+", text[:start][-_LONGEST:])[-_BEFORE - 1 :])
        tail = " ".join(re.split(r"\s+", text[end:][:_LONGEST])[: _AFTER + 1])
        # Curly marks are rare enough in what the model has read to count against a fix.
        texts = [(head + own + tail).replace("’", "'") for own in (text[start:end], *options)]
        as_it_is, *others = self._model.log_probabilities(texts)
        return [other - as_it_is for other in others]

    def _measure(self, text: str, before: str) -> Likelihood:
        text = text[-_LONGEST:]
        tokens = self._model.token_log_probabilities(text, before[-_LONGEST:])
        small = [
            score
            for start, end, score in tokens
            if text[start : start + 1] == " " and end - start <= 4
        ]
        scores = [score for _, _, score in tokens]
        rest = scores[1:] or [0.0]
        runs = [sum(rest[at : at + 3]) / 3 for at in range(max(1, len(rest) - 2))]
        small_words, first = sum(small) / max(1, len(small)), sum(scores[:1])
        return Likelihood(
            sum(scores), len(scores), min(rest), min(runs), small_words, first, rest[-1]
        )
