import pytest

from copyfuse.language.coreference import links
from copyfuse.language.empty_it import is_empty_it
from copyfuse.language.mentions import mentions


def chance(parser, first, second, earlier, later):
    found = links(parser.parse_all([first, second]))
    return max(
        (
            link.probability
            for link in found
            if (link.earlier.source, link.earlier.head.text) == (0, earlier)
            and (link.later.source, link.later.head.text) == (1, later)
        ),
        default=0,
    )


@pytest.mark.parametrize(
    "case",
    [
        "Engineers have built a robot.|It can climb stairs.|robot|It",
        "Police arrested Tobin Marsh on Friday.|He had been wanted since March.|Marsh|He",
        "Ostrava Rail cut fares.|It expects to carry more passengers.|Rail|It",
        "Firefighters rescued a horse from a ditch.|The animal was unhurt.|horse|animal",
        "Orlen Textiles will shut in June.|The firm has 300 staff.|Textiles|firm",
        "The World Grain Council cut its forecast.|The WGC blamed drought.|Council|WGC",
        "The club has signed Ikram Sadovy.|Sadovy is 20.|Sadovy|Sadovy",
    ],
)
def test_clear_references_are_likely(parser, case):
    assert chance(parser, *case.split("|")) > 0.7


@pytest.mark.parametrize(
    "case",
    [
        "Jane Holt runs the mill.|Peter Holt was fined.|Holt|Holt",
        "The northern line reopened.|The southern line is shut.|line|line",
        "The 12 miners were freed.|The 30 miners are still trapped.|miners|miners",
        "Mr Alan Rudd resigned.|She gave no reason.|Rudd|She",
        "The walls fell down.|It was old.|walls|It",
        "The mill shut in May.|It is unclear who owns the site.|mill|It",
    ],
)
def test_clashes_are_never_linked(parser, case):
    assert chance(parser, *case.split("|")) == 0


def test_two_women_leave_a_pronoun_doubtful(parser):
    pair = "Marta Quill met Helen Drax on Monday.", "She promised a review."
    assert all(0.15 < chance(parser, *pair, name, "She") < 0.85 for name in ("Quill", "Drax"))


def test_mentions_of_one_person_do_not_share_out_the_probability(parser):
    pair = "Mary Lowe sold her shop and her van.", "She has moved to Spain."
    assert chance(parser, *pair, "Lowe", "She") > 0.9
    assert chance(parser, *pair, "her", "She") > 0.9


def test_an_appositive_lends_its_noun(parser):
    first = mentions([parser.parse("Zeb Ankarat, a welder, won.")])[0]
    assert (first.form, first.person, first.nouns) == ("name", True, ("welder",))


def test_links_grow_with_the_story_not_its_square(parser):
    pair = parser.parse_all(["Mary Lowe sold the shop.", "She said the shop was damp."])
    assert len(links(pair * 200)) < 2.2 * len(links(pair * 100))


@pytest.mark.parametrize(
    ("text", "empty"),
    [
        ("It is not known how the fire began.", True),
        ("It was also reported that two men had left.", True),
        ("It rained all day.", True),
        ("It is hard to find a plumber.", True),
        ("It was the mayor who called the police.", True),
        ("It took three hours to free the driver.", True),
        ("It seems that nobody checked.", True),
        ("The rules make it hard to appeal.", True),
        ("It is expected to open in May.", False),
        ("It is likely to close.", False),
        ("It said that sales had risen.", False),
        ("It was built in 1900.", False),
        ("It is a drug that lowers blood pressure.", False),
        ("It will cost £4 million to build.", False),
    ],
)
def test_empty_it(parser, text, empty):
    sentence = parser.parse(text)
    assert is_empty_it(sentence, next(w for w in sentence.words if w.norm == "it")) is empty
