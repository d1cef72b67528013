"""Whether the edit in hand reads better or worse, why, and any fault that it would add."""

from PySide6.QtWidgets import QWidget

from copyfuse.session.remarks import Judgement
from copyfuse_gui.judge import Judge
from copyfuse_gui.panels import widgets

_VERDICTS = {"better": "Reads better.", "worse": "Reads worse.", "same": "Reads about as well."}
_LOOKS = {"better": "good", "worse": "alarm", "same": "muted"}


class Verdict(QWidget):
    def __init__(self, judge: Judge) -> None:
        super().__init__()
        self._judge = judge
        self._word, self._why = widgets.label(), widgets.label(look="muted", wrap=True)
        line = widgets.row(self._word, self._why)
        line.setStretchFactor(self._why, 1)
        self._faults = widgets.column(spacing=5)
        self.setLayout(widgets.column(self._faults, line, spacing=5))
        judge.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        judgement = self._judge.judgement
        widgets.empty(self._faults)
        self.setVisible(self._judge.busy or judgement is not None)
        self._word.setText(_VERDICTS[judgement.verdict] if judgement else "Checking how it reads…")
        widgets.restyle(self._word, _LOOKS[judgement.verdict] if judgement else "muted")
        self._why.setText(" ".join(_reasons(judgement)) if judgement else "")
        if judgement and judgement.unwritable:
            text = f"This edit {judgement.unwritable}, so an export would leave it out."
            self._faults.addWidget(widgets.notice("problem", text))
        for message in judgement.added if judgement else ():
            self._faults.addWidget(widgets.notice("note", f"This edit adds a finding: {message}"))


def _reasons(judgement: Judgement) -> list[str]:
    weak = [f"Weak transition into “{words}…”." for words in judgement.weak_transitions]
    return [*judgement.reasons, *weak]
