"""The Graph and Tree tabs together, joined to the steering."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from copyfuse.editing.graph.model import Unit
from copyfuse.session.diagram import ArcState, Part, ShownArc, ShownPhrase, Target
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.canvas import menus
from copyfuse_gui.sentence.canvas.graph_view import GraphView
from copyfuse_gui.sentence.canvas.tree_view import TreeView
from copyfuse_gui.sentence.canvas.view import ZOOM_STEP, Canvas
from copyfuse_gui.sentence.dragging import Dragging
from copyfuse_gui.sentence.steering import Steering, Words
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, pop_up

_CLICKS = {
    ArcState.CANDIDATE: "Click to use it.",
    ArcState.CHOSEN: "In use. Click to forbid it.",
    ArcState.PINNED: "Pinned. Click to release it.",
    ArcState.FORBIDDEN: "Forbidden. Click to allow it again.",
}


class CanvasPane(QWidget):
    attended = Signal(object, bool)  # the word or arc in hand, and whether it is the selection

    def __init__(
        self, solver: Solver, steering: Steering, dragging: Dragging, actions: Actions
    ) -> None:
        super().__init__()
        self._solver, self._steering, self._actions = solver, steering, actions
        self._dragging = dragging
        self._hovered: Target | int | None = None
        self.graph, self.tree = GraphView(dragging), TreeView(dragging)
        self.views: tuple[Canvas, ...] = (self.graph, self.tree)
        self._tabs = QTabBar(drawBase=False)
        self._tabs.setAccessibleName("Graph or tree")
        self._tabs.setProperty("look", "tabs")
        self._stack = QStackedWidget()
        for view in self.views:
            self._tabs.addTab(view.accessibleName())
            self._stack.addWidget(view)
            view.selected.connect(steering.select)
            view.reached.connect(steering.select)
            view.reached.connect(steering.preview)
            view.number_clicked.connect(steering.lead)
            view.homed.connect(steering.move_to_the_start)
            view.activated.connect(steering.activate)
            view.cancelled.connect(steering.cancel)
            view.hovered.connect(self._hover)
            view.menu_wanted.connect(self._show_selection_menu)
            view.links_wanted.connect(self._show_links)
        dragging.surfaces += self.views
        dragging.changed.connect(self._attend)
        self._tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self._tabs.currentChanged.connect(self.graph.reshaped)
        self.prompt = controls.ElidedLabel("muted")
        self.prompt.setMargin(4)
        self._links = controls.action_button(actions.links, "All links…", "quiet")
        self._title = title = controls.header(
            self._tabs,
            self.prompt,
            controls.action_button(actions.all_words, "Every word", "quiet"),
            self._links,
            controls.action_button(actions.zoom_out, "−", "quiet"),
            controls.action_button(actions.zoom_in, "+", "quiet"),
            controls.action_button(actions.fit, "Fit", "quiet"),
        )
        if layout := title.layout():
            layout.setAlignment(self._tabs, Qt.AlignmentFlag.AlignBottom)
            layout.setAlignment(self.prompt, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(controls.column(title, self._stack))
        self.addActions(actions.on_canvas)
        self._connect()

    @property
    def view(self) -> Canvas:
        return self.views[self._tabs.currentIndex()]

    def needed_height(self) -> int:
        """The tree takes all that it can get."""
        graph = self.graph.needed_height() if self.view is self.graph else 10_000
        return graph + self._title.height()

    def go_to(self, view: Canvas) -> None:
        self._tabs.setCurrentIndex(self.views.index(view))
        view.setFocus()

    def _connect(self) -> None:
        actions, steering = self._actions, self._steering
        for action, slot in {
            actions.pin: steering.pin,
            actions.forbid: steering.forbid,
            actions.keep_word: steering.keep,
            actions.cut_word: steering.cut,
            actions.release: steering.release,
            actions.release_all: steering.release_all,
            actions.merge: lambda: steering.begin("merge"),
            actions.reattach: lambda: steering.begin("attach"),
            actions.move: lambda: steering.begin("move"),
            actions.lead: self._lead,
            actions.frame: lambda: steering.make(steering.frame),
            actions.pronoun: lambda: steering.make(steering.pronoun),
            actions.fold: steering.fold,
            actions.all_words: lambda: self._solver.open_all(actions.all_words.isChecked()),
            actions.links: lambda: self._show_links(
                self._links.mapToGlobal(self._links.rect().bottomLeft())
            ),
            actions.zoom_in: lambda: self.view.zoom_by(ZOOM_STEP),
            actions.zoom_out: lambda: self.view.zoom_by(1 / ZOOM_STEP),
            actions.fit: lambda: self.view.fit(),
            actions.go_graph: lambda: self.go_to(self.graph),
            actions.go_tree: lambda: self.go_to(self.tree),
        }.items():
            action.triggered.connect(slot)
        steering.changed.connect(self._refresh)
        steering.role_wanted.connect(self._ask_role)
        self._refresh()

    def _refresh(self) -> None:
        actions, steering, diagram = self._actions, self._steering, self._solver.diagram
        part = steering.selected
        for view in self.views:
            view.show_diagram(diagram, passing=self._solver.busy)
            view.show_current(part.target if part else None)
        for action, state in {
            actions.pin: ArcState.PINNED,
            actions.forbid: ArcState.FORBIDDEN,
        }.items():
            action.setEnabled(isinstance(part, ShownArc) and part.state is not state)
        for action in (actions.keep_word, actions.cut_word, actions.reattach, actions.fold):
            action.setEnabled(isinstance(part, Words))
        actions.merge.setEnabled(isinstance(part, Words) and bool(diagram and diagram.is_a_fusion))
        for action in (actions.move, actions.lead):
            action.setEnabled(isinstance(part, Words) and steering.can_rearrange)
        actions.frame.setEnabled(steering.frame is not None)
        actions.pronoun.setEnabled(steering.pronoun is not None)
        for action in (actions.zoom_in, actions.zoom_out, actions.fit, actions.all_words):
            action.setEnabled(diagram is not None)
        actions.links.setEnabled(bool(diagram and diagram.links))
        actions.release.setEnabled(steering.can_release)
        actions.release_all.setEnabled(
            bool(steering.choices.wishes or steering.choices.reattachments)
        )
        if steering.pending and steering.pending[0] != "move":  # that can end in the result too
            self.view.setFocus()
        doubt = (
            f"Doubtful: {part.objection}. " if isinstance(part, ShownArc) and part.objection else ""
        )
        self._announce(
            f"{part.description}, {part.state}. {doubt}{steering.prompt}" if part else ""
        )
        self._attend()

    def _announce(self, text: str) -> None:
        """The canvas is one widget, so tell a screen reader where in it the keys have got to."""
        if text != self.view.accessibleDescription():
            self.view.setAccessibleDescription(text)
            if text and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.view, text))

    def _hover(self, target: Target | int | None) -> None:
        self._hovered, gestures = target, self._solver.gestures
        if not isinstance(target, int):
            self._steering.preview(target)
        elif gestures and self._steering.can_rearrange:
            self._steering.previews.show(gestures.lead(target))
        self._attend()

    def _attend(self) -> None:
        diagram, selected, hovered = self._solver.diagram, self._steering.selected, self._hovered
        pointed = None
        if diagram and hovered is not None and not isinstance(hovered, int):
            pointed = diagram.parts.get(hovered)
        self.attended.emit(pointed or selected, (pointed or selected) is selected)
        self.prompt.say(self._steering.prompt or self._dragging.hint or self._hint(pointed))
        controls.restyle(self.prompt, "info" if self._steering.prompt else "muted")

    def _hint(self, part: Part | None) -> str:
        diagram, can_drag = self._solver.diagram, self._steering.can_rearrange
        if diagram is None:
            return "" if self._solver.problem else "Getting ready…"
        if isinstance(self._hovered, int) and can_drag:
            leads = self._hovered == diagram.leader
            return "This sentence leads." if leads else "Click to lead with this sentence."
        if isinstance(part, ShownArc):
            is_doubted = part.objection and part.state is ArcState.CANDIDATE
            what = f"Doubtful: {part.objection}" if is_doubted else part.description.rstrip("?")
            return f"{_CLICKS[part.state]} {what}."
        drag = " Drag it to a new place, or onto a word that means the same." * can_drag
        if part:
            return f"Click to {'open' if isinstance(part, ShownPhrase) else 'select'} it.{drag}"
        if can_drag and (graph := self._solver.graph) and graph.frames:
            return "Click a link, drag a phrase, or right-click a report to use it as the frame."
        if can_drag:
            return "Click a link to use it, or drag a phrase to move it."
        return "Click a phrase to open it, or right-click to keep or cut it."

    def _lead(self) -> None:
        if isinstance(part := self._steering.selected, Words):
            self._steering.lead(part.unit.source)

    def _show_selection_menu(self, point: QPoint) -> None:
        if diagram := self._solver.diagram:
            pop_up(menus.selection_menu(self, self._steering, self._actions, diagram), point)

    def _show_links(self, point: QPoint) -> None:
        if diagram := self._solver.diagram:
            pop_up(menus.links_menu(self, self._steering, diagram), point)

    def _ask_role(self, word: Unit, head: Unit) -> None:
        menu = menus.role_menu(self, self._steering, word, head)
        pop_up(menu, self.view.point_of(head.span))
