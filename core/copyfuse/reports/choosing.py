"""Choose the sentences that fit the budget: the main news, and then the best first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import log1p

from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.language.speakers import main_verb
from copyfuse.language.terms import term
from copyfuse.reports.admitting import Gate, Story
from copyfuse.reports.comparison import compare
from copyfuse.reports.context import SAME_POINT, Pick
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.following import followed
from copyfuse.reports.fusing import Fuser, fuller
from copyfuse.reports.leading import best_lead
from copyfuse.reports.proofing import LENIENT
from copyfuse.reports.report import MOST_WORDS
from copyfuse.reports.telling import as_written
from copyfuse.reports.themes import Cluster
from copyfuse.reports.worth import Focus, worth
from copyfuse.text.wording import count_words

_MEMBERS_TRIED = 6  # of a large theme, the most central
_WORDS_FOR_A_THEME = 2  # no more themes are weighed than the budget over this
_FEWEST_THEMES = 60
_SHORTEST_SENTENCE = 4
_PATIENCE = 2  # sentences of one theme that may prove to be repeats

_FULL_TOP = 10  # sentences
_TOP = 3  # sentences below this are often about background, and say so only once
_BEFORE_FUSING = 0.78  # of the budget: so far, the thread is added to from other reports only
_NEARLY_FULL = 0.8  # of the budget
_THIN = 0.7  # of the budget: a story that ends below this takes what is less sure
_LONGEST_LEAP = 1  # sentences
_PADDING = 0.8  # how far below the best that is left a sentence may be, just because it fits

_GAIN_OF_CENTRALITY = 1.0
_GAIN_OF_NEWS = 0.3  # the sentence's own, beside its theme's
_GAIN_OF_FOLLOWING = 0.4
_GAIN_OF_SAME_REPORT = 0.3
_GAIN_OF_BEING_LATEST = 0.2
_GAIN_OF_ANSWERING = 0.5  # an allegation with its denial needs no second sentence
_COST_OF_DEPTH = 0.25
_COST_OF_A_LEAP = 0.8
_COST_OF_A_SECOND_OPENING = 3.5  # it would start the story again
_COST_OF_AGE = 0.6  # for how things stood in a report that is days older than the latest
_COST_OF_LIKENESS = 4.5
_COST_OF_A_FURTHER_SENTENCE = 2.5
_COST_OF_ASSUMING = 0.3
_COST_OF_LACKING = 0.7
_COST_OF_STRAYING = 0.5
_COST_OF_A_BARE_QUOTATION = 1.3


@dataclass(eq=False)
class _Option:
    """One sentence that could tell a theme."""

    theme: Cluster
    excerpt: Excerpt
    value: float
    likeness: float = 0.0  # to the most similar sentence told from another report
    is_lacking: bool = True  # the story has not told all that it leans on
    waits: bool = False  # that could not be brought in for its sake


class Chooser:
    def __init__(self, gate: Gate, focus: Focus) -> None:
        self._gate, self._focus, self._fuser = gate, focus, Fuser(gate)
        self._material, self._settings = gate.material, gate.settings
        self._pool, self._standing = gate.material.pool, gate.material.standing
        self._options: list[_Option] = []
        self._said: set[str] = set()
        self._subjects: set[str] = set()  # what the lead is about
        self._told: set[tuple[str, int]] = set()  # each sentence's report and number
        self._covered: set[Excerpt] = set()  # told, in their own words or in others
        self.words = 0
        self.story: Story = ()
        self.refused: dict[Excerpt, ThemeStatus] = {}
        self.ranked = sorted(gate.themes, key=self._rank, reverse=True)

    def _rank(self, theme: Cluster) -> float:
        bonus = max(self._focus.bonus(member.terms) for member in theme.members)
        return worth(theme, self._pool, self._material.news) + bonus

    def choose(self, report_progress: Callable[[], None]) -> None:
        budget = self._settings.max_words
        required = [theme for theme in self.ranked if _is_required(theme)]
        free = [t for t in self.ranked if not self._is_barred(t) and t not in required]
        for theme in (*required, *free[: max(_FEWEST_THEMES, budget // _WORDS_FOR_A_THEME)]):
            self._gate.check_cancel()
            self._options += self._options_for(theme)
        lead, offered = self._lead(required), self._options[:]
        for theme in sorted(required, key=lambda theme: not lead or theme is not lead.theme):
            report_progress()
            self._require(theme, lead if lead and theme is lead.theme else None)
        if lead and lead.theme not in required:
            self._open_with(lead)
        thread = ""
        if lead and self._settings.mode is Mode.EVERYTHING and not self._settings.focus.strip():
            report_progress()
            thread = lead.excerpt.report
            self._take(followed(self._gate, self.story, lead.excerpt))
        for pick in self.story:
            self._answer(pick)
        self._cut_to_common(self.story)
        self._hear_other_sides()
        self._fill(budget * _BEFORE_FUSING, report_progress, other_than=thread)
        self._enrich()
        before = len(self.story)
        self._fill(budget - _SHORTEST_SENTENCE, report_progress)
        if self.words < _THIN * budget:
            self._gate = replace(self._gate, tolerance=LENIENT)
            self._options = self._untold(offered)
            self._fill(budget * _NEARLY_FULL, report_progress)
        if len(self.story) > before:
            self._enrich()

    def _untold(self, options: Sequence[_Option]) -> list[_Option]:
        told = {source for pick in self.story for source in pick.telling.sources}
        closed = {pick.theme for pick in self.story if self._is_closed(pick.theme)}
        return [
            replace(option, waits=False)
            for option in options
            if option.excerpt not in told and option.theme not in closed
        ]

    def _is_closed(self, theme: Cluster) -> bool:
        """One that the editor has worded, or that is cut to its common facts, has one sentence."""
        return bool(theme.group.sources) or self._settings.mode is Mode.COMMON

    def _fill(
        self, words: float, report_progress: Callable[[], None], other_than: str = ""
    ) -> None:
        while self.words <= words and (option := self._best(other_than)):
            report_progress()
            self._try(option)

    def _enrich(self) -> None:
        if self._settings.mode is Mode.EVERYTHING:
            self._take(self._fuser.fused(self.story, self.story))
            for pick in self.story:
                self._take(fuller(self._gate, self.story, pick))
            self._take(self._fuser.with_details(self.story))

    def _cut_to_common(self, picks: Sequence[Pick]) -> None:
        for pick in picks if self._settings.mode is Mode.COMMON else ():
            self._take(self._fuser.in_common(self.story, pick))

    def status(self, theme: Cluster) -> ThemeStatus:
        if any(pick.theme is theme for pick in self.story):
            return ThemeStatus.TOLD
        if barred := self._is_barred(theme):
            return barred
        reasons = [self.refused.get(member) for member in theme.members[:_MEMBERS_TRIED]]
        if ThemeStatus.REPEATS in reasons:
            return ThemeStatus.REPEATS
        if ThemeStatus.OVERTAKEN in reasons:
            return ThemeStatus.OVERTAKEN
        return ThemeStatus.NO_ROOM if None in reasons else reasons[0] or ThemeStatus.NO_ROOM

    def _is_barred(self, theme: Cluster) -> ThemeStatus | None:
        if theme.group.wanted is False:
            return ThemeStatus.DROPPED
        is_alone = len(theme.positions) == 1 < len(self._pool.reports)
        return ThemeStatus.NOT_COMMON if is_alone and self._settings.mode is Mode.COMMON else None

    def _options_for(self, theme: Cluster) -> list[_Option]:
        members = [self._pool.at[place] for place in theme.group.sources[:1]]
        if not members:
            openers = [member for member in theme.members if member.number == 0]
            on_focus = [member for member in theme.members if self._focus.bonus(member.terms)]
            tried = (
                m for some in (theme.members, openers, on_focus) for m in some[:_MEMBERS_TRIED]
            )
            for member in dict.fromkeys(tried):
                if self._standing(member).is_printable:
                    members.append(member)
                else:
                    self.refused[member] = ThemeStatus.NEEDS_CONTEXT
        return [self._option(theme, member) for member in members]

    def _option(self, theme: Cluster, member: Excerpt) -> _Option:
        value = worth(theme, self._pool, self._material.news) + self._merit(theme, member)
        return _Option(theme, member, value + self._focus.bonus(member.terms))

    def _merit(self, theme: Cluster, member: Excerpt) -> float:
        """How much of the sentence the theme's other reports bear out, less its faults."""
        others = [other for other in theme.members[:30] if other.report != member.report]
        shared = sum(len(member.terms & other.terms) for other in others) / max(1, len(others))
        centrality: float = shared / (len(member.terms) + 2) ** 0.3 / 3.3
        if self._settings.mode is Mode.COMMON:
            centrality = 4 * shared / (len(member.terms) + 1)
        times, replies = self._gate.layout.times, self._material.answers.replies
        # Later reports correct earlier ones.
        is_latest = bool(times) and times.get(member.report) == max(times.values())
        gain = _GAIN_OF_CENTRALITY * centrality + _GAIN_OF_BEING_LATEST * is_latest
        age = log1p(max(0, self._gate.layout.calendar.age(member) - 1))
        gain -= _COST_OF_AGE * age * self._material.passing[member]
        gain += _GAIN_OF_NEWS * self._material.news[member]
        gain += _GAIN_OF_ANSWERING * (
            member in replies and not all(m in replies for m in theme.members)
        )
        return gain - _COST_OF_DEPTH * log1p(member.number / 3) - self._standing(member).cost

    def _lead(self, required: Sequence[Cluster]) -> _Option | None:
        pinned = [theme for theme in required if theme.group.position == 0]
        options = {
            option.excerpt: option
            for option in self._options
            if (option.theme is pinned[0] if pinned else option.theme.group.position is None)
        }
        values = {
            excerpt: self._value(option) - self._focus.bonus(excerpt.terms) * 0.9
            for excerpt, option in options.items()
        }
        lead = best_lead(self._gate, values)
        return options[lead] if lead else None

    def _open_with(self, lead: _Option) -> None:
        if any(self._tells_the_news(pick, lead.excerpt) for pick in self.story):
            self.refused[lead.excerpt] = ThemeStatus.REPEATS
            self._options = [option for option in self._options if option.theme is not lead.theme]
            return
        pick = Pick(lead.theme, as_written(lead.excerpt), True)
        if self._gate.fault(self.story, (*self.story, pick)) is ThemeStatus.NO_ROOM:
            if self.story:
                return
            room = Choices(max_words=self._settings.max_words, focus=self._settings.focus)
            pick = Pick(lead.theme, self._gate.teller.steered((lead.excerpt,), room), True)
        self._take((*self.story, pick))

    def _tells_the_news(self, pick: Pick, lead: Excerpt) -> bool:
        """The themes that the editor requires may well mention the news. Few take its place."""
        read = compare(self._material.critic, pick.telling.sentence, lead.sentence)
        ours, theirs = main_verb(pick.telling.sentence), main_verb(lead.sentence)
        return not read.other.new or (ours in read.one.shared and theirs in read.other.shared)

    def _require(self, theme: Cluster, lead: _Option | None) -> None:
        def fitness(option: _Option) -> tuple[bool, bool, float]:
            is_current = not self._gate.updates.overtaker(option.excerpt)
            return is_current, not self._standing(option.excerpt).leans, self._value(option)

        group, own = theme.group, [option for option in self._options if option.theme is theme]
        option = lead or max(own, key=fitness, default=_Option(theme, theme.members[0], 0.0))
        telling = as_written(option.excerpt)
        if group.sources:
            sources = tuple(self._pool.at[place] for place in group.sources)
            telling = self._gate.teller.steered(sources, group.choices, group.wording)
        self._take((*self.story, Pick(theme, telling, lead is not None)))

    def _answer(self, pick: Pick) -> None:
        """The lead and the editor's themes cannot be left out, so they have all the answers that
        can be told. Rather than leave out a denial, the story runs over its limit."""
        gate = self._gate
        for side in list(gate.owed(self.story, pick)):
            if side not in gate.owed(self.story, pick):
                continue
            longer = gate.answered(self.story, pick, side)
            if longer is ThemeStatus.NO_ROOM and side[0].is_outright:
                roomy = replace(gate, settings=replace(gate.settings, max_words=MOST_WORDS))
                longer = roomy.answered(self.story, pick, side)
            if not isinstance(longer, ThemeStatus):
                self._take(longer)

    def _hear_other_sides(self) -> None:
        """What may be an answer is told too, if it needs no other sentence."""
        for pick in self.story:
            for side in self._gate.owed(self.story, pick, doubtful_too=True):
                longer = self._gate.answered(self.story, pick, side)
                if not isinstance(longer, ThemeStatus) and len(longer) == len(self.story) + 1:
                    self._take(longer)
                    break

    def _is_at_hand(self, option: _Option) -> bool:
        """Most faults come of a leap into the depths of a report, so few are made."""
        if option.waits and option.is_lacking:
            return False
        if self._gate.tolerance is LENIENT or self._focus.bonus(option.excerpt.terms):
            return True
        report, number = option.excerpt.report, option.excerpt.number
        goes_on = any(
            (report, number - 1 - leap) in self._told for leap in range(_LONGEST_LEAP + 1)
        )
        is_borne_out = len(option.theme.positions) > 1 and number < _FULL_TOP
        return goes_on or is_borne_out or number < _TOP

    def _best(self, other_than: str) -> _Option | None:
        budget = self._settings.max_words
        others = (option for option in self._options if option.excerpt.report != other_than)
        values = {o: self._value(o) for o in others if self._is_at_hand(o)}
        room = budget - self.words + 3  # repair may shorten it
        fitting = [o for o in values if count_words(o.excerpt.sentence.text) <= room]
        best = max(fitting, key=values.__getitem__, default=None)
        is_nearly_full = self.words >= _NEARLY_FULL * budget
        if best and is_nearly_full and values[best] < max(values.values()) - _PADDING:
            return None
        return best

    def _value(self, option: _Option) -> float:
        excerpt, standing = option.excerpt, self._standing(option.excerpt)
        value = option.value - _COST_OF_LIKENESS * option.likeness
        value -= _COST_OF_A_FURTHER_SENTENCE * any(p.theme is option.theme for p in self.story)
        value -= _COST_OF_LACKING * option.is_lacking
        # One reporter's sentences were written to go together.
        value += _GAIN_OF_SAME_REPORT * any(report == excerpt.report for report, _ in self._told)
        value -= _COST_OF_A_SECOND_OPENING * (bool(self.story) and excerpt.number == 0)
        if (excerpt.report, excerpt.number - 1) in self._told:
            return value + _GAIN_OF_FOLLOWING
        # Even where another report has told what came before, it did so in other words.
        value -= _COST_OF_A_LEAP * log1p(self._skipped(excerpt) + excerpt.number / _FULL_TOP)
        value -= _COST_OF_A_BARE_QUOTATION * standing.is_quotation
        if self.story and excerpt.number > _TOP:
            value -= _COST_OF_STRAYING * excerpt.terms.isdisjoint(self._subjects)
        return value - _COST_OF_ASSUMING * len(standing.assumes - self._said)

    def _skipped(self, excerpt: Excerpt) -> int:
        """How many of the sentences that led up to it in its report the reader would not have."""
        before = reversed(self._pool.reports[excerpt.report][: excerpt.number])
        return sum(1 for _ in takewhile(lambda earlier: earlier not in self._covered, before))

    def _try(self, option: _Option) -> None:
        before, longer = self.story, self._gate.admit(self.story, option.excerpt)
        if not isinstance(longer, ThemeStatus):
            self._take(longer)
            self._cut_to_common(longer[len(before) :])
            return
        self.refused[option.excerpt] = longer
        if longer is ThemeStatus.NEEDS_CONTEXT and option.is_lacking and not option.waits:
            option.waits = True
            return
        self._options.remove(option)
        repeats = sum(
            self.refused.get(member) is ThemeStatus.REPEATS for member in option.theme.members
        )
        if repeats >= _PATIENCE:
            self._options = [other for other in self._options if other.theme is not option.theme]

    def _take(self, story: Story) -> None:
        new, self.story = [pick for pick in story if pick not in self.story], story
        if not new:
            return
        self.words = sum(line.words for line in self._gate.layout.lines(story))
        sources = {source for pick in new for source in pick.telling.sources}
        for pick in new:
            words = pick.telling.sentence.words
            self._said |= {word.lemma for word in words}
            if pick.is_lead or len(story) == 1:
                self._subjects = {term(w) for w in words if w.pos in {"NOUN", "PROPN"}}
        self._covered |= sources | {
            member
            for pick in new
            for member in pick.theme.members
            if self._pool.alike(pick.main, member) >= SAME_POINT
        }
        self._told |= {(source.report, source.number) for source in sources}
        closed = {pick.theme for pick in new if self._is_closed(pick.theme)}
        self._options = [
            o for o in self._options if o.excerpt not in sources and o.theme not in closed
        ]
        for option in self._options:
            own = option.excerpt
            likeness = (self._pool.alike(s, own) for s in sources if s.report != own.report)
            option.likeness = max([option.likeness, *likeness])
            if option.is_lacking:
                option.is_lacking = any(self._gate.layout.context.lacking(own, story))


def _is_required(theme: Cluster) -> bool:
    group = theme.group
    is_steered = bool(group.sources) and group.wanted is None
    return bool(group.wanted) or group.position is not None or is_steered
