"""The menus that open on the canvas: all that can be done to a word or arc, and every link."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.describe import ROLES, role_name
from copyfuse.session.diagram import ArcState, Diagram, ShownArc, ShownWord
from copyfuse_gui.actions import Actions, menu_text
from copyfuse_gui.steering import Steering

_SECTIONS = {
    ArcKind.JOIN: "Ways to join",
    ArcKind.MERGE: "Same thing",
    ArcKind.GRAFT: "Move a phrase",
}
_MOST_IN_ONE_MENU = 30


def selection_menu(
    parent: QWidget, steering: Steering, actions: Actions, diagram: Diagram
) -> QMenu:
    menu, part = QMenu(parent), steering.selected
    if isinstance(part, ShownArc):
        menu.addActions([actions.pin, actions.forbid, actions.release])
    elif part:
        menu.addActions([actions.keep_word, actions.cut_word, actions.release])
        menu.addSeparator()
        menu.addActions([actions.merge, actions.reattach])
        here = [arc for arc in diagram.arcs if part.target in arc.ends]
        here.sort(key=lambda arc: (arc.in_parse, not arc.can_be_pinned, -arc.score))
        _add_arcs(menu.addMenu("Arcs at This &Word"), steering, here)
    menu.addSeparator()
    menu.addActions([actions.links, actions.release_all])
    return menu


def links_menu(parent: QWidget, steering: Steering, diagram: Diagram) -> QMenu:
    menu = QMenu(parent)
    groups: dict[str, list[ShownArc]] = {title: [] for title in _SECTIONS.values()}
    for link in diagram.links:
        groups.setdefault(_SECTIONS.get(link.target.kind, "Other arcs"), []).append(link)
    for title, links in groups.items():
        if len(diagram.links) > _MOST_IN_ONE_MENU and links:
            _add_arcs(menu.addMenu(f"{title} ({len(links)})"), steering, links)
        elif links:
            menu.addSeparator()
            menu.addAction(title).setEnabled(False)
            _add_arcs(menu, steering, links)
    return menu


def role_menu(parent: QWidget, steering: Steering, word: ShownWord, head: ShownWord) -> QMenu:
    menu = QMenu(parent)
    reattach = partial(steering.reattach, word.target, head.target)
    menu.addAction(menu_text(f"Attach to {head.description} as")).setEnabled(False)
    same = menu.addAction(menu_text(f"{role_name(word.unit.label)}, as now"), partial(reattach, ""))
    menu.addSeparator()
    for label, name in ROLES.items():
        menu.addAction(menu_text(name), partial(reattach, label))
    menu.setActiveAction(same)
    return menu


def _add_arcs(menu: QMenu, steering: Steering, arcs: Sequence[ShownArc]) -> None:
    """Choosing an entry is the same as clicking its arc."""
    uses = Counter(arc.description for arc in arcs)
    for arc in arcs:
        text = f"{arc.description} — {arc.label}" if uses[arc.description] > 1 else arc.description
        idle = "\tdoubtful" if arc.objection else ""
        state = idle if arc.state is ArcState.CANDIDATE else f"\t{arc.state}"
        entry = menu.addAction(menu_text(text) + state, partial(steering.activate, arc.target))
        entry.setCheckable(True)
        entry.setChecked(arc.state in (ArcState.CHOSEN, ArcState.PINNED))
