"""What a keystroke changed, and whether it belongs to the same undo step as the one before."""

from copyfuse.session.story import Extent, Place, Splice


def splice_between(old: str, new: str, cursor: Place) -> Splice | None:
    """`old` and `new` are whole lines, from the cursor's on."""
    # Text that repeats could have changed in several places; the cursor says which.
    head = _shared(old[: cursor.column], new[: cursor.column])
    tail = _shared(old[head:][::-1], new[head:][::-1])
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    head = _shared(old, new)
    start = Place(cursor.line, 0).after(old[:head])
    return None if old == new else Splice(Extent(start, start.after(old[head:])), new[head:])


def _shared(one: str, other: str) -> int:
    """How many characters the two start with in common."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def continues(last: Splice | None, splice: Splice) -> bool:
    """Whether `splice` is the next key in typing one word, or in one run of deletions."""
    if last is None or len(last.text) > 1:
        return False
    if not splice.text:
        return not last.text and last.old.start in splice.old
    follows = splice.old == (last.new.end, last.new.end) and len(splice.text) == 1
    return follows and bool(last.text) and (splice.text.isspace() or not last.text.isspace())
