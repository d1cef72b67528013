import random

import pytest

from copyfuse.text.changes import apply_changes, find_changes
from word_files import random_edit


def changes(old, new, weights=()):
    return [(old[c.start : c.end], c.text) for c in find_changes(old, new, weights)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It cost 8,500 pounds.", "It cost 8,600 pounds.", [("8,500", "8,600")]),
        ("She quit. She left.", "She quit and left.", [(". She", " and")]),
        ("It rose. It fell. It shut.", "It rose. It shut.", [(" It fell.", "")]),
        ("One.\n\nTwo.\n\nThree.", "One.\n\nThree.", [("Two.\n\n", "")]),
        ("One. Two.", "One.\n\nTwo.", [(" ", "\n\n")]),
        ("", "New.", [("", "New.")]),
    ],
)
def test_changes_are_few_and_whole_words(old, new, expected):
    assert changes(old, new) == expected


def test_moved_words_know_where_they_came_from():
    old, new = "The whole council resigned on Monday.", "On Monday the whole council resigned."
    assert find_changes(old, new)[0].origins[:9] == tuple(range(27, 36))
    assert (" on Monday", "") in changes(old, new)
    assert not any("Monday" in cut for cut, _ in changes(old, new, [(30, 36, 100)]))


@pytest.mark.parametrize("separator", [". ", ".\n\n", " "])
def test_a_long_story_with_many_edits_changes_only_there(separator):
    chance = random.Random(2)
    sentences = [" ".join(f"w{chance.randrange(300)}" for _ in range(12)) for _ in range(300)]
    old, new = separator.join(sentences), separator.join(s + " more" for s in sentences)
    assert {(cut, added.strip()) for cut, added in changes(old, new)} == {("", "more")}


def test_applying_the_changes_gives_the_new_text():
    chance = random.Random(0)
    bits = ["a", "the", "Cat", "cat", " ", " ", ".", ",", "\n", "\n\n", "\t", "é", "İ", "😀", "1"]
    for _ in range(500):
        old, other = ("".join(chance.choices(bits, k=chance.randrange(60))) for _ in range(2))
        for new in (other, random_edit(old, chance)):
            assert apply_changes(old, find_changes(old, new)) == new
