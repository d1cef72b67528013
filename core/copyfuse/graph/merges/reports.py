"""Merge arcs between two reports that tell the same news in different words.

One report is spoken, with whatever of the other can move across. Words that can do neither count
as lost, so the solver takes such a merge only when they are few, and the editor is shown them.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations

from copyfuse.graph import clauses
from copyfuse.graph.labels import Merge
from copyfuse.graph.likeness import Likeness, numbers
from copyfuse.graph.merges import details
from copyfuse.graph.merges.events import (
    SEQUELS,
    could_be_same,
    event_arc,
    speakers_agree,
    tells_what_came_next,
    verbs,
)
from copyfuse.graph.merges.roles import differ_on_whether, is_asserted, main_claim, roles
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Disagreement, Unit, UnitKind
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS
from copyfuse.language import lexicon

_ALIKE = 0.55  # the cosine from which two words may be a paraphrase
_SAME_ROLE = 0.55
_LONG_REPORT = 8
_NEARLY_HALF = 0.45
_TENTATIVE = {"may", "might", "could", "seem", "appear", "sometimes"}


def report_merges(things: Things, disagreements: Sequence[Disagreement]) -> Iterator[Arc]:
    forest, likeness = things.forest, things.likeness
    for ours, theirs in permutations(forest.tops, 2):
        claim = main_claim(forest, theirs)
        if any(
            {d.one.source, d.other.source} == {ours.source, theirs.source} for d in disagreements
        ):
            continue
        if not likeness.overlaps(ours.source, theirs.source):
            continue
        if claim.kind is UnitKind.QUOTATION and not likeness.is_said_in(claim, ours.source):
            continue
        hosts = [
            verb
            for verb in verbs(things)
            if verb.source == ours.source and is_asserted(forest, verb)
        ]
        lead = main_claim(forest, ours)
        host = max(
            hosts, key=lambda verb: _fit(things, verb, claim) + 0.5 * (verb is lead), default=None
        )
        if host is None or not _may_retell(things, host, claim):
            continue
        our_roles, their_roles = roles(forest, host), roles(forest, claim)
        for role in our_roles:
            if role in their_roles and could_be_same(things, our_roles[role], their_roles[role]):
                things.propose(our_roles[role], their_roles[role], _SAME_ROLE, by_role=True)
        merge = partial(event_arc, things, label=Merge.REPORT)
        same_verb = likeness.says(host, claim)
        if claim is theirs or not clauses.speaker_of(forest, host):
            yield merge(host, claim, [], same_verb=same_verb)
        elif (said := clauses.attribution(forest, ours)) and said.cue is ours:
            # Each report has a speaker, so the claims merge only if the two "said"s do.
            yield merge(host, claim, [(ours, theirs)], same_verb=same_verb)
            yield merge(ours, theirs, [(host, claim)], same_verb=True)


def _fit(things: Things, verb: Unit, claim: Unit) -> float:
    ours, theirs = roles(things.forest, verb), roles(things.forest, claim)
    same_roles = sum(things.are_same(ours[role], theirs[role]) for role in ours if role in theirs)
    return same_roles + 2 * things.likeness.says(verb, claim) + things.likeness.cosine(verb, claim)


def _may_retell(things: Things, host: Unit, claim: Unit) -> bool:
    """Rules out what an entailment model is poor at: speakers, force, and who did what to whom."""
    forest, likeness = things.forest, things.likeness
    if (
        not speakers_agree(things, host, claim)
        or lexicon.antonyms(host.head.lemma, claim.head.lemma)
        or clauses.is_negated(forest, host) != clauses.is_negated(forest, claim)
        or (likeness.says(host, claim) and differ_on_whether(forest, host, claim))
        or _stops_short_of(things, claim, host)
        or _goes_on_from(things, host, claim)
        or clauses.is_question(host) != clauses.is_question(claim)
        or tells_what_came_next(things, host, claim)
    ):
        return False
    if any(
        a.kind is not UnitKind.WORD and a.head.entity not in {"GPE", "LOC"}
        for a, _ in details.clashes(likeness, host, claim)
    ):
        return False
    # Neighbours in one story share their names and nouns, and tell different things with them.
    if likeness.part_shared(host.source, claim.source) < _NEARLY_HALF:
        return False
    if clauses.gives_a_quotation(forest, host):
        return claim.kind is UnitKind.QUOTATION  # it backs a report up, and is no retelling
    ours, theirs = roles(forest, host), roles(forest, claim)
    # "Police arrested Lee" and "Police charged Lee" share every word but the one that matters.
    parallel = all(role in ours and things.are_same(ours[role], theirs[role]) for role in theirs)
    short = sum(unit.source == claim.source for unit in likeness.facts) < _LONG_REPORT
    if short and theirs and parallel and not likeness.is_said_in(claim, host.source):
        return False
    for role, opposite in (("agent", "patient"), ("patient", "agent")):
        if role in ours and role in theirs and not things.are_same(ours[role], theirs[role]):
            swapped = opposite in ours and things.are_same(ours[opposite], theirs[role])
            owned = any(
                _belongs_to(things, *two) for two in permutations((ours[role], theirs[role]))
            )
            is_another = swapped or owned or things.differ(ours[role], theirs[role])
            if likeness.says(host, claim) and is_another:
                return False
    return True


def _belongs_to(things: Things, part: Unit, whole: Unit) -> bool:
    """ "Lee's son" is not Lee, and "half of the voters" not the voters."""
    forest = things.forest
    links = [link for link in forest.children(part, "prep") if link.head.norm == "of"]
    nouns = [noun for link in links for noun in forest.children(link, "pobj")]
    return any(things.are_same(unit, whole) for unit in (*forest.children(part, "poss"), *nouns))


def _stops_short_of(things: Things, claim: Unit, host: Unit) -> bool:
    """ "Is accused of stealing" and "tried to steal" do not retell "stole"."""
    forest, likeness = things.forest, things.likeness
    if likeness.is_said_in(claim, host.source):
        return False
    deeds = [twin for twin in likeness.twins.get(host, ()) if claim in forest.ancestors(twin)]
    if clauses.tense(forest, host) in {"past", "perfect"}:
        return claim.head.norm in HEDGES or any(deed.label in {"xcomp", "pcomp"} for deed in deeds)
    return claim.head.norm in HEDGES and clauses.tense(forest, host) != "will"


def _goes_on_from(things: Things, host: Unit, claim: Unit) -> bool:
    """ "He was then charged" tells what happened next, however many words it repeats."""
    forest = things.forest
    later = max(host, claim, key=lambda verb: verb.index)
    subject = clauses.subject(forest, later)
    sequel = any(unit.head.norm in SEQUELS for unit in forest.children(later))
    refers_back = subject is not None and (
        clauses.is_pronoun(subject) or forest.phrase(subject)[0].head.norm in {"this", "these"}
    )
    return (sequel or refers_back) and things.likeness.resemblance(claim, host.source) < _ALIKE


def _has_a_rival_date(likeness: Likeness, date: Unit) -> bool:
    """Whether another sentence has another day or year in its place."""
    return (
        bool(numbers(date))
        and not likeness.twins[date]
        and any(
            other.kind is UnitKind.DATE
            and other.source != date.source
            and not likeness.twins[other]
            and details.dates_differ(likeness, date, other)
            for other in likeness.facts
        )
    )


def rewordable(things: Things) -> dict[Unit, float]:
    """The words of retold sentences that may go as a paraphrase, with their resemblance."""
    forest, likeness = things.forest, things.likeness
    sources = range(len(forest.sentences))
    retold = {one for one in sources for other in sources if likeness.overlaps(one, other)}
    speakers = {
        said.speaker for unit in forest.units if (said := clauses.attribution(forest, unit))
    }
    return {
        unit: max(likeness.resemblance(unit, other) for other in sources if other != unit.source)
        for unit in likeness.facts
        if unit.source in retold
        and unit not in speakers
        and unit.head.lemma not in _TENTATIVE
        and unit.label != "poss"
        and unit.kind is not UnitKind.QUOTATION
        and not (unit.kind is UnitKind.FIGURE and numbers(unit))
        and not (unit.kind is UnitKind.DATE and _has_a_rival_date(likeness, unit))
        and unit.head.norm not in NEGATIONS | HEDGES | CONDITIONS
        and not any(mark.head.norm in CONDITIONS for mark in forest.children(unit, "mark"))
    }
