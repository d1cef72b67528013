"""Which dependents a word cannot do without, if the sentence is to stay grammatical."""

from collections.abc import Callable

from copyfuse.graph import complements
from copyfuse.graph.clauses import has_subject, is_finite, is_noun, is_time, is_verb
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.phrases import (
    follows_its_head,
    holds_figure,
    is_bracketed,
    is_figure,
    is_set_off,
    mark_after,
    mark_before,
    touches_its_head,
)
from copyfuse.graph.vocabulary import SAYING, SUBJECTS, word_set

Bond = Callable[[Forest, Unit], bool]

_ARGUMENTS = word_set(
    """nsubj nsubjpass csubj csubjpass expl dobj dative attr acomp oprd xcomp ccomp pobj pcomp aux
    auxpass prt case det predet mark poss preconj quantmod dep"""
)
_OBJECTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")
_DETAILS = ("prep", "agent", "advmod", "npadvmod", "advcl")
_QUESTION_WORDS = {"WP", "WDT", "WRB", "WP$"}
_TAKE_A_BARE_CLAUSE = word_set("say claim believe think hope feel insist admit warn know suggest")
_MOTION = word_set(
    "across away behind down from in into off on onto out over through to under with"
)


def is_required(forest: Forest, unit: Unit) -> bool:
    """Whether the sentence breaks, beyond doubt, if the unit's head stays and the unit goes."""
    head = forest.parents[unit]
    if is_bracketed(forest, unit) or is_spare_that(forest, unit):
        return False
    if unit.label in _ARGUMENTS or unit.head.tag in _QUESTION_WORDS:
        return True
    if unit.label == "conj":
        between = forest.parents.get(head)
        return (
            (head.label in SUBJECTS and unit.head.pos not in {"VERB", "AUX"})
            or bool(forest.child(head, "preconj"))
            or bool(between and between.head.norm == "between")
        )
    return False


def is_spare_that(forest: Forest, unit: Unit) -> bool:
    """ "Said that it would" is "said it would"."""
    clause = forest.parents[unit]
    if unit.head.norm != "that" or unit.label != "mark" or clause.label != "ccomp":
        return False
    return (
        clause in forest.parents
        and forest.parents[clause].head.lemma in _TAKE_A_BARE_CLAUSE
        and is_verb(forest.parents[clause])
        and touches_its_head(forest, clause)
        and not mark_after(unit)
        and not any(forest.child(verb, "mark") for verb in forest.children(clause, "conj"))
    )


def is_close_knit(forest: Forest, unit: Unit) -> bool:
    """Whether the unit is so often part of its head that only a limit may part them."""
    head = forest.parents[unit]
    if unit.label == "prep":
        completes = unit.index == head.index + 1 and (
            is_verb(head) or head.head.pos in {"ADJ", "ADP", "ADV"}
        )
        return unit.head.norm in {"of", "than", "as"} or (completes and not is_time(forest, unit))
    return is_spare_that(forest, unit) or (unit.label == "compound" and head.kind is UnitKind.WORD)


def completes_a_verb(forest: Forest, unit: Unit) -> bool:
    """ "Relies on", "put it on hold", "came back", "was founded in 1901"."""
    verb = forest.parents[unit]
    if not follows_its_head(forest, unit) or unit.label not in _DETAILS:
        return False
    word = unit.head.norm
    if verb.label == "dobj" and unit.label == "prep" and word != "of" and verb in forest.parents:
        verb = forest.parents[verb]  # the parser often hangs a verb's phrase on its object
    if not is_verb(verb) or (is_set_off(forest, unit) and word != "as"):
        return False
    lemma = verb.head.lemma
    if unit.label == "advmod" and word in complements.PARTICLES:
        return word not in {"here", "there"} or touches_its_head(forest, unit)
    if unit.label in {"prep", "agent"} and not is_time(forest, unit):
        if word in {"into", "onto", "upon", "of"} or lemma in complements.GOVERNED.get(word, ()):
            return True
    details = [u for u in forest.children(verb, *_DETAILS) if u.index > verb.index]
    weighty = [u for u in details if not is_time(forest, u) and u.label != "advmod"]
    if not details or unit is not (weighty or details)[0]:
        return False
    if any(u.index > verb.index for u in forest.children(verb, *_OBJECTS)):
        placing = lemma in complements.PLACING and bool(forest.child(verb, "dobj"))
        return placing and (word in _MOTION or lemma == "spend") and not is_time(forest, unit)
    participle = verb.label in {"acl", "advcl", "amod"} and not is_finite(forest, verb)
    return lemma in complements.NEVER_BARE or participle or verb.label == "relcl"


def completes_a_noun(forest: Forest, unit: Unit) -> bool:
    """ "One of them", "a ban on fur", "a plan to sell", "those who left", "the same day"."""
    noun = forest.parents[unit]
    if not is_noun(noun) or is_set_off(forest, unit):
        return False
    lemma, word = noun.head.lemma, unit.head.norm
    empty = lemma in complements.EMPTY or noun.head.pos == "PRON"
    if unit.label == "prep":
        if word == "of":
            counted = is_figure(noun) or noun.kind is UnitKind.NAME
            return counted or empty or lemma in complements.RELATIONAL
        governed = word == "between" or lemma in complements.GOVERNING_NOUNS.get(word, ())
        return touches_its_head(forest, unit) and (governed or empty) and not is_time(forest, unit)
    if unit.label in {"acl", "relcl"}:
        infinitive = any(aux.head.tag == "TO" for aux in forest.children(unit, "aux"))
        return empty or infinitive or noun.label == "attr" or bool(forest.child(unit, "mark"))
    if unit.label in {"amod", "compound", "nmod"}:
        nearest = unit.index == noun.index - 1 and lemma != "people"
        return word in complements.POINTING or (empty and nearest) or _is_in_a_name(unit, noun)
    # "His wife Edie" may lose the name, but "the word crisis" and "page 4" may not.
    return unit.label == "appos" and (unit.head.entity != "PERSON" or noun.kind is UnitKind.NAME)


def _is_in_a_name(unit: Unit, noun: Unit) -> bool:
    if noun.head.entity == "PERSON":
        return unit.head.entity == "PERSON" or (len(noun.words) == 1 and unit.head.pos == "PROPN")
    return unit.text[0].isupper() and noun.text[0].isupper() and unit.index == noun.index - 1


def completes_a_modifier(forest: Forest, unit: Unit) -> bool:
    """ "Afraid of dogs", "out of town", "two years ago", "so cold"."""
    head = forest.parents[unit]
    if is_noun(head) or is_verb(head) or is_set_off(forest, unit):
        return False
    if unit.label == "prep":
        first = unit is next(u for u in forest.children(head, "prep"))
        return (
            head.head.pos != "ADP"
            or not forest.child(head, "pobj")
            or (first and holds_figure(forest, unit))
        )
    degree = unit.head.norm in word_set("as so too more most less least how no as enough")
    return unit.label in {"npadvmod", "nummod", "compound", "agent", "advcl"} or degree


def completes_a_pair(forest: Forest, unit: Unit) -> bool:
    """ "From 3 to 5", "tea or coffee", "two towns: Ayr and Troon", "not cats but dogs"."""
    head = forest.parents[unit]
    if unit.label == "prep" and unit.head.norm in {"to", "until", "through"}:
        starts = [u for u in (head, *forest.children(head, "prep")) if u.head.norm == "from"]
        grandparent = forest.parents.get(head)
        ranged = any(u.index < unit.index for u in starts)
        changed = head.head.lemma in complements.CHANGING and holds_figure(forest, unit)
        return ranged or changed or bool(grandparent and grandparent.head.norm == "from")
    if unit.label != "conj":
        return False
    first = head
    while first.label == "conj" and first in forest.parents:
        first = forest.parents[first]
    words = {
        cc.head.norm
        for u in forest.phrase(first)
        if u is first or u.label == "conj"
        for cc in forest.children(u, "cc")
    }
    listed = first.label in {"appos", "attr", *SUBJECTS} and is_noun(first) and head is not first
    named = (
        first.label == "appos"
        and first in forest.parents
        and forest.parents[first].head.tag in {"NNS", "NNPS"}
    )
    shared = first.label in {"amod", "nmod", "compound", "nummod"}
    owner = forest.parents.get(forest.parents.get(first, first))
    several = owner is not None and owner.head.lemma in {"both", "combination", "mix", "mixture"}
    # In "buys and sells cars" the second verb has the object of both.
    shares_object = (
        is_verb(head) and unit.index == head.index + 2 and not forest.child(head, *_OBJECTS)
    )
    either = bool(words & {"or", "nor"})
    return (
        either
        or listed
        or named
        or shared
        or several
        or shares_object
        or (first.label == "prep" and not forest.child(first, "pobj"))
    )


def looks_misparsed(forest: Forest, unit: Unit) -> bool:
    """A phrase that is not what its label says may be holding the sentence up."""
    head, phrase = forest.parents[unit], forest.phrase(unit)
    if is_bracketed(forest, unit):
        return False
    if phrase[-1].index - phrase[0].index >= len(phrase):
        return True
    if unit.label == "cc":
        later = any(u.index > unit.index for u in forest.children(head, "conj"))
        return not later and unit.words[0].index > 1
    if unit.label in {"prep", "agent"} and len(phrase) == 1:
        return True
    if head not in forest.parents and not _is_a_clause(forest, head):
        return (
            follows_its_head(forest, unit)
            and any(is_verb(u) for u in phrase)
            and not is_set_off(forest, unit)
        )
    if unit.label in {"advcl", "acl", "amod", "appos"} and is_finite(forest, unit):
        opened = phrase[0].label in {"mark", "advmod"} or phrase[0].head.tag in _QUESTION_WORDS
        return not opened and unit.label != "amod" and not mark_before(phrase[0])
    if unit.label in {"npadvmod", "nmod", "meta", "intj"} and unit.kind is not UnitKind.DATE:
        return (
            not is_set_off(forest, unit) and unit.head.tag != "PRP" and head.head.entity != "PERSON"
        )
    # A verb with no subject has it among its other dependents.
    orphaned = (
        head not in forest.parents and not has_subject(forest, head) and is_finite(forest, head)
    )
    return (
        orphaned
        and unit.index < head.index
        and unit.label != "advmod"
        and not forest.child(head, "ccomp")
    )


def _is_a_clause(forest: Forest, top: Unit) -> bool:
    return top.kind is UnitKind.QUOTATION or is_finite(forest, top) or top.head.lemma in SAYING


def is_pointed_to(forest: Forest, unit: Unit) -> bool:
    """ "Only then did he go", "Among them was Lee": the word order depends on the opening."""
    verb = forest.parents[unit]
    subjects = forest.children(verb, *SUBJECTS)
    if unit.index > verb.index or unit.label not in _DETAILS or verb.head.lemma in SAYING:
        return False
    tensed = (forest.children(verb, "aux", "auxpass") or [verb])[0]
    inverted = bool(subjects) and subjects[0].index > tensed.index
    return unit.index < tensed.index and (
        inverted or (not has_subject(forest, verb) and verb.head.lemma == "be")
    )


# Rules of thumb. They hold where a limit does the cutting, and give way to the editor's own cuts.
COMPLETIONS: list[Bond] = [
    completes_a_verb,
    completes_a_noun,
    completes_a_modifier,
    completes_a_pair,
    looks_misparsed,
    is_pointed_to,
]
