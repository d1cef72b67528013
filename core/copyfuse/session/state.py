"""A session, and the one way to change it that can be taken back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from copyfuse.session.board import NO_BOARD, Board
from copyfuse.session.draft import Draft, Outcome
from copyfuse.session.marks import Carrier, Mark
from copyfuse.session.sentences import Boundaries
from copyfuse.session.story import Extent, Splice, Story
from copyfuse.text.document import READER_VERSION
from copyfuse.text.sentence import Sentence

# Where a draft's sources are in the story or, once it is accepted, where its sentence is.
Anchors = tuple[Extent, ...]


@dataclass(frozen=True, slots=True)
class Original:
    """The file that the story was read from, as it was then."""

    name: str
    data: bytes = field(repr=False)
    path: str = ""
    reader_version: int = READER_VERSION


@dataclass(frozen=True, slots=True)
class AttachedRecord:
    """The file of facts that the story is written from, such as a box score, as it was then."""

    name: str
    data: bytes = field(repr=False)
    number: int | None = None  # of the story's record in the file, or its first row, once chosen
    decimal: str | None = None  # "." or ",", if the editor had to say
    reader_version: int = READER_VERSION


NO_RECORD = AttachedRecord("", b"")


@dataclass(frozen=True, slots=True)
class Edit:
    """The splices are made in turn; then the rest is set, and a None removes its entry."""

    splices: tuple[Splice, ...] = ()
    drafts: Mapping[int, Draft | None] = field(default_factory=dict)
    anchors: Mapping[int, Anchors | None] = field(default_factory=dict)
    boundaries: Boundaries | None = None
    dismissed: frozenset[str] | None = None
    baseline: str | None = None
    shows: bool = True  # whether its first draft is put on show
    board: Board | None = None
    record: AttachedRecord | None = None  # NO_RECORD detaches it
    marks: tuple[Mark, ...] | None = None


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A session at one moment, safe to hand to another thread. It shares the text, uncopied."""

    lines: tuple[str, ...]
    splices: tuple[Splice, ...]  # those made since the snapshot before
    drafts: Mapping[int, Draft]
    anchors: Mapping[int, Anchors]
    boundaries: Boundaries
    current: int | None
    original: Original | None
    baseline: str
    dismissed: frozenset[str]
    board: Board
    record: AttachedRecord
    marks: tuple[Mark, ...]


@dataclass(eq=False)
class Session:
    story: Story = field(default_factory=Story)
    drafts: dict[int, Draft] = field(default_factory=dict)
    anchors: dict[int, Anchors] = field(default_factory=dict)
    boundaries: Boundaries = field(default_factory=dict)
    current: int | None = None  # the draft on show
    original: Original | None = None
    baseline: str = ""  # a story with no original, as it was before its first accepted edit
    dismissed: frozenset[str] = frozenset()  # the identities of suggestions and findings
    board: Board = NO_BOARD
    record: AttachedRecord = NO_RECORD
    marks: tuple[Mark, ...] = ()
    _splices: list[Splice] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.story.word_count or self.drafts or self.board.reports or self.record.data)

    @property
    def next_draft_id(self) -> int:
        return max(self.drafts, default=0) + 1

    @property
    def kept_drafts(self) -> dict[int, Draft]:
        """Those worth saving. One that was only looked at stays for the sake of undo alone."""
        return {n: d for n, d in self.drafts.items() if not d.only_seen or n == self.current}

    def apply(self, edit: Edit) -> Edit:
        """Returns the edit that takes this one back, which holds only what changed."""
        anchors, boundaries = dict(self.anchors), self.boundaries
        disturbed = set(edit.anchors)
        restore_boundaries = edit.boundaries is not None
        inverses, baseline = [], edit.baseline
        carrier = Carrier(self.story, self.marks)
        for splice in edit.splices:
            if baseline is None and not edit.drafts and splice.old == self.story.whole:
                baseline = ""  # another story, whose tracked changes must not show this one
            carrier.carry(splice)
            inverses.append(self.story.apply(splice))
            self._splices.append(splice)
            disturbed |= self._carry_anchors(splice)
            restore_boundaries |= self._carry_boundaries(splice)
        inverse = Edit(
            tuple(reversed(inverses)),
            {number: self.drafts.get(number) for number in edit.drafts},
            {number: anchors.get(number) for number in disturbed},
            boundaries if restore_boundaries else None,
            None if edit.dismissed is None else self.dismissed,
            None if baseline is None else self.baseline,
            edit.shows,
            edit.board and self.board,
            edit.record and self.record,
            self.marks if carrier.has_disturbed or edit.marks is not None else None,
        )
        self.marks = carrier.marks() if edit.marks is None else edit.marks
        self.record = edit.record or self.record
        self.board = edit.board or self.board
        if edit.dismissed is not None:
            self.dismissed = edit.dismissed
        if baseline is not None:
            self.baseline = baseline
        for number, draft in edit.drafts.items():
            if draft is None:
                del self.drafts[number]
            else:
                self.drafts[number] = draft
        for number, extents in edit.anchors.items():
            if extents is None:
                del self.anchors[number]
            else:
                self.anchors[number] = extents
        if edit.boundaries is not None:
            self.boundaries = edit.boundaries
        if edit.drafts and edit.shows:
            self.current = next(iter(edit.drafts))
        if self.current not in self.drafts:
            self.current = None
        return inverse

    def settle(
        self, number: int, sentences: tuple[Sentence, ...], parser_version: str, outcome: Outcome
    ) -> None:
        """Take the engine's answer, unless the draft has moved on or has its wording already."""
        draft = self.drafts.get(number)
        if draft is None or draft.sources != tuple(sentence.text for sentence in sentences):
            return
        picked, answers = 0, draft.is_answered_by(outcome)
        if answers and draft.settled and draft.option and not draft.sentences:
            # A suggestion came with its wordings but no graph. The one on show stays on show.
            shown = draft.option.wording.text
            if shown not in (option.wording.text for option in outcome.options):
                outcome = replace(outcome, options=(draft.option, *outcome.options), conflict=None)
            picked = [option.wording.text for option in outcome.options].index(shown)
        elif draft.settled or not (answers or outcome.rough):
            return
        else:
            picked = draft.place_in(outcome)
        self.drafts[number] = replace(
            draft,
            sentences=sentences,
            parser_version=parser_version,
            outcome=outcome,
            picked=picked,
        )

    def snapshot(self) -> Snapshot:
        splices, self._splices = tuple(self._splices), []
        drafts = self.kept_drafts
        return Snapshot(
            tuple(self.story.lines),
            splices,
            drafts,
            {number: self.anchors[number] for number in drafts},
            self.boundaries,
            self.current,
            self.original,
            self.baseline,
            self.dismissed,
            self.board,
            self.record,
            self.marks,
        )

    def _carry_anchors(self, splice: Splice) -> set[int]:
        """Returns the drafts whose anchors the opposite splice might not put back."""
        disturbed = set()
        for number, extents in self.anchors.items():
            if splice.spares(Extent(extents[0].start, extents[-1].end)):
                continue
            if any(extent.touches(splice.old) for extent in extents):
                disturbed.add(number)
            self.anchors[number] = tuple(map(splice.carry_extent, extents))
        return disturbed

    def _carry_boundaries(self, splice: Splice) -> bool:
        start, end = splice.old
        disturbed = any(start <= place <= end for place in self.boundaries)
        self.boundaries = {
            splice.carry(place): begins
            for place, begins in self.boundaries.items()
            if not start <= place < end
        }
        return disturbed
