"""A sentence is told only with what it leans on, and no fact is left out while there is room."""

import pytest

from copyfuse.reports.arrangement import Order, Settings
from copyfuse.reports.report import Report
from copyfuse.reports.trimming import trimmed
from scripted_reading import reading

LEAD = "Senator Joan Pike resigned on Monday over a land deal."
CAUSE = "A rival developer bribed two planning officials in March."
SEQUEL = "Detectives raided three offices within days."
REPORTS = [
    Report("post", f"{LEAD} {CAUSE} {SEQUEL}"),
    Report("star", f"{LEAD} Pike met her bankers in April. Voters go to the polls in June."),
]
NEWS = {"resigned": 5, "raided": 5, "bankers": 4, "bribed": 1}


@pytest.mark.parametrize("order", list(Order))
def test_a_sentence_comes_only_straight_after_the_neighbour_that_it_leans_on(engine, order):
    combiner = reading(engine, news=NEWS, leans=[("raided", "bribed")])
    stories = [
        " ".join(
            combiner.combine(REPORTS, settings=Settings(order=order, max_words=n)).text.split()
        )
        for n in (17, 26, 60)
    ]
    assert SEQUEL not in stories[0]
    assert SEQUEL in stories[-1]
    assert all(f"{CAUSE} {SEQUEL}" in story for story in stories if SEQUEL in story)


def test_a_sentence_is_told_only_with_what_it_announces(engine):
    warning, threat = "Pike gave her party a warning.", "Donors will desert unless taxes fall soon."
    reports = [Report("post", f"{LEAD} {warning} {threat}"), REPORTS[1]]
    combiner = reading(engine, news={"resigned": 5, "warning": 5}, leans=[("warning", "Donors")])
    short, long = (combiner.combine(reports, settings=Settings(max_words=n)).text for n in (18, 60))
    assert "warning" not in short
    assert f"{warning} {threat}" in " ".join(long.split())


def test_a_phrase_is_not_left_to_mean_another_reports_thing(engine):
    lead = "Actor Leo Marsh died in Rome on Sunday."
    reports = [
        Report("post", f"{lead} Marsh made a film about Nero. Fans wept. The film lost millions."),
        Report("star", f"{lead} Flags were lowered. Marsh was directing a film for children."),
    ]
    story = reading(engine, news={"died": 5}).combine(reports).text
    assert "Nero" in story
    assert "for children" not in story.partition("Nero")[2].partition("The film lost")[0] or (
        "The film lost" not in story
    )


def test_the_lead_is_the_main_news_and_not_an_anecdote(engine):
    news = "The Calder mine in Cumbria will close in May with the loss of 400 jobs."
    reports = [
        Report("post", f"Snow lay on the fells at dawn. {news}"),
        Report("star", f"Few miners sing in Cumbria nowadays. {news}"),
    ]
    combiner = reading(engine, news={"400 jobs": 5, "Snow": 1, "sing": 1})
    assert combiner.combine(reports).sentences[0].text == news


def test_what_is_left_out_for_length_is_listed_by_importance(engine):
    combiner = reading(engine, news={"resigned": 5, "polls": 4.5, "bribed": 1, "raided": 1})
    draft = combiner.combine(REPORTS, settings=Settings(max_words=10))
    (note,) = (note for note in draft.notes if "for length" in note)
    assert draft.text == LEAD
    assert note.index("Voters") < note.index("bribed")


def test_a_detail_that_only_a_retelling_has_is_told(combiner):
    texts = [
        "A storm wrecked the pier at Saltby on Friday night, leaving 300 homes without power, "
        "the council said.",
        "Gales destroyed the Saltby pier late on Friday, and a fisherman was treated for cuts.",
    ]
    story = combiner.combine([Report(str(n), text) for n, text in enumerate(texts)]).text
    assert [story.count(fact) for fact in ("300", "fisherman", "pier")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gales wrecked the pier, and a fisherman broke a leg.", "A fisherman broke a leg."),
        ("Police said gales wrecked the pier, and a fisherman broke a leg.", None),
        ("Gales allegedly wrecked the pier, and a fisherman broke a leg.", None),
    ],
)
def test_a_told_clause_is_cut_unless_it_may_cover_the_rest(engine, text, expected):
    sentence = engine.parser.parse(text)
    told, fresh = (
        {word for word in sentence.words if word.norm in norms}
        for norms in ({"wrecked", "pier"}, {"fisherman", "broke", "leg"})
    )
    found = trimmed(engine, sentence, told, fresh)
    assert (found[0].text if found else None) == expected
