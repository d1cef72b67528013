"""A draft is read as source units and joining words, or refused."""

import random

import pytest

from copyfuse.editing.proposals.tiling import tile
from copyfuse.text.wording import FUNCTION_WORDS

FARM = "Ada Voss sold the farm for £2.5 million. | She didn't keep the horses."


def spelled(ordering):
    """Joints are in brackets."""
    return " ".join(f"[{i}]" if isinstance(i, str) else i.text for i in ordering.items)


def test_a_draft_is_units_with_joints_between_them(forest_of):
    draft = "Ada Voss, who didn't keep the horses, sold the farm for £2.5 million."
    assert spelled(tile(forest_of(FARM), draft)) == (
        "Ada Voss [,] [who] did n't keep the horses [,] sold the farm for £2.5 million"
    )


@pytest.mark.parametrize(
    "draft",
    [
        "Ada Voss sold the ranch for £2.5 million.",
        "Ada Voss sold the farm because she didn't keep the horses.",
        "Ada Voss never sold the farm.",
        "Ada Voss sold the farm for £3.5 million.",
        "Ada Voss sold the farm for £2.5.",
        "Ada sold the farm.",
        "Ada Voss sold the farm and sold the horses.",
        "Ada Voss sold the farm and",
        "and the",
        "",
    ],
)
def test_a_foreign_word_a_broken_unit_or_a_loose_end_is_refused(forest_of, draft):
    assert tile(forest_of(FARM), draft) is None


def test_a_verb_may_gain_ing(forest_of):
    forest = forest_of("The bus crashed. | It injured three people.")
    ordering = tile(forest, "The bus crashed, injuring three people.")
    assert [(unit.text, form) for unit, form in ordering.inflected] == [("injured", "injuring")]


def test_a_repeated_word_is_the_copy_that_continues_its_phrase(forest_of):
    forest = forest_of("The bank shut in May. | The bank had lost money.")
    ordering = tile(forest, "The bank had lost money and shut in May.")
    assert [unit.source for unit in ordering.units] == [1, 1, 1, 1, 1, 0, 0, 0]


def test_no_unit_is_used_twice_and_only_joining_words_are_added(forest_of):
    forest, draw, tiled = forest_of(FARM), random.Random(0), 0
    pool = [unit.text for unit in forest.units] + ["and", "who", "the", ","]
    for _ in range(500):
        if ordering := tile(forest, " ".join(draw.choices(pool, k=draw.randint(1, 9)))):
            tiled += 1
            assert len(ordering.units) == len(set(ordering.units))
            assert {i for i in ordering.items if isinstance(i, str)} <= {*FUNCTION_WORDS, ","}
    assert tiled > 20
