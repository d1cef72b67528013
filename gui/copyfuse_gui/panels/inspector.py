"""The Inspector: the word or arc in hand, what can be done to it, and the numbers behind it."""

from html import escape

from PySide6.QtWidgets import QWidget

from copyfuse.graph.describe import role_name
from copyfuse.session.diagram import ArcState, ShownArc, ShownWord
from copyfuse_gui.actions import Actions
from copyfuse_gui.loader import Loader
from copyfuse_gui.panels import widgets
from copyfuse_gui.theme import colours

_HINT = """\
Solid arcs are in use. Dashed ones are other possibilities.

Click a dashed arc to pin it, or a solid one to forbid it. Click again to release it.

Click a word to keep or cut it."""
_CLICK = {ArcState.CANDIDATE: "pins", ArcState.CHOSEN: "forbids"}


class Inspector(QWidget):
    def __init__(self, loader: Loader, actions: Actions) -> None:
        super().__init__()
        self._loader = loader
        self.title = widgets.label(look="heading", wrap=True)
        self._state = widgets.label(look="muted", wrap=True)
        self.details = widgets.label(wrap=True, rich=True)
        self._for_arcs = widgets.frame(
            widgets.row(
                widgets.action_button(actions.pin, "Pin"),
                widgets.action_button(actions.forbid, "Forbid"),
                widgets.action_button(actions.release, "Release"),
                None,
            )
        )
        marks = widgets.row(
            widgets.action_button(actions.keep_word, "Keep"),
            widgets.action_button(actions.cut_word, "Cut"),
            widgets.action_button(actions.release, "Release"),
            None,
        )
        corrections = widgets.row(
            widgets.action_button(actions.merge, "Same as…"),
            widgets.action_button(actions.reattach, "Attach to…"),
            None,
        )
        self._for_words = widgets.frame(widgets.column(marks, corrections, spacing=6))
        parts = (self.title, self._state, self._for_arcs, self._for_words, self.details, None)
        body = widgets.scrolling(widgets.column(*parts, margins=(12, 10), spacing=7))
        self.setLayout(widgets.column(widgets.header(widgets.label("Inspector", "heading")), body))
        self.setMinimumWidth(230)
        self.show_part(None, is_selected=False)

    def show_part(self, part: ShownWord | ShownArc | None, is_selected: bool) -> None:
        self.title.setText(part.description[:200] if part else "")
        self.title.setVisible(part is not None)
        self._for_arcs.setVisible(is_selected and isinstance(part, ShownArc))
        self._for_words.setVisible(is_selected and isinstance(part, ShownWord))
        state, details = _HINT, ""
        if isinstance(part, ShownArc):
            state = f"{_sentence(part.state)} A click {_CLICK.get(part.state, 'releases')} it."
            details = self._arc_details(part)
        elif part:
            unit, state = part.unit, _sentence(part.state)
            role = "main verb" if unit.head == unit.sentence.root else role_name(unit.label)
            details = _table(
                ("Role", f"{role} ({unit.label})"),
                ("Kind", f"{unit.kind} ({unit.head.tag})"),
            )
        self._state.setText(state)
        self.details.setText(details)

    def _arc_details(self, shown: ShownArc) -> str:
        arc, engine = shown.arc, self._loader.engine
        terms = engine.weights.explain(arc.features) if engine else []
        terms = sorted(terms, key=lambda term: -abs(term[1] * term[2]))
        return _table(
            ("Label", arc.label or arc.kind),
            ("Score", f"{shown.score:+.2f}"),
            *((name, f"{value:.3g} × {weight:+.2f}") for name, value, weight in terms),
        )


def _sentence(state: str) -> str:
    return f"{state[0].upper()}{state[1:]}."


def _table(*rows: tuple[str, str]) -> str:
    cells = "".join(
        f'<tr><td width="65%" style="color:{colours().muted}">{_breakable(name)}</td>'
        f'<td align="right" style="white-space:nowrap">{escape(value)}</td></tr>'
        for name, value in rows
    )
    return f'<table width="100%" cellspacing="1">{cells}</table>'


def _breakable(name: str) -> str:
    return escape(name).replace(":", ":\u200b").replace("_", " ")
