"""See and change the editor's own words."""

from PySide6.QtWidgets import QDialog, QWidget

from copyfuse.learning.house.shelf import Shelf
from copyfuse_gui.panels import widgets
from copyfuse_gui.profiles.library import Library
from copyfuse_gui.profiles.word_box import word_box


class DictionaryDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self._shown: set[str] = set()
        self.setWindowTitle("Personal Dictionary")
        about = widgets.label("These words pass the spelling check in every story.", wrap=True)
        self.words = word_box("Your words", "One a line")
        self.news = widgets.label(wrap=True)
        save = widgets.button("Save", self._save, "primary")
        foot = widgets.row(None, widgets.button("Cancel", self.reject), save)
        parts = (about, self.words, self.news, foot)
        self.setLayout(widgets.column(*parts, margins=(16, 14), spacing=10))
        self.resize(420, 440)

    def offer(self) -> None:
        self._shown = set(self._library.words)
        self.words.setPlainText("\n".join(self._library.words))
        self.say("")
        self.open()
        self.words.setFocus()

    def say(self, text: str, look: str = "") -> None:
        self.news.setText(text)
        widgets.restyle(self.news, look)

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
