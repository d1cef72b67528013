"""Whether a reader would take an added clause or phrase to be about the noun that it is about."""

from copyfuse.graph import clauses
from copyfuse.graph.labels import Join
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.phrases import is_indefinite
from copyfuse.graph.vocabulary import SUBJECTS

_RESTRICTING = {Join.RELATIVE, Join.REDUCED_RELATIVE, Join.OBJECT_RELATIVE}


def tail(forest: Forest, noun: Unit) -> list[Unit]:
    """What stands between the noun and the end of its phrase, brackets aside."""
    return [u for u in forest.phrase(noun) if u.index > noun.index and not in_brackets(u)]


def in_brackets(unit: Unit) -> bool:
    before = [word.norm for word in unit.sentence.words[: unit.head.index]]
    return sum(map(before.count, "([")) > sum(map(before.count, ")]"))


def has_a_pause(units: list[Unit], start: Unit) -> bool:
    """Whether a comma comes between `start` and the end of `units`."""
    words = start.sentence.words[start.head.index : units[-1].words[-1].index] if units else ()
    return any(word.norm == "," for word in words)


def ends_plainly(forest: Forest, verb: Unit) -> bool:
    """Whether a phrase put at the end of the clause would still be read with its verb."""
    rest = tail(forest, verb)
    return not has_a_pause(rest, verb) and not any(
        (clauses.is_verb(unit) and unit.label != "amod") or unit.label == "cc" for unit in rest
    )


def is_predicate(forest: Forest, noun: Unit) -> bool:
    """ "Is a doctor", "was elected mayor", "as a child": these only describe someone else."""
    noun = clauses.first_conjunct(forest, noun)
    above = forest.parents.get(noun)
    if above is None or not clauses.is_noun(noun):
        return False
    if noun.head.entity == "PERSON" and above not in forest.parents:
        return False  # "his son was Tom Reed" brings in someone new
    if noun.label == "pobj":
        return above.head.norm == "as" and not forest.child(above, "amod")
    return noun.label in {"attr", "oprd"} and not forest.child(above, "expl")


def misleads(things: Things, join: Join, noun: Unit, person: bool | None) -> bool:
    """Whether the aside would land beside another noun, or on one that stands for no one."""
    forest = things.forest
    behind = tail(forest, noun)
    if join is not Join.APPOSITION and _has_a_stray_description(forest, noun):
        return True
    if in_brackets(noun) or any(clauses.is_verb(u) and u.label != "amod" for u in behind):
        return True
    others = [u for u in behind if u.label in {"pobj", "dobj", "npadvmod"}]
    links = {unit.head.norm for unit in behind if unit.label in {"prep", "agent"}}
    listed = (
        []
        if is_predicate(forest, noun) or things.is_plural(noun)
        else [u for u in behind if u.label == "conj"]
    )
    if person and any(things.is_person(unit) for unit in (*others, *listed)):
        return True
    if is_predicate(forest, noun):
        if not is_indefinite(forest, noun) or noun.label == "pobj":
            return True
        if join is Join.REDUCED_RELATIVE:  # read as being about the subject, which is as true
            return any(map(things.is_person, others)) or (
                bool(others) and behind[-1].head.tag == "NNS"
            )
        if person and "of" in links:
            return True
        return bool(others) and not (
            join in _RESTRICTING and _can_reach_back(forest, noun, behind, person)
        )
    if not others or person or links <= {"of"} or noun.index < forest.tops[noun.source].index:
        return False
    return not (join in _RESTRICTING and _can_reach_back(forest, noun, behind, person))


def _has_a_stray_description(forest: Forest, noun: Unit) -> bool:
    """ "Lee, the mayor, left", where the parser has ended the phrase too soon."""
    last = forest.phrase(noun)[-1].words[-1].index
    runs_on = any(word.tag in {"NN", "JJ"} for word in noun.sentence.words[last + 1 : last + 2])
    after = [noun.sentence.norm_at(last + step) for step in (1, 2)]
    return noun.label in SUBJECTS and (
        runs_on or (after[0] == "," and after[1] in {"a", "an", "the"})
    )


def is_an_age(forest: Forest, verb: Unit) -> bool:
    """ "She was 85"."""
    title = forest.child(verb, "attr", "acomp")
    return bool(title and title.text.isdigit() and len(forest.phrase(verb)) == 3)


def _can_reach_back(forest: Forest, noun: Unit, behind: list[Unit], person: bool | None) -> bool:
    """A clause with no comma skips a name: "a bridge over the Tay that will cost"."""
    return (
        is_indefinite(forest, noun)
        and not has_a_pause(behind, noun)
        and (bool(person) or behind[-1].kind in {UnitKind.NAME, UnitKind.DATE})
    )
