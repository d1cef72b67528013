import json
from dataclasses import replace

import copyfuse
from copyfuse.editing.scoring.cut_priors import FIXED
from copyfuse.learning.deletions import deletions
from copyfuse.training.compression import train_on
from copyfuse.training.corpora import pairs_from_splits
from copyfuse.weights import Weights

# An editor who, against the priors, spares the date and cuts the place.
PAIRS = [
    (f"{who} opened a shop in {town} on {day}.", f"{who} opened a shop on {day}.")
    for who in ("The baker", "A local firm", "Her brother")
    for town in ("Leeds", "Paris", "Boston")
    for day in ("Monday", "Friday")
] + [("The men with the big dog left.", "The men with the dog left.")] * 3


def fixed_in(weights):
    """A weight of 0 is not saved."""
    return {name: weights.get(name, 0.0) for name in FIXED}


def test_every_learner_follows_its_examples_and_repeats_itself(engine):
    examples = list(deletions(PAIRS, engine))
    learned = train_on(examples, rate=0.1)
    assert learned == train_on(examples, rate=0.1)
    assert fixed_in(learned) == FIXED
    taught = replace(engine, weights=Weights(learned))
    text = "The vet opened a clinic in Dublin on Sunday."
    assert copyfuse.shorten(text, max_words=7, engine=engine).text.endswith("in Dublin.")
    for method in ("joint", "sequence", "tree"):
        result = copyfuse.shorten(text, max_words=7, method=method, engine=taught)
        assert result.text == "The vet opened a clinic on Sunday.", method


def test_the_shipped_weights_hold_the_hand_set_ones(engine):
    assert fixed_in(engine.weights.values) == FIXED


def test_only_a_first_half_that_merely_deletes_is_an_example(tmp_path):
    whole = "The mill, built in 1900, has closed."
    firsts = ["The mill has closed.", "The mill has shut."]
    rows = [
        json.dumps({"sources": [first, "It is old."], "references": [whole]}) for first in firsts
    ]
    (tmp_path / "splits.jsonl").write_text("\n".join(rows))
    assert list(pairs_from_splits(tmp_path / "splits.jsonl")) == [(whole, firsts[0])]
