"""The menus that open on the canvas and the result. Pointing at an entry previews its sentence."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.describe import ROLES, brief, role_name
from copyfuse.editing.graph.model import Unit
from copyfuse.session.diagram import ArcState, Diagram, ShownArc, worth_offering
from copyfuse.session.gestures import Gestures
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets.actions import Actions, menu_text

_SECTIONS = {
    ArcKind.JOIN: "Ways to join",
    ArcKind.MERGE: "Same thing",
    ArcKind.GRAFT: "Move a phrase",
}
_MOST_IN_ONE_MENU, _MOST_OTHER_JOINS = 30, 6
_MARKS = {"": "No mark", ",": "Comma", ";": "Semicolon", ":": "Colon", "—": "Dash"}


def selection_menu(
    parent: QWidget, steering: Steering, actions: Actions, diagram: Diagram
) -> QMenu:
    menu, part = _previewing(parent, steering), steering.selected
    if isinstance(part, ShownArc):
        menu.addActions([actions.pin, actions.forbid, actions.release])
    elif part:
        menu.addActions([actions.keep_word, actions.cut_word, actions.release])
        menu.addSeparator()
        _add_rearranging(menu, steering, actions)
        menu.addActions([actions.merge, actions.reattach, actions.fold])
        here = [arc for arc in diagram.arcs if any(map(part.target.overlaps, arc.ends))]
        here.sort(key=lambda arc: (arc.in_parse, not arc.can_be_pinned, -arc.score))
        _add_arcs(menu.addMenu("Arcs &Here"), steering, here[:_MOST_IN_ONE_MENU])
    menu.addSeparator()
    menu.addActions([actions.links, actions.release_all])
    return menu


def result_menu(parent: QWidget, steering: Steering, actions: Actions) -> QMenu:
    menu = _previewing(parent, steering)
    menu.addActions([actions.type_result, actions.copy_sentence])
    menu.addSeparator()
    menu.addActions([actions.keep_word, actions.cut_word])
    _add_rearranging(menu, steering, actions)
    return menu


def links_menu(parent: QWidget, steering: Steering, diagram: Diagram) -> QMenu:
    menu = _previewing(parent, steering)
    groups: dict[str, list[ShownArc]] = {title: [] for title in _SECTIONS.values()}
    for link in diagram.links:
        groups.setdefault(_SECTIONS.get(link.target.kind, "Other arcs"), []).append(link)
    for title, links in groups.items():
        if len(diagram.links) > _MOST_IN_ONE_MENU and links:
            _add_arcs(menu.addMenu(f"{title} ({len(links)})"), steering, links)
        elif links:
            _add_heading(menu, title)
            _add_arcs(menu, steering, links)
    return menu


def joint_menu(
    parent: QWidget, steering: Steering, gestures: Gestures, diagram: Diagram, right: Unit
) -> QMenu:
    menu, found = _previewing(parent, steering), list(gestures.joints(right))
    for are_own, title in ((False, "Here instead"), (True, "Your own word, which no source gives")):
        if entries := [(text, gesture) for text, is_own, gesture in found if is_own is are_own]:
            _add_heading(menu, title)
        for text, gesture in entries:
            entry = menu.addAction(_MARKS.get(text, text), partial(steering.make, gesture))
            entry.hovered.connect(partial(steering.previews.show, gesture))
    if joins := [link for link in worth_offering(diagram.links) if not link.is_a_detail]:
        _add_heading(menu, "Other ways to join")
        _add_arcs(menu, steering, joins[:_MOST_OTHER_JOINS])
    return menu


def role_menu(parent: QWidget, steering: Steering, word: Unit, head: Unit) -> QMenu:
    menu = QMenu(parent)
    reattach = partial(steering.reattach, word.span, head.span)
    menu.addAction(menu_text(f"Attach to “{brief(head.text)}” as")).setEnabled(False)
    same = menu.addAction(menu_text(f"{role_name(word.label)}, as now"), partial(reattach, ""))
    menu.addSeparator()
    for label, name in ROLES.items():
        menu.addAction(menu_text(name), partial(reattach, label))
    menu.setActiveAction(same)
    return menu


def _previewing(parent: QWidget, steering: Steering) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(partial(steering.previews.show, None))
    return menu


def _add_rearranging(menu: QMenu, steering: Steering, actions: Actions) -> None:
    gestures = {actions.frame: steering.frame, actions.pronoun: steering.pronoun}

    def preview(entry: QAction) -> None:
        if entry in menu.actions():  # a submenu's entries come here too, and see to themselves
            steering.previews.show(gestures.get(entry))

    menu.addActions([actions.move, actions.lead, *gestures])
    menu.hovered.connect(preview)


def _add_heading(menu: QMenu, title: str) -> None:
    menu.addSeparator()
    menu.addAction(title).setEnabled(False)


def _add_arcs(menu: QMenu, steering: Steering, arcs: Sequence[ShownArc]) -> None:
    """Choosing an entry is the same as clicking its arc."""
    uses = Counter(arc.label for arc in arcs)
    for arc in arcs:
        text = arc.description if arc.in_parse else arc.label
        if uses[arc.label] > 1 and not arc.in_parse:
            text += f"  ({arc.description})"
        state, is_dead = str(arc.state), arc.state is ArcState.CANDIDATE and not arc.can_be_pinned
        if arc.state is ArcState.CANDIDATE:
            state = "doubtful" if arc.objection else "" if arc.is_tried else "not yet tried"
            state = "gives no sentence" if is_dead else state
        entry = menu.addAction(
            f"{menu_text(text)}\t{state}", partial(steering.activate, arc.target)
        )
        entry.hovered.connect(partial(steering.preview, arc.target))
        entry.setEnabled(not is_dead)
