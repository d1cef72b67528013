"""How likely a small language model finds a text. It ranks wordings; it never writes."""

import math
import sys
import threading
from array import array
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from copyfuse.models.loading import on_first_use, tokenizer_in

# The first place holds activations so large that int8 ruins its prediction, so every text is
# scored as a new paragraph after a full stop.
_START = (".", "Ċ")
_WINDOWS_REMEMBERED = 4096
_LENGTH_STEP = 8
_CONTEXT_TOKENS = 96
_TOKENS_AT_ONCE = 176  # each token costs 400 kB of output-layer scores

Tokens = tuple[str, ...]


class LanguageModel:
    """Runs on one thread, and is safe to share between threads. Logarithms are natural."""

    def __init__(self, folder: str | Path) -> None:
        self._generator = on_first_use("language model", folder, _generator_in)
        self._tokenizer = on_first_use("language model", folder, tokenizer_in)
        self._lock = threading.Lock()
        self._remembered: OrderedDict[Tokens, array[float]] = OrderedDict()

    def log_probabilities(self, texts: Sequence[str], context: str = "") -> list[float]:
        """The total for each text, as a continuation of `context` if that is given."""
        return [math.fsum(score for _, _, score in row) for row in self._score(texts, context)]

    def token_log_probabilities(self, text: str, context: str = "") -> list[tuple[int, int, float]]:
        """Each token's start and end in `text`, and its score. Tokens begin with their space."""
        return self._score([text], context)[0]

    def _score(self, texts: Sequence[str], context: str) -> list[list[tuple[int, int, float]]]:
        context = context.strip()
        lead = (*_START, *self._encode(context)[0][-_CONTEXT_TOKENS:])
        encoded = [self._encode(text, after_space=bool(context)) for text in texts]
        scores = self._token_scores([lead + tokens for tokens, _ in encoded])
        return [
            [(*place, score) for place, score in zip(places, row[len(lead) - 1 :], strict=True)]
            for (_, places), row in zip(encoded, scores, strict=True)
        ]

    def _encode(self, text: str, after_space: bool = False) -> tuple[Tokens, list[tuple[int, int]]]:
        gap = " " if after_space and text[:1].strip() else ""
        whole = (gap + text).encode(errors="replace").decode()  # half a surrogate becomes "?"
        encoding = self._tokenizer().encode(whole, add_special_tokens=False)
        places = [(max(start - len(gap), 0), end - len(gap)) for start, end in encoding.offsets]
        return tuple(map(sys.intern, encoding.tokens)), places

    def _token_scores(self, sequences: list[Tokens]) -> list[list[float]]:
        """For each sequence, the score of every token but the first."""
        windows = [list(_windows(tokens)) for tokens in sequences]
        wanted = dict.fromkeys(window for row in windows for window, _ in row)
        with self._lock:  # not held while the model runs: what is remembered need not wait
            known = {w: self._remembered[w] for w in wanted if w in self._remembered}
        known |= self._run([window for window in wanted if window not in known])
        with self._lock:
            for window, scores in known.items():
                self._remembered[window] = scores
                self._remembered.move_to_end(window)
            while len(self._remembered) > _WINDOWS_REMEMBERED:
                self._remembered.popitem(last=False)
        return [
            [score for window, seen in row for score in known[window][seen - 1 :]]
            for row in windows
        ]

    def _run(self, windows: list[Tokens]) -> Iterator[tuple[Tokens, "array[float]"]]:
        """Every run pays to repack the weights, so batches are quicker.

        But padding changes how sums round, which int8 magnifies. So each window is padded to a
        length that depends on it alone, and shares a batch only with its equals.
        """
        for length, group in groupby(sorted(windows, key=_padded_length), key=_padded_length):
            # One batch a call, so that another thread's few words can go between two.
            while batch := list(islice(group, _TOKENS_AT_ONCE // length)):
                results = self._generator().score_batch(
                    [[*window, *_START[:1] * (length - len(window))] for window in batch]
                )
                for window, result in zip(batch, results, strict=True):
                    yield window, array("f", result.log_probs[: len(window) - 1])


def _generator_in(folder: Path) -> Any:
    import ctranslate2

    return ctranslate2.Generator(str(folder), intra_threads=1)


def _padded_length(tokens: Tokens) -> int:
    return len(tokens) + -len(tokens) % _LENGTH_STEP


def _windows(tokens: Tokens) -> Iterator[tuple[Tokens, int]]:
    """Overlapping stretches, each with how many of its first tokens are not to be scored."""
    yield tokens[:_TOKENS_AT_ONCE], 1
    step = _TOKENS_AT_ONCE - _CONTEXT_TOKENS
    for start in range(_TOKENS_AT_ONCE, len(tokens), step):
        yield tokens[start - _CONTEXT_TOKENS : start + step], _CONTEXT_TOKENS
