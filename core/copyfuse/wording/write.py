"""The few ways to write one tree."""

from dataclasses import dataclass

from copyfuse.graph.choices import Choices
from copyfuse.graph.model import Graph, Solution
from copyfuse.text.wording import Wording
from copyfuse.wording.joining import lay_out_joins, main_line
from copyfuse.wording.layout import Layout
from copyfuse.wording.mending import mend
from copyfuse.wording.merging import lay_out_merges
from copyfuse.wording.passage import write_passage
from copyfuse.wording.polish import polish


@dataclass(frozen=True, eq=False)
class Draft:
    solution: Solution
    wording: Wording
    option: str  # how it departs from the usual layout, if it does


def drafts(graph: Graph, solution: Solution, choices: Choices) -> list[Draft]:
    """The usual layout first, then one for each option that the tree leaves open."""
    usual, offered = _write(graph, solution, choices, "")
    others = [_write(graph, solution, choices, option)[0] for option in offered]
    return [usual, *(draft for draft in others if draft.wording.text != usual.wording.text)]


def _write(
    graph: Graph, solution: Solution, choices: Choices, option: str
) -> tuple[Draft, list[str]]:
    layout = Layout(graph, solution, {option})
    if graph.apart:
        return Draft(solution, write_passage(layout, choices), option), layout.offered
    lay_out_merges(layout)
    lay_out_joins(layout)
    mend(layout, choices)
    wording = polish(main_line(layout), graph.forest.sentences)
    return Draft(solution, wording, option), layout.offered
