import random
from dataclasses import replace

import numpy as np
import pytest

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Mode
from copyfuse.errors import CopyfuseError
from copyfuse.reports import arrangement as gestures
from copyfuse.reports.arrangement import UNARRANGED, Order, Settings
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.report import Report
from copyfuse.reports.themes import find_themes
from copyfuse.text.wording import FUNCTION_WORDS
from ferry_reports import HERALD, LIBRARY, RADIO, REPORTS, WIRE
from scripted_reading import reading
from stand_ins import ScriptedDrafter


def theme_of(draft, words):
    return next(t for t in draft.themes if any(words in draft.quote(p) for p in t.sentences))


def numbered(texts):
    return [Report(str(number), text) for number, text in enumerate(texts)]


def assert_nothing_is_invented(draft):
    for start, end, token, sentence in draft.placed():
        assert draft.text[start:end] == token.text
        if token.source:
            assert draft.quote(token.source).lower() == token.text.lower()
            assert any(place.covers(token.source) for place in sentence.sources)
            assert draft.sentence_at(token.source).covers(token.source)
        else:
            assert token.text.lower() in FUNCTION_WORDS or not token.text.isalnum()


def test_each_fact_is_told_once(combiner):
    draft = combiner.combine(REPORTS)
    for fact in ("sank", "pulled", "storm", "arrested", "denies", "1974", "Divers", "until Friday"):
        assert draft.text.count(fact) == 1, draft.text
    assert "sank" in draft.sentences[0].text
    assert "Nordwire" not in draft.text
    assert "newsletter" not in draft.text
    assert_nothing_is_invented(draft)


FIRE = [
    Report(
        "post",
        "A fire broke out on a car ferry in Wendmouth harbour on Tuesday, injuring 12 people. "
        "The fire started in the engine room shortly after dawn, the coastguard said.",
    ),
    Report(
        "radio",
        "A fire on a car ferry in Wendmouth harbour injured 14 people on Tuesday. "
        "The coastguard said the fire started in the engine room.",
    ),
    Report(
        "star",
        "Investigators have boarded the car ferry that caught fire in Wendmouth harbour on Tuesday."
        " The fire started in the engine room, according to the coastguard.",
    ),
]


def test_sentences_that_share_only_a_topic_are_each_told(combiner):
    draft = combiner.combine(FIRE)
    assert "injur" in draft.sentences[0].text
    assert draft.text.count("engine room") == 1
    dropped = gestures.drop_theme(UNARRANGED, theme_of(draft, "engine room").group)
    assert combiner.combine(FIRE, dropped).text == draft.sentences[0].text


def test_facts_about_one_subject_are_each_told(combiner):
    texts = [
        "The city council approved the new stadium on Monday. The new stadium will cost £40m.",
        "The city council backed the new stadium on Monday. The new stadium will open in 2027.",
        "The city council approved a stadium. The new stadium will seat 20,000.",
    ]
    draft = combiner.combine(numbered(texts))
    for fact in ("council", "£40m", "2027", "20,000"):
        assert draft.text.count(fact) == 1, draft.text


def test_a_long_name_said_again_is_not_a_repeat(combiner):
    texts = [
        "A car ferry sank off Skarvik on Monday. Twelve people died.",
        "The car ferry sank on Monday. The car ferry was built in 1974.",
    ]
    draft = combiner.combine(numbered(texts))
    assert [draft.text.count(fact) for fact in ("sank", "1974")] == [1, 1]


def test_one_subject_and_one_light_verb_are_one_theme(parser):
    texts = [f"All 140 passengers were taken off {how}." for how in ("by lifeboat", "in an hour")]
    one, other = find_themes(np.full((2, 2), 0.6), parser.parse_all(texts))
    assert one == other


def test_one_sentence_with_two_facts_does_not_make_them_one_theme(parser):
    toll, cause = "A fire injured 14 people.", "The fire began in the engine room."
    both = "A fire that began in the engine room injured 14 people."
    labels = find_themes(np.full((5, 5), 0.6), parser.parse_all([toll, toll, both, cause, cause]))
    assert labels[0] == labels[1] != labels[3] == labels[4]


@pytest.mark.parametrize("gesture", ["include", "pin", "steer"])
def test_a_required_theme_that_mentions_the_news_leaves_the_lead(combiner, gesture):
    theme = theme_of(combiner.combine(FIRE), "Investigators")
    place = next(place for place in theme.sentences if place.report == "star")
    apart = gestures.split_theme(UNARRANGED, theme.group, [place])
    group = theme_of(combiner.combine(FIRE, apart), "Investigators").group
    required = {
        "include": gestures.include_theme(apart, group),
        "pin": gestures.pin_theme(apart, group, 1),
        "steer": gestures.steer_theme(apart, group, [place]),
    }
    draft = combiner.combine(FIRE, required[gesture])
    assert "injur" in draft.sentences[0].text
    assert "Investigators" in draft.text


def test_a_required_theme_that_is_the_news_takes_the_place_of_the_lead(combiner):
    theme = theme_of(combiner.combine(REPORTS), "sank")
    place = next(place for place in theme.sentences if place.report == "wire")
    apart = gestures.split_theme(UNARRANGED, theme.group, [place])
    group = theme_of(combiner.combine(REPORTS, apart), "killing 12").group
    draft = combiner.combine(REPORTS, gestures.include_theme(apart, group))
    assert draft.text.count("sank") == 1
    assert "killing 12" in draft.sentences[0].text


def test_disagreeing_figures_come_with_their_sources(combiner):
    draft = combiner.combine(REPORTS)
    (clash,) = theme_of(draft, "sank").disagreements
    given = {(f.place.report, draft.quote(f.place)) for f in clash.figures}
    assert given == {("wire", "12 people"), ("herald", "15 people")}
    assert draft.warnings == [clash.message]  # "40" and "Forty" agree


def test_the_dead_and_the_injured_are_not_one_figure(combiner):
    texts = [
        "A bus crashed in Oslo, killing two people.",
        "A bus crashed in Oslo, injuring nine people.",
    ]
    draft = combiner.combine(numbered(texts))
    assert not any(theme.disagreements for theme in draft.themes)


def test_reports_that_merge_are_fused_and_open_in_the_graph(combiner, engine):
    texts = ["A fire destroyed a warehouse in Leeds.", "A fire destroyed a warehouse on Monday."]
    draft = combiner.combine(numbered(texts))
    (sentence,) = draft.sentences
    assert all(sentence.text.count(word) == 1 for word in ("destroyed", "Leeds", "Monday"))
    assert sentence.theme.unused == ()
    sources = engine.parser.parse_all(map(draft.quote, sentence.theme.sources))
    result = fuse_sentences(engine, sources, sentence.theme.choices)
    assert sentence.text in [version.text for version in result.versions]
    assert_nothing_is_invented(draft)


@pytest.mark.parametrize(
    "texts",
    [
        ["A fire killed 12 people in Leeds.", "A fire killed 15 people in Leeds on Monday."],
        ["A fire destroyed a mill in Leeds.", "A fire may have destroyed a mill on Monday."],
        ["A fire destroyed a mill in Leeds on Monday.", "On Monday a fire destroyed a Leeds mill."],
    ],
)
def test_reports_that_plainly_cannot_merge_are_not_drafted(engine, texts):
    drafter = ScriptedDrafter()
    draft = Combiner(replace(engine, drafter=drafter)).combine(numbered(texts))
    assert draft.sentences[0].text.partition(" [")[0] in texts
    assert drafter.calls == 0


def test_a_theme_is_cut_down_to_its_common_facts(combiner):
    texts = [
        "A fire destroyed a furniture store in Leeds on Sunday.",
        "A fire destroyed a store in Leeds, injuring two people.",
    ]
    draft = combiner.combine(numbered(texts), settings=Settings(mode=Mode.COMMON))
    assert draft.text == "A fire destroyed a store in Leeds."
    assert_nothing_is_invented(draft)


def test_common_facts_only(combiner):
    draft = combiner.combine(REPORTS, settings=Settings(mode=Mode.COMMON))
    assert "sank" in draft.text
    assert "killing" not in draft.text
    assert theme_of(draft, "Divers").status is ThemeStatus.NOT_COMMON


def test_the_focus_wins_a_place(engine):
    combiner = reading(engine, news={"sank": 5, "Divers": 1}, answers=[("denies", "arrested")])
    plain = Settings(max_words=22)
    assert "Divers" not in combiner.combine(REPORTS, settings=plain).text
    assert "Divers" in combiner.combine(REPORTS, settings=replace(plain, focus="divers")).text


@pytest.mark.parametrize(
    ("odd", "note"),
    [
        (Report("blank", " \n"), "blank has no sentences of news"),
        (replace(WIRE, name="copy"), "copy only repeats wire"),
        (LIBRARY, "library seems to be about something else"),
    ],
)
def test_an_odd_report_gets_a_note_and_spoils_nothing(combiner, odd, note):
    draft = combiner.combine([*REPORTS, odd])
    assert draft.text == combiner.combine(REPORTS).text
    assert draft.notes[0].startswith(note)


def test_an_off_topic_report_can_be_kept(combiner):
    draft = combiner.combine([*REPORTS, LIBRARY], settings=Settings(keep_off_topic=True))
    assert "library budget" in draft.text


def test_a_pinned_theme_moves_and_its_pronoun_is_repaired(combiner):
    theme = theme_of(combiner.combine(REPORTS), "until Friday")
    draft = combiner.combine(REPORTS, gestures.pin_theme(UNARRANGED, theme.group, 1))
    assert (
        draft.sentences[1].text
        == "Harbour master Ingrid Halvorsen has closed the port until Friday."
    )
    assert draft.text.count("Ingrid") == 1
    assert_nothing_is_invented(draft)


def test_a_dropped_theme_stays_dropped_when_a_report_is_added(combiner):
    theme = theme_of(combiner.combine([WIRE, HERALD]), "storm")
    dropped = gestures.drop_theme(UNARRANGED, theme.group)
    draft = combiner.combine([WIRE, HERALD, RADIO], dropped)
    assert "storm" not in draft.text
    released = gestures.release_theme(dropped, theme_of(draft, "storm").group)
    assert "storm" in combiner.combine(REPORTS, released).text


def test_split_join_move_and_steer(combiner):
    draft = combiner.combine(REPORTS)
    sank, divers = theme_of(draft, "sank"), theme_of(draft, "Divers")
    radio = next(place for place in sank.sentences if place.report == "radio")

    def after(arrangement, words):
        return theme_of(combiner.combine(REPORTS, arrangement), words)

    assert after(gestures.split_theme(UNARRANGED, sank.group, [radio]), "sank near").support == 1
    assert (
        len(after(gestures.join_themes(UNARRANGED, sank.group, divers.group), "Divers").sentences)
        == 4
    )
    assert (
        radio
        in after(
            gestures.move_sentence(UNARRANGED, radio, sank.group, divers.group), "Divers"
        ).sentences
    )
    assert after(gestures.steer_theme(UNARRANGED, sank.group, [radio]), "sank").used == (radio,)
    with pytest.raises(CopyfuseError, match="not all"):
        gestures.split_theme(UNARRANGED, sank.group, sank.sentences)


def test_an_arrangement_follows_a_renamed_report_and_notes_a_lost_one(combiner):
    dropped = gestures.drop_theme(UNARRANGED, theme_of(combiner.combine(REPORTS), "Divers").group)
    reports = [WIRE, HERALD, replace(RADIO, name="fm")]
    assert (
        "Divers"
        not in combiner.combine(reports, gestures.rename_report(dropped, "radio", "fm")).text
    )
    assert "no longer in radio" in combiner.combine(reports, dropped).notes[0]
    assert gestures.forget_report(dropped, "radio") == UNARRANGED


def test_any_gestures_keep_the_promises(combiner):
    chance, arrangement = random.Random(0), UNARRANGED
    draft = combiner.combine(REPORTS)
    everything = sorted(place for theme in draft.themes for place in theme.sentences)
    for _ in range(20):
        one, other = (theme.group for theme in chance.sample(draft.themes, 2))
        moves = [
            (gestures.pin_theme, one, chance.randrange(3)),
            (gestures.drop_theme, one),
            (gestures.include_theme, one),
            (gestures.release_theme, one),
            (gestures.move_sentence, one.sentences[0], one, other),
            (gestures.split_theme, one, one.sentences[:1]),
        ]
        gesture, *arguments = chance.choice(moves if one.sentences[1:] else moves[:4])
        arrangement = gesture(arrangement, *arguments)
        settings = Settings(order=chance.choice(list(Order)), max_words=chance.randint(15, 80))
        draft = combiner.combine(REPORTS, arrangement, settings)
        assert sorted(place for theme in draft.themes for place in theme.sentences) == everything
        is_over = len(draft.text.split()) > settings.max_words
        assert is_over == any("over the limit" in note for note in draft.notes)
        assert not is_over or any(g.wanted or g.position is not None for g in arrangement.groups)
        for theme in draft.themes:
            if theme.group.wanted is not None:
                assert (theme.status is ThemeStatus.TOLD) == theme.group.wanted
            if (place := theme.group.position) is not None:
                is_there = [s.theme for s in draft.sentences[place : place + 1]] == [theme]
                assert is_there or any(f"sentence {place + 1}," in note for note in draft.notes)
        assert_nothing_is_invented(draft)


def test_cancelling_leaves_the_same_answer(combiner, engine):
    def cancel(what, done, total):
        if what == "Writing the story" and done:
            raise InterruptedError

    fresh = Combiner(engine)
    with pytest.raises(InterruptedError):
        fresh.combine(REPORTS, progress=cancel)
    assert fresh.combine(REPORTS) == combiner.combine(REPORTS)


@pytest.mark.parametrize(
    "text", ["Yes.", "A.", "\ud83d broke. \u200b.", "12 34. 😀 won!", '" " ".']
)
def test_scraps_do_not_crash(combiner, text):
    assert_nothing_is_invented(combiner.combine([Report("scrap", text)]))


@pytest.mark.parametrize(
    ("reports", "message"),
    [([], "up to 200"), ([WIRE, WIRE], "own name"), ([Report("long", "a " * 100_001)], "at most")],
)
def test_limits(combiner, reports, message):
    with pytest.raises(CopyfuseError, match=message):
        combiner.combine(reports)
