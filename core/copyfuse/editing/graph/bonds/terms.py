"""Modifiers that say what a thing is, and do not merely describe it."""

from copyfuse.editing.graph.bonds import complements
from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.clauses import is_noun, is_time, is_verb, subject
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    can_spare_its_of,
    follows_its_head,
    is_definite,
    is_set_off,
    mark_before,
    touches_its_head,
)
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN, FILLERS, SUBJECTS
from copyfuse.language import lexicon
from copyfuse.language.set_phrases import spans_the_gap
from copyfuse.text.word_lists import word_set

# A near miss is no miss, and a double murder is more than a murder.
_CHANGE_THE_KIND = word_set(
    """artificial aspiring budding caretaker double dummy equivalent erstwhile faux fictional
    fictitious half honorary imitation joint make-believe near near-record negative notional
    one-time onetime phantom phoney phony pretend pseudo quadruple quasi replica reserve semi sham
    stand-in substitute surrogate synthetic toy trainee triple understudy virtual wannabe"""
)
_TURNING_PREFIXES = ("anti-", "ex-", "near-", "non-", "pseudo-", "quasi-", "semi-")
_SAY_HOW_IT_WENT = word_set(
    """badly clean close deep even fast favorably favourably flat hard high late early long loose
    low open short straight strong tight well wide wrong"""
)
_PLACE_WITHIN = word_set("deep early far halfway late midway partway soon")
# People who are what they are only to someone: "a Lee ally".
_SOMEONES = word_set("aide ally associate backer critic donor loyalist opponent supporter")
_KNOWN_WITHOUT_A_FIELD = word_set("driver farmer officer player teacher worker")
# These say nothing until a word says how they went.
_OCCASIONS = word_set("display effort game job night outing performance showing")
_LINKING = word_set("at by in on")
_COMPLETE_A_LINK = word_set("against for of to with")


def is_in_a_set_phrase(forest: Forest, unit: Unit) -> bool:
    """As in "blood pressure" and "take part"."""
    phrase = forest.phrase(unit)
    if not follows_its_head(forest, unit):
        first = phrase[0].words[0].index
        if unit.label == "advmod" and first and unit.sentence.words[first - 1].pos == "VERB":
            return spans_the_gap(unit.sentence, first)  # "broke even at home"
        person = lexicon.noun_class(forest.parents[unit].head.lemma) == "person"
        if unit.head.norm in FILLERS or (person and unit.head.pos == "NOUN"):
            return False  # a police officer is an officer
        last = phrase[-1].words[-1].index  # a 40-year-old man is no old man
        return unit.sentence.norm_at(last - 1) != "-" and spans_the_gap(unit.sentence, last + 1)
    passing = phrase[0].label == "prep" and (
        is_time(forest, unit) or unit.head.norm in {"at", "by", "in", "on", "to"}
    )  # "sat in the sun" is no sit-in
    return not passing and spans_the_gap(unit.sentence, phrase[0].words[0].index)


def changes_the_kind(forest: Forest, unit: Unit) -> bool:
    word = unit.text.lower()
    modifies = unit.label in {*BEFORE_A_NOUN, "advmod"} and not follows_its_head(forest, unit)
    return modifies and (word in _CHANGE_THE_KIND or word.startswith(_TURNING_PREFIXES))


def names_the_subject_matter(forest: Forest, unit: Unit) -> bool:
    """A kitchen chair is a chair, but "arms spending" is not "spending"."""
    noun = forest.parents[unit]
    if unit.label not in BEFORE_A_NOUN or unit.index != noun.index - 1:
        return False
    if noun.kind is not UnitKind.WORD or noun.label in BEFORE_A_NOUN:
        return False
    if unit.kind is UnitKind.NAME and noun.head.lemma in _SOMEONES:
        return True
    if unit.head.tag == noun.head.tag == "NNS":  # or no modifier, as in "the apps teens use"
        return True
    doer = noun.head.lemma.endswith("er") and any(
        lexicon.knows(stem, "VERB") for stem in (noun.head.lemma[:-1], noun.head.lemma[:-2])
    )
    if doer and unit.label == "compound" and unit.kind is UnitKind.WORD:  # "a tax dodger"
        return noun.head.lemma not in _KNOWN_WITHOUT_A_FIELD
    bare = noun.head.tag == "NN" and not forest.child(noun, "det", "poss", "nummod")
    classifies = unit.kind is UnitKind.FIGURE or not (unit.label == "amod" or is_time(forest, unit))
    kinds = {"person"} if unit.kind is UnitKind.NAME else {"person", "group"}
    return bare and classifies and lexicon.noun_class(noun.head.lemma) not in kinds


def says_how_it_went(forest: Forest, unit: Unit) -> bool:
    """As in "came up empty", "played well", "was in jail" and "the people close to her"."""
    head, before = forest.parents[unit], forest.units[max(unit.index - 1, 0)]
    if unit.head.tag == "JJ" and before.label == "prt" and not forest.child(head, "det"):
        return head.head.tag not in {"NN", "NNS"} or "-" in head.text
    if unit.label == "prep" and before is head and head.head.lemma == "be":
        return not is_time(forest, unit)
    if not follows_its_head(forest, unit) or is_set_off(forest, unit):
        return False
    if unit.label == "amod" or (unit.label == "advcl" and unit.head.tag == "JJ"):
        return True
    if unit.label != "advmod" or not is_verb(head) or unit.kind is UnitKind.DATE:
        return False
    also = forest.phrase(unit)[0].head.norm == "as" and unit.head.norm == "well"
    return not also and (unit.head.tag == "JJ" or unit.head.norm in _SAY_HOW_IT_WENT)


def gives_a_direction(forest: Forest, unit: Unit) -> bool:
    """As in "swept them out of power", "a look back" and "midway through"."""
    head, word = forest.parents[unit], unit.head.norm
    if unit.label == "advmod" and not follows_its_head(forest, unit):
        after_a_verb = word == "back" and unit.index > 0 and is_verb(forest.units[unit.index - 1])
        within = head.label == "prep" and (word in _PLACE_WITHIN or after_a_verb)
        return within or head.label == "cc"
    if word not in complements.PARTICLES - {"here", "there"} or is_set_off(forest, unit):
        return False
    if unit.label == "prep":
        return word in {"out", "away", "back"} and follows_its_head(forest, unit)
    moved = head.head.lemma in complements.MOVING or touches_its_head(forest, unit)
    return unit.label == "advmod" and word != "ahead" and moved


def completes_a_link(forest: Forest, unit: Unit) -> bool:
    """As in "in exchange for", "take part in", "clamp down on" and "found itself at war"."""
    if unit.label != "prep" or unit.index < 2 or mark_before(unit) or is_time(forest, unit):
        return False
    opener, word = forest.units[unit.index - 2 : unit.index]
    if word.head.norm in complements.PARTICLES - {"here", "there", "home"}:
        return unit.head.norm in _COMPLETE_A_LINK | {"at", "on"} and opener.head.pos != "ADP"
    if word.head.norm.endswith(("self", "selves")):
        return is_verb(opener) and unit.head.norm in _LINKING | {"from", "to", "with"}
    if word.kind is not UnitKind.WORD or word.head.pos != "NOUN":
        return False
    if is_verb(opener):
        return word.head.tag == "NN" and spans_the_gap(word.sentence, word.words[0].index)
    return opener.head.norm in _LINKING and unit.head.norm in _COMPLETE_A_LINK


def says_of_what(forest: Forest, unit: Unit) -> bool:
    """Few nouns can spare their "of": "a glimpse of", "the town of", "the Society for"."""
    noun, owner = forest.parents[unit], forest.child(unit, "pobj")
    if unit.label != "prep" or not is_noun(noun) or not touches_its_head(forest, unit):
        return False
    if unit.text.istitle() and not unit.sentence.text.istitle():
        return True
    if unit.head.norm == "like" or forest.phrase(unit)[0].head.norm == "such":
        return noun.kind is UnitKind.WORD and forest.phrase(noun)[0] is noun  # "towns like Ayr"
    kind = lexicon.noun_class(noun.head.lemma)
    if unit.head.norm != "of" or noun.head.entity == "PERSON" or kind == "person":
        return False
    if forest.child(unit, "pcomp") or (noun.label == "appos" and is_definite(forest, noun)):
        return True
    if forest.child(noun, *BEFORE_A_NOUN, "poss"):
        return kind == "place" and owner is not None and owner.kind is UnitKind.NAME
    return not can_spare_its_of(forest, unit)


def grades_a_participle(forest: Forest, unit: Unit) -> bool:
    """ "A sparsely furnished room" is not "a furnished room"."""
    head = forest.parents[unit]
    if unit.head.tag == "JJ" and head.head.tag == "VBN" and head.label not in BEFORE_A_NOUN:
        return unit.index == head.index - 1  # "was hard hit"
    return unit.label == "advmod" and head.label == "amod" and head.head.norm.endswith("ed")


def is_the_point_of_a_predicate(forest: Forest, unit: Unit) -> bool:
    """ "She is the leading scorer" does not say that she is the scorer."""
    noun = forest.parents[unit]
    if noun.kind is not UnitKind.WORD or unit.label not in BEFORE_A_NOUN:
        return False
    return noun.label == "oprd" or (noun.label == "attr" and unit.index == noun.index - 1)


def says_how_an_occasion_went(forest: Forest, unit: Unit) -> bool:
    """As in "had a (poor) game" and "two games (with 20 points)"."""
    noun = forest.parents[unit]
    if noun.head.lemma not in _OCCASIONS or is_definite(forest, noun):
        return False
    return unit.label == "amod" or (unit.head.norm == "with" and touches_its_head(forest, unit))


def says_which_one(forest: Forest, unit: Unit) -> bool:
    """As in "the countries (where it grows)", "anyone (else)" and "it was Lee (who left)"."""
    noun = forest.parents[unit]
    if unit.head.norm == "else":
        return True
    if unit.label not in {"relcl", "acl"} or not touches_its_head(forest, unit):
        return False
    if any(u.head.norm == "same" for u in forest.children(noun, "amod")):
        return True
    if noun.kind is UnitKind.DATE:  # "a week to pay"
        return forest.phrase(unit)[0].head.tag == "TO"
    for holder in forest.ancestors(unit):
        if holder.label == "attr" and unit.label == "relcl" and holder in forest.parents:
            doer = subject(forest, forest.parents[holder])
            if doer and doer.head.norm == "it":
                return True
    opener = forest.phrase(noun)[0]
    plain = opener.head.norm == "the" and opener.index == noun.index - 1
    given = any(holder.label in SUBJECTS for holder in forest.ancestors(unit)[:3])
    return plain and not given and noun.kind is UnitKind.WORD and noun.head.tag == "NNS"


TERMS: list[Bond] = [
    is_in_a_set_phrase,
    changes_the_kind,
    names_the_subject_matter,
    says_how_it_went,
    gives_a_direction,
    completes_a_link,
    says_of_what,
    grades_a_participle,
    is_the_point_of_a_predicate,
    says_how_an_occasion_went,
    says_which_one,
]
