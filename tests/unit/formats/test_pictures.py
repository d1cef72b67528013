from xml.etree import ElementTree

import pytest

from copyfuse.formats.dot import drawn_arcs, lines_of
from copyfuse.formats.pictures import lay_out_tree, picture
from drafting import HOSTILE, drafted, solve


@pytest.fixture(scope="module", params=["folded", "open"])
def diagram(engine, request):
    found = solve(engine, drafted(HOSTILE))
    return found.opening(word.target for word in found.words if request.param == "open")


@pytest.mark.parametrize(
    ("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")]
)
def test_each_format_is_what_it_says(diagram, file_format, start):
    assert picture(diagram, file_format).startswith(start)


def test_the_editors_words_stay_words(diagram):
    svg = ElementTree.fromstring(picture(diagram, "svg"))
    drawn = [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert [
        line for chip in diagram.chips for line in lines_of(chip.text) if line not in drawn
    ] == []
    assert "".join(HOSTILE.split()) == "".join("".join(c.text for c in diagram.chips).split())


def test_the_layout_places_every_chip_and_runs_each_arc_from_head_to_dependent(diagram):
    layout = lay_out_tree(diagram)
    assert set(layout.chips) == {chip.target for chip in diagram.chips}
    assert set(layout.arcs) == {arc.target for arc in drawn_arcs(diagram)}
    for shown in drawn_arcs(diagram):
        points, _ = layout.arcs[shown.target]
        for unit, (x, y) in ((shown.arc.head, points[0]), (shown.arc.dependent, points[-1])):
            (centre_x, centre_y), (width, height) = layout.chips[diagram.chip_of[unit.span].target]
            assert abs(x - centre_x) <= width / 2 + 3
            assert abs(y - centre_y) <= height / 2 + 3
