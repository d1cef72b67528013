"""Every page, window and dialog can be worked by keyboard, and read by a screen reader."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QAction, QDesktopServices, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QTextBrowser,
)

from accessibility import entries, faults, mnemonics, repeated
from archives import STORIES, write_archive
from copyfuse.session.diagram import ArcState
from copyfuse_gui.shell import help
from copyfuse_gui.widgets import controls, dialogs
from desks import as_csv, games
from drafting import FERRY
from driving import HAS_X, pause, until
from word_files import rich_story

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

STORY = "The old ferry was built in Glasgow. It carries forty cars.\n\nThe port wants an new boat."
RECORDS = "Venue,Player,PTS,REB,Fouls\nMill Arena,Kit Ueda,19,4,2\nHarbour Hall,Zoe Adler,22,8,1\n"


@pytest.fixture
def look(qapp):
    """Look over a window, or the dialog that is up. All that was wrong is told at the end."""
    found, blink = [], qapp.cursorFlashTime()

    def look_over(page, window):
        pause(0.1)
        found.extend(f"{page}: {fault}" for fault in faults(window))

    qapp.setCursorFlashTime(0)
    yield look_over
    qapp.setCursorFlashTime(blink)
    assert not found, "\n".join(found)


def look_at_dialog(app, look, command):
    seen = []

    def respond(dialog):
        look(dialog.windowTitle(), dialog)
        seen.append(dialog.reject())

    app.answer(respond)
    command()
    until(lambda: seen)
    app.come_back()


def keys_missing_from_help(window):
    window.commands.shortcuts.trigger()
    page = window.findChild(QDialog, "shortcuts").findChild(QTextBrowser)
    listed = {*page.toPlainText().split(), *"12345"}
    assert "1 to 5" in page.toPlainText()
    keys = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    keys += [key for shortcut in window.findChildren(QShortcut) for key in shortcut.keys()]  # noqa: SIM118
    return {key.toString().replace("Enter", "Return") for key in keys} - listed


def test_each_kind_of_fault_is_noticed(qtbot):
    nameless, missed, unseen = QLineEdit(), QPushButton("&Missed"), QPushButton("&Mute")
    missed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    unseen.setStyleSheet("border: none; outline: none; background: white")
    last = QPushButton("Last")
    qtbot.addWidget(window := controls.frame(controls.column(nameless, missed, unseen, last)))
    window.setTabOrder(last, unseen)
    window.show()
    found = " ".join(faults(window))
    for fault in ("no name", "Tab misses", "jumps back", "not show", "Alt+M is ambiguous"):
        assert fault in found
    window.layout().addWidget(trap := QPlainTextEdit())
    trap.show()
    assert "trapped" in " ".join(faults(window))


def test_the_story_and_its_review(app, look, tmp_path):
    window = app.window
    look("Welcome", window)
    (story := tmp_path / "R&D.txt").write_text(STORY)
    window.files.open(story)
    app.reviewed()
    look("Review", window)
    for remark in list(window.review.shown):
        window.review.go_to(remark)
        app.reviewed()
        look(remark.title, window)
    window.review.go_to(next(remark for remark in window.review.shown if remark.has_graph))
    window.commands.take.trigger()
    app.reviewed()
    look("Review, with an edit listed", window)
    assert app.draft is None
    window.review.analysis.cut_to(12)
    until(lambda: window.review.analysis.plan_note, 90)
    app.reviewed()
    look("Proposals", window)
    window.files.begin("")
    window.commands.themes["dark"].trigger()
    for banner in (window.files.recovery, window.files.trouble, window.refusal):
        banner.say("News")
    look("Recent files and banners", window)


def test_tabs_search_comments_and_changes(bare, look, tmp_path):
    window = bare.window
    window.story.box.insertPlainText(FERRY)
    (story := tmp_path / "bridge.docx").write_bytes(rich_story())
    window.files.open(story)
    window.story.box.insertPlainText("Old ")
    window.commands.replace.trigger()
    window.story.finder.words.insert("bridge")
    window.commands.next_change.trigger()
    look("Search and changes", window)
    window.commands.next_comment.trigger()
    QApplication.focusWidget().insertPlainText("A reply")
    look("A comment", window)
    assert not keys_missing_from_help(window)


def test_the_graph_and_the_result(app, look):
    window = app.window
    app.fuse(FERRY)
    app.reviewed()
    look("Fusion", window)
    window.commands.inspector.trigger()
    window.steering.activate(app.word("cars"))
    window.steering.keep()
    app.solved()
    app.reviewed()
    look("A word kept", window)
    for join in (app.join(), app.join(ArcState.CANDIDATE)):
        window.steering.select(join)
        window.steering.pin()
    app.solved()
    window.commands.go_tree.trigger()
    until(lambda: window.canvas.tree.drawing.chips)
    look("A clash, on the tree", window)
    window.commands.type_result.trigger()
    look("Typing", window)
    window.commands.shorten.trigger()
    app.solved()
    app.reviewed()
    look("Shortening", window)


def test_return_presses_a_button_and_the_keyboard_goes_on_from_one_that_vanishes(app):
    app.fuse(FERRY)
    app.window.steering.activate(app.join(ArcState.CANDIDATE))
    app.solved()
    app.key("ctrl+4", *["Tab"] * 5)
    while isinstance(QApplication.focusWidget(), QRadioButton):
        app.key("Tab")
    assert QApplication.focusWidget().text() == "Release"
    app.key("Return")
    until(lambda: not app.draft.choices.pins)
    app.solved()
    assert not app.window.story.isAncestorOf(QApplication.focusWidget())


def test_the_board(app, look):
    window = app.window
    window.combining.commands.go_board.trigger()
    look("Empty board", window)
    window.commands.example_reports.trigger()
    until(lambda: app.board.reports)
    app.combined()
    look("Board", window)
    window.combining.themes.list.setCurrentRow(0)
    look("A theme chosen", window)
    window.combining.commands.graph.trigger()
    app.solved()
    look("A theme’s graph", window)
    app.key("ctrl+6", "ctrl+u")
    until(lambda: app.story)
    app.reviewed()
    app.click_button("Reports ›")
    until(window.combining.page.isVisible)


def test_the_dialogs(app, look):
    window, commands = app.window, app.window.commands
    window.story.box.insertPlainText(FERRY)
    for action in (
        commands.cut_story,
        commands.target,
        commands.preferences,
        commands.close,
        commands.about,
    ):
        look_at_dialog(app, look, action.trigger)
    look_at_dialog(app, look, lambda: dialogs.confirm(window, "Replace it?", "Replace"))
    commands.shortcuts.trigger()
    look("Shortcuts", window.findChild(QDialog, "shortcuts"))


def test_the_profiles(app, look):
    style = app.window.house.style
    until(lambda: style.library.is_open)
    style.library.do(lambda shelf: shelf.create("Sport").name, lambda _: None)
    until(lambda: "Sport" in style.library.names)
    style.manage.trigger()
    style.profiles.list.setCurrentRow(1)
    look("Profiles", style.profiles)
    style.profiles.close()
    style.train.trigger()
    look("Training", style.training)


def test_the_archive(app, look, tmp_path):
    house = app.window.house
    house.commands.mine.trigger()
    archive = house.mining.window
    look("Mining", archive)
    stories = {name: [re.sub("</?b>", "", t) for t in texts] for name, texts in STORIES.items()}
    write_archive(tmp_path, stories)
    archive.form.asked.emit(tmp_path / "filed", tmp_path / "published", tmp_path / "pairs.jsonl")
    until(lambda: house.mining.queue.review and archive.summary.isVisible(), 90)
    look("Summary", archive)
    archive.review()
    look("Queue", archive)
    assert not keys_missing_from_help(app.window)


def test_the_rules_and_the_facts(app, look, tmp_path):
    house = app.window.house
    house.commands.rules.trigger()
    rules = house.rules_window
    look("No rules", rules)
    (past := tmp_path / "Basketball.csv").write_text(as_csv(games()))
    rules.turn_to(rules.form)
    rules.form.records.box.setText(str(past))
    look("Learning", rules)
    app.key("Return")
    until(rules.page.tree.isVisible, 120)
    look("Rules", rules)
    rules.close()
    app.window.files.begin("Zoe Adler scored 22 points in a very close game.")
    (record := tmp_path / "tonight.csv").write_text(RECORDS)
    app.answer(lambda chooser: (look("Records", chooser), chooser.accept()))
    house.attaching.attach(record)
    until(lambda: house.facts.check and not QApplication.activeModalWidget())
    app.reviewed()
    look("Facts", app.window)
    assert not keys_missing_from_help(app.window)


def test_each_command_of_a_menu_has_a_letter_of_its_own(open_window):
    window = open_window(start=False).window
    for menu in (window.menuBar(), *window.findChildren(QMenu)):
        texts = [action.text() for action in menu.actions() if not action.isSeparator()]
        assert len(mnemonics(texts)) == len(texts), texts
        assert not repeated(mnemonics(texts)), texts


def test_every_command_is_in_a_menu(open_window):
    window = open_window(start=False).window
    offered = set(entries(window.menuBar()))
    for declared in (window.commands, window.combining.commands, window.house.commands):
        assert {each for each in vars(declared).values() if isinstance(each, QAction)} <= offered


def test_help_says_where_a_key_works_and_the_manual_has_them_all(open_window):
    window = open_window(start=False).window
    window.story.box.insertPlainText("Typed.")
    sections = help.shortcuts(window.menus)
    assert ("Undo", "Ctrl+Z") in sections["Edit"]
    assert ("Dismiss", "D", "Del") in sections["In the list of suggestions"]
    manual = (Path(__file__).parents[2] / "docs" / "window.md").read_text("utf-8")
    keys = [row[1] for title in sections.keys() - help.LOCAL_KEYS for row in sections[title]]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_about_offers_the_licences_that_come_with_a_package(open_window, tmp_path, monkeypatch):
    class Viewer(QObject):
        @Slot(QUrl)
        def show(self, url):
            opened.append(Path(url.toLocalFile()))

    def offers():
        window.commands.about.trigger()
        box = QApplication.activeModalWidget()
        found = [button for button in box.buttons() if "Licences" in button.text()]
        (found or box.buttons())[0].click()
        return bool(found)

    window, opened, viewer = open_window(start=False).window, [], Viewer()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "copyfuse-gui"))
    assert not offers()
    (licences := tmp_path / "licences.txt").write_text("Licences")
    QDesktopServices.setUrlHandler("file", viewer, "show")
    assert offers()
    QDesktopServices.unsetUrlHandler("file")
    assert opened == [licences]
