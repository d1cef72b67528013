"""The comments of a Rich Text file. Each is written after its words, and names where they start."""

import datetime
from collections.abc import Callable

from copyfuse.formats.imported.paragraphs import CommentMark
from copyfuse.formats.imported.rtf_groups import RtfGroup
from copyfuse.text.comments import Comment
from copyfuse.text.formatting import Signature


def comment_marks(document: RtfGroup, text_of: Callable[[RtfGroup], str]) -> dict[int, CommentMark]:
    """By the `id` of the group at which each mark stands."""
    marks: dict[int, CommentMark] = {}
    starts: dict[str, RtfGroup] = {}
    author = thread = ""
    for group in document.find("atrfstart", "atrfend", "atnauthor", "annotation"):
        if group.name == "atrfstart":
            starts[_value(group)] = group
        elif group.name == "atrfend":
            marks[id(group)] = CommentMark(_value(group))
        elif group.name == "atnauthor":
            author = text_of(group)
        else:
            details = {part.name: _value(part) for part in group.groups}
            name = details.get("atnref") or f"unnamed {len(marks)}"
            by = Signature(author or "Unknown author", _date(details.get("atndate", "")))
            comment, author = Comment(by, text_of(group)), ""
            if thread and "atnparent" in details:  # replies come straight after what they answer
                marks[id(group)] = CommentMark(name, comment, thread)
            else:
                marks[id(starts.get(name, group))] = CommentMark(thread := name, comment)
    return marks


def _value(group: RtfGroup) -> str:
    return b"".join(m for m in group.members if isinstance(m, bytes)).decode("latin-1").strip()


def _date(packed: str) -> str:
    """From the lowest bit up: minute, hour, day, month and years since 1900."""
    try:
        bits = int(packed)
        day = (1900 + (bits >> 20 & 511), bits >> 16 & 15, bits >> 11 & 31)
        return datetime.datetime(*day, bits >> 6 & 31, bits & 63).isoformat()
    except ValueError:
        return ""
