"""What can go wrong when a sentence is hung on a noun. Each fault is a feature with a weight."""

from copyfuse.graph import clauses
from copyfuse.graph.joins.anchors import ends_plainly, misleads, tail
from copyfuse.graph.joins.openings import Opening, droppable_copula
from copyfuse.graph.joins.proposer import GARBLES, Proposer
from copyfuse.graph.labels import Join
from copyfuse.graph.likeness import ALIKE
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import BACKWARD_LOOKING, SUBJECTS
from copyfuse.text.word_lists import word_set

# Lengths of an aside, in units.
_SHORT_ASIDE = 5
_SHORT_REVERSAL = 8
_LONGEST_ON_A_NAME = 12
_LONG_INTERRUPTION = 16
_LONGEST_ASIDE = 22
# An aside that says "then" or "after that" cannot come before what it follows.
_AFTERWARDS = word_set(
    """added afterward afterwards again eventually finally instead later still subsequently such
    then thereafter these this"""
)
_DASHES = {"—", "–", "-", "--", "―"}
_VERBLESS = {Join.APPOSITION, Join.REDUCED_RELATIVE}


def aside_faults(
    proposer: Proposer,
    join: Join,
    noun: Unit,
    guest: Opening,
    gaps: set[Unit],
    *,
    person: bool | None,
    aged: bool,
) -> dict[str, bool]:
    """`gaps` are the guest's mentions of the noun. An `aged` aside only gives its age."""
    forest, things, likeness = proposer.forest, proposer.things, proposer.things.likeness
    host, phrase = proposer.openings[noun.source], forest.phrase(noun)
    reverse = guest.source < host.source
    ends_host = phrase[-1] is forest.whole_sentence(noun.source)[-1]
    speaker = clauses.speaker_of(forest, noun)
    return {
        GARBLES: (misleads(things, join, noun, person) and not aged)
        or (join in {Join.RELATIVE, Join.OBJECT_RELATIVE} and person is None)
        or (bool(speaker) and len(forest.phrase(guest.top)) > _LONGEST_ON_A_NAME)
        or proposer.says_the_verb_again(host, guest)
        or _is_overloaded(proposer, join, noun, guest, gaps)
        or (not ends_host and _breaks_in(proposer, join, noun, guest, gaps)),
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
        "long interruption": not ends_host and len(forest.phrase(guest.top)) > _LONG_INTERRUPTION,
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
        and join not in _VERBLESS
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
        and not aged
        and (noun.label in {"attr", "appos"} or bool(forest.child(noun, "appos"))),
    }


def _is_overloaded(
    proposer: Proposer, join: Join, noun: Unit, guest: Opening, gaps: set[Unit]
) -> bool:
    """Whether the noun's own words, or the host's, leave no room for this aside."""
    forest, things = proposer.forest, proposer.things
    host = proposer.openings[noun.source]
    if join is not Join.APPOSITION and any(
        u.label == "relcl" for gap in gaps for u in tail(forest, gap)
    ):
        return True  # "Lee, who won, who left"
    if (
        forest.child(noun, "conj")
        and noun.label != "attr"
        and not any(
            things.is_plural(gap) and (clauses.is_pronoun(gap) or forest.child(gap, "conj"))
            for gap in gaps
        )
    ):
        return True  # the clause would follow the last of the list
    if (
        noun is clauses.subject(forest, host.top)
        and guest.verb.head.lemma == host.top.head.lemma == "say"
    ):
        return True  # "said Lee, who said"
    if (
        guest.source < noun.source
        and noun is host.subject
        and (
            not host.can_lose_its_subject
            or any(
                clauses.has_subject(forest, u) for head in host.fronted for u in forest.phrase(head)
            )
        )
    ):
        return True  # the host's opening clause would come before the news that it follows from
    if guest.source < noun.source and (
        guest.source < noun.source - 1
        or any(
            u.head.norm in BACKWARD_LOOKING for head in guest.fronted for u in forest.phrase(head)
        )
    ):
        return True  # what leans on this sentence, or what it leans on, would be out of reach
    if forest.parents.get(noun, noun).label == "parataxis":
        return True  # "The plan, Lee, who runs it, said, is sound"
    if join is Join.REDUCED_RELATIVE and guest.fronted:  # its opening phrase would have to go last
        return not ends_plainly(forest, guest.verb)
    if join is not Join.OBJECT_RELATIVE:
        return False
    units = forest.phrase(guest.top)
    owned = any(u.label == "poss" and proposer.things.likeness.says(noun, u) for u in units) or any(
        clauses.is_pronoun(u) for gap in gaps for u in forest.children(gap)
    )
    return (
        bool(guest.fronted)
        or owned
        or (guest.source < noun.source and len(units) > _SHORT_REVERSAL)
    )


def _breaks_in(proposer: Proposer, join: Join, noun: Unit, guest: Opening, gaps: set[Unit]) -> bool:
    """Whether the host could not be picked up again after the aside."""
    forest = proposer.forest
    units = forest.phrase(guest.top)
    words = guest.top.sentence.words
    dashes = [
        w
        for w in words
        if w.norm in _DASHES and not forest.unit_of(guest.source, w.index) and w.tag != "HYPH"
    ]
    if len(dashes) % 2 or any(word.norm in {"?", "!"} for word in words[-1:]):
        return True
    if any(
        word.text == "." and not forest.unit_of(guest.source, word.index) for word in words[:-3]
    ):
        return True  # two sentences given as one
    if len(units) > _LONGEST_ASIDE and forest.child(guest.verb, "conj", "advcl", "ccomp"):
        return True
    if guest.source > noun.source and _comes_too_soon(proposer, noun, guest, gaps):
        return True
    verb = next((unit for unit in forest.ancestors(noun) if clauses.is_verb(unit)), None)
    in_predicate = verb is not None and verb.index < noun.index and noun.label not in SUBJECTS
    host = proposer.openings[noun.source]
    can_clear = (
        verb is host.top
        and host.is_one_clause
        and not host.fronted
        and _only_a_setting_follows(forest, noun)
    )
    if join is Join.APPOSITION:
        return in_predicate and len(units) > _LONGEST_ASIDE
    if not in_predicate or can_clear:
        return False
    return len(units) > (_LONGEST_ON_A_NAME if noun.kind is UnitKind.NAME else _SHORT_ASIDE)


def _comes_too_soon(proposer: Proposer, noun: Unit, guest: Opening, gaps: set[Unit]) -> bool:
    """Whether the aside leans on a part of the host that the reader has yet to come to."""
    forest, antecedents = proposer.forest, proposer.things.antecedents
    if any(not clauses.is_time(forest, u) and forest.children(u) for u in guest.fronted):
        return True
    for unit in forest.phrase(guest.top):
        if unit in gaps or forest.parents.get(unit) in gaps or unit.kind is not UnitKind.WORD:
            continue
        if unit.head.norm in _AFTERWARDS or (unit.head.norm, unit.label) == ("that", "pobj"):
            return True
        if clauses.is_pronoun(unit) and unit.label in {"dobj", "pobj"} and unit in antecedents:
            meant = antecedents[unit][0].earlier
            if meant.source == noun.source and meant.index > forest.phrase(noun)[-1].index:
                return True
    return False


def _only_a_setting_follows(forest: Forest, noun: Unit) -> bool:
    """A final "on Monday" or "in Leeds" can move to the front, out of the clause's way."""
    rest = [
        u for u in forest.whole_sentence(noun.source) if u.index > forest.phrase(noun)[-1].index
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
