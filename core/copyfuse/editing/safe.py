"""A version that needs only a parse, to show while the better ones are found."""

from collections.abc import Sequence

from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.editing.graph.model import Graph, Ordering, Plan, Solution, Unit
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.build import source_arcs
from copyfuse.editing.proposals.constructions import safe_join
from copyfuse.editing.result import Result, Version
from copyfuse.editing.wording.weaving import write_fusion, write_ordering
from copyfuse.text.sentence import Sentence
from copyfuse.text.style_sheet import AS_THE_SOURCES, JointStyle


def safe_version(
    sentences: Sequence[Sentence], choices: Choices, style: JointStyle = AS_THE_SOURCES
) -> Result | None:
    """Each sentence whole, after the join that claims nothing. None if that might disobey."""
    if choices.mode is Mode.COMMON or any(wish.kind != "keep" for wish in choices.wishes):
        return None
    forest = build_forest(sentences, choices.reattachments, style)
    ends = RunOn.among(forest.sentences).ends
    items: list[Unit | str] = list(forest.whole_sentence(0))
    for later in range(1, len(sentences)):
        pair = safe_join(forest, later - 1, later, runs_on=later - 1 in ends)
        items += pair.items[len(forest.whole_sentence(later - 1)) :]
    ordering, arcs = Ordering(tuple(items)), tuple(source_arcs(forest))
    parents = {**forest.parents, **dict(zip(forest.tops[1:], forest.tops, strict=False))}
    text = write_ordering(forest, ordering).text
    plan = Plan(tuple(range(len(sentences))), ordering, text, (), parents, {}, only_inserts=False)
    used = tuple(arc for arc in arcs if arc.head or arc.dependent is forest.tops[0])
    solution = Solution(used, frozenset(forest.units), frozenset(), 0.0, plans=(plan,))
    version = Version(write_fusion(forest, solution), solution)
    return Result(Graph(forest, arcs, aligned_units={}), dict.fromkeys(arcs, 0.0), (version,))
