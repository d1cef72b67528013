"""Go on as the lead's reporter did, to give a combined story its thread.

A sentence is refused here only for a grave reason, as all that follows it may rest on it.
"""

from collections.abc import Iterator

from copyfuse.reports.admitting import Gate, Story
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt

_THREAD = 0.6  # of the budget
_MOST_MISSES = 3  # sentences, after which the thread is lost
_RESTING = 2  # sentences that may rest on the one before them
_COLOUR = 2.0  # in news value


def followed(gate: Gate, story: Story, lead: Excerpt) -> Story:
    """The longest thread in which every answer can be told too."""
    threads = reversed(list(_threads(gate, story, lead)))
    return next(filter(None, (_answered(gate, thread, len(story)) for thread in threads)), story)


def _threads(gate: Gate, story: Story, lead: Excerpt) -> Iterator[Story]:
    misses = 0
    for excerpt in gate.material.pool.reports[lead.report][lead.number + 1 :]:
        gate.check_cancel()
        words = sum(line.words for line in gate.layout.lines(story))
        if words >= _THREAD * gate.settings.max_words or misses >= _MOST_MISSES:
            return
        theme = gate.theme_of[excerpt]
        is_told = any(pick.theme is theme for pick in story)
        if is_told or theme.group.wanted is False or _can_be_spared(gate, story, excerpt):
            continue
        if isinstance(longer := gate.go_on(story, excerpt), ThemeStatus):
            misses += 1
        else:
            yield (story := longer)


def _can_be_spared(gate: Gate, story: Story, excerpt: Excerpt) -> bool:
    """It is colour or a repeat, and the sentences just after it do without it."""
    news, report = gate.material.news, gate.material.pool.reports[excerpt.report]
    if gate.material.standing(report[excerpt.number - 1]).announces:
        return False
    if news[excerpt] >= _COLOUR and not gate.repetition(story, excerpt).repeated:
        return False
    following = report[excerpt.number + 1 :][:_RESTING]
    return not any(
        news[later] >= _COLOUR and excerpt in gate.layout.context.lacking(later, story)
        for later in following
    )


def _answered(gate: Gate, story: Story, start: int) -> Story | None:
    """The sentences before `start` stay whether answered or not, so they are only left room."""
    for number, pick in enumerate(story):
        for side in list(gate.owed(story, pick)):
            longer = gate.answered(story, pick, side) if side in gate.owed(story, pick) else story
            if not isinstance(longer, ThemeStatus):
                story = longer
            elif number >= start or longer is ThemeStatus.NO_ROOM:
                return None
    return story
