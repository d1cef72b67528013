"""Which neighbours read better as one sentence.

The engine can join any two sentences, and most published pairs are better left apart. So a fusion
is suggested only for a join that a sub-editor makes by habit, and only where nothing is in doubt.
"""

import math
import re
from dataclasses import replace

from copyfuse.engine import Engine
from copyfuse.fusion import fuse_sentences
from copyfuse.graph.build import build_graph
from copyfuse.graph.choices import NO_CHOICES, ArcKind, Choices
from copyfuse.graph.joins.openings import read_opening
from copyfuse.graph.labels import OF_VERBS
from copyfuse.graph.model import Arc, Graph, Unit, UnitKind
from copyfuse.result import Version
from copyfuse.suggestions.habits import HABITS, LONGEST_RESULT, Habit, Pair
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words

_MOST_SAVED = 5  # by a join; only a repeat saves more
_MOST_WORDINGS = 3
_LIKELY, _SURE = 0.7, 0.85  # that two mentions are of the same thing
_ENTAILED = 0.8
_BREAKS = re.compile(r"[?!;…]|:\s|\.\.\.|\s[-–—]+\s|—")
_PLAIN_END = re.compile(r"[\w)%]\.$")
# The first only ranks orders of sentences. The second only prefers one join to another.
_NO_FAULT = {"sentences skipped", "subject said again"}


def could_fuse(first: str, second: str) -> bool:
    """All that can be told without parsing."""
    return count_words(first) + count_words(second) <= LONGEST_RESULT + _MOST_SAVED and all(
        _PLAIN_END.search(text) and not _BREAKS.search(text) and len(text) < 400
        for text in (first, second)
    )


def fuse_neighbours(engine: Engine, first: Sentence, second: Sentence) -> Suggestion | None:
    """The suggestion has no place in a story yet."""
    sentences, sources = (first, second), (first.text, second.text)
    graph = build_graph(sentences, engine.parser.vector, NO_CHOICES)
    quick = replace(engine, language_model=None)
    found: list[tuple[Choices, Habit, float, Version]] = []
    joins = sorted(_habitual_joins(graph), key=lambda j: -engine.weights.favour(j[0].features))
    for arc, habit, sureness in joins[: _MOST_WORDINGS + 1]:
        choices = NO_CHOICES.pin(arc.key)
        if any(choices == other for other, *_ in found):
            continue
        for version in fuse_sentences(quick, sentences, choices, versions=1).versions:
            if _is_clean(version, habit):
                found.append((choices, habit, sureness, version))
    if not found:
        return None
    choices, habit, sureness, _ = found[0]
    # Only now is the language model worth its time: it picks the wording that the graph view will.
    heard = fuse_sentences(engine, sentences, choices).versions
    if not heard or not _is_clean(heard[0], habit):
        return None
    if engine.entailment.entails(" ".join(sources), heard[0].text) < _ENTAILED:
        return None
    versions = [heard[0], *(version for *_, version in found)]
    wordings = {version.text: version.wording for version in versions}
    room = 1 - count_words(heard[0].text) / LONGEST_RESULT
    return Suggestion(
        SuggestionKind.FUSION,
        (),
        sources,
        choices,
        tuple(wordings.values())[:_MOST_WORDINGS],
        habit.reason,
        round(habit.worth + 0.2 * room, 3),
        confident=habit.routine and sureness >= _SURE,
    )


def _habitual_joins(graph: Graph) -> list[tuple[Arc, Habit, float]]:
    """Best first, each with how sure the merges that it rests on are."""
    forest = graph.forest
    first, second = (read_opening(forest, top) for top in forest.tops)
    speech = any(u.kind is UnitKind.QUOTATION and len(u.words) > 6 for u in forest.units)
    are_clauses = all(o.subject or forest.child(o.top, "expl") for o in (first, second))
    if speech or graph.disagreements or not are_clauses:
        return []
    found = []
    for arc in graph.arcs:
        faults = {name for name, value in arc.features.items() if value and ":" not in name}
        if arc.kind is not ArcKind.JOIN or arc.label not in HABITS or faults - _NO_FAULT:
            continue
        sureness = min((_sureness(graph, *merge) for merge in arc.needs), default=1.0)
        if sureness >= _LIKELY and (habit := HABITS[arc.label](Pair(forest, first, second, arc))):
            found.append((arc, habit, sureness))
    return sorted(found, key=lambda each: -each[1].worth)


def _sureness(graph: Graph, head: Unit, dependent: Unit) -> float:
    merges = (a for a in graph.arcs if a.head is head and a.dependent is dependent)
    return max((math.exp(a.features.get("merge:coreference", -9)) for a in merges), default=0.0)


def _is_clean(version: Version, habit: Habit) -> bool:
    words = version.text.lower().replace(",", " ").split()
    return (
        not version.warnings
        and not version.solution.lost
        and not any(arc.label in OF_VERBS for arc in version.solution.arcs)
        and len(words) <= habit.longest
        and words.count("and") <= 2
        and words.count("but") <= 1
        and words.count("which") + words.count("who") <= 1
        and version.text.count(", ") <= 4
    )
