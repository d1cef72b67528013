"""One edit in the making: its sources, the editor's choices and the wordings found for them."""

import re
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Self

from copyfuse.graph.choices import ArcKey, Choices, Wish
from copyfuse.result import Conflict, Result
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording

_TOKEN = re.compile(r"(\s*)(\w+|\S)")


class DraftKind(StrEnum):
    FUSION = "fusion"


@dataclass(frozen=True, slots=True)
class Option:
    """A `Version` without the engine's objects, so that it can be stored."""

    wording: Wording
    arcs: frozenset[ArcKey]
    warnings: tuple[str, ...] = ()
    left_out: tuple[Span, ...] = ()
    proven_best: bool = True


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the engine answered to `choices`."""

    choices: Choices
    options: tuple[Option, ...]
    conflict: Conflict | None = None
    stale: tuple[Wish, ...] = ()

    @classmethod
    def of(cls, choices: Choices, result: Result) -> Self:
        options = tuple(
            Option(v.wording, v.solution.keys, v.warnings, v.left_out, v.solution.proven_best)
            for v in result.versions
        )
        return cls(choices, options, result.conflict, result.stale)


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

    @property
    def settled(self) -> bool:
        return self.outcome is not None and self.outcome.choices == self.choices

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
        """`text` with the source of each word. What the editor typed has none."""
        found = self.option.wording if self.option else Wording(())
        return found if found.text == self.text else _traced(self.text, found)

    def pick(self, option: int) -> Self:
        return replace(self, picked=option, by_hand=False)

    def write(self, text: str) -> Self:
        return replace(self, hand_edit=text, by_hand=True)

    def excerpt(self, span: Span) -> str:
        return self.sources[span.source][span.start : span.end]


def _traced(text: str, model: Wording) -> Wording:
    """`text` in pieces, of which those that are whole pieces of `model` keep their source."""
    known = [(n, word) for n, p in enumerate(model.pieces) for _, word in _TOKEN.findall(p.text)]
    tokens = list(_TOKEN.finditer(text))
    matcher = SequenceMatcher(
        None, [word.lower() for _, word in known], [t[2].lower() for t in tokens], autojunk=False
    )
    runs: dict[int, list[int]] = {}
    for old, new, size in matcher.get_matching_blocks():
        for step in range(size):
            runs.setdefault(known[old + step][0], []).append(new + step)
    whole = {}
    for number, run in runs.items():
        typed, piece = text[tokens[run[0]].start(2) : tokens[run[-1]].end()], model.pieces[number]
        if typed.lower() == piece.text.lower():
            whole[run[0]] = (run[-1], Piece(typed, piece.source, tokens[run[0]][1]))
    pieces, at = [], 0
    while at < len(tokens):
        last, piece = whole.get(at, (at, Piece(tokens[at][2], None, tokens[at][1])))
        pieces.append(piece)
        at = last + 1
    return Wording(tuple(pieces))
