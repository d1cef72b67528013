"""The Draft pane: the combined story, where each of its words came from, and the notes on it."""

from bisect import bisect_right
from collections.abc import Collection
from html import escape
from itertools import groupby, pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QWidget

from copyfuse.reports.draft import CombinedDraft, DraftSentence, DraftWord, Theme
from copyfuse.session.board import Board, date_text
from copyfuse.session.story import Grid, Place
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.text_box import TextBox
from copyfuse_gui.widgets.theme import colours, copy_font

_HINT = "Point at any word of the draft to see its report and sentence."
_MOST_NOTES_HEIGHT = 150
_SOURCE_LINES = 7

_Word = tuple[int, int, DraftWord, DraftSentence]


class DraftBox(TextBox):
    pointed = Signal(object)  # at a Place, by the mouse or the cursor
    reached = Signal(object)  # by the cursor

    def __init__(self, actions: Actions, board_actions: BoardActions) -> None:
        super().__init__("Draft", actions)
        self.setProperty("look", "page")
        self.document().setDocumentMargin(16)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setMouseTracking(True)
        self.menu_groups = [
            [board_actions.graph, board_actions.drop],
            [actions.copy, actions.select_all],
        ]
        self.cursorPositionChanged.connect(self._cursor_moved)

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        super().mouseMoveEvent(event)
        self.pointed.emit(self.place_at(event.position().toPoint()))

    def _cursor_moved(self) -> None:
        place = self.place_of(self.textCursor().position())
        self.pointed.emit(place)
        self.reached.emit(place)


class DraftPane(QWidget):
    reached = Signal(object)  # the cursor is in this Theme's sentence

    def __init__(self, actions: Actions, board_actions: BoardActions) -> None:
        super().__init__()
        self.box = DraftBox(actions, board_actions)
        self._draft: CombinedDraft | None = None
        self._grid = Grid("")
        self._words: list[_Word] = []
        self._word: _Word | None = None
        self._lit: Collection[Theme] = ()
        self._messages: list[str] = []
        self.count = controls.label(look="muted")
        self.count.setMinimumWidth(1)
        self.story = controls.action_button(actions.go_story, "‹ Story", "quiet")
        self.back = controls.action_button(board_actions.go_board, "Back to the board")
        self.use = controls.action_button(board_actions.use, "Use as story", "primary")
        name = controls.label("Draft", "heading")
        title = controls.header(name, self.count, None, self.story, self.back, self.use)
        self._notes = controls.column(margins=(10, 8), spacing=4)
        self.notes = controls.scrolling(self._notes)
        self.source = controls.label(_HINT, "muted", wrap=True)
        self.quote = controls.label(wrap=True, rich=True)
        self.quote.setFont(copy_font(1.05))
        told = controls.column(self.source, self.quote, None, margins=(16, 8), spacing=4)
        origin = controls.scrolling(told, "footer")
        # Of one height, or the draft would jump under the pointer.
        origin.setFixedHeight(_SOURCE_LINES * self.quote.fontMetrics().height())
        self.setLayout(controls.column(title, self.notes, self.box, origin))
        self.box.pointed.connect(self._point_at)
        self.box.reached.connect(self._reach)

    def show_board(self, board: Board) -> None:
        draft, limit = board.draft, board.settings.max_words
        if draft is not self._draft:
            text, scrolled = draft.text if draft else "", self.box.verticalScrollBar().value()
            self._draft, self._grid, self._words = draft, Grid(text), []
            if text != self.box.text:
                self.box.setPlainText(text)
                self.box.verticalScrollBar().setValue(scrolled)
            self._words = list(draft.placed()) if draft else []
            self._trace(None)
        words = count_words(draft.text) if draft else 0
        self.count.setText(f"{words:,} of {counted(limit, 'word')}" if draft else "")
        controls.restyle(self.count, "alarm" if board.settled and words > limit else "muted")
        self.box.setPlaceholderText(
            "" if board.reports else "Add two or more reports of one event to see their draft."
        )
        self._show_notes(
            [*(q.message for q in board.questions), *(draft.warnings if draft else ())]
        )

    def light(self, themes: Collection[Theme]) -> None:
        self._lit = themes
        self._mark()
        start = next((word[0] for word in self._words if word[3].theme in themes), None)
        if start is not None and not self.box.hasFocus():
            cursor = self.box.cursor_over(self._grid.extent(start, start))
            if not self.box.viewport().rect().contains(self.box.cursorRect(cursor)):
                self.box.blockSignals(True)
                self.box.setTextCursor(cursor)
                self.box.centerCursor()
                self.box.blockSignals(False)

    def recolour(self) -> None:
        self._trace(self._word)

    def _show_notes(self, messages: list[str]) -> None:
        if messages != self._messages:
            self._messages = messages
            controls.empty(self._notes)
            for message in messages:
                self._notes.addWidget(notice := controls.notice("note", message))
                notice.show()
        self.notes.setVisible(bool(messages))
        self._fit_notes()

    def resizeEvent(self, _event: object, /) -> None:
        self._fit_notes()

    def _fit_notes(self) -> None:
        wanted = self._notes.totalHeightForWidth(self.width() - 12) + 2 * self.notes.frameWidth()
        self.notes.setFixedHeight(max(0, min(wanted, _MOST_NOTES_HEIGHT)))

    def _word_at(self, place: Place) -> _Word | None:
        if not self._words:
            return None
        offset = self._grid.offset(place)
        word = self._words[max(0, bisect_right(self._words, offset, key=lambda w: w[0]) - 1)]
        return word if offset <= word[1] else None

    def _reach(self, place: Place) -> None:
        if word := self._word_at(place):
            self.reached.emit(word[3].theme)

    def _point_at(self, place: Place) -> None:
        if (word := self._word_at(place)) and word is not self._word:
            self._trace(word)

    def _trace(self, word: _Word | None) -> None:
        self._word, draft = word, self._draft
        caption, quote = _HINT, ""
        if word and draft and (place := word[2].source):
            report = next(report for report in draft.reports if report.name == place.report)
            whole = draft.sentence_at(place)
            cuts = (whole.start, place.start, place.end, whole.end)
            before, own, after = (escape(report.text[a:b]) for a, b in pairwise(cuts))
            caption = " · ".join(filter(None, (f"From {report.name}", date_text(report))))
            quote = f'{before}<span style="background:{colours().glow}">{own}</span>{after}'
        elif word:
            caption = f"“{word[2].text}” was added to the sentence. It is not from a report."
        self.source.setText(caption)
        self.quote.setText(quote)
        self._mark()

    def _mark(self) -> None:
        palette, box, extent = colours(), self.box, self._grid.extent
        marks = []
        for _, run in groupby(self._words, key=lambda word: id(word[3])):
            words = list(run)
            theme = words[0][3].theme
            if theme in self._lit:
                marks.append(box.wash(extent(words[0][0], words[-1][1]), palette.join_wash))
            disputed = [figure.place for clash in theme.disagreements for figure in clash.figures]
            wave = QTextCharFormat.UnderlineStyle.WaveUnderline
            marks += [
                box.underline(extent(start, end), palette.cut, wave)
                for start, end, token, _ in words
                if token.source and any(place.covers(token.source) for place in disputed)
            ]
        if self._word:
            marks.append(box.wash(extent(*self._word[:2]), palette.glow))
        box.setExtraSelections(marks)
