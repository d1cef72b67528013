"""What a gesture on the themes means: each swaps the board's `Arrangement` for a new one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.limits import check_passage, check_sources
from copyfuse.errors import CopyfuseError
from copyfuse.reports import arrangement as gestures
from copyfuse.reports.arrangement import Arrangement, Group
from copyfuse.reports.draft import Theme
from copyfuse.session import board_edits
from copyfuse.session.board import Board
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.combine.rows import BoardRow
from copyfuse_gui.combine.theme_list import Landing, ThemeList
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.loader import Loader


class Arranging(QObject):
    prompted = Signal(str)
    refused = Signal(str)
    said = Signal(str)
    opened = Signal()

    def __init__(
        self, desk: Desk, loader: Loader, themes: ThemeList, actions: BoardActions
    ) -> None:
        super().__init__(desk)
        self._desk, self._loader, self._list, self._actions = desk, loader, themes, actions
        self._carried: list[BoardRow] = []  # while the editor picks the theme that they go into
        for action, command in {
            actions.graph: self._open_graph,
            actions.earlier: partial(self._shift, -1),
            actions.later: partial(self._shift, 1),
            actions.move: self._carry,
            actions.join: self._join,
            actions.split: self._split,
            actions.include: partial(self._each, gestures.include_theme, "Include Theme"),
            actions.drop: self._drop,
            actions.release: partial(self._each, _release, "Reset Theme"),
        }.items():
            action.triggered.connect(lambda _checked=False, run=command: self._refusable(run))
        themes.dropped.connect(lambda landing: self._refusable(partial(self._land, landing)))
        themes.picked.connect(lambda: self._refusable(self._put_down))
        for signal in (themes.escaped, desk.replaced, desk.applied):
            signal.connect(self.cancel)
        for signal in (themes.chosen, desk.board_changed, desk.drafts_changed, loader.imported):
            signal.connect(self.enable)
        self.enable()

    def cancel(self) -> None:
        if self._carried:
            self._carried = []
            self.prompted.emit("")
            self.enable()

    def enable(self) -> None:
        actions, board = self._actions, self._board
        is_free = board.can_arrange and self._list.isVisible() and not self._carried
        rows, themes = (self._list.selected, self._themes) if is_free else ([], [])
        groups = [board.group(theme) for theme in themes]
        sentences = bool(rows) and all(row.sentence for row in rows)
        position = board.position(themes[0]) if len(themes) == 1 else None
        told = len(board.draft.sentences) if board.draft else 0
        for action, enabled in {
            actions.graph: len(themes) == 1 and self._loader.has_imported,
            actions.earlier: len(themes) == 1 and position != 0,
            actions.later: position is not None and position < told - 1,
            actions.move: rows,
            actions.split: len(themes) == 1 and sentences and len(rows) < len(groups[0].sentences),
            actions.join: rows,
            actions.include: any(not g.wanted and g.position is None for g in groups),
            actions.drop: any(group.wanted is not False for group in groups),
            actions.release: any(group != Group(group.sentences) for group in groups),
        }.items():
            action.setEnabled(bool(enabled))

    @property
    def _board(self) -> Board:
        return self._desk.session.board

    @property
    def _themes(self) -> list[Theme]:
        return _themes_of(self._list.selected)

    def _refusable(self, command: Callable[[], None]) -> None:
        try:
            if self._board.can_arrange and self._list.selected:
                command()
        except CopyfuseError as error:
            self.refused.emit(str(error))

    def _arrange(self, arrangement: Arrangement, label: str) -> None:
        if (board := self._board.arrange(arrangement)) is not self._board:
            self._desk.do(board_edits.change_board(self._desk.session, board), label)

    def _each(self, gesture: Callable[[Arrangement, Group], Arrangement], label: str) -> None:
        arrangement = self._board.arrangement
        for theme in self._themes:
            arrangement = gesture(arrangement, self._board.group(theme))
        self._arrange(arrangement, label)

    def _drop(self) -> None:
        self._each(gestures.drop_theme, "Drop Theme")
        self.said.emit("Dropped. It is listed under “Not in the draft”.")

    def _shift(self, step: int) -> None:
        """A theme that is not told comes in at the end."""
        position, draft = self._board.position(self._themes[0]), self._board.draft
        end = len(draft.sentences) if draft else 0
        self._pin(self._themes[:1], end if position is None else position + step)

    def _pin(self, themes: Sequence[Theme], position: int) -> None:
        board = self._board
        arrangement = board.arrangement
        for step, theme in enumerate(themes):
            arrangement = gestures.pin_theme(arrangement, board.group(theme), position + step)
        self._arrange(arrangement, "Pin Theme")

    def _split(self) -> None:
        board, theme = self._board, self._themes[0]
        leaving = [row.sentence for row in self._list.selected if row.sentence]
        split = gestures.split_theme(board.arrangement, board.group(theme), leaving)
        self._arrange(split, "Split Theme")

    def _join(self) -> None:
        first, *others = self._themes
        if others:
            self._put([BoardRow("", theme=theme) for theme in others], first)
        else:
            self._carry([BoardRow("", theme=first)])

    def _carry(self, rows: Sequence[BoardRow] = ()) -> None:
        self._carried = list(rows or self._list.selected)
        what = "move it into" if self._carried[0].sentence else "join it with"
        self.prompted.emit(f"Click the theme to {what}, or go to it and press Return.")
        self._list.setFocus()
        self.enable()

    def _put_down(self) -> None:
        # The draft may have caught up with an earlier gesture since they were picked up.
        held = ((row, self._board.theme_of(row.key)) for row in self._carried if row.key)
        carried, target = [replace(row, theme=theme) for row, theme in held], self._themes[0]
        if any(row.theme is not target for row in carried):
            self.cancel()
            self._put(carried, target)

    def _put(self, rows: Sequence[BoardRow], target: Theme) -> None:
        """Sentences move into `target`, and whole themes join it."""
        board = self._board
        arrangement, into = board.arrangement, board.group(target)
        for row in rows:
            if row.theme is None or row.theme is target or row.key in into.sentences:
                continue
            held = (group for group in arrangement.groups if row.key in group.sentences)
            old = board.group(row.theme)
            if arrangement is not board.arrangement:  # an earlier row may have changed it
                old = next(held, old)
            if row.sentence:
                arrangement = gestures.move_sentence(arrangement, row.sentence, old, into)
            else:
                arrangement = gestures.join_themes(arrangement, into, old)
            into = next(g for g in arrangement.groups if into.sentences[0] in g.sentences)
        self._arrange(arrangement, "Move Sentence" if rows[0].sentence else "Join Themes")
        self._list.set_open(target, True)
        self._list.select(target.sentences[0])

    def _land(self, landing: Landing) -> None:
        rows, themes = self._list.selected, self._themes
        if landing.into:
            self._put(rows, landing.into)
        elif rows[0].sentence:
            self._split()
        elif landing.is_in_draft:
            positions = [self._board.position(theme) for theme in themes]
            self._pin(
                themes, landing.gap - sum(n is not None and n < landing.gap for n in positions)
            )
        else:
            self._drop()

    def _open_graph(self) -> None:
        session = self._desk.session
        sentences = [row.sentence for row in self._list.selected if row.sentence]
        draft = board_edits.theme_draft(session, self._themes[0], sentences)
        (check_sources if draft.sources[1:] else check_passage)(draft.sources)
        same = (each.id for each in session.drafts.values() if each.theme == draft.theme)
        if (number := next(same, None)) is not None:
            self._desk.show(number)
        else:
            self._desk.do(board_edits.open_theme(session, draft), "Open Theme")
        self.opened.emit()


def _themes_of(rows: Sequence[BoardRow]) -> list[Theme]:
    return list(dict.fromkeys(row.theme for row in rows if row.theme))


def _release(arrangement: Arrangement, theme: Group) -> Arrangement:
    """Its sentences stay together, but Copyfuse decides again whether, where and how to tell it."""
    return gestures.release_theme(arrangement, Group(theme.sentences))
