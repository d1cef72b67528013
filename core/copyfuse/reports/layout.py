"""Set the chosen sentences out as a story: in order, with references repaired, in paragraphs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from copyfuse.reports.arrangement import Order
from copyfuse.reports.context import Context, Pick
from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import DisputedFigure, DraftWord, text_of
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.figures import figure_note
from copyfuse.reports.ordering import Times, order_themes, theme_blocks, with_pins
from copyfuse.reports.people import Cast
from copyfuse.reports.references import Repairer
from copyfuse.reports.themes import Cluster
from copyfuse.text.wording import count_words

_FULL_PARAGRAPH = 70  # words
_THIN_PARAGRAPH = 15
_NEAR = 3  # sentences


@dataclass(frozen=True, eq=False)
class LaidOutSentence:
    pick: Pick
    tokens: tuple[DraftWord, ...]
    prose: str  # without any note on its figures
    opens_paragraph: bool
    is_adrift: bool  # it refers to something that the story has not told by then

    @property
    def words(self) -> int:
        return count_words(text_of(self.tokens))


@dataclass(frozen=True, eq=False)
class DraftLayout:
    order: Order
    times: Times
    calendar: Calendar
    cast: Cast
    context: Context
    open_disputes: Callable[[Excerpt], Sequence[DisputedFigure]]

    def calendar_of(self, picks: Sequence[Pick]) -> Calendar:
        lead = next((pick for pick in picks if pick.is_lead), picks[0] if picks else None)
        return replace(self.calendar, opener=lead.main.report if lead else "")

    def lines(self, picks: Sequence[Pick]) -> list[LaidOutSentence]:
        ordered = self._ordered(picks)
        blocks = theme_blocks([pick.theme.positions for pick in ordered])
        repairer = Repairer(self.cast, self.calendar_of(picks))
        lines: list[LaidOutSentence] = []
        length = 0
        for number, pick in enumerate(ordered):
            last = ordered[number - 1] if number else None
            standing = self.context.standing(pick.main)
            in_context = last is not None and pick.follows(last)
            tokens = repairer.repair(pick.telling, standing, in_context)
            is_adrift = self.context.is_adrift(pick, ordered[:number])
            noted = tokens + self._notes(pick, tokens)
            line = LaidOutSentence(pick, noted, text_of(tokens).strip(), True, is_adrift)
            is_near = blocks[number] == blocks[number - 1] or length < _THIN_PARAGRAPH
            if last and (
                (is_near and length + line.words <= _FULL_PARAGRAPH and not last.is_lead)
                or ((standing.leans or bool(standing.pronouns)) and in_context)
                or pick.theme is last.theme
            ):
                line = replace(line, opens_paragraph=False)
            length = line.words + (0 if line.opens_paragraph else length)
            lines.append(line)
        return lines

    def _notes(self, pick: Pick, tokens: Sequence[DraftWord]) -> tuple[DraftWord, ...]:
        """The editor who has steered a theme has settled its figures."""
        return tuple(
            token
            for source in (() if pick.theme.group.sources else pick.telling.origins)
            for clash in self.open_disputes(source)
            if any(t.source and clash.figures[0].place.covers(t.source) for t in tokens)
            for token in figure_note(clash)
        )

    def _ordered(self, picks: Sequence[Pick]) -> list[Pick]:
        """A theme's sentences stay together, and are placed as one."""
        by_theme: dict[Cluster, list[Pick]] = {}
        for pick in picks:
            by_theme.setdefault(pick.theme, []).append(pick)
        themes, passages = list(by_theme), list(by_theme.values())
        order = order_themes(self.order, [theme.positions for theme in themes], self.times)
        order.sort(key=lambda number: not passages[number][0].is_lead)
        pins = {n: at for n, t in enumerate(themes) if (at := t.group.position) is not None}
        # A sentence that leans on another goes wherever that one goes.
        followers = {
            before: number
            for must in (False, True)
            for number, (first, *_) in enumerate(passages)
            if number not in pins and not first.is_lead
            for before, other in enumerate(passages)
            if before != number
            and first.follows(other[-1])
            and self._clings(first, other[-1], must)
        }

        def chain(number: int) -> Iterator[int]:
            yield number
            if number in followers:
                yield from chain(followers[number])

        chains = [list(chain(number)) for number in order if number not in followers.values()]
        runs = [[pick for number in each for pick in passages[number]] for each in chains]
        grounded = (number for at in self._grounds_first(runs, picks) for number in chains[at])
        chained = list(dict.fromkeys([*grounded, *order]))
        trailed = dict(pins)
        for head in (number for number in pins if number not in followers.values()):
            for step, number in list(enumerate(chain(head)))[1:]:
                if pins[head] + step in trailed.values():
                    break
                trailed[number] = pins[head] + step
        placed = with_pins(chained, trailed)
        if any(placed.index(number) != position for number, position in pins.items()):
            placed = with_pins(chained, pins)
        return [pick for number in placed for pick in passages[number]]

    def _clings(self, pick: Pick, before: Pick, must: bool) -> bool:
        standing = self.context.standing(pick.main)
        if must:
            return standing.leans or self.context.standing(before.main).announces
        return standing.clings or bool(standing.pronouns) or self._keeps_threads(pick)

    def _keeps_threads(self, pick: Pick) -> bool:
        """Whether it goes where its reporter put it, for want of a date or a reason to move it."""
        return self.order is Order.MAJORITY or len(pick.theme.positions) == 1

    def _grounds_first(self, runs: Sequence[list[Pick]], picks: Sequence[Pick]) -> Iterator[int]:
        """The runs in their order, but each after what it leans on or answers."""
        needs = [
            {ground.theme for pick in run for ground in self.context.grounds(pick, picks)}
            | {pick.answers for pick in run if pick.answers}
            for run in runs
        ]
        waiting, placed, latest = list(range(len(runs))), set[Cluster](), set[Cluster]()
        last: list[Pick] = []
        while waiting:
            ready = [
                n
                for n in waiting
                if runs[n][0].is_lead or needs[n] <= placed | {pick.theme for pick in runs[n]}
            ]
            # Further off, a denial would seem to be of something else.
            answering = [n for n in ready if any(pick.answers in latest for pick in runs[n])]
            going_on = [n for n in ready if last and self._goes_on(runs[n][0], last, picks)]
            going_on.sort(key=lambda n: runs[n][0].main.number)
            waiting.remove(number := (answering or going_on or ready or waiting)[0])
            last = runs[number]
            themes = {pick.theme for pick in runs[number]}
            latest = latest | themes if answering else themes
            placed |= {pick.theme for pick in runs[number]}
            yield number

    def _goes_on(self, pick: Pick, run: Sequence[Pick], picks: Sequence[Pick]) -> bool:
        """Whether it takes up the run's thread, from which it should not be parted."""
        if any(
            ground in run and not ground.is_lead for ground in self.context.grounds(pick, picks)
        ):
            return True
        last, own = run[-1].main, pick.main
        is_near = own.report == last.report and 0 < own.number - last.number <= _NEAR
        return is_near and self._keeps_threads(pick)
