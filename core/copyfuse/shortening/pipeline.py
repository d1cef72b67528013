"""Shorten sentences: graph, scores, trees, wordings, warnings."""

from collections.abc import Sequence
from dataclasses import dataclass

from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.graph.choices import Choices, Wish
from copyfuse.graph.model import Graph
from copyfuse.graph.passage import build_passage
from copyfuse.result import Result, Version
from copyfuse.scoring.scores import Scores
from copyfuse.shortening.methods import Method
from copyfuse.solving import search
from copyfuse.solving.wishes import obey
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words
from copyfuse.versions import find_versions, left_out
from copyfuse.wording.write import drafts

MOST_SENTENCES = 40
MOST_WORDS = 800
MOST_WORDS_IN_A_SENTENCE = 200
# Text without spaces would slip past the word limits.
MOST_CHARACTERS_IN_A_SENTENCE = 2500


@dataclass(frozen=True, eq=False)
class Cut:
    """One shorter version of a sentence. Costs compare across sentences, and add up."""

    version: Version
    words: int
    saved: int
    cost: float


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
        if not any(character.isprintable() and not character.isspace() for character in text):
            raise CopyfuseError(f"Sentence {number} is empty. Remove it, or type something.")
        if (
            count_words(text) > MOST_WORDS_IN_A_SENTENCE
            or len(text) > MOST_CHARACTERS_IN_A_SENTENCE
        ):
            raise CopyfuseError(
                f"Sentence {number} is longer than {MOST_WORDS_IN_A_SENTENCE} words or "
                f"{MOST_CHARACTERS_IN_A_SENTENCE:,} characters. Split it first."
            )


def _scores(graph: Graph) -> Scores:
    depth = {u: len(graph.forest.ancestors(u)) for u in graph.units}
    return Scores(
        dict.fromkeys(graph.arcs, 0.0),
        {u: 1 + 1 / (1 + depth[u]) for u in graph.units},
        dict.fromkeys(graph.echoes, 0.0),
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
    graph = build_passage(sentences, choices)
    return find_versions(engine, graph, _scores(graph), choices, versions, lambda s: [], list)


def shorter_versions(
    engine: Engine,
    sentence: Sentence,
    *,
    story: Sequence[str] = (),
    focus: str = "",
    steps: int = 5,
) -> list[Cut]:
    """Up to `steps` ever shorter versions, down to about half the length."""
    words = limit = count_words(sentence.text)
    choices = Choices(max_words=words, focus=focus)
    graph = build_passage([sentence], choices)
    scores = _scores(graph)
    program = search.build(graph, choices)
    search.maximise(program, scores)
    cuts: list[Cut] = []
    for _ in range(steps):
        limit -= max(1, words // (2 * steps))
        obey(program, Wish("max_words", limit))
        if not (solution := search.solve(program)):
            break
        wording = drafts(graph, solution, choices)[0].wording
        size = count_words(wording.text)
        limit = min(limit, size)
        cost = sum(scores.spoken.values()) - solution.score
        cuts.append(
            Cut(Version(wording, solution, (), left_out(graph, solution)), size, words - size, cost)
        )
    return cuts
