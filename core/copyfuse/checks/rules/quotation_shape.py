"""Straight quotation marks and apostrophes among curly ones, or the reverse."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.quoted import DOUBLE, QUOTATION_MARK, SINGLE, opens
from copyfuse.checks.reading import Reading, paragraphs
from copyfuse.checks.rule import Fault, check

_STRAIGHTENED = str.maketrans("“”‘’", "\"\"''")
_CLEAR_HABIT = 2


@check(
    "Curly or straight quotation marks",
    flags=["“We’ll be back,” the mayor said. “It isn't over.”"],
    passes=['"We\'ll be back," the mayor said.', "“He’s tall,” she said. He is 6' 2\" tall."],
)
def quotation_shape(story: Reading) -> Iterator[Fault]:
    """One finding a paragraph, whose fix mends it all."""
    text = story.text
    closing = {each.end - 1 for quoted in story.quotations for each in quoted.with_inner()}
    found = (QUOTATION_MARK.finditer(text, *place) for place in paragraphs(story.all_lines))
    runs = [[m.start() for m in run if m.start() in closing or not _measures(m)] for run in found]
    ways = [_shape(text[at]) for marks in runs for at in marks]
    way, why = way_to_follow(story.style.quotation_shape, ways, _CLEAR_HABIT)
    for marks in runs:
        if way and (odd := [at for at in marks if _shape(text[at]) != way]):
            mended = list(text[odd[0] : odd[-1] + 1])
            for at in odd:
                mended[at - odd[0]] = _reshaped(text, at)
            fix = Replacement(odd[0], odd[-1] + 1, "".join(mended))
            message = f"{why} {way} quotation marks and apostrophes."
            yield Fault((odd[0], odd[0] + 1), message, way, fix)


def _measures(mark: re.Match[str]) -> bool:
    """Feet and inches."""
    before, after = (mark.string[at : at + 1] for at in (mark.start() - 1, mark.end()))
    return before.isdigit() and not after.isalpha()


def _shape(mark: str) -> str:
    return "straight" if mark in "\"'" else "curly"


def _reshaped(text: str, at: int) -> str:
    if _shape(text[at]) == "curly":
        return text[at].translate(_STRAIGHTENED)
    return (DOUBLE if text[at] == '"' else SINGLE)[0 if opens(text, at) else 1]
