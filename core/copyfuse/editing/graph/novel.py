"""Arcs that the parse does not have, by which a cut can take a head and spare its dependent."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise

from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.clauses import (
    has_subject,
    is_finite,
    is_negated,
    is_question,
    is_verb,
    tensed,
)
from copyfuse.editing.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import is_scattered, is_set_off, mark_before
from copyfuse.editing.graph.vocabulary import BACKWARD_LOOKING, HEDGES, SAYING, SUBJECTS
from copyfuse.text.word_lists import word_set

_LEANING = BACKWARD_LOOKING | word_set("both either neither none one others some that")
_AMOUNTS = word_set("crowd group number range series string total variety")
_CONSUMING = word_set("consuming drinking eating swallowing")


class Novel(StrEnum):
    """The values are saved with the editor's pins."""

    LATER_CLAUSE = "later clause"  # "A, and B" becomes "B"
    EARLIER_CLAUSE = "earlier clause"  # "A; B" becomes "A"
    NAME = "name alone"  # "its chairman, Lee Ray, left" becomes "Lee Ray left"
    SHORT_CLAUSE = "short clause"  # "a man who was seen there" becomes "a man seen there"
    AMOUNT = "plain amount"  # "a total of 40 people" becomes "40 people"
    PURPOSE = "plain purpose"  # "in order to" becomes "to"
    DOSE = "plain dose"  # "eating two eggs a day can" becomes "two eggs a day can"


def novel_arcs(forest: Forest) -> Iterator[Arc]:
    for top in forest.tops:
        yield from _other_roots(forest, top)
    for unit in forest.parents:
        for propose in (_name_alone, _short_clause, _plain_amount, _plain_purpose, _plain_dose):
            yield from propose(forest, unit)


def _arc(
    kind: Novel,
    head: Unit | None,
    dependent: Unit,
    replaces: tuple[Unit, ...] = (),
    silences: tuple[Unit, ...] = (),
) -> Arc:
    return Arc(
        ArcKind.NOVEL if head else ArcKind.ROOT,
        head,
        dependent,
        kind,
        silences=silences,
        excludes=replaces,
        features={f"cut novel:{kind}": 1.0},
    )


def _other_roots(forest: Forest, top: Unit) -> Iterator[Arc]:
    """A clause can stand alone only if nothing in the rest says who claims it, or when it holds."""
    framed = any(
        rule(forest, unit)
        for unit in forest.children(top)
        for rule in (safeguards.gives_a_source, safeguards.answers_a_charge)
    )
    if framed or not is_verb(top) or is_question(top):
        return
    if safeguards.holds_an_open_quotation(forest, top):
        return
    for clause in forest.children(top, "ccomp", "conj"):
        phrase = forest.phrase(clause)
        if not (is_finite(forest, clause) and has_subject(forest, clause)):
            continue
        if forest.child(clause, "mark") or is_scattered(forest, clause):
            continue
        if clause.label == "ccomp":
            parted = clause.index < top.index and _ends_at_a_break(forest, phrase[-1])
            parted &= not any(
                a.head.norm == "not" and b.head.norm in {"just", "only"}
                for a, b in pairwise(phrase)
            )
            if parted and (top.head.lemma not in SAYING or len(forest.children(top, "ccomp")) > 1):
                yield _arc(Novel.EARLIER_CLAUSE, None, clause)
        elif _is_free_of(forest, top) and not _leans_back(phrase):
            yield _arc(Novel.LATER_CLAUSE, None, clause)


def _ends_at_a_break(forest: Forest, last: Unit) -> bool:
    """A semicolon, or a dash that is not one of a pair."""
    mark = mark_before(forest.units[last.index + 1])
    lone = sum(word.norm == mark for word in last.sentence.words) == 1
    return mark == ";" or (mark in {"–", "—"} and lone)


def _is_free_of(forest: Forest, top: Unit) -> bool:
    joined = {cc.head.norm for cc in forest.children(top, "cc") if cc.index > top.index}
    opening = [u for u in forest.children(top, "advcl", "prep", "advmod") if u.index < top.index]
    reported = top.head.lemma in SAYING or forest.child(top, "ccomp")
    return joined <= {"and", "but"} and not opening and not reported and has_subject(forest, top)


def _leans_back(phrase: list[Unit]) -> bool:
    return any(u.head.tag in {"PRP", "PRP$"} or u.head.norm in _LEANING for u in phrase)


def _name_alone(forest: Forest, name: Unit) -> Iterator[Arc]:
    title = forest.parents[name]
    if name.label != "appos" or name.head.entity not in {"PERSON", "ORG"}:
        return
    plain = (
        title.head.tag == "NN"
        and title in forest.parents
        and title.label in {*SUBJECTS, "dobj", "pobj"}
    )
    if (
        not plain
        or forest.child(title, "conj", "case", "neg")
        or forest.child(name, "conj", "case")
    ):
        return
    hedged = any(u.head.norm in HEDGES - {"former"} for u in forest.phrase(title))
    beside = mark_before(forest.phrase(name)[0]) in {"", ","}
    if beside and name.kind is UnitKind.NAME and not hedged:
        yield _arc(Novel.NAME, forest.parents[title], name, (title,))


def _short_clause(forest: Forest, verb: Unit) -> Iterator[Arc]:
    phrase = forest.phrase(verb)
    if (
        verb.label != "relcl"
        or len(phrase) < 4
        or forest.child(verb, "conj")
        or is_negated(forest, verb)
    ):
        return
    pronoun, be = phrase[:2]
    present = be.head.norm in {"is", "are"}
    passive = be.label == "auxpass" and (present or be.head.norm in {"was", "were"})
    describes = present and (be.label == "aux" or (be is verb and bool(forest.child(verb, "attr"))))
    noun = forest.parents[verb]
    relative = pronoun.head.norm in {"who", "which", "that"} and pronoun.label in SUBJECTS
    if not relative or pronoun.index != noun.index + 1 or phrase[-1] is verb:
        return
    # "Lee, who is a doctor" keeps its comma. Without one it would be "a man a doctor".
    fits = is_set_off(forest, verb) if be is verb else forest.parents[be] is verb
    if fits and (passive or describes):
        yield _arc(Novel.SHORT_CLAUSE, noun, verb, (verb,), (pronoun, be))


def _plain_amount(forest: Forest, noun: Unit) -> Iterator[Arc]:
    of = forest.parents[noun]
    amount = forest.parents.get(of)
    if noun.label != "pobj" or of.head.norm != "of" or amount not in forest.parents or not amount:
        return
    words = [u.head.norm for u in forest.children(amount) if u is not of]
    counted = amount.head.norm == "total" or amount.label in {"dobj", "pobj"}
    if (
        amount.head.norm in _AMOUNTS
        and words == ["a"]
        and counted
        and noun.head.tag in {"NNS", "CD"}
    ):
        yield _arc(Novel.AMOUNT, forest.parents[amount], noun, (amount,))


def _plain_dose(forest: Forest, verb: Unit) -> Iterator[Arc]:
    """Only before a modal, which need not agree with its new subject."""
    dose, claim = forest.child(verb, "dobj"), forest.parents[verb]
    if verb.label != "csubj" or verb.head.norm not in _CONSUMING or not dose:
        return
    plain = forest.phrase(verb)[0] is verb and not forest.child(verb, "conj", "advmod")
    if plain and forest.child(dose, "nummod") and tensed(forest, claim).head.tag == "MD":
        yield _arc(Novel.DOSE, claim, verb, (verb,), (verb,))


def _plain_purpose(forest: Forest, verb: Unit) -> Iterator[Arc]:
    order = forest.parents[verb]
    opening = forest.parents.get(order)
    if (
        opening
        and opening in forest.parents
        and verb.label == "acl"
        and not is_set_off(forest, verb)
    ):
        words = [unit.head.norm for unit in forest.phrase(opening)[:3]]
        if words == ["in", "order", "to"]:
            yield _arc(Novel.PURPOSE, forest.parents[opening], verb, (opening,))
