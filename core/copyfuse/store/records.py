"""A session's values as plain JSON and back. docs/session-format.md describes the shapes."""

import json
from dataclasses import asdict
from typing import Any

from copyfuse.editing.graph.choices import (
    ArcKey,
    ArcKind,
    Choices,
    Mode,
    Rearrangement,
    Reattachment,
    Run,
    Wish,
)
from copyfuse.editing.result import Conflict
from copyfuse.session.draft import Option, Outcome
from copyfuse.session.marks import Mark, MarkKind
from copyfuse.session.story import Extent, Place
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording

Json = Any


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def extent_from(record: Json) -> Extent:
    start, end = record
    return Extent(Place(*start), Place(*end))


def mark_record(mark: Mark) -> Json:
    return [mark.kind.value, mark.extent, mark.message]


def mark_from(record: Json) -> Mark:
    kind, extent, message = record
    return Mark(extent_from(extent), MarkKind(kind), message)


def sentence_record(sentence: Sentence) -> Json:
    return {"text": sentence.text, "words": [asdict(word) for word in sentence.words]}


def sentence_from(record: Json) -> Sentence:
    return Sentence(record["text"], tuple(Word(**word) for word in record["words"]))


def choices_record(choices: Choices) -> Json:
    return {
        "pins": _arcs_record(choices.pins),
        "forbids": _arcs_record(choices.forbids),
        "keep": [_span_record(span) for span in sorted(choices.keep)],
        "cut": [_span_record(span) for span in sorted(choices.cut)],
        "reattachments": [
            [_span_record(r.word), _span_record(r.head), r.label] for r in choices.reattachments
        ],
        "max_words": choices.max_words,
        "max_chars": choices.max_chars,
        "mode": choices.mode.value,
        "focus": choices.focus,
        "reorder": choices.reorder,
        "rearrangements": list(map(_rearrangement_record, choices.rearrangements)),
    }


def choices_from(record: Json) -> Choices:
    return Choices(
        pins=frozenset(map(_arc_from, record["pins"])),
        forbids=frozenset(map(_arc_from, record["forbids"])),
        keep=frozenset(Span(*span) for span in record["keep"]),
        cut=frozenset(Span(*span) for span in record["cut"]),
        reattachments=tuple(
            Reattachment(Span(*word), Span(*head), label)
            for word, head, label in record["reattachments"]
        ),
        max_words=record["max_words"],
        max_chars=record["max_chars"],
        mode=Mode(record["mode"]),
        focus=record["focus"],
        reorder=record["reorder"],
        # Formats 1 to 3 have none.
        rearrangements=tuple(map(_rearrangement_from, record.get("rearrangements", ()))),
    )


def outcome_record(outcome: Outcome | None) -> Json:
    if outcome is None:
        return None
    conflict = outcome.conflict
    return {
        "choices": choices_record(outcome.choices),
        "options": [_option_record(option) for option in outcome.options],
        "conflict": conflict
        and {"message": conflict.message, "wishes": list(map(_wish_record, conflict.wishes))},
        "stale": list(map(_wish_record, outcome.stale)),
        "method": outcome.method,
        "rough": outcome.rough,
    }


def outcome_from(record: Json) -> Outcome | None:
    if record is None:
        return None
    conflict = record["conflict"]
    return Outcome(
        choices_from(record["choices"]),
        tuple(map(_option_from, record["options"])),
        conflict and Conflict(tuple(map(_wish_from, conflict["wishes"])), conflict["message"]),
        tuple(map(_wish_from, record["stale"])),
        record["method"],
        record["rough"],
    )


def wording_record(wording: Wording) -> Json:
    return [[piece.before, piece.text, _span_record(piece.source)] for piece in wording.pieces]


def wording_from(record: Json) -> Wording:
    return Wording(tuple(Piece(text, at and Span(*at), before) for before, text, at in record))


def _option_record(option: Option) -> Json:
    return {
        "pieces": wording_record(option.wording),
        "arcs": _arcs_record(option.arcs),
        "warnings": option.warnings,
        "left_out": [_span_record(span) for span in option.left_out],
        "proven_best": option.proven_best,
    }


def _option_from(record: Json) -> Option:
    return Option(
        wording_from(record["pieces"]),
        frozenset(map(_arc_from, record["arcs"])),
        tuple(record["warnings"]),
        tuple(Span(*span) for span in record["left_out"]),
        record["proven_best"],
    )


def _wish_record(wish: Wish) -> Json:
    match wish.target:
        case ArcKey() as arc:
            return [wish.kind, _arc_record(arc)]
        case Span() as span:
            return [wish.kind, _span_record(span)]
        case Rearrangement() as order:
            return [wish.kind, _rearrangement_record(order)]
        case limit:
            return [wish.kind, limit]


def _wish_from(record: Json) -> Wish:
    kind, target = record
    if kind in ("pin", "forbid"):
        return Wish(kind, _arc_from(target))
    if kind == "order":
        return Wish(kind, _rearrangement_from(target))
    return Wish(kind, Span(*target) if kind in ("keep", "cut") else target)


def _rearrangement_record(order: Rearrangement) -> Json:
    return {
        "description": order.description,
        "ways": [[[_span_record(r.words), r.joint, r.form] for r in way] for way in order.ways],
        "connectives": sorted(order.connectives),
    }


def _rearrangement_from(record: Json) -> Rearrangement:
    ways = tuple(
        tuple(Run(Span(*words), tuple(joint), form) for words, joint, form in way)
        for way in record["ways"]
    )
    return Rearrangement(record["description"], ways, frozenset(record["connectives"]))


def _arcs_record(arcs: frozenset[ArcKey]) -> Json:
    return sorted(map(_arc_record, arcs), key=repr)


def _arc_record(arc: ArcKey) -> Json:
    return [arc.kind.value, _span_record(arc.head), _span_record(arc.dependent), arc.label]


def _arc_from(record: Json) -> ArcKey:
    kind, head, dependent, label = record
    return ArcKey(ArcKind(kind), head and Span(*head), Span(*dependent), label)


def _span_record(span: Span | None) -> Json:
    return span and [span.source, span.start, span.end]
