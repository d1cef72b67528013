"""The converted transformer pipeline."""

import pytest

from copyfuse.text.sentence import CITATION

TEXTS = [
    "The mayor resigned.",
    "Ana Ruiz, who has led the port since 2015, said on Monday that it would not close.",
    "“Café” prices rose 4% in June – a record.",
]


def test_a_sentence_is_tagged_parsed_and_its_names_found(parser):
    words = parser.parse("Ana Ruiz closed the port.").words
    assert [(word.tag, word.label, word.head, word.entity) for word in words[:5]] == [
        ("NNP", "compound", 1, "PERSON"),
        ("NNP", "nsubj", 2, "PERSON"),
        ("VBD", "ROOT", 2, ""),
        ("DT", "det", 4, ""),
        ("NN", "dobj", 2, ""),
    ]


def test_a_parse_is_the_same_in_any_company(parser):
    assert parser.parse_all(TEXTS) == [parser.parse(text) for text in TEXTS]
    assert parser.parse_all([]) == []


def test_a_sentence_longer_than_one_window_is_parsed_to_its_end(parser):
    text = "; ".join(f"the crew sold {number} boats" for number in range(2, 30)) + "."
    long, short = parser.parse_all([text, TEXTS[0]])
    assert len(long.words) > 144
    assert [word.tag for word in long.words if word.pos != "PUNCT"] == 28 * [
        *("DT", "NN", "VBD", "CD", "NNS")
    ]
    assert {word.head - word.index for word in long.words if word.text == "boats"} == {-2}
    assert sum(word.head == word.index for word in long.words) == 1
    assert short == parser.parse(TEXTS[0])


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("The mill closed in 1998.[4]", ["[4]"]),
        ("The mill[2, 3] closed in May,[5–7] and burned.", ["[2, 3]", "[5–7]"]),
        ("The mill closed,¹ and then it burned.²³", ["¹", "²³"]),
        ("The mill covers 400 m² of land.", []),
        ("He said “it [the mill] closed”.", []),
    ],
)
def test_a_citation_is_a_mark_and_changes_no_parse(parser, text, marks):
    words = parser.parse(text).words
    assert [(w.text, w.pos) for w in words if w.tag == CITATION] == [(m, "PUNCT") for m in marks]
    assert all(text[word.start : word.end] == word.text for word in words)
    for mark in marks:
        text = text.replace(mark, "")
    bare = parser.parse(text).words
    assert arcs(words) == arcs(bare)


def arcs(words):
    return [(w.text, w.label, words[w.head].text) for w in words if w.tag != CITATION]
