"""Taking units out of an ordering and setting them in, with the joints mended."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import groupby

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Forest, Ordering, Unit
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.editing.wording.weaving import object_of

Joint = tuple[str, ...]
Seam = tuple[Joint, Unit]  # a unit, after all that is written between it and the one before

COMMA: Joint = (",",)
_CARRY_ON = {"VERB", "AUX", "ADP", "PART", "ADV"}


def seams_of(ordering: Ordering) -> list[Seam]:
    """With the marks that two neighbours had between them, so that either can be moved."""
    found: list[Seam] = []
    for joint, unit in ordering.seams:
        is_as_it_was = not joint and found and unit.follows(found[-1][1])
        found.append((marks_before(unit) if is_as_it_was else tuple(filter(None, joint)), unit))
    return found


def ordering_of(seams: Sequence[Seam], inflected: Iterable[tuple[Unit, str]]) -> Ordering:
    items: list[Unit | str] = []
    left: Unit | None = None
    for joint, unit in seams:
        if left and unit.follows(left):
            items += () if joint == marks_before(unit) else joint or ("",)
        elif left or any(map(str.isalpha, joint)):
            items += joint
        items.append(left := unit)
    spoken = {unit for _, unit in seams}
    return Ordering(tuple(items), tuple(pair for pair in inflected if pair[0] in spoken))


def without(forest: Forest, seams: Sequence[Seam], gone: Set[Unit]) -> list[Seam]:
    """Each stretch that goes takes its own joint with it."""
    kept: list[Seam] = []
    taken: list[Seam] = []
    for goes, stretch in groupby(seams, lambda seam: seam[1] in gone):
        if goes:
            taken = list(stretch)
            continue
        (joint, unit), *rest = stretch
        if taken and kept and unit.follows(kept[-1][1]):
            joint = marks_before(unit)
        elif taken:
            joint = _closed_up(forest, taken, joint, unit) if kept else ()
            if kept and joint != taken[0][0]:
                spoken = [unit for _, unit in seams]
                joint = (*object_of(forest, kept[-1][1], taken[0][0], spoken), *joint)
        kept += [(joint, unit), *rest]
    return kept


def set_in(
    seams: Sequence[Seam], after: Unit | None, new: Sequence[Seam], opens: Joint, closes: Joint
) -> list[Seam]:
    """With None for `after`, at the start. A joint that is there already does for `closes`."""
    at = next((at + 1 for at, (_, unit) in enumerate(seams) if unit is after), 0)
    rest = list(seams[at:])
    if rest and not rest[0][0]:
        rest[0] = (closes, rest[0][1])
    return [*seams[:at], (opens if at else (), new[0][1]), *new[1:], *rest]


def swapped(seams: Sequence[Seam], ours: Sequence[Unit], theirs: Sequence[Seam]) -> list[Seam]:
    """`theirs` stand where `ours` did, and take over their joint."""
    at = next((at for at, (_, unit) in enumerate(seams) if unit in ours), None)
    if at is None:
        return list(seams)
    later = (seam for seam in seams[at:] if seam[1] not in ours)
    return [*seams[:at], (seams[at][0], theirs[0][1]), *theirs[1:], *later]


def closed_after(seams: Sequence[Seam], last: Unit) -> list[Seam]:
    """With a comma after the `last` unit of an aside, unless a joint is there."""
    ends = [at + 1 for at, (_, unit) in enumerate(seams) if unit is last]
    return [(joint or COMMA * (at in ends), unit) for at, (joint, unit) in enumerate(seams)]


def line(parents: Mapping[Unit, Unit], unit: Unit) -> list[Unit]:
    """The unit and those above it."""
    found = [unit]
    while (above := parents.get(found[-1])) and above not in found:
        found.append(above)
    return found


def _closed_up(forest: Forest, taken: Sequence[Seam], joint: Joint, right: Unit) -> Joint:
    opened, units = taken[0][0], [unit for _, unit in taken]
    above = next((p for u in units if (p := forest.parents.get(u)) and p not in units), None)
    if above and above.source == right.source and above.index >= right.index > units[-1].index:
        return opened  # they opened a larger phrase, whose joint that was
    was_an_aside = opened[:1] == joint and joint in (COMMA, ("—",))
    reports = clauses.attribution(forest, right) is not None and above not in forest.phrase(right)
    return () if was_an_aside and right.head.pos in _CARRY_ON and not reports else joint
