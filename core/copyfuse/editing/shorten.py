"""Shorten sentences: graph, scores, trees, wordings, warnings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from copyfuse.editing.graph.choices import ArcKind, Choices
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.result import Result
from copyfuse.editing.scoring.cut_scores import surprisals
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.editing.scoring.topic import Topic
from copyfuse.editing.shortening.methods import Method, keeping_scores, method_scores
from copyfuse.editing.shortening.ranking import rank_cuts
from copyfuse.editing.shortening.warnings import cut_warnings
from copyfuse.editing.versions import find_versions, within_limits
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.text.blanks import check_not_empty
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words

__all__ = ["Method", "check_passage", "read", "shorten_sentences"]

MOST_SENTENCES = 40
MOST_WORDS = 800
MOST_WORDS_IN_A_SENTENCE = 200
# Text without spaces would slip past the word limits.
MOST_CHARACTERS_IN_A_SENTENCE = 2500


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
    reading = read(engine, sentences, choices, story)
    graph, whole = reading.graph, " ".join(sentence.text.strip() for sentence in sentences)
    if within_limits(whole, choices):
        # Only the editor's own cuts are made. Rules of thumb still say what must go with them.
        choices = replace(choices, max_words=2 * len(whole), max_chars=None, reorder=False)
        scores, versions = keeping_scores(graph), 1
    else:
        scores = method_scores(method, reading, engine)
    listener = engine.language_model if method is Method.JOINT else None
    result = find_versions(
        graph,
        scores,
        choices,
        versions,
        partial(cut_warnings, reading, engine.weights),
        lambda found: rank_cuts(found, sentences, engine.weights, listener),
    )
    # To the editor, a dependency's score is how firmly it holds.
    held = {
        arc: -scores.cuts.get(arc.dependent, 0.0)
        for arc in graph.arcs
        if arc.kind is ArcKind.SOURCE
    }
    return replace(result, scores={**result.scores, **held})


def read(
    engine: Engine, sentences: Sequence[Sentence], choices: Choices, story: Sequence[str] = ()
) -> Reading:
    graph = build_passage(sentences, choices)
    topic = Topic(graph.forest, choices.focus, story, engine.vectors.of)
    return Reading(graph, choices, topic, surprisals(graph.forest, engine.language_model))
