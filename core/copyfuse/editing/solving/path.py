"""The bigram path through the kept words (Thadani and McKeown 2013).

The path keeps the source's order, so it cannot cycle and needs no commodity flow. A step to the
very next word is free; any other step jumps a gap, and is scored by the pair that it makes.
"""

from collections import defaultdict
from collections.abc import Collection

from ortools.sat.python.cp_model import IntVar

from copyfuse.editing.graph.model import Unit
from copyfuse.editing.solving.program import Program


def lay_path(
    program: Program, gaps: Collection[tuple[Unit, Unit]]
) -> list[tuple[tuple[Unit, Unit], IntVar]]:
    """A flag for each gap. The words that a tree leaves out must make up some of these gaps."""
    if not gaps:
        return []
    jumps = [(gap, program.flag()) for gap in gaps]
    opening: dict[Unit, list[IntVar]] = defaultdict(list)
    closing: dict[Unit, list[IntVar]] = defaultdict(list)
    for (first, last), flag in jumps:
        opening[first].append(flag)
        closing[last].append(flag)
    for top in program.forest.tops:
        units = program.forest.phrase(top)
        for left, right in zip([None, *units], [*units, None], strict=True):
            step = program.flag()
            leaves = [step, *(opening[right] if right else [])]
            arrives = [step, *(closing[left] if left else [])]
            program.model.add_exactly_one([*leaves, *([~program.present[left]] if left else [])])
            program.model.add_exactly_one([*arrives, *([~program.present[right]] if right else [])])
    return jumps
