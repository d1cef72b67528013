"""Phrases that only repeat another sentence, and can go without a merge."""

from collections.abc import Iterator

from copyfuse.graph.clauses import is_noun, is_pronoun, is_time, is_verb
from copyfuse.graph.likeness import Likeness
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS

_SETTING = {"in", "at", "near", "during", "after", "before", "outside", "under", "despite", "amid"}
_GUARDED = NEGATIONS | HEDGES | CONDITIONS


def is_repeated(likeness: Likeness, head: Unit, source: int) -> bool:
    """Whether sentence `source` says every fact in the phrase of `head`, if it has any."""
    facts = [unit for unit in likeness.forest.phrase(head) if unit in likeness.twins]
    if not facts:
        return not is_pronoun(head)
    return all(likeness.is_said_in(unit, source) for unit in facts)


def repeats(things: Things) -> Iterator[Unit]:
    forest, likeness = things.forest, things.likeness
    for unit, parent in forest.parents.items():
        phrase = forest.phrase(unit)
        if not any(u in likeness.twins for u in phrase) or any(
            u.head.norm in _GUARDED for u in phrase
        ):
            continue
        known = {p.source for p in things.partners(parent) if things.probability(p, parent) > 0.5}
        for source in range(len(forest.sentences)):
            if source == unit.source or not is_repeated(likeness, unit, source):
                continue
            if (source in known and _describes(unit)) or (
                likeness.retells(source, unit.source) and _is_an_extra(forest, unit, parent)
            ):
                yield unit
                break


def _describes(unit: Unit) -> bool:
    """A thing that has been introduced needs none of its modifiers again."""
    return unit.label in {"amod", "compound", "nmod", "prep", "appos", "relcl", "acl"}


def _is_an_extra(forest: Forest, unit: Unit, parent: Unit) -> bool:
    """Whether the sentence is complete, and means the same, without the phrase."""
    if unit.label in {"appos", "npadvmod"}:
        return unit.label == "appos" or is_verb(parent)
    if unit.label in {"relcl", "acl"}:
        return parent.kind is UnitKind.NAME
    if unit.label == "advcl":
        return is_verb(unit)
    if unit.label == "conj":
        return is_verb(unit) and not forest.child(unit, "conj")
    if unit.label != "prep" or not (is_time(forest, unit) or unit.head.norm in _SETTING):
        return False
    if is_noun(parent):
        return True
    needs_a_place = unit.index == parent.index + 1 and not is_time(forest, unit)
    return is_verb(parent) and parent.head.lemma != "be" and not needs_a_place


def can_be_lifted_out(forest: Forest, verb: Unit) -> bool:
    """Whether a clause can merge into another sentence and leave its own whole."""
    if verb.label == "conj":
        return not forest.child(forest.parents[verb], "preconj")
    return verb.label in {"relcl", "acl"} or (
        verb.label == "advcl" and not forest.child(verb, "mark")
    )
