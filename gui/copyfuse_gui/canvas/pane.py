"""The Graph and Tree tabs together, joined to the steering."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from copyfuse.session.diagram import ArcState, ShownArc, ShownWord, Target
from copyfuse_gui.actions import Actions, pop_up
from copyfuse_gui.canvas import menus
from copyfuse_gui.canvas.graph_view import GraphView
from copyfuse_gui.canvas.tree_view import TreeView
from copyfuse_gui.canvas.view import ZOOM_STEP, Canvas
from copyfuse_gui.panels import widgets
from copyfuse_gui.solver import Solver
from copyfuse_gui.steering import Steering


class CanvasPane(QWidget):
    attended = Signal(object, bool)  # the word or arc in hand, and whether it is the selection

    def __init__(self, solver: Solver, steering: Steering, actions: Actions) -> None:
        super().__init__()
        self._solver, self._steering, self._actions = solver, steering, actions
        self._hovered: Target | None = None
        self.graph, self.tree = GraphView(), TreeView()
        self.views: tuple[Canvas, ...] = (self.graph, self.tree)
        self._tabs = QTabBar(drawBase=False)
        self._tabs.setAccessibleName("Graph or tree")
        self._tabs.setProperty("look", "tabs")
        self._stack = QStackedWidget()
        for view in self.views:
            self._tabs.addTab(view.accessibleName())
            self._stack.addWidget(view)
            view.selected.connect(steering.select)
            view.activated.connect(steering.activate)
            view.cancelled.connect(steering.cancel)
            view.hovered.connect(self._hover)
            view.menu_wanted.connect(self._show_selection_menu)
            view.links_wanted.connect(self._show_links)
        self._tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.prompt = widgets.label(look="info")
        self.prompt.setMargin(4)
        self.prompt.setMinimumWidth(1)
        self._links = widgets.action_button(actions.links, "All links…", "quiet")
        title = widgets.header(
            widgets.action_button(actions.go_review, "‹ Review", "quiet"),
            self._tabs,
            None,
            self.prompt,
            None,
            self._links,
            widgets.action_button(actions.zoom_out, "−", "quiet"),
            widgets.action_button(actions.zoom_in, "+", "quiet"),
            widgets.action_button(actions.fit, "Fit", "quiet"),
        )
        if layout := title.layout():
            layout.setAlignment(self._tabs, Qt.AlignmentFlag.AlignBottom)
            layout.setAlignment(self.prompt, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(widgets.column(title, self._stack))
        self.addActions(actions.on_canvas)
        self._connect()

    @property
    def view(self) -> Canvas:
        return self.views[self._tabs.currentIndex()]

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
        for action in (actions.keep_word, actions.cut_word, actions.merge, actions.reattach):
            action.setEnabled(isinstance(part, ShownWord))
        for action in (actions.zoom_in, actions.zoom_out, actions.fit):
            action.setEnabled(diagram is not None)
        actions.links.setEnabled(bool(diagram and diagram.links))
        actions.release.setEnabled(steering.can_release)
        actions.release_all.setEnabled(
            bool(steering.choices.wishes or steering.choices.reattachments)
        )
        waiting = diagram is None and not self._solver.problem
        self.prompt.setText("Getting ready…" if waiting else steering.prompt)
        self.prompt.setVisible(bool(self.prompt.text()))
        if steering.pending:
            self.view.setFocus()
        doubt = (
            f"Doubtful: {part.objection}. " if isinstance(part, ShownArc) and part.objection else ""
        )
        self._announce(
            f"{part.description}, {part.state}. {doubt}{steering.prompt}" if part else ""
        )
        self._hover(self._hovered)

    def _announce(self, text: str) -> None:
        """The canvas is one widget, so tell a screen reader where in it the keys have got to."""
        if text != self.view.accessibleDescription():
            self.view.setAccessibleDescription(text)
            if text and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.view, text))

    def _hover(self, target: Target | None) -> None:
        self._hovered = target
        diagram, selected = self._solver.diagram, self._steering.selected
        part = (diagram.parts.get(target) if diagram and target else None) or selected
        self.attended.emit(part, part is selected)

    def _show_selection_menu(self, point: QPoint) -> None:
        if diagram := self._solver.diagram:
            pop_up(menus.selection_menu(self, self._steering, self._actions, diagram), point)

    def _show_links(self, point: QPoint) -> None:
        if diagram := self._solver.diagram:
            pop_up(menus.links_menu(self, self._steering, diagram), point)

    def _ask_role(self, word: ShownWord, head: ShownWord) -> None:
        menu = menus.role_menu(self, self._steering, word, head)
        pop_up(menu, self.view.point_of(head.target))
