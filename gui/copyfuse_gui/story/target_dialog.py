"""Asking how long the body of the story should be."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from copyfuse.session.length import NO_TARGET, WIDEST_LINE, Target
from copyfuse.text.messages import counted
from copyfuse_gui.widgets import controls

_USUAL_WIDTH = 36  # characters of a newspaper's column
_CLEARED = 2  # beside Qt's own results for a dialog


def ask_target(parent: QWidget, now: Target, words: int, settings: QSettings) -> Target | None:
    """None if the editor cancels. `words` are those that the body has."""
    amount = QSpinBox(minimum=1, maximum=999_999)
    amount.setValue(now.amount or words)
    unit = QComboBox()
    unit.addItems(["Words", "Lines"])
    width = QSpinBox(minimum=10, maximum=WIDEST_LINE, suffix=" characters")
    remembered = settings.value("line_width", _USUAL_WIDTH, int)
    width.setValue(now.line_width or (remembered if isinstance(remembered, int) else _USUAL_WIDTH))
    width.setEnabled(False)
    unit.currentIndexChanged.connect(lambda in_lines: width.setEnabled(bool(in_lines)))
    unit.setCurrentIndex(bool(now.line_width))
    form = QFormLayout(verticalSpacing=8)
    for label, field in (("&Length:", amount), ("&Counted in:", unit), ("Line &width:", width)):
        form.addRow(label, field)

    dialog, kinds = QDialog(parent), QDialogButtonBox.StandardButton
    dialog.setWindowTitle("Target Length")
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    if now.amount:
        clear = buttons.addButton("&No Target", QDialogButtonBox.ButtonRole.ResetRole)
        clear.clicked.connect(lambda: dialog.done(_CLEARED))
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    note = controls.label(
        f"The body has {counted(words, 'word')}, without the headline and byline."
    )
    dialog.setLayout(controls.column(note, form, buttons, margins=(16, 14), spacing=14))
    amount.setFocus()
    amount.selectAll()
    result = dialog.exec()
    dialog.deleteLater()
    if result != QDialog.DialogCode.Accepted:
        return NO_TARGET if result == _CLEARED else None
    settings.setValue("line_width", width.value())
    return Target(amount.value(), width.value() * unit.currentIndex())
