"""Train a profile from a file of pairs, and see how it does before and after."""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QProgressBar,
    QTextBrowser,
    QWidget,
)

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.shelf import STANDARD, checked_name
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.house.profiles.tutor import FIRST_NAME, STOPPED, Tutor
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls, dialogs
from copyfuse_gui.widgets.theme import colours

if TYPE_CHECKING:
    from copyfuse.learning.house.training import Training, Trial

_ABOUT = (
    "Copyfuse studies the edits mined from your archive, then tries what it learned on stories "
    "that it held aside. It keeps nothing that does worse, and none of your sentences."
)
_MEASURE = "Before and after show how like the desk’s own sentences the first suggestion is."


class TrainingDialog(QDialog):
    """Closing it leaves the training to go on."""

    def __init__(
        self, parent: QWidget, library: Library, tutor: Tutor, loader: Loader, settings: QSettings
    ) -> None:
        super().__init__(parent)
        self._library, self._tutor, self._loader, self._settings = library, tutor, loader, settings
        self._is_training = False
        self.setWindowTitle("Train from Pairs")
        self.file = QLineEdit(placeholderText="The file that mining an archive saved")
        self.file.setAccessibleName("Pairs file")
        self.name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.name.setCompleter(None)  # type: ignore[arg-type]  # or "Sport" would become "Sports desk"
        self.name.setAccessibleName("Profile")
        self._browse = controls.button("Choose…", self._choose)
        self.start = controls.button("Train", self._train, "primary")
        self.stop = controls.button("Stop", self._stop)
        close = controls.button("Close", self.close)
        for button in (self._browse, self.stop, close):
            button.setAutoDefault(False)
        self.start.setDefault(True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedHeight(12)
        self.news = controls.label(wrap=True)
        self.results = QTextBrowser()
        self.results.setTabChangesFocus(True)
        self.results.setAccessibleName("Before and after")
        self.results.setProperty("look", "field")
        self.results.setPlaceholderText("Before and after will show here.")
        form = QFormLayout()
        form.setSpacing(8)
        form.addRow("Pairs file", controls.row(self.file, self._browse))
        form.addRow("Profile", self.name)
        about = controls.label(_ABOUT, "muted", wrap=True)
        buttons = controls.row(None, self.start, self.stop, close)
        parts = (about, form, self.results, self.bar, self.news, buttons)
        self.setLayout(controls.column(*parts, margins=(16, 14), spacing=10))
        self.resize(640, 440)
        for signal in (tutor.job.changed, loader.changed):
            signal.connect(self._refresh)
        tutor.trained.connect(self._show_results)

    @property
    def shows_job(self) -> bool:
        return self._is_training and self.isVisible()

    def offer(self, pairs: Path | None) -> None:
        if self._is_training and pairs:
            self._say(f"{pairs.name} can be used when this training has ended.")
        elif not self._is_training:
            self.name.clear()
            self.name.addItems(self._library.names[1:])
            active = self._library.active
            self.name.setCurrentText(FIRST_NAME if active == STANDARD else active)
        if pairs:
            self.file.setText(str(pairs))
        self._refresh()
        self.show()
        self.raise_()
        self.activateWindow()
        (self.name if pairs else self.file).setFocus()

    def _choose(self) -> None:
        folder = Path(str(self._settings.value("folder", Path.home())))
        filters = ["Pairs (*.jsonl *.jsonl.gz)", "All files (*)"]
        if path := dialogs.ask_to_open(self, folder, filters):
            self.file.setText(str(path))

    def _train(self) -> None:
        try:
            name = checked_name(self.name.currentText())
        except CopyfuseError as error:
            self._say(str(error), "alarm")
            return
        if not (file := self.file.text().strip().strip('"')):  # as a file manager copies it
            self._say("Choose a file of pairs first.", "alarm")
            return
        self.results.clear()
        self._is_training = True
        self._tutor.train(name, Path(file).expanduser())
        self.results.setFocus()

    def _stop(self) -> None:
        self._tutor.job.cancel()
        self._say(STOPPED)

    def _refresh(self) -> None:
        job = self._tutor.job
        stage = job.stage if self._is_training else None
        if stage:
            count = f": {stage.done + 1:,} of {stage.total:,}" if stage.total else ""
            self._say(f"{stage.what}{count}. You can go on working meanwhile.")
            self.bar.setRange(0, stage.total)
            self.bar.setValue(stage.done)
        elif self._is_training:
            self._is_training = False
            self._say(job.problem, "alarm")
        self.bar.setVisible(bool(stage))
        self.stop.setEnabled(bool(stage))
        self.start.setEnabled(self._tutor.is_free)
        self.start.setToolTip("" if self._loader.engine else "The language models are not loaded.")
        for field in (self.file, self._browse, self.name):
            field.setEnabled(not stage)

    def _show_results(self, training: "Training", news: str) -> None:
        heads = "".join(
            f'<th align="right">{head}</th>' for head in ("", "Pairs held aside", "Before", "After")
        )
        rows = "".join(map(_rows, training.trials))
        self.results.setHtml(
            f'<table width="100%" cellpadding="4"><tr>{heads}</tr>{rows}</table>'
            f'<p style="color:{colours().muted}; margin-left:6px">{_MEASURE}</p>'
        )
        self._say(news, "heading")

    def _say(self, text: str, look: str = "") -> None:
        self.news.setText(text)
        controls.restyle(self.news, look)


def _rows(trial: "Trial") -> str:
    figures, verdict = ["", "", ""], trial.verdict
    if trial.scores:
        figures = [f"{trial.held:,}", *(f"{score:.1%}" for score in trial.scores)]
        verdict = f"{trial.closer} came closer, and {trial.further} went further off. {verdict}"
    cells = "".join(f'<td align="right">{figure}</td>' for figure in figures)
    return (
        f"<tr><td><b>{trial.title}</b></td>{cells}</tr>"
        f'<tr><td colspan="4">{escape(verdict)}</td></tr>'
    )
