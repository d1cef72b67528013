"""Whether the edit in hand reads better or worse, why, and any fault that it would add."""

from html import escape

from PySide6.QtWidgets import QWidget

from copyfuse.session.remarks import Judgement
from copyfuse_gui.review.judge import Judge
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.theme import colours

_VERDICTS = {"better": "Reads better.", "worse": "Reads worse.", "same": "Reads about as well."}


class Verdict(QWidget):
    def __init__(self, judge: Judge) -> None:
        super().__init__()
        self._judge = judge
        self._line = controls.label(look="muted", wrap=True, rich=True)
        self._faults = controls.column(spacing=5)
        self.setLayout(controls.column(self._faults, self._line, spacing=5))
        judge.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        judgement = self._judge.judgement
        controls.empty(self._faults)
        self.setVisible(self._judge.busy or judgement is not None)
        self._line.setText(_markup(judgement) if judgement else "Checking how it reads…")
        if judgement and judgement.unwritable:
            text = f"This edit {judgement.unwritable}, so an export would leave it out."
            self._faults.addWidget(controls.notice("problem", text))
        for message in judgement.added if judgement else ():
            self._faults.addWidget(controls.notice("note", f"This edit adds a finding: {message}"))


def _markup(judgement: Judgement) -> str:
    palette = colours()
    colour = {"better": palette.merge, "worse": palette.cut}.get(judgement.verdict, palette.ink)
    weak = [f"Weak transition at “{words}…”" for words in judgement.weak_transitions]
    why = escape(" ".join([*judgement.reasons, *weak]))
    return f'<b style="color:{colour}">{_VERDICTS[judgement.verdict]}</b> {why}'
