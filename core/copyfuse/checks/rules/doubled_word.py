"""The same word or words twice running."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d]+(?: [^\W\d]+){0,3})( \1)(?![\w'’-])", re.IGNORECASE)
_MEANT = {"had", "that", "very", "so", "no", "is", "her", "really", "many", "bye", "ha", "in"}


@check(
    "Doubled word",
    flags=["The jury heard the the tape.", "She flew to Oslo on Monday on Monday."],
    passes=["She had had enough.", "They flew to Bora Bora.", "He said that that was all."],
)
def doubled_word(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for match in _DOUBLED.finditer(story.text, *line.place):
            if match[1].lower() not in _MEANT and not match[2].istitle():
                message = f"“{match[1]}” appears twice."
                yield Fault(match.span(), message, match[0], Replacement(*match.span(2), ""))
