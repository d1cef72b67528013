"""Where a place in the editor's text lies in the file that it was read from."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from copyfuse.formats.documents import source_of
from copyfuse.text.document import Document, Format

_LINE_END = re.compile(r"(?<!\r)\r+\n|[\r\n]")


def lines_and_columns(document: Document, places: Sequence[int]) -> list[tuple[int, int]]:
    """Both counted from 1. Unless the file is text or Markdown, the lines are the story's own."""
    source = document.text
    if document.format in (Format.TEXT, Format.MARKDOWN):
        read = source_of(document)
        source, places = read.source, [read.transcript.starts[place] for place in places]
    starts = [0, *(match.end() for match in _LINE_END.finditer(source))]
    lines = [bisect_right(starts, place) for place in places]
    return [(line, place - starts[line - 1] + 1) for line, place in zip(lines, places, strict=True)]
