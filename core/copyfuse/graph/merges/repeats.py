"""Phrases that only repeat another sentence, and can go without a merge."""

from collections.abc import Iterator

from copyfuse.graph.clauses import is_pronoun, is_time, is_verb, opening_mark, tense
from copyfuse.graph.likeness import Likeness
from copyfuse.graph.merges.roles import main_claim
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS, SUBJECTS

_SETTING = {"in", "at", "near", "during", "after", "before", "outside", "under", "despite", "amid"}
_WHOLE_CLAUSE = 3  # fewer words than this can match by chance
_GUARDED = NEGATIONS | HEDGES | CONDITIONS


def is_repeated(likeness: Likeness, head: Unit, source: int) -> bool:
    """Whether sentence `source` says every fact in the phrase of `head`, if it has any."""
    facts = likeness.facts_in(head)
    if not facts:
        return not is_pronoun(head)
    return all(likeness.is_said_in(unit, source) for unit in facts)


def repeats(things: Things) -> Iterator[Unit]:
    forest, likeness = things.forest, things.likeness
    for unit, parent in forest.parents.items():
        phrase = forest.phrase(unit)
        facts = [u for u in phrase if u in likeness.twins]
        if not facts or any(u.head.norm in _GUARDED for u in phrase):
            continue
        if _picks_out(likeness, unit):
            continue
        introduced = [p for p in things.partners(parent) if things.probability(p, parent) > 0.5]
        describes_again = _describes(forest, unit, parent) and any(
            all(set(likeness.twins[fact]) & set(forest.phrase(twin)) for fact in facts)
            for twin in introduced
        )
        retold = any(
            likeness.retells(source, unit.source)
            and is_repeated(likeness, unit, source)
            and not (is_verb(parent) and likeness.is_said_in(parent, source))
            for source in range(len(forest.sentences))
        )
        if describes_again or (retold and _is_an_extra(forest, unit, parent, len(facts))):
            yield unit


def _picks_out(likeness: Likeness, unit: Unit) -> bool:
    """Words that are said elsewhere, but do a job of their own here."""
    forest = likeness.forest
    twins = likeness.twins.get(unit, ())
    if unit.label == "appos":  # "the agency (CSA)", "its old name, Norvane"
        return unit.kind is UnitKind.NAME and not any(twin.label == "appos" for twin in twins)
    if (
        unit.label == "prep"
        and (noun := forest.child(unit, "pobj"))
        and is_verb(forest.parents[unit])
    ):
        # "In both his seasons in Leeds" is not said by a season here and a Leeds there.
        facts = likeness.facts_in(noun)
        places = [forest.phrase(twin) for twin in likeness.twins.get(noun, ())]
        together = any(all(set(likeness.twins[f]) & set(place) for f in facts) for place in places)
        return bool(forest.child(noun, "poss")) and not together
    return unit.head.entity == "ORDINAL" or unit.head.tag == "JJS"


def _describes(forest: Forest, unit: Unit, noun: Unit) -> bool:
    """A thing that has been introduced needs none of its modifiers again."""
    if unit.label == "appos" and opening_mark(forest, unit) is None:
        return False  # in "the baker Ann Lee" it is the name that says who is meant
    if noun.kind is UnitKind.NAME:
        title = noun.head.entity == "PERSON" and unit.label in {"compound", "nmod"}
        return title or unit.label in {"appos", "relcl"}
    article = forest.child(noun, "det")
    if (
        not article
        or article.head.norm not in {"a", "an", "the"}
        or forest.child(noun, "nummod", "conj")
    ):
        return False
    return unit.label in {"amod", "compound", "nmod", "prep", "appos", "relcl", "acl"}


def _is_an_extra(forest: Forest, unit: Unit, parent: Unit, facts: int) -> bool:
    """Whether the sentence is complete, and means the same, without the phrase."""
    if unit.label in {"appos", "relcl", "acl"}:
        return opening_mark(forest, unit) is not None
    if not is_verb(parent) or parent is not main_claim(forest, forest.tops[unit.source]):
        return False
    if unit.label in {"advcl", "conj"}:
        whole = is_verb(unit) and tense(forest, unit) != "to" and facts >= _WHOLE_CLAUSE
        return whole and not forest.child(unit, "conj") and parent not in forest.parents
    if is_time(forest, unit):
        if forest.phrase(parent)[-1] is forest.phrase(unit)[-1] and unit.index == parent.index + 1:
            return False  # "The tour began" wants its date
        return unit.label == "npadvmod" or unit.head.norm in {"on", "in", "at"}
    needs_a_place = unit.index == parent.index + 1 or parent.head.lemma == "be"
    return unit.label == "prep" and unit.head.norm in _SETTING and not needs_a_place and facts > 1


def can_be_lifted_out(forest: Forest, verb: Unit) -> bool:
    """Whether a clause can merge into another sentence and leave its own whole."""
    head = forest.parents[verb]
    if verb.label in {"relcl", "acl"}:
        return opening_mark(forest, verb) is not None or head.label in SUBJECTS
    if head in forest.parents or forest.child(verb, "mark") or tense(forest, verb) == "to":
        return False
    if forest.phrase(verb)[0].head.tag == "WRB":
        return False  # "when" dates the rest of its sentence
    return verb.label == "advcl" or (verb.label == "conj" and not forest.child(head, "preconj"))
