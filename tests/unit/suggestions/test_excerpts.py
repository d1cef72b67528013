"""A long quotation loses whole sentences at its ends, and never its turn."""

from types import SimpleNamespace

import pytest

from copyfuse.suggestions.excerpts import excerpts

NO_TIES = SimpleNamespace(ties=lambda sentences: None)
ONE, TWO = "The pier is safe for now", "We will test every beam again"


@pytest.mark.parametrize(
    ("shape", "left"),
    [
        ('"{}. {}," Lee said.', '"{}," Lee said.'),
        ("Lee said: “{}. {}.”", "Lee said: “{}.”"),
        ("“{}. {}”, Lee said.", "“{}”, Lee said."),
    ],
)
def test_either_end_can_go_and_the_marks_stay_right(parser, shape, left):
    sentence = parser.parse(shape.format(ONE, TWO))
    found = list(excerpts(NO_TIES, "The pier shut.", sentence))
    assert {edit.text for edit in found} == {left.format(ONE), left.format(TWO)}
    for piece in (piece for edit in found for piece in edit.wordings[0].pieces):
        assert sentence.text[piece.source.start : piece.source.end] == piece.text


@pytest.mark.parametrize(
    "text", [f'"{ONE}. But nobody should walk on it," Lee said.', f'"{ONE}," Lee said.']
)
def test_a_turn_or_a_single_sentence_is_left_whole(parser, text):
    assert list(excerpts(NO_TIES, "The pier shut.", parser.parse(text))) == []
