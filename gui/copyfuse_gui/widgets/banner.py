"""A strip across the window for news that needs an answer but must not interrupt."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton

from copyfuse_gui.widgets import controls


class Banner(QFrame):
    def __init__(self, look: str, **answers: Callable[[], object]) -> None:
        """Each of `answers` becomes a button: `save_as` reads "Save as"."""
        super().__init__()
        self.words = controls.label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.hide()
        self.bar.setFixedSize(220, 12)
        self.buttons: dict[str, QPushButton] = {
            name: controls.button(name.replace("_", " ").capitalize(), answer)
            for name, answer in answers.items()
        }
        layout = controls.row(self.words, self.bar, *self.buttons.values(), margins=(10, 6))
        layout.setStretchFactor(self.words, 1)
        self.setLayout(controls.column(controls.frame(layout, look), margins=(6, 4)))
        self.hide()

    def say(self, text: str) -> None:
        """An empty text takes the banner down."""
        self.words.setText(text)
        self.setVisible(bool(text))
