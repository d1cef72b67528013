"""At every length and by every method, a claim keeps the words that make it true."""

from dataclasses import replace

import pytest

import copyfuse
from copyfuse.editing.shorten import Method

BOUND = [
    ("The board, which met on Friday, did not approve the merger.", "approve", "not"),
    ("The factory no longer makes engines for small boats.", "makes", "no longer"),
    ("A nurse allegedly took drugs from a locked cabinet.", "took", "allegedly"),
    ("A former judge will chair the inquiry into the fire.", "judge", "former"),
    ("The drug usually works within a week of the first dose.", "works", "usually"),
    ("The report will almost certainly lead to new charges.", "lead", "almost certainly"),
    ("The plant will shut in May unless a buyer is found.", "shut", "unless a buyer is found"),
    ("Pupils may stay as long as their parents pay the fee.", "stay", "as long as"),
    ("Tickets are refunded only on the day of the show.", "refunded", "only"),
    ("The driver was drunk at the time, police told the court.", "drunk", "police told"),
    ("The dam is unsafe, according to a report by engineers.", "unsafe", "according to a report"),
    ("Activists said in a letter sent on Monday that the vote was rigged.", "said", "rigged"),
    ("He is accused of fraud, which he denies.", "fraud", "denies"),
    ("She promised to pay the builders but never did.", "promised", "never"),
    ("The firm will not hire foreign workers this year.", "workers", "foreign"),
    ("It is the largest city in Wales by some distance.", "largest", "in Wales"),
    ("All drivers who fail the test must take a course.", "drivers", "who fail the test"),
    ("Rents rose faster than wages in most cities.", "faster", "than wages"),
    ("Cleaners are paid £90 a week by the agency.", "£90", "a week"),
    ("At least 40 people were hurt in the crash on Sunday.", "40", "At least"),
    ("The fare went from £2 to £3 in January.", "from £2", "to £3"),
    ("Police shot an unarmed man outside the station.", "man", "unarmed"),
    ('"We will never sell the old ground," the chairman said on Friday.', "We", "the old ground"),
    ("The town relies on tourists during the summer months.", "relies", "on tourists"),
    ("The club named her as captain for the new season.", "named", "as captain"),
    ("Voters can choose a tram or a bus lane in the poll.", "tram", "or a"),
    ("One of the boats sank in the storm last night.", "One", "of the boats"),
]


@pytest.mark.parametrize(("text", "claim", "bound"), BOUND)
def test_a_claim_keeps_what_bounds_it(engine, text, claim, bound):
    size, engine = len(text.split()), replace(engine, language_model=None)
    for limit, method in zip((size - 1, size - 3, size // 2, 1), Method, strict=True):
        for version in copyfuse.shorten(
            text, max_words=limit, method=method, engine=engine
        ).versions:
            assert claim in version.text and bound in version.text, version.text


def test_a_narrowing_phrase_goes_only_with_a_warning(engine):
    result = copyfuse.shorten("The mayor did not vote on Tuesday.", max_words=5, engine=engine)
    assert result.text == "The mayor did not vote."
    assert result.warnings == ["Check that this still holds without “on Tuesday”."]
