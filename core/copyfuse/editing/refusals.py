"""Say why the editor's choices cannot be met."""

from collections.abc import Sequence
from dataclasses import replace

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices, Wish
from copyfuse.editing.graph.describe import describe_wish, phrase_of
from copyfuse.editing.graph.model import Graph, Unit
from copyfuse.editing.result import Conflict, Result
from copyfuse.editing.solving import search
from copyfuse.text.span import Span

_NOTHING_IN_COMMON = (
    "None of these sentences can safely be cut down to what they all say. Keep everything instead."
)


def explain(graph: Graph, choices: Choices, among: Sequence[Wish] | None = None) -> Conflict:
    wishes = search.smallest_clash(graph, choices, among)
    if not wishes:  # a fusion that keeps everything, and a shortening, always have a last resort
        return Conflict((), _NOTHING_IN_COMMON)
    named = "; ".join(describe_wish(graph, wish) for wish in wishes)
    if len(wishes) == 1:
        reason = _reason(graph, choices, wishes[0])
        return Conflict(tuple(wishes), f"This choice cannot be met, as {reason}. {named}")
    return Conflict(tuple(wishes), f"These {len(wishes)} choices clash; release any one. {named}")


def eased(choices: Choices, conflict: Conflict) -> Choices:
    """The latest gesture is the one to give way."""
    return choices.release(max(conflict.wishes, key=lambda wish: wish.kind == "order"))


def with_the_nearest(refused: Result, nearest: Result) -> Result:
    if not (refused.conflict and nearest.versions):
        return refused
    message = f"{refused.conflict.message}\nThe nearest that works: {nearest.text}"
    return replace(refused, conflict=replace(refused.conflict, message=message))


def _reason(graph: Graph, choices: Choices, wish: Wish) -> str:
    match wish:
        case Wish("pin", ArcKey() as key):
            return _against_pinning(graph, choices, key)
        case Wish("forbid", ArcKey() as key) if key.kind is not ArcKind.SOURCE:
            return "every other way to write the sentence is doubtful"
        case Wish("forbid", ArcKey() as key):
            return _against_cutting(graph, graph.forest.units_in(key.dependent))
        case Wish("order"):
            return _against_the_order(graph, choices)
        case Wish("cut", Span() as span):
            return _against_cutting(graph, graph.forest.units_in(span))
    return "no grammatical sentence that says the same is so short"


def _against_pinning(graph: Graph, choices: Choices, key: ArcKey) -> str:
    plans = [plan for plan in graph.plans if key in plan.keys]
    if objections := [found for plan in plans if (found := plan.standing(choices.pins))]:
        return min(objections, key=len)[0].reason
    if plans:
        return "the other sentences could not then be joined on"
    if key.kind is ArcKind.MERGE:
        return "no way was found to say these two only once"
    if key.kind is ArcKind.ROOT:
        return "no way was found to hang the rest from that word"
    return "it would leave out words that the sentence needs"


def _against_the_order(graph: Graph, choices: Choices) -> str:
    plans = [plan for plan in graph.plans if plan.is_asked_for]
    barred = [plan.barring(choices.pins) for plan in plans]
    if not plans:
        return "it would be garbled"
    if all(barred):
        return barred[0][0].reason  # the first way is the plainest reading of the gesture
    if not any(plan.is_judged for plan in plans):
        return "the sentence would be too long to check"
    return "it would part words that need each other"


def _against_cutting(graph: Graph, units: Sequence[Unit]) -> str:
    for pronoun, antecedents in graph.antecedents.items():
        if not set(units).isdisjoint(antecedents):
            return f"“{pronoun.text}” would have nothing to stand for"
    for unit in units:
        if (head := graph.forest.parents.get(unit)) and head not in units:
            return f"“{head.text}” would be incomplete or untrue without “{phrase_of(unit)}”"
    return "the sentence would be left without its main verb"
