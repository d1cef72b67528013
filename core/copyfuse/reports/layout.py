"""Set the chosen sentences out as a story: in order, with references repaired, in paragraphs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from copyfuse.reports.arrangement import Order
from copyfuse.reports.draft import Token, text_of
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.ordering import Times, order_themes, theme_blocks, with_pins
from copyfuse.reports.people import Cast
from copyfuse.reports.references import Repairer
from copyfuse.reports.standing import Standing, are_known, lemmas_and_names
from copyfuse.reports.telling import Telling
from copyfuse.reports.themes import Cluster
from copyfuse.text.wording import count_words

_FULL_PARAGRAPH = 70  # words
_THIN_PARAGRAPH = 15


@dataclass(frozen=True, eq=False)
class Pick:
    theme: Cluster
    telling: Telling
    is_lead: bool = False

    def follows(self, other: "Pick") -> bool:
        """Whether its sentence came straight after the other's, in their own report."""
        ours = self.telling.sources[0]
        return any(
            (theirs.report, theirs.number + 1) == (ours.report, ours.number)
            for theirs in other.telling.sources
        )


@dataclass(frozen=True, eq=False)
class Line:
    pick: Pick
    tokens: tuple[Token, ...]
    opens_paragraph: bool
    is_adrift: bool  # it refers to something that the story has not told by then

    @property
    def words(self) -> int:
        return count_words(text_of(self.tokens))


@dataclass(frozen=True, eq=False)
class Layout:
    order: Order
    times: Times
    cast: Cast
    standing: Callable[[Excerpt], Standing]

    def lines(self, picks: Sequence[Pick]) -> list[Line]:
        ordered = self._ordered(picks)
        blocks = theme_blocks([pick.theme.positions for pick in ordered])
        repairer = Repairer(self.cast)
        lines: list[Line] = []
        length = 0
        said: set[str] = set()
        for number, pick in enumerate(ordered):
            in_context = number > 0 and pick.follows(ordered[number - 1])
            standing = self.standing(pick.telling.sources[0])
            is_adrift = (standing.leans and not in_context) or not are_known(standing.needs, said)
            line = Line(pick, repairer.repair(pick.telling, standing, in_context), True, is_adrift)
            said |= lemmas_and_names(pick.telling.sentence)
            same_block = number > 0 and blocks[number] == blocks[number - 1]
            runs_on = (
                same_block or length < _THIN_PARAGRAPH
            ) and length + line.words <= _FULL_PARAGRAPH
            if number > 0 and (
                (runs_on and not ordered[number - 1].is_lead)
                or ((standing.leans or bool(standing.pronouns)) and in_context)
            ):
                line = replace(line, opens_paragraph=False)
            length = line.words + (0 if line.opens_paragraph else length)
            lines.append(line)
        return lines

    def _ordered(self, picks: Sequence[Pick]) -> list[Pick]:
        order = order_themes(self.order, [pick.theme.positions for pick in picks], self.times)
        order.sort(key=lambda number: not picks[number].is_lead)
        pins = {
            n: at for n, pick in enumerate(picks) if (at := pick.theme.group.position) is not None
        }
        # A sentence that leans on another goes wherever that one goes.
        followers = {
            before: number
            for number, pick in enumerate(picks)
            if number not in pins
            and not pick.is_lead
            and self.standing(pick.telling.sources[0]).clings
            for before, other in enumerate(picks)
            if pick.follows(other)
        }

        def chain(number: int) -> Iterator[int]:
            yield number
            if number in followers:
                yield from chain(followers[number])

        heads = [number for number in order if number not in followers.values()]
        chained = list(dict.fromkeys([*(n for head in heads for n in chain(head)), *order]))
        trailed = dict(pins)
        for head in pins:
            for step, number in list(enumerate(chain(head)))[1:]:
                if pins[head] + step in trailed.values():
                    break
                trailed[number] = pins[head] + step
        placed = with_pins(chained, trailed)
        if any(placed.index(number) != position for number, position in pins.items()):
            placed = with_pins(chained, pins)
        return [picks[number] for number in placed]
