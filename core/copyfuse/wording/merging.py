"""Lay out the merges: one twin's words, with the other's modifiers slotted in."""

from functools import partial

from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import OF_VERBS, Merge
from copyfuse.graph.merges.details import share_a_particle
from copyfuse.graph.model import Arc, Unit, UnitKind
from copyfuse.graph.vocabulary import RANKING
from copyfuse.wording.layout import Layout, Writer
from copyfuse.wording.punctuation import bracket_pairs, setting_off
from copyfuse.wording.tokens import COMMA, Token, unit_tokens

# English orders these before a noun: "her two Danish mountain guides".
_BEFORE_A_NOUN = {
    "predet": 0,
    "det": 1,
    "poss": 1,
    "nummod": 2,
    "amod": 3,
    "nmod": 4,
    "compound": 5,
}
_PLACING = {"former", "other", "next", "previous", "same"}
_CLASSIFYING = ("al", "ic", "ary", "ian", "ese")
_CORE = ("dobj", "dative", "attr", "acomp", "oprd", "prt", "prep", "agent", "npadvmod", "advmod")


def lay_out_merges(layout: Layout) -> None:
    merges = layout.arcs(ArcKind.MERGE)
    voices = {arc.head: arc.dependent for arc in merges if arc.label == Merge.NAMED}
    moves = [
        (arc, child)
        for arc in merges
        for silent in arc.silences
        for child in layout.children(silent)
    ]
    for _, child in moves:
        layout.lift(child)
    for arc in merges:
        assert arc.head
        if arc.label == Merge.NAMED:
            layout.replaced[arc.head] = partial(_name, layout, arc)
        elif arc.label == Merge.DESCRIBED:
            _describe(layout, arc.head, arc.dependent)
    for arc, child in moves:
        assert arc.head
        if arc.label in OF_VERBS:
            _add_to_verb(layout, child, arc.head)
        else:
            _add_to_noun(layout, child, voices.get(arc.head, arc.head))


def _name(layout: Layout, arc: Arc) -> list[Token]:
    curly = "’" in arc.dependent.sentence.text or "“" in arc.dependent.sentence.text
    return [*layout.stretch(arc.dependent), *(Token("’s" if curly else word) for word in arc.adds)]


def between_commas(layout: Layout, head: Unit) -> list[Token]:
    return [COMMA, *layout.stretch(head), COMMA]


def _as_in_source(layout: Layout, head: Unit, commas: bool = False) -> Writer:
    """A moved phrase keeps the brackets or commas that set it off."""
    first = layout.forest.phrase(head)[0].words[0].index
    if any(opening == first - 1 for opening, _ in bracket_pairs(head.sentence)):
        return lambda: [Token("("), *layout.stretch(head), Token(")")]
    if commas or setting_off(layout.forest, head):
        return partial(between_commas, layout, head)
    return partial(layout.stretch, head)


def _describe(layout: Layout, head: Unit, dependent: Unit) -> None:
    """ "The 19-year-old Kenji Maravel" if that is short enough, else "Maravel, a …,"."""
    name, description = (head, dependent) if head.kind is UnitKind.NAME else (dependent, head)
    words = layout.phrase(description)
    as_title = (
        words[-1] is description
        and words[0].head.norm not in {"a", "an"}
        and layout.phrase(name)[0] is name
    )
    if as_title and name is head:
        layout.before(name, partial(layout.stretch, description))
    elif as_title:
        layout.after(description, partial(layout.stretch, name), order=-2)
    elif name is head:
        layout.after(name, partial(between_commas, layout, description), order=-1)
    else:
        layout.before(description, lambda: [*layout.stretch(name), COMMA])
        layout.after(description, lambda: [COMMA], order=-1)


def _rank(modifier: Unit) -> float:
    """Among adjectives, "former" comes before "busy", and that before "Danish" or "coastal"."""
    rank, word = _BEFORE_A_NOUN.get(modifier.label, 3), modifier.head
    if rank != 3:
        return rank
    if word.tag == "JJS" or word.norm in RANKING or word.norm in _PLACING:
        return rank - 0.5
    return rank + 0.5 * (modifier.kind is UnitKind.NAME or word.norm.endswith(_CLASSIFYING))


def _add_to_noun(layout: Layout, modifier: Unit, noun: Unit) -> None:
    forest = layout.forest
    if modifier.index < forest.parents[modifier].index:
        rank = _rank(modifier)
        later = [
            u
            for u in layout.children(noun)
            if u.index < noun.index
            and (
                _rank(u) > rank
                or (
                    _rank(u) == rank
                    and u.label == "amod"
                    and not layout.wants("new adjective last")
                )
            )
        ]
        place = layout.phrase(later[0])[0] if later else noun
        layout.before(noun, partial(layout.stretch, modifier), order=modifier.index, beside=place)
    elif modifier.label == "prep":
        close = (
            []
            if modifier.head.norm == "of"
            else [u for u in layout.children(noun, "prep", "appos") if not setting_off(forest, u)]
        )
        place = layout.phrase(close[-1])[-1] if close and close[-1].index > noun.index else noun
        layout.after(noun, _as_in_source(layout, modifier), order=-4, beside=place)
    else:
        relative = forest.phrase(modifier)[0]
        commas = noun.kind is UnitKind.NAME and modifier.label != "appos"
        if commas and relative.head.norm == "that":
            layout.replaced[relative] = lambda: [
                Token("who" if noun.head.entity == "PERSON" else "which")
            ]
        commas |= modifier.label == "appos" and layout.phrase(noun)[-1] is not noun
        layout.after(noun, _as_in_source(layout, modifier, commas), order=-3)


def _add_to_verb(layout: Layout, detail: Unit, verb: Unit) -> None:
    forest = layout.forest
    twin = forest.parents[detail]
    subject = clauses.subject(forest, twin)
    was_fronted = subject is not None and detail.index < subject.index
    if detail.label == "conj":
        earlier = [cc for cc in forest.children(twin, "cc") if twin.index < cc.index < detail.index]
        lead = (
            unit_tokens(earlier[-1])
            if earlier
            else []
            if layout.children(detail, "cc")
            else [Token("and")]
        )
        comma = (
            [COMMA]
            if not lead or clauses.has_subject(forest, detail) or layout.children(verb, "conj")
            else []
        )
        layout.after(verb, lambda: [*comma, *lead, *layout.stretch(detail)], order=2)
        return
    if detail.label == "advmod" and detail.index < twin.index and not was_fronted:
        layout.before(verb, partial(layout.stretch, detail), beside=verb)
        return
    place, is_clear = _end_of_core(layout, verb)
    if can_take_an_opening(layout, verb) and (was_fronted or detail.label == "prep"):
        usual = was_fronted or (
            not is_clear and detail.label != "advcl" and clauses.is_time(forest, detail)
        )
        if usual != (
            (was_fronted or clauses.is_time(forest, detail))
            and layout.wants("detail at the other end")
        ):
            open_with(layout, detail, verb)
            return
    if detail.label == "npadvmod" and not is_clear and not layout.children(verb, "dobj"):
        layout.after(verb, partial(layout.stretch, detail), beside=verb)
    elif detail.label == "advcl" or setting_off(forest, detail):
        later = layout.children(verb, "cc")
        stays_near = later and detail.label != "advcl"
        layout.after(
            verb,
            _as_in_source(layout, detail, commas=was_fronted or detail.head.tag == "VBG"),
            order=1,
            beside=place if stays_near else None,
        )
    elif detail.label == "oprd" or (detail.label == "advmod" and len(layout.phrase(detail)) == 1):
        things = layout.children(verb, "dobj")
        layout.after(
            verb,
            partial(layout.stretch, detail),
            beside=layout.phrase(things[0])[-1] if things else verb,
        )
    else:
        if _is_before_a_detail(layout, detail, verb) and layout.wants("new detail first"):
            things = layout.children(verb, "dobj", "attr", "acomp", "prt")
            place = layout.phrase(things[-1])[-1] if things else verb
        layout.after(verb, _as_in_source(layout, detail, commas=not is_clear), beside=place)


def _is_before_a_detail(layout: Layout, detail: Unit, verb: Unit) -> bool:
    return not share_a_particle(layout.forest, layout.forest.parents[detail], verb) and any(
        unit.index > verb.index for unit in layout.children(verb, "prep", "npadvmod", "advmod")
    )


def _end_of_core(layout: Layout, verb: Unit) -> tuple[Unit, bool]:
    """Where a detail of `verb` goes, and whether no other verb there could claim it."""
    place = verb
    for child in layout.children(verb):
        if child.index < verb.index:
            continue
        if child.label not in _CORE or setting_off(layout.forest, child):
            break
        phrase = layout.phrase(child)
        if any(clauses.is_verb(unit) and unit.label != "amod" for unit in phrase[1:]):
            if child.label in {"prep", "npadvmod", "advmod"} and place is not verb:
                break
            return phrase[-1], False
        place = phrase[-1]
    return place, True


def can_take_an_opening(layout: Layout, verb: Unit) -> bool:
    subject = clauses.subject(layout.forest, verb)
    leads = verb is clauses.opening_verb(layout.forest, layout.forest.tops[verb.source])
    root = layout.incoming[layout.forest.tops[verb.source]].kind is ArcKind.ROOT
    return bool(
        leads
        and root
        and subject
        and layout.forest.phrase(subject)[0] is layout.phrase(verb)[0]
        and not layout.is_opened(verb)
    )


def open_with(layout: Layout, detail: Unit, verb: Unit) -> None:
    layout.lift(detail)
    layout.before(verb, lambda: [*layout.stretch(detail), COMMA], order=-1)
