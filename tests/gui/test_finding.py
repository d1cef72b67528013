"""Find and replace, with real keys."""

import pytest

from driving import HAS_X, until

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

STORY = "The Ferry left.\n\nA ferryman saw the ferry sink. No ferry came."


def test_words_are_found_as_they_are_typed_and_stepped_through(bare):
    bare.window.files.begin(STORY)
    box, bar = bare.window.story.box, bare.window.story.finder
    bare.key("ctrl+f")
    bare.type("ferry")
    until(lambda: bar.tally.text() == "1 of 4")
    assert box.textCursor().selectedText() == "Ferry"
    until(lambda: [m.cursor.selectedText() for m in box.extraSelections()].count("ferry") == 3)
    bare.key("shift+Return")
    until(lambda: bar.tally.text() == "4 of 4")
    bar.whole_words.click()
    bar.match_case.click()
    assert bar.tally.text() == "2 of 2"
    bare.type("x")
    until(lambda: bar.tally.text() == "No matches")
    bare.key("BackSpace", "Escape", "F3")
    until(lambda: box.selection.start == (2, 19))
    assert box.hasFocus() and not bar.isVisible()
    until(lambda: "ferry" not in [m.cursor.selectedText() for m in box.extraSelections()])


def test_one_match_is_replaced_and_then_the_rest_in_one_step(bare):
    story = STORY + "\n\nThe ferry is late." * 60
    bare.window.files.begin(story)
    box, bar = bare.window.story.box, bare.window.story.finder
    bare.key("ctrl+h")
    bare.type("ferry")
    bar.whole_words.click()
    bar.replacement.setFocus()
    bare.type("boat")
    bare.key("Return")
    once = story.replace("Ferry", "Boat")
    until(lambda: bare.story == once)
    bare.click_button("Replace all")
    until(lambda: bare.story == once.replace("ferry ", "boat "))
    assert bare.window.statusBar().currentMessage() == "Replaced 62 matches."
    assert bare.window.desk.session.story.text == bare.story
    assert box.firstVisibleBlock().blockNumber() == 0
    bare.key("Escape", "ctrl+z")
    until(lambda: bare.story == once)
