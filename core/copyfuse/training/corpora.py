"""Read the training corpora: one JSON object a line, perhaps gzipped."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from copyfuse.text.tokens import plain_words

Row = dict[str, Any]

_LEAST_SHARE = 0.4  # a smaller part of a sentence is a piece of it, not a shortening


def read_rows(path: Path) -> list[Row]:
    data = path.read_bytes()
    lines = (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()
    return [json.loads(line) for line in lines]


def compression_pairs(path: Path) -> list[tuple[str, str]]:
    return [(row["source"], row["references"][0]) for row in read_rows(path)]


def pairs_from_splits(path: Path) -> Iterator[tuple[str, str]]:
    """Where a sentence was split in two, the first half is often the sentence with words cut."""
    for row in read_rows(path):
        whole, first = row["references"][0], row["sources"][0]
        words, wanted = plain_words(whole), plain_words(first)
        remaining = iter(words)
        if _LEAST_SHARE * len(words) <= len(wanted) < len(words) and all(
            w in remaining for w in wanted
        ):
            yield whole, first
