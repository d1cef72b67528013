"""The language model hears only where the wordings differ."""

from copyfuse.editing.wording.ranking import what_differs

LONG = [f"w{number}" for number in range(30)]


def test_shared_ends_and_middles_are_not_heard():
    one, other = what_differs([[*LONG, "who", *LONG[::-1]], [*LONG, "and", "he", *LONG[::-1]]])
    assert one == [*LONG[-5:], "who", *LONG[:-6:-1]]
    assert other == [*LONG[-5:], "and", "he", *LONG[:-6:-1]]


def test_of_a_phrase_that_moved_only_the_ends_are_heard():
    clause = ["the", "vote", "failed"]
    one, other = what_differs([[*clause, *LONG], [*LONG, *clause]])
    assert one == [*clause, *LONG[:5], *LONG[-5:]]
    assert other == [*LONG[:5], *LONG[-5:], *clause]
