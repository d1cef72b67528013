from xml.etree import ElementTree

import pytest

from copyfuse.formats.dot import drawn_arcs
from copyfuse.formats.pictures import lay_out_tree, picture
from drafting import HOSTILE, drafted, solve


@pytest.fixture(scope="module")
def diagram(engine):
    return solve(engine, drafted(HOSTILE))


@pytest.mark.parametrize(
    ("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")]
)
def test_each_format_is_what_it_says(diagram, file_format, start):
    assert picture(diagram, file_format).startswith(start)


def test_the_editors_words_stay_words(diagram):
    svg = ElementTree.fromstring(picture(diagram, "svg"))
    drawn = [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert [word.unit.text for word in diagram.words if word.unit.text not in drawn] == []


def test_the_layout_places_every_word_and_runs_each_arc_from_head_to_dependent(diagram):
    layout = lay_out_tree(diagram)
    assert set(layout.words) == {word.target for word in diagram.words}
    assert set(layout.arcs) == {arc.target for arc in drawn_arcs(diagram)}
    for shown in drawn_arcs(diagram):
        points, _ = layout.arcs[shown.target]
        for unit, (x, y) in ((shown.arc.head, points[0]), (shown.arc.dependent, points[-1])):
            (centre_x, centre_y), (width, height) = layout.words[unit.span]
            assert abs(x - centre_x) <= width / 2 + 3
            assert abs(y - centre_y) <= height / 2 + 3
