"""The reports, each with its name and date to edit, and any question about that date."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from copyfuse.reports.dates import DateQuestion
from copyfuse.reports.report import Report
from copyfuse.session.board import Board, date_text
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.combine.fields import Change, field, fill
from copyfuse_gui.widgets import controls


class ReportCard(QFrame):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self._report = Report("", "")
        self._words = 0
        self._question: DateQuestion | None = None
        self.name = field("Report’s name", "Name", self._rename)
        self.date = field("Report’s date and time", "No date", self._date)
        self.date.setToolTip("When it was published, as 2024-03-28 or 2024-03-28 14:30")
        self.remove = controls.button("Remove", self._remove, "quiet")
        self.facts = controls.label(look="muted", wrap=True)
        self._asking = controls.column()
        foot = controls.row(self.facts, self.remove)
        foot.setStretchFactor(self.facts, 1)
        self.setLayout(controls.column(self.name, self.date, self._asking, foot, spacing=4))

    def show_report(self, report: Report, question: DateQuestion | None, told: int | None) -> None:
        """`told` counts the draft's sentences that draw on it. None: it was left out."""
        if report.text is not self._report.text:
            self._words = count_words(report.text)
        self._report = report
        self.remove.setAccessibleName(f"Remove {report.name}")
        fill(self.name, report.name)
        fill(self.date, date_text(report))
        used = f"\n{counted(told, 'sentence')} used" if told else ""
        use = " · left out" if told is None else used
        self.facts.setText(counted(self._words, "word") + use)
        controls.restyle(self.facts, "alarm" if told is None else "muted")
        if question != self._question:
            self._question = question
            controls.empty(self._asking)
            if question:
                self._asking.addWidget(self._ask(question))

    def _ask(self, question: DateQuestion) -> QFrame:
        name, time = question.report, question.time
        answers = {
            f"{day.day} {day:%B %Y}": partial(Board.date, name=name, day=day, time=time)
            for day in question.readings
        } | {"Leave undated": partial(Board.date, name=name, day=None)}
        buttons = (
            controls.button(text, partial(self._change, answer, "Date"))
            for text, answer in answers.items()
        )
        return controls.notice("note", f"It is dated {question.written}. Which day?", *buttons)

    def _rename(self, typed: str) -> None:
        self._change(lambda board: board.rename(self._report.name, typed), "Rename Report")

    def _date(self, typed: str) -> None:
        self._change(lambda board: board.type_date(self._report.name, typed), "Date")

    def _remove(self) -> None:
        self.name.clearFocus()  # what was being typed belongs to this report, not the next
        self.date.clearFocus()
        self._change(lambda board: board.remove(self._report.name), "Remove Report")


class ReportsPane(QWidget):
    off_topic_wanted = Signal(bool)

    def __init__(self, change: Change, actions: BoardActions) -> None:
        super().__init__()
        self.cards: list[ReportCard] = []
        self._change = change
        self._list = controls.column(spacing=14)
        self.off_topic = QCheckBox("Use off-topic reports")
        self.off_topic.setAccessibleName("Use off-topic reports")
        self.off_topic.clicked.connect(self.off_topic_wanted)
        hint = controls.label("Drop files on the window to add them.", "muted", wrap=True)
        add = controls.action_button(actions.add, "Add…")
        title = controls.header(controls.label("Reports", "heading"), None, add)
        body = controls.column(self._list, self.off_topic, hint, None, margins=(12, 10), spacing=12)
        self.setLayout(controls.column(title, controls.scrolling(body)))
        self.setMinimumWidth(200)

    def show_board(self, board: Board) -> None:
        """The cards are reused, so that the keyboard stays in the one being edited."""
        while len(self.cards) > len(board.reports):
            card = self.cards.pop()
            card.name.setModified(False)
            card.date.setModified(False)
            card.hide()
            card.deleteLater()
        while len(self.cards) < len(board.reports):
            self.cards.append(ReportCard(self._change))
            self._list.addWidget(self.cards[-1])
        told = dict.fromkeys((report.name for report in board.reports), 0)
        if board.draft and board.can_arrange:
            told = {place.report: 0 for theme in board.draft.themes for place in theme.sentences}
            for place in (place for theme in board.draft.themes for place in theme.used):
                told[place.report] += 1
        for card, report in zip(self.cards, board.reports, strict=True):
            card.show_report(report, board.question(report.name), told.get(report.name))
        self.off_topic.setChecked(board.settings.keep_off_topic)
        self.off_topic.setVisible(board.settings.keep_off_topic or len(told) < len(board.reports))
