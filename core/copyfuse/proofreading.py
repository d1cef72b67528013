"""Check that a draft in which two reports have merged still says what they said, and no more.

Shared words can propose that one report retells another, but cannot tell a paraphrase from a new
fact. An entailment model can, so it has a veto.
"""

from collections.abc import Sequence

from copyfuse.graph.choices import ArcKind, Choices
from copyfuse.graph.labels import OF_VERBS
from copyfuse.graph.model import Graph, UnitKind
from copyfuse.models.entailment import EntailmentModel
from copyfuse.wording.write import Draft

_SAYS_ALL = 0.5
_SAYS_NO_MORE = 0.3
# This few plain words may go on the graph's evidence alone; the editor is told either way.
_MINOR_LOSS = 2


def sound_drafts(
    drafts: Sequence[Draft], graph: Graph, choices: Choices, model: EntailmentModel
) -> list[Draft]:
    """The wordings of one tree say the same, so the first answers for them all."""
    first = {draft.solution: draft for draft in reversed(drafts)}
    sound = {solution: _is_sound(draft, graph, choices, model) for solution, draft in first.items()}
    return [draft for draft in drafts if sound[draft.solution]]


def _is_sound(draft: Draft, graph: Graph, choices: Choices, model: EntailmentModel) -> bool:
    solution, text = draft.solution, draft.wording.text
    merged = [arc for arc in solution.arcs if arc.label in OF_VERBS and arc.key not in choices.pins]
    if not merged:
        return True
    sources = [sentence.text for sentence in graph.forest.sentences]
    cutting = (
        choices.has_limit
        or choices.cut
        or any(key.kind is ArcKind.SOURCE for key in choices.forbids)
    )
    for source in () if cutting else sorted({arc.dependent.source for arc in merged}):
        lost = [unit for unit in solution.lost if unit.source == source]
        minor = len(lost) <= _MINOR_LOSS and all(
            unit.kind is UnitKind.WORD and unit in graph.forest.parents for unit in lost
        )
        if not minor and model.judge(text, sources[source]).entails < _SAYS_ALL:
            return False
    mixed = len({piece.source.source for piece in draft.wording.pieces if piece.source}) > 1
    return not mixed or model.judge(" ".join(sources), text).entails >= _SAYS_NO_MORE
