"""The Inspector: the word or arc in hand, what can be done to it, and the numbers behind it."""

from html import escape

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.describe import role_of
from copyfuse.editing.graph.model import Plan
from copyfuse.editing.scoring.scores import plan_candidate
from copyfuse.session.diagram import Part, ShownArc
from copyfuse.weights import Weights
from copyfuse_gui.sentence.score_table import Term, score_table
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_HINT = "Point at a phrase or an arc, or select one, to see what it is."
_WEIGHED_ALONE = {ArcKind.JOIN, ArcKind.MERGE, ArcKind.GRAFT}
_MOST_TELLING = 4  # features


class Inspector(QWidget):
    def __init__(self, loader: Loader, actions: Actions) -> None:
        super().__init__()
        self._loader = loader
        self.title = controls.label(look="heading", wrap=True)
        self._state = controls.label(look="muted", wrap=True)
        self.details = controls.label(wrap=True, rich=True)
        self._facts, self._score = "", 0.0
        self._terms: list[Term] = []
        self._shows_all = False
        self.more = controls.button("Show all features", self._fold, "quiet")
        self.switch = QCheckBox("Details")
        self.switch.setToolTip("The parser’s labels, and the numbers behind a link’s score.")
        self.switch.toggled.connect(self._refresh)
        self._for_arcs = controls.frame(
            controls.row(
                controls.action_button(actions.pin, "Pin"),
                controls.action_button(actions.forbid, "Forbid"),
                controls.action_button(actions.release, "Release"),
                None,
            )
        )
        marks = controls.row(
            controls.action_button(actions.keep_word, "Keep"),
            controls.action_button(actions.cut_word, "Cut"),
            controls.action_button(actions.release, "Release"),
            None,
        )
        corrections = controls.row(
            controls.action_button(actions.merge, "Same as…"),
            controls.action_button(actions.reattach, "Attach to…"),
            None,
        )
        self._for_words = controls.frame(controls.column(marks, corrections, spacing=6))
        parts = (self.title, self._state, self._for_arcs, self._for_words, self.details)
        body = controls.scrolling(
            controls.column(*parts, self.more, None, margins=(12, 10), spacing=7)
        )
        title = controls.header(controls.label("Inspector", "heading"), None, self.switch)
        self.setLayout(controls.column(title, body))
        self.setMinimumWidth(230)
        self._in_hand: tuple[Part | None, bool] = (None, False)
        # One click changes what is in hand three times, and the table of scores is slow to set.
        self._soon = QTimer(self, singleShot=True, interval=15)
        self._soon.timeout.connect(self._refresh)
        self._refresh()
        loader.restyled.connect(self._refresh)

    def show_part(self, part: Part | None, is_selected: bool) -> None:
        self._in_hand = (part, is_selected)
        if not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        part, is_selected = self._in_hand
        self.title.setText(part.description[:200] if part else "")
        self.title.setVisible(part is not None)
        self._for_arcs.setVisible(is_selected and isinstance(part, ShownArc))
        self._for_words.setVisible(is_selected and not isinstance(part, ShownArc | None))
        self._state.setText(_HINT)
        self.details.clear()
        self.more.hide()
        if isinstance(part, ShownArc):
            arc, engine = part.arc, self._loader.engine
            doubt = f" Doubtful: {part.objection}." if part.objection else ""
            self._state.setText(_sentence(part.state) + doubt)
            if not self.switch.isChecked():
                return
            self._facts, self._score = _about(part), part.score
            self._terms = _terms(engine.weights, part.plan) if engine and part.plan else []
            if self._terms and arc.kind in _WEIGHED_ALONE:  # the profile may have changed since
                self._score = sum(value * weight for _, value, weight in self._terms)
            self._show_score()
        elif part:
            unit = part.unit
            self._state.setText(_sentence(part.state))
            raw = _fact("Label", unit.label) + _fact("Kind", f"{unit.kind} ({unit.head.tag})")
            self.details.setText(_fact("Role", role_of(unit)) + raw * self.switch.isChecked())

    def _show_score(self) -> None:
        can_fold = len(self._terms) > _MOST_TELLING + 1
        shown = _MOST_TELLING if can_fold and not self._shows_all else len(self._terms)
        table = score_table(self._score, self._terms, shown)
        self.details.setText(self._facts + table)
        text = "Show fewer features" if self._shows_all else "Show all features"
        self.more.setText(text)
        self.more.setAccessibleName(text)
        self.more.setVisible(can_fold)

    def _fold(self) -> None:
        self._shows_all = not self._shows_all
        self._show_score()


def _terms(weights: Weights, plan: Plan) -> list[Term]:
    favour = weights.favour(plan_candidate(plan))
    return [("house profile", 1.0, favour)] * bool(favour) + weights.explain(plan.features)


def _about(shown: ShownArc) -> str:
    """It is the whole plan's wording that was judged."""
    risk = "not yet checked"
    if shown.plan and (risks := shown.plan.risks):
        risk = f"false {risks.false:.0%}, garbled {risks.garbled:.0%}, a fact lost {risks.lost:.0%}"
    label = _fact("Label", shown.arc.label or shown.arc.kind)
    return label + _fact("Risk", risk) * bool(shown.plan)


def _sentence(state: str) -> str:
    return f"{state[0].upper()}{state[1:]}."


def _fact(name: str, value: str) -> str:
    return f'<div><span style="color:{colours().muted}">{name}:</span> {escape(value)}</div>'
