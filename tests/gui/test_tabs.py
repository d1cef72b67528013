"""Several stories in one window."""

import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QTabBar

from drafting import FERRY, extent_of
from driving import HAS_X, until
from saving import complaint, on_disk, recoverable, save_as

Button = QMessageBox.StandardButton


def titles(app):
    bar = app.window.tab_strip.bar
    return [bar.tabText(at) for at in range(bar.count())]


def write(app, *stories):
    for number, story in enumerate(stories):
        if number:
            app.window.commands.new.trigger()
        app.window.story.box.insertPlainText(story)


@pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")
def test_each_tab_has_its_own_undo_and_place(bare, tmp_path):
    long = "\n\n".join(f"Paragraph {number} goes here." for number in range(200))
    (path := tmp_path / "R&D.txt").write_text(long)
    window, box = bare.window, bare.window.story.box
    window.files.open(path)
    bare.come_back()
    assert not window.tab_strip.isVisible()
    box.select(extent_of(long, "150"))
    bare.type("x")
    place = box.selection, box.visible_lines[0]
    bare.key("ctrl+n")
    bare.type("Short one")
    until(lambda: titles(bare) == ["R&&D •", "Short one •"])
    bare.key("ctrl+Tab")
    until(lambda: "Paragraph x goes" in bare.story)
    assert (box.selection, box.visible_lines[0]) == place
    bare.key("ctrl+z", "ctrl+z")
    until(lambda: bare.story == long)
    assert not window.commands.undo.isEnabled()
    bar = window.tab_strip.bar
    bare.click(bar.mapToGlobal(bar.tabRect(1).center()))
    until(lambda: bare.story == "Short one")
    assert not window.commands.redo.isEnabled()
    bare.key("ctrl+z")
    until(lambda: bare.story == "Short ")
    bare.key("ctrl+shift+Tab")
    until(lambda: bare.story == long)
    bar.moveTab(0, 1)
    assert (bare.story, window.tabs.all[1].title) == (long, "R&D")
    bare.answer(lambda box: box.button(Button.Discard).click())
    closer = bar.tabButton(0, QTabBar.ButtonPosition.RightSide)
    bare.click(closer.mapToGlobal(closer.rect().center()))
    until(lambda: len(window.tabs.all) == 1)
    assert bare.story == long


def test_each_tab_is_saved_and_recovered_even_when_it_is_behind_another(open_window, tmp_path):
    first = open_window(start=False)
    named = tmp_path / "named.copyfuse"
    assert save_as(first, named)
    write(first, "Named.", "One.", "Two.")

    def are_on_disk():
        assert all(tab.autosave.worker.wait(30) for tab in first.window.tabs.all)
        return on_disk(named) == "Named." and len(recoverable(first, tmp_path)) == 2

    until(are_on_disk)
    left = [
        shutil.copy(path, path.with_stem(f"left {path.stem}"))
        for path in list(tmp_path.glob("recovery/*.copyfuse"))
    ]
    (damaged := tmp_path / "recovery/damaged.copyfuse").write_text("Nonsense.")
    second = open_window(start=False)
    second.window.files.recovery.offer([left[0], damaged, left[1]])
    assert "3 stories" in second.window.files.recovery.words.text()
    second.window.files.recovery.buttons["recover"].click()
    assert "damaged" in complaint()
    assert sorted(titles(second)) == ["One. •", "Two. •"]
    assert "1 story" in second.window.files.recovery.words.text()


def test_quitting_asks_about_every_story_and_cancelling_loses_none(bare, tmp_path):
    write(bare, "One.", "Two.")
    until(lambda: len(list(tmp_path.glob("recovery/*.copyfuse"))) == 2)
    asked = []

    def answer(*buttons):
        def respond(box):
            asked.append(bare.story)
            box.button(buttons[0]).click()
            if buttons[1:]:
                QTimer.singleShot(0, lambda: answer(*buttons[1:]))

        bare.answer(respond)

    answer(Button.Discard, Button.Cancel)
    assert not bare.window.close()
    assert (asked, sorted(recoverable(bare, tmp_path))) == (["One.", "Two."], ["One.", "Two."])
    answer(Button.Discard, Button.Discard)
    assert bare.window.close()
    assert list((tmp_path / "recovery").iterdir()) == []


def test_a_file_is_open_in_one_tab_only(bare, tmp_path):
    window, files = bare.window, bare.window.files
    (story := tmp_path / "story.txt").write_text(FERRY)
    write(bare, "Mine.")
    session = tmp_path / "mine.copyfuse"
    assert save_as(bare, session)
    for path in (story, session, story):
        files.open(path)
    assert (titles(bare), bare.story) == (["mine", "story"], FERRY)
    assert not save_as(bare, session)
    assert "another tab" in complaint()
    files.open(tmp_path / "gone.copyfuse")
    assert "no such file" in complaint()
    files.close(window.tabs.all[0])
    files.close()
    assert (titles(bare), bare.story, on_disk(session)) == (["Untitled"], "", "Mine.")


def test_tabs_share_the_models_and_each_keeps_its_edit_and_its_reading(app):
    window = app.window
    app.fuse(FERRY)
    app.reviewed()
    engine, sentence, remarks = window.loader.engine, app.sentence, window.review.shown
    window.commands.new.trigger()
    assert app.draft is None
    app.fuse("The mill was built in 1900. It closed in 1950.")
    assert "mill" in app.sentence
    window.commands.next_story.trigger()
    app.solved()
    app.reviewed()
    assert window.loader.engine is engine
    assert (app.sentence, window.review.shown) == (sentence, remarks)
