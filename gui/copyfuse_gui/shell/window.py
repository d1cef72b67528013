"""The main window: it makes the parts and joins them up."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu

from copyfuse.editing.graph.choices import Mode
from copyfuse.store.places import SUFFIX
from copyfuse_gui.combine.combining import Combining
from copyfuse_gui.document.autosave import Autosave
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.exports import Exports
from copyfuse_gui.document.files import Files
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.document.story_export import StoryExport
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.document.tabs import Tabs
from copyfuse_gui.house.house import House
from copyfuse_gui.house.selection.attaching import RECORD_SUFFIXES
from copyfuse_gui.review.commands import Reviewing
from copyfuse_gui.review.judge import Judge
from copyfuse_gui.review.pane import ReviewPane
from copyfuse_gui.sentence.canvas.pane import CanvasPane
from copyfuse_gui.sentence.commands import Editing
from copyfuse_gui.sentence.dragging import Dragging
from copyfuse_gui.sentence.edit_list import EditsPane
from copyfuse_gui.sentence.fitting import Fitting
from copyfuse_gui.sentence.head_start import HeadStart
from copyfuse_gui.sentence.inspector import Inspector
from copyfuse_gui.sentence.result_pane import ResultPane
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.shell import help
from copyfuse_gui.shell.downloads import Downloads
from copyfuse_gui.shell.edit_menu import EditMenu
from copyfuse_gui.shell.examples import Examples
from copyfuse_gui.shell.pages import PaneLayout, Panes
from copyfuse_gui.shell.preferences import Preferences
from copyfuse_gui.shell.status import Status
from copyfuse_gui.shell.tab_strip import TabStrip
from copyfuse_gui.shell.toolbar import Toolbar
from copyfuse_gui.shell.welcome import Welcome
from copyfuse_gui.story.analysis import Analysis
from copyfuse_gui.story.background import Background
from copyfuse_gui.story.changes_pane import ChangesPane
from copyfuse_gui.story.pane import StoryPane
from copyfuse_gui.story.printing import Printing
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import stop_workers
from copyfuse_gui.widgets import controls, tabbing
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.appearance import Appearance
from copyfuse_gui.widgets.banner import Banner
from copyfuse_gui.widgets.text_box import dropped_files


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self._settings = settings
        self.commands = actions = Actions(self)
        self._appearance = Appearance(self, actions, settings)
        self.menus = actions.fill(self.menuBar())
        self.desk = desk = Desk(self)
        self.tabs = Tabs(desk, recovery_folder)
        self.loader = Loader(self)
        self.solver = Solver(desk, self.loader)
        self.steering = Steering(desk, self.solver)
        self.files = Files(self, desk, self.tabs, actions, settings)
        self.combining = Combining(self, desk, self.loader, self.files, actions)
        self.exports = Exports(self, desk, self.solver, self.files, actions)
        self.story_export = StoryExport(self, desk, self.exports, actions, settings)
        self._printing = Printing(self, desk, self.exports, self._appearance, actions, settings)
        self.structure = Structure(desk)
        self.house = House(self, desk, self.loader, settings, recovery_folder.parent)
        facts, self.fitting = self.house.facts, Fitting(desk, self.loader)
        self.background = Background(desk, self.loader, self.solver, facts)
        self.review = Review(desk, Analysis(desk, self.structure, self.background, settings))
        self.judge = Judge(desk, self.review, self.structure, self.background)

        self.toolbar = Toolbar(actions)
        self.tab_strip = TabStrip(self.tabs, self.files.close, actions)
        self.story = StoryPane(desk, self.review, self.structure, actions, settings)
        self.remarks = ReviewPane(
            desk, self.review, self.judge, actions, self.combining.commands.go_board
        )
        self.changes = ChangesPane(desk, self.story.changes, actions)
        self.edits = EditsPane(desk, actions)
        self.dragging = Dragging(self, self.solver, self.steering)
        steered = (self.solver, self.steering, self.dragging)
        self.canvas = CanvasPane(*steered, actions)
        self.result = ResultPane(desk, *steered, self.judge, actions)
        self.head_start = HeadStart(desk, self.loader, self.solver, self.story, facts)
        self.inspector = Inspector(self.loader, actions)
        self.welcome = Welcome(actions, self.combining.commands.add)
        self.downloads = Downloads(self.loader)
        self.refusal: Banner = Banner("note", dismiss=lambda: self.refusal.say(""))
        self.editing = Editing(desk, self.loader, self.story, facts, self.fitting, actions)
        self.reviewing = Reviewing(
            desk, self.review, self.loader, self.story.box, self.structure, facts, actions
        )
        self._examples = Examples(self.files, self.story.box, self.combining, actions)
        self._edit_menu = EditMenu(desk, actions)
        self._status = Status(self, self.tabs, self.loader)

        self.statusBar().insertPermanentWidget(0, self.story.counts.label)
        self.setAcceptDrops(True)
        self._pages = self._lay_out()
        self._connect_panes()
        self._connect_review()
        self._connect_board()
        self._connect_house()
        self._connect_commands()
        self._refresh()
        self._set_story_font()
        self.story.box.setFocus()

    @property
    def autosave(self) -> Autosave:
        """That of the story on show."""
        return self.tabs.current.autosave

    def start(self, *files: Path) -> None:
        """The slow part of starting, for when the window is already on the screen."""

        def go_on(abandoned: list[Path]) -> None:
            self.files.recovery.offer(abandoned)
            # Only now, as two threads that import the same large libraries can trip each other.
            self.loader.start()
            for file in files:
                self.files.open(file)

        self.loader.warm_up()
        self.autosave.find_abandoned(go_on)

    def focusNextPrevChild(self, forward: bool, /) -> bool:
        return tabbing.move_on(self, forward)

    def dragEnterEvent(self, event: QDragEnterEvent, /) -> None:
        if dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent, /) -> None:
        first, *others = dropped_files(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        are_sessions = all(path.suffix.lower() == SUFFIX for path in (first, *others))
        if not others and first.suffix.lower() in RECORD_SUFFIXES:
            self.house.attaching.attach(first)
        elif (others or self.combining.is_shown) and not are_sessions:
            self.combining.add([first, *others])
        else:  # not at once: a dialog would hold up the program that it was dragged from
            for path in (first, *others):
                QTimer.singleShot(0, self, partial(self.files.open, path))

    def closeEvent(self, event: QCloseEvent, /) -> None:
        if not (self.house.mining.may_leave() and self.files.may_quit()):
            event.ignore()
            return
        self.tabs.close()
        stop_workers(self)
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self._settings.setValue("geometry", self.saveGeometry())
        self._pages.save_sizes()
        self._settings.sync()

    def _lay_out(self) -> PaneLayout:
        panes = Panes(
            story=self.story,
            facts=self.house.pane,
            edits=self.edits,
            canvas=self.canvas,
            result=self.result,
            inspector=self.inspector,
            welcome=self.welcome,
            remarks=self.remarks,
            changes=self.changes,
            combined=self.combining.draft,
            board=self.combining.page,
        )
        pages = PaneLayout(panes, self._settings)
        banners = (self.downloads, self.files.recovery, self.files.trouble, self.refusal)
        strips = (self.toolbar, self.tab_strip, *banners, self.exports.source.banner)
        layout = controls.column(*strips, pages.widget)
        layout.setStretchFactor(pages.widget, 1)
        self.setCentralWidget(controls.frame(layout))
        room = self.screen().availableSize()
        self.resize(min(1360, room.width() - 20), min(880, room.height() - 50))
        if isinstance(geometry := self._settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        pages.restore_sizes()
        return pages

    def _connect_panes(self) -> None:
        self.solver.changed.connect(self._refresh)
        for signal in (self.desk.applied, self.desk.replaced, self.desk.drafts_changed):
            signal.connect(lambda: self.refusal.hide())
        self.commands.new.triggered.connect(lambda: self.story.box.setFocus())
        self._appearance.changed.connect(self._repaint)
        self._appearance.font_changed.connect(self._set_story_font)
        self.files.recent.changed.connect(self.welcome.list_recent)
        self.edits.chosen.connect(self.story.reveal_draft)
        self.canvas.attended.connect(self.inspector.show_part)
        for light in (self.story.light_sources, *(view.light_words for view in self.canvas.views)):
            self.result.sentence.pointed.connect(light)
            self.result.phrases.pointed.connect(light)
        for view in self.canvas.views:
            self.result.wordings.pointed.connect(view.light_arcs)
        self.story.said.connect(self._status.say)
        self.story.changes.turned.connect(self._show_page)
        self.editing.refused.connect(self.refusal.say)
        self.canvas.tree.failed.connect(self.refusal.say)
        self.editing.started.connect(lambda: self.canvas.view.setFocus())
        self.result.notes.room_wanted.connect(self.fitting.fit)
        for said in (self.editing.said, self.steering.said, self.fitting.said, self.exports.done):
            said.connect(self._status.say)

    def _connect_review(self) -> None:
        self.review.reached.connect(self.story.changes.unlist)
        self.review.reached.connect(lambda: self.remarks.list.setFocus())
        self.review.offered.connect(
            lambda: self.story.reveal_remark() if self.remarks.list.hasFocus() else None
        )
        self.reviewing.opened.connect(lambda: self.canvas.view.setFocus())
        self.reviewing.said.connect(self._status.say)
        self.story_export.pointed.connect(self.story.box.reveal)
        for failure in (self.reviewing.refused, self.structure.failed, self.background.failed):
            failure.connect(self.refusal.say)
        self.desk.spliced.connect(self._show_page)

    def _connect_board(self) -> None:
        combining = self.combining
        self._add_menu(combining.commands.menu)
        combining.turned.connect(self._show_page)
        combining.refused.connect(self.refusal.say)
        combining.said.connect(self._status.say)
        combining.arranging.opened.connect(lambda: self.canvas.view.setFocus())
        combining.used.connect(lambda: self.story.box.moveCursor(QTextCursor.MoveOperation.Start))
        combining.used.connect(lambda: self.story.box.setFocus())

    def _connect_house(self) -> None:
        house = self.house
        self._add_menu(house.menu)
        library = house.style.library
        library.changed.connect(lambda: self.review.analysis.accept(library.accepted))
        self.reviewing.word_added.connect(library.add_word)
        house.said.connect(self._status.say)
        house.refused.connect(self.refusal.say)
        house.pane.pointed.connect(self.story.select)
        house.pane.left.connect(self.commands.go_story.trigger)
        self._appearance.changed.connect(house.recolour)

    def _connect_commands(self) -> None:
        actions = self.commands
        for action, command in {
            actions.quit: self.close,
            actions.next_wording: lambda: self.result.wordings.step(1),
            actions.previous_wording: lambda: self.result.wordings.step(-1),
            actions.shorter: lambda: self.result.length.step(-1),
            actions.longer: lambda: self.result.length.step(1),
            actions.common: lambda: self.steering.set_common(actions.common.isChecked()),
            actions.go_story: lambda: self.story.box.setFocus(),
            actions.go_result: lambda: self.result.box.setFocus(),
            actions.go_edits: lambda: self.edits.list.setFocus(),
            actions.inspector: lambda: self._show_inspector(actions.inspector.isChecked()),
            actions.preferences: self._show_preferences,
            actions.shortcuts: lambda: help.show_shortcuts(self, self.menus),
            actions.about: lambda: help.show_about(self),
        }.items():
            action.triggered.connect(command)
        self._show_inspector(bool(self._settings.value("show_inspector", False, bool)))

    def _add_menu(self, menu: QMenu) -> None:
        """Before View and Help."""
        self.menuBar().insertMenu(self.menus[-2].menuAction(), menu)
        self.menus.insert(-2, menu)

    def _show_page(self) -> None:
        if self._pages.turn(
            has_draft=bool(self.desk.draft),
            on_board=self.combining.is_shown,
            has_story=bool(self.desk.session.story.word_count),
            on_changes=self.story.changes.is_listed,
        ):
            QTimer.singleShot(0, self, self.story.keep_in_view)

    def _refresh(self) -> None:
        actions, draft = self.commands, self.desk.draft
        self._show_page()
        actions.common.setChecked(self.steering.choices.mode is Mode.COMMON)
        for action in (actions.go_graph, actions.go_tree, actions.go_result):
            action.setEnabled(draft is not None)
        self.result.refresh()

    def _show_inspector(self, shown: bool) -> None:
        self.commands.inspector.setChecked(shown)
        self.inspector.setVisible(shown)
        self._settings.setValue("show_inspector", shown)

    def _show_preferences(self) -> None:
        parts = (self._appearance, self.review.analysis, self.loader, self.commands)
        Preferences(self, *parts, self.house.commands.keep, self._settings).open()

    def _set_story_font(self) -> None:
        self.story.box.use_font(self._appearance.story_font)
        self.story.refresh()

    def _repaint(self) -> None:
        self.toolbar.recolour()
        self.tab_strip.refresh()
        self.story.recolour()
        self.result.refresh()
        self.remarks.repaint_dots()
        self.changes.refresh()
        self.combining.draft.recolour()
        self.judge.changed.emit()
        self.canvas.view.redraw()
        self.steering.changed.emit()
