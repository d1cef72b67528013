import pytest

import copyfuse
from copyfuse.models.parse_cache import ParseCache
from copyfuse.text.span import Span
from copyfuse.text.splitting import sentence_texts

# A bar marks each boundary.
BY_SHAPE = [
    "She read Hello! Canada on the train. |It was late.",
    "They flew to Rome! |The hotel was shut.",
    "He was held under Tex. Crim. Proc. Article 14. |Roe objected.",
    "It cites Cal. Civ. Code 1942 twice.",
    "The Min. of Agric. & Fisheries agreed.",
    "Acme Mfg. Chairman Lee left on Oct. 5. |Roe stayed.",
    "She flew to Rome. |Gov. Lee met her. |He knew Dr. Park. |Roe did not.",
    "It shut in May. |Roe left in June. |2020 was dry.",
]
BY_PARSER = [
    "The driver was arrested, Const. Ann Roe said.",
    "The bill was written by Ann Roe, D-Nev. |Lee said that it would fail.",
    "She flew to Rome. |Roe stayed at home.",
]


class Contrary:
    def __init__(self):
        self.asked = []

    def are_boundaries(self, places):
        self.asked += places
        return [False] * len(places)


def parts(marked):
    return [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("marked", BY_SHAPE)
def test_shape_gives_a_guess(marked):
    assert sentence_texts(marked.replace("|", "")) == parts(marked)


@pytest.mark.parametrize("marked", BY_PARSER)
def test_the_parser_has_the_last_word(parser, marked):
    assert sentence_texts(marked.replace("|", ""), parser) == parts(marked)


def test_only_a_doubtful_stop_is_asked_about_and_only_once():
    parser = Contrary()
    cache = ParseCache(parser)
    for _ in range(2):
        found = sentence_texts("It rained. She flew to Rome. Roe stayed. He slept.", cache)
        assert found == ["It rained.", "She flew to Rome. Roe stayed.", "He slept."]
    assert parser.asked == [("She flew to Rome.", "Roe stayed.")]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Staff at |Hello|! Canada were unhappy.", "Staff were unhappy."),
        ("Staff at |Yahoo|! were unhappy.", "Staff were unhappy."),
        ("The Min. of Agric. & Fisheries met |on Monday|.", "The Min. of Agric. & Fisheries met."),
        ("He was arrested |on Monday|, Const. Roe said.", "He was arrested, Const. Roe said."),
        ("She |later| joined Yahoo! in May.", "She joined Yahoo! in May."),
        ("She joined Yahoo! |in May|.", "She joined Yahoo!"),
    ],
)
def test_an_inner_stop_belongs_to_its_word(engine, marked, expected):
    before, cut, after = marked.split("|")
    span = Span(0, len(before), len(before + cut))
    assert copyfuse.shorten(before + cut + after, cut=[span], max_words=50).text == expected
