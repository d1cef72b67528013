"""The stretches that a cut may take: those the critic would, and those that the drafter did."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.bonds.required import is_required
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.clauses import is_negated, is_verb
from copyfuse.editing.graph.model import Arc, Forest, Gap, Unit, UnitKind
from copyfuse.editing.graph.phrases import mark_before
from copyfuse.editing.graph.vocabulary import HEDGES
from copyfuse.editing.proposals.tiling import tile
from copyfuse.editing.wording.mending import conjunction_for
from copyfuse.language.speakers import SAYING
from copyfuse.models.critic_readings import Cuts
from copyfuse.models.drafter import Drafter
from copyfuse.models.notation import Task, request
from copyfuse.text.sentence import SUBJECTS
from copyfuse.text.word_lists import word_set

SHORT_CUT = "short cut"  # saved with the editor's pins
# The least chance at which a gap is proposed: if drafted, if not, and if it overrides the parse.
_DRAFTED, _USUAL, _AGAINST_THE_PARSE = 0.003, 0.008, 0.1
_SHARES = (0.75, 0.6, 0.45)  # asked for all at once, so that a new limit never waits for drafts
_SENTENCES_REMEMBERED = 64
_ORDERING = word_set(
    "appear arrange be bring call get have keep leave list place put rank remain seem set sort stay"
)
# Of the dependents that a cut word leaves behind, the one that takes its place.
_HEIRS = ("conj", "ccomp", "xcomp", "appos", "pobj", "pcomp", "attr", "acomp", "dobj", "acl")


@lru_cache(_SENTENCES_REMEMBERED)
def drafted_gaps(drafter: Drafter, forest: Forest) -> frozenset[tuple[Unit, ...]]:
    """For a forest of one sentence."""
    requests = (request(Task.CUT, [forest.sentences[0].text], share) for share in _SHARES)
    texts = {draft.text for draft in drafter.draft(*requests)}
    return frozenset(gap for text in texts for gap in gaps_left_by(forest, text))


def gaps_left_by(forest: Forest, text: str) -> list[tuple[Unit, ...]]:
    """None if the text does anything but delete."""
    kept = ordering.units if (ordering := tile(forest, text)) else []
    if not kept or kept != sorted(kept, key=lambda unit: unit.index):
        return []
    return [tuple(run) for stays, run in groupby(forest.units, kept.__contains__) if not stays]


def propose_gaps(
    forest: Forest, source: int, cuts: Cuts, drafted: Set[tuple[Unit, ...]]
) -> Iterator[Gap]:
    sentence = forest.whole_sentence(source)
    sound = dict.fromkeys(_always_grammatical(forest, source))
    likely = (tuple(sentence[a : z + 1]) for a, z in np.argwhere(cuts.gaps >= _DRAFTED).tolist())
    for units in dict.fromkeys((*likely, *sound)):
        chance = float(cuts.gaps[sentence.index(units[0]), sentence.index(units[-1])])
        is_drafted = units in drafted
        if len(units) == len(sentence) or not (is_drafted or chance >= _USUAL or units in sound):
            continue
        if _brings_twins_together(forest, units) or _leaves_a_list_open(forest, units):
            continue
        arcs = tuple(_short_cuts(forest, units))
        tops = [u for u in units if u in forest.parents and forest.parents[u] not in units]
        spared = tuple(unit for unit in tops if is_required(forest, unit))
        is_bold = bool(arcs or spared) and units not in sound
        if is_bold and (
            chance < _AGAINST_THE_PARSE
            or _frees_a_claim(forest, units, arcs)
            or any(_is_under_guard(forest, unit) for unit in (tops if arcs else spared))
        ):
            continue
        yield Gap(units, chance, arcs, spared, is_drafted)


def _always_grammatical(forest: Forest, source: int) -> Iterator[tuple[Unit, ...]]:
    """So that the editor can cut "(the mayor,) Ruiz", "A, (B) and C", "a car (that was) sold"."""
    for unit in forest.whole_sentence(source):
        if unit.label == "appos" and unit.kind is UnitKind.NAME:
            before = [u for u in forest.phrase(forest.parents[unit]) if u.index < unit.index]
            role = tuple(u for u in before if u not in forest.phrase(unit))
            if role and all(u.kind is UnitKind.WORD for u in role) and _is_one_run(role):
                yield role
        elif unit.label == "conj" and not is_verb(unit) and forest.child(unit, "conj"):
            later = forest.children(unit, "conj", "cc")
            rest = {part for each in later for part in forest.phrase(each)}
            item = tuple(part for part in forest.phrase(unit) if part not in rest)
            if _is_one_run(item) and mark_before(item[0]) == ",":
                yield item
        elif opens_in_order_to(unit):
            yield forest.units[unit.index], forest.units[unit.index + 1]
        elif unit.label == "relcl":
            opening = tuple(forest.phrase(unit)[:2])
            if [u.label for u in opening] == ["nsubjpass", "auxpass"] and _is_one_run(opening):
                yield opening


def opens_in_order_to(unit: Unit) -> bool:
    """Before a verb it means just what "to" does, unless something is being put in order."""
    words = unit.sentence.words[unit.head.index : unit.head.index + 3]
    if [word.norm for word in words] != ["in", "order", "to"] or words[2].tag != "TO":
        return False
    verbs = (word for word in unit.sentence.words[: unit.head.index] if word.pos in {"VERB", "AUX"})
    return len(unit.words) == 1 and all(verb.lemma not in _ORDERING for verb in [*verbs][-1:])


def _brings_twins_together(forest: Forest, gone: Sequence[Unit]) -> bool:
    """As in "said that (it was late, and) that it was shut"."""
    before, after = gone[0].index - 1, gone[-1].index + 1
    if before < 0 or after == len(forest.units):
        return False
    return forest.units[before].text == forest.units[after].text


def _leaves_a_list_open(forest: Forest, gone: Sequence[Unit]) -> bool:
    """Whether "A, B (and C)" would have no "and", as one moves up only between like items."""
    kept = set(forest.units) - set(gone)
    for conjunction in (unit for unit in gone if unit.label == "cc"):
        item = forest.parents.get(conjunction)
        if item and item in kept and item.label == "conj" and forest.parents[item] in kept:
            opening = next(unit for unit in forest.phrase(item) if unit in kept)
            others = (*forest.children(item, "conj"), *forest.children(forest.parents[item], "cc"))
            is_last = kept.isdisjoint(others) and mark_before(opening) == ","
            if is_last and not conjunction_for(forest, opening, kept):
                return True
    return False


def _is_one_run(units: Sequence[Unit]) -> bool:
    return units[-1].index - units[0].index == len(units) - 1


def _is_under_guard(forest: Forest, argument: Unit) -> bool:
    """The parse is not overruled about a speaker, a condition, a comparison or what is denied."""
    head = forest.parents[argument]
    if is_negated(forest, head) or (argument.label in SUBJECTS and head.head.lemma in SAYING):
        return True
    holders = (unit for unit in forest.ancestors(argument) if unit in forest.parents)
    return any(safeguards.is_firm(forest, u) or safeguards.is_careful(forest, u) for u in holders)


def _short_cuts(forest: Forest, gone: Sequence[Unit]) -> Iterator[Arc]:
    """Arcs for the words that would be left without a head."""
    orphans: dict[Unit | None, list[Unit]] = {}
    for unit in forest.whole_sentence(gone[0].source):
        if unit not in gone and forest.parents.get(unit) in gone:
            above = next((u for u in forest.ancestors(unit) if u not in gone), None)
            orphans.setdefault(above, []).append(unit)
    for above, units in orphans.items():
        heir = min(units, key=lambda unit: (*_HEIRS, unit.label).index(unit.label))
        yield Arc(ArcKind.NOVEL if above else ArcKind.ROOT, above, heir, SHORT_CUT)
        yield from (Arc(ArcKind.NOVEL, heir, u, SHORT_CUT) for u in units if u is not heir)


def _frees_a_claim(forest: Forest, gone: Sequence[Unit], arcs: Sequence[Arc]) -> bool:
    """Whether what stays would come out from under a speaker, a hedge or a "not", or go under."""
    for orphan in (arc.dependent for arc in arcs):
        if safeguards.is_firm(forest, orphan) or safeguards.is_careful(forest, orphan):
            return True
        line = [orphan, *forest.ancestors(orphan)]
        for below, holder in pairwise(line):
            if holder not in gone:
                break
            near = [unit for unit in forest.children(holder) if unit in gone]
            is_inside = below.label in {"ccomp", "xcomp", "pcomp"}
            qualifies = holder.head.lemma in SAYING or holder.head.norm in HEDGES
            if is_inside and (qualifies or any(safeguards.is_firm(forest, u) for u in near)):
                return True
    return False
