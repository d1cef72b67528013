"""Move a time or a place from one end of its clause to the other, when the editor allows it."""

from functools import partial

from copyfuse.graph import clauses
from copyfuse.graph.model import Unit
from copyfuse.graph.vocabulary import PLACE_ENTITIES
from copyfuse.wording.layout import Layout
from copyfuse.wording.merging import can_take_an_opening, open_with


def offer_moves(layout: Layout, verb: Unit) -> None:
    """Only in a plain clause: in any other, the phrase could come to bear on a different verb."""
    forest, phrase = layout.forest, layout.phrase(verb)
    plain = not any(
        clauses.is_verb(u) and u.label not in {"aux", "auxpass"} for u in phrase if u is not verb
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
            and can_take_an_opening(layout, verb)
            and layout.wants(f"ending of {verb.source} first")
        ):
            open_with(layout, detail, verb)
