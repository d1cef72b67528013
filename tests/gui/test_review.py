"""Suggestions, findings and cutting to length, under real clicks and keys."""

import threading

import pytest
from PySide6.QtWidgets import QLabel

from copyfuse.editing import fuse as fusing
from copyfuse.errors import CopyfuseError
from copyfuse_gui.background import Task
from drafting import FERRY
from driving import HAS_X, pause, until

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

STORY = """\
Ferry news

The old ferry was built in Glasgow. It carries forty cars.

Marta Okafor runs a bakery on the island. She expects to lose half her trade.

The council has ordered an new boat for the island.
"""


def shown(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def remark(app, rule):
    return next(each for each in app.window.review.shown if each.rule == rule)


def test_suggestions_are_worked_through_by_keyboard(app, tmp_path):
    window, review = app.window, app.window.review
    window.files.begin(STORY)
    app.reviewed()
    app.key("F8")
    first = review.current.suggestion
    assert first.sources[0].startswith("The old ferry")
    app.key("w")
    app.reviewed()
    assert "Reads" in shown(window.remarks.card.verdict)
    wording = first.wordings[review.wording].text
    assert (wording != first.text) == (len(first.wordings) > 1)
    app.key("Return")
    until(lambda: wording in app.story)
    assert app.draft is None

    app.reviewed()  # the edit may clear the remark that came next
    for _ in review.shown:
        if not (review.current and review.current.suggestion):
            app.key("F8")
    second = review.current
    app.key("g")
    app.solved()
    assert app.sentence == second.suggestion.text
    assert app.draft.option.arcs
    app.key("ctrl+r", "d")
    until(lambda: second not in review.shown)
    app.key("ctrl+z")
    until(lambda: second.identity in [each.identity for each in review.shown])
    app.key("ctrl+shift+z")

    window.autosave.save_as(tmp_path / "kept.copyfuse")
    window.files.begin("")
    window.files.open(tmp_path / "kept.copyfuse")
    app.reviewed()
    assert review.shown
    assert second.identity not in [each.identity for each in review.shown]
    window.desk.show(1)
    app.solved()
    assert app.sentence == wording == app.draft.accepted


def test_a_finding_is_underlined_fixed_and_turned_off(open_window):
    app = open_window()
    window = app.window
    window.files.begin(STORY)
    app.reviewed()
    marks = window.story.box.extraSelections()
    assert "an new" in [m.cursor.selectedText() for m in marks if m.format.underlineStyle().value]
    [tag] = (area for area, each in window.story.margin.tags if each.rule == "wrong_article")
    app.click(window.story.margin.mapToGlobal(tag.center()))
    until(lambda: remark(app, "wrong_article").message in shown(window.remarks.card))
    app.key("Return")
    until(lambda: "a new boat" in app.story)

    app.key("ctrl+z")
    app.reviewed()
    window.review.go_to(remark(app, "wrong_article"))
    app.key("o")
    app = open_window()
    app.window.files.begin("The council has ordered an new boat.")
    app.reviewed()
    assert "wrong_article" not in [each.rule for each in app.window.review.shown]
    app.window.commands.checks.aboutToShow.emit()
    [off] = (entry for entry in app.window.commands.checks.actions() if not entry.isChecked())
    off.trigger()
    assert remark(app, "wrong_article")


def test_a_repeat_offers_its_fusion(app):
    app.window.files.begin(
        "A fire destroyed a paper mill in Kent. The Kent paper mill was destroyed by fire."
    )
    app.reviewed()
    app.window.review.go_to(remark(app, "repeated_information"))
    app.key("Return")
    until(lambda: app.draft)
    assert len(app.draft.sources) == 2


def test_a_finding_that_an_edit_would_add_is_shown_before_accept(app):
    app.fuse(FERRY)
    app.window.desk.revise(app.draft.write("The ferry left at noon with an car."), "Typing")
    app.reviewed()
    assert "This edit adds a finding" in shown(app.window.result.verdict)
    assert "Reads worse" in shown(app.window.result.verdict)


def test_a_story_is_cut_to_length_in_one_undo_step(app):
    window, analysis = app.window, app.window.review.analysis
    window.files.begin(STORY)
    app.type_answer("30")
    app.key("ctrl+l")
    app.come_back()
    until(lambda: analysis.plan_note, 90)
    refused = window.review.current
    app.key("d")
    until(lambda: analysis.plan_note and refused not in analysis.plan, 90)
    promised = len(STORY.split()) - sum(each.suggestion.saved for each in analysis.plan)
    window.commands.take_all.trigger()
    assert len(app.story.split()) == promised < len(STORY.split())
    app.key("ctrl+z")
    until(lambda: app.story == STORY)
    assert not window.desk.session.drafts


def test_a_length_that_the_story_already_fits_cuts_nothing(app):
    app.window.files.begin(STORY)
    app.type_answer("300")
    app.key("ctrl+l")
    app.come_back()
    until(lambda: "fits in 300" in shown(app.window.remarks.plan))
    app.reviewed()
    assert not app.window.review.shown


def test_a_failed_reading_is_not_repeated_until_asked_for(app, monkeypatch):
    def broken(*_):
        tries.append(1)
        raise CopyfuseError("It broke.")

    tries, window = [], app.window
    with monkeypatch.context() as patch:
        patch.setattr("copyfuse.session.reviewer.Reviewer.read", broken)
        window.files.begin("It was an new boat.")
        until(lambda: window.review.analysis.stopped)
        window.story.box.insertPlainText("Look. ")
        until(lambda: window.structure.document)
        assert window.background.worker.wait(5)
        assert len(tries) == 1
    app.key("ctrl+r")
    app.reviewed()
    assert remark(app, "wrong_article")


def test_reading_waits_while_the_editors_own_solve_runs(app, monkeypatch):
    window, fuse = app.window, fusing.fuse_sentences
    solving, steps = threading.Event(), []
    monkeypatch.setattr(
        fusing, "fuse_sentences", lambda *a, **k: solving.wait(20) and fuse(*a, **k)
    )
    window.files.begin(FERRY)
    window.commands.fuse.trigger()
    window.background.ask(Task.CUT, lambda _: window.background.give_way(), steps.append)
    pause(0.3)
    assert not steps
    solving.set()
    until(lambda: steps)
