"""Have the critic read the likeliest plans, and object to those that it doubts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

from scipy.special import expit

from copyfuse.editing.graph.choices import ArcKind, Choices, Mode
from copyfuse.editing.graph.clauses import is_content
from copyfuse.editing.graph.labels import Join
from copyfuse.editing.graph.model import Forest, Objection, Plan, Risks
from copyfuse.editing.proposals.build import pinned_pairs
from copyfuse.editing.proposals.plans import Planner
from copyfuse.editing.scoring.scores import plan_candidate, rests_on_a_guess
from copyfuse.engine import Engine
from copyfuse.models.critic import Faults
from copyfuse.weights import Weights

SHORTLIST = "shortlist:"  # before a feature's name: its weight while the critic has not spoken
UNREAD = "critic:unread"
# How many plans it reads for one set of sentences, by the size of the selection.
_MOST_READ, _IN_A_LONG_SELECTION = {2: 8, 3: 4, 4: 3}, 2
_MORE_FOR_THE_EDITOR = 2  # as each takes 50 ms of a click
# The chance of each fault from which a version is withheld, and from which even a pin is refused.
_DOUBTS = {
    "false": (0.2, 0.7, "it would say something that the sources do not"),
    "garbled": (0.55, 0.7, "it would be garbled"),
    "lost": (0.2, 0.7, "it would lose a fact"),
}
# Of two reports, it doubts even a perfect fusion a little. Its reading of each word is surer.
_SURELY_RETOLD, _LOST_THOUGH_RETOLD = 0.2, 0.5


def judged_plans(engine: Engine, planner: Planner, choices: Choices) -> list[Plan]:
    """The critic starts on grammar's plans, while the drafter's are written and parsed."""
    if choices.mode is Mode.COMMON:
        return []
    pinned = pinned_pairs(planner.forest, choices)
    if not planner.has_drafts:
        planner.by_grammar(pinned)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(early_plans, engine, planner, choices)
            planner.plans(pinned)
    return judged(engine, planner.forest, planner.plans(pinned), choices)


def early_plans(engine: Engine, planner: Planner, choices: Choices) -> list[Plan]:
    """Grammar's alone. The critic reads only those that no draft is likely to oust."""
    plans = planner.by_grammar(pinned_pairs(planner.forest, choices))
    return judged(engine, planner.forest, plans, choices, share=0.5)


def judged(
    engine: Engine,
    forest: Forest,
    plans: Sequence[Plan],
    choices: Choices,
    share: float = 1.0,
    *,
    shortened: bool = False,
) -> list[Plan]:
    """The same whatever the critic remembers, so that the same choices give the same sentence."""
    rivals: dict[tuple[int, ...], list[Plan]] = defaultdict(list)
    for plan in sorted(plans, key=lambda plan: -first_impression(plan, engine.weights)):
        rivals[plan.sources].append(plan)
    most = round(share * _MOST_READ.get(len(forest.sentences), _IN_A_LONG_SELECTION))
    found = []
    for sources, own in rivals.items():
        wanted = [plan for plan in own if plan.is_safe]
        sound = [plan for plan in own if not plan.objections and plan not in wanted]
        wanted += [plan for plan in sound[:most] if not _only_repunctuates(plan)]
        wanted += [plan for plan in _for_the_editor(own, choices) if plan not in wanted]
        texts = tuple(forest.sentences[source].text for source in sources)
        edits = [plan.text for plan in wanted]
        faults = dict(zip(wanted, engine.critic.judge(texts, edits, shortened), strict=True))
        found += [_with_verdict(plan, faults.get(plan)) for plan in own]
    return found


def first_impression(plan: Plan, weights: Weights) -> float:
    shipped = weights.score({SHORTLIST + name: value for name, value in plan.features.items()})
    return shipped + weights.favour(replace(plan_candidate(plan), guarded=rests_on_a_guess(plan)))


def critic_features(faults: Faults) -> dict[str, float]:
    chances = {f"critic:{name}": chance for name, chance in asdict(_risks(faults)).items()}
    return chances | {"critic:odds of printing": -faults.unprintable}


def is_short_enough_to_read(forest: Forest) -> bool:
    """Whole, and not only two sentences at a time."""
    return len(forest.sentences) in _MOST_READ


def _only_repunctuates(plan: Plan) -> bool:
    """A colon or a dash where the safe plan has a semicolon is no version of its own."""
    return not plan.retold and [join.label for join in plan.joins] in ([Join.COLON], [Join.DASH])


def _risks(faults: Faults) -> Risks:
    return Risks(**{name: float(expit(odds)) for name, odds in asdict(faults).items()})


def _objections(plan: Plan, risks: Risks) -> Iterator[Objection]:
    """The editor knows better than the critic who is who, but cannot pin a garble into print."""
    merges = frozenset(arc.key for arc in plan.arcs if arc.kind is ArcKind.MERGE)
    leaves_words_out = any(map(is_content, plan.retold))
    joins = plan.keys - merges - {arc.key for arc in plan.arcs if arc.kind is ArcKind.ROOT}
    for name, (usual, plain, reason) in _DOUBTS.items():
        chance = getattr(risks, name)
        if name == "lost" and plan.unsaid_news < _SURELY_RETOLD:
            usual = _LOST_THOUGH_RETOLD
        if chance >= usual and (name != "lost" or leaves_words_out):
            overruling = [*(joins if chance < plain else ()), *(merges if name == "false" else ())]
            yield Objection(reason, frozenset(overruling))


def _with_verdict(plan: Plan, faults: Faults | None) -> Plan:
    if faults is None:
        return replace(plan, features={**plan.features, UNREAD: 1.0})
    risks = _risks(faults)
    objections = plan.objections + (() if plan.is_safe else tuple(_objections(plan, risks)))
    features = {**plan.features, UNREAD: 0.0, **critic_features(faults)}
    return replace(plan, features=features, objections=objections, risks=risks)


def _for_the_editor(rivals: Sequence[Plan], choices: Choices) -> list[Plan]:
    """If none obeys, those that nearly do, or a clash would be put down to the wrong pin."""
    if obeying := [plan for plan in rivals if _obeys(plan, choices)]:
        return obeying[:_MORE_FOR_THE_EDITOR]
    eased = (choices.release(wish) for wish in choices.wishes)
    nearest = (next((plan for plan in rivals if _obeys(plan, each)), None) for each in eased)
    return list(dict.fromkeys(filter(None, nearest)))[:_MORE_FOR_THE_EDITOR]


def _obeys(plan: Plan, choices: Choices) -> bool:
    """Whether the solver could choose the plan, as far as can be told without it."""
    own = set(plan.sources)
    pins = [
        key
        for key in choices.pins
        if key.kind is not ArcKind.SOURCE
        and {key.dependent.source, (key.head or key.dependent).source} <= own
    ]
    leads = {key for key in pins if key.kind is ArcKind.ROOT and plan.only_inserts}
    leads = {key for key in leads if key.dependent.source == plan.sources[0]}
    silenced = any(span.overlaps(unit.span) for span in choices.keep for unit in plan.retold)
    allowed = plan.keys.isdisjoint(choices.forbids) and not plan.standing(choices.pins)
    return allowed and not silenced and plan.keys.issuperset(set(pins) - leads)
