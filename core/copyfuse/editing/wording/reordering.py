"""Move a time or a place from one end of its clause to the other, when the editor allows it."""

from functools import partial

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Unit
from copyfuse.editing.wording.layout import Layout
from copyfuse.editing.wording.tokens import COMMA
from copyfuse.text.sentence import AUXILIARIES, PLACE_ENTITIES


def offer_moves(layout: Layout, verb: Unit) -> None:
    """Only in a plain clause: in any other, the phrase could come to bear on a different verb."""
    forest, phrase = layout.forest, layout.phrase(verb)
    plain = not any(
        clauses.is_verb(u) and u.label not in AUXILIARIES for u in phrase if u is not verb
    )
    if not plain or clauses.is_negated(forest, verb) or clauses.is_question(verb):
        return
    for detail in layout.children(verb, "prep", "npadvmod"):
        words = layout.phrase(detail)
        placed = detail.head.norm in {"in", "at"} and words[-1].head.entity in PLACE_ENTITIES
        if not placed and not clauses.is_time(forest, detail):
            continue
        if words[0] is phrase[0] and layout.wants(f"opening of {verb.source} last"):
            layout.lift(detail)
            layout.after(verb, partial(layout.stretch, detail))
        elif (
            words[-1] is phrase[-1]
            and words[0].index > verb.index + 1
            and verb not in forest.parents
            and _can_take_an_opening(layout, verb)
            and layout.wants(f"ending of {verb.source} first")
        ):
            _open_with(layout, detail, verb)


def _can_take_an_opening(layout: Layout, verb: Unit) -> bool:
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


def _open_with(layout: Layout, detail: Unit, verb: Unit) -> None:
    layout.lift(detail)
    layout.before(verb, lambda: [*layout.stretch(detail), COMMA], order=-1)
