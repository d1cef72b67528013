"""Counts, and the target length."""

import pytest

from copyfuse_gui.widgets import dialogs
from drafting import extent_of
from driving import HAS_X, until

STORY = "Mill to close\n\nBy A. Writer\n\nThe old mill will close.\n\nNobody knows why."


def test_the_body_is_counted_apart_and_so_is_a_selection(bare):
    bare.window.files.begin(STORY)
    label = bare.window.story.counts.label
    until(lambda: label.text() == "Body: 8 words, 41 characters  ·  Headline and byline: 6 words")
    bare.window.story.select(extent_of(STORY, "close.\n\nNobody"))
    until(lambda: label.text() == "Selected: 2 words, 12 characters")


@pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")
def test_a_target_shows_what_is_over_and_is_what_a_cut_aims_for(bare, monkeypatch):
    window, counts = bare.window, bare.window.story.counts
    window.files.begin(STORY)
    bare.type_answer("6")
    bare.key("ctrl+t")
    until(lambda: counts.gauge.text() == "2 words over")
    bare.come_back()
    assert counts.overset == extent_of(STORY, "knows").start
    offered = []
    monkeypatch.setattr(dialogs, "ask_length", lambda _window, *lengths: offered.append(lengths))
    window.commands.cut_story.trigger()
    assert offered == [(14, 12)]
    window.story.select(extent_of(STORY, "old mill will "))
    bare.key("Delete")
    until(lambda: counts.gauge.text() == "1 word short")
    assert counts.overset is None
    bare.key("ctrl+z", "ctrl+z")
    until(lambda: counts.gauge.text() == "Set a target")
