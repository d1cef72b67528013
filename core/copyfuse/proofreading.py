"""Check that a draft in which two reports have merged still says what they said, and no more.

Shared words can propose that one report retells another, but cannot tell a paraphrase from a new
fact. An entailment model can, so it has a veto.
"""

import math
from collections.abc import Callable, Sequence

from copyfuse.graph.choices import ArcKind, Choices
from copyfuse.graph.clauses import is_verb
from copyfuse.graph.labels import OF_VERBS, Merge
from copyfuse.graph.model import Graph, Solution, Unit
from copyfuse.models.entailment import EntailmentModel
from copyfuse.text.wording import Piece, Wording, count_words
from copyfuse.wording.write import Draft

Entails = Callable[[str, str], float]

# About a second. After that, a tree that needs the model's word is not offered.
_MOST_WORDS_READ = 800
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


class _TiredError(Exception):
    pass


class Proofreader:
    """For the drafts of one fusion. Its effort is counted in words, so that it is repeatable."""

    def __init__(self, graph: Graph, choices: Choices, model: EntailmentModel) -> None:
        self.gave_up = False  # on a tree that might have been the best
        self._graph, self._choices, self._model = graph, choices, model
        self._verdicts: dict[tuple[str, str], float] = {}
        self._words_read = 0
        self._is_tired = False

    def sound_drafts(self, drafts: Sequence[Draft], within: float) -> list[Draft]:
        """Of those that score `within` so much of the best sound one, or first lose nothing.

        The wordings of one tree say the same, so the first answers for them all. A tree that
        loses words and still scores below one that does not is not worth checking.
        """
        first = {draft.solution: draft for draft in reversed(drafts)}
        whole = max((solution.score for solution in first if not solution.lost), default=-math.inf)
        sound: list[Solution] = []
        for solution in sorted(first, key=lambda solution: -solution.score):
            behind = bool(sound) and solution.score < sound[0].score - within
            if solution.lost and (behind or solution.score < whole):
                continue
            if behind and not all(other.lost for other in sound):
                continue
            self._is_tired = self._words_read >= _MOST_WORDS_READ
            try:
                if _is_sound(first[solution], self._graph, self._choices, self._entails):
                    sound.append(solution)
            except _TiredError:
                self.gave_up |= not sound
        return [draft for draft in drafts if draft.solution in sound]

    def _entails(self, premise: str, hypothesis: str) -> float:
        if (premise, hypothesis) not in self._verdicts:
            if self._is_tired:
                raise _TiredError
            self._words_read += count_words(premise) + count_words(hypothesis)
            self._verdicts[premise, hypothesis] = self._model.entails(premise, hypothesis)
        return self._verdicts[premise, hypothesis]


def _is_sound(draft: Draft, graph: Graph, choices: Choices, entails: Entails) -> bool:
    return all(
        _group_is_sound(group, draft, graph, choices, entails)
        for group in _groups(graph, draft.solution)
    )


def _groups(graph: Graph, solution: Solution) -> list[set[int]]:
    """The sentences that stand in for one another.

    Each group is read alone: the model is slow on a long text, and finds claims that it lacks.
    """
    ties = [
        {arc.head.source, arc.dependent.source}
        for arc in solution.arcs
        if arc.head and arc.label in OF_VERBS
    ]
    merged = set[int]().union(*ties)
    for unit in (*solution.lost, *_dropped_repeats(graph, solution)):
        if unit.source not in merged:
            twins = (twin for u in graph.forest.phrase(unit) for twin in graph.echoes.get(u, ()))
            tellers = {twin.source for twin in twins} - {unit.source}
            ties.append({unit.source, *(tellers or range(len(graph.forest.sentences)))})
    groups: list[set[int]] = []
    for tie in ties:
        touched = [group for group in groups if group & tie]
        groups = [*(group for group in groups if not group & tie), tie.union(*touched)]
    return sorted(groups, key=min)


def _dropped_repeats(graph: Graph, solution: Solution) -> list[Unit]:
    present = {arc.dependent for arc in solution.arcs}
    return [
        unit
        for unit in graph.repeats
        if unit.label != "amod"
        and unit not in present
        and graph.forest.parents[unit] in solution.spoken
    ]


def _excerpt(wording: Wording, group: set[int]) -> str:
    """The words of those sentences, each with the marks and joining words that lead to it."""
    kept: list[Piece] = []
    joint: list[Piece] = []
    for piece in wording.pieces:
        joint.append(piece)
        if piece.source:
            if piece.source.source in group:
                kept += joint if kept or joint[0] is wording.pieces[0] else [piece]
            joint = []
    return Wording((*kept, *joint)).text.strip()


def _group_is_sound(
    group: set[int], draft: Draft, graph: Graph, choices: Choices, entails: Entails
) -> bool:
    solution, text = draft.solution, _excerpt(draft.wording, group)
    arcs = [arc for arc in solution.arcs if arc.dependent.source in group]
    merged = [arc for arc in arcs if arc.label in OF_VERBS and arc.key not in choices.pins]
    pinned = {a.dependent.source for a in arcs if a.kind is ArcKind.MERGE and a.key in choices.pins}
    sources = [sentence.text for sentence in graph.forest.sentences]
    used = group & {piece.source.source for piece in draft.wording.pieces if piece.source}
    if slight := [arc for arc in merged if arc.features.get("merge:slight overlap")]:
        # With few words in common, one report must plainly say all that the other does.
        guests = {arc.dependent.source for arc in slight}
        if used & guests or any(entails(text, sources[g]) < _PLAINLY for g in guests):
            return False
    reworded = [arc.dependent for arc in merged if arc.features["merge:other verb"]]
    cutting = (
        choices.has_limit
        or choices.cut
        or any(key.kind is ArcKind.SOURCE for key in choices.forbids)
    )
    changed = {unit.source for unit in (*solution.lost, *reworded)}
    # The same words can tell other news: "turned off" is not "turned on".
    retold = {arc.dependent.source for arc in merged if arc.label == Merge.REPORT}
    for source in () if cutting else sorted((changed | retold) & group - pinned):
        lost = [unit for unit in solution.lost if unit.source == source]
        wanted = [sources[source], *_without_side_remarks(graph, lost)]
        needed = _PLAINLY if source in changed and not lost else _SAYS_ALL
        if all(entails(text, claim) < needed for claim in reversed(wanted)):
            return False
    reworked = merged or any(unit.source in group for unit in _dropped_repeats(graph, solution))
    told = " ".join(sources[source] for source in sorted(group))
    return not (reworked and len(used) > 1) or entails(told, text) >= _SAYS_NO_MORE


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
