"""At every length and by every method, whatever the critic thinks, these guards hold."""

from dataclasses import replace

import pytest

import copyfuse
from copyfuse.editing.shorten import Method
from stand_ins import RecklessCritic

BOUND = [
    ("But other voters in the town think the tax is fair.", "voters", "other"),
    ("The young captain has met just about all of the targets this year.", "all of", "about"),
    ("The club gave £9,000 to the school and the local hospice in May.", "school", "hospice"),
    ("He bought $9,000 worth of watches, rings and furs at one shop.", "watches", "furs"),
    ("The board, which met on Friday, did not approve the merger.", "approve", "not"),
    ("A nurse allegedly took drugs from a locked cabinet.", "took", "allegedly"),
    ("A former judge will chair the inquiry into the fire.", "judge", "former"),
    ("The plant will shut in May unless a buyer is found.", "shut", "unless a buyer is found"),
    ("The driver was drunk at the time, police told the court.", "drunk", "police told"),
    ("The dam is unsafe, according to a report by engineers.", "unsafe", "according to a report"),
    ("He is accused of fraud, which he denies.", "fraud", "denies"),
    ("Rents rose faster than wages in most cities.", "faster", "than wages"),
    ("The old ferry is not safe enough to carry children at night.", "enough", "to carry"),
    ("The main witness was too ill to travel from Spain on Monday.", "too ill", "to travel"),
    ("At least 40 people were hurt in the crash on Sunday.", "40", "At least"),
    ('"We will never sell the old ground," the chairman said on Friday.', "We", "the old ground"),
    ("Police said the driver was drunk at the time.", "drunk", "Police said"),
    ("It is not true that the mayor took the money.", "mayor took", "not true"),
    ("Twelve tired climbers came down the hill on Friday.", "climbers", "Twelve"),
]


@pytest.fixture(scope="module")
def reckless(engine):
    return replace(engine, drafter=None, critic=RecklessCritic(engine.critic))


@pytest.mark.parametrize(("text", "claim", "bound"), BOUND)
def test_a_claim_keeps_what_bounds_it(reckless, text, claim, bound):
    size, texts = len(text.split()), set()
    for limit, method in zip((size // 2, size - 3, size - 1, 1), Method, strict=True):
        result = copyfuse.shorten(text, max_words=limit, method=method, engine=reckless)
        texts.update(version.text.lower() for version in result.versions)
    assert texts - {text.lower()}
    assert [cut for cut in texts if claim.lower() in cut and bound.lower() not in cut] == []


@pytest.mark.parametrize(
    ("text", "garble"),
    [
        ("Some said that the match was dull and that the pitch was wet.", "that that"),
        ("Lee sang twice, Holm danced once, Ray juggled and Kim told jokes.", "juggled."),
    ],
)
def test_no_cut_doubles_a_word_or_leaves_a_list_without_its_and(reckless, text, garble):
    graph = copyfuse.shorten(text, max_words=5, engine=reckless).graph
    left = [" ".join(u.text for u in graph.units if u not in gap.units) + "." for gap in graph.gaps]
    assert left and [cut for cut in left if garble in cut and "and" not in cut.split()] == []


def test_to_be_denied_something_answers_no_charge(reckless):
    text = "The strike has hurt many staff, including nurses who were denied their pay."
    assert copyfuse.shorten(text, max_words=6, engine=reckless).text == f"{text[:30]}."
