"""Signs that the parser went wrong. A phrase that is not what its label says is left alone."""

from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.clauses import auxiliaries, has_subject, is_finite, is_noun, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    is_bracketed,
    is_scattered,
    is_set_off,
    mark_after,
    mark_before,
    phrase_opened_by,
)
from copyfuse.editing.graph.vocabulary import DAYS, QUALIFIERS, QUESTION_WORDS, SAYING, SUBJECTS


def is_cut_off_from_its_subject(forest: Forest, verb: Unit) -> bool:
    """A second verb that follows a noun, with no "and" or comma between."""
    if verb.label != "conj" or not is_finite(forest, verb) or has_subject(forest, verb):
        return False
    first = forest.phrase(verb)[0]
    return bool(first.index) and not mark_before(first) and is_noun(forest.units[first.index - 1])


def is_stranded(forest: Forest, unit: Unit) -> bool:
    """A preposition with no noun, or an "and" that nothing is known to follow."""
    last = forest.phrase(unit)[-1]
    if unit.label == "cc" or last.label == "cc":
        joiner = unit if unit.label == "cc" else last
        return follows_its_head(forest, joiner) and added_by(forest, joiner) is None
    if unit.head.norm == "then":  # in "sat, then left" it does the job of an "and"
        return mark_before(unit) == "," and not mark_after(unit)
    return unit.label in {"prep", "agent"} and not forest.children(unit)


def added_by(forest: Forest, conjunction: Unit) -> Unit | None:
    """The phrase that an "and" brings in, wherever the parser has hung it."""
    head, last = forest.parents[conjunction], forest.whole_sentence(conjunction.source)[-1]
    later = [u for u in forest.children(head, "conj") if u.index > conjunction.index]
    if later or conjunction is last:
        return later[0] if later else None
    following = phrase_opened_by(forest, forest.units[conjunction.index + 1])
    return following if following.label == "conj" else None


def hangs_from_no_clause(forest: Forest, unit: Unit) -> bool:
    """When the parser finds no main verb, the real one is among the modifiers, as a noun or not."""
    top, head = forest.tops[unit.source], forest.parents[unit]
    if unit.label == "amod" and unit.head.tag == "JJ" and unit.text.islower():
        return False  # a plain adjective is no verb in disguise
    if head.label == "ccomp" and is_noun(head):
        return not is_set_off(forest, unit)
    if top.kind is UnitKind.QUOTATION or top.head.lemma in SAYING or auxiliaries(forest, top):
        return False
    if not is_finite(forest, top):
        main_line = forest.parents[unit] is top or not follows_its_head(forest, unit)
        tensed = any(is_finite(forest, part) for part in forest.phrase(unit))
        return tensed or (main_line and not is_set_off(forest, unit) and unit.label != "prep")
    subjectless = not has_subject(forest, top) and not forest.child(top, "ccomp")
    opening = forest.parents[unit] is top and unit.index < top.index
    return subjectless and opening and unit.label not in {"advmod", "cc"}


def is_mislabelled(forest: Forest, unit: Unit) -> bool:
    """A tensed clause with no opener, or a bare noun, is more than a modifier."""
    first, head = forest.phrase(unit)[0], forest.parents[unit]
    if first.head.tag in {"WDT", "WP"} and unit.label not in {"relcl", "advcl", "acl", "conj"}:
        return unit is not first
    if unit.label == "advcl" and first.label == "mark" and first.head.norm == "that":
        return True  # what is reported, and no side clause
    if (
        unit.label == "advcl"
        and first.head.norm == "for"
        and first.index
        and not mark_before(first)
    ):
        return forest.units[first.index - 1].label == "attr"  # "a night for stars to shine"
    if unit.label == "conj" and first.index and not mark_before(first):
        before = forest.units[first.index - 1]  # with no "and", it goes on from this word
        infinitive = first.head.tag == "TO" and is_verb(before)
        return infinitive or (before.label == "conj" and is_cut_off_from_its_subject(forest, unit))
    if unit.label in {"advcl", "acl", "appos"} and is_finite(forest, unit):
        opened = first.label in {"mark", "advmod"} or first.head.tag in QUESTION_WORDS
        return not opened and not mark_before(first)
    if unit.label == "advcl" and first.head.tag == "TO" and not mark_before(first):
        return forest.units[first.index - 1].head.pos == "ADJ"  # "unable to go"
    if unit.label not in {"npadvmod", "nmod", "meta", "intj"} or is_set_off(forest, unit):
        return False
    dated = unit.kind is UnitKind.DATE or unit.head.norm in DAYS
    return not dated and unit.head.tag != "PRP" and head.head.entity != "PERSON"


def is_no_aside(forest: Forest, unit: Unit) -> bool:
    """An apposition that no mark closes, or one name after another, is an item of a list."""
    if unit.label != "appos" or is_bracketed(forest, unit) or not is_set_off(forest, unit):
        return False
    head, last = forest.parents[unit], forest.phrase(unit)[-1]
    ends = last is forest.whole_sentence(unit.source)[-1]
    if not ends and head.label in SUBJECTS and forest.units[last.index + 1].label == "cc":
        return True  # "Lee, 90, and a veteran, came"
    runs_on = not ends and not mark_after(last) and mark_before(forest.phrase(unit)[0]) != "("
    names = unit.kind is head.kind is UnitKind.NAME and is_noun(head)
    listed = names and (unit.head.entity == head.head.entity or bool(forest.child(unit, "conj")))
    return runs_on or (listed and (unit.head.entity != "GPE" or bool(forest.child(unit, "conj"))))


def pairs_unlike_things(forest: Forest, unit: Unit) -> bool:
    """In "Lee of Ayr and Kim of Troon" the parser may pair Kim with Ayr."""
    if unit.label not in {"prep", "appos"}:
        return False
    for item in forest.phrase(unit):
        first = forest.parents[item]
        names = item.label == "conj" and item.kind is first.kind is UnitKind.NAME
        if names and (item.head.entity == "PERSON") != (first.head.entity == "PERSON"):
            return True
    return False


def holds_what_its_noun_needs(forest: Forest, unit: Unit) -> bool:
    """In "her interim head coach" the parser may hang the first two words on "head"."""
    return (
        unit.label == "compound"
        and any(
            child.head.tag == "PRP$" or child.head.norm in QUALIFIERS
            for child in forest.children(unit)
        )
        and forest.parents[unit].kind is UnitKind.WORD
    )


def shares_a_verb_with_two_subjects(forest: Forest, unit: Unit) -> bool:
    verb = forest.parents[unit]
    return unit.index < verb.index and len(forest.children(verb, *SUBJECTS)) > 1


MISPARSES: list[Bond] = [
    pairs_unlike_things,
    holds_what_its_noun_needs,
    shares_a_verb_with_two_subjects,
    is_scattered,
    is_stranded,
    hangs_from_no_clause,
    is_mislabelled,
    is_no_aside,
]
