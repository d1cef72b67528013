"""Reading plain text."""

import re
from itertools import pairwise

from copyfuse.formats.text_source import TextSource
from copyfuse.text.blocks import find_paragraphs

_BROKEN_AT_HYPHEN = re.compile(r"\w--?$")


def read_plain(source: str) -> TextSource:
    read = TextSource(source)
    transcript, done = read.transcript, 0
    for lines, kind in find_paragraphs(source):
        transcript.copy(source[done : lines[0][0]], done)
        transcript.begin(kind)
        for (start, end), (following, _) in pairwise(lines):
            transcript.copy(source[start:end], start)
            if not _BROKEN_AT_HYPHEN.search(source, max(end - 3, start), end):
                transcript.write(" ", end, following)
        start, done = lines[-1]
        transcript.copy(source[start:done], start)
    transcript.copy(source[done:], done)
    return read
