"""The graph of a passage to be shortened: every sentence keeps a tree of its own."""

from collections.abc import Iterator, Sequence

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.clauses import is_content, is_pronoun
from copyfuse.editing.graph.model import Forest, Graph, Unit
from copyfuse.editing.graph.novel import novel_arcs
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.build import source_arcs
from copyfuse.language.coreference import links
from copyfuse.text.sentence import Sentence

_LIKELY = 0.3
_NEARLY_AS_LIKELY = 0.6


def build_passage(sentences: Sequence[Sentence], choices: Choices) -> Graph:
    forest = build_forest(sentences, choices.reattachments)
    return Graph(
        forest,
        (*source_arcs(forest), *novel_arcs(forest)),
        echoes={unit: () for unit in forest.units if is_content(unit)},
        antecedents=dict(_antecedents(forest)),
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
