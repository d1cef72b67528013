"""The words that say what a figure is a figure of. Without them it is another figure."""

from itertools import pairwise, takewhile

from copyfuse.editing.graph.bonds import complements
from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.clauses import is_noun, is_time, is_verb, tense
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    holds_figure,
    is_definite,
    is_figure,
    is_indefinite,
    is_set_off,
    mark_after,
    mark_before,
)
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN, SUBJECTS
from copyfuse.language import lexicon
from copyfuse.text.word_lists import word_set

_PERIODS = word_set(
    """century day decade game half hour inning innings leg match month outing period quarter round
    season session set span stretch week year"""
)
_SPANNING = word_set("across during for in over through throughout within")
_MEASURES = word_set(
    """amount average cost count level number percentage price proportion rate share size total
    value volume"""
)
_AWAY_FROM = word_set("above adrift ahead behind below clear short")
_PARTS = word_set("bulk half most much")
_POINT_AT_A_LIST = word_set("duo latter respectively trio")
_STATE_A_LEVEL = complements.CHANGING | {"be", "reach", "stand", "total"}


def _is_number(unit: Unit) -> bool:
    return unit.kind is not UnitKind.DATE and (unit.head.tag == "CD" or is_figure(unit))


def _is_a_share(forest: Forest, unit: Unit) -> bool:
    """ "40%", or the "shots" of "9 of 12 shots"."""
    if unit.head.entity == "PERCENT" or unit.head.norm in {"%", "percent"} or "-of-" in unit.text:
        return True
    if any(
        "-of-" in u.text or u.head.entity == "PERCENT"
        for u in forest.children(unit, "nummod", *BEFORE_A_NOUN)
    ):
        return unit.head.norm.endswith("ing")  # "40% shooting"
    of = forest.parents.get(unit)
    part = forest.parents.get(of) if of and of.head.norm == "of" else None
    return part is not None and _is_number(part) and bool(forest.child(unit, "nummod"))


def stands_between_a_number_and_its_noun(forest: Forest, unit: Unit) -> bool:
    """ "Two blocked shots" are not "two shots"."""
    noun = forest.parents[unit]
    if unit.label not in BEFORE_A_NOUN or unit.index > noun.index:
        return False
    before = forest.units[max(unit.index - 4, 0) : unit.index]
    if [u.head.tag for u in before[:1] + before[2:]] == ["CD", "CC", "CD"]:
        return True  # "12 Danish and 11 Swedish sailors"
    if unit.kind is UnitKind.NAME and lexicon.noun_class(noun.head.lemma) == "person":
        return False  # two Leeds men are two men
    counted = any(
        number.index < unit.index and number.kind is not UnitKind.DATE
        for number in forest.children(noun, "nummod")
    )
    return (counted and noun.head.tag in {"NNS", "NNPS"}) or unit.head.entity == "ORDINAL"


def lets_an_article_count(forest: Forest, unit: Unit) -> bool:
    """ "A record 90 entries" cannot be "a 90 entries"."""
    last = forest.phrase(unit)[-1]
    if follows_its_head(forest, unit) or last.index + 1 == len(forest.units):
        return False
    number = forest.units[last.index + 1]
    if not _is_number(number) or mark_after(last):
        return False
    noun = forest.parents.get(number) if number.label in {"nummod", *BEFORE_A_NOUN} else None
    if noun and noun.head.tag == "NN" and not is_figure(noun):
        return False  # "a big 20-point lead"
    earlier = reversed(forest.units[: unit.index])
    opener = next((u for u in earlier if u.label not in {*BEFORE_A_NOUN, "advmod"}), unit)
    return opener.head.norm in {"a", "an"}


def is_part_of_a_figure(forest: Forest, unit: Unit) -> bool:
    """The month of a day, or the measure that follows a number, however they were parsed."""
    phrase, head = forest.phrase(unit), forest.parents[unit]
    if unit.label in BEFORE_A_NOUN and unit.kind is UnitKind.DATE:
        following = forest.units[min(unit.index + 1, head.index)]
        governed = unit.index > 0 and forest.units[unit.index - 1].head.pos == "ADP"
        governed &= head.label != "pobj" or head.head.entity == "PERSON"
        return following.head.tag == "CD" or governed  # "in 1945 partisans came"
    if not phrase[0].index or mark_before(phrase[0]) or not follows_its_head(forest, unit):
        return False
    before = forest.units[phrase[0].index - 1]
    measure = phrase[0].head.pos in {"NOUN", "PROPN", "NUM", "SYM", "X"}
    counts = before.words[-1].tag == "CD" or (before.words[0].tag == "CD" and "-" in before.text)
    return measure and counts and phrase[0].kind is not UnitKind.DATE


def says_what_a_distance_is_from(forest: Forest, unit: Unit) -> bool:
    """As in "two points behind Leeds" and "50m by 20m"."""
    first = forest.phrase(unit)[0]
    if not first.index or mark_before(first) or not follows_its_head(forest, unit):
        return False
    before = forest.units[first.index - 1]
    measured = is_noun(before) and (holds_figure(forest, before) or before.words[0].tag == "CD")
    across = first.head.norm == "by" and _is_number(before) and holds_figure(forest, unit)
    away = first.head.norm == "from" and before.head.entity == "QUANTITY"
    return across or away or (measured and first.head.norm in _AWAY_FROM)


def says_where_a_part_goes(forest: Forest, unit: Unit) -> bool:
    """As in "$5m (in bonds)", "including $5m (for judges)" and "does most of her work (abroad)"."""
    head = forest.parents[unit]
    if unit.label != "prep" or is_set_off(forest, unit) or not follows_its_head(forest, unit):
        return False
    paid = forest.child(unit, "pobj")
    if forest.units[unit.index - 1].head.entity == "MONEY" and unit.head.norm == "in" and paid:
        return paid.kind is UnitKind.WORD and not is_definite(forest, paid)
    if head.head.entity == "MONEY":
        return unit.head.norm == "for" and forest.parents.get(head, head).head.norm == "including"
    parts = forest.children(head, "dobj", *SUBJECTS)
    return unit is forest.child(head, "prep") and any(u.head.norm in _PARTS for u in parts)


def is_the_size_of_a_measure(forest: Forest, unit: Unit) -> bool:
    """ "A 5% success rate" is there for the 5%."""
    noun = forest.parents[unit]
    measure = noun.head.lemma in _MEASURES or noun.head.norm.endswith("ing")
    return (
        measure
        and unit.index < noun.index
        and is_noun(noun)
        and any(map(is_figure, forest.phrase(unit)))
    )


def says_what_a_share_is_of(forest: Forest, unit: Unit) -> bool:
    """As in "44% from long range" and "38% shooting"."""
    if unit.label in BEFORE_A_NOUN and forest.parents[unit].label == "pobj":
        unit = forest.parents.get(forest.parents[unit], unit)
        if unit not in forest.parents:
            return False
    first = forest.phrase(unit)[0]
    if not first.index or mark_before(first) or not follows_its_head(forest, unit):
        return False
    follows = first.head.norm in {"among", "from", "of"} or first.head.tag == "VBG"
    return follows and _is_a_share(forest, forest.units[first.index - 1])


def gives_the_period_of_a_figure(forest: Forest, unit: Unit) -> bool:
    """Who scored 12 "in the second half" did not score 12."""
    span = forest.child(unit, "pobj")
    if (
        forest.phrase(unit)[0].head.norm == "since"
        and tense(forest, forest.parents[unit]) == "perfect"
    ):
        return any(holds_figure(forest, u) for u in forest.children(forest.parents[unit], "dobj"))
    if unit.head.norm not in _SPANNING or not span:
        return False
    if _is_number(span) and (of := forest.child(span, "prep")):  # "in three of five games"
        span = forest.child(of, "pobj") or span
    line = list(takewhile(lambda u: not is_verb(u), forest.ancestors(unit)))
    verb = forest.parents.get((line or [unit])[-1])
    if verb is None or is_indefinite(forest, span):
        return False
    if span.head.lemma not in _PERIODS:  # "sold 900 cars in May"
        dated = span.kind is UnitKind.DATE and span.head.tag in {"CD", "NNP"}
        return dated and any(holds_figure(forest, u) for u in forest.children(verb, "dobj"))
    return any(
        holds_figure(forest, other)
        and (forest.child(other, "pobj") or other).kind is not UnitKind.DATE
        for other in forest.children(verb, *SUBJECTS, "dobj", "attr", "npadvmod", "prep")
        if other is not unit
    )


def holds_what_a_list_shares(forest: Forest, unit: Unit) -> bool:
    """In "9 goals and 4 assists in his last six games" the games belong to both."""
    return (
        unit.label == "conj"
        and is_noun(unit)
        and holds_figure(forest, unit)
        and any(
            part.head.norm == "per" or gives_the_period_of_a_figure(forest, part)
            for part in forest.phrase(unit)
        )
    )


def is_all_that_a_verb_reports(forest: Forest, unit: Unit) -> bool:
    """As in "finished with eight points" and "went 3-for-4"."""
    verb, first = forest.parents[unit], forest.phrase(unit)[0]
    if not is_verb(verb) or not follows_its_head(forest, unit) or is_set_off(forest, unit):
        return False
    before = forest.units[first.index - 1]
    amount = forest.child(unit, "pobj") or unit
    counted = holds_figure(forest, unit) and amount.kind is not UnitKind.DATE
    return counted and unit.label != "conj" and (is_verb(before) or before.label == "prt")


def gives_the_level_reached(forest: Forest, unit: Unit) -> bool:
    """As in "held them to nine shots" and "sentenced to two years"."""
    amount = forest.child(unit, "pobj")
    if unit.head.norm != "to" or not amount or not is_verb(forest.parents[unit]):
        return False
    return holds_figure(forest, unit) or any(word.tag == "CD" for word in amount.words)


def says_whose_figure(forest: Forest, unit: Unit) -> bool:
    """ "Unemployment (among the young) is 20%", and "the number of pupils (who smoke) rose"."""
    first = forest.phrase(unit)[0]
    if (
        unit.label == "prep"
        and first.index
        and not mark_before(first)
        and not is_time(forest, unit)
    ):
        before = forest.units[first.index - 1]  # the phrase may have been hung on the verb
        if before.label == "dobj" and _is_measured(forest, before):
            return True
    for below, holder in pairwise((unit, *forest.ancestors(unit))):
        if is_set_off(forest, below) or (is_verb(holder) and holder.label not in {"acl", "relcl"}):
            return False
        if holder.label in {*SUBJECTS, "dobj"} and is_noun(holder) and _is_measured(forest, holder):
            return True
    return False


def _is_measured(forest: Forest, noun: Unit) -> bool:
    verb = forest.parents.get(noun)
    if verb is None or noun.kind is UnitKind.NAME:
        return False
    figured = any(
        holds_figure(forest, u) and not is_time(forest, u)
        for u in forest.children(verb, "attr", "acomp", "prep", "npadvmod", "dobj")
        if u is not noun
    )
    if noun.label == "dobj":
        return figured and verb.head.lemma in complements.CHANGING
    signs = (figured, noun.head.lemma in _MEASURES, verb.head.lemma in _STATE_A_LEVEL)
    return noun.head.entity == "PERCENT" or sum(signs) > 1


def is_in_a_list_that_is_counted(forest: Forest, unit: Unit) -> bool:
    """ "Respectively" needs both of its lists, and "the latter" the one before it."""
    pointers = [u for u in forest.whole_sentence(unit.source) if u.head.norm in _POINT_AT_A_LIST]
    return any(
        part.head.norm == "respectively" or (part.label == "conj" and part.index < pointer.index)
        for pointer in pointers
        for part in forest.phrase(unit)
        if pointer.head.norm == "respectively" or is_noun(part)
    )


AMOUNTS: list[Bond] = [
    stands_between_a_number_and_its_noun,
    lets_an_article_count,
    is_part_of_a_figure,
    says_what_a_distance_is_from,
    says_where_a_part_goes,
    is_the_size_of_a_measure,
    says_what_a_share_is_of,
    gives_the_period_of_a_figure,
    holds_what_a_list_shares,
    is_all_that_a_verb_reports,
    gives_the_level_reached,
    says_whose_figure,
    is_in_a_list_that_is_counted,
]
