"""Fuse sentences: graph, scores, trees, wordings, warnings."""

import math
from collections.abc import Sequence
from dataclasses import replace

from copyfuse.cautions import about_a_version, about_the_sources
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.graph.build import build_graph
from copyfuse.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.graph.labels import OF_VERBS, Join
from copyfuse.graph.model import Graph, Solution
from copyfuse.proofreading import Proofreader
from copyfuse.result import Result
from copyfuse.scoring.cut_scores import fitting_scores, surprisals
from copyfuse.scoring.cutting import Reading
from copyfuse.scoring.scores import score_graph
from copyfuse.scoring.topic import Topic
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words
from copyfuse.versions import find_drafts, find_versions, within_limits
from copyfuse.wording.ranking import rank
from copyfuse.wording.write import Draft

MOST_SENTENCES = 8
MOST_WORDS = 300
# Text without spaces would slip past the word limit.
MOST_CHARACTERS = 6000
_FAR_BEHIND = 7.0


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
        if not any(character.isprintable() and not character.isspace() for character in text):
            raise CopyfuseError(f"Sentence {number} is empty. Remove it, or type something.")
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
    graph = build_graph(sentences, engine.parser.vector, choices)
    if choices.has_limit:  # nothing is cut while the best full version fits
        whole = _fuse(engine, graph, replace(choices, max_words=None, max_chars=None), versions)
        if whole.versions and within_limits(whole.text, choices):
            fitting = tuple(v for v in whole.versions if within_limits(v.text, choices))
            return replace(whole, versions=fitting)
    return _fuse(engine, graph, choices, versions)


def _fuse(engine: Engine, graph: Graph, choices: Choices, versions: int) -> Result:
    scores = score_graph(graph, choices, engine.weights)
    if choices.has_limit and choices.mode is Mode.EVERYTHING:
        topic = Topic(graph.forest, choices.focus, (), engine.parser.vector)
        reading = Reading(graph, choices, topic, surprisals(graph.forest, engine.language_model))
        scores = fitting_scores(scores, reading, engine.weights)

    def order(drafts: list[Draft]) -> list[Draft]:
        reader = Proofreader(graph, choices, engine.entailment)
        sound = reader.sound_drafts(drafts, math.inf if choices.has_limit else _FAR_BEHIND)
        if not sound:  # fall back on the trees in which no events merge, if the choices allow any
            doubted = {a.key for a in graph.arcs if a.label in OF_VERBS} - choices.pins
            plain = replace(choices, forbids=choices.forbids | doubted)
            sound = find_drafts(replace(graph, rewordable={}), scores, plain, versions)
        if reader.gave_up:
            sound = [replace(d, solution=replace(d.solution, proven_best=False)) for d in sound]
        offered = _worth_offering(sound or drafts, choices)
        return rank(offered, engine.weights, engine.language_model)

    general = about_the_sources(engine, graph)

    def warn(solution: Solution) -> list[str]:
        return list(dict.fromkeys([*general, *about_a_version(graph, choices, solution)]))

    return find_versions(engine, graph, scores, choices, versions, warn, order)


def _worth_offering(drafts: list[Draft], choices: Choices) -> list[Draft]:
    """Far behind the best come the garbled ones. One that loses nothing stays in the running."""
    if choices.has_limit:
        return drafts
    drafts = [draft for draft in drafts if not _repeats_its_verb(draft)] or drafts
    best = max(draft.solution.score for draft in drafts)
    whole = [draft for draft in drafts if not draft.solution.lost][:1]
    return [
        draft for draft in drafts if draft.solution.score >= best - _FAR_BEHIND or draft in whole
    ]


def _repeats_its_verb(draft: Draft) -> bool:
    """ "Agreed to buy it and agreed to buy it", where the two could not share the verb."""
    joins = (
        arc for arc in draft.solution.arcs if arc.label in {Join.SHARED_SUBJECT, Join.PARTICIPLE}
    )
    return any(join.features.get("repeats the verb") for join in joins)
