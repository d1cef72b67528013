"""Merge arcs between two reports that tell the same news in different words.

One report is spoken, with whatever of the other can move across. Words that can do neither count
as lost, so the solver takes such a merge only when they are few, and the editor is shown them.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from copyfuse.graph import clauses
from copyfuse.graph.labels import Merge
from copyfuse.graph.likeness import numbers
from copyfuse.graph.merges import details
from copyfuse.graph.merges.events import could_be_same, event_arc, speakers_agree, verbs
from copyfuse.graph.merges.roles import is_asserted, is_on_main_line, main_claim, roles, same_force
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Disagreement, Unit, UnitKind
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS, SUBJECTS
from copyfuse.language import lexicon

_ALIKE = 0.55  # the cosine from which two words may be a paraphrase
_SAME_ROLE = 0.55
_KNOWN_SHARE = 0.25
_SEQUELS = {"then", "later", "also", "again", "subsequently", "afterwards", "however", "but"}


def report_merges(things: Things, disagreements: Sequence[Disagreement]) -> Iterator[Arc]:
    forest, likeness = things.forest, things.likeness
    for ours, theirs in permutations(forest.tops, 2):
        claim = main_claim(forest, theirs)
        if any(
            {d.one.source, d.other.source} == {ours.source, theirs.source} for d in disagreements
        ):
            continue
        if not likeness.retells(ours.source, theirs.source):
            continue
        if claim.kind is UnitKind.QUOTATION and not likeness.is_said_in(claim, ours.source):
            continue
        hosts = [
            verb
            for verb in verbs(things)
            if verb.source == ours.source
            and is_asserted(forest, verb)
            and (
                is_on_main_line(forest, verb)
                or likeness.resemblance(claim, ours.source) < 1
                or likeness.says(verb, claim)
            )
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
                things.propose(our_roles[role], their_roles[role], _SAME_ROLE)
        if claim is theirs or not clauses.speaker_of(forest, host):
            yield event_arc(
                things, host, claim, [], same_verb=likeness.says(host, claim), label=Merge.REPORT
            )
        elif (said := clauses.attribution(forest, ours)) and said.cue is ours:
            yield event_arc(
                things,
                host,
                claim,
                [(ours, theirs)],
                same_verb=likeness.says(host, claim),
                label=Merge.REPORT,
            )
            yield event_arc(
                things, ours, theirs, [(host, claim)], same_verb=True, label=Merge.REPORT
            )


def _fit(things: Things, verb: Unit, claim: Unit) -> float:
    ours, theirs = roles(things.forest, verb), roles(things.forest, claim)
    same_roles = sum(things.are_same(ours[role], theirs[role]) for role in ours if role in theirs)
    return same_roles + 2 * things.likeness.says(verb, claim) + things.likeness.cosine(verb, claim)


def _may_retell(things: Things, host: Unit, claim: Unit) -> bool:
    forest, likeness = things.forest, things.likeness
    if not speakers_agree(things, host, claim) or lexicon.antonyms(
        host.head.lemma, claim.head.lemma
    ):
        return False
    if clauses.is_verb(claim) and not same_force(
        forest,
        host,
        claim,
        loosely=likeness.retells_at_length(host.source, claim.source) and claim.head.lemma != "be",
    ):
        return False
    if any(
        a.kind is not UnitKind.WORD and a.head.entity not in {"GPE", "LOC"}
        for a, _ in details.clashes(likeness, host, claim)
    ):
        return False
    ours, theirs = roles(forest, host), roles(forest, claim)
    for role in ("agent", "patient"):
        opposite = "patient" if role == "agent" else "agent"
        if role not in ours or role not in theirs or things.are_same(ours[role], theirs[role]):
            continue
        same_verb = likeness.says(host, claim)
        swapped = opposite in ours and things.are_same(ours[opposite], theirs[role])
        if same_verb and (swapped or things.differ(ours[role], theirs[role])):
            return False
    doer = theirs.get("agent")
    if (
        doer
        and doer.kind is UnitKind.NAME
        and likeness.resemblance(doer, host.source) == 0
        and not (ours.get("agent") and could_be_same(things, ours["agent"], doer))
    ):
        return False
    if _is_other_news(things, host, claim) or _goes_on_from(things, host, claim):
        return False
    if likeness.retells_at_length(host.source, claim.source):
        return True
    # Short sentences share words by chance, so every main word must have a counterpart.
    main_words = [claim, *(unit for unit in theirs.values() if unit in likeness.twins)]
    return all(
        likeness.is_said_in(unit, host.source)
        or (unit is claim and likeness.resemblance(unit, host.source) > _ALIKE)
        for unit in main_words
    )


def _is_other_news(things: Things, host: Unit, claim: Unit) -> bool:
    """Whether the clause, its subject and later verbs aside, is mostly unlike the other report."""
    forest = things.forest
    aside = {
        u
        for child in forest.children(claim, "conj", "advcl", *SUBJECTS)
        for u in forest.phrase(child)
    }
    own = [u for u in forest.phrase(claim) if u in things.likeness.twins and u not in aside]
    known = sum(things.likeness.resemblance(unit, host.source) >= _ALIKE for unit in own)
    return not things.likeness.says(host, claim) and known < _KNOWN_SHARE * len(own)


def _goes_on_from(things: Things, host: Unit, claim: Unit) -> bool:
    """ "He was then charged" tells what happened next, however many words it repeats."""
    forest = things.forest
    later = max(host, claim, key=lambda verb: verb.index)
    subject = clauses.subject(forest, later)
    sequel = any(unit.head.norm in _SEQUELS for unit in forest.children(later))
    refers_back = subject is not None and (
        clauses.is_pronoun(subject) or forest.phrase(subject)[0].head.norm in {"this", "these"}
    )
    return (sequel or refers_back) and things.likeness.resemblance(claim, host.source) < _ALIKE


def rewordable(things: Things) -> dict[Unit, float]:
    """The words of retold sentences that may go as a paraphrase, with their resemblance."""
    forest, likeness = things.forest, things.likeness
    sources = range(len(forest.sentences))
    retold = {one for one in sources for other in sources if likeness.retells(one, other)}
    speakers = {
        said.speaker for unit in forest.units if (said := clauses.attribution(forest, unit))
    }
    return {
        unit: max(likeness.resemblance(unit, other) for other in sources if other != unit.source)
        for unit in likeness.facts
        if unit.source in retold
        and unit not in speakers
        and unit.label != "poss"
        and unit.kind is not UnitKind.QUOTATION
        and not (unit.kind is UnitKind.FIGURE and numbers(unit))
        and unit.head.norm not in NEGATIONS | HEDGES | CONDITIONS
    }
