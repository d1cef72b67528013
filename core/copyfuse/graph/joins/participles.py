"""Joins that turn a sentence into a phrase about the whole of another."""

import re
from collections.abc import Iterator

from copyfuse.graph import clauses
from copyfuse.graph.joins.anchors import tail
from copyfuse.graph.joins.openings import Opening, droppable_copula
from copyfuse.graph.joins.proposer import GARBLES, Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.graph.phrases import mark_after
from copyfuse.graph.vocabulary import SAYING

_HAPPENING = {"happen", "occur", "be", "come"}
_LISTING = {"include"}
_YEAR = re.compile(r"1\d{3}|20\d{2}")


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
            yield proposer.arc(
                Join.CLOSING_PHRASE,
                host.top,
                guest,
                silences=copula,
                needs=needs,
                faults={GARBLES: _describes_another(proposer, host, guest, verb)},
            )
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
            faults={
                "repeats the verb": proposer.things.likeness.says(verb, guest.verb),
                GARBLES: _is_no_part_of_it(forest, verb, guest),
            },
        )


def _is_no_part_of_it(forest: Forest, verb: Unit, guest: Opening) -> bool:
    """An -ing phrase tells more of the same event, and is read with the nearest clause."""
    lists_the_last = guest.verb.head.lemma in _LISTING and forest.phrase(verb)[-1].head.tag == "NNS"
    if clauses.open_clauses(forest, verb) or lists_the_last:
        return True
    ours, theirs = (
        {word.norm for word in unit.sentence.words if _YEAR.fullmatch(word.norm)}
        for unit in (verb, guest.verb)
    )
    was = verb.head.lemma == "be" and clauses.tense(forest, verb) == "past"
    steps_back = bool(ours and theirs) and max(theirs) < min(ours)
    return steps_back or (not guest.looks_back and (was or bool(ours and theirs - ours)))


def _describes_another(proposer: Proposer, host: Opening, guest: Opening, verb: Unit) -> bool:
    """Whether a closing phrase would seem to be about the last noun, and not the subject."""
    forest, things = proposer.forest, proposer.things
    if clauses.open_clauses(forest, verb) or proposer.says_the_verb_again(host, guest):
        return True
    ours, theirs = forest.child(verb, "attr"), forest.child(guest.verb, "attr")
    behind = tail(forest, ours or verb)
    if any(things.is_person(unit) for unit in behind if unit.label in {"pobj", "appos", "conj"}):
        return True
    if not theirs:
        return clauses.is_passive(forest, verb)  # "was born in Leeds, raised in York"
    if clauses.tense(forest, verb) != clauses.tense(forest, guest.verb):
        return True
    return bool(behind) and not things.is_person(theirs)


def _takes_ing(forest: Forest, guest: Opening) -> bool:
    verb = guest.verb
    simple = (
        not clauses.auxiliaries(forest, verb)
        and not forest.child(verb, "conj", "neg")
        and not any(
            u.label == "conj" and u.head.tag in {"VBD", "VBZ", "VBN"} for u in forest.phrase(verb)
        )
        and len(verb.words) == 1
    )
    return simple and verb.head.lemma not in {"be", "have"} and not guest.fronted and not guest.said


def _about_the_whole(
    proposer: Proposer, host: Opening, guest: Opening, this: Unit
) -> Iterator[Arc]:
    forest, verb = proposer.forest, guest.verb
    title = forest.child(verb, "attr")
    if verb.head.lemma in SAYING and mark_after(verb):
        return  # "That said, …"
    if title and (clauses.is_negated(forest, verb) or forest.child(title, "relcl")):
        return  # "This is not the first time" points at the occasion, not at the last sentence
    # After another clause, the comment would be taken to be on the end of that.
    astray = {GARBLES: any(u.label == "relcl" for u in clauses.open_clauses(forest, host.top))}
    yield proposer.arc(
        Join.COMMENT, host.top, guest, adds=["which"], silences=[this], faults=astray
    )
    if (copula := droppable_copula(forest, guest, host)) and forest.child(verb, "attr"):
        yield proposer.arc(
            Join.CLOSING_PHRASE,
            host.top,
            guest,
            silences=[this, *copula],
            traits=["on the whole"],
            faults=astray
            | {"mistakable noun": forest.phrase(host.top)[-1].kind is not UnitKind.DATE},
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
            Join.PARTICIPLE,
            host.top,
            guest,
            silences=[this],
            traits=[f"verb {verb.head.lemma}"],
            faults=astray,
        )


def _opening_phrase(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    """ "The mill was built in 1900. It closed." becomes "Built in 1900, the mill closed." """
    forest, verb = proposer.forest, guest.verb
    helpers = clauses.auxiliaries(forest, verb)
    if not clauses.is_simple_passive(forest, verb) or forest.phrase(verb)[-1] is verb:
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
            faults={GARBLES: proposer.says_the_verb_again(host, guest)},
        )
