"""The list of files or records that a job left out, each with its reason."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from copyfuse_gui.widgets import controls


class Skipped(QWidget):
    """It keeps its room when there is nothing to list, so that the page above stays put."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = controls.label(look="heading")
        self.box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.box.setAccessibleName("Skipped")
        self.box.setProperty("look", "field")
        self.setLayout(controls.column(self.heading, self.box, spacing=6))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.list_lines(())

    def list_lines(self, lines: Sequence[str]) -> None:
        self.heading.setText(f"Skipped: {len(lines):,}" if lines else "")
        self.box.setPlainText("\n".join(lines))
        self.box.setVisible(bool(lines))
