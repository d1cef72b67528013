"""Add a sentence to a story with all that it leans on and every answer to it, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.answers import Reply, Side
from copyfuse.reports.arrangement import Settings
from copyfuse.reports.cancelling import CancelCheck
from copyfuse.reports.context import Pick
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.layout import DraftLayout
from copyfuse.reports.material import Material
from copyfuse.reports.proofing import CHOOSY, LENIENT, REWORDED, misreading
from copyfuse.reports.repetition import Repetition, Told, repetition
from copyfuse.reports.telling import Teller, Telling, as_written
from copyfuse.reports.themes import Cluster
from copyfuse.reports.updates import Updates
from copyfuse.story.seams import Doubts
from copyfuse.text.wording import count_words

Story = tuple[Pick, ...]

_DEEPEST = 4  # sentences that each wait for the next
_MOST_FOR_A_THEME = 3
_MOST_COMPARED = 4
_OPENING = 2  # sentences, in which a report tells the main news
_REPLIES_TRIED = 4
_WORTH_COMPARING, _WORTH_READING = 0.12, 0.45  # in kinship
_SURELY_PASSING = 0.3
_LAGS = 0.2
_OVERNIGHT, _A_WEEK = 1, 7  # days; a morning paper has the news of the day before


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
    tolerance: Doubts = CHOOSY

    @cached_property
    def theme_of(self) -> dict[Excerpt, Cluster]:
        return {member: theme for theme in self.themes for member in theme.members}

    def admit(self, story: Story, excerpt: Excerpt) -> Story | ThemeStatus:
        longer = self._with(story, excerpt, (), None)
        return longer if isinstance(longer, ThemeStatus) else self.fault(story, longer) or longer

    def go_on(self, story: Story, excerpt: Excerpt) -> Story | ThemeStatus:
        """With the next sentence of a reporter's thread, which was written to stand there.

        Its answers are left until later, as the thread may come to them itself.
        """
        if barred := self.bar(story, excerpt):
            return barred
        # What its reporter left unexplained is no fault of the story's.
        pick = Pick(self.theme_of[excerpt], as_written(excerpt), paraphrased=frozenset({excerpt}))
        if fault := self.fault(story, (*story, pick), pick):
            return fault
        if self.material.standing(excerpt).announces:
            sequel = self.material.pool.reports[excerpt.report][excerpt.number + 1]
            if self.theme_of[sequel].group.wanted is False:
                return ThemeStatus.NEEDS_CONTEXT
            return self.go_on((*story, pick), sequel)
        return (*story, pick)

    def fault(self, story: Story, longer: Story, trusted: Pick | None = None) -> ThemeStatus | None:
        """Why the story cannot be changed so, once it is laid out."""
        lines = self.layout.lines(longer)
        if sum(line.words for line in lines) > self.settings.max_words:
            return ThemeStatus.NO_ROOM
        adrift = {line.pick.main for line in lines if line.is_adrift}
        if adrift and adrift - {ln.pick.main for ln in self.layout.lines(story) if ln.is_adrift}:
            return ThemeStatus.NEEDS_CONTEXT
        for number, line in enumerate(lines):
            # The lead and a plain answer are told whatever the critic thinks.
            reply = self.material.answers.replies.get(line.pick.main) if line.pick.answers else None
            is_owed = line.pick.is_lead or (reply and reply.is_plain)
            is_owed = is_owed and line.pick.telling.is_as_written
            if line.pick not in (*story, trusted) and not is_owed:
                self.check_cancel()
                was_told = any(pick.main is line.pick.main for pick in story)
                tolerance = REWORDED if was_told and self.tolerance is CHOOSY else self.tolerance
                if fault := misreading(self.material, lines, number, tolerance):
                    return fault
        return None

    def retold(self, story: Story, pick: Pick, new: Pick) -> Story:
        """With `new` in place of `pick`, if the story is none the worse for it."""
        changed = tuple(new if other is pick else other for other in story)

        def debts(picks: Story) -> int:
            return sum(len(list(self.owed(picks, each))) for each in picks)

        return story if self.fault(story, changed) or debts(changed) > debts(story) else changed

    def owed(self, story: Story, pick: Pick, *, doubtful_too: bool = False) -> Iterator[Side]:
        """The answers to it that the story lacks. One that is out of date is owed no longer."""
        answers, told = self.material.answers, [s for p in story for s in p.telling.sources]
        for source in pick.telling.sources:
            for side in answers.to(source, pick.is_lead):
                self.check_cancel()
                if not (side[0].is_plain or doubtful_too) or answers.is_heard(side, told):
                    continue
                found = None if side[0].is_outright else self.repetition(story, side[0].excerpt)
                is_made = found and found.repeated and not found.fresh
                if not is_made and not all(self.updates.overtaker(r.excerpt) for r in side):
                    yield side

    def answered(
        self, story: Story, pick: Pick, side: Side, waiting: tuple[Excerpt, ...] = ()
    ) -> Story | ThemeStatus:
        """With the reply that takes fewest words, of those that do not go over old ground."""
        found, reason = list[tuple[bool, int, int, Story]](), ThemeStatus.UNANSWERED
        for reply in (reply.excerpt for reply in side[:_REPLIES_TRIED]):
            longer = self._with_reply(story, reply, pick, side[0], waiting)
            if isinstance(longer, ThemeStatus):
                reason = _blamed(longer, reason)
            else:
                is_old = bool(side[1:] and self.repetition(story, reply).repeated)
                found.append((is_old, _words(longer), len(found), longer))
        return min(found)[-1] if found else reason

    def _with_reply(
        self, story: Story, reply: Excerpt, claim: Pick, best: Reply, waiting: tuple[Excerpt, ...]
    ) -> Story | ThemeStatus:
        """Alone if the critic finds it clear so, or else with what led up to it."""
        theme, standing = self.theme_of[reply], self.material.standing(reply)
        is_told = any(reply in pick.telling.origins for pick in story)
        if is_told or theme.group.wanted is False or self.bar(story, reply):
            return ThemeStatus.NEEDS_CONTEXT
        lacking = frozenset(self.layout.context.lacking(reply, story))
        bare = Pick(theme, as_written(reply), paraphrased=lacking)
        # Only a denial is so urgent that it may come between a lead and its sequel.
        can_wait = claim.is_lead and not best.is_outright
        alone = bare if can_wait else replace(bare, answers=claim.theme)
        if standing.announces or self.fault(story, (*story, bare)):
            longer = self._with(story, reply, waiting, claim.theme)
            if not isinstance(longer, ThemeStatus):
                longer = self.fault(story, longer) or longer
            # A plain answer that is a little abrupt is better than none.
            if not isinstance(longer, ThemeStatus) or standing.announces or not best.is_plain:
                return longer
        return self.fault(story, (*story, alone), alone) or (*story, alone)

    def bar(self, story: Story, excerpt: Excerpt) -> ThemeStatus | None:
        """Why it could not be told, whatever came with it."""
        is_sound = self.material.standing(excerpt).is_printable
        if not is_sound or not self.layout.calendar_of(story).can_mend(excerpt):
            return ThemeStatus.NEEDS_CONTEXT
        is_stale = self._may_have_passed(excerpt) or self.updates.overtaker(excerpt)
        return ThemeStatus.OVERTAKEN if is_stale else None

    def _may_have_passed(self, excerpt: Excerpt) -> bool:
        """How things stood in an older report is not news, even if no later one says otherwise."""
        if (
            self.material.passing[excerpt] < _SURELY_PASSING
            or excerpt in self.material.answers.replies
        ):
            return False
        age = self.layout.calendar.age(excerpt)
        if self.tolerance is LENIENT:
            return age >= _A_WEEK
        return age > _OVERNIGHT or self.updates.lag(excerpt.report) >= _LAGS

    def repetition(self, story: Story, excerpt: Excerpt) -> Repetition:
        pool, theme = self.material.pool, self.theme_of[excerpt]

        def nearness(pick: Pick) -> float:
            kinship = max(pool.kinship(excerpt, source) for source in pick.telling.sources)
            return kinship + (pick.theme is theme) + (pick.is_lead and excerpt.number < _OPENING)

        def read(pick: Pick) -> Told:
            """Unlike sentences need no close reading."""
            is_retold = pick.theme is theme or (pick.is_lead and excerpt.number < _OPENING)
            is_close = is_retold or pick is nearest[0] or nearness(pick) >= _WORTH_READING
            return Told(pick.telling.sentence, is_close, is_retold)

        # A reporter uses the same words again to say something new, so only the critic can tell.
        own = [p for p in story if [s.report for s in p.telling.origins] == [excerpt.report]]
        if any(self.material.retells(excerpt, pick.main) >= LENIENT.retold for pick in own):
            return Repetition(frozenset(excerpt.sentence.words), frozenset())
        near = (pick for pick in story if pick not in own and nearness(pick) >= _WORTH_COMPARING)
        nearest = sorted(near, key=nearness, reverse=True)[:_MOST_COMPARED]
        told = [pick.telling.sentence for pick in story if pick not in own]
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
        if _words(story) > self.settings.max_words:
            return ThemeStatus.NO_ROOM
        if not isinstance(telling := self._telling(story, excerpt, answers), Telling):
            return telling
        waiting = (*waiting, excerpt)
        # Other words may do for what it leans on, but seldom for the sentence just before it.
        paraphrased, clings = set[Excerpt](), self.material.standing(excerpt).leans or not answers
        while earlier := next(
            filterfalse(paraphrased.__contains__, context.lacking(excerpt, story)), None
        ):
            longer = self._with(story, earlier, waiting, None)
            if not isinstance(longer, ThemeStatus):
                story = longer
            elif longer is ThemeStatus.REPEATS and not (
                clings and earlier.number == excerpt.number - 1
            ):
                paraphrased.add(earlier)
            else:
                return _blamed(longer, ThemeStatus.NEEDS_CONTEXT)
        if not any(excerpt in pick.telling.sources for pick in story):
            story = (*story, Pick(theme, telling, False, answers, frozenset(paraphrased)))
        pick = Pick(theme, telling)
        if isinstance(longer := self._announced(story, pick, waiting), ThemeStatus):
            return longer
        story = longer
        for side in list(self.owed(story, pick)):
            is_coming = any(reply.excerpt in waiting for reply in side)
            if not is_coming and side in self.owed(story, pick):
                if isinstance(longer := self.answered(story, pick, side, waiting), ThemeStatus):
                    return longer
                story = longer
        return story

    def _announced(
        self, story: Story, pick: Pick, waiting: tuple[Excerpt, ...]
    ) -> Story | ThemeStatus:
        """With the sentence that it announces, if it does."""
        if not self.material.standing(pick.main).announces:
            return story
        sequel = self.material.pool.reports[pick.main.report][pick.main.number + 1]
        if sequel in waiting or any(sequel is other.main for other in story):
            return story
        longer = self._with(story, sequel, waiting, None)
        if isinstance(longer, ThemeStatus):
            return _blamed(longer, ThemeStatus.NEEDS_CONTEXT)
        return longer

    def _telling(
        self, story: Story, excerpt: Excerpt, answers: Cluster | None
    ) -> Telling | ThemeStatus:
        if not self.material.standing(excerpt).is_printable:
            return ThemeStatus.NEEDS_CONTEXT
        if answers:  # told whole, even if it goes over the allegation again
            return self.bar(story, excerpt) or as_written(excerpt)
        is_further = any(pick.theme is self.theme_of[excerpt] for pick in story)
        if is_further and self.tolerance is CHOOSY:
            return ThemeStatus.REPEATS
        found = self.repetition(story, excerpt)
        if not found.repeated:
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


def _words(story: Story) -> int:
    return sum(count_words(pick.telling.sentence.text) for pick in story)


def _blamed(reason: ThemeStatus, otherwise: ThemeStatus) -> ThemeStatus:
    return reason if reason is ThemeStatus.NO_ROOM else otherwise
