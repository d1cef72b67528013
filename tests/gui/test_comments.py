"""Comments in the margin, with real clicks and keys."""

import random
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QPushButton

import word_files as w
from copyfuse_gui.story.comment_rail import stacked
from copyfuse_gui.widgets import dialogs
from drafting import extent_of
from driving import HAS_X, until
from saving import session_on_disk

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


@pytest.fixture
def opened(bare, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Copy <i>desk")
    (path := tmp_path / "bridge.docx").write_bytes(w.rich_story())
    bare.window.files.open(path)
    bare.come_back()
    until(lambda: bare.window.story.rail.cards)
    return bare


def said(session):
    threads = sorted(session.threads, key=lambda thread: thread.extent)
    return [(session.story.read(t.extent), *(each.text for each in t.comments)) for t in threads]


def labels(card):
    return [label.text() for label in card.findChildren(QLabel) if label.isVisible()]


def click_tool(app, name):
    def found():
        buttons = app.window.story.rail.findChildren(QPushButton)
        return [
            b for b in buttons if b.isVisible() and b.accessibleName() == f"{name} this comment"
        ]

    until(found)
    app.click(found()[-1].mapToGlobal(found()[-1].rect().center()))


def test_a_comment_stands_beside_its_words_and_takes_a_reply_that_can_be_changed(opened):
    story, session = opened.window.story, opened.window.desk.session
    [card] = story.rail.cards.values()
    words = story.box.cursorRect(story.box.cursor_over(extent_of(opened.story, "The coun")))
    until(lambda: abs(card.y() - words.top()) < 10)
    assert card.x() > story.box.viewport().width()
    assert labels(card) == ["Writer", "Check this."]
    opened.click(card.mapToGlobal(QPoint(100, 12)))
    until(card.field.isVisible)
    opened.click(card.field.mapToGlobal(card.field.rect().center()))
    opened.type("<b>Done")
    opened.key("Return")
    thread = ("The council has not agreed", "Check this.")
    until(lambda: said(session) == [(*thread, "<b>Done")])
    until(lambda: {"Copy <i>desk", "<b>Done"} < set(labels(card)))
    assert story.box.hasFocus()
    click_tool(opened, "Edit")
    opened.type(" now")
    opened.key("Return")
    until(lambda: said(session) == [(*thread, "<b>Done now")])
    click_tool(opened, "Delete")
    until(lambda: said(session) == [thread])
    click_tool(opened, "Resolve")
    until(lambda: session.threads[0].is_resolved)
    opened.key("ctrl+z", "ctrl+z")
    until(lambda: said(session) == [(*thread, "<b>Done now")])


def test_a_query_that_is_still_being_typed_is_kept_unless_it_is_cancelled(opened, tmp_path):
    window, story = opened.window, opened.story
    window.autosave.save_as(path := tmp_path / "bridge.copyfuse")
    opened.come_back()
    for words, text, leave in [
        ("onda", "Which?", "ctrl+s"),
        ("1932", "Never mind", "Escape"),
        ("forty", "Source?", "ctrl+n"),
    ]:
        window.story.box.select(extent_of(story, words))
        opened.key("ctrl+alt+m")
        opened.type(text)
        opened.key(leave)
        opened.come_back()
    until(lambda: opened.story == "" and not window.story.rail.cards)
    window.files.close(window.tabs.all[0])
    assert said(session_on_disk(path))[:-1] == [("Monday", "Which?"), ("forty", "Source?")]


def test_in_a_narrow_story_the_card_in_hand_is_shown_clear_of_its_words(opened):
    story = opened.window.story
    opened.window.resize(760, 600)
    until(lambda: not story.rail.cards)
    opened.key("F6")
    until(lambda: story.rail.cards)
    [card] = story.rail.cards.values()
    words = story.box.cursorRect(story.box.cursor_over(extent_of(opened.story, "not agreed")))
    until(lambda: story.rail.rect().contains(card.geometry()) and card.field.hasFocus())
    assert not card.y() <= words.center().y() <= card.geometry().bottom()
    opened.key("Escape", "Escape")
    until(lambda: not story.rail.cards)


def test_a_card_scrolls_only_while_it_is_too_tall_for_the_story(opened):
    story = opened.window.story
    [card] = story.rail.cards.values()
    opened.key("F6")
    story.comments.say("Ask the press office about the footpath. " * 40)
    until(card.verticalScrollBar().isVisible)
    opened.key("Escape", "Escape")
    until(lambda: not card.verticalScrollBar().isVisible())
    assert card.verticalScrollBar().maximum() == 0


def test_cards_never_overlap_and_the_one_in_hand_is_in_sight():
    chance = random.Random(0)
    for _ in range(200):
        count = chance.randint(1, 8)
        wanted = sorted(chance.randint(-20, 620) for _ in range(count))
        heights, fixed = chance.choices(range(40, 300), k=count), chance.randrange(count)
        for held in (None, fixed):
            tops = stacked(wanted, heights, held, 600)
            assert all(a + h < b for (a, b), h in zip(pairwise(tops), heights, strict=False))
        assert 0 <= tops[fixed] <= 600 - heights[fixed]
