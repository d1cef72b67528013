import random
import re

import pytest

from copyfuse.session import locks, search
from copyfuse.session.search import Query, Search
from copyfuse.session.state import Session
from copyfuse.session.story import Grid, Place, Story, splice_between
from drafting import extent_of

STORY = "The Mayor’s colour chart.\n\nCOLOUR and colourful İstanbul, Colour 😀 (a.b) the mayor's."


def found(query, text=STORY):
    story = Story(text)
    return list(Search(story).within(query, range(len(story.lines))))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query("colour"), ["colour", "COLOUR", "colour", "Colour"]),
        (Query("colour", match_case=True), ["colour", "colour"]),
        (Query("colour", whole_words=True), ["colour", "COLOUR", "Colour"]),
        (Query("mayor's"), ["Mayor’s", "mayor's"]),
        (Query("mayor’s"), ["Mayor’s"]),
        (Query("istanbul, c"), ["İstanbul, C"]),
        (Query("(a.b)", whole_words=True), ["(a.b)"]),
        (Query("c.l"), []),
    ],
)
def test_what_is_found(query, expected):
    assert list(map(Story(STORY).read, found(query))) == expected


def test_steps_and_tallies_agree_with_a_plain_search():
    chance = random.Random(0)
    for _ in range(300):
        text = "".join(chance.choices("aAb \n", k=30))
        query = Query(chance.choice(["a", "aa", "b a", "A"]), *chance.choices([False, True], k=2))
        pattern = rf"\b{query.text}\b" if query.whole_words else query.text
        grid, flags = Grid(text), 0 if query.match_case else re.IGNORECASE
        matches = [grid.extent(*match.span()) for match in re.finditer(pattern, text, flags)]
        place, find = grid.place(chance.randint(0, 30)), Search(Story(text))
        before = sum(match.start < place for match in matches)
        assert find.tally(query, place) == (before, len(matches))
        assert find.after(query, place) == (matches[before % len(matches)] if matches else None)
        assert find.before(query, place) == (matches[before - 1] if matches else None)


def test_replacing_keeps_capitals_and_locks_and_is_taken_back_whole():
    session, query = Session(Story(STORY)), Query("colour", whole_words=True)
    session.apply(locks.lock(session, extent_of(STORY, "colour chart")))
    undo = session.apply(search.replace(session, query, found(query), r"hue\1"))
    assert re.findall(r"(?i)hue\\1|colour", session.story.text) == [
        *(r"hue\1", r"HUE\1", "colour", r"Hue\1")
    ]
    assert list(map(session.story.read, locks.locks(session))) == [r"hue\1 chart"]
    assert session.baseline == STORY
    session.apply(undo)
    assert (session.story.text, session.baseline) == (STORY, "")


def test_a_replacement_with_capitals_of_its_own_is_written_as_it_is():
    session, query = Session(Story("nato and NATO and Nato")), Query("nato")
    edit = search.replace(session, query, found(query, session.story.text), "Nato")
    session.apply(edit)
    assert (session.story.text, len(edit.splices)) == ("Nato and Nato and Nato", 2)


def test_one_splice_stands_for_many():
    chance = random.Random(1)
    for _ in range(300):
        old, new = ("".join(chance.choices("ab\n", k=chance.randint(0, 8))) for _ in range(2))
        story = Story(old)
        story.apply(splice_between(story.lines, new.split("\n")))
        assert story.text == new
    assert splice_between([*"abc"], [*"axc"]).old == (Place(1, 0), Place(1, 1))
