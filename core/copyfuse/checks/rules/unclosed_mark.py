"""A bracket or quotation mark without its partner."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copyfuse.checks.quoted import opens
from copyfuse.checks.reading import Reading, paragraphs
from copyfuse.checks.rule import Fault, check

_MARK = re.compile(r"[()“”\"]")
_NUMBERING_OR_INCHES = re.compile(r"(?:(?<!\w)\w\)|:-?\)|\d[\"”])\Z")


@check(
    "Unclosed bracket or quotation",
    flags=["The fee (about £40 was waived.", "It was a disgrace,” she said."],
    passes=[
        "The fee (about £40) was waived.",
        "She said: “We lost.\n\n“We will be back.”",
        "He is 6' 2\" tall.",
        "The shelf is 9” deep.",
        "“We had 6” of rain,” she said.",
        "They must a) pay and b) leave.",
    ],
)
def unclosed_mark(story: Reading) -> Iterator[Fault]:
    text, places = story.text, paragraphs(story.lines)
    for (start, end), (following, _) in pairwise([*places, (len(text), len(text))]):
        for at in _unpaired(text, start, end):
            # A speech of several paragraphs opens each and closes only the last.
            if text[at] in "()”" or text[following : following + 1] not in {"“", '"'}:
                what = "bracket" if text[at] in "()" else "quotation mark"
                about = text[max(start, at - 10) : at + 10]
                yield Fault((at, at + 1), f"This {what} has no partner.", about)


def _unpaired(text: str, start: int, end: int) -> list[int]:
    brackets: list[int] = []
    quotes: list[int] = []
    strays: list[int] = []
    may_be_inches = False  # the mark that closed the last quotation
    for match in _MARK.finditer(text, start, end):
        at, mark = match.start(), match[0]
        waiting = brackets if mark in "()" else quotes
        if mark == "“" and text.endswith((". ", "? ", "! "), start, at):
            quotes[:] = [at]  # the next paragraph of a speech, run on
        elif waiting and mark not in "(“":
            waiting.pop()
            may_be_inches = text[at - 1].isdigit() if waiting is quotes else may_be_inches
        elif may_be_inches and mark in '”"' and not opens(text, at):
            may_be_inches = text[at - 1].isdigit()
        elif not _NUMBERING_OR_INCHES.search(text, max(start, at - 2), at + 1):
            (strays if mark in ")”" else waiting).append(at)
    return sorted(strays + brackets + quotes)
