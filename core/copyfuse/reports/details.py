"""The phrases that one report's sentence could lend to another's: who someone is, when, where.

Two reporters' long sentences seldom merge whole, but one often has a detail that the other lacks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import is_required
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.predicates import is_asserted, roles
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.language.likeness import sense
from copyfuse.language.speakers import SAYING
from copyfuse.language.terms import term
from copyfuse.text.sentence import PLACE_ENTITIES, Sentence, Word

_LONGEST = 16  # words
_SETTING = {"in", "at", "on", "near", "outside", "during", "after"}
_HOMES = {"PERSON": "of", "ORG": "in", "FAC": "in"}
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
    ours, theirs = _forest(frame), _forest(donor)
    for host in ours.units:
        for twin in theirs.units:
            if not term(host.head) or sense(term(host.head)) != sense(term(twin.head)):
                continue
            if clauses.is_verb(host) and clauses.is_verb(twin):
                yield from _of_an_event(ours, host, theirs, twin)
            elif host.head.pos == twin.head.pos and host.head.pos in {"NOUN", "PROPN"}:
                yield from _of_a_thing(ours, host, theirs, twin)


def _of_a_thing(ours: Forest, host: Unit, theirs: Forest, twin: Unit) -> Iterator[Detail]:
    """Only where nothing follows the noun yet, and never inside a list, which commas would blur."""
    is_bare = ours.phrase(host)[-1] is host and host.label not in {*_BEFORE_A_NOUN, "appos", "conj"}
    names, others = _terms([host]), _terms([twin])
    is_dated = host.kind is UnitKind.DATE or host.head.entity in PLACE_ENTITIES
    if not is_bare or is_dated or not (names <= others or others <= names):
        return
    is_a_name = host.head.pos == "PROPN"
    for child in theirs.children(twin, "appos", "relcl", "prep", "acl"):
        phrase = theirs.phrase(child)
        if phrase[0].index != twin.index + 1 or not _can_move(theirs, child):
            continue
        if child.label in {"prep", "acl"}:
            is_placed = _place(theirs, child)
            is_home = (
                is_a_name
                and child.head.norm == _HOMES.get(host.head.entity)
                and _names_a_place(theirs, child)
            )
            is_scene = not is_a_name and _is_same_thing(ours, host, theirs, twin)
            is_spare = not (is_placed and _has_a_place(ours)) and not clauses.is_time(theirs, child)
            if (is_home or is_scene) and is_spare and not marks_before(phrase[0]):
                is_origin = is_home and not is_placed
                yield _detail(phrase, twin, host, host, is_set_off=False, is_of_a_name=is_origin)
        elif is_a_name and marks_before(phrase[0]) == (",",):
            is_own = not clauses.speaker_of(theirs, twin)
            if is_own and _describes(theirs, child):
                yield _detail(phrase, twin, host, host, is_set_off=True, is_of_a_name=True)


def _is_same_thing(ours: Forest, host: Unit, theirs: Forest, twin: Unit) -> bool:
    """ "Labor groups" are not "an advocacy group"."""
    own, other = (
        _terms(forest.children(noun, "compound", "amod"))
        for forest, noun in ((ours, host), (theirs, twin))
    )
    return host.head.tag == twin.head.tag and (bool(own & other) or not (own and other))


def _describes(forest: Forest, aside: Unit) -> bool:
    """Not the next name of a list, nor a clause that tells only of that sentence's moment."""
    if aside.label == "appos":
        is_described = aside.head.pos in {"NOUN", "NUM"} or forest.child(aside, "det", "poss")
        is_a_name = aside.head.names_a_person  # the next of a list
        return bool(is_described) and not is_a_name and not forest.child(aside, "cc")
    is_speech = aside.head.lemma in SAYING
    return forest.phrase(aside)[0].head.norm in {"who", "whose", "which"} and not is_speech


def _of_an_event(ours: Forest, host: Unit, theirs: Forest, twin: Unit) -> Iterator[Detail]:
    if host.head.lemma in SAYING or not (_is_a_fact(ours, host) and _is_a_fact(theirs, twin)):
        return
    own, other = roles(ours, host), roles(theirs, twin)
    shared = [
        _terms(ours.phrase(own[r])) & _terms(theirs.phrase(other[r])) for r in own.keys() & other
    ]
    if not any(shared) or not (clause := _simple_clause(ours, host)):
        return
    for child in theirs.children(twin, "prep", "npadvmod", "advcl"):
        phrase = theirs.phrase(child)
        if not _can_move(theirs, child):
            continue
        if child.label == "advcl":  # ", killing 15 people"
            is_result = phrase[0] is child and child.head.tag == "VBG" and child.index > twin.index
            if is_result and clause[-1] is ours.units[-1] and host in ours.tops:
                yield _detail(phrase, twin, host, clause[-1], is_set_off=True)
        elif _is_a_new_setting(ours, host, theirs, child):
            yield _detail(phrase, twin, host, clause[-1], is_set_off=False)


def _is_a_new_setting(ours: Forest, host: Unit, theirs: Forest, detail: Unit) -> bool:
    if clauses.is_time(theirs, detail):
        is_past = clauses.tense(ours, host) == "past"  # not "has died on Monday"
        return is_past and not any(unit.kind is UnitKind.DATE for unit in ours.phrase(host))
    if detail.label != "prep":
        return False
    if _place(theirs, detail):
        return not _has_a_place(ours)
    used = {unit.head.norm for unit in ours.children(host, "prep")}
    return detail.head.norm not in used and not is_required(theirs, detail)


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


def _place(forest: Forest, preposition: Unit) -> bool:
    return preposition.head.norm in _SETTING and _names_a_place(forest, preposition)


def _names_a_place(forest: Forest, preposition: Unit) -> bool:
    return any(unit.head.entity in PLACE_ENTITIES for unit in forest.children(preposition, "pobj"))


def _has_a_place(forest: Forest) -> bool:
    return any(_place(forest, unit) for unit in forest.units)


def _terms(units: Sequence[Unit]) -> set[str]:
    return {sense(term(word)) for unit in units for word in unit.words} - {""}


def _detail(
    phrase: Sequence[Unit],
    twin: Unit,
    host: Unit,
    after: Unit,
    *,
    is_set_off: bool,
    is_of_a_name: bool = False,
) -> Detail:
    words = twin.sentence.words[phrase[0].words[0].index : phrase[-1].words[-1].index + 1]
    return Detail(words, twin.head, host.head, after.head, is_set_off, is_of_a_name)
