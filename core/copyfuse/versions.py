"""From a scored graph to its best versions: the steps that fusing and shortening share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from copyfuse.engine import Engine
from copyfuse.graph.choices import Choices, Wish
from copyfuse.graph.describe import describe_wish
from copyfuse.graph.model import Graph, Solution
from copyfuse.result import Conflict, Result, Version
from copyfuse.scoring.scores import Scores
from copyfuse.solving import search
from copyfuse.solving.wishes import fits, obey
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words
from copyfuse.wording.ranking import rank
from copyfuse.wording.write import Draft, drafts

_SPARE_TREES = 2  # some trees come out as the same words
_FAR_BEHIND = 30.0  # no editor wants a version that scores this much below the best
_MOST_OVERSHOOTS = 40


def find_versions(
    engine: Engine,
    graph: Graph,
    scores: Scores,
    choices: Choices,
    count: int,
    warn: Callable[[Solution], Sequence[str]],
) -> Result:
    stale = tuple(wish for wish in choices.wishes if not fits(graph, wish))
    found = find_drafts(graph, scores, choices, count + _SPARE_TREES)
    if not found:
        return Result(graph, scores.arcs, (), _conflict(graph, choices), stale)
    versions = tuple(
        Version(
            draft.wording,
            draft.solution,
            tuple(warn(draft.solution)),
            left_out(graph, draft.solution),
        )
        for draft in _really_different(rank(found, engine.weights, engine.language_model))[:count]
    )
    return Result(graph, scores.arcs, versions, None, stale)


def find_drafts(graph: Graph, scores: Scores, choices: Choices, trees: int) -> list[Draft]:
    """The wordings of the best few trees, each within the limits."""
    program = search.build(graph, choices)
    search.maximise(program, scores)
    found: list[Draft] = []
    budget, overshoots = choices, 0
    while trees and overshoots < _MOST_OVERSHOOTS and (solution := search.solve(program)):
        if found and solution.score < found[0].solution.score - _FAR_BEHIND:
            break
        written = drafts(graph, solution, choices)
        if fitting := [draft for draft in written if within_limits(draft.wording.text, choices)]:
            found += fitting
            trees -= 1 if solution.proven_best else trees
            search.rule_out(program, solution)
        else:  # the program cannot count punctuation, so it is given a little less room
            overshoots += 1
            budget = _tightened(budget, written[0].wording.text, choices)
            for wish in budget.wishes:
                if isinstance(wish.target, int):
                    obey(program, wish)
    return found


def within_limits(text: str, choices: Choices) -> bool:
    return count_words(text) <= (choices.max_words or len(text)) and len(text) <= (
        choices.max_chars or len(text)
    )


def _tightened(budget: Choices, text: str, choices: Choices) -> Choices:
    if budget.max_words and count_words(text) > (choices.max_words or 0):
        return replace(budget, max_words=budget.max_words - 1)
    return replace(budget, max_chars=(budget.max_chars or 1) - 1)


def _really_different(ranked: Sequence[Draft]) -> list[Draft]:
    """Without the drafts that differ from a better one only in punctuation."""
    first: dict[tuple[str, ...], Draft] = {}
    for draft in ranked:
        words = tuple(
            piece.text.lower()
            for piece in draft.wording.pieces
            if any(map(str.isalnum, piece.text))
        )
        first.setdefault(words, draft)
    return list(first.values())


def left_out(graph: Graph, solution: Solution) -> tuple[Span, ...]:
    """Each run of missing words that holds a fact said nowhere else."""
    return tuple(_missing_runs(graph, solution))


def _missing_runs(graph: Graph, solution: Solution) -> Iterator[Span]:
    present = {arc.dependent for arc in solution.arcs}
    for (source, is_present), units in groupby(graph.units, lambda u: (u.source, u in present)):
        run = list(units)
        if not is_present and solution.lost.intersection(run):
            yield Span(source, run[0].span.start, run[-1].span.end)


def _conflict(graph: Graph, choices: Choices) -> Conflict:
    wishes: list[Wish] = search.smallest_clash(graph, choices)
    named = "; ".join(describe_wish(graph, wish) for wish in wishes)
    if len(wishes) == 1:
        return Conflict(
            tuple(wishes), f"No grammatical, faithful sentence allows this choice. {named}"
        )
    return Conflict(tuple(wishes), f"These {len(wishes)} choices clash; release any one. {named}")
