"""The stretches that a sentence can spare and still be true, whole and in the writer's voice."""

import math
import re
from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import fmean

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.graph.model import Forest, Gap, UnitKind
from copyfuse.editing.proposals.gaps import opens_in_order_to
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.scoring.cut_scores import word_worths
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.engine import Engine
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words

_SURE = 0.45  # the chance that the critic must give a gap, as nobody asked for this cut
_RISK = 3.0  # in ordinary words, for each nat of doubt
_ORDINARY_WORD = 1.5  # on the scale of shortening
_PADDING, _BACKGROUND = 0.12, 0.4  # the chances of losing nothing, and of going first
# It ends in a full stop, and has none of the marks of a quotation that has been edited.
_STATEMENT = re.compile(r"[^…\[]*\.[\"'”’)]*")


class Loss(IntEnum):
    """What the reader goes without."""

    NOTHING = 0  # padding
    TOLD = 1  # what the story has said already
    BACKGROUND = 2  # what a sub-editor cuts first


@dataclass(frozen=True, slots=True)
class Spare:
    span: Span
    text: str
    loss: Loss
    price: float  # in ordinary words of the story
    padding: float  # the chance that it would not be missed at all; 1 if that is a fact of grammar
    dispensable: float = 1.0  # the chance that the sentence is sound without it, and it goes first

    @property
    def words(self) -> int:
        return count_words(self.text)


def spares(engine: Engine, sentence: Sentence) -> tuple[Spare, ...]:
    """Some may lie inside others. What is lost with each is for its story to say."""
    graph = build_passage(replace(engine, drafter=None), [sentence])
    forest = graph.forest
    if not clauses.is_finite(forest, forest.tops[0]) or not _STATEMENT.fullmatch(sentence.text):
        return ()
    if any(unit.head.norm in {"i", "my"} and unit.kind is UnitKind.WORD for unit in forest.units):
        return ()  # someone's own words, though no marks say so, as in a pull quote
    reading = CutFeatures.of(engine, graph, NO_CHOICES)
    worths, (cuts,) = word_worths(reading, engine.weights), reading.cuts
    found = []
    for gap in graph.gaps:
        is_idiom = len(gap.units) == 2 and opens_in_order_to(gap.units[0])
        if (gap.chance < _SURE and not is_idiom) or _is_held(forest, gap):
            continue
        if _marks_where_a_clause_starts(forest, gap):
            continue
        span = Span(0, gap.units[0].span.start, gap.units[-1].span.end)
        text = sentence.text[span.start : span.end]
        if is_idiom:
            found.append(Spare(span, text, Loss.NOTHING, 0.0, 1.0))
            continue
        empty = min(cuts.padding[unit.index] for unit in gap.units)
        early = fmean(cuts.gone[unit.index][0] for unit in gap.units)
        if empty >= _PADDING or early >= _BACKGROUND:
            price = sum(map(worths.__getitem__, gap.units)) / _ORDINARY_WORD
            price -= _RISK * math.log(gap.chance)
            # Without its date or figure, a sentence may take on another's.
            is_exact = any(unit.kind in {UnitKind.DATE, UnitKind.FIGURE} for unit in gap.units)
            dispensable = 0.0 if is_exact else gap.chance * early
            found.append(Spare(span, text, Loss.BACKGROUND, price, empty, dispensable))
    return tuple(found)


def _marks_where_a_clause_starts(forest: Forest, gap: Gap) -> bool:
    """In "said on Friday that" and "said that on Friday", only "that" tells which Friday is for."""
    word, *others = gap.units
    if others or word.label != "mark" or word.head.norm != "that":
        return False
    verb = forest.parents[word]
    subject, head = clauses.subject(forest, verb), forest.parents.get(verb)
    opens_on_it = subject is not None and forest.phrase(subject)[0].follows(word)
    return not (opens_on_it and head and word.follows(head))


def _is_held(forest: Forest, gap: Gap) -> bool:
    """A trim is made as the editor's own cut, to which some guards would give way."""
    tops = (u for u in gap.units if u in forest.parents and forest.parents[u] not in gap.units)
    return any(unit.kind is UnitKind.QUOTATION for unit in gap.units) or any(
        safeguards.is_firm(forest, unit) or safeguards.is_careful(forest, unit) for unit in tops
    )
