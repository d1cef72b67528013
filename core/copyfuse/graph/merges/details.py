"""The times, places and side clauses of a verb: which clash, and which can move to its twin."""

from itertools import pairwise
from typing import NamedTuple

from copyfuse.graph import clauses
from copyfuse.graph.likeness import ALIKE, MONTHS, Likeness
from copyfuse.graph.merges.roles import is_on_main_line, same_force, understood_subject
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import BACKWARD_LOOKING, PLACE_ENTITIES, SUBJECTS
from copyfuse.text.quotations import quotations
from copyfuse.text.word_lists import word_set

_RELATIVE_DAYS = {"today", "yesterday", "tonight", "tomorrow", "this", "last", "morning", "night"}
_KNOWN_SHARE = 0.4
_MANY_USES = {"in", "at", "on", "for", "with"}
# These mean the same whichever verb they follow.
_CIRCUMSTANCES = {"in", "at", "near", "outside", "inside", "with", "without", "under"}
_FREE_STANDING = word_set("according after amid because before despite due during following since")
_WHEN_AND_WHERE = {"date", "hour", "place"}
_RIVAL_TIMES = (("today", "yesterday", "tomorrow"), ("last", "this", "next"))


class _Setting(NamedTuple):
    kind: str  # one of `_WHEN_AND_WHERE`, or else the preposition
    value: Unit


def _setting(forest: Forest, detail: Unit) -> _Setting | None:
    value = forest.child(detail, "pobj") if detail.label == "prep" else detail
    if value is None or detail.label not in {"prep", "npadvmod"}:
        return None
    word = detail.head.norm if detail.label == "prep" else ""
    if value.kind is UnitKind.DATE and word in {"", "on", "in", "at"}:
        clock = word == "at" or ":" in value.text or ".m" in value.text
        return _Setting("hour" if clock else "date", value)
    if value.head.entity in PLACE_ENTITIES and word in {"in", "at", "near"}:
        return _Setting("place", value)
    vague = value.kind is UnitKind.WORD and word in _MANY_USES
    return None if vague else _Setting(word, value)


def _settings(forest: Forest, verb: Unit) -> dict[str, list[Unit]]:
    details = forest.children(verb)
    # The parser often hangs a date or place on the noun before it instead.
    for child in forest.children(verb, "dobj", "prep"):
        below = forest.phrase(child)
        if not any(map(clauses.is_verb, below)):
            details += [
                unit
                for unit in below
                if (answer := _setting(forest, unit)) and answer.kind in _WHEN_AND_WHERE
            ]
    found: dict[str, list[Unit]] = {}
    for detail in details:
        if answer := _setting(forest, detail):
            found.setdefault(answer.kind, []).append(answer.value)
    return found


def share_a_particle(forest: Forest, one: Unit, other: Unit) -> bool:
    """The "off" of "fell off" is that of "fell off the roof"."""
    return one.head.lemma == other.head.lemma and any(
        particle.head.norm == link.head.norm
        for short, full in ((one, other), (other, one))
        for particle in forest.children(short, "prt", "advmod", "prep")
        if not forest.child(particle, "pobj", "pcomp")
        for link in forest.children(full, "prep")
        if forest.child(link, "pobj")
    )


def clashes(likeness: Likeness, one: Unit, other: Unit) -> list[tuple[Unit, Unit]]:
    """Two dates, two places or two amounts: two events, or reports that disagree."""
    ours, theirs = _settings(likeness.forest, one), _settings(likeness.forest, other)
    return [
        (ours[kind][0], theirs[kind][0])
        for kind in ours
        if kind in theirs
        and not any(_compatible(likeness, a, b) for a in ours[kind] for b in theirs[kind])
    ]


def _compatible(likeness: Likeness, one: Unit, other: Unit) -> bool:
    if one.kind is other.kind is UnitKind.DATE:
        return not dates_differ(likeness, one, other)
    ours, theirs = (
        {t for u in likeness.forest.phrase(value) if u in likeness.twins for t in likeness.terms[u]}
        for value in (one, other)
    )
    return bool(ours & theirs) or likeness.says(one, other) or not ours or not theirs


def dates_differ(likeness: Likeness, one: Unit, other: Unit) -> bool:
    """Monday is not Tuesday, but it may be "yesterday" or "May 4"."""
    ours, theirs = likeness.terms[one], likeness.terms[other]

    opposed = any(
        not (ours - theirs).isdisjoint(times) and not (theirs - ours).isdisjoint(times)
        for times in _RIVAL_TIMES
    )
    return opposed or bool(_date_parts(ours - theirs) & _date_parts(theirs - ours))


def _date_parts(terms: frozenset[str]) -> set[str]:
    parts = set()
    for term in terms - _RELATIVE_DAYS:
        if term.endswith("day"):
            parts.add("weekday")
        elif term[0].isdigit():
            parts.add("year" if len(term) == 4 and term.isdigit() else "number")
        elif term in MONTHS:
            parts.add("month")
    return parts


def can_move(things: Things, detail: Unit, verb: Unit, *, same_verb: bool) -> bool:
    """Whether a dependent of the silent verb reads well, and truly, on the spoken one."""
    forest, twin = things.forest, things.forest.parents[detail]
    in_step = verb.label == twin.label in {"xcomp", "ccomp"} or is_on_main_line(forest, twin)
    if not in_step or any(not quotation.closed for quotation in quotations(verb.sentence)):
        return False
    if not same_force(forest, verb, twin) or not clauses.is_verb(twin):
        return False
    if not same_verb and (
        not is_on_main_line(forest, verb) or _retells_an_aside(things, verb, twin)
    ):
        return False
    if twin.head.lemma == "be" and not _have_one_subject(things, verb, twin):
        return False  # "is" alone says nothing that two sentences could share
    same_voice = clauses.is_passive(forest, verb) == clauses.is_passive(forest, twin)
    match detail.label:
        case "agent":
            return same_verb and same_voice and not forest.child(verb, "agent")
        case "oprd":
            return same_verb and not forest.child(verb, "oprd")
        case "advmod":
            opens = detail.index < (clauses.subject(forest, twin) or detail).index
            plain = detail.head.norm not in BACKWARD_LOOKING and not opens
            plain &= all(unit.head.norm != detail.head.norm for unit in forest.children(verb))
            return (
                same_verb
                and plain
                and clauses.is_finite(forest, verb)
                # The parser may hang the "twice" of "twice last year" on the date.
                and not any(
                    forest.child(u, "advmod") for u in (verb, *forest.children(verb, "npadvmod"))
                )
            )
        case "prep" | "npadvmod":
            return _is_news(things, detail, verb) and _phrase_can_move(
                things, detail, verb, same_verb
            )
        case "conj" | "advcl" if clauses.is_verb(detail) and _is_news(things, detail, verb):
            return _clause_can_move(things, detail, verb, same_verb)
    return False


def _have_one_subject(things: Things, verb: Unit, twin: Unit) -> bool:
    ours, theirs = (understood_subject(things.forest, each) for each in (verb, twin))
    return bool(ours and theirs and things.are_same(ours, theirs))


def _retells_an_aside(things: Things, verb: Unit, twin: Unit) -> bool:
    """ "Lee leaked it" is the aside of "Lee, who leaked it, died on Monday", and not its news."""
    forest, twins = things.forest, things.likeness.twins
    ours = {t for thing in forest.children(verb, "dobj") for t in twins.get(thing, ())}
    return any(
        ours.intersection(forest.children(aside, "dobj"))
        for subject in forest.children(twin, *SUBJECTS)
        for aside in forest.children(subject, "relcl")
    )


def _is_news(things: Things, detail: Unit, verb: Unit) -> bool:
    """A phrase that the other report mostly says, in whatever words, would be said twice."""
    likeness = things.likeness
    facts = likeness.facts_in(detail)
    known = [u for u in facts if likeness.resemblance(u, verb.source) >= ALIKE]
    said = [unit for unit in known if likeness.is_said_in(unit, verb.source)]
    run = any(after.index - before.index <= 2 for before, after in pairwise(said))
    if detail.label == "conj":
        known = said
    return len(known) <= _KNOWN_SHARE * len(facts) and not run and detail not in said


def _clause_can_move(things: Things, detail: Unit, verb: Unit, same_verb: bool) -> bool:
    forest, twin = things.forest, things.forest.parents[detail]
    same_subject = _have_one_subject(things, verb, twin)
    own_subject = clauses.has_subject(forest, detail)
    last = clauses.conjuncts(forest, verb)[-1:]
    if detail.label == "conj":
        if own_subject or any(clauses.has_subject(forest, unit) for unit in last):
            return own_subject and verb not in forest.parents
        if not is_on_main_line(forest, verb):
            return same_verb and same_subject and verb.head.tag == detail.head.tag == "VBG"
        forms = [
            (clauses.tense(forest, v), v.head.tag, clauses.is_passive(forest, v))
            for v in (verb, twin)
        ]
        tensed = clauses.is_finite(forest, detail) and clauses.is_finite(forest, verb)
        headline = clauses.tense(forest, verb) == "present" != clauses.tense(forest, detail)
        return same_subject and (forms[0] == forms[1] or (tensed and not headline))
    marks = {mark.head.norm for mark in forest.children(detail, "mark")}
    taken = {u.head.norm for u in forest.phrase(verb) if u.label in {"mark", "prep"}}
    if marks & taken or not is_on_main_line(forest, verb) or (last and not same_subject):
        return False
    if own_subject:
        return bool(marks) or forest.phrase(detail)[0].head.tag == "WRB"
    purpose = clauses.tense(forest, detail) == "to"
    if purpose:
        return same_verb and same_subject and not forest.child(verb, "advcl", "xcomp")
    return same_subject or (same_verb and detail.head.tag == "VBG" and not marks)


def _phrase_can_move(things: Things, detail: Unit, verb: Unit, same_verb: bool) -> bool:
    forest = things.forest
    answer = _setting(forest, detail)
    if answer and answer.kind in _settings(forest, verb):
        return False
    if answer and answer.kind == "date" and clauses.tense(forest, verb) == "perfect":
        return clauses.tense(forest, forest.parents[detail]) != "past"  # never "has died yesterday"
    dated = [
        u
        for u in forest.phrase(verb)
        if u.kind is UnitKind.DATE
        and u in forest.parents
        and not any(a.label in {"relcl", "acl", "appos"} for a in forest.ancestors(u))
    ]
    if (
        answer
        and answer.kind == "date"
        and any(
            not dates_differ(things.likeness, answer.value, u)
            and (own := _setting(forest, u) or _setting(forest, forest.parents[u]))
            and own.kind == "date"
            for u in dated
        )
    ):
        return False
    # The particle of "taken off" is the preposition of "took them off the ship", less its noun.
    if any(unit.head.norm == detail.head.norm for unit in forest.children(verb, "prt", "advmod")):
        return False
    value = forest.child(detail, "pobj")
    # "From a deep crevasse" gives its news to the other crevasse, by a noun merge.
    if value and any(
        twin.source == verb.source
        for twin in (*things.partners(value), *things.likeness.twins.get(value, ()))
    ):
        return False
    if detail.label == "npadvmod":
        return detail.kind is UnitKind.DATE
    near = (
        forest.phrase(verb) if detail.head.norm in _FREE_STANDING else forest.children(verb, "prep")
    )
    repeated = any(unit.head.norm == detail.head.norm for unit in near)
    if detail.head.norm in _FREE_STANDING and not is_on_main_line(forest, verb):
        return False
    if same_verb:
        return not repeated or bool(answer)
    return not repeated and (
        detail.head.norm in _FREE_STANDING
        or (detail.head.norm in _CIRCUMSTANCES and detail.index > forest.parents[detail].index + 1)
        or bool(answer and answer.kind in _WHEN_AND_WHERE)
    )
