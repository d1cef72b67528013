"""Combining reports in the window."""

import datetime
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPushButton

from copyfuse.reports.combiner import Combiner
from copyfuse.reports.draft import ThemeStatus
from copyfuse_gui.widgets import dialogs
from drafting import extent_of
from driving import HAS_X, until, xdotool
from fire_reports import REPORTS, write_reports
from saving import session_on_disk

real_input = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


@pytest.fixture(scope="module")
def combiner(engine):
    return Combiner(engine)


@pytest.fixture
def app(open_window, tmp_path, combiner, monkeypatch):
    """With three reports dropped on it. The windows share one combiner, which remembers."""
    monkeypatch.setattr("copyfuse.reports.combiner.Combiner", lambda _engine: combiner)
    app = open_window()
    drop(app, write_reports(tmp_path))
    app.combined()
    return app


def drop(app, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(app.window.windowHandle(), event(QPoint(99, 99).toPointF(), *how))


def theme(app, words):
    draft = app.board.draft
    return next(t for t in draft.themes if any(words in draft.quote(p) for p in t.sentences))


def select(app, words):
    app.window.combining.themes.list.select(theme(app, words).sentences[0])
    app.window.combining.themes.list.setFocus()


def press(app, *keys):
    app.key(*keys)
    app.combined()


def enter(box, text):
    box.selectAll()
    box.insert(text)
    box.editingFinished.emit()


def shown(app):
    return app.window.combining.draft.box.text


def test_reports_are_named_dated_and_asked_about(app, tmp_path):
    combining, refusal = app.window.combining, app.window.refusal.words
    post, radio, _ = combining.reports.cards
    assert (post.date.text(), radio.date.text()) == ("2024-03-12", "")
    next(b for b in radio.findChildren(QPushButton) if b.text() == "12 March 2024").click()
    assert (app.board.reports[1].date, app.board.questions) == (datetime.date(2024, 3, 12), ())
    enter(post.date, "4/5/2024 9:30")
    assert app.board.question("Harbour Post").time == datetime.time(9, 30)
    enter(post.date, "soon")
    assert "not a date" in refusal.text()
    enter(post.name, "Coast Radio")
    assert ("Another report" in refusal.text(), post.name.text()) == (True, "Harbour Post")
    enter(post.name, "<b>Post</b>")
    app.combined()
    figures = "".join(row.figures for row in combining.themes.list.rows)
    assert "“12 people” in <b>Post</b>" in figures
    assert "Coast Radio" in figures.partition("“14 people” in ")[2].partition(";")[0]

    before = shown(app)
    (tmp_path / "blank.txt").touch()
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.4")
    drop(app, [tmp_path / name for name in ("blank.txt", "scan.pdf", "Evening Star.txt")])
    until(lambda: len(app.board.reports) == 5)
    app.combined()
    assert "scan.pdf" in refusal.text()
    assert ["left out" in card.facts.text() for card in combining.reports.cards[2:]] == [0, 1, 1]
    assert shown(app) == before


@real_input
def test_themes_are_arranged_by_keyboard_and_each_step_undoes(app):
    drafts = [app.board.draft]

    def step(*keys):
        press(app, *keys)
        drafts.append(app.board.draft)

    select(app, "Firefighters")
    position = app.board.position(theme(app, "Firefighters"))
    step("ctrl+Up")
    assert "Firefighters" in app.board.draft.sentences[position - 1].text
    step("x")
    assert theme(app, "Firefighters").status is ThemeStatus.DROPPED
    assert "Firefighters" not in shown(app)
    select(app, "engine room")
    app.key("Right", "Down")
    place = app.window.combining.themes.list.selected[0].sentence
    step("n")
    assert app.board.theme_of(place).sentences == (place,)
    app.key("m")
    select(app, "stay closed")
    step("Return")
    assert place in theme(app, "stay closed").sentences
    app.key("j")
    select(app, "1987")
    step("Return")
    assert place in theme(app, "1987").sentences
    for draft in reversed(drafts[:-1]):
        app.key("ctrl+z")
        assert (app.board.draft, shown(app)) == (draft, draft.text)
    app.key(*["ctrl+shift+z"] * (len(drafts) - 1))
    assert shown(app) == drafts[-1].text


@real_input
def test_the_menu_adds_several_files(app):
    app.type_answer('"Coast Radio.txt" "Evening Star.txt"')
    app.key("ctrl+shift+o")
    until(lambda: len(app.board.reports) == 5)
    assert [report.name for report in app.board.reports[3:]] == [
        "Coast Radio (2)",
        "Evening Star (2)",
    ]


def test_gestures_made_before_the_draft_catches_up_all_count(app):
    last = app.board.draft.sentences[-1].theme
    place, position = last.sentences[0], app.board.position(last)
    app.window.combining.themes.list.select(place)
    for _ in range(3):
        app.window.combining.commands.earlier.trigger()
    app.combined()
    assert app.board.position(app.board.theme_of(place)) == position - 3


@real_input
def test_dragging_pins_beside_a_theme_and_joins_on_one(app):
    themes = app.window.combining.themes.list

    def drag(row, onto, depth):
        areas = [themes.visualItemRect(themes.item(number)) for number in (row, onto)]
        end = QPoint(200, areas[1].top() + int(areas[1].height() * depth))
        app.point(themes.viewport().mapToGlobal(areas[0].center()))
        xdotool("mousedown", 1)
        app.point(themes.viewport().mapToGlobal(end))
        xdotool("mouseup", 1)
        until(lambda: themes.rows[row] is not first)
        app.combined()

    first = themes.rows[1]
    drag(1, 3, 0.9)
    assert (themes.rows[3].key, themes.rows[3].tag) == (first.key, "Pinned")
    first, other = themes.rows[3], themes.rows[1]
    drag(3, 1, 0.5)
    assert other.key in app.board.theme_of(first.key).sentences


def test_a_word_shows_its_source_and_a_theme_is_told_as_its_graph_was_accepted(app):
    window, pane = app.window, app.window.combining.draft
    pane.box.setTextCursor(pane.box.cursor_over(extent_of(shown(app), "Firefighters")))
    assert pane.source.text() == "From Coast Radio"
    assert ">Firefighters</span> from three towns" in pane.quote.text()
    assert "Firefighters" in window.combining.themes.list.selected[0].text

    steps = window.desk.history.index()
    window.combining.commands.graph.trigger()
    app.solved()
    window.combining.commands.go_board.trigger()
    assert (window.desk.history.index(), window.desk.session.drafts) == (steps, {})

    window.combining.commands.graph.trigger()
    app.solved()
    window.desk.revise(app.draft.write("Firefighters fought the fire all morning."), "Typing")
    window.commands.accept.trigger()
    app.combined()
    assert "Firefighters fought the fire all morning." in shown(app)
    assert window.combining.page.isVisible()
    assert app.story == ""


def test_settings_shape_a_draft_that_is_saved_and_becomes_the_story(app, tmp_path, monkeypatch):
    window, combining = app.window, app.window.combining
    window.autosave.save_as(session := tmp_path / "fire.copyfuse")
    combining.themes.settings.budget.setValue(50)
    enter(combining.themes.settings.focus, "firefighters")
    select(app, "stay closed")
    combining.commands.drop.trigger()
    app.combined()
    board = app.board
    assert len(shown(app).split()) <= 50
    assert "Firefighters" in shown(app)
    window.files.close()
    assert not combining.page.isVisible()
    window.files.open(session)
    assert (app.board, shown(app), combining.page.isVisible()) == (board, board.draft.text, True)

    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: tmp_path / "out.txt")
    window.commands.export_story.trigger()
    until(lambda: "xported" in window.statusBar().currentMessage())
    assert (tmp_path / "out.txt").read_text("utf-8").strip() == app.story == board.draft.text
    window.commands.undo.trigger()
    assert (app.story, combining.page.isVisible()) == ("", True)
    window.commands.redo.trigger()
    window.story.box.insertPlainText(" More soon.")
    monkeypatch.setattr(dialogs, "confirm", lambda *_: False)
    combining.commands.use.trigger()
    assert app.story.endswith("More soon.")


@pytest.mark.parametrize("command", ["close", "quit"])
def test_a_name_that_is_still_being_typed_is_saved_on_leaving(app, tmp_path, command):
    app.window.autosave.save_as(session := tmp_path / "fire.copyfuse")
    box = app.window.combining.reports.cards[0].name
    box.setFocus()
    box.selectAll()
    box.insert("Morning Post")
    getattr(app.window.commands, command).trigger()
    assert app.window.autosave.worker.wait(5)
    assert session_on_disk(session).board.reports[0].name == "Morning Post"


def test_settings_that_are_still_being_typed_stay_with_their_session(app, tmp_path):
    window, settings = app.window, app.window.combining.themes.settings
    window.autosave.save_as(session := tmp_path / "fire.copyfuse")
    settings.budget.setFocus()
    settings.budget.selectAll()
    settings.budget.lineEdit().insert("50")
    window.commands.save.trigger()
    assert session_on_disk(session).board.settings.max_words == 50
    settings.focus.setFocus()
    settings.focus.insert("firefighters")
    window.commands.close.trigger()
    assert app.board.settings.focus == ""
    assert session_on_disk(session).board.settings.focus == "firefighters"


def test_the_draft_never_becomes_an_edit_of_an_opened_file(app, tmp_path):
    window = app.window
    window.files.open(tmp_path / "Coast Radio.txt")
    QApplication.clipboard().setText(REPORTS["Evening Star"])
    window.combining.commands.paste.trigger()
    app.combined()
    window.combining.commands.use.trigger()
    assert (window.desk.session.original, app.story) == (None, app.board.draft.text)


def test_work_shows_progress_and_can_be_cancelled_and_resumed(app, combiner, monkeypatch):
    pane, stopped = app.window.combining.themes, threading.Event()

    def endless(_reports, _arrangement, _settings, progress):
        try:
            while not stopped.wait(0.01):
                progress("Reading the reports", 1, 3)
        finally:
            stopped.set()

    with monkeypatch.context() as patch:
        patch.setattr(combiner, "combine", endless)
        pane.settings.budget.setValue(30)
        until(lambda: (pane.bar.value(), pane.bar.maximum()) == (1, 3))
        pane.cancel.click()
        assert stopped.wait(5)
    assert not app.window.combining.commands.use.isEnabled()
    pane.stopped.buttons["resume"].click()
    app.combined()
    assert 0 < len(shown(app).split()) <= 30
