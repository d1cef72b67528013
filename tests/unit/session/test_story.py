import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copyfuse.session.story import Extent, Place, Splice, Story, plain_lines
from drafting import extent_of, place_at

TEXT = st.text("ab \n😀", max_size=20)


@settings(derandomize=True, database=None)
@given(TEXT, TEXT, TEXT, TEXT)
def test_a_splice_is_string_surgery_and_its_inverse_takes_it_back(before, old, after, new):
    text = before + old + after
    story = Story(text)
    splice = Splice(Extent(place_at(text, len(before)), place_at(text, len(before + old))), new)
    inverse = story.apply(splice)
    assert story.text == before + new + after
    assert story.word_count == len(story.text.split())
    assert splice.carry(place_at(text, len(text))) == story.end
    story.apply(inverse)
    assert story.text == text


@pytest.mark.parametrize(
    ("at", "expected"), [(0, "two"), (4, "two"), (5, "tX\nwo"), (7, "two"), (9, "two")]
)
def test_typing_at_the_edge_of_an_extent_stays_outside_it(at, expected):
    story = Story("one two three")
    extent = extent_of(story.text, "two")
    splice = Splice(Extent(Place(0, at), Place(0, at)), "X\n")
    story.apply(splice)
    assert story.read(splice.carry_extent(extent)) == expected


def test_a_splice_outside_the_story_changes_nothing():
    story = Story("one")
    with pytest.raises(ValueError, match="not in the story"):
        story.apply(Splice(Extent(Place(0, 1), Place(3, 0)), ""))
    assert story.text == "one"


def test_line_ends_are_made_alike():
    assert plain_lines("\ufeffa\r\nb\rc\u2029d\u00a0e") == "a\nb\nc\nd\u00a0e"
