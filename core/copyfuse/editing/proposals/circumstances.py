"""The times, places and amounts that go with a verb, and which of two verbs' clash."""

from typing import NamedTuple

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.likeness import Likeness
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.language.dates import dates_differ
from copyfuse.text.sentence import PLACE_ENTITIES

_MANY_USES = {"in", "at", "on", "for", "with"}
_WHEN_AND_WHERE = {"date", "hour", "place"}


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


def clashes_between(likeness: Likeness, one: Unit, other: Unit) -> list[tuple[Unit, Unit]]:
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
        return not dates_differ(likeness.terms[one], likeness.terms[other])
    ours, theirs = (
        {t for u in likeness.forest.phrase(value) if u in likeness.twins for t in likeness.terms[u]}
        for value in (one, other)
    )
    return bool(ours & theirs) or likeness.says(one, other) or not ours or not theirs
