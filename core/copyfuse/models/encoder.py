"""Run a converted RoBERTa."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from copyfuse.models.cores import CORES, running
from copyfuse.models.loading import on_first_use, tokenizer_in

if TYPE_CHECKING:
    from tokenizers import Tokenizer

HEADS_FILE = "heads.safetensors"
MOST_PIECES = 512
# Every run pays to repack the weights, as much as for 30 pieces. A large one pays for fresh memory.
_PIECES_AT_ONCE, _WORTH_SHARING = 480, 150

States = NDArray[np.float32]


class Encoder:
    """Loads at its first use, runs on up to two cores, and is safe to share between threads."""

    def __init__(self, folder: str | Path, what: str) -> None:
        self._model = on_first_use(what, folder, _model_in)
        self._tokenizer = on_first_use(what, folder, _whole_tokenizer_in)
        self._heads = on_first_use(what, folder, _heads_in)

    @property
    def tokenizer(self) -> "Tokenizer":
        return self._tokenizer()

    def states(
        self, sequences: Sequence[list[int]], types: Sequence[list[int]] | None = None
    ) -> list[States]:
        """The last layer's vector for each piece of each sequence. Batching changes no result."""

        def run(at: int) -> list[States]:
            batch = sequences[at : at + size]
            width = max(map(len, batch))
            kinds = [[*row, *[0] * (width - len(row))] for row in (types or [])[at : at + size]]
            output = self._model().forward_batch(batch, token_type_ids=kinds or None)
            rows = np.array(output.last_hidden_state)
            return [states[: len(ids)] for states, ids in zip(rows, batch, strict=True)]

        if not sequences:
            return []
        fitting = max(1, _PIECES_AT_ONCE // max(map(len, sequences)))
        with running() as free, ThreadPoolExecutor(free) as pool:
            shares = free if sum(map(len, sequences)) >= _WORTH_SHARING else 1
            size = min(fitting, math.ceil(len(sequences) / shares))
            batches = pool.map(run, range(0, len(sequences), size))
            return [states for batch in batches for states in batch]

    def head(self, name: str, states: States) -> States:
        """The output of one of the linear layers that were saved beside the encoder."""
        heads = self._heads()
        return np.asarray(states @ heads[f"{name}.weight"].T + heads[f"{name}.bias"])


def _model_in(folder: Path) -> Any:
    import ctranslate2

    return ctranslate2.Encoder(str(folder), inter_threads=CORES, intra_threads=1)


def _whole_tokenizer_in(folder: Path) -> "Tokenizer":
    tokenizer = tokenizer_in(folder)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _heads_in(folder: Path) -> dict[str, States]:
    from safetensors.numpy import load_file

    return load_file(folder / HEADS_FILE)
