"""A vector for each word, by which words are found alike. The parser has none."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from copyfuse.models.loading import loading

_FILES = ("keys.npy", "rows.npy", "vectors.npy")


class WordVectors:
    """Mapped from disk, so that only the words asked for take memory."""

    def __init__(self, folder: str | Path) -> None:
        with loading("word vectors", folder):
            tables = [np.load(Path(folder) / name, mmap_mode="r") for name in _FILES]
        self._keys, self._rows, self._vectors = tables

    def of(self, word: str) -> NDArray[np.float32] | None:
        """At unit length; None for a word that is not in the table."""
        from spacy.strings import get_string_id

        key = np.uint64(get_string_id(word.encode(errors="replace").decode()))
        at = int(np.searchsorted(self._keys, key))
        if at == len(self._keys) or self._keys[at] != key:
            return None
        vector = np.array(self._vectors[self._rows[at]], dtype=np.float32)
        length = np.linalg.norm(vector)
        return vector / length if length else None


def extract(vocab: Path, folder: Path) -> None:
    """Take the table from the `vocab` folder of a spaCy pipeline."""
    import srsly

    keys, rows = zip(*sorted(srsly.read_msgpack(vocab / "key2row").items()), strict=True)
    tables: list[NDArray[Any]] = [np.array(keys, np.uint64), np.array(rows, np.uint16)]
    tables.append(np.load(vocab / "vectors"))
    folder.mkdir()
    for name, table in zip(_FILES, tables, strict=True):
        np.save(folder / name, table)
