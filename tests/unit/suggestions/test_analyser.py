import codecs
import textwrap
import unicodedata
from dataclasses import replace

import pytest

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.formats.documents import document_from_text, load_document
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.suggestion import SuggestionKind as Kind
from copyfuse.suggestions.suggestion import apply_suggestions, rank
from copyfuse.text.document import Mark
from scripted_reading import ScriptedReading
from stand_ins import ScriptedCritic
from storm_story import ASIDE, CHOPPY, FUSED, PADDED, REPEATED, STORY, TWO_POINTS


def tightened(suggest, text):
    return apply_suggestions(text, suggest(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CHOPPY, FUSED),
        (CHOPPY.replace(". ", ".\n\n"), FUSED),
        (PADDED, PADDED.replace("in order ", "")),
        (ASIDE, ASIDE.replace(", which was rebuilt with granite from a quarry in Norway,", "")),
        (TWO_POINTS, TWO_POINTS.replace(", and the tide", ". The tide")),
        (f"{REPEATED} Nobody was hurt. {REPEATED}", f"{REPEATED} Nobody was hurt."),
    ],
)
def test_it_makes_the_edit_that_an_editor_would(suggest, text, expected):
    assert tightened(suggest, text) == expected


def test_a_semicolon_does_not_stand_in_the_way_of_a_close_join(engine):
    spliced = CHOPPY.replace(". She", "; she")
    critic = ScriptedCritic(engine.critic, {spliced: 30.0, FUSED: 9.0}.get)
    wary = replace(engine, drafter=None, critic=critic)
    (found,) = Analyser(wary).suggestions(document_from_text(CHOPPY))
    sentences = engine.parser.parse_all(found.sources)
    assert fuse_sentences(wary, sentences).text == spliced
    assert fuse_sentences(wary, sentences, found.choices).text == found.text == FUSED


def test_most_pairs_that_an_editor_would_join_are_suggested(suggest):
    """Which of them are is the critic's to say."""
    texts = [
        "The pier was built in 1890. But it has never made a profit for the town.",
        "The port plans to open a second quay in May. But there are two serious snags.",
        "Herring once filled the bay every autumn. But their numbers have fallen sharply.",
        "Anna Berg never met her uncle. He died at sea in 1950.",
        "Officers stopped a lorry driver. The driver had ignored two red lights.",
        "Tollan lost its last bank in May. Tollan is a market town of 4,000 people.",
        "Carl Dunn was arrested on Monday. He was charged with fraud.",
        "Alan Pryce said the bridge would reopen. He said tolls would be frozen.",
    ]
    missed = [text for text in texts if [found.kind for found in suggest(text)] != [Kind.FUSION]]
    assert len(missed) <= len(texts) // 2, missed


@pytest.mark.parametrize(
    "text",
    [
        "The pier was built in 1890. Ferries will run from Harwich.",
        "Prosecutors said that upon conviction he must give up the boat.",
        "The port charges a fee. Meanwhile, the town has changed its parking rules.",
        "The port lost its last ferry in May. It showed the risks of a single operator.",
        "If the tide is high, the port will shut. But the ferry will sail from Harwich.",
        "Anna Berg hired a diver who had worked in Oslo. She found the wreck.",
        "Few sailors stayed in the port. They feared the storm.",
        "In 1998, Carl Dunn bought a trawler. He sank it off Harwich.",
        f"“{CHOPPY} Nobody knows the quays better.\n\n“We trust her,” the mayor said.",
        f"The port is old. Renée Faure joined the port in 2004.\n\n{CHOPPY.split('. ')[1]}",
        "The repairs to the north quay were not very expensive for a port of this size.",
        f"The mayor said {TWO_POINTS[0].lower()}{TWO_POINTS[1:]}",
        f"If the forecast is right, {TWO_POINTS[0].lower()}{TWO_POINTS[1:]}",
        "Landings of cod rose 4% in March. Nobody knows why. Landings of cod rose 9% in April.",
        "I was basically told to move my boat off the quay before the end of the week.",
    ],
)
def test_it_changes_no_meaning(suggest, text):
    assert suggest(text) == []


def test_no_second_verb_comes_under_a_not(suggest):
    found = suggest("Carl Dunn did not pay the fee. He left the harbour.")
    assert [s.text for s in found] in (
        [],
        ["Carl Dunn, who did not pay the fee, left the harbour."],
    )


def test_a_fact_is_not_moved_inside_what_the_police_said(suggest):
    found = suggest("Police said Carl Dunn stole the boat. He lives in Saltby.")
    assert [s.text for s in found] in (
        [],
        ["Carl Dunn, who police said stole the boat, lives in Saltby."],
    )


@pytest.mark.parametrize(
    "later",
    [
        "The quarry closed last year.",
        "Norway has offered to help.",
        "Nobody was hurt. Work at the quarry has stopped.",
    ],
)
def test_a_cut_spares_what_the_story_goes_back_to(suggest, later):
    result = tightened(suggest, f"{ASIDE} {later}")
    assert "a quarry in Norway" in result


@pytest.mark.parametrize("between", ["", " Nobody was hurt."])
def test_a_repeated_fact_is_merged_with_the_details_of_both(suggest, between):
    first = "Police arrested Carl Dunn at the harbour on Monday."
    text = f"{first}{between} Police arrested Carl Dunn for theft."
    [found] = suggest(text)
    assert found.kind is Kind.REPEAT
    assert found.text.count("arrested") == 1
    assert all(detail in found.text for detail in ("at the harbour", "on Monday", "for theft"))
    assert apply_suggestions(text, [found]) == found.text + between


def test_a_repeated_verb_is_merged_and_not_joined_to_itself(suggest):
    closed = "The council has closed the north pier"
    text = f"{closed} to walkers. {closed} because of storm damage."
    assert tightened(suggest, text) == f"{closed} to walkers because of storm damage."


def test_a_cut_spares_a_pronouns_antecedent(suggest):
    text = ASIDE.replace("with granite from a quarry in Norway", "with great care by a local woman")
    assert "woman" not in tightened(suggest, text)
    assert "woman" in tightened(suggest, f"{text} She is now retired.")


def test_only_body_text_is_edited(suggest):
    text = f"# {PADDED}\n\n- {CHOPPY}\n\n> {CHOPPY}\n\n```\n{CHOPPY}\n```\n\n| {CHOPPY} |\n|---|\n"
    assert suggest(text, "story.md") == []
    assert suggest(CHOPPY.replace(". ", ".\n\n## Career\n\n"), "story.md") == []


def test_nothing_is_suggested_that_could_not_be_exported(analyser):
    start = PADDED.index("in order")
    field = Mark(start, start + len("in order"), "a field")
    assert analyser.suggestions(replace(document_from_text(PADDED), protected=(field,))) == []


def test_the_choices_give_the_first_wording_again(engine, suggest):
    kinds = set()
    for found in suggest(STORY):
        sentences = engine.parser.parse_all(found.sources)
        if found.kind is Kind.FUSION:
            assert fuse_sentences(engine, sentences, found.choices).text == found.text
        elif found.kind is Kind.SHORTENING:
            assert shorten_sentences(engine, sentences, found.choices).text == found.text
        assert tuple(STORY[start:end] for start, end in found.ranges) == found.sources
        kinds.add(found.kind)
    assert kinds == {Kind.FUSION, Kind.SHORTENING, Kind.SPLIT, Kind.DELETION}


SAVED = {
    "CRLF": STORY.replace("\n", "\r\n").encode(),
    "byte-order mark": codecs.BOM_UTF8 + STORY.encode(),
    "UTF-16": STORY.encode("utf-16"),
    "Windows-1252": STORY.encode("cp1252"),
    "wrapped": "\n\n".join(textwrap.fill(p, 60) for p in STORY.split("\n\n")).encode(),
    "non-breaking spaces": STORY.replace(" in ", "\xa0in\xa0").replace(". ", ".\xa0").encode(),
    "decomposed accents": unicodedata.normalize("NFD", STORY).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_how_a_story_was_saved_makes_no_difference(analyser, suggest, way):
    assert analyser.suggestions(load_document(SAVED[way], "story.txt")) == suggest(STORY) != []


def test_visible_text_comes_first_and_the_order_changes_nothing(analyser, suggest):
    document = document_from_text(STORY)
    done = [step for step in analyser.steps(document, [5, 3, 99]) if step]
    assert [step.block for step in done] == [5, 3, 0, 1, 2, 4, 6, 7, 8]
    assert rank(found for step in done for found in step.suggestions) == suggest(STORY)


def test_only_what_changed_is_redone(engine, monkeypatch):
    # The real reading of a sentence may change with its neighbours.
    critic = ScriptedReading(engine.critic)
    analyser = Analyser(replace(engine, language_model=None, critic=critic))
    before = analyser.suggestions(document_from_text(STORY))
    parsed, parse_all = [], engine.parser.parse_all
    monkeypatch.setattr(engine.parser, "parse_all", lambda t: parsed.extend(t) or parse_all(t))
    after = analyser.suggestions(document_from_text(STORY.replace("Nobody was", "No one was")))
    assert parsed and all("one was hurt" in text for text in parsed)
    assert [found.identity for found in after] == [found.identity for found in before]


def test_a_dismissed_suggestion_stays_away_when_it_moves(analyser, suggest):
    (found,) = suggest(CHOPPY)
    moved = document_from_text(f"The tide is out.  Gulls circle.\n\n{CHOPPY}")
    assert len(analyser.suggestions(moved)) == 1
    assert analyser.suggestions(moved, dismissed={found.identity}) == []


def test_the_editors_sentence_breaks_are_obeyed(analyser):
    joined = {CHOPPY.index("She"): False}
    assert analyser.suggestions(document_from_text(CHOPPY), boundaries=joined) == []


def test_an_edit_that_adds_a_finding_ranks_lower(analyser, suggest):
    from copyfuse.suggestions.outline import Outline
    from copyfuse.text.wording import Piece, Wording

    (found,) = suggest(CHOPPY)
    story = Outline(document_from_text(CHOPPY))
    broken = replace(
        found, wordings=(Wording((Piece("Renée Faure joined the port and.", None, ""),)),)
    )
    checked = analyser.finder.checked(story, broken, ())
    assert checked.score < found.score and checked.warnings and not checked.confident
    assert analyser.finder.checked(story, broken, {"incomplete_sentence"}).score > checked.score


@pytest.mark.parametrize(
    "text", ["", "…", "word " * 3000 + "end.", "x" * 9000 + ". So.", "你好。再见。"]
)
def test_odd_text_gives_no_suggestions(suggest, text):
    assert suggest(text) == []


def test_nothing_is_suggested_in_the_middle_of_a_quotation(engine):
    speech = f"“We must speak. {CHOPPY} {PADDED}\n\n“That is all,” the mayor said."
    assert Analyser(engine).suggestions(document_from_text(speech)) == []
