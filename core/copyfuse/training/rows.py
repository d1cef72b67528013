"""Teaching rows: sentences, the edits that are right for them, and marks on others."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.models.notation import Task
from copyfuse.text.span import Span
from copyfuse.training.corpora import read_rows

_TASKS = {
    "neighbours": Task.JOIN,
    "overlap": Task.JOIN,
    "join to a limit": Task.JOIN,
    "graft": Task.JOIN,
    "common": Task.COMMON,
    "cut": Task.CUT,
    "split": Task.SPLIT,
}
# The files of the first, plainer layout, with the kind of their rows.
_SEED_FILES = {"joins.jsonl": "neighbours", "overlaps.jsonl": "overlap", "cuts.jsonl": "cut"}
_COPIED = re.compile(r"\{(\d):(\d+):(\d+)\}")
NOTHING, UNCERTAIN = "none", "?"  # in place of an antecedent
# In place of a turn. Without a trap the sentence would read well, and be false.
TRAP, PADDING = -1, 0
NEEDLESS, NEEDED = "needless", "needed"  # of a trim; any other is "spare"


@dataclass(frozen=True, slots=True)
class MarkedEdit:
    """A score from 1 to 5, and faults: False, Garbled, a fact Lost, Repetitive."""

    text: str
    score: int
    faults: str


@dataclass(frozen=True, slots=True)
class Stretch:
    """Characters of a sentence that a sub-editor cuts first (1), next (2) or last (3)."""

    start: int
    end: int
    turn: int  # or TRAP or PADDING


@dataclass(frozen=True, slots=True)
class Seams:
    """What came of putting a story together from the sentences of several reports."""

    parted: frozenset[int]  # the sentences that no longer follow the one that they did
    adrift: tuple[Span, ...]  # words that point at something which has not been told
    clinging: tuple[Span, ...]  # words that need the very sentence that came before them
    passing: tuple[bool, ...]  # whether each says how things stand, or what is to come


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    kind: str
    sources: tuple[str, ...]
    references: tuple[str, ...] = ()  # best first
    marks: tuple[MarkedEdit, ...] = ()
    same: tuple[tuple[str, str], ...] = ()  # a later mention, and the earlier one that it means
    apart: bool | None = None  # whether a sub-editor would rather not join them
    new: tuple[Span, ...] | None = None  # what each sentence says and the other does not
    stretches: tuple[Stretch, ...] = ()
    padded: bool = False  # whether its stretches tell padding from what goes first
    news: tuple[int, ...] = ()  # of each sentence of a story
    ties: tuple[tuple[int, str, int], ...] = ()  # one sentence, how it stands to another, and that
    overtaken: tuple[bool, ...] = ()  # whether each of two reports is out of date beside the other
    seams: Seams | None = None
    trims: tuple[tuple[Span, str], ...] = ()  # stretches of a story, each with a verdict

    @property
    def task(self) -> Task | None:
        """None for a story, an update or padding, which the drafter has no part in."""
        return _TASKS.get(self.kind)

    @property
    def has_limit(self) -> bool:
        return self.kind in {"cut", "join to a limit", "graft"}


def read_teaching(paths: Sequence[Path], stories: Mapping[str, Sequence[str]]) -> Iterator[Row]:
    """A row on a corpus's sentences holds only their places, and its edits as spans of them."""
    for path in paths:
        for fields in read_rows(path):
            if "kind" not in fields:
                yield from _seed_row(fields, _SEED_FILES[path.name])
            elif "story" not in fields:
                yield _row(fields, fields["sources"])
            elif fields["story"] in stories:
                usual = 1 if fields["kind"] in {"cut", "padding"} else 2
                end = fields["at"] + (len(fields.get("news", ())) or fields.get("length", usual))
                yield _row(fields, stories[fields["story"]][fields["at"] : end])


def teaching_files(folder: Path, pattern: str) -> list[Path]:
    if found := sorted(folder.glob(pattern)):
        return found
    raise CopyfuseError(f"There are no teaching rows in {folder / pattern}.")


def stories_in(*paths: Path) -> dict[str, Sequence[str]]:
    return {row["id"]: row["sentences"] for p in paths if p.is_file() for row in read_rows(p)}


def seed_files(folder: Path) -> list[Path]:
    return [folder / name for name in _SEED_FILES]


def _row(fields: Mapping[str, Any], sources: Sequence[str]) -> Row:
    def written(edit: str) -> str:
        return _COPIED.sub(lambda span: sources[int(span[1])][int(span[2]) : int(span[3])], edit)

    return Row(
        fields["id"],
        fields["kind"],
        tuple(sources),
        tuple(map(written, fields.get("references", ()))),
        tuple(
            MarkedEdit(written(text), score, faults)
            for text, score, faults in fields.get("marks", ())
        ),
        tuple((later, earlier) for later, earlier in fields.get("same", ())),
        fields.get("apart"),
        tuple(Span(*span) for span in fields["new"]) if "new" in fields else None,
        tuple(Stretch(*stretch) for stretch in fields.get("stretches", ())),
        fields.get("padded", False),
        tuple(fields.get("news", ())),
        tuple((one, tie, other) for one, tie, other in fields.get("ties", ())),
        tuple(fields.get("overtaken", ())),
        trims=tuple((Span(*place), verdict) for *place, verdict in fields.get("trims", ())),
    )


def _seed_row(fields: Mapping[str, Any], kind: str) -> Iterator[Row]:
    """Forced joins of pairs that are not worth joining taught the drafter bad habits."""
    if fields.get("worth_joining", True):
        sources = fields.get("sources") or [fields["source"]]
        yield Row(fields["id"], kind, tuple(sources), tuple(fields["references"][:1]))
