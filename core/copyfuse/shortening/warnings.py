"""What the editor should check about a cut."""

from copyfuse.graph.describe import quote
from copyfuse.graph.model import Solution
from copyfuse.graph.narrowing import narrows
from copyfuse.scoring.cutting import Reading
from copyfuse.text.span import Span


def cut_warnings(reading: Reading, solution: Solution) -> list[str]:
    """One for each phrase that narrowed a claim, and went because nothing else would do."""
    forest = reading.forest
    present = {arc.dependent for arc in solution.arcs}
    warnings = []
    for unit, head in forest.parents.items():
        if head in present and unit not in present and narrows(forest, unit):
            phrase = forest.phrase(unit)
            words = quote(
                reading.graph, Span(unit.source, phrase[0].span.start, phrase[-1].span.end)
            )
            warnings.append(f"Check that this still holds without “{words}”.")
    return warnings
