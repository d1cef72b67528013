import random
from dataclasses import replace

import pytest

from copyfuse.editing.graph.choices import Choices
from copyfuse.errors import CopyfuseError
from copyfuse.formats.sessions import story_document
from copyfuse.session import edits, remarks
from copyfuse.session.draft import DraftKind
from copyfuse.session.remarks import Remark, RemarkKind
from copyfuse.session.reviewer import VERBS, Reviewer
from copyfuse.session.sections import sections
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Splice, Story
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.wording import Piece, Wording
from drafting import FERRY, all_sentences, contents, drafted, extent_of, solve


def suggested(session, targets, text):
    wording = Wording((Piece(text, before=""),) if text else ())
    sources = edits.sources_at(session, targets)
    alone = SuggestionKind.SPLIT if text else SuggestionKind.DELETION
    kind = SuggestionKind.FUSION if targets[1:] else alone
    found = Suggestion(kind, (), sources, Choices(), (wording,), "", 0.5)
    return Remark(RemarkKind.SUGGESTION, found.identity, "", "", targets[0], tuple(targets), found)


@pytest.mark.parametrize("seed", range(40))
def test_taking_all_makes_each_edit_and_can_be_taken_back(seed):
    chance = random.Random(seed)
    gaps = [chance.choice([" ", " ", "\n\n"]) for _ in range(12)]
    session = Session(Story("".join(f"Boat {n} sank.{gap}" for n, gap in enumerate(gaps)).strip()))
    places, order = all_sentences(session), chance.sample(range(12), 12)
    expected, chosen = {n: f"Boat {n} sank." for n in range(12)}, {}
    while len(order) > 3:
        numbers = sorted(order.pop() for _ in range(chance.choice([1, 2])))
        text = "" if len(numbers) == 1 and chance.random() < 0.5 else f"Edit {numbers[0]} won."
        chosen[suggested(session, [places[n] for n in numbers], text)] = 0
        expected |= dict.fromkeys(numbers, "") | {numbers[0]: text}
    before = contents(session)
    undo = session.apply(remarks.take_all(session, chosen))
    assert session.story.text.split() == " ".join(expected.values()).split()
    assert all(edits.in_place(session, draft) for draft in session.drafts.values())
    assert (session.current, session.baseline) == (None, before[0])
    session.apply(undo)
    assert (contents(session), session.baseline) == (before, "")


def test_a_remark_moves_with_the_story_and_never_writes_over_new_words():
    session = Session(Story(FERRY))
    remark = suggested(session, all_sentences(session), "One sentence.")
    start = remark.home.start
    session.apply(Edit((above := Splice(Extent(start, start), "News.\n\n"),)))
    with pytest.raises(CopyfuseError, match="changed here"):
        remarks.take(session, remark)
    moved = remark.carried(above)
    assert moved.carried(Splice(extent_of(session.story.text, "forty"), "ten")) is None
    session.apply(remarks.take(session, moved))
    assert session.story.text == "News.\n\nOne sentence."


def test_every_kind_of_suggestion_has_a_name():
    assert set(VERBS) == set(SuggestionKind)


def test_a_new_story_is_not_tracked_against_the_one_it_replaced():
    session = Session(Story(FERRY))
    session.apply(remarks.take(session, suggested(session, all_sentences(session), "Gone.")))
    undo = session.apply(Edit((Splice(session.story.whole, "Another story."),)))
    assert session.baseline == ""
    session.apply(undo)
    assert session.baseline == FERRY


def test_a_shortened_passage_keeps_its_breaks_each_time_it_is_accepted(engine):
    text = "The old ferry left the harbour at noon.\n\n“It was full,” the tired captain said."
    session = drafted(text, kind=DraftKind.SHORTENING)
    for limit in (13, 11):
        session.apply(edits.revise(replace(session.drafts[1], choices=Choices(max_words=limit))))
        solve(engine, session)
        session.apply(edits.accept(session, session.drafts[1]))
        assert session.story.word_count <= limit
        assert session.story.lines[2].startswith("“It was full,”")


def test_an_edit_leaves_distant_sections_as_they_were():
    paragraphs = [f"Paragraph {n} tells of the ferry. " * 8 for n in range(600)]

    def openings(paragraphs):
        document = story_document(None, "\n\n".join(paragraphs))
        parts = sections(document)
        assert [n for part in parts for n in part] == list(range(len(document.blocks)))
        return {paragraphs[part.start] for part in parts}

    before = openings(paragraphs)
    assert len(before) > 10
    assert len(before - openings(paragraphs[:5] + paragraphs[9:])) <= 2


def test_the_visible_text_is_read_first_and_a_second_reading_parses_only_what_changed(engine):
    parsed = []

    class Watched:
        def __getattr__(self, name):
            return getattr(engine.parser, name)

        def parse_all(self, texts):
            parsed.extend(texts := list(texts))
            return engine.parser.parse_all(texts)

    def read(text):
        steps = reviewer.read(story_document(None, text), range(4, 5), {}, ())
        return [found for found in steps if found]

    reviewer = Reviewer(replace(engine, parser=Watched()))
    text = "Rain fell all day!\n\nThe shops shut early.\n\nA man bought an ticket."
    first, second, *_ = read(text)
    assert 4 in first.lines
    assert "wrong_article" in [remark.rule for remark in second.remarks]
    parsed.clear()
    read(text.replace("Rain", "Snow"))
    assert parsed == ["Snow fell all day!"]
