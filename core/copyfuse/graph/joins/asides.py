"""Joins that hang a sentence on a noun of another: relative clauses and appositions."""

from collections.abc import Iterator

from copyfuse.graph import clauses
from copyfuse.graph.joins.openings import Opening, droppable_copula
from copyfuse.graph.joins.proposer import Needs, Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.likeness import ALIKE
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import PLACE_ENTITIES, SUBJECTS
from copyfuse.language import lexicon

_NOUN_ROLES = {*SUBJECTS, "dobj", "pobj", "attr", "appos", "conj", "dative", "oprd", "ROOT"}
_AT_THAT_TIME = {"at that time", "at the time", "at this time", "at this point", "at that point"}


def noun_joins(proposer: Proposer, guest: Opening) -> Iterator[Arc]:
    forest, subject, verb = proposer.forest, guest.subject, guest.verb
    if not subject or guest.conjunction != "and":
        return
    for noun in proposer.hosts(subject):
        who = "who" if proposer.things.is_person(noun, subject) else "which"
        needs = ((noun, subject),)
        agrees = (
            proposer.things.numbers_agree(noun, subject)
            or clauses.shows_plural(forest, verb) is None
        )
        if agrees:
            yield from _aside(proposer, Join.RELATIVE, noun, guest, needs, adds=[who])
        if copula := droppable_copula(forest, guest, proposer.openings[noun.source]):
            join = Join.APPOSITION if forest.child(copula[0], "attr") else Join.REDUCED_RELATIVE
            yield from _aside(proposer, join, noun, guest, needs, silences=copula)
    for owner in forest.children(subject, "poss"):
        if (
            owner in forest.phrase(forest.phrase(subject)[0])
            or forest.phrase(owner)[0] is forest.phrase(subject)[0]
        ):
            for noun in proposer.hosts(owner):
                if not guest.fronted:
                    yield from _aside(
                        proposer, Join.WHOSE, noun, guest, ((noun, owner),), adds=["whose"]
                    )
    for thing in forest.children(verb, "dobj"):
        if forest.child(verb, "conj", "dative") or not (
            clauses.is_pronoun(thing) or proposer.hosts(thing)
        ):
            continue
        for noun in proposer.hosts(thing):
            whom = "whom" if proposer.things.is_person(noun, thing) else "which"
            yield from _aside(
                proposer, Join.OBJECT_RELATIVE, noun, guest, ((noun, thing),), adds=[whom]
            )
    yield from _place_and_time_joins(proposer, guest)


def _place_and_time_joins(proposer: Proposer, guest: Opening) -> Iterator[Arc]:
    forest = proposer.forest
    if guest.source == 0:
        return
    before = forest.phrase(forest.tops[guest.source - 1])
    last = before[-1]
    details = [*forest.children(guest.verb, "advmod", "prep")]
    details += [
        u for thing in forest.children(guest.verb, "dobj") for u in forest.children(thing, "advmod")
    ]
    for detail in details:
        words = forest.phrase(detail)
        phrase = " ".join(unit.text.lower() for unit in words)
        if phrase in {"there", "here", "while there"}:
            place = _final_place(forest, last)
            if place:
                yield from _aside(
                    proposer, Join.WHERE, place, guest, (), adds=["where"], silences=words
                )
        elif phrase in _AT_THAT_TIME and last.kind is UnitKind.DATE:
            yield from _aside(proposer, Join.WHEN, last, guest, (), adds=["when"], silences=words)
        elif detail.head.norm in {"in", "at"} and (place := forest.child(detail, "pobj")):
            for noun in proposer.hosts(place):
                if _is_place(noun) or _is_place(place):
                    yield from _aside(
                        proposer,
                        Join.WHERE,
                        noun,
                        guest,
                        ((noun, place),),
                        adds=["where"],
                        silences=[detail],
                    )


def _is_place(noun: Unit) -> bool:
    return noun.head.entity in PLACE_ENTITIES or lexicon.noun_class(noun.head.lemma) == "place"


def _final_place(forest: Forest, last: Unit) -> Unit | None:
    """The place that a sentence ends on, a date aside."""
    if last.kind is UnitKind.DATE:
        dated = forest.parents.get(last) if last.label == "pobj" else last
        earlier = dated and dated.index > 0 and forest.units[dated.index - 1]
        return (
            _final_place(forest, earlier)
            if earlier and earlier.source == last.source and earlier.index < last.index
            else None
        )
    governor = forest.parents.get(last)
    located = governor is not None and governor.head.norm in {"in", "at", "to"}
    return (
        last
        if clauses.is_noun(last) and (_is_place(last) or (located and last.kind is UnitKind.NAME))
        else None
    )


def _aside(
    proposer: Proposer,
    join: Join,
    noun: Unit,
    guest: Opening,
    needs: Needs,
    *,
    adds: list[str] | None = None,
    silences: list[Unit] | None = None,
) -> Iterator[Arc]:
    forest, things, likeness = proposer.forest, proposer.things, proposer.things.likeness
    host = proposer.openings[noun.source]
    phrase, host_units = forest.phrase(noun), forest.phrase(host.top)
    reverse = guest.source < host.source
    if noun.head.norm.endswith(("self", "selves")):
        return
    if (
        noun.label not in _NOUN_ROLES
        or forest.child(noun, "case")
        or noun.kind is UnitKind.QUOTATION
    ):
        return
    if (
        any(
            clauses.is_verb(unit)
            for unit in phrase
            if unit.index > noun.index and unit.label != "amod"
        )
        and noun.label != "attr"
    ):
        return  # the clause would seem to belong to the last noun of another clause
    if reverse and (
        guest.connective or host.connective or (guest.fronted and join is not Join.RELATIVE)
    ):
        return
    if reverse and noun is not host.subject and not (host.said and noun is host.said.speaker):
        return
    ends_host = phrase[-1] is host_units[-1]
    if not guest.is_one_clause and (not ends_host or reverse):
        return
    speaker = clauses.speaker_of(forest, noun)
    if guest.said and (speaker or (not ends_host and guest.said.trails)):
        return
    gaps = {mention for _, mention in needs}
    faults = {
        "under a speaker": bool(speaker),
        "trails into a speaker": bool(guest.said and guest.said.trails),
        "far from its noun": phrase[-1] is not noun
        and clauses.is_noun(phrase[-1])
        and phrase[-1].label != "appos",
        "mistakable noun": phrase[-1] is not noun
        and phrase[-1].label == "pobj"
        and bool(things.is_person(phrase[-1]))
        and bool(things.is_person(noun)),
        "points ahead": not ends_host
        and not reverse
        and _points_past(proposer, guest, phrase[-1], gaps),
        "points at an aside": reverse and _points_into(proposer, host, noun),
        "long interruption": not ends_host and len(forest.phrase(guest.top)) > 16,
        "interrupts a retelling": likeness.retells(host.source, guest.source)
        and (
            (
                guest.verb.head.lemma != "be"
                and likeness.resemblance(guest.verb, host.source) > ALIKE
            )
            or (not ends_host and noun is not host.subject)
            or not all(
                likeness.terms[noun] & likeness.terms[gap]
                for gap in gaps
                if not clauses.is_pronoun(gap)
            )
        ),
        "splits a predicate": not ends_host and noun.label not in SUBJECTS,
        "clause splits a predicate": not ends_host
        and noun.label not in SUBJECTS
        and bool(adds)
        and not _only_a_setting_follows(forest, noun),
        "clause after a title": join is Join.RELATIVE
        and noun.label == "attr"
        and phrase[0].head.norm == "the"
        and phrase[-1] is not noun,
        "needless copula": join is Join.RELATIVE
        and bool(forest.child(guest.verb, "attr"))
        and bool(droppable_copula(forest, guest, host)),
        "who or which": join is Join.RELATIVE and things.is_person(noun, *gaps) is None,
        "whose is far off": join is Join.WHOSE
        and phrase[-1] is not noun
        and not things.is_person(noun, *gaps),
        "out of order": not ends_host
        and not reverse
        and clauses.tense(forest, guest.verb) == clauses.tense(forest, host.verb) == "past"
        and join is Join.RELATIVE,
        "second apposition": join is Join.APPOSITION
        and (noun.label in {"attr", "appos"} or bool(forest.child(noun, "appos"))),
    }
    mention = things.mentions.get(noun)
    traits = [
        f"on {noun.label}",
        "at the end" if ends_host else "inside",
        f"on {mention.form if mention else 'other'}",
    ]
    yield proposer.arc(
        join,
        noun,
        guest,
        adds=adds or (),
        silences=silences or (),
        needs=needs,
        traits=traits,
        faults=faults,
    )


def _only_a_setting_follows(forest: Forest, noun: Unit) -> bool:
    """A final "on Monday" or "in Leeds" can move to the front, out of the clause's way."""
    rest = [
        u
        for u in forest.phrase(forest.tops[noun.source])
        if u.index > forest.phrase(noun)[-1].index
    ]
    return len(rest) <= 2 and rest[-1].kind in {UnitKind.DATE, UnitKind.NAME}


def _points_past(proposer: Proposer, guest: Opening, place: Unit, gaps: set[Unit]) -> bool:
    """Whether the aside would mention something before the reader has met it."""
    things = proposer.things
    return guest.looks_back or any(
        pairs[0].earlier.source == place.source
        and pairs[0].earlier.index > place.index
        and pairs[0].probability > 0.3
        for unit, pairs in things.antecedents.items()
        if unit.source == guest.source and unit not in gaps
    )


def _points_into(proposer: Proposer, host: Opening, noun: Unit) -> bool:
    """Whether the host leans on the earlier sentence before that has been said."""
    before = [
        unit
        for unit in proposer.forest.phrase(host.top)
        if unit.index < proposer.forest.phrase(noun)[0].index
    ]
    return any(
        clauses.is_pronoun(unit) or unit.head.norm in {"this", "that", "these", "then", "later"}
        for unit in before
    )
