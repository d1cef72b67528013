"""Fuse sentences: parse, propose, solve, word, judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from copyfuse.editing.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.editing.graph.model import Graph
from copyfuse.editing.judging.cautions import cautions
from copyfuse.editing.judging.fusions import FusionJudge
from copyfuse.editing.judging.verdicts import judged, read_ahead
from copyfuse.editing.proposals.build import build_graph, pinned_pairs
from copyfuse.editing.proposals.plans import Planner, planner_for
from copyfuse.editing.result import Result
from copyfuse.editing.scoring.cut_scores import fitting_scores
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.versions import result_of, within_limits, without_limits
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.text.blanks import check_not_empty
from copyfuse.text.sentence import Sentence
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
) -> Result:
    planner = planner_for(engine, sentences, choices.reattachments)
    forest, plans = planner.forest, []
    if choices.mode is Mode.EVERYTHING:
        plans = planner.plans(pinned_pairs(forest, choices), partial(read_ahead, engine, forest))
    graph = build_graph(planner, judged(engine, forest, plans, choices), choices)
    solve = partial(_solve, engine, planner, graph, count=versions)
    if choices.has_limit:  # nothing is cut while a sound version fits whole
        whole = solve(without_limits(choices), count=5)
        if fitting := tuple(v for v in whole.versions if within_limits(v.text, choices)):
            return replace(whole, versions=fitting[:versions])
    result = solve(choices)
    if result.conflict and (nearest := solve(choices.release(result.conflict.wishes[0])).versions):
        message = f"{result.conflict.message}\nThe nearest that works: {nearest[0].text}"
        return replace(result, conflict=replace(result.conflict, message=message))
    return result


def _solve(engine: Engine, planner: Planner, graph: Graph, choices: Choices, count: int) -> Result:
    scores = score_graph(graph, choices, engine.weights)
    if choices.leaves_out:
        scores = fitting_scores(scores, Reading.of(engine, graph, choices), engine.weights)
    judge = FusionJudge(engine, graph, choices)
    found, shortest = judge.trusted(scores, count), partial(judge.shortest, scores)
    warn = partial(cautions, planner.identities, graph, choices)
    result = result_of(graph, scores, choices, count, found, shortest, warn)
    # To the editor, an arc is worth what its plan is.
    worths = {arc: score for plan, score in scores.plans.items() for arc in plan.arcs}
    return replace(result, scores={**result.scores, **worths})
