"""Whether one text says all that another does. Like the language model, it never writes."""

import threading
from functools import lru_cache
from pathlib import Path

import numpy as np

from copyfuse.errors import CopyfuseError
from copyfuse.models.cache import remedy_for_damage

HEAD_FILE = "head.safetensors"
_MOST_TOKENS = 512
_PAIRS_REMEMBERED = 1024


class EntailmentModel:
    """Runs on one thread, and is safe to share between threads."""

    def __init__(self, folder: str | Path) -> None:
        import ctranslate2
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        try:
            self._encoder = ctranslate2.Encoder(str(folder), intra_threads=1)
            self._tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
            self._head = load_file(Path(folder) / HEAD_FILE)
        except Exception as error:  # tokenizers raises nothing narrower
            raise CopyfuseError(
                f"The meaning checker in {folder} could not be loaded: {error}. "
                + remedy_for_damage()
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._tokenizer.encode_special_tokens = True  # "</s>" in a story is only text
        self._lock = threading.Lock()
        self.entails = lru_cache(_PAIRS_REMEMBERED)(self._entails)

    def _entails(self, premise: str, hypothesis: str) -> float:
        """The probability that `premise` says all that `hypothesis` does."""
        with self._lock:
            tokens = self._tokenizer.encode(_plain(premise), _plain(hypothesis))
            states = self._encoder.forward_batch([tokens.ids])
        head = self._head
        first = np.array(states.last_hidden_state)[0, 0]
        hidden = np.tanh(head["dense.weight"] @ first + head["dense.bias"])
        scores = np.exp(head["out_proj.weight"] @ hidden + head["out_proj.bias"])
        _contradiction, entailment, _neutral = scores / scores.sum()
        return float(entailment)


def _plain(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())  # half a surrogate becomes "?"
