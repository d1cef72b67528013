"""A result as plain data for JSON, with the source of every word."""

from collections.abc import Sequence
from typing import Any

from copyfuse.editing.result import Result
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording


def wording_as_json(sources: Sequence[str], wording: Wording) -> dict[str, Any]:
    """Places count code points from 0. A word or mark written at a joint has a null source."""
    words = [
        {
            "text": piece.text,
            "start": start,
            "end": end,
            "source": _span_as_json(sources, piece.source) if piece.source else None,
        }
        for start, end, piece in wording.placed()
    ]
    return {"text": wording.text, "sources": list(sources), "words": words}


def result_as_json(result: Result) -> dict[str, Any]:
    """The best version in full, and the others' texts. Raises ConflictError if there is none."""
    sources = [sentence.text for sentence in result.graph.forest.sentences]
    return {
        "text": result.text,
        "alternatives": result.alternatives,
        "warnings": result.warnings,
        "left_out": [_span_as_json(sources, span) for span in result.best.left_out],
    } | wording_as_json(sources, result.best.wording)


def _span_as_json(sources: Sequence[str], span: Span) -> dict[str, Any]:
    text = sources[span.source][span.start : span.end]
    return {"sentence": span.source, "start": span.start, "end": span.end, "text": text}
