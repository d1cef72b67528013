"""Two reports of one event: keep one as the frame, and move the other's new details into it."""

from collections.abc import Iterator
from itertools import product, takewhile

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import is_close_knit, is_required
from copyfuse.editing.graph.likeness import ALIKE
from copyfuse.editing.graph.model import Ordering, Unit, UnitKind
from copyfuse.editing.graph.predicates import main_claim, roles
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.tiling import marks_before

_MOST_GRAFTS = 5
_DETAILS = {"prep", "npadvmod", "appos", "relcl", "acl", "advcl", "conj"}
_BEFORE_A_NOUN = {*BEFORE_A_NOUN, "nummod"}


def repeats(identities: Identities, source: int, other: int) -> set[Unit]:
    """The optional phrases of one sentence that only say again what the other says."""
    forest, likeness = identities.forest, identities.likeness
    found: set[Unit] = set()
    for unit in forest.whole_sentence(source):
        facts = likeness.facts_in(unit)
        is_optional = unit in forest.parents and not (
            is_required(forest, unit) or is_close_knit(forest, unit)
        )
        is_detail = unit.label in _DETAILS and unit.head.norm != "of"
        if (
            is_optional
            and is_detail
            and facts
            and all(identities.is_said_in(u, other) for u in facts)
        ):
            found.update(forest.phrase(unit))
            if unit.label == "conj":
                found.update(forest.children(forest.parents[unit], "cc"))
    return found


def by_grafting(identities: Identities, one: int, other: int) -> Iterator[Ordering]:
    for (frame, donor), late in product(((one, other), (other, one)), (False, True)):
        if ordering := _Grafting(identities, frame, donor, late=late).ordering():
            yield ordering


class _Grafting:
    """`late` puts a verb's new details at the end of its clause, and not before its asides."""

    def __init__(self, identities: Identities, frame: int, donor: int, *, late: bool) -> None:
        self._identities, self._forest = identities, identities.forest
        self._frame, self._donor, self._late = frame, donor, late
        self._before: dict[Unit, list[Unit | str]] = {}
        self._after: dict[Unit, list[list[Unit | str]]] = {}
        self._replaced: dict[Unit, list[Unit]] = {}

    def ordering(self) -> Ordering | None:
        forest = self._forest
        ours, theirs = forest.tops[self._frame], forest.tops[self._donor]
        news = main_claim(forest, theirs)
        self._pair(news, self._counterpart(news) or main_claim(forest, ours))
        said, known = (clauses.attribution(forest, top) for top in (theirs, ours))
        if said and known and said.cue is theirs:
            self._pair(theirs, known.cue, said.claim)
        elif said and said.cue is theirs:
            source = [unit for unit in forest.phrase(theirs) if unit not in forest.phrase(news)]
            self._after.setdefault(forest.phrase(ours)[-1], []).append([",", *source])
        if sum(map(len, self._after.values())) + len(self._before) > _MOST_GRAFTS:
            return None
        items: list[Unit | str] = []
        frame = forest.phrase(ours)
        for unit, following in zip(frame, [*frame[1:], None], strict=True):
            items += [*self._before.get(unit, ()), *self._replaced.get(unit, (unit,))]
            added = sorted(self._after.get(unit, ()), key=lambda graft: graft[0] == ",")
            items += (item for graft in added for item in graft)
            disturbed = added or unit in self._replaced
            if following and (disturbed or following in (*self._before, *self._replaced)):
                items += marks_before(following) or [","] * any(g[0] == "," for g in added)
        units = [item for item in items if isinstance(item, Unit)]
        return Ordering(tuple(items)) if units and len(set(units)) == len(units) else None

    def _counterpart(self, unit: Unit) -> Unit | None:
        identities, likeness = self._identities, self._identities.likeness
        frame = self._forest.whole_sentence(self._frame)
        if unit in identities.nouns:
            chances = {u: identities.chance(u, unit) for u in frame if u in identities.nouns}
            if likely := [noun for noun, chance in chances.items() if chance >= LIKELY]:
                return max(likely, key=lambda noun: (not clauses.is_pronoun(noun), chances[noun]))
        same = (
            u
            for u in frame
            if u in likeness.twins.get(unit, ()) or unit in likeness.twins.get(u, ())
        )
        alike = (
            u for u in frame if u.head.pos == unit.head.pos and likeness.cosine(u, unit) >= ALIKE
        )
        return next(same, None) or next(alike, None)

    def _pair(self, silent: Unit, host: Unit, *skipped: Unit) -> None:
        """Move to `host` what hangs from its twin and is new."""
        forest, likeness = self._forest, self._identities.likeness
        if clauses.is_pronoun(host) and not clauses.is_pronoun(silent):
            self._replaced[host] = forest.phrase(silent)
            return
        if silent.kind is not UnitKind.WORD and likeness.terms[host] < likeness.terms[silent]:
            self._replaced[host] = [silent]
        theirs, ours = roles(forest, silent), roles(forest, host)
        by_role = {unit: ours[role] for role, unit in theirs.items() if role in ours}
        for child in forest.children(silent):
            noun = forest.child(child, "pobj") if child.label in {"prep", "agent"} else child
            facts = likeness.facts_in(child)
            if child in skipped or all(self._identities.is_said_in(u, self._frame) for u in facts):
                continue
            twin = self._counterpart(noun or child) or by_role.get(noun or child)
            if twin and child.label not in _BEFORE_A_NOUN:
                self._pair(noun or child, twin)
            else:
                self._graft(child, host)

    def _graft(self, detail: Unit, host: Unit) -> None:
        forest = self._forest
        gone = repeats(self._identities, self._donor, self._frame)
        words = [unit for unit in forest.phrase(detail) if unit not in gone or unit is detail]
        phrase = forest.phrase(host)
        if detail.label in _BEFORE_A_NOUN:
            bound = takewhile(
                lambda u: u.label in {"compound", "nmod"}, phrase[: phrase.index(host)][::-1]
            )
            self._before.setdefault([host, *bound][-1], []).extend(words)
            return
        opens = detail.index < forest.parents[detail].index and len(words) > 4
        joint = [","] if opens or marks_before(forest.phrase(detail)[0]) else []
        if detail.label == "conj":
            joint = ["and"]
        tail = phrase[phrase.index(host) + 1 :]
        if not (self._late and clauses.is_verb(host)) and not (joint and clauses.is_verb(host)):
            tail = list(takewhile(lambda unit: not marks_before(unit), tail))
        self._after.setdefault([host, *tail][-1], []).append([*joint, *words])
