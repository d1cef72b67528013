"""The parts of a result that a click or the arrow keys can reach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from copyfuse.editing.graph.model import Unit
from copyfuse.session.diagram import Diagram
from copyfuse.session.segments import Segment, SegmentKind
from copyfuse.text.span import Span


class StopKind(Enum):
    PHRASE = auto()
    JOINT = auto()
    CUT = auto()


@dataclass(frozen=True, slots=True)
class Stop:
    kind: StopKind
    segments: range
    units: tuple[Unit, ...]
    head: Unit  # for a joint, the word that follows it
    target: Span | None = None  # the chip of a phrase, or the words of a cut


def stops_in(segments: Sequence[Segment], diagram: Diagram) -> list[Stop]:
    """A phrase is a chip of the graph, so that to open one there is to reach its words here."""
    stops: list[Stop] = []
    joint = None  # where the one that is being read began
    for at, segment in enumerate(segments):
        source, here = segment.source, range(at, at + 1)
        if source is None:
            joint = at if joint is None else joint
        elif segment.kind is SegmentKind.CUT:
            if units := tuple(diagram.forest.units_in(source)):
                stops.append(Stop(StopKind.CUT, here, units, units[0], source))
        elif unit := diagram.unit_at.get((source.source, source.start)):
            if joint is not None and diagram.is_a_fusion:
                stops.append(Stop(StopKind.JOINT, range(joint, at), (unit,), unit))
            joint, chip = None, diagram.chip_of[unit.span]
            if stops and stops[-1].kind is StopKind.PHRASE and stops[-1].target == chip.target:
                last = stops.pop()
                units = tuple(dict.fromkeys((*last.units, unit)))
                stops.append(
                    replace(last, segments=range(last.segments.start, at + 1), units=units)
                )
            else:
                stops.append(Stop(StopKind.PHRASE, here, (unit,), chip.unit, chip.target))
    return sorted(stops, key=lambda stop: (stop.segments.start, stop.segments.stop))
