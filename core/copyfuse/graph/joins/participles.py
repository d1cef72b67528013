"""Joins that turn a sentence into a phrase about the whole of another."""

from collections.abc import Iterator

from copyfuse.graph import clauses
from copyfuse.graph.joins.openings import Opening, droppable_copula
from copyfuse.graph.joins.proposer import Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind

_HAPPENING = {"happen", "occur", "be", "come"}
_LISTING = {"include"}


def phrase_joins(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    forest, subject = proposer.forest, guest.subject
    if not subject or guest.conjunction != "and" or not guest.is_one_clause or host.said:
        return
    if guest.source < host.source:
        yield from _opening_phrase(proposer, host, guest)
        return
    if not clauses.is_finite(forest, host.top) or clauses.is_question(host.top):
        return
    if (
        subject.head.norm in {"this", "that"}
        and not forest.children(subject)
        and guest.source == host.source + 1
    ):
        yield from _about_the_whole(proposer, host, guest, subject)
    verb = clauses.closing_verb(forest, host.top)
    ours = clauses.subject(forest, verb)
    plain = (
        ours is not None
        and not clauses.is_negated(forest, verb)
        and not clauses.hedges(forest, verb)
    )
    shared = list(proposer.ways_to_share(ours, subject)) if ours and plain else []
    if copula := droppable_copula(forest, guest, host):
        # After a plain verb, "X met Y, a doctor" would describe Y.
        describes = verb.head.lemma == "be" or (
            clauses.is_passive(forest, verb) and not forest.child(verb, "agent")
        )
        for needs in shared if describes else ():
            yield proposer.arc(Join.CLOSING_PHRASE, host.top, guest, silences=copula, needs=needs)
    helpers = [unit.head.norm for unit in clauses.auxiliaries(forest, guest.verb)]
    # "Had sold out by noon" looks ahead, which "having sold out" would turn round.
    deadline = any(
        unit.head.norm in {"by", "within"} for unit in forest.children(guest.verb, "prep")
    )
    if (
        helpers[:1] == ["had"]
        and not deadline
        and not guest.fronted
        and not forest.child(guest.verb, "conj", "neg")
    ):
        for needs in shared if clauses.tense(forest, verb) == "past" else ():
            yield proposer.arc(Join.PARTICIPLE, host.top, guest, needs=needs, traits=["having"])
    if not _takes_ing(forest, guest):
        return
    these = subject.head.norm in {"these", "they"} and not forest.children(subject)
    if (
        these
        and guest.verb.head.lemma in _LISTING
        and any(unit.head.tag == "NNS" for unit in forest.phrase(host.top)[-5:])
    ):
        yield proposer.arc(Join.PARTICIPLE, host.top, guest, silences=[subject], traits=["a list"])
        return
    for needs in shared if clauses.tense(forest, verb) == clauses.tense(forest, guest.verb) else ():
        yield proposer.arc(
            Join.PARTICIPLE,
            host.top,
            guest,
            needs=needs,
            traits=[f"verb {guest.verb.head.lemma}"],
            faults={"repeats the verb": proposer.things.likeness.says(verb, guest.verb)},
        )


def _takes_ing(forest: Forest, guest: Opening) -> bool:
    verb = guest.verb
    simple = (
        not clauses.auxiliaries(forest, verb)
        and not forest.child(verb, "conj", "neg")
        and len(verb.words) == 1
    )
    return simple and verb.head.lemma not in {"be", "have"} and not guest.fronted and not guest.said


def _about_the_whole(
    proposer: Proposer, host: Opening, guest: Opening, this: Unit
) -> Iterator[Arc]:
    forest, verb = proposer.forest, guest.verb
    title = forest.child(verb, "attr")
    if title and (clauses.is_negated(forest, verb) or forest.child(title, "relcl")):
        return  # "This is not the first time" points at the occasion, not at the last sentence
    yield proposer.arc(Join.COMMENT, host.top, guest, adds=["which"], silences=[this])
    if (copula := droppable_copula(forest, guest, host)) and forest.child(verb, "attr"):
        yield proposer.arc(
            Join.CLOSING_PHRASE,
            host.top,
            guest,
            silences=[this, *copula],
            traits=["on the whole"],
            faults={"mistakable noun": forest.phrase(host.top)[-1].kind is not UnitKind.DATE},
        )
    if (
        not host.is_one_clause
        or clauses.is_negated(forest, host.top)
        or clauses.tense(forest, host.top) != clauses.tense(forest, verb)
    ):
        return
    rest = [unit for unit in forest.children(verb) if unit is not this]
    place = [
        unit
        for unit in rest
        if verb.head.lemma == "take" and unit.head.norm == "place" and not forest.children(unit)
    ]
    adverbial = all(
        unit.label in {"prep", "advcl", "npadvmod"} and unit.index > verb.index
        for unit in rest
        if unit not in place
    )
    if rest != place and adverbial and (verb.head.lemma in _HAPPENING or place):
        yield proposer.arc(Join.ADVERBIAL, host.top, guest, silences=[this, verb, *place])
    elif _takes_ing(forest, guest):
        yield proposer.arc(
            Join.PARTICIPLE, host.top, guest, silences=[this], traits=[f"verb {verb.head.lemma}"]
        )


def _opening_phrase(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    """ "The mill was built in 1900. It closed." becomes "Built in 1900, the mill closed." """
    forest, verb = proposer.forest, guest.verb
    helpers = clauses.auxiliaries(forest, verb)
    if [(unit.label, unit.head.lemma) for unit in helpers] != [("auxpass", "be")] or forest.phrase(
        verb
    )[-1] is verb:
        return
    if host.fronted or host.connective or guest.fronted or guest.connective or guest.said:
        return
    if forest.child(verb, "conj") or clauses.is_negated(forest, verb):
        return
    if host.subject and guest.subject and host.subject in proposer.hosts(guest.subject):
        needs = ((host.subject, guest.subject),)
        yield proposer.arc(
            Join.OPENING_PHRASE,
            host.top,
            guest,
            silences=helpers,
            needs=needs,
            traits=[f"verb {verb.head.lemma}"],
        )
