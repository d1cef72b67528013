"""Put one report's detail into another's sentence, if the engine's guards and critic allow it."""

from scipy.special import expit

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import Choices, Rearrangement
from copyfuse.editing.graph.model import Forest, Ordering, Unit
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.circumstances import clashes_between
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.engine import Engine
from copyfuse.models.critic import Critic
from copyfuse.reports.details import Detail
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording

# The chances up to which a graft is printed. Nobody asked for it, so it must be nearly certain.
_UNPRINTABLE, _FALSE = 0.4, 0.08
_FALSE_OF_A_NAME = 0.16  # who is who is known from the whole of both reports


def chance_of_printing(critic: Critic, frame: Sentence, donor: Sentence, detail: Detail) -> float:
    """0 for a graft that is too doubtful to try."""
    text = graft_text(frame, donor, detail)
    faults = critic.judge_graft(frame.text, donor.text, text)
    most = _FALSE_OF_A_NAME if detail.is_of_a_name and detail.is_set_off else _FALSE
    if faults is None or expit(faults.unprintable) > _UNPRINTABLE or expit(faults.false) > most:
        return 0.0
    return float(expit(-faults.unprintable))


def grafted(
    engine: Engine, frame: Sentence, donor: Sentence, detail: Detail
) -> tuple[Wording, Choices] | None:
    """The sentence, and the choices under which fusing the two gives it."""
    planner = planner_for(engine, (frame, donor), ())
    forest = planner.forest
    span = Span(1, detail.words[0].start, detail.words[-1].end)
    moved = forest.units_in(span)
    if not _belongs(planner.identities, detail):
        return None
    ordering = _ordering(forest, detail, moved)
    rest = frozenset(forest.whole_sentence(1)) - set(moved)
    plan = planner.read(ordering, rest)
    if plan is None or plan.objections:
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


def graft_text(frame: Sentence, donor: Sentence, detail: Detail) -> str:
    forest = build_forest((frame, donor))
    moved = forest.units_in(Span(1, detail.words[0].start, detail.words[-1].end))
    return write_ordering(forest, _ordering(forest, detail, moved)).text


def _belongs(identities: Identities, detail: Detail) -> bool:
    """Its two heads are one thing, or one event."""
    forest = identities.forest
    host, twin = forest.unit_of(0, detail.host.index), forest.unit_of(1, detail.twin.index)
    if host is None or twin is None:
        return False
    if clauses.is_verb(host):
        return identities.may_retell(0, 1) and not clashes_between(identities.likeness, host, twin)
    return identities.chance(host, twin) >= LIKELY


def _ordering(forest: Forest, detail: Detail, moved: list[Unit]) -> Ordering:
    frame = forest.whole_sentence(0)
    at = next(n for n, unit in enumerate(frame, 1) if detail.after in unit.words)
    comma = [","] * detail.is_set_off
    closing = [*(marks_before(frame[at]) or comma)] if frame[at:] else []
    return Ordering((*frame[:at], *comma, *moved, *closing, *frame[at:]))
