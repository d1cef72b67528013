import random
from itertools import pairwise

from copyfuse.story.introductions import introductions
from copyfuse.story.windows import windows


def test_every_sentence_is_read_beside_the_lead_and_time_stays_linear():
    chance = random.Random(0)
    for _ in range(100):
        sizes = [chance.choice([20, 150, 300, 2500]) for _ in range(chance.randrange(60))]
        found = list(windows(["x" * size for size in sizes]))
        assert {number for numbers in found for number in numbers} == set(range(len(sizes)))
        assert sum(map(len, found)) <= 3 * len(sizes)
        assert all(numbers[0] == 0 for numbers in found if sizes[0] < 500)
        assert all(sum(sizes[n] for n in ns) <= 1750 or len(ns) <= 2 for ns in found)


def test_windows_overlap_so_that_no_two_neighbours_are_parted():
    found = list(windows(["x" * 150] * 40))
    assert len(found) > 3
    assert all(any({a, b} <= set(numbers) for numbers in found) for a, b in pairwise(range(40)))


def test_a_short_name_goes_back_to_the_sentence_that_gave_it_in_full(parser):
    texts = [
        "The port reopened on Monday.",
        "Ana Ruiz of the Coastal Safety Board (CSB) cut the ribbon.",
        "Gulls circled.",
        "Ruiz thanked the crews.",
        "The CSB paid for the work.",
        "Ana Ruiz will retire in May.",
    ]
    assert list(introductions(parser.parse_all(texts))) == [(3, 1), (4, 1)]
