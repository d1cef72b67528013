"""From a scored graph to its best versions: the steps that fusing and shortening share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Arc, Graph
from copyfuse.editing.refusals import explain
from copyfuse.editing.result import Conflict, Result, Version, left_out
from copyfuse.editing.scoring.cutting import SURE
from copyfuse.editing.scoring.scores import Scores
from copyfuse.editing.solving import search
from copyfuse.editing.solving.program import Program
from copyfuse.editing.solving.wishes import character_count, fits, obey, word_count
from copyfuse.editing.wording.write import WordedTree, drafts
from copyfuse.text.wording import count_words

_ARTICLES = {"a", "an", "the"}
_MOST_OVERSHOOTS = 40
_NEAR_MISSES = 3
_COST_OF_LENGTH = 1000.0  # outweighs any score


def version_of(
    graph: Graph, choices: Choices, tree: WordedTree, warnings: Sequence[str]
) -> Version:
    warnings = (*_over_the_limit(tree.wording.text, choices), *warnings)
    return Version(tree.wording, tree.solution, warnings, left_out(graph, tree.solution))


def result_of(
    graph: Graph, choices: Choices, versions: Sequence[Version], scores: Mapping[Arc, float]
) -> Result:
    """If there are no versions, it says why."""
    stale = tuple(wish for wish in choices.wishes if not fits(graph, wish))
    conflict = None if versions else _conflict(graph, choices)
    return Result(graph, scores, tuple(versions), conflict, stale)


def shortest_will_do(graph: Graph, choices: Choices) -> bool:
    """When no version is found: whether nothing but a limit can be to blame."""
    return not choices.wishes or _is_too_tight(graph, choices)


def fitting_drafts(program: Program, choices: Choices) -> Iterator[list[WordedTree]]:
    """The wordings of the best tree that fits, again and again. The caller rules each one out."""
    budget, overshoots = choices, 0
    while overshoots < _MOST_OVERSHOOTS and (solution := search.solve(program)):
        written = drafts(program.graph, solution, choices)
        if fitting := [draft for draft in written if within_limits(draft.wording.text, choices)]:
            yield fitting
            continue
        overshoots += 1  # the program cannot count all punctuation
        if overshoots <= _NEAR_MISSES:  # another tree of the same size may still fit
            program.model.add_bool_or([~flag for flag in program.chosen(solution.arcs)])
            continue
        budget = _tightened(budget, written[0].wording.text, choices)
        for wish in budget.wishes:
            if isinstance(wish.target, int):
                obey(program, wish)


def shortest_scores(scores: Scores, choices: Choices) -> Scores:
    """A version that is too long anyway should run no risk with the meaning."""
    size = word_count if choices.max_words is not None else character_count
    never = -(_COST_OF_LENGTH**2)
    return replace(
        scores,
        spoken={u: score - _COST_OF_LENGTH * size(u) for u, score in scores.spoken.items()},
        arcs={
            arc: score - _COST_OF_LENGTH * sum(map(str.isalpha, arc.adds))
            for arc, score in scores.arcs.items()
        },
        cuts={**scores.cuts, **dict.fromkeys(scores.risky, never)},
        gaps={gap: score if gap.chance >= SURE else never for gap, score in scores.gaps.items()},
    )


def without_limits(choices: Choices) -> Choices:
    return replace(choices, max_words=None, max_chars=None)


def within_limits(text: str, choices: Choices) -> bool:
    return count_words(text) <= (choices.max_words or len(text)) and len(text) <= (
        choices.max_chars or len(text)
    )


def really_different(ranked: Sequence[WordedTree]) -> list[WordedTree]:
    """Without the drafts that differ from a better one only in punctuation or an added article."""
    first: dict[tuple[str, ...], WordedTree] = {}
    for draft in ranked:
        words = tuple(
            piece.text.lower()
            for piece in draft.wording.pieces
            if any(map(str.isalnum, piece.text)) and (piece.source or piece.text not in _ARTICLES)
        )
        first.setdefault(words, draft)
    return list(first.values())


def _is_too_tight(graph: Graph, choices: Choices) -> bool:
    """The limit, and not for want of the room that the editor's marks take."""
    unsteered = replace(choices, pins=frozenset(), forbids=frozenset(), keep=frozenset())
    return choices.has_limit and (
        not _is_possible(graph, unsteered) or _is_possible(graph, choices)
    )


def _conflict(graph: Graph, choices: Choices) -> Conflict:
    if not _is_too_tight(graph, choices):
        return explain(graph, choices)
    # Where only a doubted cut would get round it, it is the clash of the uncut sentence.
    whole = without_limits(choices)
    is_doubted = search.solve(search.build(graph, choices, whole.wishes)) is not None
    return explain(graph, whole if is_doubted else choices, whole.wishes)


def _is_possible(graph: Graph, choices: Choices) -> bool:
    return next(fitting_drafts(search.build(graph, choices), choices), None) is not None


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


def _tightened(budget: Choices, text: str, choices: Choices) -> Choices:
    if budget.max_words and count_words(text) > (choices.max_words or 0):
        return replace(budget, max_words=budget.max_words - 1)
    return replace(budget, max_chars=(budget.max_chars or 1) - 1)
