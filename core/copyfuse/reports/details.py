"""The phrases that one report's sentence could lend to another's: who someone is, when, where.

Two reporters' long sentences seldom merge whole, but one often has a detail that the other lacks.
Words before a noun are not lent: the critic let one man's "fraud charges" pass for another's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import is_required
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.predicates import is_asserted, roles
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.language.likeness import sense
from copyfuse.language.speakers import SAYING, main_verb
from copyfuse.language.terms import term
from copyfuse.text.sentence import Sentence, Word

_LONGEST = 18  # words
_BEFORE_A_NOUN = {"compound", "poss", "nmod", "amod"}


@dataclass(frozen=True, slots=True)
class Detail:
    """The donor's `words` say of its `twin` what they would say of the frame's `host`."""

    words: tuple[Word, ...]
    twin: Word
    host: Word
    after: Word  # of the frame
    is_set_off: bool
    is_of_a_name: bool  # it holds wherever that name is used, and not only of one event

    @property
    def terms(self) -> frozenset[str]:
        return frozenset(map(term, self.words)) - {""}


@lru_cache(maxsize=4096)
def _forest(sentence: Sentence) -> Forest:
    return build_forest([sentence])


def details(frame: Sentence, donor: Sentence) -> Iterator[Detail]:
    """Proposed freely, wherever the two have a word in common or a main verb with one subject."""
    ours, theirs = _forest(frame), _forest(donor)
    mains = main_verb(frame), main_verb(donor)
    for host, twin in product(ours.units, theirs.units):
        is_same = bool(term(host.head)) and sense(term(host.head)) == sense(term(twin.head))
        if clauses.is_verb(host) and clauses.is_verb(twin):
            if is_same or (host.head, twin.head) == mains:
                yield from _of_an_event(ours, host, theirs, twin)
        elif is_same and host.head.pos == twin.head.pos and host.head.pos in {"NOUN", "PROPN"}:
            names, others = _terms([host]), _terms([twin])
            is_free = host.label not in _BEFORE_A_NOUN and host.kind is not UnitKind.DATE
            if is_free and (names <= others or others <= names):
                yield from _after_a_noun(ours, host, theirs, twin)


def _after_a_noun(ours: Forest, host: Unit, theirs: Forest, twin: Unit) -> Iterator[Detail]:
    """Only where no clause or aside follows it yet, and not in a list, which commas blur."""
    own, is_a_name = ours.phrase(host), host.head.pos == "PROPN"
    tails = [child for child in ours.children(host) if child.index > host.index]
    if host.label in {"appos", "conj"} or any(child.label != "prep" for child in tails):
        return
    if any(clauses.is_verb(unit) or marks_before(unit) for unit in own if unit.index > host.index):
        return
    for child in theirs.children(twin, "appos", "relcl", "prep", "acl"):
        phrase = theirs.phrase(child)
        if child.index < twin.index or not _can_move(theirs, child):
            continue
        is_set_off = marks_before(phrase[0]) == (",",)
        if any(tail.head.norm == child.head.norm for tail in tails):
            continue
        if not is_set_off or _describes(theirs, child):
            yield _detail(phrase, twin, host, own[-1], is_set_off, is_of_a_name=is_a_name)


def _describes(forest: Forest, aside: Unit) -> bool:
    """Not the next name of a list, nor a clause that tells only of that sentence's moment."""
    if aside.label == "appos":
        is_described = aside.head.pos in {"NOUN", "NUM"} or forest.child(aside, "det", "poss")
        is_a_name = aside.head.names_a_person  # the next of a list
        return bool(is_described) and not is_a_name and not forest.child(aside, "cc")
    return aside.head.lemma not in SAYING


def _of_an_event(ours: Forest, host: Unit, theirs: Forest, twin: Unit) -> Iterator[Detail]:
    if not (_is_a_fact(ours, host) and _is_a_fact(theirs, twin)):
        return
    own, other = roles(ours, host), roles(theirs, twin)
    if not any(
        _terms(ours.phrase(own[role])) & _terms(theirs.phrase(other[role]))
        for role in own.keys() & other
    ):
        return
    clause = _simple_clause(ours, host)
    for child in theirs.children(twin, "prep", "npadvmod", "advcl"):
        phrase = theirs.phrase(child)
        if not _can_move(theirs, child) or is_required(theirs, child):
            continue
        if child.label == "advcl":  # ", killing 15 people"
            is_set_off = child.head.tag == "VBG" or marks_before(phrase[0]) == (",",)
            if clause and clause[-1] is ours.phrase(host)[-1]:
                yield _detail(phrase, twin, host, clause[-1], is_set_off)
        elif _is_a_new_setting(ours, host, theirs, child):
            if clause:
                yield _detail(phrase, twin, host, clause[-1])
            elif not ours.child(host, "dobj", "prt", "acomp", "attr", "dative"):  # "said on Monday"
                yield _detail(phrase, twin, host, host)


def _is_a_new_setting(ours: Forest, host: Unit, theirs: Forest, detail: Unit) -> bool:
    settings = ours.children(host, "prep", "npadvmod")
    if clauses.is_time(theirs, detail):
        is_past = clauses.tense(ours, host) == "past"  # not "has died on Monday"
        return is_past and not any(clauses.is_time(ours, unit) for unit in settings)
    return detail.label == "prep" and all(unit.head.norm != detail.head.norm for unit in settings)


def _is_a_fact(forest: Forest, verb: Unit) -> bool:
    is_plain = not clauses.is_negated(forest, verb) and not clauses.hedges(forest, verb)
    return is_plain and is_asserted(forest, verb)


def _simple_clause(forest: Forest, verb: Unit) -> Sequence[Unit]:
    """From the verb to the next mark, unless another verb in it would claim what is added."""
    run = [verb]
    for unit in forest.phrase(verb):
        if unit.index == run[-1].index + 1 and not marks_before(unit):
            run.append(unit)
    following = forest.units[run[-1].index + 1 : run[-1].index + 2]
    is_parted = any(
        unit.label in {"appos", "conj"} or unit.head.tag in {"WP", "WDT"} for unit in following
    )
    is_simple = not any(clauses.is_verb(u) or u.kind is UnitKind.QUOTATION for u in run[1:])
    return run if is_simple and not is_parted and not forest.child(verb, "conj") else ()


def _can_move(forest: Forest, head: Unit) -> bool:
    """It is whole and short, and points at nothing that would be left behind."""
    phrase = forest.phrase(head)
    words = [word for unit in phrase for word in unit.words]
    points = any(
        word.tag == "PRP"
        or (word.tag == "PRP$" and head.label == "appos")
        or word.norm in {"this", "these", "those", "such", "also", "other", "another", "later"}
        for word in words
    )
    text = head.sentence.text[phrase[0].span.start : phrase[-1].span.end]
    is_whole = phrase[-1].index - phrase[0].index + 1 == len(phrase) and not set(text) & set("()[]")
    is_plain = all(unit.kind is not UnitKind.QUOTATION for unit in phrase)
    return is_whole and is_plain and not points and len(words) <= _LONGEST


def _terms(units: Sequence[Unit]) -> set[str]:
    return {sense(term(word)) for unit in units for word in unit.words} - {""}


def _detail(
    phrase: Sequence[Unit],
    twin: Unit,
    host: Unit,
    after: Unit,
    is_set_off: bool = False,
    *,
    is_of_a_name: bool = False,
) -> Detail:
    words = twin.sentence.words[phrase[0].words[0].index : phrase[-1].words[-1].index + 1]
    return Detail(words, twin.head, host.head, after.head, is_set_off, is_of_a_name)
