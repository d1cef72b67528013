"""See and change the editor's own words."""

from PySide6.QtWidgets import QDialog, QWidget

from copyfuse.learning.house.shelf import Shelf
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.house.profiles.word_box import word_box
from copyfuse_gui.widgets import controls


class DictionaryDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self._shown: set[str] = set()
        self.setWindowTitle("Personal Dictionary")
        about = controls.label("These words pass the spelling check in every story.", wrap=True)
        self.words = word_box("Your words", "One a line")
        self.news = controls.label(wrap=True)
        save = controls.button("Save", self._save, "primary")
        foot = controls.row(None, controls.button("Cancel", self.reject), save)
        parts = (about, self.words, self.news, foot)
        self.setLayout(controls.column(*parts, margins=(16, 14), spacing=10))
        self.resize(420, 440)

    def offer(self) -> None:
        self._shown = set(self._library.words)
        self.words.setPlainText("\n".join(self._library.words))
        self.say("")
        self.open()
        self.words.setFocus()

    def say(self, text: str, look: str = "") -> None:
        self.news.setText(text)
        controls.restyle(self.news, look)

    def _save(self) -> None:
        """Only the difference, so that a word which was added elsewhere meanwhile stays."""
        typed, shown = set(self.words.toPlainText().split()), self._shown

        def save(shelf: Shelf) -> str:
            shelf.dictionary.change(add=typed - shown, remove=shown - typed)
            return "Your dictionary is saved."

        def saved(news: str) -> None:
            self.accept()
            self._library.said.emit(news)

        self._library.do(save, saved)
