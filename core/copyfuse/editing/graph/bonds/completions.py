"""Rules of thumb for the phrases that complete a word. The parser's labels do not show these."""

from itertools import takewhile

from copyfuse.editing.graph.bonds import complements
from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.bonds.loose_ends import LOOSE_ENDS
from copyfuse.editing.graph.bonds.strays import STRAYS
from copyfuse.editing.graph.bonds.terms import TERMS
from copyfuse.editing.graph.clauses import (
    conjuncts,
    first_conjunct,
    has_subject,
    is_finite,
    is_noun,
    is_time,
    is_verb,
    tense,
)
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    can_spare_its_of,
    follows_its_head,
    holds_figure,
    is_definite,
    is_figure,
    is_set_off,
    mark_after,
    mark_before,
    opening_words,
    touches_its_head,
)
from copyfuse.editing.graph.vocabulary import ON_A_VERB, OPINIONS, SAYING, SUBJECTS
from copyfuse.text.word_lists import word_set

_OBJECTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")
_MOTION = word_set("across along around behind down off out over past through to toward towards up")
_POSITION = word_set("at in on under with")
_DEGREES = word_set("as enough far how least less more most no so too")
_COURTESIES = word_set("dr mr mrs ms prof professor")
_LOOSE_OPENINGS = {("as", "part"), ("ahead", "of"), ("back", "in")}
_SEVERAL = word_set("both combination mix mixture")
_COVERING = word_set(
    """bathe blanket cloak coat cover douse drape drench engulf envelop flood immerse shower shroud
    smother soak steep swathe wrap"""
)
_TAKE_A_SUBJECT_AND_PARTICIPLE = word_set("despite notwithstanding without")
_FOLLOW_A_NOUN = word_set("above ahead behind below beneath beyond nearby opposite overhead")


def completes_a_verb(forest: Forest, unit: Unit) -> bool:
    """As in "relies on", "put it on hold", "came back" and "was born in 1901"."""
    verb, word = forest.parents[unit], unit.head.norm
    if not follows_its_head(forest, unit) or unit.label not in ON_A_VERB:
        return False
    if verb.label == "dobj" and unit.label == "prep" and word != "of":
        verb = forest.parents.get(verb, verb)  # the parser often hangs these on the object
    if not is_verb(verb) or (is_set_off(forest, unit) and word != "as"):
        return False
    lemma = verb.head.lemma
    if opening_words(forest, unit)[:2] in _LOOSE_OPENINGS:
        return lemma == "be"
    if unit.label == "advmod" and word in complements.PARTICLES:
        return word not in {"here", "there"} or touches_its_head(forest, unit)
    if unit.head.entity == "ORDINAL":
        return True  # "came sixth"
    placed = unit.label in {"prep", "agent"} and not is_time(forest, unit)
    if placed and (word in {"into", "onto", "upon", "of"} or _governs(forest, verb, word)):
        return True
    if word == "by" and forest.child(unit, "pcomp") and tense(forest, verb) in {"can", "could"}:
        return True
    details = [
        u
        for u in forest.children(verb, *ON_A_VERB)
        if u.index > verb.index and (u is unit or not is_set_off(forest, u))
    ]
    weighty = [
        u
        for u in details
        if not is_time(forest, u) and (u.label != "advmod" or forest.child(u, "prep"))
    ]
    if not details or unit is not (weighty or details)[0]:
        return False
    if any(u.index > verb.index for u in forest.children(verb, *_OBJECTS)):
        sets = lemma in complements.SETTING and word in _POSITION | _MOTION
        sets |= lemma in _COVERING and word in {"in", "with"}
        moves = lemma in complements.MOVING and word in _MOTION | {"under"}
        thing = forest.child(verb, "dobj")
        # "…, which takes effect" says nothing without its "in May".
        is_idiom = thing and thing.head.tag == "NN" and forest.phrase(thing) == [thing]
        dates_it = is_idiom and verb.label == "relcl" and lemma in complements.LIGHT_VERBS
        return bool(thing) and bool(lemma == "spend" or dates_it or (placed and (sets or moves)))
    participle = verb.label in {"acl", "advcl", "amod", "conj"} and not is_finite(forest, verb)
    goes_somewhere = placed and word in _MOTION and touches_its_head(forest, unit)
    return lemma in complements.NEVER_BARE or participle or goes_somewhere or verb.label == "relcl"


def _governs(forest: Forest, verb: Unit, preposition: str) -> bool:
    """ "Work on" and "take on" belong together only when no object stands between."""
    lemma = verb.head.lemma
    parted = lemma in complements.LIGHT_VERBS and preposition in _POSITION | {"for", "after"}
    return lemma in complements.GOVERNED.get(preposition, ()) and not (
        parted and forest.child(verb, "dobj")
    )


def completes_a_noun(forest: Forest, unit: Unit) -> bool:
    """As in "one of them", "a ban on fur", "a plan to sell", "those who left", "the same day"."""
    noun = forest.parents[unit]
    if unit.label == "appos" and noun.head.tag == "NN" and noun.label != "appos":
        bare = not forest.child(noun, "det", "poss")  # "spoke to chairman, Lee Ray"
        if bare and unit.head.entity == "PERSON":
            return True
    if not is_noun(noun) or is_set_off(forest, unit):
        return False
    lemma, word = noun.head.lemma, unit.head.norm
    empty = lemma in complements.EMPTY or noun.head.pos == "PRON"
    absolute = noun.label == "pobj" and forest.parents[noun].head.norm == "with"
    if unit.label == "acl" and absolute and is_set_off(forest, forest.parents[noun]):
        return True  # ", with prices rising"
    if noun.head.norm == "those" and touches_its_head(forest, unit):
        return True
    if unit.label == "prep" and word == "of":
        named = noun.kind is UnitKind.NAME and noun.head.entity != "PERSON"
        inverted = named or noun.label == "attr" or noun.kind is UnitKind.DATE
        relational = lemma in complements.RELATIONAL and not can_spare_its_of(forest, unit)
        empty |= lemma in OPINIONS or _only_leads_to(forest, noun, unit)
        return is_figure(noun) or empty or inverted or relational or lemma in complements.PARTITIVE
    if unit.label == "prep":
        governed = word == "between" or lemma in complements.GOVERNING_NOUNS.get(word, ())
        return touches_its_head(forest, unit) and (governed or empty) and not is_time(forest, unit)
    if unit.label in {"acl", "relcl"}:
        infinitive = any(aux.head.tag == "TO" for aux in forest.children(unit, "aux"))
        return empty or infinitive or noun.label == "attr" or bool(forest.child(unit, "mark"))
    if unit.label in {"amod", "compound", "nmod"}:
        nearest = unit.index == noun.index - 1 and lemma != "people"
        points = unit.text.lower() in complements.POINTING or noun.kind is UnitKind.DATE
        points |= unit.head.entity == "ORDINAL" or any(
            u.head.tag in {"JJS", "RBS"} for u in forest.phrase(unit)
        )
        points |= noun.head.norm in _FOLLOW_A_NOUN  # "the house opposite", read back to front
        return points or (empty and nearest) or _is_in_a_name(unit, noun)
    # "His wife Edie" may lose the name, but "the word crisis" and "page 4" may not.
    return unit.label == "appos" and (unit.head.entity != "PERSON" or noun.kind is UnitKind.NAME)


def _only_leads_to(forest: Forest, noun: Unit, of: Unit) -> bool:
    """As in "in breach of the rules" and "at a depth of 40 metres"."""
    if noun.head.tag != "NN":
        return False
    bare = (
        noun.label == "pobj" and touches_its_head(forest, noun) and forest.phrase(noun)[0] is noun
    )
    return (bare and forest.parents[noun].head.norm in {"in", "on", "by"}) or any(
        is_figure(amount) for amount in forest.children(of, "pobj")
    )


def _is_in_a_name(unit: Unit, noun: Unit) -> bool:
    if noun.head.entity != "PERSON":
        return unit.text[0].isupper() and noun.text[0].isupper() and unit.index == noun.index - 1
    if unit.text.lower().rstrip(".") in _COURTESIES:
        return False
    return unit.head.entity == "PERSON" or (len(noun.words) == 1 and unit.head.pos == "PROPN")


def completes_a_modifier(forest: Forest, unit: Unit) -> bool:
    """As in "afraid of dogs", "according to", "two years ago" and "so cold"."""
    head = forest.parents[unit]
    if unit.label == "amod" and unit.text.lower() in complements.POINTING:
        return True
    if unit.label == "prep" and head.label in {"prep", "agent"}:
        return not forest.child(head, "pobj", "pcomp") or holds_figure(forest, unit)
    if is_noun(head) or is_verb(head) or is_set_off(forest, unit):
        return False
    if unit.label == "prep":
        loose = head.head.pos == "ADV" and unit.head.norm in _POSITION - {"with"}
        return unit is forest.child(head, "prep") and not is_time(forest, unit) and not loose
    measures = unit.label in {"npadvmod", "nummod", "compound", "agent", "advcl"}
    return measures or unit.head.norm in _DEGREES


def completes_a_range(forest: Forest, unit: Unit) -> bool:
    """ "From 3" needs its "to 5", "to noon" its "from 9am", and "rose" the level it rose to."""
    head = forest.parents[unit]
    if unit.label == "prep" and unit.head.norm == "from" and is_time(forest, unit):
        ends = forest.children(head, "prep")
        return any(u.head.norm == "to" and u.index > unit.index for u in ends)
    if unit.label != "prep" or unit.head.norm not in {"to", "until", "through"}:
        return False
    near = (head, forest.parents.get(head, head), *forest.children(head, "prep"))
    ranged = any(u.head.norm == "from" and u.index < unit.index for u in near)
    return ranged or (head.head.lemma in complements.CHANGING and holds_figure(forest, unit))


def completes_a_list(forest: Forest, unit: Unit) -> bool:
    """A list stays whole if it gives choices, claims to be complete, or shares a word."""
    if unit.label != "conj":
        return False
    before, first = forest.parents[unit], first_conjunct(forest, unit)
    items = [first, *conjuncts(forest, first)]
    if any(cc.head.norm in {"or", "nor"} for item in items for cc in forest.children(item, "cc")):
        return True
    bare = all(u.label in {"cc", "conj"} for u in forest.children(first) if u.index > first.index)
    if bare and mark_after(first) == "," and _is_a_list_of_verbs(forest, items):
        return True  # in "buys, mends and sells cars" the last verb has the object of all
    if is_verb(unit):
        return unit.index == before.index + 2 and not forest.child(before, *_OBJECTS)
    above = forest.ancestors(first)[:2]
    plural = bool(above) and above[0].head.tag in {"NNS", "NNPS"}
    announced = mark_before(forest.phrase(first)[0]) not in {"", ","}
    return (
        first.label in {"attr", "amod", "nmod", "compound", "nummod", "poss", *SUBJECTS}
        or (bool(above) and above[0].label == "agent")
        or (unit.kind is UnitKind.NAME and _ends_a_roll_call(forest, first))
        or (first.label == "appos" and (plural or announced))
        or (first.label == "prep" and not forest.child(first, "pobj"))
        or any(holder.head.lemma in _SEVERAL for holder in above)
    )


def _is_a_list_of_verbs(forest: Forest, items: list[Unit]) -> bool:
    """The parser may take one of them for a noun, and start the list there."""
    shared = not any(has_subject(forest, item) for item in items[1:])
    return shared and (is_verb(items[0]) or is_verb(items[-1]))


def _ends_a_roll_call(forest: Forest, first: Unit) -> bool:
    """In "the winners were Lee of Ayr and Kim", the parser may start the list at Ayr."""
    for holder in takewhile(lambda u: not is_verb(u), forest.ancestors(first)):
        if holder.label == "attr":
            subject = forest.child(forest.parents[holder], *SUBJECTS)
            return bool(subject) and forest.parents[holder].head.norm in {"are", "were"}
    return False


def completes_a_concession(forest: Forest, unit: Unit) -> bool:
    """ "Despite the mayor objecting" is about the objecting, wherever the parser has hung it."""
    first = forest.phrase(unit)[0]
    if first.head.tag != "VBG" or mark_before(first) or not follows_its_head(forest, unit):
        return False
    last = forest.units[first.index - 1]
    opener = next((u for u in forest.ancestors(last) if not is_noun(u) and u.text != "of"), last)
    return is_noun(last) and opener.head.norm in _TAKE_A_SUBJECT_AND_PARTICIPLE


def completes_a_time(forest: Forest, unit: Unit) -> bool:
    """As in "the same day that she left" and "it has been years since she left"."""
    head = forest.parents[unit]
    if unit.label == "relcl":
        return head.kind is UnitKind.DATE and not is_set_off(forest, unit)
    lapse = any(u.kind is UnitKind.DATE for u in forest.children(head, "attr", "npadvmod"))
    return head.head.lemma == "be" and lapse and opening_words(forest, unit)[:1] == ("since",)


def completes_a_title(forest: Forest, unit: Unit) -> bool:
    """ "Beauty queen Ada Voss" is not "Queen Ada Voss"."""
    title = forest.parents[unit]
    is_a_title = title.label == "compound" and forest.parents[title].head.entity == "PERSON"
    is_nearest = unit.label in {"amod", "compound"} and unit.index == title.index - 1
    return is_a_title and is_nearest and title.text.islower()


def names_a_role(forest: Forest, unit: Unit) -> bool:
    """As in "named her as captain", wherever the parser has hung it."""
    if unit.label != "prep" or is_set_off(forest, unit) or not follows_its_head(forest, unit):
        return False
    opening = opening_words(forest, unit)
    return opening[:1] == ("as",) and opening[:2] not in _LOOSE_OPENINGS


def gives_an_address(forest: Forest, unit: Unit) -> bool:
    """A sentence that gives a web address is there to give it."""
    return not is_set_off(forest, unit) and any(
        "://" in part.text or part.text.startswith("www.") for part in forest.children(unit, "pobj")
    )


def opens_an_inversion(forest: Forest, unit: Unit) -> bool:
    """In "only then did he go" and "among them was Lee" the word order needs the opening."""
    verb = forest.parents[unit]
    if unit.label not in ON_A_VERB or verb.head.lemma in SAYING or not is_verb(verb):
        return False
    tensed = (forest.children(verb, "aux", "auxpass") or [verb])[0]
    subject = forest.child(verb, *SUBJECTS)
    inverted = subject.index > tensed.index if subject else verb.head.lemma == "be"
    return (
        unit.index < tensed.index and inverted and (bool(subject) or not has_subject(forest, verb))
    )


def names_a_place_or_body(forest: Forest, unit: Unit) -> bool:
    """ "Sudan's Darfur district" is not "Sudan's district"."""
    noun = forest.parents[unit]
    named = unit.label in {"compound", "nmod"} and unit.kind is UnitKind.NAME
    return named and noun.head.lemma in complements.NAMED and is_definite(forest, noun)


COMPLETIONS: list[Bond] = [
    completes_a_verb,
    completes_a_noun,
    completes_a_modifier,
    completes_a_range,
    completes_a_list,
    completes_a_concession,
    completes_a_time,
    completes_a_title,
    names_a_role,
    gives_an_address,
    opens_an_inversion,
    names_a_place_or_body,
    *LOOSE_ENDS,
    *STRAYS,
    *TERMS,
]
