import random
from dataclasses import replace

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.fusion import fuse_sentences
from copyfuse.graph.choices import Mode
from copyfuse.reports import arrangement as gestures
from copyfuse.reports.arrangement import UNARRANGED, Order, Settings
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.draft import Status
from copyfuse.reports.report import Report
from copyfuse.text.wording import FUNCTION_WORDS
from ferry_reports import HERALD, LIBRARY, RADIO, REPORTS, WIRE


def theme_of(draft, words):
    return next(t for t in draft.themes if any(words in draft.quote(p) for p in t.sentences))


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
    draft = combiner.combine([Report(str(n), text) for n, text in enumerate(texts)])
    assert not any(theme.disagreements for theme in draft.themes)


def test_reports_that_merge_are_fused_and_open_in_the_graph(combiner, engine):
    texts = ["A fire destroyed a warehouse in Leeds.", "A fire destroyed a warehouse on Monday."]
    draft = combiner.combine([Report(str(n), text) for n, text in enumerate(texts)])
    (sentence,) = draft.sentences
    assert all(sentence.text.count(word) == 1 for word in ("destroyed", "Leeds", "Monday"))
    assert sentence.theme.unused == ()
    sources = engine.parser.parse_all(map(draft.quote, sentence.theme.sources))
    result = fuse_sentences(engine, sources, sentence.theme.choices)
    assert sentence.text in [version.text for version in result.versions]
    assert_nothing_is_invented(draft)


def test_common_facts_only(combiner):
    draft = combiner.combine(REPORTS, settings=Settings(mode=Mode.COMMON))
    assert "sank" in draft.text
    assert "killing" not in draft.text
    assert theme_of(draft, "Divers").status is Status.NOT_COMMON


def test_the_focus_wins_a_place(combiner):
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
                assert (theme.status is Status.TOLD) == theme.group.wanted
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
