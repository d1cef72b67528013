"""Suggestions, findings and cutting to length, under real clicks and keys."""

import threading

import pytest
from PySide6.QtWidgets import QLabel

from copyfuse.editing import fuse as fusing
from copyfuse.editing.graph.choices import Choices
from copyfuse.errors import CopyfuseError
from copyfuse.session.remarks import Remark, RemarkKind
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.wording import Wording
from copyfuse_gui.story.background import Task
from drafting import FERRY, extent_of
from driving import HAS_X, pause, until

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

STORY = """\
Ferry news

The old ferry was built in Glasgow. It carries forty cars.

Marta Okafor runs a bakery on the island. She expects to lose half her trade.

The council has ordered an new boat for the island.
"""
LAST = STORY.splitlines()[-1]
DELETION, SUGGESTION = SuggestionKind.DELETION, RemarkKind.SUGGESTION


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
    while window.review.new:
        window.commands.take_all.trigger()
        assert app.story == STORY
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


def test_a_replacement_proposal_is_new_and_is_accepted_only_once_shown(app, monkeypatch):
    def cut(_reviewer, document, _words, _boundaries, dismissed, _progress):
        """Each time, the first two deletions that have not been dismissed."""
        offers = []
        for sentence in ("It carries forty cars.", "She expects to lose half her trade.", LAST):
            at, home = document.text.index(sentence), extent_of(document.text, sentence)
            ranges = ((at, at + len(sentence)),)
            edit = Suggestion(DELETION, ranges, (sentence,), Choices(), (Wording(()),), "", 1.0)
            offers.append(Remark(SUGGESTION, edit.identity, "Delete", "", home, (home,), edit))
        return [offer for offer in offers if offer.identity not in dismissed][:2], "A plan."

    monkeypatch.setattr("copyfuse.session.reviewer.Reviewer.cut", cut)
    window, review = app.window, app.window.review
    window.files.begin(STORY)
    review.analysis.cut_to(30)
    review.go_to(None)
    until(lambda: review.current)
    assert not review.new
    app.key("d")
    until(lambda: review.new and window.remarks.list.item(1))
    until(lambda: window.remarks.list.item(1).text().startswith("New · Delete"))
    app.click_button("Show new (1)")
    assert app.story == STORY
    until(lambda: "ordered an new boat" in window.remarks.card.change.text())
    app.click_button("Accept all")
    assert "forty cars" in app.story and "trade" not in app.story and LAST not in app.story


def test_locked_words_are_marked_spared_undone_and_saved(app, tmp_path):
    def marked():
        marks = window.story.box.extraSelections()
        return [mark.cursor.selectedText() for mark in marks if mark.format.fontUnderline()]

    window, analysis = app.window, app.window.review.analysis
    window.files.begin(STORY)
    analysis.cut_to(25)
    until(lambda: analysis.plan_note, 90)
    doomed = next(each for each in analysis.plan if each.title == "Delete").home
    words = window.desk.session.story.read(doomed)
    window.story.select(doomed)
    window.story.box.setFocus()
    app.key("ctrl+shift+l")
    assert doomed not in [each.home for each in window.review.shown if each.title == "Delete"]
    until(lambda: marked() == [words] and window.commands.lock.isChecked())
    app.key("ctrl+z")
    until(lambda: not marked())
    app.key("ctrl+shift+z")
    until(lambda: "Locked words are kept" in analysis.plan_note, 90)
    for _ in range(len(window.review.new) + 1):
        window.commands.take_all.trigger()
    assert app.story != STORY
    window.autosave.save_as(tmp_path / "locked.copyfuse")
    window.files.begin("")
    window.files.open(tmp_path / "locked.copyfuse")
    until(lambda: " ".join(marked()).lower().strip(".") == words.lower().strip("."))


def test_the_editors_own_edit_starts_with_locked_words_marked_keep(app):
    app.window.files.begin(FERRY)
    app.window.story.select(extent_of(FERRY, "forty cars"))
    app.click_button("Lock")
    app.key("ctrl+a", "ctrl+j")
    app.solved()
    assert list(map(app.draft.excerpt, app.draft.choices.keep)) == ["forty cars"]


def test_a_note_on_disputed_figures_survives_use_as_story(app, tmp_path):
    window = app.window
    window.commands.example_reports.trigger()
    until(lambda: app.board.reports)
    app.combined()
    app.key("ctrl+u")
    until(lambda: app.story)
    window.story.box.insertPlainText("Latest. ")
    window.autosave.save_as(tmp_path / "flood.copyfuse")
    window.files.begin("")
    window.files.open(tmp_path / "flood.copyfuse")
    app.reviewed()
    [note] = (each for each in window.review.shown if each.title == "Disputed figure")
    assert "200 homes" in note.message and "300 homes" in note.message
    assert window.desk.session.story.read(note.home).endswith("00 homes")
    window.review.go_to(note)
    app.key("d")
    until(lambda: note not in window.review.shown)
