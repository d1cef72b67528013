"""Joins that keep the second sentence whole. One of these always exists."""

from collections.abc import Iterator
from itertools import pairwise

from copyfuse.graph import clauses
from copyfuse.graph.joins.openings import Opening
from copyfuse.graph.joins.proposer import Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.text.word_lists import word_set

_LIKELY = 0.45
_RUNS_ON = {"which", "who", "whom", "whose", "including", "especially", "particularly", "whereas"}
_ONLY_SUBORDINATORS = word_set("although because if though unless when where whereas while")
_SUBORDINATORS = _ONLY_SUBORDINATORS | {"after", "before", "until", "as", "with"}


def whole_sentence_joins(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    forest = proposer.forest
    if proposer.run_on.continues(guest.source):
        yield proposer.arc(Join.QUOTATION, host.top, guest)
        return
    if clauses.is_question(host.top):
        yield proposer.arc(
            Join.CONTINUATION,
            host.top,
            guest,
            adds=["—", *_unless_and(guest)],
            faults={"after a question": True},
        )
        return
    if host.top.sentence.words[-1].norm == ":" and guest.source == host.source + 1:
        yield proposer.arc(Join.CONTINUATION, host.top, guest, adds=_unless_and(guest))
        return
    last = clauses.attribution(forest, clauses.closing_verb(forest, host.top))
    again = guest.subject and any(
        proposer.things.probability(host_noun, guest.subject) > _LIKELY
        for host_noun in proposer.hosts(guest.subject)
        if host_noun.source == host.source
    )
    first = forest.phrase(guest.top)[0]
    faults_of_both = {
        "subject said again": bool(again),
        "owner said again": any(
            proposer.things.probability(noun, owner) > _LIKELY
            for owner in (forest.children(guest.subject, "poss") if guest.subject else ())
            if clauses.is_pronoun(owner)
            for noun in proposer.hosts(owner)
        ),
        "trails into a speaker": _trails_into_speaker(host, guest),
    }
    faults_of_a_clause = faults_of_both | {
        "under a speaker": bool(last and not last.trails and not guest.said),
        "two speakers run together": bool(
            last and not last.trails and guest.said and guest.said.trails
        ),
        "clause after clauses": guest.conjunction == "and"
        and any(clauses.closing_verb(forest, o.verb) is not o.verb for o in (host, guest)),
        "after an attribution": bool(last and last.trails and not guest.said),
        "but after but": guest.conjunction == "but"
        and any(u.head.norm == "but" for u in forest.phrase(host.top)),
        "after a quotation": forest.phrase(host.top)[-1].kind is UnitKind.QUOTATION
        and not guest.said,
        "before a quotation": first.kind is UnitKind.QUOTATION,
        "before a quoted sentence": first.kind is UnitKind.QUOTATION
        and first.text[1:2].isupper()
        and (first is guest.top or first.label == "ccomp" or bool(guest.said)),
        "after a quoted sentence": host.top.kind is UnitKind.QUOTATION
        and not forest.phrase(host.top)[1:],
    }
    yield proposer.arc(
        Join.CLAUSE, host.top, guest, adds=[guest.conjunction], faults=faults_of_a_clause
    )
    yield proposer.arc(
        Join.SEMICOLON,
        host.top,
        guest,
        adds=() if guest.opens_with_an_adverb else _unless_and(guest),
        faults=faults_of_both | {"conjunction after a semicolon": guest.conjunction != "and"},
    )
    # The end of a quotation, run into "Lee says", would become Lee's.
    runs_up = _is_run_up(forest, host, guest) and host.source not in proposer.run_on.starts
    if runs_up or _is_afterthought(forest, guest):
        yield proposer.arc(Join.CONTINUATION, host.top, guest, adds=[",", *_unless_and(guest)])


def _trails_into_speaker(host: Opening, guest: Opening) -> bool:
    said = guest.said
    return bool(
        said and said.trails and not host.said and said.claim.kind is not UnitKind.QUOTATION
    )


def _unless_and(guest: Opening) -> list[str]:
    return [guest.conjunction] if guest.conjunction != "and" else []


def _subordinates(first: Unit) -> bool:
    """ "After the war trade recovered" is a whole sentence, whatever the parser makes of it."""
    following = first.sentence.words[first.head.index + 1 : first.head.index + 2]
    return first.label == "mark" and (
        first.head.norm in _ONLY_SUBORDINATORS or any(word.tag == "PRP" for word in following)
    )


def _has_main_clause(forest: Forest, top: Unit) -> bool:
    """Asked warily, since a comma between two main clauses is never right."""
    finite = [unit for unit in top.sentence.words if unit.tag in {"VBD", "VBZ", "VBP", "MD"}]
    return bool(finite) or clauses.has_subject(forest, top)


def _is_afterthought(forest: Forest, guest: Opening) -> bool:
    """ "Which was a pity." or "Including two children." """
    first = next(unit for unit in forest.phrase(guest.top) if unit not in guest.connective)
    if clauses.is_question(guest.top) or (first.text.isupper() and len(first.text) > 1):
        return False  # "WHO says"
    leads = forest.parents.get(first) in {guest.top, None}
    if leads and first.head.norm in _RUNS_ON | _SUBORDINATORS:
        return (
            first.label != "prep"
            and (first.head.norm in _RUNS_ON or first.label == "ROOT" or _subordinates(first))
            and guest.verb is guest.top
        )
    return first.head.tag in {"VBG", "VBN"} and not _has_main_clause(forest, guest.top)


def _is_run_up(forest: Forest, host: Opening, guest: Opening) -> bool:
    """ "Released in 2006." before "The album sold well." """
    first = forest.phrase(host.top)[0]
    subordinate = (
        _subordinates(first) and forest.parents.get(first) is host.top and host.is_one_clause
    )
    # The tagger often takes a simple past for a participle.
    verbless = first.head.tag == "IN" and all(w.tag != "VBN" for w in host.top.sentence.words)
    phrase = (verbless or first.head.tag in {"VBG", "VBN"}) and not _has_main_clause(
        forest, host.top
    )
    # "Leaving the house, Lee stops", with its verb mistaken for a noun.
    phrase &= not any(
        mark.norm == "," and (word.entity == "PERSON" or word.tag in {"PRP", "DT"})
        for mark, word in pairwise(host.top.sentence.words)
    )
    return (subordinate or phrase) and guest.subject is not None and not guest.connective
