"""Shortening in the window, under real clicks and keys."""

import pytest
from PySide6.QtCore import QPoint

from driving import HAS_X, until, xdotool

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

LONG = "The old ferry, which was built in Glasgow, left the crowded harbour at noon on Monday."
NEXT = "Islanders cheered loudly from the wooden pier."


def struck(app):
    marks = app.window.story.box.extraSelections()
    return " ".join(mark.cursor.selectedText() for mark in marks if mark.format.fontStrikeOut())


def test_the_slider_solves_as_it_moves_and_an_overrun_is_marked(app):
    app.window.files.begin(LONG)
    app.key("ctrl+k")
    app.solved()
    assert 0 < len(app.sentence.split()) <= 12
    until(lambda: len(struck(app).split()) + len(app.sentence.split()) == 16)

    result, slider = app.window.result, app.window.result.length.slider
    first, middle = app.sentence, slider.height() // 2
    app.point(slider.mapToGlobal(QPoint(8 + (slider.width() - 16) * 11 // 15, middle)))
    xdotool("mousedown", 1)
    app.point(slider.mapToGlobal(QPoint(slider.width() // 3, middle)))
    try:
        until(lambda: 0 < len(app.sentence.split()) <= 7)
        assert not result.accept.isEnabled()
        app.point(slider.mapToGlobal(QPoint(0, middle)))
    finally:
        xdotool("mouseup", 1)
    until(lambda: app.draft.choices.max_words == 1)
    app.solved()
    assert "over the limit" in result.size_note.text()
    assert result.accept.text() == "Accept anyway"
    app.key("ctrl+z")
    until(lambda: app.sentence == first)


def test_a_passage_is_cut_to_characters_and_keeps_its_paragraphs(app):
    app.window.files.begin(f"{LONG}\n\n{NEXT}")
    app.key("ctrl+a", "ctrl+k")
    app.solved()
    length = app.window.result.length
    length.unit.setFocus()
    app.key("Down", "shift+Tab", "ctrl+a")
    app.type("95\t\tGlasgow\t")
    until(lambda: app.draft.choices.focus == "Glasgow")
    app.solved()
    assert app.draft.choices.max_chars == 95
    assert len(app.sentence) <= 95
    assert "Glasgow" in app.sentence
    app.key("ctrl+Return")
    until(lambda: app.draft.accepted)
    assert app.story.replace("\n\n", " ") == app.sentence
    assert app.story.split("\n\n")[1].startswith("Islanders")
