import sys

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from copyfuse_gui.shell import desktop
from driving import until


def test_the_window_has_an_icon_and_opens_what_the_finder_hands_it(qtbot, tmp_path, monkeypatch):
    window, opened = QWidget(), []
    qtbot.addWidget(window)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        desktop.join(window, opened.append)
    assert window.windowIcon().pixmap(48, 48).toImage().pixelColor(24, 6).name() == "#0067a3"

    file = tmp_path / "Séance 1.copyfuse"
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(file)))
    until(lambda: opened)
    assert opened == [file]
