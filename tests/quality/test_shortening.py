"""How often the models keep a cut true and whole, on rows of data. The rows are model-written.

A row passes if no cut that has its `word` has lost what that word `needs`. Retraining moves single
rows, so there is a floor. `pytest -rP` lists those that fail.
"""

import json
from dataclasses import replace
from pathlib import Path

import copyfuse

TRUE_FLOOR, CUT_FLOOR = 0.8, 0.6


def test_enough_cuts_are_true_and_enough_sentences_are_cut(engine):
    lines = Path(__file__).with_name("true_cuts.jsonl").read_text("utf-8").splitlines()
    rows, engine, failed, cut = list(map(json.loads, lines)), replace(engine, drafter=None), 0, 0
    for row in rows:
        limit = round(0.7 * len(row["source"].split()))
        text = copyfuse.shorten(row["source"], max_words=limit, engine=engine).text
        cut += text != row["source"]
        if row["word"].lower() in text.lower() and row["needs"].lower() not in text.lower():
            failed += 1
            print(f"{row['kind']}: {row['source']}", text, sep="\n    ")
    print(f"{len(rows) - failed} of {len(rows)} pass, and {cut} are cut")
    assert 1 - failed / len(rows) >= TRUE_FLOOR
    assert cut / len(rows) >= CUT_FLOOR
