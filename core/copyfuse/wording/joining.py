"""Lay out the joins: where each sentence goes, and the words and commas at its ends."""

from functools import partial

from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.joins.anchors import (
    ends_plainly,
    has_a_pause,
    in_brackets,
    is_an_age,
    is_predicate,
    tail,
)
from copyfuse.graph.joins.openings import read_opening
from copyfuse.graph.labels import COORDINATING, KEEP_THEIR_SUBJECT, ON_NOUNS, SHARING, Join
from copyfuse.graph.model import Arc, Unit, UnitKind
from copyfuse.graph.run_on import RunOn
from copyfuse.language import lexicon
from copyfuse.wording.layout import Layout
from copyfuse.wording.merging import between_commas, can_take_an_opening, open_with
from copyfuse.wording.quoting import continue_quotation, one_quotation, part_quotations
from copyfuse.wording.tokens import COMMA, Token, unit_tokens

_SHORT_OPENING, _LONG_ASIDE = 5, 8


def lay_out_joins(layout: Layout) -> None:
    for arc in layout.arcs(ArcKind.JOIN):
        assert arc.head
        if arc.label not in KEEP_THEIR_SUBJECT:
            _settle_fronted_phrases(layout, arc)
        if arc.label in ON_NOUNS:
            _on_noun(layout, arc, arc.head)
        elif arc.label == Join.SHARED_SPEAKER:
            _inside_claim(layout, arc, arc.head)
        elif arc.label == Join.QUOTATION and arc.head in layout.forest.parents:
            layout.replaced[arc.head] = partial(one_quotation, layout, arc)
        elif arc.label not in COORDINATING:
            _on_clause(layout, arc, arc.head)
        elif arc.label in SHARING:
            _make_one_list(layout, arc, arc.head)
    for top in layout.forest.tops:
        _put_said_first(layout, top)
    for source in RunOn.among(layout.forest.sentences).enclosed:  # quoted, so never mended
        for unit in layout.solution.spoken.intersection(
            layout.forest.phrase(layout.forest.tops[source])
        ):
            layout.replaced[unit] = partial(unit_tokens, unit)


def main_line(layout: Layout) -> list[Token]:
    """The leading sentence, then each that is coordinated with the one before."""
    last = layout.arcs(ArcKind.ROOT)[0].dependent
    tokens = layout.stretch(last)
    while arc := _next_on_main_line(layout, last):
        assert arc.head
        last = arc.dependent
        if arc.label == Join.QUOTATION:
            if arc.head not in layout.forest.parents:
                tokens = continue_quotation(tokens, layout.stretch(last))
        elif arc.label != Join.SHARED_SPEAKER:
            before, after = part_quotations(tokens, layout.stretch(last))
            tokens = [*before, *_joint(layout, arc), *after]
    return tokens


def _next_on_main_line(layout: Layout, top: Unit) -> Arc | None:
    joins = layout.arcs(ArcKind.JOIN)
    return next(
        (
            arc
            for arc in joins
            if arc.label in COORDINATING and arc.head and arc.head.source == top.source
        ),
        None,
    )


def _joint(layout: Layout, arc: Arc) -> list[Token]:
    words = [Token(word) for word in arc.adds]
    if arc.label == Join.CLAUSE:
        return [COMMA, *words]
    if arc.label == Join.SEMICOLON:
        return [Token(";"), *words]
    if arc.label not in SHARING:
        return words
    assert arc.head
    following = _next_on_main_line(layout, arc.dependent)
    # After "where she won a cup" or "but fell", a bare list of verbs would go on from there.
    forest = layout.forest
    turns = clauses.open_clauses(forest, arc.head) or clauses.turns_on_but(forest, arc.head)
    if arc.adds == ("and",) and not turns:
        if following and (following.label, following.adds) == (arc.label, arc.adds):
            return [COMMA]
        if (
            arc.label == Join.SHARED_SUBJECT
            and _inner_and(layout, arc.dependent)
            and layout.wants("one list of verbs")
        ):
            return [COMMA]
    unclear = any(
        arc.features.get(fault)
        for fault in ("after another subject", "after an attribution", "under a speaker")
    )
    crowded = any(
        unit.label == "cc"
        for unit in layout.phrase(arc.head)
        if unit not in layout.replaced and clauses.is_verb(layout.forest.parents.get(unit, unit))
    )
    crowded |= any(
        word.norm == ","
        for word in arc.head.sentence.words[arc.head.head.index :]
        if not layout.forest.unit_of(arc.head.source, word.index)
    )
    last = layout.phrase(arc.head)[-1]
    unclear |= last.kind is UnitKind.QUOTATION and last.text[1:2].isupper()
    return [COMMA, *words] if unclear or turns or crowded or arc.adds[0] == "so" else words


def _inner_and(layout: Layout, verb: Unit) -> Unit | None:
    """The "and" between two tensed verbs of one subject."""
    forest = layout.forest
    later = clauses.conjuncts(forest, verb)
    if (
        not later
        or clauses.auxiliaries(forest, verb)
        or any(clauses.has_subject(forest, u) or not clauses.is_finite(forest, u) for u in later)
    ):
        return None
    ands = [cc for unit in (verb, *later) for cc in layout.children(unit, "cc")]
    has_own_words = all(
        any(c.index > u.index for c in forest.children(u, "dobj", "prep", "attr", "acomp", "xcomp"))
        for u in (verb, *later)
    )
    return ands[0] if has_own_words and [cc.head.norm for cc in ands] == ["and"] else None


def _make_one_list(layout: Layout, arc: Arc, verb: Unit) -> None:
    """ "Did A and did B and did C" becomes "did A, did B and did C"."""
    if (
        arc.label == Join.SHARED_SUBJECT
        and arc.adds == ("and",)
        and (inner := _inner_and(layout, verb))
    ) and not layout.wants("keep the first and"):
        layout.replaced[inner] = lambda: [COMMA]


def _settle_fronted_phrases(layout: Layout, arc: Arc) -> None:
    """With its subject gone, "In 2008, he won" becomes "in 2008 won" or "won in 2008"."""
    forest = layout.forest
    opening = read_opening(forest, arc.dependent)
    finite = arc.label in SHARING or arc.label == Join.RELATIVE
    for phrase in opening.fronted:
        if phrase not in layout.children(forest.parents.get(phrase, phrase)):
            continue
        layout.lift(phrase)
        movable = (
            phrase.label in {"prep", "npadvmod"}
            and opening.is_one_clause
            and not forest.child(opening.verb, "conj", "ccomp")
            and ends_plainly(forest, opening.verb)
        )
        if not finite or (movable and layout.wants("opening phrase last")):
            layout.after(opening.verb, partial(layout.stretch, phrase))
        elif (
            len(opening.fronted) == 1
            and phrase.label != "advcl"
            and len(forest.phrase(phrase)) <= _SHORT_OPENING
        ):
            layout.before(opening.verb, partial(layout.stretch, phrase), order=phrase.index)
        else:
            layout.before(opening.verb, partial(between_commas, layout, phrase), order=phrase.index)


def _on_noun(layout: Layout, arc: Arc, noun: Unit) -> None:
    forest = layout.forest
    verb = clauses.opening_verb(forest, forest.tops[noun.source])
    trailing = _trailing_detail(layout, noun, verb)
    # After a long aside, the detail would be read as part of it.
    long = len(layout.phrase(arc.dependent)) > _LONG_ASIDE
    if trailing and (long or layout.wants("detail first")):
        open_with(layout, trailing, verb)
    ends_clause = layout.phrase(noun)[-1] is layout.phrase(verb)[-1]
    others = [a for a in layout.arcs(ArcKind.JOIN) if a.head is noun and a is not arc]
    article = forest.child(noun, "det")
    behind = [unit for unit in tail(forest, noun) if unit in layout.phrase(noun)]
    # After a comma, "which" would go with the last noun.
    must_define = any(unit.label == "pobj" for unit in behind)
    defines = (
        arc.label in {Join.RELATIVE, Join.REDUCED_RELATIVE, Join.OBJECT_RELATIVE}
        and article is not None
        and article.head.norm in {"a", "an"}
        and (ends_clause or is_predicate(forest, noun))
        and not has_a_pause(behind, noun)
        and not layout.children(noun, "appos", "relcl", "acl")
        and not clauses.is_negated(forest, verb)
        and not others
        and ((must_define and bool(arc.adds)) or not layout.wants("commas round the clause"))
    )
    after_apposition = arc.label != Join.APPOSITION and any(
        _is_short_indefinite(layout, other) for other in others
    )
    words = [Token("that" if defines and word == "which" else word) for word in arc.adds]
    opening = [] if defines or after_apposition else [COMMA]
    order = 0 if arc.label == Join.APPOSITION else 1
    layout.after(
        noun,
        lambda: [
            *opening,
            *words,
            *layout.stretch(arc.dependent),
            *([] if defines or (_is_short_indefinite(layout, arc) and others) else [COMMA]),
        ],
        order,
        beside=noun if arc.label == Join.APPOSITION and is_an_age(forest, arc.dependent) else None,
    )


def _is_short_indefinite(layout: Layout, arc: Arc) -> bool:
    """ "Lee, a welder who…" needs no comma before "who"."""
    title = layout.forest.child(arc.dependent, "attr") if arc.label == Join.APPOSITION else None
    words = layout.phrase(arc.dependent)
    return (
        title is not None
        and words[-1] is title
        and layout.phrase(title)[0].head.norm in {"a", "an"}
    )


def _trailing_detail(layout: Layout, noun: Unit, verb: Unit) -> Unit | None:
    """A final time or place that, moved to the front, would let a clause touch its noun."""
    forest = layout.forest
    if (
        noun.index < verb.index
        or not can_take_an_opening(layout, verb)
        or clauses.is_negated(forest, verb)
        or clauses.attribution(forest, verb)
    ):
        return None
    for detail in (
        *layout.children(verb, "prep", "npadvmod"),
        *layout.children(noun, "prep", "npadvmod"),
    ):
        words = layout.phrase(detail)
        placed = (
            forest.parents[detail] is verb
            and words[-1].kind is UnitKind.NAME
            and detail.head.norm in {"in", "at", "near", "off"}
        )
        is_last = words[0].index > noun.index and words[-1] is layout.phrase(verb)[-1]
        if (
            is_last
            and not in_brackets(detail)
            and ((clauses.is_time(forest, detail) and detail.head.norm != "of") or placed)
        ):
            return detail
    return None


def _inside_claim(layout: Layout, arc: Arc, claim: Unit) -> None:
    said = clauses.attribution(layout.forest, layout.forest.tops[claim.source])
    assert said
    cue = set(layout.phrase(said.cue)) if said.cue not in layout.forest.ancestors(claim) else set()
    last = [unit for unit in layout.phrase(claim) if unit not in cue][-1]
    comma = [COMMA] if len(arc.needs) == 1 and said.trails else []
    layout.after(
        claim,
        lambda: [*comma, *map(Token, arc.adds), *layout.stretch(arc.dependent)],
        order=3,
        beside=last,
    )


def _on_clause(layout: Layout, arc: Arc, top: Unit) -> None:
    verb = arc.dependent
    if arc.label == Join.PARTICIPLE:
        tensed = clauses.tensed(layout.forest, verb)
        lemma = verb.head.lemma if tensed is verb else "have"
        layout.replaced[tensed] = lambda: [
            unit_tokens(tensed)[0].respelled(lexicon.present_participle(lemma))
        ]
    if arc.label == Join.OPENING_PHRASE:
        layout.before(top, lambda: [*layout.stretch(verb), COMMA], order=-2)
    elif arc.label == Join.ADVERBIAL:
        layout.after(top, partial(layout.stretch, verb), order=4)
    else:
        layout.after(
            top, lambda: [COMMA, *map(Token, arc.adds), *layout.stretch(verb), COMMA], order=4
        )


def _put_said_first(layout: Layout, top: Unit) -> None:
    """ "…," said Lee, a welder" rather than "…," Lee, a welder, said"."""
    said = clauses.attribution(layout.forest, top)
    if not said or not said.trails or said.cue is not top or top not in layout.solution.spoken:
        return
    described = any(arc.head is said.speaker for arc in layout.arcs(ArcKind.JOIN))
    plain = all(unit in (said.claim, said.speaker) for unit in layout.children(top))
    if described and plain and top.head.lemma != "tell" and said.speaker.index < top.index:
        layout.replaced[top] = list
        layout.before(said.speaker, partial(unit_tokens, top), order=-5)
