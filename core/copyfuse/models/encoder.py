"""Run a converted RoBERTa."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from copyfuse.errors import CopyfuseError
from copyfuse.models.cache import remedy_for_damage

HEADS_FILE = "heads.safetensors"
MOST_PIECES = 512
_PIECES_AT_ONCE = 640

States = NDArray[np.float32]


@contextmanager
def loading(what: str, folder: str | Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # tokenizers raises nothing narrower
        raise CopyfuseError(
            f"The {what} in {folder} could not be loaded: {error}. {remedy_for_damage()}"
        ) from error


class Encoder:
    """Runs on one thread, and is safe to share between threads."""

    def __init__(self, folder: str | Path, what: str) -> None:
        import ctranslate2
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        heads = Path(folder) / HEADS_FILE
        with loading(what, folder):
            self._model = ctranslate2.Encoder(str(folder), intra_threads=1)
            self.tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
            self._heads = load_file(heads) if heads.exists() else {}
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "</s>" in a story is only text

    def states(
        self, sequences: Sequence[list[int]], types: Sequence[list[int]] | None = None
    ) -> list[States]:
        """The last layer's vector for each piece of each sequence."""
        found: list[States] = []
        # Every run pays to repack the weights, so batches are quicker. Padding changes no result.
        size = max(1, _PIECES_AT_ONCE // max(map(len, sequences), default=1))
        for at in range(0, len(sequences), size):
            batch = sequences[at : at + size]
            kinds = [
                [*row, *[0] * (max(map(len, batch)) - len(row))]
                for row in (types or [])[at : at + size]
            ]
            output = np.array(
                self._model.forward_batch(batch, token_type_ids=kinds or None).last_hidden_state
            )
            found += (states[: len(ids)] for states, ids in zip(output, batch, strict=True))
        return found

    def head(self, name: str, states: States) -> States:
        """The output of one of the linear layers that were saved beside the encoder."""
        return np.asarray(states @ self._heads[f"{name}.weight"].T + self._heads[f"{name}.bias"])
