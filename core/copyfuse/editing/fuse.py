"""Fuse sentences: parse, propose, solve, word, judge."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from copyfuse.editing.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.editing.graph.model import Graph, Plan
from copyfuse.editing.judging.cautions import cautions
from copyfuse.editing.judging.fusions import FusionJudge
from copyfuse.editing.judging.verdicts import judged, read_ahead
from copyfuse.editing.proposals.build import build_graph, pinned_pairs
from copyfuse.editing.proposals.plans import Planner, planner_for
from copyfuse.editing.proposals.rearranging import with_the_editors_order
from copyfuse.editing.proposals.safe import safe_solution
from copyfuse.editing.result import Result, Version
from copyfuse.editing.scoring.cut_scores import fitting_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.versions import result_of, within_limits, without_limits
from copyfuse.editing.wording.weaving import write_fusion
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.text.blanks import check_not_empty
from copyfuse.text.sentence import Sentence
from copyfuse.text.style_sheet import AS_THE_SOURCES, JointStyle
from copyfuse.text.wording import count_words

MOST_SENTENCES = 8
MOST_WORDS = 300
# Text without spaces would slip past the word limit.
MOST_CHARACTERS = 6000


def check_sources(texts: Sequence[str]) -> None:
    if not 2 <= len(texts) <= MOST_SENTENCES:
        raise CopyfuseError(
            f"Copyfuse joins 2 to {MOST_SENTENCES} sentences at a time, and was given {len(texts)}."
        )
    if (characters := sum(map(len, texts))) > MOST_CHARACTERS:
        raise CopyfuseError(
            f"These sentences have {characters:,} characters, and Copyfuse joins at most "
            f"{MOST_WORDS} words or {MOST_CHARACTERS:,} characters at a time. Select fewer."
        )
    for number, text in enumerate(texts, 1):
        check_not_empty(text, number)
    if (words := sum(map(count_words, texts))) > MOST_WORDS:
        raise CopyfuseError(
            f"These sentences have {words} words, and Copyfuse joins at most {MOST_WORDS} "
            "at a time. Select fewer."
        )


def fuse_sentences(
    engine: Engine,
    sentences: Sequence[Sentence],
    choices: Choices = NO_CHOICES,
    *,
    versions: int = 5,
    meanwhile: Callable[[Result], object] | None = None,
) -> Result:
    """`meanwhile` is given grammar's best versions, if the drafter's have to be waited for."""
    planner = planner_for(engine, sentences, choices.reattachments)
    forest, plans = planner.forest, []

    def start_on(early: Sequence[Plan]) -> None:
        read_ahead(engine, forest, early)
        if meanwhile:
            read = judged(engine, forest, early, choices, share=0.5)
            meanwhile(_result(engine, planner, read, choices, versions))

    if choices.mode is Mode.EVERYTHING:
        plans = planner.plans(pinned_pairs(forest, choices), start_on)
    plans = judged(engine, forest, plans, choices)
    result = _result(engine, planner, plans, choices, versions)
    if result.conflict is None:
        return result
    # The latest gesture is the one to give way.
    eased = choices.release(max(result.conflict.wishes, key=lambda wish: wish.kind == "order"))
    if nearest := _result(engine, planner, plans, eased, 1).versions:
        message = f"{result.conflict.message}\nThe nearest that works: {nearest[0].text}"
        return replace(result, conflict=replace(result.conflict, message=message))
    return result


def safe_version(
    sentences: Sequence[Sentence], choices: Choices, style: JointStyle = AS_THE_SOURCES
) -> Result | None:
    """The sentences side by side, without waiting for a model. None if that might disobey."""
    if choices.mode is Mode.COMMON or any(wish.kind != "keep" for wish in choices.wishes):
        return None
    graph, solution = safe_solution(sentences, choices.reattachments, style)
    version = Version(write_fusion(graph.forest, solution), solution)
    return Result(graph, dict.fromkeys(graph.arcs, 0.0), (version,))


def _result(
    engine: Engine, planner: Planner, plans: Sequence[Plan], choices: Choices, versions: int
) -> Result:
    judge = partial(judged, engine, planner.forest, choices=NO_CHOICES)
    graph = build_graph(planner, with_the_editors_order(planner, plans, choices, judge), choices)
    solve = partial(_solve, engine, planner, graph, count=versions)
    if choices.has_limit:  # nothing is cut while a sound version fits whole
        whole = solve(without_limits(choices), count=5)
        if fitting := tuple(v for v in whole.versions if within_limits(v.text, choices)):
            return replace(whole, versions=fitting[:versions])
    return solve(choices)


def _solve(engine: Engine, planner: Planner, graph: Graph, choices: Choices, count: int) -> Result:
    scores = score_graph(graph, choices, engine.weights)
    if choices.leaves_out:
        scores = fitting_scores(scores, CutFeatures.of(engine, graph, choices), engine.weights)
    judge = FusionJudge(engine, graph, choices)
    found, shortest = judge.trusted(scores, count), partial(judge.shortest, scores)
    warn = partial(cautions, planner.identities, graph, choices)
    result = result_of(graph, scores, choices, count, found, shortest, warn)
    # To the editor, an arc is worth what its plan is.
    worths = {arc: score for plan, score in scores.plans.items() for arc in plan.arcs}
    return replace(result, scores={**result.scores, **worths})
