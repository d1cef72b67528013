"""Single quotation marks where double are the rule, or the reverse."""

from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.quoted import DOUBLE, SINGLE
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check

_SWAPPED = str.maketrans(DOUBLE + SINGLE, SINGLE + DOUBLE)
_SPEECH = 5  # words


@check(
    "Single or double quotation marks",
    flags=[
        "“We will be back in May,” the mayor said. ‘I doubt that very much indeed,’ said a driver."
    ],
    passes=[
        "“We will be back, and ‘back’ means for good,” the mayor said.",
        "“We will be back in May,” the mayor said. She called it a ‘pause’.",
        "“We will be back in May,” said the drivers’ leader, who joined in the ’90s.",
    ],
)
def quotation_marks(story: Reading) -> Iterator[Fault]:
    text, ruling = story.text, story.style.quotation_marks
    # Without a sheet, only speech counts: many writers keep single marks for a term.
    found = [q for q in story.quotations if ruling or len(text[q.start : q.end].split()) >= _SPEECH]
    ways = ["double" if text[quoted.start] in DOUBLE else "single" for quoted in found]
    way, why = way_to_follow(ruling, ways)
    for quoted, own in zip(found, ways, strict=True):
        if way and own != way:
            marks = {each.start for each in quoted.with_inner()}
            marks |= {each.end - 1 for each in quoted.with_inner() if each.is_closed}
            words = enumerate(text[quoted.start : quoted.end], quoted.start)
            swapped = "".join(c.translate(_SWAPPED) if at in marks else c for at, c in words)
            fix = Replacement(quoted.start, quoted.end, swapped)
            yield Fault((quoted.start, quoted.start + 1), f"{why} {way} quotation marks.", own, fix)
