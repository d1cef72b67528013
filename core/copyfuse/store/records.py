"""The shapes of a session's values as JSON. docs/session-format.md describes them."""

import datetime
import json

from cattrs import override

from copyfuse.editing.graph.choices import ArcKey, Choices, Rearrangement, Reattachment, Run, Wish
from copyfuse.reports.arrangement import Settings
from copyfuse.reports.dates import DateQuestion
from copyfuse.reports.draft import DisputedFigure, DraftSentence, DraftWord, Figure, ThemeStatus
from copyfuse.reports.report import ReportPlace
from copyfuse.session.draft import Option
from copyfuse.session.length import Target
from copyfuse.session.marks import Mark, StoryThread
from copyfuse.store.saved_json import Codec, Json
from copyfuse.text.comments import Comment
from copyfuse.text.document import Block
from copyfuse.text.formatting import Signature
from copyfuse.text.sentence import Word
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording

_LARGEST = 2**31 - 1  # that Qt takes for a whole number
_TARGETS: dict[str, type] = {
    "pin": ArcKey,
    "forbid": ArcKey,
    "keep": Span,
    "cut": Span,
    "order": Rearrangement,
    "max_words": int,
    "max_chars": int,
}

_codec = Codec()
read, write = _codec.read, _codec.write


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _count(data: Json) -> int:
    """Every whole number counts or places something."""
    if type(data) is not int or not 0 <= data <= _LARGEST:
        raise ValueError("a number is out of range")
    return data


def _wish(data: Json) -> Wish:
    kind, target = data
    return Wish(kind, read(target, _TARGETS[kind]))


def _comment(data: Json) -> Comment:
    *by, text, id_in_file = data
    return Comment(read(by, Signature), read(text, str), read(id_in_file, str))


_codec.shape(int, _count)
_codec.shape(datetime.date, datetime.date.fromisoformat, datetime.date.isoformat)
_codec.shape(datetime.time, datetime.time.fromisoformat, datetime.time.isoformat)
for _kind in (
    Span,
    ArcKey,
    Reattachment,
    Run,
    Signature,
    Target,
    Block,
    ReportPlace,
    DateQuestion,
    Figure,
):
    _codec.as_list(_kind)

# The story
_codec.as_list(Mark, "kind", "extent", "message")
_codec.shape(Comment, _comment, lambda each: [*write(each.by), each.text, each.id_in_file])
_codec.as_object(StoryThread, is_resolved=override(rename="resolved"))

# An edit
_codec.as_sparse_object(Word)
_codec.as_object(Rearrangement, optional=["cuts"])
_codec.as_object(Choices, optional=["rearrangements"])  # formats 1 to 3 have none
_codec.shape(Wish, _wish, lambda wish: [wish.kind, write(wish.target)])
_codec.as_list(Piece, "before", "text", "source")
_codec.shape(
    Wording,
    lambda data: Wording(read(data, tuple[Piece, ...])),
    lambda wording: write(wording.pieces, tuple[Piece, ...]),
)
_codec.as_object(Option, wording=override(rename="pieces"))

# The board
_codec.as_sparse_object(Settings)
_codec.shape(ThemeStatus, lambda name: ThemeStatus[name.upper()], lambda own: own.name.lower())
_codec.shape(
    DisputedFigure,
    lambda data: DisputedFigure(read(data, tuple[Figure, ...])),
    lambda clash: write(clash.figures, tuple[Figure, ...]),
)
_codec.as_list(DraftWord, "before", "text", "source")
# A sentence's theme is stored as its place among the draft's, which the draft swaps in and out.
_codec.as_object(
    DraftSentence, theme=override(struct_hook=lambda own, _: own, unstruct_hook=lambda own: own)
)
