"""The few ways to write one tree."""

from dataclasses import dataclass

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Graph, Solution
from copyfuse.editing.wording.layout import Layout
from copyfuse.editing.wording.passage import write_passage
from copyfuse.editing.wording.weaving import write_fusion
from copyfuse.text.wording import Wording


@dataclass(frozen=True, eq=False)
class WordedTree:
    solution: Solution
    wording: Wording


def drafts(graph: Graph, solution: Solution, choices: Choices) -> list[WordedTree]:
    """The usual layout first, then one for each option that the tree leaves open."""
    if not graph.apart:
        return [WordedTree(solution, write_fusion(graph.forest, solution))]
    layout = Layout(graph, solution, set())
    usual = WordedTree(solution, write_passage(layout, choices))
    others = (
        WordedTree(solution, write_passage(Layout(graph, solution, {option}), choices))
        for option in layout.offered
    )
    return [usual, *(draft for draft in others if draft.wording.text != usual.wording.text)]
