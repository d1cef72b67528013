"""The graph of a passage to be shortened: every sentence keeps a tree of its own."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from copyfuse.editing.graph.choices import Reattachment
from copyfuse.editing.graph.clauses import is_content, is_pronoun
from copyfuse.editing.graph.model import Forest, Graph, Unit
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.build import source_arcs
from copyfuse.editing.proposals.gaps import drafted_gaps, propose_gaps
from copyfuse.editing.scoring.cutting import read_cuts
from copyfuse.engine import Engine
from copyfuse.language.coreference import links
from copyfuse.models.critic import Critic
from copyfuse.models.drafter import Drafter
from copyfuse.text.sentence import Sentence
from copyfuse.text.style_sheet import JointStyle

_LIKELY = 0.3
_NEARLY_AS_LIKELY = 0.6
_PASSAGES_REMEMBERED = 24


def build_passage(
    engine: Engine, sentences: Sequence[Sentence], corrections: tuple[Reattachment, ...] = ()
) -> Graph:
    """The same one as last time, whatever the limit. Only a lone sentence waits for drafts."""
    drafter = engine.drafter if len(sentences) == 1 else None
    return _passage(engine.critic, drafter, tuple(sentences), corrections, engine.style.joints)


@lru_cache(_PASSAGES_REMEMBERED)
def _passage(
    critic: Critic,
    drafter: Drafter | None,
    sentences: tuple[Sentence, ...],
    corrections: tuple[Reattachment, ...],
    style: JointStyle,
) -> Graph:
    forest = build_forest(sentences, corrections, style)
    with ThreadPoolExecutor(1) as pool:
        drafts = pool.submit(lambda: drafted_gaps(drafter, forest) if drafter else frozenset())
        cuts = [read_cuts(critic, forest, source) for source in range(len(sentences))]
        antecedents = dict(_antecedents(forest))
    quoted = RunOn.among(forest.sentences).enclosed
    gaps = tuple(
        gap
        for source, own in enumerate(cuts)
        if source not in quoted
        for gap in propose_gaps(forest, source, own, drafts.result())
    )
    return Graph(
        forest,
        (*source_arcs(forest), *(arc for gap in gaps for arc in gap.arcs)),
        aligned_units={unit: () for unit in forest.units if is_content(unit)},
        antecedents=antecedents,
        gaps=gaps,
        apart=True,
    )


def _antecedents(forest: Forest) -> Iterator[tuple[Unit, tuple[Unit, ...]]]:
    """Each sentence is read with the one before it, so that time grows with the length alone."""
    for source in sorted({unit.source for unit in forest.units if is_pronoun(unit)}):
        first = max(0, source - 1)
        found: dict[Unit, list[tuple[float, Unit]]] = {}
        for link in links(forest.sentences[first : source + 1]):
            earlier, later = (
                forest.unit_of(first + mention.source, mention.head.index)
                for mention in (link.earlier, link.later)
            )
            if earlier and later and later.source == source and is_pronoun(later):
                found.setdefault(later, []).append((link.probability, earlier))
        for pronoun, candidates in found.items():
            best = max(chance for chance, _ in candidates)
            if best >= _LIKELY:
                yield pronoun, tuple(u for p, u in candidates if p >= _NEARLY_AS_LIKELY * best)
