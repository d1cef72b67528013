"""Comments on a story's words, and the replies to them."""

import re
from dataclasses import dataclass

from copyfuse.text.formatting import Signature

_LAST_WORD, _FIRST_WORD = re.compile(r"\S+(?=[ \t]*\Z)"), re.compile(r"\s*(\S+)")
_LONGEST_WORD = 100


@dataclass(frozen=True, slots=True)
class Comment:
    by: Signature
    text: str
    id_in_file: str = ""  # if it is one of a Word file's own


@dataclass(frozen=True, slots=True)
class Thread:
    """A comment on code points `start` up to `end`, and then its replies."""

    start: int
    end: int
    comments: tuple[Comment, ...]
    is_resolved: bool = False


def on_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The range without the space around it. A comment on a bare place is on the word there."""
    if (words := text[start:end]).strip():
        return end - len(words.lstrip()), start + len(words.rstrip())
    if before := _LAST_WORD.search(text, max(start - _LONGEST_WORD, 0), start):
        start = before.start()
    word = _FIRST_WORD.match(text, start)
    return word.span(1) if word else (start, start)
