"""What no plan may do, however well it scores. Each guard gives its reason in an editor's words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.bonds.narrowing import is_conditional
from copyfuse.editing.graph.choices import ArcKey, ArcKind
from copyfuse.editing.graph.describe import phrase_of
from copyfuse.editing.graph.labels import COORDINATING, STOPS, Join, Merge
from copyfuse.editing.graph.model import Arc, Disagreement, Forest, Objection, Unit, UnitKind
from copyfuse.editing.graph.predicates import differ_on_whether, is_asserted
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.graph.vocabulary import SAYING
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.claims import MOST_REWORDED, Claims
from copyfuse.editing.proposals.events import only_sounds_like
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.text.sentence import FINITE

_SURE_OF_A_PRONOUN, _SURE_OF_A_NOUN = 0.7, 0.35
_NEED_NO_ARTICLE = {"compound", "nmod", "appos", "conj"}
_FIRM = (safeguards.negates, safeguards.hedges, safeguards.counts, is_conditional)


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that is known of one ordering."""

    identities: Identities
    disagreements: tuple[Disagreement, ...]
    tree: Tree
    claims: Claims
    arcs: tuple[Arc, ...]
    alignment: Alignment | None  # None for the safe join, which is not parsed

    @property
    def forest(self) -> Forest:
        return self.tree.forest

    @property
    def joins(self) -> list[Arc]:
        return [arc for arc in self.arcs if arc.kind is ArcKind.JOIN]


def no_fact_is_left_out(found: Evidence) -> Iterator[Objection]:
    claims = found.claims
    too_many = claims.reworded if len(claims.reworded) > MOST_REWORDED else []
    for unit in (*claims.unfilled, *claims.lost, *too_many)[:1]:
        yield Objection(f"it would leave out “{phrase_of(unit)}”")


def negations_hedges_and_figures_stay_with_their_words(found: Evidence) -> Iterator[Objection]:
    forest, tree = found.forest, found.tree
    for unit in found.claims.silent:
        head = forest.parents.get(unit)
        is_firm = head and (unit.head.tag == "MD" or any(bond(forest, unit) for bond in _FIRM))
        twins = found.claims.retold.get(unit, ())
        is_shared = unit.head.tag == "MD" and twins and found.joins  # "will come and see"
        is_replaced = any(tree.parents.get(twin) is head for twin in twins)
        if head and is_firm and head in tree.places and not (is_shared or is_replaced):
            yield Objection(f"it would part “{unit.text}” from “{head.text}”")
    for unit in tree.units:
        head = forest.parents.get(unit)
        if (
            head in tree.places
            and safeguards.negates(forest, unit)
            and tree.parents.get(unit) is not head
        ):
            yield Objection(f"it would part “{unit.text}” from “{head.text}”")


def only_like_events_merge(found: Evidence) -> Iterator[Objection]:
    """Not a deed and its denial, a fact and a fear, or two reports that disagree."""
    forest = found.forest
    disputed = {
        unit
        for clash in found.disagreements
        for side in (clash.one, clash.other)
        for unit in (side, *forest.ancestors(side))
        if unit.head.lemma not in SAYING
    }
    for claim in found.claims.merges:
        one, other = claim.spoken, claim.other
        if claim.kind is Merge.EVENT and (
            {one, other} <= disputed
            or _differ(forest, one, other)
            or only_sounds_like(found.identities.likeness, one, other)
        ):
            reason = f"“{one.text}” and “{other.text}” do not tell the same thing"
            yield Objection(reason, frozenset({ArcKey.merge(one.span, other.span)}))


def _differ(forest: Forest, spoken: Unit, silent: Unit) -> bool:
    if clauses.is_negated(forest, spoken) != clauses.is_negated(forest, silent):
        return True
    if {spoken.head.lemma, silent.head.lemma} <= SAYING:
        return False
    is_only_claimed = silent.label in {"ccomp", "xcomp"} and not is_asserted(forest, silent)
    return (
        differ_on_whether(forest, spoken, silent)
        or clauses.hedges(forest, spoken) != clauses.hedges(forest, silent)
        or (is_only_claimed and is_asserted(forest, spoken))
    )


def an_uncertain_reference_waits_for_the_editor(found: Evidence) -> Iterator[Objection]:
    for claim in found.claims.merges:
        earlier, later = sorted((claim.spoken, claim.other), key=lambda unit: unit.index)
        # Two reports have their own words for one thing, and the critic reads for that.
        is_checked = claim.fills_a_gap and not found.identities.may_retell(
            earlier.source, later.source
        )
        needed = _SURE_OF_A_NOUN * is_checked
        if clauses.is_pronoun(later) and claim.fills_a_gap:
            needed = _SURE_OF_A_PRONOUN
        if not claim.chance or claim.chance < needed:
            key = ArcKey.merge(earlier.span, later.span)
            resting = [join.key for join in found.joins] if claim.chance else []
            reason = f"“{phrase_of(later)}” may not mean “{phrase_of(earlier)}”"
            yield Objection(reason, frozenset({key, *resting}))


def each_claim_keeps_its_speaker(found: Evidence) -> Iterator[Objection]:
    """And none gains one, unless both reports tell that event.

    An aside inside a claim may still be read as the writer's own, so the editor can ask for it.
    """
    forest, alignment = found.forest, found.alignment
    merged = {claim.spoken for claim in found.claims.merges if claim.kind is Merge.EVENT}
    for join in found.joins if alignment else ():
        assert alignment and join.head
        is_aside = join.label not in COORDINATING
        if _ends_the_claim(forest, join) or (is_aside and merged):
            continue
        for verb in filter(clauses.is_verb, (join.dependent, join.head)):
            said = clauses.attribution(forest, forest.tops[verb.source])
            before = clauses.speaker_of(forest, verb) or (said.speaker if said else None)
            after = alignment.speaker(verb)
            if verb in merged or verb.head.lemma in SAYING or not after:
                continue
            if after.source != verb.source and not (before and _are_one(found, before, after)):
                reason = f"sentence {verb.source + 1} would seem to come from “{phrase_of(after)}”"
                yield Objection(reason, frozenset([join.key] * is_aside))


def _ends_the_claim(forest: Forest, join: Arc) -> bool:
    """A stop does, and so does a new clause after "A, police said"."""
    assert join.head
    ours, theirs = (
        clauses.attribution(forest, forest.tops[unit.source])
        for unit in (join.head, join.dependent)
    )
    follows = join.label == Join.CLAUSE and join.head.source < join.dependent.source
    return join.label in STOPS.values() or bool(follows and ours and ours.trails and not theirs)


def _are_one(found: Evidence, one: Unit, other: Unit) -> bool:
    likeness = found.identities.likeness
    return found.identities.chance(one, other) >= LIKELY or likeness.says(one, other)


def a_verb_keeps_its_voice(found: Evidence) -> Iterator[Objection]:
    """Without its "was", "was charged" must not come to mean "charged someone"."""
    forest, alignment = found.forest, found.alignment
    for verb in found.tree.units if alignment else ():
        assert alignment
        helper, word = forest.child(verb, "auxpass"), alignment.word_of.get(verb)
        if not (helper and word) or helper in found.tree.places:
            continue
        parse, patient = alignment.parse, clauses.subject(forest, verb)
        first = parse.parent(word) if word.label == "conj" else word
        is_active = first.tag in FINITE or parse.child(first, "nsubj")
        doer = alignment.subject(verb)
        own = alignment.unit_of.get(doer.index) if doer else None
        is_the_patient = own and patient and (own is patient or _are_one(found, own, patient))
        if (
            is_active
            and is_the_patient
            and first.lemma != "be"
            and not parse.child(first, "auxpass")
        ):
            yield Objection(f"“{verb.text}” would lose its “{helper.text}”")


def a_noun_keeps_its_article(found: Evidence) -> Iterator[Objection]:
    forest, alignment = found.forest, found.alignment
    for article in found.claims.silent if alignment else ():
        assert alignment
        word = alignment.word_of.get(forest.parents.get(article, article))
        needs_one = word and word.pos == "NOUN" and word.label not in _NEED_NO_ARTICLE
        has_one = word and alignment.parse.child(word, "det", "poss", "appos")
        if word and article.label == "det" and needs_one and not has_one:
            yield Objection(f"“{word.text}” would lose its “{article.text}”")


def a_noun_has_one_count(found: Evidence) -> Iterator[Objection]:
    def is_a_count(unit: Unit) -> bool:
        return unit.kind is UnitKind.FIGURE and unit.label == "nummod"

    for one, other in pairwise(found.tree.units):
        are_run_together = one.source != other.source and not found.tree.joints[other]
        if are_run_together and is_a_count(one) and is_a_count(other):
            yield Objection(f"“{one.text}” would run into “{other.text}”")


def an_aside_is_closed(found: Evidence) -> Iterator[Objection]:
    """A comma that opens one in the middle of a sentence needs its fellow."""
    tree = found.tree
    for join in found.joins:
        after = tree.units[tree.places[tree.phrase(join.dependent)[-1]] + 1 :][:1]
        is_aside = join.adds[:1] == (",",) and join.head and clauses.is_noun(join.head)
        if (
            is_aside
            and after
            and not tree.joints[after[0]]
            and after[0].source != join.dependent.source
        ):
            yield Objection("an aside would be left without its closing comma")


def an_aside_holds_one_clause(found: Evidence) -> Iterator[Objection]:
    """Not "Lee, whose father farmed, and his mother taught, left"."""
    forest, spoken = found.forest, found.tree.places
    for join in found.joins:
        others = [verb for verb in clauses.conjuncts(forest, join.dependent) if verb in spoken]
        inside = found.tree.phrase(join.dependent)
        has_own = any(verb in inside and clauses.subject(forest, verb) in spoken for verb in others)
        if has_own and join.label not in COORDINATING and join.dependent not in forest.parents:
            yield Objection("a second clause would be caught inside an aside")


def no_clause_hangs_on_a_pronoun(found: Evidence) -> Iterator[Objection]:
    for join in found.joins:
        if join.head and clauses.is_pronoun(join.head) and join.label not in COORDINATING:
            yield Objection(f"“{join.head.text}” cannot take a description")


def two_clauses_need_more_than_a_comma(found: Evidence) -> Iterator[Objection]:
    forest, tree = found.forest, found.tree
    for join in found.joins:
        assert join.head
        are_clauses = all(clauses.is_finite(forest, verb) for verb in (join.head, join.dependent))
        is_main = join.dependent not in forest.parents and join.head is tree.root
        # The parser may hang either clause from the other, and the joint is before the later.
        phrase, joint = tree.phrase(join.dependent), join.adds
        openers = phrase[:1]
        if phrase[0] is tree.units[0] and not _reports(found, join.head):
            openers += [unit for unit in tree.units if unit not in phrase][:1]
            joint = tree.joints[openers[-1]]
        opens = any(unit.label in {"cc", "mark"} for unit in openers)
        if join.label == Join.CLAUSE and joint == (",",) and are_clauses and is_main and not opens:
            yield Objection("two sentences would be run together with a comma")


def _reports(found: Evidence, verb: Unit) -> bool:
    """Whether it is the "said" of a "police said" that has given up its own claim."""
    claim = clauses.claim_of(found.forest, verb)
    return claim is not None and claim not in found.tree.places


def a_connective_comes_from_a_source(found: Evidence) -> Iterator[Objection]:
    """ "So" claims a cause, and "saying" a speaker."""
    forest, added = found.forest, {i for i in found.tree.ordering.items if isinstance(i, str)}
    if "so" in added and all(read_opening(forest, top).conjunction != "so" for top in forest.tops):
        yield Objection("no source gives one as the cause of the other")
    spoke = any(
        unit.head.lemma in SAYING or unit.kind is UnitKind.QUOTATION for unit in found.claims.silent
    )
    if added & {"saying", "adding"} and not spoke:
        yield Objection("no source says that anyone said so")


def a_question_stays_a_question(found: Evidence) -> Iterator[Objection]:
    units = found.tree.units
    if (
        clauses.is_question(units[-1]) != clauses.is_question(units[0])
        or (clauses.is_question(units[0]) != any(map(clauses.is_question, units)))
        or (len({unit.source for unit in units if clauses.is_question(unit)}) > 1)
    ):
        yield Objection("a question would run into a statement")


def an_open_quotation_keeps_its_place(found: Evidence) -> Iterator[Objection]:
    """Its marks belong to the story round it, so nothing may cross one."""
    forest, units = found.forest, found.tree.units
    run_on = RunOn.among(forest.sentences)
    for source in found.claims.sources:
        own = forest.whole_sentence(source)
        moved_start = source in run_on.starts and units[0] is not own[0]
        if moved_start or (source in run_on.ends and units[-1] is not own[-1]):
            yield Objection("words would move into or out of a quotation")


def brackets_stay_in_pairs(found: Evidence) -> Iterator[Objection]:
    def unmatched(text: str) -> int:
        return text.count("(") - text.count(")")

    sources = sum(unmatched(found.forest.sentences[n].text) for n in found.claims.sources)
    if found.alignment and unmatched(found.alignment.parse.text) != sources:
        yield Objection("a bracket would be left open")


GUARDS: list[Callable[[Evidence], Iterator[Objection]]] = [
    an_uncertain_reference_waits_for_the_editor,
    only_like_events_merge,
    negations_hedges_and_figures_stay_with_their_words,
    each_claim_keeps_its_speaker,
    no_fact_is_left_out,
    a_verb_keeps_its_voice,
    a_noun_keeps_its_article,
    a_noun_has_one_count,
    an_aside_is_closed,
    an_aside_holds_one_clause,
    no_clause_hangs_on_a_pronoun,
    two_clauses_need_more_than_a_comma,
    a_connective_comes_from_a_source,
    a_question_stays_a_question,
    an_open_quotation_keeps_its_place,
    brackets_stay_in_pairs,
]
