"""The Review pane: the remark in hand, above the list of them all."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QFrame, QListWidgetItem, QStackedWidget, QWidget

from copyfuse.session.remarks import Remark, RemarkKind
from copyfuse.text.messages import counted
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.review.judge import Judge
from copyfuse_gui.review.remark_card import RemarkCard
from copyfuse_gui.story.margin import dot, label_of
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, keys_of
from copyfuse_gui.widgets.banner import Banner

_EXCERPT = 110  # characters


class ReviewPane(QWidget):
    def __init__(
        self, desk: Desk, review: Review, judge: Judge, actions: Actions, go_board: QAction
    ) -> None:
        super().__init__()
        self._desk, self._review, self._actions = desk, review, actions
        self._rows: list[tuple[RemarkKind, str]] = []
        self._listed: list[Remark] = []
        self.status = controls.label(look="muted")
        self.status.setMinimumWidth(1)
        self._board = controls.action_button(go_board, "Reports ›", "quiet")
        self._board.hide()
        name = controls.label("Review", "heading")
        title = controls.header(name, self.status, None, self._board)
        self.plan = Banner(
            "info", accept_all=actions.take_all.trigger, done=actions.stop_cutting.trigger
        )
        actions.take_all.enabledChanged.connect(self.plan.buttons["accept_all"].setEnabled)
        self.plan.buttons["accept_all"].setEnabled(False)
        self.card = RemarkCard(desk, review, judge, actions)
        self._top = QStackedWidget()
        self._top.addWidget(_hints(actions))
        self._top.addWidget(self.card)
        self.list = controls.Rows("Suggestions and findings")
        self.list.setUniformItemSizes(True)
        self.list.setIconSize(QSize(16, 16))
        self.list.addActions(actions.on_remarks)
        self.list.currentRowChanged.connect(self._choose)
        leave = QShortcut(Qt.Key.Key_Escape, self.list, actions.go_story.trigger)
        leave.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._order = controls.button("", actions.best_first.trigger, "quiet")
        self._order.setAccessibleName("Change the order")
        self._tally = controls.label(look="heading")
        listed = controls.header(self._tally, None, self._order)
        page = controls.frame(controls.column(self.plan), "page")
        layout = controls.column(title, page, self._top, listed, self.list)
        layout.setStretchFactor(self._top, 1)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self._soon = controls.soon(self, self.refresh, 30)
        for signal in (review.changed, desk.drafts_changed, desk.board_changed):
            signal.connect(self._soon)
        review.reached.connect(self.refresh)

    def refresh(self) -> None:
        review = self._review
        done, self._listed = review.analysis.done, review.shown
        self.status.setText("" if done is None else f"Reading… {done:.0%}" if done else "Reading…")
        if review.analysis.stopped:
            self.status.setText(f"Stopped. {keys_of(self._actions.go_review)} tries again.")
        self._board.setVisible(bool(self._desk.session.board.reports))
        self.plan.say(self._plan_text())
        new, take_all = len(review.new), self.plan.buttons["accept_all"]
        take_all.setText(f"Show new ({new})" if new else "Accept all")
        take_all.setAccessibleName(take_all.text())
        self._tally.setText(self._tally_text())
        order = "best first" if self._actions.best_first.isChecked() else "as in the story"
        self._order.setText(f"Order: {order}")
        self._top.setCurrentIndex(review.current is not None)
        if review.current:
            self.card.show_remark(review.current)
        rows = [(remark.kind, self._row_text(remark)) for remark in review.shown]
        with QSignalBlocker(self.list):
            if rows != self._rows:
                self._fill(rows)
            row = review.shown.index(review.current) if review.current else -1
            if row != self.list.currentRow():
                self.list.setCurrentRow(row)
        if (item := self.list.currentItem()) and review.current:
            found = review.current.suggestion
            said = (
                f"{review.current.message} {found.wordings[review.wording].text if found else ''}"
            )
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, said)

    def repaint_dots(self) -> None:
        self._rows = []
        self.refresh()

    def _fill(self, rows: list[tuple[RemarkKind, str]]) -> None:
        scrolled = self.list.verticalScrollBar().value()
        self._rows, dots = rows, {kind: dot(kind) for kind in {kind for kind, _ in rows}}
        self.list.clear()
        for kind, text in rows:
            self.list.addItem(QListWidgetItem(dots[kind], text))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)

    def _choose(self, row: int) -> None:
        if row >= 0 and self._listed[row] in self._review.shown:
            self._review.go_to(self._listed[row])

    def _row_text(self, remark: Remark) -> str:
        excerpt = " ".join(self._desk.session.story.read(remark.home)[:_EXCERPT].split())
        name = label_of(remark) if remark.suggestion else remark.title
        return f"{'New · ' * self._review.is_new(remark)}{name} · {excerpt}"

    def _tally_text(self) -> str:
        review = self._review
        edits = sum(remark.suggestion is not None for remark in review.shown)
        if review.analysis.target:
            return counted(edits, "proposal") + f", {len(review.new)} new" * bool(review.new)
        if not review.shown:
            return "Nothing to suggest" if review.analysis.done is None else "Nothing so far"
        counts = ((edits, "suggestion"), (len(review.shown) - edits, "finding"))
        return ", ".join(counted(*count) for count in counts if count[0])

    def _plan_text(self) -> str:
        analysis, words = self._review.analysis, self._desk.session.story.word_count
        if analysis.target is None:
            return ""
        if words <= analysis.target:
            return f"The story has {words:,} words, so it fits in {analysis.target:,}."
        so_far = f" {analysis.plan_done:.0%}" if analysis.plan_done else ""
        return analysis.plan_note or f"Finding the best way to {analysis.target:,} words…{so_far}"


def _hints(actions: Actions) -> QFrame:
    hints = {
        actions.next_remark: "Go through the suggestions and findings.",
        actions.fuse: "Fuse the selected sentences.",
        actions.shorten: "Shorten a sentence or a passage.",
        actions.lock: "Lock words, so that no suggestion or cut loses them.",
        actions.cut_story: "Cut the whole story to a length.",
        actions.export_tracked: "Export to Word, with tracked changes.",
    }
    rows = []
    for action, text in hints.items():
        keys, words = controls.label(keys_of(action), "heading"), controls.label(text, wrap=True)
        keys.setFixedWidth(keys.fontMetrics().horizontalAdvance("Ctrl+Shift+MMM"))
        rows.append(controls.row(keys, words))
    return controls.frame(controls.column(None, *rows, None, margins=(28, 12), spacing=12), "page")
