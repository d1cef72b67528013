"""What a phrase that could be cut does in its sentence, in a sub-editor's terms."""

from enum import StrEnum

from copyfuse.editing.graph.clauses import has_subject, is_finite, is_noun, is_time, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import follows_its_head, holds_figure, is_bracketed, is_set_off
from copyfuse.language.dates import DAYS
from copyfuse.text.sentence import PLACE_ENTITIES


class Role(StrEnum):
    BRACKETS = "brackets"
    LINK = "link"  # "But", "However," at the start
    OPENING = "opening"  # a phrase or clause in front of the subject
    TIME = "time"
    PLACE = "place"
    AMOUNT = "amount"
    EXAMPLES = "examples"
    OF = "of"
    AGENT = "agent"
    ON_NOUN = "phrase on a noun"
    ON_VERB = "phrase on a verb"
    ASIDE = "aside"  # anything between commas that has no better name
    APPOSITION = "apposition"
    NAME = "name after a title"
    DEFINING = "defining clause"
    PURPOSE = "purpose"
    SIDE_CLAUSE = "side clause"
    TAIL = "tail"  # ", ending a long dispute"
    ITEM = "list item"
    SECOND_VERB = "second verb"
    SECOND_CLAUSE = "second clause"
    CONTRAST = "contrast"
    ADVERB = "adverb"
    ADJECTIVE = "adjective"
    NATIONALITY = "name as adjective"
    COMPOUND = "compound"
    TITLE = "title"
    JOINER = "joiner"
    OTHER = "other"


def role(forest: Forest, unit: Unit) -> Role:
    head, label = forest.parents[unit], unit.label
    if is_bracketed(forest, unit):
        return Role.BRACKETS
    if label in {"cc", "mark"}:
        return Role.LINK if label == "cc" and unit.index < head.index else Role.JOINER
    if label == "conj":
        return _conjunct(forest, unit)
    if label in {"prep", "npadvmod", "advmod"} and is_time(forest, unit) and unit.head.norm != "of":
        return Role.TIME
    if label == "npadvmod" and unit.head.norm in DAYS:
        return Role.TIME
    if label in {"amod", "compound", "nmod"} and not follows_its_head(forest, unit):
        if head.head.names_a_person:
            return Role.TITLE
        if unit.kind is UnitKind.NAME:
            return Role.NATIONALITY
        return Role.ADJECTIVE if label == "amod" else Role.COMPOUND
    subject = forest.child(head, "nsubj", "nsubjpass", "expl")
    if subject and unit.index < min(subject.index, head.index):
        return Role.LINK if label in {"advmod", "intj"} else Role.OPENING
    if label == "appos":
        named = unit.head.names_a_person and head.kind is UnitKind.WORD
        return Role.NAME if named else Role.APPOSITION
    if label in {"prep", "agent"}:
        return _preposition(forest, unit)
    if is_set_off(forest, unit):
        return Role.TAIL if label == "advcl" and not is_finite(forest, unit) else Role.ASIDE
    if label == "advcl":
        return Role.PURPOSE if forest.phrase(unit)[0].head.tag == "TO" else Role.SIDE_CLAUSE
    if label in {"relcl", "acl"}:
        return Role.DEFINING
    return Role.ADVERB if label == "advmod" else Role.OTHER


def _conjunct(forest: Forest, unit: Unit) -> Role:
    if not is_verb(unit):
        return Role.ITEM
    joiners = forest.children(forest.parents[unit], "cc")
    if any(
        cc.head.norm in {"but", "yet"} and cc.index > forest.parents[unit].index for cc in joiners
    ):
        return Role.CONTRAST
    return Role.SECOND_CLAUSE if has_subject(forest, unit) else Role.SECOND_VERB


def _preposition(forest: Forest, unit: Unit) -> Role:
    word, noun = unit.head.norm, forest.child(unit, "pobj")
    if word in {"including", "like"} or forest.phrase(unit)[0].head.norm == "such":
        return Role.EXAMPLES
    if is_set_off(forest, unit):
        return Role.ASIDE
    if word == "of":
        return Role.OF
    if unit.label == "agent":
        return Role.AGENT
    if word in {"after", "before", "following", "despite", "amid", "during", "while"}:
        return Role.SIDE_CLAUSE
    if noun and noun.head.entity in PLACE_ENTITIES and word in {"in", "at", "near", "outside"}:
        return Role.PLACE
    if holds_figure(forest, unit):
        return Role.AMOUNT
    return Role.ON_NOUN if is_noun(forest.parents[unit]) else Role.ON_VERB
