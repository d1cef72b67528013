"""Preferences, the story's type, and the story on paper."""

import subprocess
import unicodedata

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPdfWriter
from PySide6.QtWidgets import QApplication

import word_files as w
from copyfuse_gui.story import printing
from copyfuse_gui.widgets import dialogs
from drafting import extent_of
from driving import HAS_X, until, xdotool


def preferences(app):
    app.window.commands.preferences.trigger()
    return QApplication.activeModalWidget()


def read_pdf(path, *command):
    said = subprocess.check_output(command or ["pdftotext", path, "-"], text=True)
    return " ".join(unicodedata.normalize("NFKC", said).split())  # a font may have ligatures


def test_preferences_take_effect_at_once_and_in_the_next_window(open_window):
    app = open_window()
    dialog = preferences(app)
    dialog.author.setText("Night  desk")
    dialog.family.setCurrentIndex(1)
    dialog.points.setValue(20)
    dialog.theme.setCurrentText("Dark")
    dialog.checks.item(0).setCheckState(Qt.CheckState.Unchecked)
    dialog.keep.setChecked(False)
    family = dialog.family.currentText()
    dialog.close()
    for window in (app.window, open_window(start=False).window):
        font = window.story.box.font()
        assert (font.families()[0], font.pointSize()) == (family, 20)
        assert window.story.comments.author == "Night desk"
        assert window.commands.themes["dark"].isChecked()
        assert len(window.review.analysis.rules_off) == 1
        assert not window.house.facts.is_keeping


@pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")
def test_the_zoom_keys_and_the_wheel_size_the_story(bare):
    box = bare.window.story.box
    usual = box.font().pointSize()
    bare.key("ctrl+plus", "ctrl+equal", "ctrl+greater", "ctrl+minus")
    until(lambda: box.font().pointSize() == usual + 2)
    bare.point(box.mapToGlobal(box.rect().center()))
    xdotool("keydown", "ctrl", "click", 4, "keyup", "ctrl")
    until(lambda: box.font().pointSize() == usual + 3)
    bare.key("ctrl+0")
    until(lambda: box.font().pointSize() == usual)
    assert bare.story == ""


@pytest.mark.needs("pdftotext", "pdfinfo")
def test_a_pdf_or_a_printout_is_clean_or_has_every_change_and_comment(bare, tmp_path, monkeypatch):
    window = bare.window
    (path := tmp_path / "bridge.docx").write_bytes(w.rich_story())
    window.files.open(path)
    window.story.select(extent_of(bare.story, "Monday"))
    window.story.box.insertPlainText("<b>Friday")
    dialog = preferences(bare)
    dialog.author.setText("Night desk")
    dialog.paper.setCurrentText("A4")
    dialog.close()
    monkeypatch.setattr(dialogs, "ask_to_save", lambda _parent, _title, name, _kind: name)
    monkeypatch.setattr(
        printing, "choose_printer", lambda *_: QPdfWriter(str(tmp_path / "paper.pdf"))
    )
    for action in ("export_pdf", "export_marked_pdf", "print_marked"):
        getattr(window.commands, action).trigger()
    assert window.exports.worker.wait(60)
    clean = tmp_path / "bridge-edited.pdf"
    assert sorted(read_pdf(clean).split()) == sorted([*bare.story.split(), "1"])
    assert "(A4)" in read_pdf(clean, "pdfinfo", clean)
    for name in ("bridge-changes.pdf", "paper.pdf"):
        marked = read_pdf(tmp_path / name)
        for words in (
            "Monday <b>Friday",
            "five about nine",
            "not agreed[1]",
            "[1] Writer: Check this.",
        ):
            assert words.replace(" ", "") in marked.replace(" ", "")
        assert "Changes by Night desk, Writer" in marked
