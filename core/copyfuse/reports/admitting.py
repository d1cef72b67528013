"""Add a sentence to a story with all that it leans on and every answer to it, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.answers import Side
from copyfuse.reports.arrangement import Settings
from copyfuse.reports.cancelling import CancelCheck
from copyfuse.reports.context import Pick
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.layout import DraftLayout
from copyfuse.reports.material import Material
from copyfuse.reports.repetition import Repetition, Told, repetition
from copyfuse.reports.telling import Teller, Telling, as_written
from copyfuse.reports.themes import Cluster
from copyfuse.reports.updates import Updates
from copyfuse.text.wording import count_words

Story = tuple[Pick, ...]

_DEEPEST = 4  # sentences that each wait for the next
_MOST_FOR_A_THEME = 3
_MOST_COMPARED = 4
_OPENING = 2  # sentences, in which a report tells the main news
_REPLIES_TRIED = 4
_MAY_REPEAT = 0.8  # in kinship, a sentence of its own report
_WORTH_COMPARING, _WORTH_READING = 0.12, 0.45  # in kinship


@dataclass(frozen=True, eq=False)
class Gate:
    """Each answer is the longer story, or else why there is none."""

    material: Material
    themes: Sequence[Cluster]
    layout: DraftLayout
    teller: Teller
    updates: Updates
    settings: Settings
    check_cancel: CancelCheck

    @cached_property
    def theme_of(self) -> dict[Excerpt, Cluster]:
        return {member: theme for theme in self.themes for member in theme.members}

    def admit(self, story: Story, excerpt: Excerpt) -> Story | ThemeStatus:
        longer = self._with(story, excerpt, (), None)
        return longer if isinstance(longer, ThemeStatus) else self.fault(story, longer) or longer

    def fault(self, story: Story, longer: Story) -> ThemeStatus | None:
        """Why the story cannot be changed so, once it is laid out."""
        lines = self.layout.lines(longer)
        if sum(line.words for line in lines) > self.settings.max_words:
            return ThemeStatus.NO_ROOM
        adrift = {line.pick.main for line in lines if line.is_adrift}
        if adrift and adrift - {ln.pick.main for ln in self.layout.lines(story) if ln.is_adrift}:
            return ThemeStatus.NEEDS_CONTEXT
        return None

    def retold(self, story: Story, pick: Pick, new: Pick) -> Story:
        """With `new` in place of `pick`, if the story is none the worse for it."""
        changed = tuple(new if other is pick else other for other in story)

        def debts(picks: Story) -> int:
            return sum(len(list(self.owed(picks, each))) for each in picks)

        return story if self.fault(story, changed) or debts(changed) > debts(story) else changed

    def owed(self, story: Story, pick: Pick) -> Iterator[Side]:
        """The answers to it that the story lacks. One that is out of date is owed no longer."""
        answers, told = self.material.answers, [s for p in story for s in p.telling.sources]
        for source in pick.telling.sources:
            for side in answers.to(source, pick.is_lead):
                self.check_cancel()
                if answers.is_heard(side, told):
                    continue
                found = None if side[0].is_outright else self.repetition(story, side[0].excerpt)
                is_made = found and found.repeated and not found.fresh
                if not is_made and not all(self.updates.overtaker(r.excerpt) for r in side):
                    yield side

    def answered(
        self, story: Story, pick: Pick, side: Side, waiting: tuple[Excerpt, ...] = ()
    ) -> Story | ThemeStatus:
        """With one of the replies, and if possible one that does not go over old ground."""
        replies = [reply.excerpt for reply in side[:_REPLIES_TRIED]]
        if replies[1:]:
            replies.sort(key=lambda reply: bool(self.repetition(story, reply).repeated))
        reason = ThemeStatus.UNANSWERED
        for reply in replies:
            longer = self._with(story, reply, waiting, pick.theme)
            if not isinstance(longer, ThemeStatus):
                longer = self.fault(story, longer) or longer
            if not isinstance(longer, ThemeStatus):
                return longer
            reason = _blamed(longer, reason)
        return reason

    def bar(self, story: Story, excerpt: Excerpt) -> ThemeStatus | None:
        """Why it could not be told, whatever came with it."""
        is_sound = self.material.standing(excerpt).is_printable
        if not is_sound or not self.layout.calendar_of(story).can_mend(excerpt):
            return ThemeStatus.NEEDS_CONTEXT
        return ThemeStatus.OVERTAKEN if self.updates.overtaker(excerpt) else None

    def repetition(self, story: Story, excerpt: Excerpt) -> Repetition:
        pool, theme = self.material.pool, self.theme_of[excerpt]

        def nearness(pick: Pick) -> float:
            kinship = max(pool.kinship(excerpt, source) for source in pick.telling.sources)
            return kinship + (pick.theme is theme) + (pick.is_lead and excerpt.number < _OPENING)

        def read(pick: Pick) -> Told:
            """Reporters seldom repeat themselves, and unlike sentences need no close reading."""
            is_own = [source.report for source in pick.telling.origins] == [excerpt.report]
            is_retold = pick.theme is theme or (pick.is_lead and excerpt.number < _OPENING)
            is_close = is_retold or pick is nearest[0] or nearness(pick) >= _WORTH_READING
            return Told(
                pick.telling.sentence, is_own, is_close and not is_own, is_retold and not is_own
            )

        near = (pick for pick in story if nearness(pick) >= _WORTH_COMPARING)
        nearest = sorted(near, key=nearness, reverse=True)[:_MOST_COMPARED]
        for pick in nearest[:1]:
            is_read = pick.main.report == excerpt.report and nearness(pick) >= _MAY_REPEAT
            if is_read and self.material.repeats(excerpt, pick.main):
                return Repetition(frozenset(excerpt.sentence.words), frozenset())
        told = [pick.telling.sentence for pick in story]
        return repetition(self.material.critic, excerpt.sentence, list(map(read, nearest)), told)

    def _with(
        self, story: Story, excerpt: Excerpt, waiting: tuple[Excerpt, ...], answers: Cluster | None
    ) -> Story | ThemeStatus:
        self.check_cancel()
        theme, context = self.theme_of[excerpt], self.layout.context
        own = [pick for pick in story if pick.theme is theme]
        is_closed = theme.group.wanted is False or len(own) >= _MOST_FOR_A_THEME
        is_told = any(excerpt in pick.telling.origins for pick in story)
        if is_closed or is_told or excerpt in waiting or len(waiting) >= _DEEPEST:
            return ThemeStatus.NEEDS_CONTEXT
        if sum(count_words(pick.telling.sentence.text) for pick in story) > self.settings.max_words:
            return ThemeStatus.NO_ROOM
        if not isinstance(telling := self._telling(story, excerpt, answers), Telling):
            return telling
        waiting = (*waiting, excerpt)
        while earlier := next(context.lacking(excerpt, story), None):
            if isinstance(longer := self._with(story, earlier, waiting, None), ThemeStatus):
                return _blamed(longer, ThemeStatus.NEEDS_CONTEXT)
            story = longer
        if not any(excerpt in pick.telling.sources for pick in story):
            story = (*story, Pick(theme, telling, answers=answers))
        return self._completed(story, Pick(theme, telling), waiting)

    def _completed(
        self, story: Story, pick: Pick, waiting: tuple[Excerpt, ...]
    ) -> Story | ThemeStatus:
        """With what the sentence announces, and the answers to it."""
        report = self.material.pool.reports[pick.main.report]
        if self.material.standing(pick.main).announces:
            sequel = report[pick.main.number + 1]
            if sequel not in waiting and not any(sequel is other.main for other in story):
                if isinstance(longer := self._with(story, sequel, waiting, None), ThemeStatus):
                    return _blamed(longer, ThemeStatus.NEEDS_CONTEXT)
                story = longer
        for side in list(self.owed(story, pick)):
            is_coming = any(reply.excerpt in waiting for reply in side)
            if not is_coming and side in self.owed(story, pick):
                if isinstance(longer := self.answered(story, pick, side, waiting), ThemeStatus):
                    return longer
                story = longer
        return story

    def _telling(
        self, story: Story, excerpt: Excerpt, answers: Cluster | None
    ) -> Telling | ThemeStatus:
        if not self.material.standing(excerpt).is_printable:
            return ThemeStatus.NEEDS_CONTEXT
        if answers:  # told whole, even if it goes over the allegation again
            return self.bar(story, excerpt) or as_written(excerpt)
        found = self.repetition(story, excerpt)
        if not found.repeated:
            is_further = any(pick.theme is self.theme_of[excerpt] for pick in story)
            if is_further and not found.fresh:
                return ThemeStatus.REPEATS
            return self.bar(story, excerpt) or as_written(excerpt)
        can_trim = self.settings.mode is Mode.EVERYTHING
        can_trim = can_trim and excerpt not in self.material.answers.replies
        telling = self.teller.trimmed(excerpt, found.repeated, found.fresh) if can_trim else None
        if telling is None:
            return ThemeStatus.REPEATS
        # An old figure does not spoil the rest of its sentence, once it has been cut.
        bar = self.bar(story, excerpt)
        is_mended = bar is ThemeStatus.OVERTAKEN and self.updates.is_current_without(
            excerpt, telling
        )
        return telling if is_mended else bar or telling


def _blamed(reason: ThemeStatus, otherwise: ThemeStatus) -> ThemeStatus:
    return reason if reason is ThemeStatus.NO_ROOM else otherwise
