"""At no length does a cut leave a word waiting for its phrase, or a comma with nothing to do."""

import pytest

import copyfuse
from copyfuse.text.span import Span
from shortened import every_cut


@pytest.mark.parametrize(
    ("text", "word", "needs"),
    [
        ("The rock hit the air at a speed of 33,000mph on Friday.", "speed", "33,000mph"),
        ("Divers found the old wreck at a depth of 40 metres.", "depth", "40 metres"),
        ("The firm dumped waste in breach of a court order.", "breach", "order"),
        ("The shop closed despite local managers praising its sales.", "despite", "praising"),
        ("Lamps face the square, bathing it in warm light.", "bathing", "light"),
        ("Three new masts stand on the mountain opposite, above the town.", "opposite", "mountain"),
        ("The study shows the degree to which farmers rely on loans.", "rely", "to which"),
        ("As long as they are ill and have paid the fee, members may claim.", "claim", "paid"),
        ("Members may claim provided that they are ill and have paid.", "claim", "paid"),
        ("It will shut on condition that it rains and the river rises.", "shut", "river rises"),
        ("If it rains and the river rises, the road will close.", "close", "river rises"),
        ("In Leeds alone, 30 schools have joined the scheme.", "30", "Leeds"),
        ("The fair ran throughout the weekend, drawing large crowds.", "ran", "weekend"),
        ("The city will pay for ten locals to take lessons, board a ship and work.", "board", "to"),
        ("The fund is meant to give a lift to those most in need.", "those", "in need"),
        ("The guards were outnumbered ten to one by the crowd.", "ten", "to one"),
        ("As she delights in telling guests, the house is haunted.", "delights", "telling"),
        ("He urged people who live near the river to leave.", "urged", "to leave"),
        ("The survey found a sharp fall in salt intake last year.", "intake", "salt"),
        ("In the poorest parts of the city, rents continue to rise.", "rents", "poorest"),
        ("They burn more oil than the average French driver.", "average", "French"),
        ("The other winners were Tom Lee of Oxfam and Ana Ruiz.", "winners", "Ruiz"),
        ("It was a feat in a town which an early visitor described as a slum.", "which", "slum"),
        ("His sister pleaded with him to see a doctor, but he refused.", "pleaded", "to see"),
        ("Former beauty queen Ada Voss opened the new pier on Friday.", "ueen", "beauty"),
        ("According to figures from Tollan the fault was caused by a storm.", "figures", "Tollan"),
        ("Unions dislike the new rules, which take effect in 30 days.", "effect", "30 days"),
        ("Crews were at the scene by 10 a.m. or so trying to find the cause.", "or so", "10"),
        ("Police held 12 Danish and 11 Swedish nationals at the port.", "11", "Swedish"),
        ("They meet on Thursday, the same day the senator plans a rally.", "same day", "senator"),
        ("It's been two decades since a poet was the host of the show.", "decades", "since"),
        ("The ship, which was 13 nautical miles from the frigate, fired.", "miles", "frigate"),
        ("He said that finalizing a deal by Christmas was impossible.", "impossible", "Christmas"),
        ("He told staff that a quick sale was basically impossible.", "impossible", "basically"),
        ("Lee will replace Voss as the interim head coach and he may stay on.", "coach", "interim"),
        ("It's fun, but it's also a night for the stars to revel in a win.", "night", "stars"),
        ("Staff do a fine job of crowd control but lines for the bus can be long.", "can", "lines"),
    ],
)
def test_a_word_keeps_what_completes_it(engine, text, word, needs):
    cuts = every_cut(engine, text)
    assert [cut for cut in cuts if word in cut and needs.lower() not in cut.lower()] == []


@pytest.mark.parametrize(
    ("text", "cut", "left"),
    [
        ("She was unable, of course, to take notes.", "of course", "She was unable to take notes."),
        (
            "At one time, Lee said, crews were pouring water onto the blaze.",
            "At one time",
            "Lee said crews were pouring water onto the blaze.",
        ),
        (
            "Lee, who was in Ohio for a meeting of the National Sheriffs' Assn., returned home.",
            "for a meeting of the National Sheriffs' Assn",
            "Lee, who was in Ohio, returned home.",
        ),
        ("He sat still, unable, of course, to move.", "of course", "He sat still, unable to move."),
        (
            "They left early, as usual, to catch a bus.",
            "as usual",
            "They left early to catch a bus.",
        ),
        (
            "They run daily and, despite the rain, none of them complains.",
            "despite the rain",
            "They run daily and none of them complains.",
        ),
    ],
)
def test_an_aside_takes_both_its_commas(engine, text, cut, left):
    span = Span(0, text.index(cut), text.index(cut) + len(cut))
    assert copyfuse.shorten(text, max_words=30, cut=[span], engine=engine).text == left


def test_a_then_that_joins_two_verbs_stays_between_them(engine):
    cuts = every_cut(
        engine, "Kern walked in at 10 a.m., stopped at the desk, then entered the office."
    )
    assert [cut for cut in cuts if "entered" in cut and "then entered" not in cut] == []


def test_a_name_without_its_title_is_no_aside(engine):
    cuts = every_cut(engine, "They took him to meet the mayor, Ana Ruiz, who called the police.")
    assert "They took him to meet Ana Ruiz." in cuts
    assert not any("meet," in cut for cut in cuts)
    cuts = every_cut(engine, "The former party leader, Tom Lee, told the paper nothing.")
    assert "Tom Lee told the paper nothing." in cuts


@pytest.mark.parametrize(
    ("text", "shorter"),
    [
        ("She argued that they had lied.", "She argued they had lied."),
        ("The pupils will get lockers – they can store books.", "The pupils will get lockers."),
    ],
)
def test_a_safe_cut_is_made_before_the_limit_is_passed(engine, text, shorter):
    assert copyfuse.shorten(text, max_words=5, engine=engine).text == shorter
