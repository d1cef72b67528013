"""Spelling, the personal dictionary and the style sheet, under real clicks and keys."""

import pytest

from copyfuse.learning.house.sheets import read_sheet
from copyfuse.learning.house.shelf import Shelf
from copyfuse.text.style_sheet import StyleSheet
from copyfuse_gui.widgets import dialogs
from driving import HAS_X, until

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


def findings(app):
    return [remark for remark in app.window.review.shown if remark.rule]


def begin(app, text):
    until(lambda: app.window.house.style.library.is_open)
    app.window.files.begin(text)
    app.reviewed()
    app.window.review.go_to(next(iter(findings(app)), None))


def opened(app, action, name):
    style = app.window.house.style
    action.trigger()
    until(lambda: (dialog := getattr(style, name)) and dialog.isVisible())
    dialog = getattr(style, name)
    dialog.activateWindow()
    until(dialog.isActiveWindow)
    return dialog


def test_a_slip_is_fixed_everywhere_or_added_to_the_dictionary(app):
    story = "Goverment aides met.\n\nThe goverment fell."
    begin(app, story)
    app.click_button("Fix all 2")
    until(lambda: app.story == "Government aides met.\n\nThe government fell.")
    app.key("ctrl+z")
    until(lambda: app.story == story)
    app.reviewed()
    app.window.review.go_to(findings(app)[-1])
    app.click_button("Add to dictionary")
    until(lambda: Shelf().dictionary.words() == ["goverment"])
    begin(app, "The goverment fell.")
    assert findings(app) == []

    opened(app, app.window.house.style.edit_dictionary, "dictionary")
    app.key("ctrl+a", "Delete")
    app.click_button("Save")
    until(lambda: findings(app))
    assert Shelf().dictionary.words() == []


def test_another_fix_is_one_click(app):
    begin(app, "A farmer found his caot.")
    [remark] = findings(app)
    app.click_button(remark.fixes[1])
    until(lambda: app.story == f"A farmer found his {remark.fixes[1]}.")


def test_a_sheet_is_typed_saved_followed_and_shared(app, tmp_path, monkeypatch):
    begin(app, "The center shut whilst it rained.")
    assert findings(app) == []
    style = app.window.house.style
    dialog = opened(app, style.edit_sheet, "sheet")
    app.key("Down")
    app.click(dialog.lists["preferred"].mapToGlobal(dialog.lists["preferred"].rect().center()))
    app.type("whilst")
    app.click_button("Save")
    assert "what to write" in dialog.news.text() and Shelf().names() == []
    app.type(" = while")
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: tmp_path / "style.txt")
    app.click_button("Export…")
    app.click_button("Save")
    app.come_back()
    until(lambda: [remark.fix for remark in findings(app)] == ["centre", "while"])
    sheet = StyleSheet("British", preferred=(("whilst", "while"),))
    assert Shelf().load("House style").style == sheet == read_sheet(tmp_path / "style.txt")
    assert app.window.loader.engine.style == sheet
    style.library.use("Standard")
    until(lambda: findings(app) == [])
