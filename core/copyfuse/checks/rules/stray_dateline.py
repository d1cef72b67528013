"""A wire report's dateline, left inside the story when copy was pasted together."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check

_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’]{2,}(?:[ -][A-ZÀ-Þ][A-ZÀ-Þ.'’]+){0,3}"
_DETAILS = r"(?:, (?:[A-Z][\w.]*|\d{1,4})(?: (?:[A-Z][\w.]*|\d{1,4})){0,2}){0,3}"
_AGENCY = r"\([A-Z][\w ./-]{1,24}\)"
_DASH = r"(?:\s*(?:--|[—–_])|\s+-)\s*"
_DATELINE = re.compile(
    rf"(?:(?:{_CAPITALS}|[A-Z]\w+(?: [A-Z]\w+)?){_DETAILS} ?{_AGENCY}(?:{_DASH}|: )"
    rf"|{_CAPITALS}{_DETAILS}{_DASH}|{_AGENCY}{_DASH})(?=[A-Z\d\"“‘'])"
)


@check(
    "Stray dateline",
    flags=[
        "The port reopened on Monday. OSLO (Reuters) - Ferries are running again.",
        "The port reopened on Monday.\n\nBERGEN, Norway, May 4 — Ferries are running again.",
    ],
    passes=[
        "OSLO (Reuters) - The port reopened on Monday. Ferries are running again.",
        "The port reopened. NATO — which uses it — was pleased.",
    ],
)
def stray_dateline(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        match = _DATELINE.match(story.text, line.start, line.start + 120)
        if match and not line.after_break:
            yield Fault(
                (line.start, line.start + len(match[0].rstrip())),
                "A dateline belongs at the top of the story, not here.",
                match[0],
                Replacement(*match.span(), ""),
            )
