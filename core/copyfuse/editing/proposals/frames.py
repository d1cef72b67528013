"""The orderings for "use this report as the frame": it stays whole, and takes the other's news."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product, takewhile

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import is_close_knit, is_required
from copyfuse.editing.graph.likeness import ALIKE
from copyfuse.editing.graph.model import Ordering, Unit, UnitKind
from copyfuse.editing.graph.predicates import main_claim, roles
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN, HEDGES
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.editing.proposals.seams import (
    COMMA,
    Joint,
    Seam,
    closed_after,
    ordering_of,
    seams_of,
    set_in,
    swapped,
    without,
)
from copyfuse.editing.proposals.tiling import marks_before

_MOST_WAYS = 6  # each costs a parse and a reading by the critic
_SELECTIONS_REMEMBERED = 8
_PERHAPS_NEW = 0.1  # a repeat takes one click to cut, and a lost detail may never be missed
_SAME_ROLE = 0.3  # beside a chance
_SHORT = 4  # units
_DETAILS = {"prep", "agent", "npadvmod", "appos", "relcl", "acl", "advcl", "advmod", "conj"}
_PREMODIFIERS = {*BEFORE_A_NOUN, "nummod"}
_COMPLETING = {"prt", "dobj", "dative", "oprd", "acomp", "attr", "xcomp"}


@dataclass(frozen=True, slots=True)
class _Step:
    """One piece of news going into the frame."""

    news: Sequence[Unit]
    take: Callable[[Sequence[Seam]], list[Seam]]
    turn: int  # the lowest first. Of two set in at one place, the later ends up in front.


# The turns, by where a step puts its words.
_LAST, _SET_OFF, _RUN_ON, _IN_FRONT, _INSTEAD = range(5)


@lru_cache(_SELECTIONS_REMEMBERED)
def frames(identities: Identities) -> dict[int, tuple[Ordering, ...]]:
    """For each of two reports of one event, the ways to build on it, the fullest first."""
    if len(identities.forest.tops) != 2 or not identities.may_retell(0, 1):
        return {}
    return {source: _Framing(identities, source).ways() for source in (0, 1)}


class _Framing:
    def __init__(self, identities: Identities, frame: int) -> None:
        self._identities, self._likeness = identities, identities.likeness
        self._forest = forest = identities.forest
        self._frame, self._donor = frame, 1 - frame
        self._ours, self._theirs = forest.whole_sentence(frame), forest.whole_sentence(1 - frame)
        self._claim = main_claim(forest, forest.tops[frame])
        self._news = main_claim(forest, forest.tops[1 - frame])
        self._nouns = set(identities.nouns)
        self._hosts = self._paired()

    def ways(self) -> tuple[Ordering, ...]:
        """With every step, and then without each in turn, in case that one is unsound."""
        clause_steps = [*self._new_clause()]
        steps, taken = clause_steps[:1], {u for step in clause_steps[:1] for u in step.news}
        for step in (*self._attribution(), *self._details()):
            if taken.isdisjoint(step.news):
                steps.append(step)
                taken.update(step.news)
        chosen = [steps, *([other, *steps[1:]] for other in clause_steps[1:])]
        spare = sorted(steps, key=lambda step: len(step.news))
        chosen += ([step for step in steps if step is not out] for out in spare)
        return tuple(dict.fromkeys(map(self._written, [*chosen[: _MOST_WAYS - 1], []])))

    def _written(self, steps: Sequence[_Step]) -> Ordering:
        seams = _seams(self._ours)
        for step in sorted(steps, key=lambda step: (step.turn, -step.news[0].index)):
            seams = step.take(seams)
        return ordering_of(seams, ())

    def _is_new(self, unit: Unit) -> bool:
        if unit not in self._likeness.twins or self._likeness.is_said_in(unit, self._frame):
            return False
        if unit.head.norm in HEDGES:
            return True
        is_like = self._likeness.resemblance(unit, self._frame) >= ALIKE
        return self._identities.newness(unit, self._frame) >= (LIKELY if is_like else _PERHAPS_NEW)

    def _has_news(self, head: Unit) -> bool:
        return any(map(self._is_new, self._forest.phrase(head)))

    def _paired(self) -> dict[Unit, Unit]:
        """Each noun and verb of the other report that the frame has too, with the frame's."""
        scores = {pair: self._fit(*pair) for pair in product(self._theirs, self._ours)}
        hosts: dict[Unit, Unit] = {}
        for unit, own in sorted(filter(scores.get, scores), key=lambda pair: -scores[pair]):
            if unit not in hosts and own not in hosts.values():
                hosts[unit] = own
        return hosts

    def _fit(self, unit: Unit, own: Unit) -> float:
        """The critic's reading of who is who is too loose alone, so the words must agree too."""
        identities, likeness = self._identities, self._likeness
        twins = likeness.twins
        are_twins = own in twins.get(unit, ()) or unit in twins.get(own, ())
        are_alike = are_twins or likeness.cosine(unit, own) >= ALIKE
        in_one_role = _SAME_ROLE * (own.label == unit.label)
        if _is_a_main_verb(unit) and _is_a_main_verb(own):
            are_claims = (unit, own) == (self._news, self._claim)
            may_be = are_twins or (are_alike and are_claims and not self._is_new(unit))
            is_the_word = are_claims and unit.head.lemma == own.head.lemma != "be"
            is_a_pair = is_the_word or (may_be and self._share_a_role(unit, own))
            return (1 + are_twins + in_one_role) * is_a_pair
        if not {unit, own} <= self._nouns or clauses.is_pronoun(unit):
            return 0.0
        chance = identities.chance(own, unit)
        one_names = (unit.kind is UnitKind.NAME) != (own.kind is UnitKind.NAME)
        if clauses.is_pronoun(own):  # any but the subject has a noun of its own to lean on
            tops = (self._claim, self._forest.tops[self._frame])
            is_a_subject = any(own is clauses.subject(self._forest, verb) for verb in tops)
            return chance * (is_a_subject and chance >= LIKELY)
        if not ((chance >= LIKELY and (are_alike or one_names)) or (chance and are_twins)):
            return 0.0
        parents = self._forest.parents
        has_one_head = unit in parents and parents.get(own) in twins.get(parents[unit], ())
        return chance + (are_twins or has_one_head) + in_one_role

    def _share_a_role(self, verb: Unit, own: Unit) -> bool:
        """Or else they are two deeds, however alike the words."""
        theirs, ours = roles(self._forest, verb), roles(self._forest, own)
        shared = {"agent", "patient"} & theirs.keys() & ours.keys()
        pairs = [(theirs[role], ours[role]) for role in shared]
        return not pairs or any(
            self._identities.chance(*pair) >= LIKELY or self._likeness.says(*pair) for pair in pairs
        )

    def _new_clause(self) -> Iterator[_Step]:
        """A main verb that the frame lacks: as "…, which …", "… and …" or a clause of its own."""
        forest, verb = self._forest, self._news
        if self._is_retold(verb) or not self._has_news(verb):
            return
        opening = read_opening(forest, forest.tops[self._donor])
        subject = opening.subject if opening.is_one_clause and not opening.said else None
        noun = self._host_of_a_subject(subject) if subject else None
        if not (subject and noun) or self._ends_in_the_object(noun):
            repeats_the_frame = self._claim in self._hosts.values()
            for joint in () if repeats_the_frame else ((";",), (",", "and")):
                yield self._set_in(self._trimmed(self._theirs), self._ours[-1], joint, _LAST)
            return
        later = [unit for unit in self._theirs if unit.index > forest.phrase(subject)[-1].index]
        words = self._trimmed(later)
        for head in opening.fronted:
            if self._has_news(head) and not self._is_paired(head):
                words += self._trimmed(forest.phrase(head))
        relative = (",", "who" if self._identities.is_a_person(noun) else "which")
        yield self._set_in(words, forest.phrase(noun)[-1], relative, _SET_OFF)
        if noun is clauses.subject(forest, self._claim):
            yield self._set_in(words, self._end_of_clause(self._claim), ("and",), _LAST)

    def _ends_in_the_object(self, noun: Unit) -> bool:
        """Then the clause would seem to be on that: "a fire at a mill, which gutted a mill"."""
        forest, last = self._forest, self._forest.phrase(noun)[-1]
        objects = forest.children(self._news, "dobj")
        return last is not noun and any(self._hosts.get(unit) is last for unit in objects)

    def _is_retold(self, verb: Unit) -> bool:
        """The "is expected" of "is expected to direct" goes with "direct"."""
        helped = self._forest.children(verb, "xcomp")
        return verb in self._hosts or any(map(self._is_retold, helped))

    def _host_of_a_subject(self, subject: Unit) -> Unit | None:
        if not clauses.is_pronoun(subject):
            return self._hosts.get(subject)
        return next(iter(self._identities.antecedents(subject, LIKELY)), None)

    def _attribution(self) -> Iterator[_Step]:
        """A "police said" that only the other report has."""
        forest = self._forest
        said = clauses.attribution(forest, forest.tops[self._donor])
        is_retold = self._is_retold(self._news)
        if said and is_retold and not clauses.attribution(forest, forest.tops[self._frame]):
            claim = forest.phrase(said.claim) if said.cue not in forest.parents else ()
            news = [unit for unit in forest.phrase(said.cue) if unit not in claim]
            if said.speaker not in self._hosts or self._has_news(said.cue):
                yield self._set_in(_seams(news), self._ours[-1], COMMA, _LAST)

    def _details(self) -> Iterator[_Step]:
        """From the top down, so that a phrase comes before its own parts."""
        forest = self._forest
        for unit in sorted(self._hosts, key=lambda unit: len(forest.ancestors(unit))):
            host = self._hosts[unit]
            if clauses.is_noun(unit):
                yield from self._naming(unit, host)
            for child in forest.children(unit, *_DETAILS):
                if self._has_news(child) and not self._is_paired(child):
                    yield self._detail(child, host)

    def _is_paired(self, detail: Unit) -> bool:
        """Then it is not moved whole, as "by Friday afternoon" is not beside "by afternoon"."""
        forest, terms = self._forest, self._likeness.terms
        core, host = forest.child(detail, "pobj") or detail, self._hosts.get(forest.parents[detail])
        ours = forest.children(host, "prep") if host else []
        alike = (own for own in ours if own.head.norm == detail.head.norm)
        rivals = (noun for own in alike for noun in forest.children(own, "pobj"))
        return core in self._hosts or any(terms[core] & terms[noun] for noun in rivals)

    def _naming(self, noun: Unit, host: Unit) -> Iterator[_Step]:
        """The words up to the noun: its name, its title, its adjectives."""
        forest, twins = self._forest, self._likeness.twins
        ours, theirs = ([u for u in forest.phrase(n) if u.index <= n.index] for n in (host, noun))
        if not (any(map(self._is_new, theirs)) or clauses.is_pronoun(host)):
            return
        is_a_name, is_named = (unit.kind is UnitKind.NAME for unit in (noun, host))
        tells_more = any(
            unit in twins and not self._identities.is_said_in(unit, self._donor) for unit in ours
        )
        if is_a_name != is_named and not clauses.is_pronoun(host):
            name, description = (theirs, host) if is_a_name else (ours, noun)
            is_titled_so = any(self._likeness.says(unit, description) for unit in name)
            is_bound = any(u.label == "poss" or forest.child(u, "conj") for u in (noun, host))
            if is_titled_so or is_bound:
                return
            if is_a_name:
                yield self._named(noun, host, theirs)
            else:
                yield self._set_in(self._trimmed(forest.phrase(noun)), host, COMMA, _RUN_ON)
        elif clauses.is_pronoun(host) or (self._is_new(noun) and not tells_more):
            yield _Step(theirs, partial(swapped, ours=ours, theirs=_seams(theirs)), _INSTEAD)
        elif is_a_name and len(ours) > 1:  # one title is enough
            if len(theirs) > len(ours):
                yield _Step(theirs, partial(swapped, ours=ours, theirs=_seams(theirs)), _INSTEAD)
        else:
            yield from self._described(noun, host, ours, theirs, tells_more=tells_more)

    def _described(
        self, noun: Unit, host: Unit, ours: list[Unit], theirs: list[Unit], *, tells_more: bool
    ) -> Iterator[_Step]:
        forest = self._forest
        modifiers = (head for head in forest.children(noun, *_PREMODIFIERS) if head in theirs)
        news = [unit for head in modifiers if self._has_news(head) for unit in forest.phrase(head)]
        if not (tells_more or forest.child(host, "det", "poss")):  # "in prison", "in a new jail"
            yield _Step(theirs, partial(swapped, ours=ours, theirs=_seams(theirs)), _INSTEAD)
        elif news:
            own = [unit for unit in forest.children(host, *BEFORE_A_NOUN) if unit in ours]
            first = forest.phrase(own[0])[0] if own else host
            take = partial(swapped, ours=[first], theirs=[*_seams(news), ((), first)])
            yield _Step(news, take, _IN_FRONT)

    def _named(self, noun: Unit, host: Unit, name: list[Unit]) -> _Step:
        """ "Ana Ruiz, a young climber, …", or "Ana Ruiz, a student and a young climber, …"."""
        forest = self._forest
        first, last = (forest.phrase(host)[at] for at in (0, -1))
        own = [head for head in forest.children(noun, "appos") if self._has_news(head)][:1]
        news = [*name, *(unit for head in own for unit in forest.phrase(head))]
        words = [*_seams(news), (("and",) if own else COMMA, first)]
        return _Step(
            news, lambda seams: closed_after(swapped(seams, [first], words), last), _IN_FRONT
        )

    def _detail(self, detail: Unit, host: Unit) -> _Step:
        forest, words = self._forest, self._trimmed(self._forest.phrase(detail))
        head, first = forest.parents[detail], forest.phrase(detail)[0]
        if detail.label == "conj":
            return self._set_in(words, self._end_of(host), ("and",), _RUN_ON)
        if detail.label == "advmod" and head.follows(detail):
            take = partial(swapped, ours=[host], theirs=[*words, ((), host)])
            return _Step([unit for _, unit in words], take, _IN_FRONT)
        is_long = len(words) > _SHORT
        is_aside = is_long if detail.index < head.index else bool(marks_before(first))
        if is_aside or (host.kind is UnitKind.NAME and detail.label == "relcl"):
            is_of_a_verb = clauses.is_verb(host)
            after = self._end_of_clause(host) if is_of_a_verb else forest.phrase(host)[-1]
            return self._set_in(words, after, COMMA, _SET_OFF)
        # At the end of a long clause, a short phrase would seem to belong to its last verb.
        end, core = self._end_of(host), self._end_of(host, _COMPLETING)
        between = self._ours[self._ours.index(core) + 1 : self._ours.index(end) + 1]
        was_early = first.follows(self._end_of(head, _COMPLETING)) and core is not host
        is_early = not is_long and (was_early or any(map(_is_a_main_verb, between)))
        return self._set_in(words, core if is_early else end, (), _RUN_ON)

    def _end_of(self, host: Unit, labels: set[str] | None = None) -> Unit:
        """Of what runs on from it, up to a comma or a second verb that is joined to it."""
        forest = self._forest
        later = (child for child in forest.children(host) if child.index > host.index)
        own = takewhile(
            lambda u: u.label in labels if labels else u.label not in ("cc", "conj"), later
        )
        units = (unit for child in own for unit in forest.phrase(child))
        return [host, *takewhile(lambda unit: not marks_before(unit), units)][-1]

    def _end_of_clause(self, verb: Unit) -> Unit:
        said = clauses.attribution(self._forest, verb)
        speaking = self._forest.phrase(said.cue) if said and said.cue is not verb else ()
        return [unit for unit in self._forest.phrase(verb) if unit not in speaking][-1]

    def _trimmed(self, units: Sequence[Unit]) -> list[Seam]:
        """Without the phrases inside it that only say again what the frame says."""
        forest, twins = self._forest, self._likeness.twins
        repeats = {
            unit
            for head in units
            if head.label in _DETAILS - {"conj", "advmod", "appos"}
            and forest.parents[head] in units
            if not (is_required(forest, head) or is_close_knit(forest, head))
            if (facts := self._likeness.facts_in(head)) and all(twins[fact] for fact in facts)
            for unit in forest.phrase(head)
        }
        return without(forest, _seams(units), repeats)

    @staticmethod
    def _set_in(words: list[Seam], after: Unit, opens: Joint, turn: int) -> _Step:
        take = partial(set_in, after=after, new=words, opens=opens, closes=COMMA * ("," in opens))
        return _Step([unit for _, unit in words], take, turn)


def _seams(units: Sequence[Unit]) -> list[Seam]:
    return seams_of(Ordering(tuple(units)))


def _is_a_main_verb(unit: Unit) -> bool:
    return clauses.is_verb(unit) and unit.label not in {"amod", "aux", "auxpass", "prep"}
