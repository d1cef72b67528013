"""How often the models get a join right, on rows of data. The rows are model-written.

A text passes a row if it matches every pattern in `must` and none in `must_not`, in either case of
letter. Retraining moves single rows, so each set has a floor. `pytest -rP` lists those that fail.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import copyfuse

# For each file: the share of its rows that must pass, and the texts of which one must pass.
SETS = {
    "truth": (0.95, lambda result: [result.text]),
    "close_joins": (0.62, lambda result: [result.text, *result.alternatives]),
    "warnings": (0.8, lambda result: [" ".join(result.warnings)]),
}


@pytest.fixture(scope="module")
def fuse(engine):
    return cache(lambda *sources: copyfuse.fuse(sources, engine=engine))


def rows_of(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def passes(row, text):
    def found(pattern):
        return re.search(pattern, text, re.IGNORECASE)

    return all(map(found, row["must"])) and not any(map(found, row["must_not"]))


@pytest.mark.parametrize("name", SETS)
def test_enough_rows_pass(fuse, name):
    (floor, texts_of), rows, failed = SETS[name], rows_of(name), 0
    for row in rows:
        texts = texts_of(fuse(*row["sources"]))
        if not any(passes(row, text) for text in texts):
            failed += 1
            print(f"{row['kind']}: {' | '.join(row['sources'])}", *texts, sep="\n    ")
    print(f"{len(rows) - failed} of {len(rows)} pass")
    assert 1 - failed / len(rows) >= floor
