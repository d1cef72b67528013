"""One comment with its replies. The card in hand shows them all, and takes another."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QPushButton, QScrollArea, QWidget

from copyfuse.session.commenting import excerpt
from copyfuse.session.marks import StoryThread
from copyfuse.text.comments import Comment
from copyfuse.text.messages import counted
from copyfuse_gui.story.comments import Comments
from copyfuse_gui.story.looks import when
from copyfuse_gui.widgets import controls, icons
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_EXCERPT = 130  # characters of a card that is not in hand
_MOST_LINES = 8  # of the field, before it scrolls
_RETURNS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Field(QPlainTextEdit):
    posted = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setProperty("look", "field")
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def event(self, event: QEvent, /) -> bool:
        is_offer = event.type() is QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and event.key() in _RETURNS:
            event.accept()  # or Ctrl+Return would accept the edit on show
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        elif event.key() not in _RETURNS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.posted.emit()

    def _fit(self) -> None:
        lines = min(max(round(self.document().size().height()), 1), _MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 14)


class CommentCard(QScrollArea):
    reshaped = Signal()
    left = Signal()  # the keyboard should go back to the story

    def __init__(self, parent: QWidget, comments: Comments, actions: Actions) -> None:
        super().__init__(parent)
        self._comments, self._actions = comments, actions
        self._thread: StoryThread | None = None
        self._shown: object = None
        self._rewording: int | None = None
        self._said = controls.column(spacing=3)
        self.field = _Field()
        self._post = controls.button("", self._post_and_leave, "primary")
        cancel = controls.button("Cancel", self._cancel, "quiet")
        self._buttons = controls.frame(controls.row(self._post, cancel, None))
        parts = controls.column(self._said, self.field, self._buttons, margins=(9, 7), spacing=6)
        self._page = controls.frame(parts)
        self.setWidget(self._page)
        for part in (self._page, self.viewport()):
            part.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field.posted.connect(self._post_and_leave)
        self.field.cancelled.connect(self._cancel)
        self.field.textChanged.connect(self._follow_field)

    def show_thread(self, thread: StoryThread, *, in_hand: bool) -> None:
        self._thread = thread
        is_adrift = thread.extent.start == thread.extent.end
        shown = (thread.comments, thread.is_resolved, is_adrift, in_hand, colours())
        if shown == self._shown:
            return
        self._shown = shown
        controls.empty(self._said)
        if not thread.comments:
            self._said.addWidget(controls.label(self._comments.author, "heading", wrap=True))
        for number, comment in enumerate(thread.comments if in_hand else thread.comments[:1]):
            self._said.addWidget(self._comment(comment, number, thread, in_hand))
        notes = ["Resolved"] * thread.is_resolved + ["Its words were deleted"] * is_adrift
        if not in_hand and (replies := len(thread.comments) - 1):
            notes.insert(0, counted(replies, "reply", "replies"))
        if notes:
            self._said.addWidget(controls.label(" · ".join(notes), "muted", wrap=True))
        said = (f"{comment.by.author}: {comment.text}" for comment in thread.comments)
        self.setAccessibleName("Comment")
        self.field.setAccessibleDescription(" ".join([*said, *notes]))
        self.field.setVisible(in_hand)
        look = "comment in hand" if in_hand else "resolved" if thread.is_resolved else "comment"
        controls.restyle(self, look)
        self._follow_field()

    def height_for(self, width: int) -> int:
        return self._page.heightForWidth(width - 2 * self.frameWidth()) + 2 * self.frameWidth()

    def place(self, left: int, top: int, width: int, height: int) -> None:
        """A scroll bar that came of itself would narrow the text, and so stay needed."""
        policy = Qt.ScrollBarPolicy
        is_whole = height >= self.height_for(width)
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if is_whole else policy.ScrollBarAlwaysOn
        )
        self.setGeometry(left, top, width, height)
        self.show()

    def post(self) -> None:
        text, number = self.field.toPlainText().strip(), self._rewording
        self._clear()
        if text and number is None:
            self._comments.say(text)
        elif text and number is not None:
            self._comments.reword(number, text)

    def mousePressEvent(self, _event: QMouseEvent, /) -> None:
        if self._thread:
            self._comments.go_to(self._thread.id)

    def _comment(self, comment: Comment, number: int, thread: StoryThread, in_hand: bool) -> QFrame:
        name = controls.ElidedLabel("heading")
        name.say(comment.by.author)
        tools = []
        if in_hand and comment.by.is_own:
            tools.append(
                _tool(controls.button("", partial(self._reword, number)), "Edit", "pencil")
            )
            tools.append(
                _tool(controls.button("", partial(self._delete, number)), "Delete", "trash")
            )
        if in_hand and number == 0:
            what = ("Reopen", "rotate-ccw") if thread.is_resolved else ("Resolve", "check")
            tools.append(_tool(controls.button("", self._actions.resolve.trigger), *what))
        text = comment.text if in_hand else excerpt(comment.text, _EXCERPT)
        words = controls.label(text, "muted" * thread.is_resolved, wrap=True)
        if in_hand:
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        head = controls.row(name, *tools)
        head.setSpacing(0)
        parts = controls.column(head, words, spacing=2)
        if in_hand and (date := when(comment.by.date)):
            parts.insertWidget(1, controls.label(date[:1].upper() + date[1:], "muted"))
        parts.setContentsMargins(0, 6 * bool(number), 0, 0)
        return controls.frame(parts)

    def _follow_field(self) -> None:
        is_new = not (self._thread and self._thread.comments)
        has_text = bool(self.field.toPlainText().strip())
        verb = "Comment" if is_new else "Reply" if self._rewording is None else "Save"
        self._post.setText(verb)
        self._post.setAccessibleName(verb)
        self._post.setEnabled(has_text)
        self.field.setAccessibleName("Comment or query" if is_new else "Reply")
        self.field.setPlaceholderText(self.field.accessibleName())
        self._buttons.setVisible(not self.field.isHidden() and (has_text or is_new))
        self.reshaped.emit()

    def _clear(self) -> None:
        self._rewording = None
        self.field.clear()

    def _post_and_leave(self) -> None:
        if self.field.toPlainText().strip():
            self.post()
            self.left.emit()

    def _cancel(self) -> None:
        self._clear()
        self.left.emit()
        if not (self._thread and self._thread.comments):
            self._comments.hold(None)

    def _reword(self, number: int) -> None:
        self.post()
        if self._thread:
            self._rewording = number
            self.field.insertPlainText(self._thread.comments[number].text)
            self.field.setFocus()

    def _delete(self, number: int) -> None:
        self.post()
        self.left.emit()
        self._comments.delete(number)


def _tool(button: QPushButton, name: str, icon: str) -> QPushButton:
    button.setProperty("look", "icon")
    button.setAccessibleName(f"{name} this comment")
    button.setToolTip(name)
    button.setIcon(icons.icon(icon, colours().muted))
    button.setIconSize(QSize(13, 13))
    return button
