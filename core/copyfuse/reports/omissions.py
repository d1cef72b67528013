"""What the reports say and the story does not, so that the editor need not hunt for it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from textwrap import shorten

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.admitting import Gate
from copyfuse.reports.choosing import Chooser
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt

_MOST_LISTED = 5
_MOST_READ = 8  # to find that many which are not in the story in other words
_QUOTED = 110  # characters
_A_FACT = 3  # words of news
_HEADINGS = {
    ThemeStatus.OVERTAKEN: "Left out as overtaken by another report",
    ThemeStatus.UNANSWERED: "Left out, as the answer to it could not be told",
    ThemeStatus.NEEDS_CONTEXT: "Left out, as it cannot be used out of context",
}


def omissions(gate: Gate, chooser: Chooser) -> Iterator[str]:
    story = chooser.story
    for pick in story:
        if owed := [side[0].excerpt for side in gate.owed(story, pick)]:
            claim = shorten(pick.telling.sentence.text, 45, placeholder="…")
            yield f"“{claim}” has an answer that is not in the story: {_listed(owed)}"
    untold = {status: list[Excerpt]() for status in ThemeStatus}
    for theme in chooser.ranked:
        status = chooser.status(theme)
        blamed = (member for member in theme.members if chooser.refused.get(member) is status)
        untold[status].append(next(blamed, theme.members[0]))
    if long := untold[ThemeStatus.NO_ROOM]:
        fresh = (e for e in long[:_MOST_READ] if not gate.repetition(story, e).repeated)
        if listed := [*islice(fresh, _MOST_LISTED), *long[_MOST_READ:]]:
            yield f"Left out for length, the most important first: {_listed(listed)}"
    for status, heading in _HEADINGS.items():
        # In a full story these would hardly have been told anyway.
        if untold[status] and not (long and status is ThemeStatus.NEEDS_CONTEXT):
            yield f"{heading}: {_listed(untold[status])}"
    if not long and gate.settings.mode is Mode.EVERYTHING:
        repeats = (e for e, status in chooser.refused.items() if status is ThemeStatus.REPEATS)
        if partly := [e for e in repeats if len(gate.repetition(story, e).fresh) >= _A_FACT]:
            yield f"Left out, as its details could not be parted from a repeat: {_listed(partly)}"


def _listed(excerpts: Sequence[Excerpt]) -> str:
    quoted = "; ".join(
        f"“{shorten(excerpt.sentence.text, _QUOTED, placeholder='…')}” ({excerpt.report})"
        for excerpt in excerpts[:_MOST_LISTED]
    )
    more = len(excerpts) - _MOST_LISTED
    return quoted + f"; and {more} more" * (more > 0) + "."
