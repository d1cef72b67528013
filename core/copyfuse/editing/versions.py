"""From a scored graph to its best versions: the steps that fusing and shortening share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Graph, Solution
from copyfuse.editing.judging.refusals import explain
from copyfuse.editing.result import Result, Version, left_out
from copyfuse.editing.scoring.scores import Scores
from copyfuse.editing.solving import search
from copyfuse.editing.solving.wishes import character_count, fits, obey, word_count
from copyfuse.editing.wording.write import Draft, drafts
from copyfuse.text.wording import count_words

_ARTICLES = {"a", "an", "the"}
_SPARE_TREES = 2  # some trees come out as the same words
_FAR_BEHIND = 30.0  # no editor wants a version that scores this much below the best
_MOST_OVERSHOOTS = 40
_NEAR_MISSES = 3
_COST_OF_LENGTH = 1000.0  # outweighs any score


def find_versions(
    graph: Graph,
    scores: Scores,
    choices: Choices,
    count: int,
    warn: Callable[[Solution], Sequence[str]],
    order: Callable[[list[Draft]], list[Draft]],
) -> Result:
    """When the limit alone rules everything out: the shortest version, with a warning."""
    stale = tuple(wish for wish in choices.wishes if not fits(graph, wish))
    found = find_drafts(graph, scores, choices, count + _SPARE_TREES * choices.leaves_out)
    too_long: list[str] = []
    if not found:
        own = [wish for wish in choices.wishes if not isinstance(wish.target, int)]
        unsteered = replace(choices, pins=frozenset(), forbids=frozenset(), keep=frozenset())
        too_tight = choices.has_limit and (
            unsteered == choices or not find_drafts(graph, scores, unsteered, 1)
        )
        found = shortest_drafts(graph, scores, choices) if too_tight else []
        if not found:
            conflict = explain(graph, choices, own if too_tight else None)
            return Result(graph, scores.arcs, (), conflict, stale)
        too_long = _over_the_limit(found[0].wording.text, choices)
    versions = tuple(
        Version(
            draft.wording,
            draft.solution,
            (*too_long, *warn(draft.solution)),
            left_out(graph, draft.solution),
        )
        for draft in _really_different(order(found))[:count]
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
            is_new = len(_really_different([*found, *fitting])) > len(_really_different(found))
            found += fitting
            trees -= (is_new or graph.apart) if solution.proven_best else trees
            search.rule_out(program, solution)
        else:  # the program cannot count punctuation, so it is given a little less room
            overshoots += 1
            if overshoots <= _NEAR_MISSES:  # another tree of the same size may still fit
                program.model.add_bool_or([~flag for flag in program.chosen(solution.arcs)])
                continue
            budget = _tightened(budget, written[0].wording.text, choices)
            for wish in budget.wishes:
                if isinstance(wish.target, int):
                    obey(program, wish)
    return found


def shortest_drafts(graph: Graph, scores: Scores, choices: Choices) -> list[Draft]:
    """The shortest wording that obeys all but the limits, if there is one."""
    program = search.build(
        graph, choices, [w for w in choices.wishes if not isinstance(w.target, int)]
    )
    size = word_count if choices.max_words is not None else character_count
    spoken = {unit: score - _COST_OF_LENGTH * size(unit) for unit, score in scores.spoken.items()}
    arcs = {
        arc: score - _COST_OF_LENGTH * sum(map(str.isalpha, arc.adds))
        for arc, score in scores.arcs.items()
    }
    # A version that is too long anyway should run no risk with the meaning.
    cuts = {**scores.cuts, **dict.fromkeys(scores.risky, -(_COST_OF_LENGTH**2))}
    search.maximise(program, replace(scores, spoken=spoken, arcs=arcs, cuts=cuts))
    solution = search.solve(program)
    written = drafts(graph, solution, choices) if solution else []
    return sorted(written, key=lambda draft: len(draft.wording.text))[:1]


def _over_the_limit(text: str, choices: Choices) -> list[str]:
    sizes = (
        (count_words(text), choices.max_words, "word"),
        (len(text), choices.max_chars, "character"),
    )
    return [
        f"Over the limit: nothing grammatical and faithful fits in {limit} "
        f"{noun}{'s' * (limit > 1)}. This is the shortest safe version, at {size}."
        for size, limit, noun in sizes
        if limit is not None and size > limit
    ]


def within_limits(text: str, choices: Choices) -> bool:
    return count_words(text) <= (choices.max_words or len(text)) and len(text) <= (
        choices.max_chars or len(text)
    )


def _tightened(budget: Choices, text: str, choices: Choices) -> Choices:
    if budget.max_words and count_words(text) > (choices.max_words or 0):
        return replace(budget, max_words=budget.max_words - 1)
    return replace(budget, max_chars=(budget.max_chars or 1) - 1)


def _really_different(ranked: Sequence[Draft]) -> list[Draft]:
    """Without the drafts that differ from a better one only in punctuation or an added article."""
    first: dict[tuple[str, ...], Draft] = {}
    for draft in ranked:
        words = tuple(
            piece.text.lower()
            for piece in draft.wording.pieces
            if any(map(str.isalnum, piece.text)) and (piece.source or piece.text not in _ARTICLES)
        )
        first.setdefault(words, draft)
    return list(first.values())
