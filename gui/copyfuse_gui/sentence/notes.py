"""What the editor should know about the sentence: clashes, warnings, changes and own choices."""

from functools import partial
from html import escape

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from copyfuse.editing.graph.choices import Reattachment, Wish
from copyfuse.editing.graph.describe import describe_wish
from copyfuse.session import changes, commenting, edits
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.messages import counted
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.fitting import is_crowded
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.theme import colours

_Choice = tuple[str, Wish | Reattachment]


class Notes(QWidget):
    room_wanted = Signal()  # for the Keep marks, within the limit

    def __init__(self, desk: Desk, solver: Solver, steering: Steering) -> None:
        super().__init__()
        self._desk, self._solver, self._steering = desk, solver, steering
        self._shown: object = None
        self._layout = controls.column(spacing=5)
        self.setLayout(self._layout)
        # Typing in the story can move a draft's sources from under it.
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self.refresh)
        for signal in (desk.spliced, desk.threads_changed):
            signal.connect(lambda: self._soon.start())

    def refresh(self) -> None:
        draft = self._desk.draft
        if draft is None:
            return
        conflict = draft.outcome.conflict if draft.outcome else None
        clashing = conflict.wishes if conflict else ()
        choices = self._choices(draft)
        notices, summary = self._notices(draft), _summary(draft)
        shown = (conflict, is_crowded(draft), notices, summary, choices)
        if shown == self._shown:
            return
        self._shown = shown
        controls.empty(self._layout)
        if conflict:
            rows = [self._choice_row(*choice) for choice in choices if choice[1] in clashing]
            reason, _, nearest = conflict.message.partition("\n")
            for text, _ in choices:  # it has a row of its own
                reason = reason.removesuffix(f" {text}")
            message = "These choices clash. Release any one." if rows[1:] else reason
            if is_crowded(draft):
                message = "The words marked Keep do not fit the limit. Raise it, or release one."
                rows.insert(0, self._ways_out(draft))
            elif nearest:
                rows.append(controls.frame(controls.column(controls.label(nearest, wrap=True))))
            self._layout.addWidget(controls.notice("problem", message, *rows))
        for look, text in notices:
            self._layout.addWidget(controls.notice(look, text))
        if summary:
            self._layout.addWidget(controls.label(summary, wrap=True, rich=True))
        for text, choice in choices:
            if choice not in clashing:
                self._layout.addWidget(self._choice_row(text, choice))

    def _notices(self, draft: Draft) -> list[tuple[str, str]]:
        notices = [("problem", self._solver.problem)] if self._solver.problem else []
        if not edits.in_place(self._desk.session, draft):
            moved = "The story has changed here since. Select the sentences and start again."
            notices.append(("note", moved))
        for thread, is_lost in commenting.bearing_on(self._desk.session, draft):
            said = commenting.quoted(thread)
            loss = f"This drops words that have {said}"
            notices.append(("problem", loss) if is_lost else ("note", said))
        if draft.by_hand:
            notices.append(("info", "This is your own wording. Steering will not overwrite it."))
            if over := draft.excess:
                notices.append(("problem", f"It is {counted(*over)} over the limit."))
        own = [p.text for p in draft.wording.pieces if changes.is_the_editors(draft, p)]
        if own and not draft.by_hand:
            listed = ", ".join(f"“{word}”" for word in own)
            notices.append(("info", f"Your own word, which the sources do not give: {listed}."))
        if option := draft.option:
            notices += [
                ("problem" if warning.startswith("Over the limit") else "note", warning)
                for warning in option.warnings
                if not warning.startswith("Left out")  # the summary says that
            ]
            if not option.proven_best and draft.kind is DraftKind.SHORTENING:
                notices.append(("info", "The search was cut short, so a better one may exist."))
        return notices

    def _choices(self, draft: Draft) -> list[_Choice]:
        """Limits have their own box, and a frame's cuts go with it: only a clash lists them."""
        graph, outcome = self._solver.graph, draft.outcome
        clashing = outcome.conflict.wishes if outcome and outcome.conflict else ()
        choices: list[_Choice] = []
        dropped = draft.choices.dropped
        earlier = (Wish("order", order) for order in draft.choices.rearrangements[:-1])
        for wish in (*earlier, *draft.choices.wishes) if graph else ():
            is_listed_elsewhere = isinstance(wish.target, int) or wish.target in dropped
            if graph and (wish in clashing or not is_listed_elsewhere):
                text = describe_wish(graph, wish)
                stale = " (no longer fits)" if wish in self._solver.stale else ""
                choices.append((text[:1].upper() + text[1:] + stale, wish))
        for change in draft.choices.reattachments:
            word, head = draft.excerpt(change.word), draft.excerpt(change.head)
            choices.append((f"Attach “{word}” to “{head}”", change))
        return choices

    def _ways_out(self, draft: Draft) -> QFrame:
        ways = [controls.button("Release all Keep marks", self._steering.release_keeps)]
        if draft.kind is DraftKind.SHORTENING:
            ways.insert(0, controls.button("Raise the limit to fit", self.room_wanted.emit))
        return controls.frame(controls.row(*ways, None, margins=(0, 2)))

    def _choice_row(self, text: str, choice: Wish | Reattachment) -> QFrame:
        release = controls.button(
            "Release", partial(self._steering.release_choice, choice), "quiet"
        )
        release.setAccessibleName(f"Release: {text}")
        words = controls.label(text, wrap=True)
        layout = controls.row(release, words)
        layout.setStretchFactor(words, 1)
        return controls.frame(layout)


def _summary(draft: Draft) -> str:
    palette = colours()
    parts = [
        f'<span style="color:{palette.muted}">{title}</span> '
        + ", ".join(f'<span style="color:{colour}">“{escape(text)}”</span>' for text in texts)
        for title, texts, colour in (
            ("Left out", changes.left_out(draft), palette.cut),
            (
                "Cut" if draft.kind is DraftKind.SHORTENING else "Not needed",
                changes.cut(draft),
                palette.ink,
            ),
            ("Added", changes.added(draft), palette.join),
        )
        if texts
    ]
    return " &nbsp;&nbsp; ".join(parts)
