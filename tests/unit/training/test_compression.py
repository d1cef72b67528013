import json
from dataclasses import replace

import copyfuse
from copyfuse.learning.deletions import deletions
from copyfuse.training.compression import train_on
from copyfuse.training.corpora import pairs_from_splits
from copyfuse.training.cutting import PRICES, weights_from
from copyfuse.training.rows import MarkedEdit
from copyfuse.weights import Weights

# An editor who, against the habit, spares the date and cuts the place.
PAIRS = [
    (f"{who} opened a shop in {town} on {day}.", f"{who} opened a shop on {day}.")
    for who in ("The baker", "A local firm", "Her brother")
    for town in ("Leeds", "Paris", "Boston")
    for day in ("Monday", "Friday")
] + [("The men with the big dog left.", "The men with the dog left.")] * 3


def test_both_rival_learners_follow_their_examples_and_repeat_themselves(by_grammar):
    examples = list(deletions(PAIRS, by_grammar))
    learned = train_on(examples)
    assert learned == train_on(examples)
    own = {
        n: w for n, w in by_grammar.weights.values.items() if not n.startswith(("crf", "maxent"))
    }
    taught = replace(by_grammar, weights=Weights(own | learned))
    text = "The vet opened a clinic in Dublin on Sunday."
    assert copyfuse.shorten(text, max_words=7, engine=by_grammar).text.endswith("in Dublin.")
    for method in ("sequence", "tree"):
        result = copyfuse.shorten(text, max_words=7, method=method, engine=taught)
        assert result.text == "The vet opened a clinic on Sunday.", method


def test_marks_make_a_gap_dearer_for_the_features_of_bad_cuts():
    good, bad = MarkedEdit("", 5, ""), MarkedEdit("", 2, "F")
    marked = [({"cut:any": 1, "cut gap:trap": 0}, good), ({"cut:any": 1, "cut gap:trap": 1}, bad)]
    weights = weights_from(marked * 30)
    assert weights.pop("cut gap:trap") < -5
    assert weights == PRICES


def test_only_a_first_half_that_merely_deletes_is_an_example(tmp_path):
    whole = "The mill, built in 1900, has closed."
    firsts = ["The mill has closed.", "The mill has shut."]
    rows = [
        json.dumps({"sources": [first, "It is old."], "references": [whole]}) for first in firsts
    ]
    (tmp_path / "splits.jsonl").write_text("\n".join(rows))
    assert list(pairs_from_splits(tmp_path / "splits.jsonl")) == [(whole, firsts[0])]
