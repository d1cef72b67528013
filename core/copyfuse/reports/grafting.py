"""Put one report's detail into another's sentence, if the engine's guards and critic allow it."""

from scipy.special import expit

from copyfuse.editing.graph.choices import Choices, Rearrangement
from copyfuse.editing.graph.model import Forest, Ordering, Unit
from copyfuse.editing.proposals.circumstances import clashes_between
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.engine import Engine
from copyfuse.reports.details import Detail
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording

# The critic finds almost any graft false whose own sentence is left out, so it judges only the
# grammar. Truth rests on the guards, and on the two sentences speaking of one thing.
_GARBLED = 0.3


def grafted(
    engine: Engine, frame: Sentence, donor: Sentence, detail: Detail
) -> tuple[Wording, Choices] | None:
    """The sentence, and the choices under which fusing the two gives it."""
    planner = planner_for(engine, (frame, donor), ())
    forest = planner.forest
    span = Span(1, detail.words[0].start, detail.words[-1].end)
    moved = forest.units_in(span)
    if not _belongs(planner.identities, detail, moved):
        return None
    ordering = _ordering(forest, detail, moved)
    rest = frozenset(forest.whole_sentence(1)) - set(moved)
    plan = planner.read(ordering, rest)
    if plan is None or plan.objections:
        return None
    [faults] = engine.critic.judge((frame.text, donor.text), [plan.text], shortened=True)
    if faults is None or expit(faults.garbled) > _GARBLED:
        return None
    order = Rearrangement(f"Add “{donor.text[span.start : span.end]}”", (ordering.runs,))
    sides = (
        [u for u in rest if u.index < moved[0].index],
        [u for u in rest if u.index > moved[0].index],
    )
    cut = frozenset(
        Span(1, min(u.span.start for u in side), max(u.span.end for u in side))
        for side in sides
        if side
    )
    return write_ordering(forest, ordering), Choices(cut=cut, rearrangements=(order,))


def _belongs(identities: Identities, detail: Detail, moved: list[Unit]) -> bool:
    """Its two heads are one thing, and the frame does not say it in other words."""
    forest = identities.forest
    host, twin = forest.unit_of(0, detail.host.index), forest.unit_of(1, detail.twin.index)
    if host is None or twin is None:
        return False
    if detail.is_of_a_name:
        return identities.chance(host, twin) >= LIKELY
    if not identities.may_retell(0, 1) or identities.newness(twin, 0) >= LIKELY:
        return False
    is_new = all(identities.newness(unit, 0) >= LIKELY for unit in moved[-1:])
    if host in identities.nouns and twin in identities.nouns:
        return is_new and identities.chance(host, twin) >= LIKELY
    return is_new and not clashes_between(identities.likeness, host, twin)


def _ordering(forest: Forest, detail: Detail, moved: list[Unit]) -> Ordering:
    frame = forest.whole_sentence(0)
    at = next(n for n, unit in enumerate(frame, 1) if detail.after in unit.words)
    comma = [","] * detail.is_set_off
    closing = [*(marks_before(frame[at]) or comma)] if frame[at:] else []
    return Ordering((*frame[:at], *comma, *moved, *closing, *frame[at:]))
