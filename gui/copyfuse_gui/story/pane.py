"""The Story pane: which sentences are chosen, and how they are highlighted."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QTextCharFormat
from PySide6.QtWidgets import QTextEdit, QToolTip, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.session import changes, edits, locks
from copyfuse.session.draft import DraftKind
from copyfuse.session.remarks import RemarkKind
from copyfuse.session.sentences import sentences_in, sentences_near
from copyfuse.session.story import Extent, Place
from copyfuse.text.messages import counted
from copyfuse.text.span import Span
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story.changes import Changes
from copyfuse_gui.story.comment_rail import CommentRail
from copyfuse_gui.story.comments import Comments
from copyfuse_gui.story.counts import Counts
from copyfuse_gui.story.find_bar import FindBar
from copyfuse_gui.story.margin import Margin, inks
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.story.typesetter import Typesetter
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

# Characters. Far more than can be fused, and few enough to split into sentences at once.
_LONGEST_SELECTION = 20_000


class StoryPane(QWidget):
    said = Signal(str)

    def __init__(
        self,
        desk: Desk,
        review: Review,
        structure: Structure,
        actions: Actions,
        settings: QSettings,
    ) -> None:
        super().__init__()
        self.box = StoryBox(desk, actions)
        self.changes = Changes(desk, self.box, structure, actions)
        self.comments = Comments(desk, self.box, actions, settings)
        self.rail = CommentRail(self.box, self.comments, actions)
        self.counts = Counts(desk, self.box, structure, actions, settings)
        marked = (self.changes, self.comments, self.counts)
        self.margin = Margin(self.box, desk, review, structure, *marked)
        self.rail.resized.connect(self.margin.leave_room)
        self.finder = FindBar(desk, self.box, actions)
        self._typesetter = Typesetter(self.box, structure)
        self._desk, self._review, self._structure = desk, review, structure
        self._gathered: set[Extent] = set()
        self._lit: Collection[Span] = ()
        self._count = controls.label(look="muted")
        self._count.setMinimumWidth(1)
        name = controls.label("Story", "heading")
        title = controls.header(name, self._count, None, self.counts.gauge)
        self.setLayout(controls.column(title, self.finder, self.rail))
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self.refresh)
        for signal in (self.box.cursorPositionChanged, self.box.selectionChanged, desk.changed):
            signal.connect(self._soon.start)
        desk.drafts_changed.connect(self._soon.start)
        desk.spliced.connect(self.forget_gathered)
        desk.replaced.connect(self.forget_gathered)
        self.box.clicked.connect(self._open_edit_at)
        self.box.gathered.connect(self.gather)
        follow = controls.soon(self, self.refresh, 30)
        for signal in (
            review.changed,
            self.finder.changed,
            self.changes.changed,
            self.comments.changed,
            self.counts.changed,
            structure.changed,
            self.box.verticalScrollBar().valueChanged,
        ):
            signal.connect(follow)
        for signal in (structure.changed, self.box.verticalScrollBar().valueChanged):
            signal.connect(controls.soon(self, self._set_type, 0))
        for said in (self.finder.said, self.changes.said, self.comments.said, self.counts.said):
            said.connect(self.said)
        review.reached.connect(self.reveal_remark)
        self.box.viewport().installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._soon.start()
        elif isinstance(event, QHelpEvent):
            place = self.box.place_at(event.pos())
            remark = self._review.at(place)
            tip = controls.tip(remark.message) if remark and not remark.suggestion else ""
            tip = tip or self.box.tip_at(event.pos())
            if not tip and locks.is_locked(self._desk.session, Extent(place, place)):
                tip = controls.tip("Locked: no suggestion or cut to length will lose these words.")
            QToolTip.showText(event.globalPos(), tip, self.box)
            return True
        return False

    def sentences_to_fuse(self) -> list[Extent]:
        """Those gathered or selected. One alone is taken with the next, or the last but one."""
        session = self._desk.session
        chosen = self._chosen()
        if len(chosen) == 1:
            near = sentences_near(session.story, session.boundaries, chosen[0])
            after = [sentence for sentence in near if sentence.start >= chosen[0].end]
            before = [sentence for sentence in near if sentence.end <= chosen[0].start]
            body = (s for s in after[:1] + before[-1:] if not self._structure.other_kind(s))
            chosen = sorted(chosen + list(body)[:1])
        self._structure.check_body(chosen)
        if len(chosen) < 2:
            raise CopyfuseError("Select two or more sentences in the story, then fuse them.")
        return chosen

    def sentences_to_shorten(self) -> list[Extent]:
        if not (chosen := self._chosen()):
            raise CopyfuseError("Put the cursor in a sentence, or select a passage, to shorten it.")
        self._structure.check_body(chosen)
        return chosen

    def gather(self, place: Place | None = None) -> None:
        """Add the sentence at `place` or the cursor to those to be fused, or take it out again."""
        session = self._desk.session
        at = place or self.box.selection.start
        self._gathered ^= set(sentences_in(session.story, session.boundaries, Extent(at, at)))
        self.refresh()

    def forget_gathered(self) -> None:
        self._gathered = set()
        self._soon.start()

    def light_sources(self, spans: Collection[Span]) -> None:
        self._lit = spans
        self.refresh()

    def reveal_draft(self) -> None:
        session = self._desk.session
        if session.current is not None:
            self.box.reveal(session.anchors[session.current][0])

    def select(self, extent: Extent) -> None:
        self.box.select(extent)

    def recolour(self) -> None:
        self.finder.recolour()
        self.refresh()

    def reveal_remark(self) -> None:
        if remark := self._review.current:
            self.box.reveal(remark.home)

    def keep_in_view(self) -> None:
        """The lines wrap anew when the story's width changes."""
        if not self.box.viewport().rect().adjusted(0, 0, 0, -120).contains(self.box.cursorRect()):
            self.box.centerCursor()

    def refresh(self) -> None:
        session, palette = self._desk.session, colours()
        self._set_type()
        self._review.analysis.look_at(self.box.visible_lines)
        try:
            chosen = self._chosen()
        except CopyfuseError:
            chosen = []
        several = f" · {len(chosen)} sentences chosen" * (len(chosen) > 1)
        self._count.setText(counted(session.story.word_count, "word") + several)
        self.counts.refresh()
        # The faintest wash shows where the sentences end, so that a wrong break can be seen.
        washes = [(s, palette.note_wash if s in self._gathered else palette.window) for s in chosen]
        if draft := self._desk.draft:
            washes += [
                (extent, palette.of_source(n)[1] if draft.accepted is None else palette.merge_wash)
                for n, extent in enumerate(session.anchors[draft.id])
                if extent not in self._gathered
            ]
            places = (edits.place_in_story(session, draft, span) for span in self._lit)
            washes += [(extent, palette.glow) for extent in places if extent]
        elif self.changes.is_listed:
            change = None if self.changes.is_behind else self.changes.current
            washes = [(part.old, palette.merge_wash) for part in (change.parts if change else ())]
        elif remark := self._review.current:
            washes = [wash for wash in washes if wash[0] in self._gathered]
            washes += [(extent, inks(remark.kind)[1]) for extent in remark.marked]
        marks = [self.box.wash(*wash) for wash in washes]
        if draft and draft.kind is DraftKind.SHORTENING:
            gone = (edits.place_in_story(session, draft, span) for span in changes.struck(draft))
            marks += [self.box.strike(extent, palette.cut) for extent in gone if extent]
        lines = self.box.visible_lines
        found = self.rail.highlights(lines) + self.finder.highlights(lines)
        found += self._overset(lines)
        self.box.setExtraSelections(marks + self._locks() + found + self._underlines())
        self.margin.update()
        self.rail.arrange()

    def _set_type(self) -> None:
        while self._typesetter.set(self.box.visible_lines):
            self.margin.update()

    def _overset(self, lines: range) -> list[QTextEdit.ExtraSelection]:
        """The first word that there is no room for. The margin marks the rest."""
        start, story = self.counts.overset, self._desk.session.story
        if start is None or start.line not in lines:
            return []
        word = story.lines[start.line][start.column :].partition(" ")[0]
        return [self.box.wash(Extent(start, start.after(word)), colours().cut_wash)]

    def _locks(self) -> list[QTextEdit.ExtraSelection]:
        lines, palette, marks = self.box.visible_lines, colours(), []
        for lock in locks.locks(self._desk.session):
            if lock.start.line < lines.stop and lock.end.line >= lines.start:
                rule = QTextCharFormat.UnderlineStyle.SingleUnderline
                marks.append(self.box.underline(lock, palette.graft, rule))
                marks[-1].format.setBackground(QColor(palette.graft_wash))
        return marks

    def _underlines(self) -> list[QTextEdit.ExtraSelection]:
        lines, wavy = self.box.visible_lines, QTextCharFormat.UnderlineStyle.WaveUnderline
        return [
            self.box.underline(remark.home, inks(remark.kind)[0], wavy)
            for remark in self._review.shown
            if remark.kind is RemarkKind.FINDING and remark.home.start.line in lines
        ]

    def _chosen(self) -> list[Extent]:
        session, cursor = self._desk.session, self.box.textCursor()
        if cursor.selectionEnd() - cursor.selectionStart() > _LONGEST_SELECTION:
            raise CopyfuseError(
                "That is too much for one edit. Select less, or cut the whole story to a length."
            )
        if len(self._gathered) > 1 and not cursor.hasSelection():
            return sorted(self._gathered)
        selected = sentences_in(session.story, session.boundaries, self.box.selection)
        return sorted({*selected, *self._gathered})

    def _open_edit_at(self, place: Place) -> None:
        self.forget_gathered()
        session, here = self._desk.session, Extent(place, place)
        if session.current is None:
            self._review.select(self._review.at(place))
            return
        found = [n for n in session.kept_drafts if any(map(here.overlaps, session.anchors[n]))]
        if found and session.current not in found:
            self._desk.show(max(found))
