"""The style sheet and the personal dictionary, in their files."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.files import read_profile
from copyfuse.learning.house.fitting import refitted
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.sheets import (
    lists_of,
    read_sheet,
    sheet_as_text,
    sheet_from_parts,
    sheet_from_text,
    write_sheet,
)
from copyfuse.learning.house.shelf import Shelf
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet

SAMPLE = Path(__file__).with_name("with_a_sheet.json")
WORDS = (("prior to", "before"),), (("iconic", "Overused"), ("slam", "")), ("favela",)
SHEET = StyleSheet("British", "double", "", "outside", "no", "%", *WORDS)
BY_HAND = """\
[Style]
Spelling = british
  quotation marks=Double
comma after quotation = outside
serial_comma = no
percent = %

[preferred]
prior  to = before
[banned]
# by order
iconic = Overused
slam
[accepted]
favela
"""


def test_a_profile_with_a_sheet_is_read_and_written_whole(tmp_path):
    assert Shelf().bring_in(SAMPLE).style == SHEET
    Shelf().export("News", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == json.loads(SAMPLE.read_bytes())


def test_a_version_1_profile_takes_a_sheet_and_loses_nothing():
    before = Shelf().bring_in(SAMPLE.with_name("first_release.json"))
    assert before.style == NO_SHEET
    Shelf().set_style("Features", SHEET)
    after = Shelf().load("Features")
    assert after == Profile("Features", before.changes, before.trained, before.lessons, SHEET)


def test_the_sheet_outlasts_learning_and_a_reset():
    assert refitted(Shelf().bring_in(SAMPLE)).style == SHEET
    Shelf().reset("News")
    assert Shelf().load("News") == Profile("News", style=SHEET)


@pytest.mark.parametrize(
    "style",
    [
        [],
        {"font": "x"},
        {"spelling": "Welsh"},
        {"percent": []},
        {"banned": ["a"]},
        {"accepted": "a"},
    ],
)
def test_a_damaged_sheet_in_a_profile_is_refused(tmp_path, style):
    (path := tmp_path / "p.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | {"style": style})
    )
    with pytest.raises(CopyfuseError, match="style sheet is damaged"):
        read_profile(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_sheet_is_read_however_it_was_typed_and_saved(tmp_path, encoding, line_end):
    (path := tmp_path / "style.txt").write_bytes(BY_HAND.replace("\n", line_end).encode(encoding))
    assert read_sheet(path) == SHEET


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("The pool has closed.", "Line 1 needs a heading"),
        ("[words]\nx", r"has \[words\]"),
        ("[style]\nspeling = British", "no point called “speling”"),
        ("[style]\nspelling = Welsh", "Choose from: British, American"),
        ("[preferred]\nwhilst", "what to write for “whilst”"),
        ("[preferred]\n= while", "Line 2"),
        ("[accepted]\nwhilst = while", "belongs with the preferred"),
    ],
)
def test_a_mistake_in_a_sheet_is_explained(text, message):
    with pytest.raises(CopyfuseError, match=message):
        sheet_from_text(text)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text("aé%#[]=;: \n\t\u2028’", max_size=8), min_size=3, max_size=3))
def test_whatever_the_editor_can_save_comes_back_from_its_file(typed):
    try:
        sheet = sheet_from_parts({}, dict(zip(lists_of(NO_SHEET), typed, strict=True)))
    except CopyfuseError:
        return
    assert sheet_from_text(sheet_as_text(sheet)) == sheet == sheet_from_parts({}, lists_of(sheet))


def test_a_sheet_replaces_a_sheet_and_nothing_else(tmp_path):
    for sheet in (NO_SHEET, SHEET):
        write_sheet(sheet, tmp_path / "style.txt")
        assert read_sheet(tmp_path / "style.txt") == sheet
    (story := tmp_path / "story.txt").write_text("It rained.")
    with pytest.raises(CopyfuseError, match="something other"):
        write_sheet(SHEET, story)
    assert story.read_text() == "It rained."


def test_words_added_at_once_are_all_kept():
    words = [f"word{letter}" for letter in "abcdefgh"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: Shelf().dictionary.change(add=[word]), words))
    Shelf().dictionary.change(remove=["WORDA"])
    assert Shelf().dictionary.words() == words[1:]
    assert Shelf().names() == []
