"""Put source, merge and join arcs together into one graph."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from copyfuse.graph.choices import ArcKind, Choices, Mode
from copyfuse.graph.clauses import is_content, is_noun, is_pronoun
from copyfuse.graph.disagreements import disagreements
from copyfuse.graph.joins.asides import noun_joins
from copyfuse.graph.joins.openings import read_opening
from copyfuse.graph.joins.participles import phrase_joins
from copyfuse.graph.joins.proposer import Proposer
from copyfuse.graph.joins.shared import (
    attribution_joins,
    shared_speaker_joins,
    shared_subject_joins,
)
from copyfuse.graph.joins.whole import whole_sentence_joins
from copyfuse.graph.likeness import Likeness, Vectors
from copyfuse.graph.merges.events import Events
from copyfuse.graph.merges.nouns import noun_merges
from copyfuse.graph.merges.repeats import repeats
from copyfuse.graph.merges.reports import report_merges, rewordable
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Forest, Graph, Unit, UnitKind
from copyfuse.graph.pruning import possible, sound, useful
from copyfuse.graph.run_on import RunOn
from copyfuse.graph.units import build_forest
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span


def build_graph(sentences: Sequence[Sentence], vectors: Vectors, choices: Choices) -> Graph:
    forest = build_forest(sentences, choices.reattachments)
    likeness = Likeness(forest, vectors)
    things = Things(likeness)
    pinned = set(_pinned_pairs(forest, choices))
    for one, other in pinned:
        if is_noun(one) and is_noun(other):
            things.propose(one, other, 1.0)
    disagreeing = tuple(disagreements(things))
    run_on = RunOn.among(forest.sentences)
    retold = rewordable(things)
    # What is learned of small words comes from running text, and would hold two reports apart.
    reports = {unit.source for unit in retold}
    arcs = [
        replace(arc, features={}) if arc.head and arc.head.source in reports else arc
        for arc in source_arcs(forest)
    ]
    if choices.mode is Mode.EVERYTHING:
        events = list(Events(things, pinned).merges())
        events += report_merges(things, disagreeing)
        merges = possible(list(filter(run_on.allows, (*noun_merges(things, pinned), *events))))
        proposed = filter(run_on.allows, _joins(Proposer(things, merges, disagreeing)))
        joins = sound(list(proposed), choices, pinned)
        only_here = {u for u, twins in likeness.twins.items() if not twins and u not in retold}
        arcs += [*useful(forest, only_here, merges, joins, choices), *joins]
    return Graph(
        forest,
        tuple(arcs),
        echoes={unit: tuple(twins) for unit, twins in likeness.twins.items()},
        repeats=frozenset(u for u in repeats(things) if u.source not in run_on.enclosed),
        rewordable=retold,
        disagreements=disagreeing,
        common=frozenset(likeness.common_facts() if choices.mode is Mode.COMMON else ()),
        linked=frozenset(_linked_sentences(things)),
        ambiguous=frozenset(unit for unit in things.antecedents if things.has_rival_people(unit)),
        antecedents={
            unit: tuple(
                pair.earlier for pair in pairs if pair.probability > 0.6 * pairs[0].probability
            )
            for unit, pairs in things.antecedents.items()
            if is_pronoun(unit)
        },
    )


def source_arcs(forest: Forest) -> Iterator[Arc]:
    """The parser's dependencies, and a root arc to the top of each sentence."""
    for unit in forest.units:
        if parent := forest.parents.get(unit):
            features = {f"arc:{unit.label}": 1.0, f"arc:{parent.head.pos}>{unit.head.pos}": 1.0}
            yield Arc(
                ArcKind.SOURCE,
                parent,
                unit,
                unit.label,
                features={} if is_content(unit) else features,
            )
        else:
            yield Arc(
                ArcKind.ROOT, None, unit, "root", features={"root:later sentence": unit.source > 0}
            )


def _pinned_pairs(forest: Forest, choices: Choices) -> Iterator[frozenset[Unit]]:
    by_span: dict[Span | None, Unit] = {unit.span: unit for unit in forest.units}
    for key in sorted(choices.pins, key=repr):
        one, other = by_span.get(key.head), by_span.get(key.dependent)
        if key.kind is ArcKind.MERGE and one and other and one.source != other.source:
            yield frozenset((one, other))


def _linked_sentences(things: Things) -> Iterator[int]:
    for unit, twins in things.likeness.twins.items():
        repeated = any(
            twin.source < unit.source and twin.head.lemma == unit.head.lemma for twin in twins
        )
        if repeated and is_noun(unit) and unit.kind is not UnitKind.DATE:
            yield unit.source
    yield from (pair.later.source for pair in things.pairs.values() if pair.probability > 0.5)
    for top in things.forest.tops:
        opening = read_opening(things.forest, top)
        first = things.forest.phrase(opening.subject or top)[0]
        if opening.connective or first.head.norm in {"this", "these", "that", "those", "such"}:
            yield top.source


def _joins(proposer: Proposer) -> Iterator[Arc]:
    for host, guest in permutations(proposer.openings, 2):
        yield from phrase_joins(proposer, host, guest)
        if host.source < guest.source:
            yield from whole_sentence_joins(proposer, host, guest)
            yield from shared_subject_joins(proposer, host, guest)
            yield from shared_speaker_joins(proposer, host, guest)
    for guest in proposer.openings:
        yield from attribution_joins(proposer, guest)
        yield from noun_joins(proposer, guest)
