"""The features of a cut: what each word is worth, and how sound each gap is."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.choices import ArcKind, Choices
from copyfuse.editing.graph.clauses import attribution, is_content, is_noun, is_verb
from copyfuse.editing.graph.model import Arc, Forest, Gap, Graph, Unit
from copyfuse.editing.graph.phrases import mark_after, mark_before
from copyfuse.editing.graph.roles import Role, role
from copyfuse.editing.graph.vocabulary import FILLERS, NEGATIONS
from copyfuse.editing.scoring.topic import Topic
from copyfuse.engine import Engine
from copyfuse.models.critic import Critic
from copyfuse.models.critic_readings import Cuts
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words
from copyfuse.weights import Candidate, Features, Weights

SURE = 0.3  # the chance from which a gap runs no risk with the meaning
_MOST_LAYERS = 3
_LONG_GAP = 9  # units
_KINDS = {"prep", "conj", "advcl", "relcl", "acl", "appos", "amod", "advmod", "compound"}
_LEAST_CHANCE = 1e-4
_TURNS = ("first", "second", "last")
_STEERING = (
    "cut word:on the focus",
    "cut word:important in the story",
    "cut word:repeats the story",
)


@dataclass(frozen=True, eq=False)
class CutFeatures:
    """All that is known of a graph's words before any is cut."""

    graph: Graph
    choices: Choices
    topic: Topic
    cuts: tuple[Cuts, ...]  # for each sentence

    @classmethod
    def of(cls, engine: Engine, graph: Graph, choices: Choices, story: Sequence[str] = ()) -> Self:
        forest = graph.forest
        cuts = tuple(read_cuts(engine.critic, forest, top.source) for top in forest.tops)
        return cls(graph, choices, Topic(forest, choices.focus, story, engine.vectors.of), cuts)

    @property
    def forest(self) -> Forest:
        return self.graph.forest

    @cached_property
    def bound(self) -> frozenset[Unit]:
        return frozenset(u for u in self.forest.parents if safeguards.is_bound(self.forest, u))

    @cached_property
    def roles(self) -> dict[Unit, Role]:
        """The role of each phrase that may be cut."""
        return {u: role(self.forest, u) for u in self.forest.parents if u not in self.bound}

    @cached_property
    def speakers(self) -> frozenset[Unit]:
        """The units that tell who said a thing, and where and when, but not what."""
        found: set[Unit] = set()
        for unit in self.forest.units:
            if said := attribution(self.forest, unit):
                frame = set(self.forest.phrase(said.cue))
                if said.cue is unit:
                    claims = (said.claim, *self.forest.children(unit, "conj", "ccomp"))
                    frame -= {u for claim in claims for u in self.forest.phrase(claim)}
                found |= frame
        return frozenset(found)

    def place(self, unit: Unit) -> int:
        """In its own sentence."""
        return unit.index - self.forest.whole_sentence(unit.source)[0].index

    def phrase_gap(self, head: Unit) -> Gap:
        """The phrase as a gap, with the "and" before it if it would go too."""
        phrase, gaps = self.forest.phrase(head), self.cuts[head.source].gaps
        if head.label == "cc" and head.index > self.forest.parents[head].index:
            return Gap(tuple(phrase), 1.0)  # it goes only with a phrase, which pays for both
        first, last = self.place(phrase[0]), self.place(phrase[-1])
        is_added = first and self.forest.units[phrase[0].index - 1].label == "cc"
        return Gap(tuple(phrase), float(gaps[first - bool(is_added) : first + 1, last].max()))

    def candidate(self, gap: Gap) -> Candidate:
        cuts, first, last = self.cuts[gap.units[0].source], gap.units[0], gap.units[-1]
        places = [self.place(unit) for unit in gap.units]
        staying = [1 - cuts.gone[at][-1] for at in places]
        opens, closes = places[0] == 0, places[-1] == len(cuts.traps) - 1
        features = {
            "gap": 1.0,
            "gap:at the start": opens,
            "gap:at the end": closes,
            "gap:between pauses": bool(opens or mark_before(first))
            and bool(closes or mark_after(last)),
            "gap:surprise": -math.log(max(_LEAST_CHANCE, gap.chance)),
            "gap:doubt": 1 - gap.chance,
            "gap:trap": max(cuts.traps[at] * s for at, s in zip(places, staying, strict=True)),
            "gap:needed words": math.log1p(sum(staying)),
            "gap:drafted": gap.is_drafted,
            "gap:against the parse": bool(gap.arcs or gap.spared),
        }
        features |= dict.fromkeys(_traits(self.forest, gap), 1.0)
        return Candidate("gap", cut_features(features), guarded=gap.chance < SURE)

    def steering(self, unit: Unit, weights: Weights) -> float:
        """The part of a word's worth that comes from the focus and the story."""
        found = self.words[unit].features
        return weights.score({name: found.get(name, 0.0) for name in _STEERING})

    @cached_property
    def words(self) -> dict[Unit, Candidate]:
        return {unit: _word(self, unit) for unit in self.forest.units}

    @cached_property
    def gaps(self) -> dict[Gap, Candidate]:
        return {gap: self.candidate(gap) for gap in self.graph.gaps}

    @property
    def firmness(self) -> dict[Arc, float]:
        """To the editor, a dependency's score is how unlikely its phrase is to go."""
        arcs = (arc for arc in self.graph.arcs if arc.kind is ArcKind.SOURCE)
        return {arc: 1 - self.phrase_gap(arc.dependent).chance for arc in arcs}


def read_cuts(critic: Critic, forest: Forest, source: int) -> Cuts:
    """A sentence too long to read has no gap, and no word that can go."""
    units = forest.whole_sentence(source)
    spans = tuple(Span(0, unit.span.start, unit.span.end) for unit in units)
    cuts = critic.cuts(forest.sentences[source].text, spans) or Cuts.none(len(units))
    gaps = cuts.gaps.copy()
    # It was taught on words. The ’ of "writers’" goes with the word before, and "&" with the next.
    for at, unit in enumerate(units):
        if not any(map(str.isalnum, unit.text)):
            gaps[at, :] = gaps[:, at] = 0
            if at and unit.span.start == units[at - 1].span.end:
                gaps[:, [at - 1, at]] = gaps[:, [at, at - 1]]
            elif at + 1 < len(units):
                gaps[[at, at + 1]] = gaps[[at + 1, at]]
    return replace(cuts, gaps=gaps)


def _traits(forest: Forest, gap: Gap) -> Iterator[str]:
    """What kind of phrase goes, and what it leaves."""
    for unit in gap.units:
        head = forest.parents.get(unit)
        if head is None or head in gap.units or unit.label == "cc":
            continue
        kind = "verb" if is_verb(head) else "noun" if is_noun(head) else "modifier"
        yield f"gap:{unit.label if unit.label in _KINDS else 'other'} of a {kind}"
        is_next = gap.units[0].index == head.index + 1
        if is_next and not mark_after(head):
            yield f"gap:straight after its {kind}"
        if unit.label == "conj" and head in forest.tops:
            yield "gap:a main clause"
    if gap.units[0].head.norm in {"but", "yet", "while", "whereas"}:
        yield "gap:a contrast"
    if len(gap.units) >= _LONG_GAP:
        yield "gap:long"


def _word(reading: CutFeatures, unit: Unit) -> Candidate:
    forest, topic = reading.forest, reading.topic
    sentence = forest.whole_sentence(unit.source)
    holders = [u for u in (unit, *forest.ancestors(unit)) if u in reading.roles]
    gone = zip(_TURNS, reading.cuts[unit.source].gone[reading.place(unit)], strict=True)
    each_word = {
        "word": 1.0,
        **{f"word:outlasts the {turn} turn": 1 - chance for turn, chance in gone},
        "word:late": reading.place(unit) / len(sentence),
        "word:layers": min(len(holders), _MOST_LAYERS),
        "word:about the speaker": unit in reading.speakers,
        "word:repeats the story": max(map(topic.redundancy, holders), default=0.0),
        **{f"word:in {reading.roles[holder]}": 1.0 for holder in holders},
    }
    size, relevance = count_words(unit.text), topic.relevance(unit)
    negates = unit.label == "neg" or unit.head.norm in NEGATIONS
    features = {name: value * size for name, value in each_word.items()} | {
        f"word:{unit.kind}": 1.0,
        f"word:{unit.head.pos}": 1.0,
        "word:content": is_content(unit),
        "word:negation": negates,
        "word:filler": unit.head.norm in FILLERS and len(unit.words) == 1,
        "word:on the focus": relevance,
        "word:important in the story": topic.importance(unit),
    }
    return Candidate("word", cut_features(features), min(1.0, max(negates, relevance)), size)


def cut_features(features: Mapping[str, float]) -> Features:
    """Under the names that their weights have, and without those that are zero."""
    return {f"cut {name}": float(value) for name, value in features.items() if value}
