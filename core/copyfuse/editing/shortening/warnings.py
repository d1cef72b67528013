"""What the editor should check about a cut."""

from copyfuse.editing.graph.describe import quote
from copyfuse.editing.graph.model import Solution
from copyfuse.editing.scoring.cut_scores import risky_cuts
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.text.span import Span
from copyfuse.weights import Weights


def cut_warnings(reading: Reading, weights: Weights, solution: Solution) -> list[str]:
    """One for each phrase that the meaning may need, and that the limit took."""
    forest = reading.forest
    present = {arc.dependent for arc in solution.arcs}
    replaced = {unit for arc in solution.arcs for unit in arc.excludes}
    marked = {unit for span in reading.choices.cut for unit in forest.units_in(span)}
    risky = {
        unit
        for unit in risky_cuts(reading, weights) - replaced
        if marked.isdisjoint(forest.phrase(unit))
    }
    warnings = []
    for unit, head in forest.parents.items():
        if head in present and unit not in present and unit in risky:
            phrase = forest.phrase(unit)
            words = quote(
                reading.graph, Span(unit.source, phrase[0].span.start, phrase[-1].span.end)
            )
            warnings.append(f"Check that this still holds without “{words}”.")
    return warnings
