"""Joins that say a shared subject, verb or speaker once."""

from collections.abc import Iterator

from copyfuse.graph import clauses
from copyfuse.graph.joins.anchors import is_an_age
from copyfuse.graph.joins.openings import Opening
from copyfuse.graph.joins.proposer import GARBLES, Needs, Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.likeness import terms
from copyfuse.graph.merges.details import share_a_particle
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.roles import is_on_main_line
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import NEUTRAL_SAYING, SAYING, SUBJECTS

_COMPLEMENTS = ("dobj", "attr", "acomp", "prep", "xcomp", "oprd")
_ADDITIVE = {"also", "too"}


def shared_subject_joins(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    forest = proposer.forest
    if any(unit.label == "cc" for unit in guest.fronted):
        return
    if not guest.subject or clauses.is_question(host.top) or guest.conjunction == "while":
        return
    verb = clauses.closing_verb(forest, host.verb if host.said and host.said.trails else host.top)
    subject = clauses.subject(forest, verb)
    if (
        not subject
        or not clauses.is_finite(forest, verb)
        or not _agree(proposer, subject, verb, guest)
    ):
        return
    if subject.index > verb.index and not host.said:
        return
    likeness = proposer.things.likeness
    retold = (
        (
            likeness.retells(host.source, guest.source)
            or is_repeated(likeness, guest.top, host.source)
        )
        and likeness.says(verb, guest.verb)
        and not forest.child(verb, "conj")
    )
    faults = {
        "after another subject": _ends_with_another_subject(forest, verb),
        "under a speaker": _ends_in_claim(forest, verb) and guest.verb.head.lemma not in SAYING,
        "under a hedge": bool(_scoping_words(forest, verb))
        and not clauses.auxiliaries(forest, guest.verb)
        and guest.conjunction == "and",
        "repeats the verb": share_a_particle(forest, verb, guest.verb) or retold,
        "after two other subjects": len(clauses.open_clauses(forest, verb)) > 1
        and _ends_with_another_subject(forest, verb),
        "steps back in time": clauses.tense(forest, guest.verb) == "past"
        and clauses.tense(forest, verb) in {"will", "perfect"},
        "description as an afterthought": _describes(forest, guest.verb)
        and verb.head.lemma != "be",
        "after an attribution": bool(host.said and host.said.trails),
        "trails into a speaker": bool(guest.said and guest.said.trails and not host.said),
        GARBLES: (guest.conjunction == "but" and clauses.turns_on_but(forest, host.top))
        or _is_a_parenthesis(forest, verb)
        # "He fired, police said, and missed" is the police missing.
        or bool(
            host.said
            and host.said.trails
            and host.said.cue is host.top
            and subject is not host.said.speaker
        )
        or (is_an_age(forest, guest.verb) and verb.head.lemma != "be"),
    }
    if faults["under a hedge"] or (faults["under a speaker"] and guest.said):
        return
    for needs in proposer.ways_to_share(subject, guest.subject):
        yield proposer.arc(
            Join.SHARED_SUBJECT,
            host.top,
            guest,
            adds=[guest.conjunction],
            needs=needs,
            faults=faults,
        )
        if not any(
            found for fault, found in faults.items() if fault != "repeats the verb"
        ) and not clauses.is_negated(forest, verb):
            for join, silences in _shared_verb_words(forest, verb, guest):
                garbles = join is Join.SHARED_AUXILIARY and _needs_its_helper(proposer, host, guest)
                yield proposer.arc(
                    join,
                    host.top,
                    guest,
                    adds=[guest.conjunction],
                    silences=silences,
                    needs=needs,
                    faults={GARBLES: garbles},
                )


def _needs_its_helper(proposer: Proposer, host: Opening, guest: Opening) -> bool:
    """ "In 1901 it was sold and renamed" dates both; "was sold and in 1902 renamed" misleads."""
    forest = proposer.forest
    dated = any(clauses.is_time(forest, unit) for unit in host.fronted) and not any(
        unit.kind is UnitKind.DATE for unit in forest.phrase(guest.top)
    )
    parted = any(unit.label == "prep" for unit in guest.fronted)
    return dated or parted or proposer.says_the_verb_again(host, guest)


def _is_a_parenthesis(forest: Forest, verb: Unit) -> bool:
    """ "The plan, she told me, was sound" does not end as a sentence about her."""
    subject = clauses.subject(forest, verb)
    assert subject
    return len(forest.children(verb, *SUBJECTS)) > 1 or any(
        forest.phrase(claim)[0].index < subject.index < forest.phrase(claim)[-1].index
        or (clauses.is_finite(forest, claim) and not clauses.has_subject(forest, claim))
        for claim in forest.children(verb, "ccomp")
    )


def _agree(proposer: Proposer, subject: Unit, verb: Unit, guest: Opening) -> bool:
    """ "The band is touring. They are tired." cannot lose "they"."""
    ours, theirs = (clauses.shows_plural(proposer.forest, v) for v in (verb, guest.verb))
    assert guest.subject
    if ours is not None and theirs is not None:
        return ours == theirs
    return theirs is None or proposer.things.numbers_agree(subject, guest.subject)


def _describes(forest: Forest, verb: Unit) -> bool:
    """Whether the verb says what its subject is, which belongs beside the subject."""
    return (
        verb.head.lemma == "be"
        and bool(forest.child(verb, "attr"))
        and not forest.child(verb, "advmod", "aux")
    )


def _ends_with_another_subject(forest: Forest, verb: Unit) -> bool:
    subjects = [clauses.subject(forest, clause) for clause in clauses.open_clauses(forest, verb)]
    return any(subject and subject.head.tag != "PRP" for subject in subjects)


def _ends_in_claim(forest: Forest, verb: Unit) -> bool:
    return any(clause.label == "ccomp" for clause in clauses.open_clauses(forest, verb))


def _scoping_words(forest: Forest, verb: Unit) -> list[Unit]:
    """ "Allegedly took bribes and resigned" would cast doubt on the resignation too."""
    return [
        unit
        for unit in forest.children(verb, "advmod", "neg")
        if unit.index < verb.index
        and (unit.head.norm in clauses.hedges(forest, verb) or unit.head.norm == "never")
    ]


def _shared_verb_words(
    forest: Forest, verb: Unit, guest: Opening
) -> Iterator[tuple[Join, list[Unit]]]:
    other = guest.verb
    if (
        clauses.is_negated(forest, other)
        or _scoping_words(forest, verb)
        or guest.conjunction == "so"
    ):
        return
    last = ([verb, *clauses.conjuncts(forest, verb)])[-1]
    ours = [
        u.head.norm for u in clauses.auxiliaries(forest, last) or clauses.auxiliaries(forest, verb)
    ]
    helpers = clauses.auxiliaries(forest, other)
    same_helpers = ours == [unit.head.norm for unit in helpers]
    if (
        helpers
        and same_helpers
        and last.head.tag == other.head.tag
        and not any(map(forest.children, helpers))
    ):
        yield Join.SHARED_AUXILIARY, helpers
    if not same_helpers or last is not verb or verb.head.norm != other.head.norm or guest.fronted:
        return
    first, second = (forest.children(v, *_COMPLEMENTS) for v in (verb, other))
    if not (first and second and _make_a_pair(forest, first[0], second[0])):
        return
    if any(map(clauses.is_pronoun, first)):
        return  # "will build it and the bridge"
    rest = [
        u
        for u in forest.children(other)
        if u is not guest.subject and u not in helpers and u.index < other.index
    ]
    if (
        all(u.head.norm in _ADDITIVE for u in rest)
        and len(first) == len(second)
        and not forest.child(other, "conj", "prt")
        and not forest.child(verb, "prt")
        and not share_a_particle(forest, verb, other)
    ):
        also = [
            u
            for u in forest.children(other, "advmod")
            if u.head.norm in _ADDITIVE and not forest.children(u)
        ]
        yield Join.SHARED_VERB, [*helpers, other, *also]


def _make_a_pair(forest: Forest, one: Unit, other: Unit) -> bool:
    """Not "the pier and the pier", "in May and in May" or "on Monday and from the sea"."""
    if one.label != "prep" or other.label != "prep":
        is_same = one.head.lemma == other.head.lemma or terms(one) == terms(other)
        return one.label == other.label and not is_same
    ours, theirs = ([unit.text for unit in forest.phrase(each)] for each in (one, other))
    return ours != theirs and clauses.is_time(forest, one) == clauses.is_time(forest, other)


def shared_speaker_joins(proposer: Proposer, host: Opening, guest: Opening) -> Iterator[Arc]:
    forest, ours, theirs = proposer.forest, host.said, guest.said
    if not ours:
        return
    quoted = ours.claim.kind is UnitKind.QUOTATION
    if quoted and forest.phrase(guest.top) == [guest.top] and guest.top.kind is UnitKind.QUOTATION:
        yield from _one_quotation(proposer, ours.claim, guest.top, guest, [], ())
    if not theirs or not (cue := _bare_cue(forest, guest)):
        return
    verbs = {ours.cue.head.lemma, theirs.cue.head.lemma}
    if len(verbs) > 1 and not verbs <= NEUTRAL_SAYING | {"accord"}:
        return
    if ours.cue.head.lemma == "tell" != theirs.cue.head.lemma:
        return  # the second claim may not have been made to the same listener
    if clauses.is_negated(forest, ours.cue) or (not ours.trails and forest.child(ours.cue, "conj")):
        return
    for needs in proposer.ways_to_share(ours.speaker, theirs.speaker):
        if quoted and theirs.claim.kind is UnitKind.QUOTATION:
            if forest.phrase(theirs.claim) == [theirs.claim]:
                yield from _one_quotation(proposer, ours.claim, theirs.claim, guest, cue, needs)
        elif not quoted and theirs.claim.kind is not UnitKind.QUOTATION:
            yield from _two_claims(proposer, ours, guest, cue, needs)


def _one_quotation(
    proposer: Proposer, first: Unit, second: Unit, guest: Opening, cue: list[Unit], needs: Needs
) -> Iterator[Arc]:
    """Only whole quoted sentences, said one after the other, can share their marks."""
    whole = all(unit.text[1:2].isupper() and unit.words[0].is_mark for unit in (first, second))
    closed = all(unit.words[-1].norm == unit.words[0].norm for unit in (first, second))
    in_turn = second.source == first.source + 1 and proposer.forest.phrase(first) == [first]
    repeated = proposer.things.likeness.retells(first.source, second.source)
    if whole and closed and in_turn and not repeated:
        yield proposer.arc(Join.QUOTATION, first, guest, silences=cue, needs=needs)


def _two_claims(
    proposer: Proposer, ours: clauses.Attribution, guest: Opening, cue: list[Unit], needs: Needs
) -> Iterator[Arc]:
    forest = proposer.forest
    assert guest.said
    claim = guest.said.claim
    marks = [unit for unit in forest.children(claim, "mark") if unit.head.norm == "that"]
    # After "said", only "that" shows that the second claim is the speaker's too.
    that = [] if ours.trails else ["that"]
    yield proposer.arc(
        Join.SHARED_SPEAKER,
        ours.claim,
        guest,
        adds=[guest.conjunction, *that],
        silences=[*cue, *marks],
        needs=needs,
    )
    verb = clauses.closing_verb(forest, ours.claim)
    first, second = clauses.subject(forest, verb), clauses.subject(forest, claim)
    if (
        not first
        or not second
        or _scoping_words(forest, verb)
        or clauses.open_clauses(forest, verb)
    ):
        return
    if (
        proposer.things.is_plural(first) == proposer.things.is_plural(second)
        and second.index < claim.index
    ):
        for more in proposer.ways_to_share(first, second):
            yield proposer.arc(
                Join.SHARED_SPEAKER,
                ours.claim,
                guest,
                adds=[guest.conjunction],
                silences=[*cue, *marks],
                needs=needs + more,
                traits=["and subject"],
                faults={GARBLES: verb.head.lemma == claim.head.lemma != "be"},
            )


def _bare_cue(forest: Forest, guest: Opening) -> list[Unit]:
    """The words of "said" or "according to", if they carry no time, place or audience."""
    assert guest.said
    said = guest.said
    spoken = {*forest.phrase(said.speaker), *guest.connective}
    if said.cue is guest.top:
        spoken |= set(forest.phrase(said.claim))
    words = [unit for unit in forest.phrase(said.cue) if unit not in spoken]
    plain = all(
        unit is said.cue or unit.head.norm in {"to", "also", "has", "have"} for unit in words
    )
    return words if plain else []


def attribution_joins(proposer: Proposer, guest: Opening) -> Iterator[Arc]:
    """When a claim merges into a report that names no speaker, its own speaker comes too."""
    forest, said = proposer.forest, guest.said
    if (
        not said
        or said.cue is not guest.top
        or guest.connective
        or forest.child(said.cue, "conj", "advcl")
    ):
        return
    for verb in proposer.hosts(said.claim):
        host = proposer.openings[verb.source]
        speaks = any(
            unit.head.lemma in SAYING and clauses.is_verb(unit) for unit in forest.phrase(host.top)
        )
        if (
            said.cue.head.lemma in NEUTRAL_SAYING
            and is_on_main_line(forest, verb)
            and not speaks
            and not host.said
        ):
            yield proposer.arc(
                Join.ATTRIBUTION,
                host.top,
                guest,
                needs=((verb, said.claim),),
                faults={"trails into a speaker": True},
            )
