import pytest
from copyfuse.editing.scoring.hand_set import FIXED, HAND_SET
from copyfuse.learning.fusion import is_badly_joined, train_trees, usable_examples

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.versions import find_drafts
from copyfuse.learning import alignment, perceptron
from copyfuse.weights import Weights

PEOPLE = ["Anna Holt", "Maria Reyes", "Susan Clark", "Julia Moss", "Emma Stone", "Laura Finch"]


def with_relative_clause(name):
    sources = [
        f"{name} won the long race over the northern hills again.",
        "She trains with a small club in Leeds.",
    ]
    clause = "who trains with a small club in Leeds"
    return sources, f"{name}, {clause}, won the long race over the northern hills again."


def test_a_repeated_word_aligns_to_the_copy_that_continues_the_phrase(parser):
    *sources, written = parser.parse_all(
        ["The bank shut in May.", "The bank had lost money.", "The bank had lost money and shut."]
    )
    aligned = alignment.align(build_forest(sources), written)
    assert {word.text: unit.source for word, unit in aligned.items()} == {
        "The": 1, "bank": 1, "had": 1, "lost": 1, "money": 1, "shut": 0,
    }  # fmt: skip


def test_the_oracle_is_the_writers_tree(engine):
    (example,) = usable_examples([with_relative_clause("Anna Holt")], engine)
    (join,) = (arc for arc in example.oracle.arcs if arc.kind == "join")
    assert (join.label, join.head.text) == ("relative", "Anna Holt")


@pytest.mark.parametrize(
    ("written", "bad"),
    [
        ("The paper is free, it is printed in Leeds.", True),
        ("The paper is free.She edits it.", True),
        ("She edits the paper and she prints it.", True),
        ("The paper is free and is printed in Leeds.", False),
        ("The paper is free, she said.", False),
    ],
)
def test_bad_references_are_not_learned(parser, written, bad):
    assert is_badly_joined(parser.parse(written)) == bad


def test_a_writers_taste_is_learned_and_the_guards_are_not_touched(engine):
    *taught, unseen = usable_examples([with_relative_clause(name) for name in PEOPLE], engine)

    def first(weights):
        scores = score_graph(unseen.graph, NO_CHOICES, weights)
        return find_drafts(unseen.graph, scores, NO_CHOICES, 1)[0].wording.text

    learned = train_trees(taught, HAND_SET)
    assert first(HAND_SET) != unseen.reference
    assert first(HAND_SET | Weights(learned)) == unseen.reference
    assert not learned.keys() & FIXED.keys()
    assert train_trees(taught, HAND_SET) == learned


def test_the_perceptron_separates_what_can_be_separated():
    def mistake(number, weights):
        options = [{f"{number % 2} is {answer}": 1.0} for answer in ("even", "odd")]
        predicted, right = max(options, key=weights.score), options[number % 2]
        return perceptron.Mistake(predicted, right, float(predicted != right))

    weights = Weights(perceptron.train(range(20), mistake, Weights({})))
    assert [mistake(number, weights).loss for number in (100, 101)] == [0, 0]
