"""Write sentences that stay apart, one after the other."""

from dataclasses import replace
from functools import partial

from copyfuse.editing.graph.choices import ArcKind, Choices
from copyfuse.editing.wording.layout import Layout
from copyfuse.editing.wording.mending import conjunction_for, lead_ins_left_open, nouns_left_open
from copyfuse.editing.wording.polish import polish
from copyfuse.editing.wording.reordering import offer_moves
from copyfuse.editing.wording.tokens import Token, unit_tokens
from copyfuse.text.wording import Piece, Wording


def write_passage(layout: Layout, choices: Choices) -> Wording:
    spoken = layout.solution.spoken
    for unit in layout.forest.units:
        if unit in spoken and (conjunction := conjunction_for(layout.forest, unit, spoken)):
            layout.before(unit, partial(unit_tokens, conjunction), beside=unit)
    for last in (
        *lead_ins_left_open(layout.forest, spoken),
        *nouns_left_open(layout.forest, spoken),
    ):
        layout.after(last, lambda: [Token(",")], beside=last)
    pieces: list[Piece] = []
    for root in layout.arcs(ArcKind.ROOT):
        if choices.reorder:
            offer_moves(layout, root.dependent)
        tokens = layout.stretch(root.dependent)
        first, *rest = polish(tokens, [root.dependent.sentence], layout.forest.style).pieces
        pieces += [replace(first, before=" " if pieces else ""), *rest]
    return Wording(tuple(pieces))
