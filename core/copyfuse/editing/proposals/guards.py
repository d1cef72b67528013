"""What no plan may do, however well it scores. Each guard gives its reason in an editor's words."""

from collections.abc import Callable, Iterator
from itertools import permutations

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.choices import ArcKey
from copyfuse.editing.graph.describe import phrase_of
from copyfuse.editing.graph.labels import COORDINATING, STOPS, Join, Merge
from copyfuse.editing.graph.model import Arc, Forest, Objection, Unit, UnitKind
from copyfuse.editing.graph.predicates import differ_on_whether, is_asserted
from copyfuse.editing.proposals.claims import Claim
from copyfuse.editing.proposals.events import only_sounds_like
from copyfuse.editing.proposals.evidence import Evidence
from copyfuse.editing.proposals.identities import LIKELY
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.editing.proposals.syntax import SYNTAX
from copyfuse.language.speakers import SAYING
from copyfuse.text.sentence import FINITE, SUBJECTS

_SURE_AMONG_RIVALS, _SURE_OF_A_PRONOUN, _SURE_OF_A_NOUN = 0.95, 0.7, 0.35
_SURELY_SAID = 0.15
_DETAILS = {"prep", "npadvmod", "relcl", "acl", "advcl", "conj"}


def no_fact_is_left_out(found: Evidence) -> Iterator[Objection]:
    claims = found.claims
    for unit in (*claims.unfilled, *claims.lost)[:1]:
        yield Objection(f"it would leave out “{phrase_of(unit)}”")


def negations_hedges_and_figures_stay_with_their_words(found: Evidence) -> Iterator[Objection]:
    forest, tree = found.forest, found.tree
    for unit in found.claims.silent:
        head = forest.parents.get(unit)
        is_firm = head and (unit.head.tag == "MD" or safeguards.is_firm(forest, unit))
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
        or not clauses.hedges(forest, silent) <= clauses.hedges(forest, spoken)
        or (is_only_claimed and is_asserted(forest, spoken))
    )


def an_uncertain_reference_waits_for_the_editor(found: Evidence) -> Iterator[Objection]:
    for claim in found.claims.merges:
        earlier, later = sorted((claim.spoken, claim.other), key=lambda unit: unit.index)
        needed = _SURE_OF_A_NOUN * claim.fills_a_gap
        if clauses.is_pronoun(later) and claim.fills_a_gap:
            needed = (
                _SURE_AMONG_RIVALS
                if found.identities.has_a_rival(earlier, later)
                else _SURE_OF_A_PRONOUN
            )
        if _only_goes(found, claim):
            continue
        if not claim.chance or claim.chance < needed:
            key = ArcKey.merge(earlier.span, later.span)
            resting = [join.key for join in found.joins] if claim.chance else []
            reason = f"“{phrase_of(later)}” may not mean “{phrase_of(earlier)}”"
            yield Objection(reason, frozenset({key, *resting}))


def _only_goes(found: Evidence, claim: Claim) -> bool:
    """A mention that the other report has too, and from which nothing has moved to its twin."""
    forest, identities, silent = found.forest, found.identities, claim.other
    return (
        not claim.fills_a_gap
        and found.tree.places.keys().isdisjoint(forest.phrase(silent))
        and identities.may_retell(silent.source, claim.spoken.source)
        and identities.newness(silent, claim.spoken.source) < _SURELY_SAID
    )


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
        if join.label == Join.CLAUSE and "and" in join.adds:
            yield from _runs_on_from_a_claim(found, join)
        for verb in filter(clauses.is_verb, (join.dependent, join.head)):
            said = clauses.attribution(forest, forest.tops[verb.source])
            before = clauses.speaker_of(forest, verb) or (said.speaker if said else None)
            after = alignment.speaker(verb)
            if verb in merged or verb.head.lemma in SAYING or not after:
                continue
            if after.source != verb.source and not (before and _are_one(found, before, after)):
                reason = f"sentence {verb.source + 1} would seem to come from “{phrase_of(after)}”"
                yield Objection(reason, frozenset([join.key] * is_aside))


def a_stop_parts_no_claim_from_its_speaker(found: Evidence) -> Iterator[Objection]:
    """ "Lee said A; B" no longer gives B to Lee, though "A; B, Lee said" gives her both."""
    forest, places = found.forest, found.tree.places
    if not any(join.label in STOPS.values() for join in found.joins):
        return
    tops = (forest.tops[source] for source in found.claims.sources)
    told = [said for top in tops if (said := clauses.attribution(forest, top))]
    for said in (said for said in told if said.cue not in places and said.claim in places):
        closing = (other.cue for other in told if other.trails and other.cue in places)
        if not any(places[cue] > places[said.claim] for cue in closing):
            yield Objection(f"it would lose “{phrase_of(said.speaker)}” as a speaker")


def _runs_on_from_a_claim(found: Evidence, join: Arc) -> Iterator[Objection]:
    """In "Police said A, and B", a reader cannot tell whose B is, however it is parsed."""
    forest, tree, verb = found.forest, found.tree, join.dependent
    before = tree.units[tree.places[tree.phrase(verb)[0]] - 1]
    speaker, own = clauses.speaker_of(forest, before), clauses.subject(forest, verb)
    if (
        speaker
        and not clauses.attribution(forest, verb)
        and not (own and _are_one(found, speaker, own))
    ):
        reason = f"sentence {verb.source + 1} would seem to come from “{phrase_of(speaker)}”"
        yield Objection(reason, frozenset({join.key}))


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


def both_of_a_pair_stay(found: Evidence) -> Iterator[Objection]:
    """ "Lee and others said" is not "others said", though the first sentence names Lee."""
    forest, alignment, spoken = found.forest, found.alignment, found.tree.places
    for unit in filter(clauses.is_noun, found.claims.silent if alignment else ()):
        assert alignment
        fellows = [
            *forest.children(unit, "conj"),
            *[forest.parents.get(unit)] * (unit.label == "conj"),
        ]
        for word in (alignment.word_of.get(fellow) for fellow in fellows if fellow in spoken):
            if word and word.label != "conj" and not alignment.parse.child(word, "conj"):
                yield Objection(f"it would part “{unit.text}” from “{word.text}”")


def a_lone_doer_gains_no_fellows(found: Evidence) -> Iterator[Objection]:
    """What Lee did, "Lee and his family" may not have done."""
    forest = found.forest
    for claim in (claim for claim in found.claims.merges if claim.fills_a_gap):
        mention = found.identities.mentions.get(claim.other)
        fellow = forest.child(claim.spoken, "conj")
        is_lone = mention and not mention.plural and not forest.child(claim.other, "conj")
        if is_lone and claim.other.label in SUBJECTS and fellow in found.tree.places:
            is_own = (join.head is claim.spoken for join in found.joins)  # "Lee, who…, and Kim"
            if claim.spoken.label in SUBJECTS and not any(is_own):
                yield Objection(
                    f"it would say of “{fellow.text}” what is said of “{claim.other.text}”"
                )


def a_hedge_covers_only_its_own_verb(found: Evidence) -> Iterator[Objection]:
    """In "allegedly lied and resigned", the resignation is alleged too."""
    forest = found.forest
    for join in found.joins:
        assert join.head
        if (
            join.label in COORDINATING
            and clauses.subject(forest, join.dependent) not in found.tree.places
        ):
            for word in forest.children(join.head, "advmod"):
                is_shared = word.head.norm in clauses.hedges(forest, join.dependent)
                if (
                    safeguards.hedges(forest, word)
                    and word.index < join.head.index
                    and not is_shared
                ):
                    reason = f"“{word.text}” would seem to cover “{join.dependent.text}” too"
                    yield Objection(reason, frozenset({join.key}))


def a_repeated_verb_adds_something(found: Evidence) -> Iterator[Objection]:
    """Or it is left hanging, as in "will open in May, opening"."""
    forest, likeness, spoken = found.forest, found.identities.likeness, found.tree.places
    for verb in filter(clauses.is_verb, (join.dependent for join in found.joins)):
        is_repeat = any(twin in spoken for twin in likeness.twins.get(verb, ()))
        if is_repeat and found.tree.phrase(verb) == [verb] and len(forest.phrase(verb)) > 1:
            yield Objection(f"“{verb.text}” would be left hanging")


def a_fragment_gains_no_subject(found: Evidence) -> Iterator[Objection]:
    """Nobody has said who did it, unless the editor does."""
    forest, alignment = found.forest, found.alignment
    for join in found.joins if alignment else ():
        assert alignment
        verb, word = join.dependent, alignment.word_of.get(join.dependent)
        is_bare = verb in forest.tops and not clauses.has_subject(forest, verb)
        if is_bare and word and word.tag in FINITE and (doer := alignment.subject(verb)):
            reason = f"sentence {verb.source + 1} does not say that “{doer.text}” did it"
            yield Objection(reason, frozenset({join.key}))


def a_detail_stays_with_its_own_event(found: Evidence) -> Iterator[Objection]:
    """Between two events, "on Monday" is no repeat, and belongs to the one that had it."""
    forest, tree, claims = found.forest, found.tree, found.claims
    is_one_event = any(claim.kind is Merge.EVENT for claim in claims.merges) or not found.joins
    if is_one_event and found.identities.may_retell(claims.sources[0], claims.sources[-1]):
        return
    gaps = {claim.other for claim in claims.merges if claim.fills_a_gap}
    for unit in forest.units:
        head = forest.parents.get(unit)
        if not head or head not in tree.places or unit.label not in _DETAILS or unit in claims.cut:
            continue
        phrase = forest.phrase(unit)
        facts = found.identities.likeness.facts_in(unit)
        if facts and tree.places.keys().isdisjoint(phrase) and gaps.isdisjoint(phrase):
            yield Objection(f"it would leave out “{phrase_of(unit)}”")
        host = tree.parents.get(unit, head)
        has_moved = host.source != unit.source and clauses.is_noun(head)
        if has_moved and found.identities.chance(head, host) < LIKELY:
            yield Objection(f"it would part “{phrase_of(unit)}” from “{head.text}”")


def a_description_stays_with_its_own_name(found: Evidence) -> Iterator[Objection]:
    """The age in "Lee, 43" cannot move to Holm."""
    for unit, host in found.tree.parents.items():
        head = found.forest.parents.get(unit)
        if not (head and host) or host.source == head.source:
            continue
        nouns = sorted((head, host), key=lambda noun: noun.index)
        if unit.label in {"appos", "relcl"} and found.identities.differ(*nouns):
            yield Objection(f"it would say of “{host.text}” what is said of “{head.text}”")


def an_opening_phrase_opens_its_own_event(found: Evidence) -> Iterator[Objection]:
    """In "After the war, she wed and moved", the war comes before the wedding too."""
    forest, tree, places = found.forest, found.tree, found.tree.places
    tops = [top for top in forest.tops if top in places]
    for verb, other in permutations(tops, 2):
        for detail in forest.children(verb, "prep", "npadvmod", "advcl"):
            is_before = detail in places and places[detail] < places[other] < places[verb]
            if is_before and {detail, verb} & set(tree.phrase(other)):
                yield Objection(f"it would part “{phrase_of(detail)}” from “{verb.text}”")


def a_dispute_is_no_aside(found: Evidence) -> Iterator[Objection]:
    """An aside is taken as agreed, so "the fire, which killed 12, killed 15" refutes itself."""
    for join in (join for join in found.joins if join.label not in COORDINATING):
        aside = found.tree.phrase(join.dependent)
        for clash in found.disagreements:
            are_spoken = found.tree.places.keys() >= {clash.one, clash.other}
            if are_spoken and (clash.one in aside) != (clash.other in aside):
                reason = f"it would give both “{clash.one.text}” and “{clash.other.text}” as true"
                yield Objection(reason, frozenset({join.key}))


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


GUARDS: list[Callable[[Evidence], Iterator[Objection]]] = [
    an_uncertain_reference_waits_for_the_editor,
    only_like_events_merge,
    negations_hedges_and_figures_stay_with_their_words,
    each_claim_keeps_its_speaker,
    a_stop_parts_no_claim_from_its_speaker,
    no_fact_is_left_out,
    a_verb_keeps_its_voice,
    both_of_a_pair_stay,
    a_lone_doer_gains_no_fellows,
    a_hedge_covers_only_its_own_verb,
    a_repeated_verb_adds_something,
    a_fragment_gains_no_subject,
    a_detail_stays_with_its_own_event,
    a_description_stays_with_its_own_name,
    an_opening_phrase_opens_its_own_event,
    a_dispute_is_no_aside,
    a_connective_comes_from_a_source,
    *SYNTAX,
]
