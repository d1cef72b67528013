"""Lay a draft's graph out with Graphviz, as a picture or as coordinates."""

import json
import subprocess
import sys
from dataclasses import dataclass

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.errors import CopyfuseError
from copyfuse.formats import graphviz_child
from copyfuse.formats.dot import diagram_as_dot, drawn_arcs, runs_backwards
from copyfuse.session.diagram import Diagram
from copyfuse.text.span import Span

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class TreeLayout:
    """In points, with y growing downwards."""

    chips: dict[Span, tuple[Point, Point]]  # centre and size
    arcs: dict[ArcKey, tuple[list[Point], Point]]  # cubic Bézier points, and the label's centre


def picture(diagram: Diagram, file_format: str) -> bytes:
    """The graph as "svg", "png", "pdf" or "dot"."""
    dot = diagram_as_dot(diagram).encode()
    return dot if file_format == "dot" else _draw(dot, file_format)


def lay_out_tree(diagram: Diagram) -> TreeLayout:
    drawn = json.loads(_draw(diagram_as_dot(diagram).encode(), "json0"), strict=False)
    spans = {str(chip.unit.index): chip.target for chip in diagram.chips}
    chips = {
        spans[n["name"]]: (_point(n["pos"]), (72 * float(n["width"]), 72 * float(n["height"])))
        for n in drawn.get("objects", [])
    }
    shown, arcs = drawn_arcs(diagram), {}
    for edge in drawn.get("edges", []):
        places = edge["pos"].split()
        points = [_point(place) for place in places if not place.startswith(("e,", "s,"))]
        arc = shown[int(edge["id"])]
        if runs_backwards(diagram, arc):
            points.reverse()
        for tip in (_point(place[2:]) for place in places if place.startswith(("e,", "s,"))):
            points += [points[-1], tip, tip]
        arcs[arc.target] = (points, _point(edge["lp"]))
    return TreeLayout(chips, arcs)


def _point(place: str) -> Point:
    x, y = place.split(",")
    return float(x), -float(y)


def _draw(dot: bytes, file_format: str) -> bytes:
    # The packaged program, which has no Python to start, answers to the same arguments.
    command = [sys.executable, "-P", "-m", graphviz_child.__name__, file_format]
    try:
        return subprocess.run(
            command, input=dot, capture_output=True, check=True, timeout=60
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise CopyfuseError(
            "Graphviz could not draw this graph. The Graph tab and the DOT export still work."
        ) from error
