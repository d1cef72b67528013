"""Join the board up: its panes, adding reports, and going between it and the story."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.formats.suffixes import READ_PATTERNS
from copyfuse.reports.dates import report_from
from copyfuse.reports.report import check_count
from copyfuse.session import board_edits
from copyfuse.session.board import Arrival, Board
from copyfuse.session.state import Edit
from copyfuse.session.story import plain_lines
from copyfuse.text.messages import counted
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.combine.arranging import Arranging
from copyfuse_gui.combine.draft_pane import DraftPane
from copyfuse_gui.combine.drafting import Drafting
from copyfuse_gui.combine.reports_pane import ReportsPane
from copyfuse_gui.combine.themes_pane import ThemesPane
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.files import Files
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions

_FILTERS = [f"Reports ({READ_PATTERNS})", "All files (*)"]
_MOST_REFUSALS = 4


class Combining(QObject):
    """Make it before the parts that act on the story, so that it turns to the story first."""

    turned = Signal()  # `is_shown` may have changed
    used = Signal()  # the draft has become the story
    said = Signal(str)
    refused = Signal(str)

    def __init__(
        self, window: QWidget, desk: Desk, loader: Loader, files: Files, actions: Actions
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._files = window, desk, files
        self._is_wanted = False
        self.commands = commands = BoardActions(window)
        self.drafter = Drafting(desk, loader)
        self.draft = DraftPane(actions, commands)
        self.themes = ThemesPane(self.change, self.drafter, commands)
        self.reports = ReportsPane(self.change, commands)
        self.page = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self.page.addWidget(self.themes)
        self.page.addWidget(self.reports)
        self.page.setStretchFactor(0, 1)
        self.page.setSizes([600, 230])
        self.arranging = Arranging(desk, loader, self.themes.list, commands)
        self._connect_commands(actions)
        self._connect_parts()
        self._refresh()

    @property
    def is_shown(self) -> bool:
        """Whether the board's draft, and not the story, is on show."""
        draft = self._desk.draft
        return bool(draft.theme) if draft else self._is_wanted

    def add(self, paths: Sequence[Path]) -> None:
        try:
            check_count(len(self._desk.session.board.reports) + len(paths))
        except CopyfuseError as error:
            self.refused.emit(str(error))
        else:
            self._go_to_board()
            self.drafter.read(paths)

    def change(self, change: Callable[[Board], Board], label: str) -> None:
        session = self._desk.session
        try:
            if (board := change(session.board)) is not session.board:
                self._desk.do(board_edits.change_board(session, board), label)
        except CopyfuseError as error:
            self.refused.emit(str(error))
        self._refresh()

    def _connect_commands(self, actions: Actions) -> None:
        commands = self.commands
        commands.add.triggered.connect(self._choose_and_add)
        commands.paste.triggered.connect(self._paste)
        commands.go_board.triggered.connect(self._go_to_board)
        commands.use.triggered.connect(self._use)
        for action in (
            *(actions.go_story, actions.go_review, actions.go_edits, actions.cut_story),
            *(actions.next_remark, actions.previous_remark),
            *(actions.find, actions.find_next, actions.find_previous, actions.replace),
            *(actions.show_changes, actions.next_change, actions.previous_change),
            *(actions.comment, actions.next_comment, actions.previous_comment),
            *(actions.fuse, actions.shorten, actions.gather, actions.split, actions.unsplit),
        ):
            action.triggered.connect(self._go_to_story)
        for action in (
            *(actions.export_tracked, actions.export_clean, actions.export_markdown),
            *(actions.export_story, actions.export_report, actions.copy_story),
            *(actions.export_pdf, actions.export_marked_pdf),
            *(actions.print_clean, actions.print_marked),
        ):
            action.triggered.connect(self._show_what_is_exported)

    def _connect_parts(self) -> None:
        desk, themes = self._desk, self.themes.list
        desk.applied.connect(self._follow)
        desk.replaced.connect(self._start_afresh)
        for signal in (desk.board_changed, desk.drafts_changed):
            signal.connect(self._refresh)
        self.drafter.arrived.connect(self._take)
        self.arranging.prompted.connect(self.themes.prompt.say)
        self.arranging.refused.connect(self.refused)
        self.arranging.said.connect(self.said)
        themes.chosen.connect(
            lambda: self.draft.light({row.theme for row in themes.selected if row.theme})
        )
        self.draft.reached.connect(lambda theme: themes.select(theme.sentences[0]))
        self.reports.off_topic_wanted.connect(
            lambda wanted: self.themes.settings.adjust("Off-Topic Reports", keep_off_topic=wanted)
        )

    def _refresh(self) -> None:
        session, in_graph = self._desk.session, self._desk.draft is not None
        board = session.board
        for pane in (self.draft, self.themes, self.reports):
            pane.show_board(board)
        self.commands.use.setEnabled(bool(board.settled and board.draft and board.draft.text))
        self.draft.back.setVisible(in_graph)
        self.draft.use.setVisible(not in_graph)
        self.draft.story.setVisible(not in_graph and session.story.word_count > 0)

    def _turn(self, to_board: bool) -> None:
        was_on_show = self.page.isVisible()
        self._is_wanted = to_board
        self.turned.emit()
        self._refresh()
        self.arranging.cancel()
        self.arranging.enable()
        if self.page.isVisible() and not was_on_show:
            self.themes.list.setFocus()

    def _start_afresh(self) -> None:
        session = self._desk.session
        self._turn(bool(session.board.reports) and not session.story.word_count)

    def _follow(self, edit: Edit) -> None:
        """Show where a change was made, also when it is undone or redone."""
        session = self._desk.session
        if edit.splices and (edit.board or self._is_wanted):
            self._turn(bool(edit.board) and not session.story.word_count)
        elif edit.board:
            if not (edit.drafts and edit.shows):
                self._desk.show(None)
            self._turn(bool(session.board.reports) or not session.story.word_count)
        elif edit.drafts and self._is_wanted:
            self._turn(self.is_shown)

    def _go_to_board(self) -> None:
        """A theme's graph that was only looked at is forgotten; one that was steered is kept."""
        history, draft = self._desk.history, self._desk.draft
        if draft and draft.theme and history.undoText() == "Open Theme":
            history.undo()
        self._desk.show(None)
        self._turn(True)
        self.themes.list.setFocus()

    def _go_to_story(self) -> None:
        if self.is_shown:
            self._desk.show(None)
            self._turn(False)

    def _show_what_is_exported(self) -> None:
        """An editor who exports from the board means the draft, unless that would lose work."""
        session = self._desk.session
        is_free = not (session.original or board_edits.would_lose_work(session))
        if self.is_shown and is_free and self.commands.use.isEnabled():
            self._use()
        self._go_to_story()

    def _choose_and_add(self) -> None:
        folder = self._files.path.parent
        if paths := dialogs.ask_for_several(self._window, "Add Reports", folder, _FILTERS):
            self.add(paths)

    def _paste(self) -> None:
        from copyfuse.formats.documents import document_from_text
        from copyfuse.formats.pasted import text_from_html

        def add(board: Board) -> Board:
            data = QGuiApplication.clipboard().mimeData()
            text = data and ((data.hasHtml() and text_from_html(data.html())) or data.text())
            if not text or text.isspace():
                raise CopyfuseError("Copy the text of a report first, then paste it.")
            return board.add([report_from(document_from_text(plain_lines(text)), "Pasted report")])

        self.change(add, "Add Report")

    def _take(self, arrivals: list[Arrival], refusals: list[str]) -> None:
        if arrivals:
            label = "Add Reports" if arrivals[1:] else "Add Report"
            self.change(lambda board: board.add(arrivals), label)
        if more := refusals[_MOST_REFUSALS:]:
            refusals[_MOST_REFUSALS:] = [f"{counted(len(more), 'more file')} failed too."]
        if refusals:
            self.refused.emit("\n".join(refusals))

    def _use(self) -> None:
        session = self._desk.session
        if session.original:
            self._files.new()  # or exports would treat the draft as an edit of that file
            self._desk.do(Edit(board=session.board), "Add Reports")
        elif board_edits.would_lose_work(session):
            question = "Replace the story, and your edits to it, with the draft? You can undo this."
            if not dialogs.confirm(self._window, question, "Replace Story"):
                return
        self._desk.do(board_edits.use_as_story(self._desk.session), "Use Draft")
        self.used.emit()
        self.said.emit("The draft is now the story. Combine ▸ Go to the Board takes you back.")
