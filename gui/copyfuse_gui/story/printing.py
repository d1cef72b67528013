"""Printing the story, and exporting it as a PDF."""

from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QObject, QSettings, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.session import commenting
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.exports import Exports
from copyfuse_gui.document.structure import presenter
from copyfuse_gui.story import printout
from copyfuse_gui.tasks.waiting import wait_for
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.appearance import Appearance
from copyfuse_gui.widgets.author import known_name

PAPERS = {"A4": QPageSize.PageSizeId.A4, "US Letter": QPageSize.PageSizeId.Letter}


def paper_name(settings: QSettings) -> str:
    is_american = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    name = str(settings.value("paper"))
    return name if name in PAPERS else "US Letter" if is_american else "A4"


def choose_printer(parent: QWidget, title: str, paper: QPageSize) -> QPagedPaintDevice | None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(paper)
    dialog = QPrintDialog(printer, parent)
    is_chosen = dialog.exec()
    dialog.deleteLater()
    return printer if is_chosen else None


class Printing(QObject):
    def __init__(
        self,
        window: QWidget,
        desk: Desk,
        exports: Exports,
        appearance: Appearance,
        actions: Actions,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._exports = window, desk, exports
        self._appearance, self._settings = appearance, settings
        for action, command in {
            actions.print_clean: partial(self._print, with_changes=False),
            actions.print_marked: partial(self._print, with_changes=True),
            actions.export_pdf: partial(self._export, with_changes=False),
            actions.export_marked_pdf: partial(self._export, with_changes=True),
        }.items():
            action.triggered.connect(lambda _checked=False, command=command: command())

    @property
    def _paper(self) -> QPageSize:
        return QPageSize(PAPERS[paper_name(self._settings)])

    def _print(self, *, with_changes: bool) -> None:
        name = self._exports.name
        if (copy := self._copy(with_changes)) and (
            printer := choose_printer(self._window, name, self._paper)
        ):
            _paint(copy, printer)
            self._exports.done.emit(f"Sent “{name}” to the printer.")

    def _export(self, *, with_changes: bool) -> None:
        exports, ending = self._exports, "changes.pdf" if with_changes else "edited.pdf"
        if (copy := self._copy(with_changes)) and (target := exports.ask_where(ending, "PDF")):
            buffer = QBuffer()
            buffer.open(QIODevice.OpenModeFlag.WriteOnly)
            writer = QPdfWriter(buffer)
            writer.setPageSize(self._paper)
            writer.setTitle(exports.name)
            writer.setCreator("Copyfuse")
            _paint(copy, writer)
            write = partial(target.write, bytes(buffer.data().data()))
            exports.worker.submit(write, exports.done.emit, exports.fail)

    def _copy(self, with_changes: bool) -> QTextDocument | None:
        self._desk.finishing.emit()
        session, font = self._desk.session, self._appearance.story_font
        present = presenter(session, with_changes=with_changes)
        try:
            presentation = wait_for(self._exports.worker, present, "Setting the story…")
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))
            return None
        if not with_changes:
            return printout.clean_copy(presentation, font)
        threads = commenting.in_order(session)
        return printout.marked_copy(presentation, font, threads, known_name(self._settings))


def _paint(copy: QTextDocument, device: QPagedPaintDevice) -> None:
    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        copy.print_(device)
    finally:
        QApplication.restoreOverrideCursor()
