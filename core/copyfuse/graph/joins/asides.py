"""Joins that hang a sentence on a noun of another: relative clauses and appositions."""

from collections.abc import Iterator

from copyfuse.graph import clauses
from copyfuse.graph.joins.anchors import in_brackets, is_an_age
from copyfuse.graph.joins.aside_faults import aside_faults
from copyfuse.graph.joins.openings import Opening, droppable_copula
from copyfuse.graph.joins.proposer import Needs, Proposer
from copyfuse.graph.labels import Join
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
        who = "who" if _is_person(proposer, noun, subject) else "which"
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
        if (verb.head.lemma, thing.head.norm) == ("make", "it"):
            continue  # "made it to the coast"
        if forest.child(verb, "conj", "dative") or not (
            clauses.is_pronoun(thing) or proposer.hosts(thing)
        ):
            continue
        for noun in proposer.hosts(thing):
            whom = "whom" if _is_person(proposer, noun, thing) else "which"
            yield from _aside(
                proposer, Join.OBJECT_RELATIVE, noun, guest, ((noun, thing),), adds=[whom]
            )
    yield from _place_and_time_joins(proposer, guest)


def _place_and_time_joins(proposer: Proposer, guest: Opening) -> Iterator[Arc]:
    forest = proposer.forest
    if guest.source == 0:
        return
    before = forest.whole_sentence(guest.source - 1)
    last = next((unit for unit in reversed(before) if not in_brackets(unit)), before[-1])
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


def _is_person(proposer: Proposer, *mentions: Unit) -> bool | None:
    """None where there is no telling "who" from "which"."""
    things = proposer.things
    if any(map(things.is_called_he_or_she, mentions)):
        return True
    known = things.is_person(*mentions)
    if all(unit.kind is UnitKind.NAME and len(unit.words) == 1 for unit in mentions):
        # One word may be a surname, whatever the parser takes it for.
        return known or (False if all(map(_is_place, mentions)) else known)
    if known is None and (common := [u for u in mentions if u.head.pos == "NOUN"]):
        usual = lexicon.noun_class(common[0].head.lemma)
        return usual == "person" if usual else None
    if any(unit.head.lemma == "human" for unit in mentions):
        return True  # WordNet files them under animals
    return known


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
    if governor and governor.head.norm == "of":
        return None  # "a marsh in the south of Spain" is not about Spain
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
    forest, things = proposer.forest, proposer.things
    host = proposer.openings[noun.source]
    phrase, host_units = forest.phrase(noun), forest.phrase(host.top)
    reverse = guest.source < host.source
    # An age goes straight after the name, whatever else describes it.
    aged = join is Join.APPOSITION and is_an_age(forest, guest.verb) and noun is host.subject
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
        and not aged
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
    person = _is_person(proposer, noun, *gaps)
    faults = aside_faults(proposer, join, noun, guest, gaps, person=person, aged=aged)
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
