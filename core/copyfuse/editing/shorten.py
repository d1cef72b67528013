"""Shorten sentences: parse, propose, solve, word, judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.judging.cuts import CutJudge
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.result import Result
from copyfuse.editing.scoring.cut_scores import merit_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.shortening.methods import Method, method_scores
from copyfuse.editing.versions import result_of, version_of
from copyfuse.engine import Engine
from copyfuse.text.sentence import Sentence

__all__ = ["Method", "shorten_sentences", "shortest_version"]

_MOST_VERSIONS = 5
_RESULTS_REMEMBERED = 128  # the ladder of lengths for a sentence or two


def shorten_sentences(
    engine: Engine,
    sentences: Sequence[Sentence],
    choices: Choices,
    *,
    story: Sequence[str] = (),
    method: Method = Method.JOINT,
    versions: int = 5,
) -> Result:
    """The limits in `choices` are for all the sentences together, one space between each two."""
    result = _shortened(engine, tuple(sentences), choices, tuple(story), method)
    return replace(result, versions=result.versions[:versions])


@lru_cache(_RESULTS_REMEMBERED)
def _shortened(
    engine: Engine,
    sentences: tuple[Sentence, ...],
    choices: Choices,
    story: tuple[str, ...],
    method: Method,
) -> Result:
    # 1. Parse and 2. propose: units, and the gaps that the critic and the drafter would make.
    graph = build_passage(engine, sentences, choices.reattachments)
    reading = CutFeatures.of(engine, graph, choices, story)
    scores = method_scores(method, reading, engine)
    merits = merit_scores(scores, reading, engine.weights) if method is Method.JOINT else None
    # 3. Solve and 4. word, again and again, ruling out each cut found or doubted.
    judge = CutJudge.of(engine, graph, choices)
    trees = judge.best(scores, merits)[:_MOST_VERSIONS]
    # 5. Judge: what the editor should know of their own cuts.
    versions = [version_of(graph, choices, tree, judge.warnings) for tree in trees]
    return result_of(graph, choices, versions, {**scores.arcs, **reading.firmness})


def shortest_version(engine: Engine, sentences: Sequence[Sentence], choices: Choices) -> str | None:
    """That obeys all but the limits; None if the other choices clash."""
    graph = build_passage(engine, sentences, choices.reattachments)
    scores = method_scores(Method.JOINT, CutFeatures.of(engine, graph, choices), engine)
    found = CutJudge.of(engine, graph, choices).shortest(scores)
    return found[0].wording.text if found else None
