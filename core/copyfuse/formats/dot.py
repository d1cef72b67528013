"""A draft's graph in Graphviz's DOT language."""

import textwrap

import graphviz

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Unit
from copyfuse.session.diagram import ArcState, Diagram, ShownArc, WordState, worth_offering

_CANDIDATES = 3  # more than this many and the trees can no longer be made out

# Okabe and Ito's colour-blind-safe hues, darkened to read on white.
_COLOURS = {ArcKind.MERGE: "#007a5a", ArcKind.JOIN: "#0067a3", ArcKind.GRAFT: "#a03c78"}
_ARCS = {
    ArcState.CHOSEN: ("", {"penwidth": "1.4"}),
    ArcState.CANDIDATE: ("", {"style": "dashed"}),
    ArcState.PINNED: ("● ", {"penwidth": "3"}),
    ArcState.FORBIDDEN: ("× ", {"style": "dotted", "color": "#b84a00", "fontcolor": "#b84a00"}),
}
_WORDS = {
    WordState.SPOKEN: {},
    WordState.KEEP: {"penwidth": "2.5"},
    WordState.SILENT: {"style": "rounded,dashed", "fontcolor": "#666666"},
    WordState.LOST: {"style": "rounded,dashed", "fontcolor": "#b84a00"},
    WordState.CUT: {"style": "rounded,dotted", "fontcolor": "#b84a00", "color": "#b84a00"},
}


def drawn_arcs(diagram: Diagram) -> list[ShownArc]:
    """The parses, the links in play and the best few others. An edge's `id` is its place here."""
    return [
        *(arc for arc in diagram.branches if arc.arc.head),
        *(link for link in diagram.links if link.state is not ArcState.CANDIDATE),
        *worth_offering(diagram.links)[:_CANDIDATES],
    ]


def runs_backwards(diagram: Diagram, shown: ShownArc) -> bool:
    """Such a link is written the other way round: a cycle would turn a parse upside down."""
    ranks = [_rank(diagram.chip_of[end].unit) for end in shown.ends]
    return not shown.in_parse and ranks[0] > ranks[-1]


def _rank(unit: Unit) -> tuple[int, int, int]:
    """It rises along every arc of a parse, and from each sentence to the next."""
    return unit.source, len(list(unit.sentence.ancestors(unit.head))), unit.index


def lines_of(text: str) -> list[str]:
    """A phrase or a quotation would otherwise be one very wide box."""
    return textwrap.wrap(text, 24) or [text]


def diagram_as_dot(diagram: Diagram) -> str:
    """Folded as the diagram is. A node's name is the index of its chip's head."""
    font = {"fontname": "Helvetica", "color": "#555555"}
    dot = graphviz.Digraph(
        "copyfuse",
        graph_attr={"nodesep": "0.25", "ranksep": "0.28", "pad": "0.2"},
        node_attr={"shape": "box", "style": "rounded", "height": "0.36", "width": "0.4"}
        | {"fontsize": "13"}
        | font,
        edge_attr={"fontsize": "10.5", "arrowsize": "0.6", "fontcolor": "#555555"} | font,
    )
    for chip in diagram.chips:
        label = r"\n".join(map(_escaped, lines_of(chip.text)))
        dot.node(str(chip.unit.index), graphviz.nohtml(label), **_WORDS[chip.state])
    for number, shown in enumerate(drawn_arcs(diagram)):
        arc = shown.arc
        assert arc.head is not None
        sign, style = _ARCS[shown.state]
        look = {"id": str(number), "weight": "4" if shown.in_parse else "1"}
        if colour := _COLOURS.get(arc.kind):
            look |= {"color": colour, "fontcolor": colour}
        ends = [str(diagram.chip_of[unit.span].unit.index) for unit in (arc.head, arc.dependent)]
        if runs_backwards(diagram, shown):
            look["dir"] = "back"
            ends.reverse()
        if arc.kind is ArcKind.MERGE:
            look["dir"] = "none"
        label = graphviz.nohtml(_escaped(f"  {sign}{shown.label}    "))
        dot.edge(*ends, label, **(look | style))
    return str(dot.source)


def _escaped(text: str) -> str:
    """Graphviz reads backslashes and HTML entities in every label, and SVG has no controls."""
    shown = "".join(c if c >= " " and c not in "\ufffe\uffff" else " " for c in text)
    return shown.replace("\\", "\\\\").replace("&", "&amp;")
