"""Phrases that the words beside them call for. These go by the text, so a wrong parse is no bar."""

from itertools import pairwise

from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.bonds.complements import GOVERNING_NOUNS
from copyfuse.editing.graph.clauses import is_finite, is_noun, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    is_figure,
    mark_after,
    mark_before,
    opening_words,
    touches_its_head,
)
from copyfuse.text.word_lists import word_set

_ASK_SOMEONE_TO = word_set(
    """advise allow ask assign cause compel enable encourage force invite lead order permit
    persuade prompt require tell urge"""
)
_ASK_OF_SOMEONE = word_set("appeal plead")
_OPEN_A_SIDE_CLAUSE = word_set("after before besides by despite since through upon while without")
_CONCESSIONS = word_set("although because though whereas while")
_ECHOES = {("let", "alone"), ("not", "just"), ("not", "merely"), ("not", "because")}
_ADD_TO_A_FIGURE = (["along", "with"], ["to", "go"])
_OF_TIME_TO_COME = ("left", "remaining", "to go", "to play", "to spare")
_LENGTHS_OF_TIME = word_set("day decade hour minute month week year")
_POINT_AT_A_TIME = word_set("last next that this")
_AMOUNTS_OF = word_set("consumption deficiency emission intake level output rate shortage uptake")


def _before(forest: Forest, unit: Unit) -> Unit | None:
    """The unit that runs into the phrase with no pause."""
    first = forest.phrase(unit)[0]
    opens = first is forest.whole_sentence(unit.source)[0]
    return None if opens or mark_before(first) else forest.units[first.index - 1]


def _after(forest: Forest, unit: Unit) -> list[Unit]:
    """The next two units of the sentence."""
    last = forest.phrase(unit)[-1]
    return [u for u in forest.units[last.index + 1 : last.index + 3] if u.source == unit.source]


def finishes_the_word_before(forest: Forest, unit: Unit) -> bool:
    """As in "those in need", "ten to one", "the Friends of the Lake" and "delights in telling"."""
    before, first = _before(forest, unit), forest.phrase(unit)[0]
    if before is None or unit.label in {"cc", "conj"}:
        return False
    if before.head.norm == "those":
        return before.label != "det"
    noun = forest.child(unit, "pobj")
    if first.head.norm == "to" and noun:
        return before.words[-1].tag == noun.head.tag == "CD"
    if first.head.norm == "of" and noun and before.head.tag == "NNPS":
        return noun.kind is UnitKind.NAME and not is_figure(noun)
    return (
        unit.label == "prep"
        and is_verb(before)
        and touches_its_head(forest, unit)
        and bool(forest.child(unit, "pcomp"))
        and first.head.norm not in _OPEN_A_SIDE_CLAUSE
    )


def leads_to_the_words_after(forest: Forest, unit: Unit) -> bool:
    """What follows answers the phrase ("let alone"), or is the rest of it."""
    phrase, after = forest.phrase(unit), _after(forest, unit)
    if not after or unit.index < forest.parents[unit].index:
        return False
    if tuple(u.head.norm for u in after) in _ECHOES:
        return True
    if [u.head.norm for u in after] in _ADD_TO_A_FIGURE:
        return any(map(is_figure, phrase))
    if [u.head.norm for u in after] == ["and", "this"]:
        return any(is_finite(forest, u) for u in phrase)
    if mark_after(phrase[-1]):
        return False
    if phrase[-1].head.lemma in GOVERNING_NOUNS.get(after[0].head.norm, ()):
        return True  # "(on his way) to a record"
    if after[0].head.norm == "from" and "-of-" in phrase[-1].text:
        return True
    if after[0].kind is UnitKind.QUOTATION:
        return is_verb(phrase[-1]) and len(phrase) > 1
    return after[0].head.norm == "whose" and is_noun(phrase[-1]) and len(phrase) > 1


def answers_not_only(forest: Forest, unit: Unit) -> bool:
    """ "Not only A" waits for its "also B"."""
    words, first = unit.sentence.words, forest.phrase(unit)[0].words[0].index
    waiting = any(
        a.norm == "not" and b.norm in {"only", "just"} for a, b in pairwise(words[:first])
    )
    return (
        waiting
        and unit.head.norm != "also"
        and any(part.head.norm == "also" for part in forest.phrase(unit))
    )


def goes_on_from_a_measure(forest: Forest, unit: Unit) -> bool:
    """As in "a year (after it)", "in (under an hour)", "a minute (to go)" and "much (less)"."""
    before, first = _before(forest, unit), forest.phrase(unit)[0]
    if first.head.norm == "much" and unit.sentence.norm_at(first.head.index + 1) == "less":
        return True
    if before is None:
        return False
    if " ".join(opening_words(forest, unit)).startswith(_OF_TIME_TO_COME):
        return before.kind in {UnitKind.DATE, UnitKind.FIGURE} or before.head.tag == "CD"
    if first.head.norm in {"after", "before"}:
        return (
            before.head.lemma in _LENGTHS_OF_TIME
            and before.head.text.islower()
            and before.words[0].norm not in _POINT_AT_A_TIME
        )
    return first.head.norm in {"under", "over"} and before.head.norm in {"for", "in", "by"}


def is_the_second_of_two_modifiers(forest: Forest, unit: Unit) -> bool:
    """As in "the home and (justice) minister" and "mild to (severely) ill"."""
    before, head = _before(forest, unit), forest.parents[unit]
    if before is None or not before.index or unit.index > head.index:
        return False
    first = forest.units[before.index - 1]
    if before.head.norm == "to":
        return first.head.pos in {"ADJ", "ADV"} and unit.label in {"advmod", "amod"}
    shared = forest.phrase(head)[0].index < before.index or head.head.tag == "NN"
    return before.label == "cc" and unit.label in {"amod", "compound", "nmod"} and shared


def says_who_thinks_so(forest: Forest, unit: Unit) -> bool:
    """What seems so "to some" may not seem so."""
    verb = forest.parents[unit]
    return unit.label == "prep" and unit.head.norm == "to" and verb.head.lemma in {"appear", "seem"}


def counts_off_the_rest(forest: Forest, unit: Unit) -> bool:
    """In "two gifts, in May and a second later" the first half is not the whole."""
    words = [u.head.norm for u in forest.phrase(unit)[:3]]
    counts = words[:1] == ["another"] or words[:2] in (["a", "second"], ["the", "other"])
    return unit.label == "conj" and counts


def asks_a_question(forest: Forest, unit: Unit) -> bool:
    """In "decide when and how it ends" the clause is what is decided."""
    before = _before(forest, unit)
    opening = {u.head.norm for u in forest.phrase(unit)[:3]}
    return (
        before is not None and is_verb(before) and is_verb(unit) and bool(opening & {"how", "why"})
    )


def holds_the_only_link(forest: Forest, unit: Unit) -> bool:
    """In "although, unlike Lee, she left", the clause of "although" is still to come."""
    phrase = forest.phrase(unit)
    opener = phrase[0].head.norm in _CONCESSIONS and mark_after(phrase[0]) == ","
    return opener and len(phrase) > 1 and not any(map(is_verb, phrase))


def is_the_awaited_verb(forest: Forest, unit: Unit) -> bool:
    """No modifier, in "a town which a visitor (praised)" or "Lee, 40, (married) Kim"."""
    first, head = forest.phrase(unit)[0], forest.parents[unit]
    if unit.label == "amod" and not is_verb(forest.tops[unit.source]):
        past = first.head.norm.endswith("ed")
        return past and head.kind is UnitKind.NAME and mark_before(first) == ","
    relative = head.label == "relcl" or forest.phrase(head)[0].head.norm in {"which", "whom"}
    return first.head.tag in {"VBD", "VBN"} and relative and is_noun(head)


def says_what_is_asked(forest: Forest, unit: Unit) -> bool:
    """The "to leave" of "urged people who live there to leave", wherever it has been hung."""
    if forest.phrase(unit)[0].head.tag != "TO" or not is_verb(unit):
        return False
    head = forest.parents[unit]
    if head.head.lemma == "take" and any(
        u.head.norm == "it" for u in forest.children(head, "nsubj")
    ):
        return True  # "it took a week to mend"
    return any(
        verb.head.lemma in _ASK_SOMEONE_TO | _ASK_OF_SOMEONE
        and is_verb(verb)
        and verb.index < unit.index
        and (bool(forest.child(verb, "dobj")) or verb.head.lemma in _ASK_OF_SOMEONE)
        and not forest.child(verb, "xcomp", "ccomp")
        for verb in forest.ancestors(unit)
    )


def says_what_is_measured(forest: Forest, unit: Unit) -> bool:
    """ "Salt intake" is not "intake"."""
    noun = forest.parents[unit]
    nearest = unit.label == "compound" and unit.index == noun.index - 1
    return nearest and noun.head.lemma in _AMOUNTS_OF


LOOSE_ENDS: list[Bond] = [
    finishes_the_word_before,
    leads_to_the_words_after,
    answers_not_only,
    goes_on_from_a_measure,
    is_the_second_of_two_modifiers,
    says_who_thinks_so,
    counts_off_the_rest,
    asks_a_question,
    holds_the_only_link,
    is_the_awaited_verb,
    says_what_is_asked,
    says_what_is_measured,
]
