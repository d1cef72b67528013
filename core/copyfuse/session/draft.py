"""One edit in the making: its sources, the editor's choices and the wordings found for them."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from typing import Self

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices, Wish
from copyfuse.editing.result import Conflict, Result, Rewording
from copyfuse.reports.report import ReportPlace
from copyfuse.session.tracing import traced
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording, count_words, sentence_by_sentence

_FINISHED = re.compile(r"[.!?…:][\"'”’»)\]]*$")


class DraftKind(StrEnum):
    FUSION = "fusion"
    SHORTENING = "shortening"  # of one sentence, or of a run of them that stay apart


@dataclass(frozen=True, slots=True)
class Option:
    """A `Version` without the engine's objects, so that it can be stored."""

    wording: Wording
    arcs: frozenset[ArcKey]
    warnings: tuple[str, ...] = ()
    left_out: tuple[Span, ...] = ()
    proven_best: bool = True

    @property
    def joins(self) -> frozenset[ArcKey]:
        """How the sentences are put together, whatever is cut from them."""
        return frozenset(key for key in self.arcs if key.kind in (ArcKind.JOIN, ArcKind.ROOT))


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the engine answered to `choices`."""

    choices: Choices
    options: tuple[Option, ...]
    conflict: Conflict | None = None
    stale: tuple[Wish, ...] = ()
    method: str = "joint"
    rough: bool = False  # found in a hurry, to be seen until the full answer comes

    @classmethod
    def of(cls, draft: "Draft", result: Result, *, rough: bool = False) -> Self:
        options = tuple(
            Option(v.wording, v.solution.keys, v.warnings, v.left_out, v.solution.proven_best)
            for v in result.versions
        )
        return cls(draft.choices, options, result.conflict, result.stale, draft.method, rough)


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    sources: tuple[str, ...]
    kind: DraftKind = DraftKind.FUSION
    choices: Choices = field(default_factory=Choices)
    sentences: tuple[Sentence, ...] = ()  # the sources, once parsed
    parser_version: str = ""
    outcome: Outcome | None = None  # lags behind `choices` while a solve is under way
    picked: int = 0
    hand_edit: str | None = None
    by_hand: bool = False  # the hand edit, and not the picked option, is the sentence
    accepted: str | None = None  # what was last put into the story
    method: str = "joint"  # the name of a `shortening.Method`
    gaps: tuple[str, ...] = ()  # the space after each source of a passage, but the last
    theme: tuple[ReportPlace, ...] = ()  # where the sources are, if in reports and not in the story
    only_seen: bool = False  # opened, but neither steered nor accepted

    @property
    def settled(self) -> bool:
        return self.outcome is not None and self.is_answered_by(self.outcome)

    def is_answered_by(self, outcome: Outcome) -> bool:
        asked = (outcome.choices, outcome.method)
        return not outcome.rough and asked == (self.choices, self.method)

    @property
    def options(self) -> tuple[Option, ...]:
        return self.outcome.options if self.outcome else ()

    @property
    def option(self) -> Option | None:
        return self.options[self.picked] if self.options else None

    @property
    def text(self) -> str:
        if self.by_hand and self.hand_edit is not None:
            return self.hand_edit
        return self.option.wording.text if self.option else ""

    @property
    def wording(self) -> Wording:
        """`text` with the source of each word. A word that is in no source has none."""
        return self.traced(self.text)

    def traced(self, text: str) -> Wording:
        found = self.option.wording if self.option else Wording(())
        return found if found.text == text else traced(text, found, self.sources)

    @property
    def copy(self) -> str:
        """`text` as it goes into the story, where a passage keeps its paragraph breaks."""
        if not any("\n" in gap for gap in self.gaps):
            return self.text.strip()
        pieces = list(self.wording.pieces)
        copied = [(n, piece.source.source) for n, piece in enumerate(pieces) if piece.source]
        for (last, one), (first, other) in pairwise(copied):
            gap = max(self.gaps[one:other], key=lambda gap: gap.count("\n"), default="")
            spaces = [n for n in range(last + 1, first + 1) if pieces[n].before]
            if "\n" in gap and spaces:
                ends = (n for n in spaces if _FINISHED.search(Wording(tuple(pieces[:n])).text))
                at = next(ends, spaces[-1])
                pieces[at] = replace(pieces[at], before=gap)
        return Wording(tuple(pieces)).text.strip()

    @property
    def excess(self) -> tuple[int, str] | None:
        """By how many words or characters `text` is over the limit, if it is."""
        for size, limit, unit in (
            (count_words(self.text), self.choices.max_words, "word"),
            (len(self.text), self.choices.max_chars, "character"),
        ):
            if limit and size > limit:
                return size - limit, unit
        return None

    @property
    def rewordings(self) -> tuple[Rewording, ...]:
        """A passage is read a sentence at a time, and only where it has changed."""
        if self.kind is DraftKind.FUSION:
            is_cut = self.choices.leaves_out or bool(self.choices.cut)
            return (Rewording(self.sources, self.text, is_cut),)
        parts = sentence_by_sentence(self.wording).items()
        changed = ((n, part.text) for n, part in parts if part.text != self.sources[n])
        return tuple(Rewording((self.sources[n],), text, is_cut=True) for n, text in changed)

    def place_in(self, outcome: Outcome) -> int:
        """Which of a new answer's options to show: a cut leaves the chosen join as it was."""
        if not (self.outcome and self.option and self.picked) or self.kind is not DraftKind.FUSION:
            return 0
        before, after = self.outcome.choices, outcome.choices
        if replace(before, keep=after.keep, cut=after.cut) != after:
            return 0
        joins = [option.joins for option in outcome.options]
        return joins.index(self.option.joins) if self.option.joins in joins else 0

    def pick(self, option: int) -> Self:
        return replace(self, picked=option, by_hand=False)

    def write(self, text: str) -> Self:
        return replace(self, hand_edit=text, by_hand=True)

    def excerpt(self, span: Span) -> str:
        return self.sources[span.source][span.start : span.end]
