"""Check that a draft in which two reports have merged still says what they said, and no more.

Shared words can propose that one report retells another, but cannot tell a paraphrase from a new
fact. An entailment model can, so it has a veto.
"""

import math
from collections.abc import Sequence

from copyfuse.graph.choices import ArcKind, Choices
from copyfuse.graph.clauses import is_verb
from copyfuse.graph.labels import OF_VERBS
from copyfuse.graph.model import Graph, Unit
from copyfuse.models.entailment import EntailmentModel
from copyfuse.wording.write import Draft

_SAYS_ALL = 0.3
_PLAINLY = 0.7
_SAYS_NO_MORE = 0.4
# A few side remarks that have no place to go need not keep two long reports from merging.
_MINOR_WORDS, _MINOR_SHARE, _LONG_REPORT = 8, 0.55, 8
_SIDE_REMARKS = {
    "amod",
    "compound",
    "nmod",
    "advmod",
    "npadvmod",
    "prep",
    "appos",
    "relcl",
    "acl",
    "advcl",
    "conj",
}


def sound_drafts(
    drafts: Sequence[Draft], graph: Graph, choices: Choices, model: EntailmentModel
) -> list[Draft]:
    """The wordings of one tree say the same, so the first answers for them all.

    A tree that loses words and still scores below one that does not is not worth checking.
    """
    first = {draft.solution: draft for draft in reversed(drafts)}
    whole = max((solution.score for solution in first if not solution.lost), default=-math.inf)
    sound = {
        solution: not (solution.lost and solution.score < whole)
        and _is_sound(draft, graph, choices, model)
        for solution, draft in first.items()
    }
    return [draft for draft in drafts if sound[draft.solution]]


def _is_sound(draft: Draft, graph: Graph, choices: Choices, model: EntailmentModel) -> bool:
    solution, text = draft.solution, draft.wording.text
    merged = [arc for arc in solution.arcs if arc.label in OF_VERBS and arc.key not in choices.pins]
    pinned = {
        arc.dependent.source
        for arc in solution.arcs
        if arc.kind is ArcKind.MERGE and arc.key in choices.pins
    }
    sources = [sentence.text for sentence in graph.forest.sentences]
    if slight := [arc for arc in merged if arc.features.get("merge:slight overlap")]:
        # With few words in common, one report must plainly say all that the other does.
        used = {piece.source.source for piece in draft.wording.pieces if piece.source}
        guests = {arc.dependent.source for arc in slight}
        if used & guests or any(model.entails(text, sources[g]) < _PLAINLY for g in guests):
            return False
    reworded = [arc.dependent for arc in merged if arc.features["merge:other verb"]]
    cutting = (
        choices.has_limit
        or choices.cut
        or any(key.kind is ArcKind.SOURCE for key in choices.forbids)
    )
    for source in (
        () if cutting else sorted({unit.source for unit in (*solution.lost, *reworded)} - pinned)
    ):
        lost = [unit for unit in solution.lost if unit.source == source]
        wanted = [sources[source], *_without_side_remarks(graph, lost)]
        needed = _SAYS_ALL if lost else _PLAINLY
        if all(model.entails(text, claim) < needed for claim in reversed(wanted)):
            return False
    mixed = len({piece.source.source for piece in draft.wording.pieces if piece.source}) > 1
    present = {arc.dependent for arc in solution.arcs}
    reworked = merged or any(
        unit.label != "amod"
        and unit not in present
        and graph.forest.parents[unit] in solution.spoken
        for unit in graph.repeats
    )
    return not (reworked and mixed) or model.entails(" ".join(sources), text) >= _SAYS_NO_MORE


def _without_side_remarks(graph: Graph, lost: list[Unit]) -> list[str]:
    """The sentence without the optional phrases that hold its lost words, if those are minor."""
    forest = graph.forest
    units = forest.phrase(forest.tops[lost[0].source]) if lost else []
    facts = sum(unit in graph.echoes for unit in units)
    named = any(u.head.entity in {"PERSON", "ORG"} and not graph.rewordable.get(u) for u in lost)
    if facts < _LONG_REPORT or named or len(lost) > min(_MINOR_WORDS, _MINOR_SHARE * facts):
        return []
    gone: set[Unit] = set()
    for unit in lost:
        optional = (
            u
            for u in (unit, *forest.ancestors(unit))
            if u.label in _SIDE_REMARKS and not (u.label == "conj" and is_verb(u))
        )
        if head := next(optional, None):
            gone.update(forest.phrase(head))
    return [" ".join(unit.text for unit in units if unit not in gone) + "."] if gone else []
