"""What the editor should know about a fusion before printing it, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind, Choices, Mode
from copyfuse.editing.graph.describe import quote
from copyfuse.editing.graph.labels import Join
from copyfuse.editing.graph.model import Graph, Plan, Solution
from copyfuse.editing.proposals.identities import Identities
from copyfuse.editing.result import left_out
from copyfuse.editing.wording.write import WordedTree
from copyfuse.text.span import Span

_UNRELATED, _BETTER_APART, _OVERLAPPING = 0.5, 0.7, 0.8
_MOST_QUOTED = 4
_DISAGREEMENTS = {
    "figures": "The figures disagree: “{}” and “{}”. Check which is right.",
    "dates": "The dates disagree: “{}” and “{}”. Check which is right.",
    "facts": "The sentences seem to contradict each other, at “{}” and “{}”.",
}


def cautions(
    identities: Identities, graph: Graph, choices: Choices, draft: WordedTree
) -> list[str]:
    solution, found = draft.solution, [*_about_the_sources(identities, graph)]
    for plan in solution.plans:
        found += _about_a_plan(identities, graph, choices, plan, has_warning=bool(found))
    return list(dict.fromkeys([*found, *_about_what_is_left_out(graph, choices, solution)]))


def _about_the_sources(identities: Identities, graph: Graph) -> Iterator[str]:
    """These hold whichever version is chosen."""
    for clash in graph.disagreements:
        sides = (quote(graph, unit.span) for unit in (clash.one, clash.other))
        yield _DISAGREEMENTS[clash.kind].format(*sides)
    for (before, after), read in zip(
        pairwise(graph.forest.tops), identities.relations, strict=True
    ):
        numbers = f"Sentences {before.source + 1} and {after.source + 1}"
        if clauses.is_question(before) != clauses.is_question(after):
            yield f"{numbers} are a question and a statement, which rarely join well."
        elif read and read.unrelated >= _UNRELATED:
            yield f"{numbers} seem to be about different things, and may be better apart."


def _about_a_plan(
    identities: Identities, graph: Graph, choices: Choices, plan: Plan, *, has_warning: bool
) -> Iterator[str]:
    first, last = plan.sources[0], plan.sources[-1]
    # Any objection has been overruled. To pin a merge is to settle the doubt; to pin a join is not.
    for objection in plan.standing({key for key in choices.pins if key.kind is ArcKind.MERGE}):
        yield f"Check this choice: {objection.reason}."
    if plan.reworded:
        words = _listed(graph, [unit.span for unit in plan.reworded])
        yield f"The other sentence was taken to say the same as {words}."
    labels = {join.label for join in plan.joins}
    if labels == {Join.QUOTATION} and not plan.retold:
        yield "These sentences are inside one quotation, which Copyfuse never rewords."
    elif labels == {Join.APART}:
        yield f"Sentence {first + 1} is a question, so it stays a sentence of its own."
    elif plan.is_splice and not (has_warning or choices.dropped):  # a frame has cut the repeats
        read = identities.relations[first]
        if identities.overlap(first, last) >= _OVERLAPPING and identities.likeness.retells(
            first, last
        ):
            yield "These sentences overlap but could not be merged, so they may repeat each other."
        elif read and read.apart >= _BETTER_APART:
            yield f"Sentences {first + 1} and {last + 1} may be better left apart."


def _about_what_is_left_out(graph: Graph, choices: Choices, solution: Solution) -> Iterator[str]:
    if choices.mode is Mode.COMMON:
        if own := [
            u for u in graph.aligned_units if u in solution.spoken and u not in graph.common
        ]:
            words = _listed(graph, [unit.span for unit in own])
            yield f"The sentence needs {words}, which not every source says."
    elif gaps := left_out(graph, solution):
        yield f"Left out: {_listed(graph, gaps)}."
    if not solution.proven_best:
        yield "There were too many ways to try them all, so a better version may exist."


def _listed(graph: Graph, spans: Sequence[Span]) -> str:
    quoted = ", ".join(f"“{quote(graph, span)}”" for span in spans[:_MOST_QUOTED])
    return quoted + (f" and {len(spans) - _MOST_QUOTED} more" if spans[_MOST_QUOTED:] else "")
