"""What each choice in a graph is worth under some weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from copyfuse.editing.graph.choices import ArcKind, Choices, Mode
from copyfuse.editing.graph.labels import Join
from copyfuse.editing.graph.model import Arc, Gap, Graph, Plan, Unit
from copyfuse.text.wording import count_words
from copyfuse.weights import Candidate, Weights

# No marks could teach these. A plan's own score is the log-odds that it is printable.
_LOST_FACT = -18.0
_COMMON_FACT, _OWN_FACT = 3.0, -4.0
_REPEATED_JOINT = -1.5
_LEFT_APART = -4.0  # sentences left as they were are printable, but no join
_KEPT_WORD = 0.01  # so that no small word goes without a reason
# Past any of these chances, a plan is in doubt, and no house profile may favour it.
_MAY_BE_FALSE, _MAY_BE_GARBLED, _LIKELY_REFERENCE = 0.12, 0.3, 0.7


@dataclass(frozen=True, eq=False)
class Scores:
    arcs: Mapping[Arc, float]
    spoken: Mapping[Unit, float]
    lost: Mapping[Unit, float]
    plans: Mapping[Plan, float] = field(default_factory=dict)
    repeated_joint: float = 0.0
    # In a fusion, for cutting a unit from a head that stays.
    cuts: Mapping[Unit, float] = field(default_factory=dict)
    risky: frozenset[Unit] = frozenset()  # the cuts that may change the meaning
    gaps: Mapping[Gap, float] = field(default_factory=dict)


def score_graph(graph: Graph, choices: Choices, weights: Weights) -> Scores:
    common = choices.mode is Mode.COMMON
    severs = any(key.kind is ArcKind.SOURCE for key in choices.forbids)
    spoken = dict.fromkeys(
        graph.units, _KEPT_WORD * bool(choices.leaves_out or choices.cut or severs)
    )
    for unit in graph.aligned_units if common else ():
        spoken[unit] = _COMMON_FACT if unit in graph.common else _OWN_FACT
    return Scores(
        arcs=dict.fromkeys(graph.arcs, 0.0),
        spoken=spoken,
        lost=dict.fromkeys(graph.aligned_units, 0.0 if common else _LOST_FACT),
        plans={plan: plan_score(plan, weights) for plan in graph.plans},
        repeated_joint=_REPEATED_JOINT,
    )


def plan_score(plan: Plan, weights: Weights) -> float:
    """One that spans several sentences competes with a sum of plans, so it counts as many."""
    is_apart = any(join.label == Join.APART for join in plan.joins)
    return (weights.worth(plan_candidate(plan)) + _LEFT_APART * is_apart) * (len(plan.sources) - 1)


def plan_candidate(plan: Plan) -> Candidate:
    risks = plan.risks
    is_sound = risks and risks.false < _MAY_BE_FALSE and risks.garbled < _MAY_BE_GARBLED
    is_in_doubt = not is_sound or bool(plan.objections) or rests_on_a_guess(plan)
    return Candidate("plan", plan.features, guarded=is_in_doubt)


def rests_on_a_guess(plan: Plan) -> bool:
    """At who is meant, or at a synonym."""
    return plan.reference < _LIKELY_REFERENCE or bool(plan.reworded)


def arc_worths(graph: Graph, weights: Weights) -> dict[Arc, float]:
    """To the editor, an arc is worth what its plan is."""
    worths = dict.fromkeys(graph.arcs, 0.0)
    for plan in graph.plans:
        worths |= dict.fromkeys(plan.arcs, plan_score(plan, weights))
    return worths


def word_scores(graph: Graph, each_word: Mapping[Unit, float]) -> Scores:
    """For a passage. A gap costs just enough to be taken only for a reason."""
    return Scores(
        arcs=dict.fromkeys(graph.arcs, 0.0),
        spoken={unit: score * count_words(unit.text) for unit, score in each_word.items()},
        lost=dict.fromkeys(graph.aligned_units, 0.0),
        gaps={gap: _KEPT_WORD * (gap.chance - 2) for gap in graph.gaps},
    )


def keeping_scores(graph: Graph) -> Scores:
    return word_scores(graph, dict.fromkeys(graph.units, 1.0))
