"""Whether one text says all that another does. Like the language model, it never writes."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from copyfuse.models.encoder import MOST_PIECES, Encoder

_PAIRS_REMEMBERED = 1024


class EntailmentModel:
    """Runs on one thread, and is safe to share between threads."""

    def __init__(self, folder: str | Path) -> None:
        self._encoder = Encoder(folder, "meaning checker")
        self._encoder.tokenizer.enable_truncation(MOST_PIECES)
        self.entails = lru_cache(_PAIRS_REMEMBERED)(self._entails)

    def _entails(self, premise: str, hypothesis: str) -> float:
        """The probability that `premise` says all that `hypothesis` does."""
        encoder = self._encoder
        (states,) = encoder.states(
            [encoder.tokenizer.encode(_plain(premise), _plain(hypothesis)).ids]
        )
        scores = np.exp(encoder.head("out_proj", np.tanh(encoder.head("dense", states[0]))))
        _contradiction, entailment, _neutral = scores / scores.sum()
        return float(entailment)


def _plain(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())  # half a surrogate becomes "?"
