"""Shorten sentences: parse, propose, solve, word, judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.judging.cuts import CutJudge
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.result import Result
from copyfuse.editing.scoring.cut_scores import merit_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.shortening.methods import Method, method_scores
from copyfuse.editing.versions import result_of
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.text.blanks import check_not_empty
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words

__all__ = ["Method", "check_passage", "shorten_sentences", "shortest_version"]

MOST_SENTENCES = 40
MOST_WORDS = 800
MOST_WORDS_IN_A_SENTENCE = 200
# Text without spaces would slip past the word limits.
MOST_CHARACTERS_IN_A_SENTENCE = 2500
_MOST_VERSIONS = 5
_RESULTS_REMEMBERED = 128  # the ladder of lengths for a sentence or two


def check_passage(texts: Sequence[str]) -> None:
    if not texts:
        raise CopyfuseError("There is nothing to shorten. Give at least one sentence.")
    words = sum(map(count_words, texts))
    if len(texts) > MOST_SENTENCES or words > MOST_WORDS:
        raise CopyfuseError(
            f"Copyfuse shortens at most {MOST_SENTENCES} sentences or {MOST_WORDS} words at a "
            f"time, and was given {len(texts):,} with {words:,} words. Select less."
        )
    for number, text in enumerate(texts, 1):
        check_not_empty(text, number)
        if (
            count_words(text) > MOST_WORDS_IN_A_SENTENCE
            or len(text) > MOST_CHARACTERS_IN_A_SENTENCE
        ):
            raise CopyfuseError(
                f"Sentence {number} is longer than {MOST_WORDS_IN_A_SENTENCE} words or "
                f"{MOST_CHARACTERS_IN_A_SENTENCE:,} characters. Split it first."
            )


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
    graph = build_passage(engine, sentences, choices.reattachments)
    reading = CutFeatures.of(engine, graph, choices, story)
    scores = method_scores(method, reading, engine)
    judge = CutJudge.of(engine, graph, choices)
    merits = merit_scores(scores, reading, engine.weights) if method is Method.JOINT else None
    found = judge.trusted(scores, merits)
    shortest = partial(judge.shortest, scores)
    result = result_of(graph, scores, choices, _MOST_VERSIONS, found, shortest, judge.warnings)
    return replace(result, scores={**result.scores, **reading.firmness})


def shortest_version(engine: Engine, sentences: Sequence[Sentence], choices: Choices) -> str | None:
    """That obeys all but the limits; None if the other choices clash."""
    graph = build_passage(engine, sentences, choices.reattachments)
    scores = method_scores(Method.JOINT, CutFeatures.of(engine, graph, choices), engine)
    found = CutJudge.of(engine, graph, choices).shortest(scores)
    return found[0].wording.text if found else None
