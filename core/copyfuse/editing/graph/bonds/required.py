"""Which dependents a word cannot do without, if the sentence is to stay grammatical."""

from copyfuse.editing.graph.clauses import is_time, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    is_bracketed,
    mark_after,
    mark_before,
    phrase_opened_by,
    touches_its_head,
)
from copyfuse.editing.graph.vocabulary import QUESTION_WORDS
from copyfuse.language.dates import DAYS
from copyfuse.text.sentence import SUBJECTS
from copyfuse.text.word_lists import word_set

_ARGUMENTS = word_set(
    """nsubj nsubjpass csubj csubjpass expl dobj dative attr acomp oprd xcomp ccomp pobj pcomp aux
    auxpass prt case det predet mark poss preconj quantmod dep"""
)
_TAKE_A_BARE_CLAUSE = word_set(
    """add admit announce believe claim confirm feel hope insist know say suggest think warn"""
)
# These also take a plain object, so only a pronoun shows at once that a clause has begun.
_TAKE_AN_OBJECT_OR_CLAUSE = word_set(
    """accept acknowledge agree allege argue assume concede conclude decide discover ensure fear
    find learn maintain mean predict realise realize reveal show suspect understand"""
)
_OPEN_A_CLAUSE = word_set("he i she there they we")


def is_required(forest: Forest, unit: Unit) -> bool:
    """Whether the sentence breaks, beyond doubt, if the unit's head stays and the unit goes."""
    head = forest.parents[unit]
    if is_bracketed(forest, unit) or is_spare(forest, unit):
        return False
    if unit.label in _ARGUMENTS or unit.head.tag in QUESTION_WORDS:
        return True
    if unit.label == "prep" and unit.index < head.index:  # "the extent to which"
        return any(noun.head.tag in QUESTION_WORDS for noun in forest.children(unit, "pobj"))
    if unit.label == head.label == "prep":  # "according to", "out of"
        return unit.index == head.index + 1 and not forest.child(head, "pobj", "pcomp")
    if unit.label == "conj":
        between = forest.parents.get(head)
        return (
            (head.label in SUBJECTS and unit.head.pos not in {"VERB", "AUX"})
            or bool(forest.child(head, "preconj"))
            or bool(between and between.head.norm == "between")
        )
    return False


def is_spare(forest: Forest, unit: Unit) -> bool:
    """The few grammatical words that can go: "(both) A and B", "the plan (that) she chose"."""
    head, word = forest.parents[unit], unit.head.norm
    if unit.label == "preconj":
        return word == "both"
    if word in {"that", "which", "whom"} and unit.label == "dobj" and head.label == "relcl":
        own_subject = any(
            u.index == unit.index + 1
            for s in forest.children(head, *SUBJECTS)
            for u in forest.phrase(s)
        )
        return own_subject and head in forest.parents and touches_its_head(forest, head)
    return _is_spare_that(forest, unit)


def _is_spare_that(forest: Forest, unit: Unit) -> bool:
    """As in "said (that) it would"."""
    clause = forest.parents[unit]
    if unit.head.norm != "that" or unit.label != "mark" or clause.label != "ccomp":
        return False
    verbs = _TAKE_A_BARE_CLAUSE
    if unit.sentence.norm_at(unit.head.index + 1) in _OPEN_A_CLAUSE:
        verbs |= _TAKE_AN_OBJECT_OR_CLAUSE
    return (
        clause in forest.parents
        and forest.parents[clause].head.lemma in verbs
        and is_verb(forest.parents[clause])
        and all(
            u.head.norm in DAYS for u in forest.units[forest.parents[clause].index + 1 : unit.index]
        )
        and not mark_before(unit)
        and not mark_after(unit)
        and not any(forest.child(verb, "mark") for verb in forest.children(clause, "conj"))
    )


def added_by(forest: Forest, conjunction: Unit) -> Unit | None:
    """The phrase that an "and" brings in, wherever the parser has hung it."""
    head, last = forest.parents[conjunction], forest.whole_sentence(conjunction.source)[-1]
    later = [u for u in forest.children(head, "conj") if u.index > conjunction.index]
    if later or conjunction is last:
        return later[0] if later else None
    following = phrase_opened_by(forest, forest.units[conjunction.index + 1])
    return following if following.label == "conj" else None


def is_close_knit(forest: Forest, unit: Unit) -> bool:
    """Whether the unit is so often part of its head that only a limit may part them."""
    head = forest.parents[unit]
    if unit.label == "prep":
        completes = unit.index == head.index + 1 and (
            is_verb(head) or head.head.pos in {"ADJ", "ADP", "ADV"}
        )
        return unit.head.norm in {"of", "than", "as"} or (completes and not is_time(forest, unit))
    return is_spare(forest, unit) or (unit.label == "compound" and head.kind is UnitKind.WORD)
