"""Choose the themes that fit the budget, and a sentence for each, best first and nothing twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log1p

from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.editing.graph.vocabulary import DAYS
from copyfuse.progress import Progress
from copyfuse.reports.arrangement import Settings
from copyfuse.reports.draft import Status
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.layout import Layout, Pick
from copyfuse.reports.repetition import MOSTLY, Repetition
from copyfuse.reports.standing import are_known, lemmas_and_names
from copyfuse.reports.telling import Teller, Telling, as_written
from copyfuse.reports.terms import term, terms
from copyfuse.reports.themes import Cluster, Pool
from copyfuse.reports.worth import Focus, worth
from copyfuse.text.wording import count_words

STEP = "Writing the story"

_MEMBERS_TRIED = 8  # of a large theme, the most central
_PARTNERS_TRIED = 2
_MOST_FUSED = 3
_WORDS_FOR_A_THEME = 2  # no more themes are weighed than the budget over this
_FEWEST_THEMES = 60
_WORTH_FUSING = 0.45  # of the shorter sentence's words
_SHORTEST_SENTENCE = 4

_TOP = 3  # sentences below this are often about background, and say so only once
_NEARLY_FULL = 0.8  # of the budget
_PADDING = 0.5  # how far below the best that is left a sentence may be, just because it fits
_RETOLD_OPENING = 0.15  # the similarity to the lead from which another report's opening repeats it

_GAIN_OF_CENTRALITY = 1.0
_GAIN_OF_FOLLOWING = 0.5
_GAIN_OF_SAME_REPORT = 0.3
_GAIN_OF_BEING_LATEST = 0.1
_GAIN_OF_SAYING_WHEN = 0.2  # for a lead: the others are often comment
_COST_OF_DEPTH = 0.35
_COST_OF_OVERLAP = 1.5
_COST_OF_LIKENESS = 2.0
_COST_OF_ASSUMING = 0.3
_COST_OF_LEANING = 0.3
_COST_OF_STRAYING = 0.7
_COST_OF_A_BARE_QUOTATION = 0.7


@dataclass(eq=False)
class _Option:
    """One sentence that could tell a theme."""

    theme: Cluster
    excerpt: Excerpt
    value: float
    overlap: float = 0.0  # with the story so far, in words
    is_explained: bool = False  # the story has told of all that it takes as known
    likeness: float = 0.0  # to the most similar sentence told from another report


class Chooser:
    def __init__(
        self,
        pool: Pool,
        layout: Layout,
        teller: Teller,
        repetition: Repetition,
        settings: Settings,
        focus: Focus,
    ) -> None:
        self._pool, self._layout, self._teller = pool, layout, teller
        self._repetition, self._settings, self._focus = repetition, settings, focus
        self._standing = layout.standing
        self._options: list[_Option] = []
        self._said: set[str] = set()
        self._opener = ""  # the report that the lead is from
        self._subjects: set[str] = set()  # what the lead is about
        self._told: set[tuple[str, int]] = set()  # each sentence's report and number
        self._words = self._adrift = 0
        self.picks: list[Pick] = []
        self.statuses: dict[Cluster, Status] = {}

    def ranked(self, themes: Sequence[Cluster]) -> list[Cluster]:
        def score(theme: Cluster) -> float:
            return worth(theme, self._pool) + max(self._focus.bonus(m.terms) for m in theme.members)

        return sorted(themes, key=score, reverse=True)

    def choose(self, ranked: Sequence[Cluster], progress: Progress) -> None:
        """Fills `picks` and `statuses`."""
        budget = self._settings.max_words
        self.statuses = {theme: self._first_status(theme) for theme in ranked}
        required = [theme for theme in ranked if _is_required(theme)]
        free = [t for t in ranked if self.statuses[t] is Status.NO_ROOM and t not in required]
        for theme in (*required, *free[: max(_FEWEST_THEMES, budget // _WORDS_FOR_A_THEME)]):
            progress(STEP, 0, budget)
            self._options += self._options_for(theme)
        lead = self._lead(required)
        for theme in sorted(required, key=lambda theme: not lead or theme is not lead.theme):
            progress(STEP, min(self._words, budget), budget)
            self._require(theme, lead if lead and theme is lead.theme else None)
        if lead and lead.theme not in required:
            self._open_with(lead)
        while budget - self._words >= _SHORTEST_SENTENCE and (option := self._best()):
            progress(STEP, self._words, budget)
            self._options.remove(option)
            self._try(option)
        ready = {option.theme for option in self._options if self._is_ready(option)}
        for option in self._options:
            if option.theme not in ready and self.statuses[option.theme] is Status.NO_ROOM:
                self.statuses[option.theme] = Status.NEEDS_CONTEXT

    def _first_status(self, theme: Cluster) -> Status:
        if theme.group.wanted is False:
            return Status.DROPPED
        is_alone = len(theme.positions) == 1 < len(self._pool.reports)
        return (
            Status.NOT_COMMON if is_alone and self._settings.mode is Mode.COMMON else Status.NO_ROOM
        )

    def _options_for(self, theme: Cluster) -> list[_Option]:
        base = worth(theme, self._pool)
        members = [self._pool.at[place] for place in theme.group.sources[:1]]
        if not members:
            openers = [member for member in theme.members if member.number == 0]
            on_focus = [member for member in theme.members if self._focus.bonus(member.terms)]
            tried = (
                m for some in (theme.members, openers, on_focus) for m in some[:_MEMBERS_TRIED]
            )
            members = [m for m in dict.fromkeys(tried) if self._standing(m).is_printable]
        if all(self._standing(member).leans for member in members):
            self.statuses[theme] = Status.NEEDS_CONTEXT
        return [
            _Option(
                theme, member, base + self._merit(theme, member) + self._focus.bonus(member.terms)
            )
            for member in members
        ]

    def _merit(self, theme: Cluster, member: Excerpt) -> float:
        """How much of the sentence the theme's other reports bear out, less its faults."""
        others = [other for other in theme.members[:30] if other.report != member.report]
        shared = sum(len(member.terms & other.terms) for other in others) / max(1, len(others))
        centrality: float = shared / (len(member.terms) + 2) ** 0.3 / 3.3
        if self._settings.mode is Mode.COMMON:
            centrality = 4 * shared / (len(member.terms) + 1)
        times = self._layout.times
        # Later reports correct earlier ones.
        is_latest = bool(times) and times.get(member.report) == max(times.values())
        gain = _GAIN_OF_CENTRALITY * centrality + _GAIN_OF_BEING_LATEST * is_latest
        return gain - _COST_OF_DEPTH * log1p(member.number / 3) - self._standing(member).cost

    def _lead(self, required: Sequence[Cluster]) -> _Option | None:
        """A story opens as one of its reports did, unless the editor has pinned an opening."""
        options = [o for o in self._options if not self._standing(o.excerpt).leans]
        if pinned := [theme for theme in required if theme.group.position == 0]:
            options = [option for option in options if option.theme is pinned[0]]
        else:
            options = [option for option in options if option.theme.group.position is None]

        def fitness(option: _Option) -> tuple[bool, float]:
            fits = count_words(option.excerpt.sentence.text) <= self._settings.max_words
            value = self._value(option) - self._focus.bonus(option.excerpt.terms) * 0.9
            value += _GAIN_OF_SAYING_WHEN * (not DAYS.isdisjoint(option.excerpt.terms))
            return option.excerpt.number == 0, value + fits

        return max(options, key=fitness, default=None)

    def _open_with(self, lead: _Option) -> None:
        # The themes that the editor requires may well mention the news. Few take its place.
        required = (pick.telling.sentence for pick in self.picks)
        if any(self._repetition.replaces(told, lead.excerpt.sentence) for told in required):
            self.statuses[lead.theme] = Status.REPEATS
            return
        if self._try(lead, is_lead=True) or self.picks:
            return
        room = self._settings.max_words
        cut = self._teller.steered(
            (lead.excerpt,), Choices(max_words=room, focus=self._settings.focus)
        )
        self._add(Pick(lead.theme, cut, True))

    def _require(self, theme: Cluster, lead: _Option | None) -> None:
        def fitness(option: _Option) -> tuple[bool, bool, float]:
            return (
                not self._standing(option.excerpt).leans,
                option.overlap < MOSTLY,
                self._value(option),
            )

        own = [option for option in self._options if option.theme is theme]
        option = lead or max(own, key=fitness, default=_Option(theme, theme.members[0], 0.0))
        picks = [Pick(theme, telling, lead is not None) for telling in self._tellings(option)]
        self._add(next((pick for pick in picks if self._fits(pick)), picks[-1]))

    def _best(self) -> _Option | None:
        budget = self._settings.max_words
        values = {option: self._value(option) for option in self._options if self._is_ready(option)}
        room = budget - self._words + 3  # repair may shorten it
        fitting = [o for o in values if count_words(o.excerpt.sentence.text) <= room]
        best = max(fitting, key=values.__getitem__, default=None)
        is_nearly_full = self._words >= _NEARLY_FULL * budget
        if best and is_nearly_full and values[best] < max(values.values()) - _PADDING:
            return None
        return best

    def _is_ready(self, option: _Option) -> bool:
        standing = self._standing(option.excerpt)
        if standing.leans and not self._has_context(option):
            return False
        option.is_explained = option.is_explained or are_known(standing.needs, self._said)
        return option.is_explained

    def _has_context(self, option: _Option) -> bool:
        return (option.excerpt.report, option.excerpt.number - 1) in self._told

    def _value(self, option: _Option) -> float:
        standing = self._standing(option.excerpt)
        value = (
            option.value - _COST_OF_OVERLAP * option.overlap - _COST_OF_LIKENESS * option.likeness
        )
        # One reporter's sentences were written to go together.
        if any(report == option.excerpt.report for report, _ in self._told):
            value += _GAIN_OF_SAME_REPORT
            value += _GAIN_OF_SAME_REPORT * (self._opener == option.excerpt.report)
        if self._has_context(option):
            return value + _GAIN_OF_FOLLOWING - _COST_OF_LEANING * standing.leans
        value -= _COST_OF_A_BARE_QUOTATION * standing.is_quotation
        value -= _COST_OF_ASSUMING * (
            standing.is_about_the_known + len(standing.carries_on - self._said)
        )
        if self.picks and option.excerpt.number > _TOP:
            value -= _COST_OF_STRAYING * option.excerpt.terms.isdisjoint(self._subjects)
        return value - _COST_OF_ASSUMING * len(standing.assumes - self._said)

    def _try(self, option: _Option, *, is_lead: bool = False) -> bool:
        self.statuses[option.theme] = Status.NO_ROOM
        if not is_lead and self._repeats(as_written(option.excerpt)):
            self.statuses[option.theme] = Status.REPEATS
            return False
        for telling in self._tellings(option):
            pick = Pick(option.theme, telling, is_lead)
            if self._fits(pick) and (is_lead or not self._repeats(telling)):
                self._add(pick)
                return True
        return False

    def _repeats(self, telling: Telling) -> bool:
        new, reports = telling.sentence, {source.report for source in telling.sources}
        if any(
            self._repetition.overlap(pick.telling.sentence, new) >= MOSTLY for pick in self.picks
        ):
            return True
        others = [
            p.telling.sentence
            for p in self.picks
            if {s.report for s in p.telling.sources} != reports
        ]
        return self._repetition.is_paraphrased(new, others)

    def _tellings(self, option: _Option) -> Iterator[Telling]:
        """The fullest first."""
        group, main = option.theme.group, option.excerpt
        if group.sources:
            yield self._teller.steered(
                tuple(self._pool.at[p] for p in group.sources), group.choices, group.wording
            )
            return
        tellings = [as_written(main)]
        for partner in self.partners(option.theme, main)[:_PARTNERS_TRIED]:
            sources = (*tellings[0].sources, partner)
            shared = main.shares(partner)
            is_new = len({source.report for source in sources}) == len(sources) <= _MOST_FUSED
            is_promising = is_new and shared >= _WORTH_FUSING and all(map(self._stands, sources))
            if is_promising and (merged := self._teller.merged(sources, self._settings.mode)):
                tellings.insert(0, merged)
        yield from tellings

    def partners(self, theme: Cluster, main: Excerpt) -> list[Excerpt]:
        """The sentences of other reports to fuse `main` with, the most alike first."""
        others = [
            member for member in theme.members[:_MEMBERS_TRIED] if member.report != main.report
        ]
        return sorted(others, key=lambda other: -self._pool.alike(main, other))

    def _stands(self, excerpt: Excerpt) -> bool:
        standing = self._standing(excerpt)
        return standing.is_printable and not (
            standing.leans or standing.pronouns or standing.opener
        )

    def _fits(self, pick: Pick) -> bool:
        lines = self._layout.lines([*self.picks, pick])
        if sum(line.is_adrift for line in lines) > self._adrift and not _is_required(pick.theme):
            return False
        return sum(line.words for line in lines) <= self._settings.max_words

    def _add(self, pick: Pick) -> None:
        self.picks.append(pick)
        self.statuses[pick.theme] = Status.TOLD
        lines = self._layout.lines(self.picks)
        self._words = sum(line.words for line in lines)
        self._adrift = sum(line.is_adrift for line in lines)
        told = pick.telling.sentence
        self._said |= lemmas_and_names(told) | set(terms(told))
        if pick.is_lead or len(self.picks) == 1:
            self._opener = pick.telling.sources[0].report
            self._subjects = {term(w) for w in told.words if w.pos in {"NOUN", "PROPN"}}
        self._told |= {(source.report, source.number) for source in pick.telling.sources}
        kept = []
        for option in self._options:
            if option.theme is pick.theme:
                continue
            option.overlap = max(
                option.overlap, self._repetition.overlap(told, option.excerpt.sentence)
            )
            main = pick.telling.sources[0]
            if option.excerpt.report != main.report:
                option.likeness = max(option.likeness, self._pool.alike(main, option.excerpt))
            is_retold = option.excerpt.number == 0 and option.likeness >= _RETOLD_OPENING
            is_retold = is_retold and len(option.excerpt.terms & main.terms) > 1
            if (is_retold or option.overlap >= MOSTLY) and not _is_required(option.theme):
                self.statuses[option.theme] = Status.REPEATS
            else:
                kept.append(option)
        self._options = kept


def _is_required(theme: Cluster) -> bool:
    group = theme.group
    is_steered = bool(group.sources) and group.wanted is None
    return bool(group.wanted) or group.position is not None or is_steered
