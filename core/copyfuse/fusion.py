"""Fuse sentences: graph, scores, trees, wordings, warnings."""

from collections.abc import Sequence

from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.graph.build import build_graph
from copyfuse.graph.choices import Choices
from copyfuse.result import Result
from copyfuse.scoring.scores import score_graph
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words
from copyfuse.versions import find_versions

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
            f"These sentences have {characters:,} characters, and Copyfuse joins at most {MOST_WORDS} words or {MOST_CHARACTERS:,} characters at a time. Select fewer."
        )
    for number, text in enumerate(texts, 1):
        if not any(character.isprintable() and not character.isspace() for character in text):
            raise CopyfuseError(f"Sentence {number} is empty. Remove it, or type something.")
    if (words := sum(map(count_words, texts))) > MOST_WORDS:
        raise CopyfuseError(
            f"These sentences have {words} words, and Copyfuse joins at most {MOST_WORDS} at a time. Select fewer."
        )


def fuse_sentences(
    engine: Engine,
    sentences: Sequence[Sentence],
    choices: Choices = Choices(),
    *,
    versions: int = 5,
) -> Result:
    graph = build_graph(sentences, engine.parser.vector, choices)
    scores = score_graph(graph, choices, engine.weights)
    return find_versions(engine, graph, scores, choices, versions, lambda solution: [])
