"""The graph of a passage to be shortened: every sentence keeps a tree of its own."""

from collections.abc import Sequence
from dataclasses import replace

from copyfuse.graph.build import source_arcs
from copyfuse.graph.choices import Choices
from copyfuse.graph.clauses import is_content
from copyfuse.graph.model import Graph
from copyfuse.graph.units import build_forest
from copyfuse.text.sentence import Sentence


def build_passage(sentences: Sequence[Sentence], choices: Choices) -> Graph:
    forest = build_forest(sentences, choices.reattachments)
    arcs = [replace(arc, features={}) for arc in source_arcs(forest)]
    facts = {unit: () for unit in forest.units if is_content(unit)}
    return Graph(forest, tuple(arcs), echoes=facts, apart=True)
