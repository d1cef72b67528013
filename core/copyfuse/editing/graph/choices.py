"""What the editor has asked for. Everything points at characters, never at word numbers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import Literal, Self

from copyfuse.text.span import Span


class ArcKind(StrEnum):
    ROOT = "root"  # this word leads the result
    SOURCE = "source"  # a dependency in a source sentence
    MERGE = "merge"  # two units are the same thing or event
    JOIN = "join"  # a way to attach one sentence to another
    GRAFT = "graft"  # a phrase moved under a word of another sentence
    NOVEL = "novel"  # a short cut inside one sentence, past words that are cut


@dataclass(frozen=True, slots=True)
class ArcKey:
    """Names an arc by the text at its ends. A merge has no label, and its earlier end as head."""

    kind: ArcKind
    head: Span | None
    dependent: Span
    label: str = ""

    @classmethod
    def merge(cls, one: Span, other: Span) -> Self:
        """Pinning this adds the merge, if it was not proposed."""
        return cls(ArcKind.MERGE, min(one, other), max(one, other))


@dataclass(frozen=True, slots=True)
class Reattachment:
    """A corrected parse: `word` hangs from `head`, as `label` or else as it did before."""

    word: Span
    head: Span
    label: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """Source words that stay side by side, after the words and marks of a joint."""

    words: Span
    joint: tuple[str, ...] = ()
    form: str = ""  # of its first word, if that is changed, as "said" is to "saying"


@dataclass(frozen=True, slots=True)
class Rearrangement:
    """An order that the editor asked for. The sentence must be one of its `ways`."""

    description: str
    ways: tuple[tuple[Run, ...], ...]  # such as with commas round a moved phrase, and without
    connectives: frozenset[str] = frozenset()  # the editor's own, which no source gives
    cuts: frozenset[Span] = frozenset()  # made for its sake, as a frame's are, and released with it

    def has(self, words: Span) -> bool:
        return any(run.words.overlaps(words) for way in self.ways for run in way)


class Mode(StrEnum):
    EVERYTHING = "everything"
    COMMON = "common"


WishKind = Literal["pin", "forbid", "keep", "cut", "order", "max_words", "max_chars"]


@dataclass(frozen=True, slots=True)
class Wish:
    """One choice that can take part in a clash, and be released."""

    kind: WishKind
    target: ArcKey | Span | Rearrangement | int


@dataclass(frozen=True, slots=True)
class Choices:
    pins: frozenset[ArcKey] = frozenset()
    forbids: frozenset[ArcKey] = frozenset()
    keep: frozenset[Span] = frozenset()
    cut: frozenset[Span] = frozenset()
    reattachments: tuple[Reattachment, ...] = ()
    max_words: int | None = None
    max_chars: int | None = None
    mode: Mode = Mode.EVERYTHING
    focus: str = ""  # what the piece is about, which steers what a limit spares
    reorder: bool = False  # whether shortening may move a phrase
    # Each was made from the one before, so only the last binds.
    rearrangements: tuple[Rearrangement, ...] = ()

    def pin(self, arc: ArcKey) -> Self:
        return replace(self, pins=self.pins | {arc}, forbids=self.forbids - {arc})

    def forbid(self, arc: ArcKey) -> Self:
        return replace(self, pins=self.pins - {arc}, forbids=self.forbids | {arc})

    def mark_keep(self, words: Span) -> Self:
        return replace(self, keep=self.keep | {words}, cut=self.cut - {words})

    def mark_cut(self, words: Span) -> Self:
        return replace(self, keep=self.keep - {words}, cut=self.cut | {words})

    def reattach(self, change: Reattachment) -> Self:
        others = tuple(old for old in self.reattachments if old.word != change.word)
        return replace(self, reattachments=(*others, change))

    def rearrange(self, change: Rearrangement) -> Self:
        """An order settles how the sentences are joined, so it takes over from pins on that."""
        earlier = (old for old in self.rearrangements if old != change)
        return replace(self, pins=self.pins_on_words, rearrangements=(*earlier, change))

    def release(self, target: ArcKey | Span | Wish) -> Self:
        """Take back a pin, forbid or mark, or any one wish."""
        if isinstance(target, Wish):
            if isinstance(target.target, int):
                words = target.kind == "max_words"
                return replace(self, max_words=None) if words else replace(self, max_chars=None)
            if isinstance(target.target, Rearrangement):
                earlier = tuple(takewhile(target.target.__ne__, self.rearrangements))
                return self.with_only(earlier)
            target = target.target
        if isinstance(target, ArcKey):
            return replace(self, pins=self.pins - {target}, forbids=self.forbids - {target})
        return replace(self, keep=self.keep - {target}, cut=self.cut - {target})

    def with_only(self, earlier: tuple[Rearrangement, ...]) -> Self:
        """Release the later orders, and the cuts that they made."""
        eased = replace(self, rearrangements=earlier)
        return replace(eased, cut=self.cut - (self.dropped - eased.dropped))

    @property
    def pins_on_words(self) -> frozenset[ArcKey]:
        """Those that do not say how the sentences are joined."""
        return frozenset(key for key in self.pins if key.kind in (ArcKind.MERGE, ArcKind.SOURCE))

    @property
    def order(self) -> Rearrangement | None:
        return self.rearrangements[-1] if self.rearrangements else None

    @property
    def dropped(self) -> frozenset[Span]:
        """The cuts that an order made, and for which there is still no place."""
        made = [words for order in self.rearrangements for words in order.cuts]
        return frozenset(
            words
            for words in self.cut
            if any(map(words.overlaps, made)) and not self.rearrangements[-1].has(words)
        )

    @property
    def has_limit(self) -> bool:
        return self.max_words is not None or self.max_chars is not None

    @property
    def leaves_out(self) -> bool:
        """Whether the solver, and not the editor, decides what goes."""
        return self.has_limit or self.mode is Mode.COMMON

    @property
    def wishes(self) -> list[Wish]:
        """In a fixed order, so that a clash is always explained the same way."""
        wishes = [Wish("pin", arc) for arc in sorted(self.pins, key=repr)]
        wishes += [Wish("forbid", arc) for arc in sorted(self.forbids, key=repr)]
        wishes += [Wish("keep", span) for span in sorted(self.keep)]
        wishes += [Wish("cut", span) for span in sorted(self.cut)]
        if self.order:
            wishes.append(Wish("order", self.order))
        if self.max_words is not None:
            wishes.append(Wish("max_words", self.max_words))
        if self.max_chars is not None:
            wishes.append(Wish("max_chars", self.max_chars))
        return wishes


NO_CHOICES = Choices()
