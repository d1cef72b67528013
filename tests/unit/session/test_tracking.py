"""The editor's own changes, and reverting them one at a time."""

import random

import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.formats.sessions import present_story
from copyfuse.session import edits, tracking
from copyfuse.session.state import Edit, Original, Session
from copyfuse.session.story import Extent, Splice, Story
from drafting import drafted, extent_of

STORY = "The old mill closed in 1950. It made paper for the city.\n\nRain fell. Nobody came back."


def presented(session):
    accepted = tracking.accepted_edits(session)
    parts = (session.original, session.baseline, session.story.text, accepted)
    return present_story(*parts, with_changes=True)


def retype(session, old, new):
    session.apply(Edit((Splice(extent_of(session.story.text, old), new),)))


def test_one_change_is_reverted_and_its_neighbour_in_the_sentence_stays():
    session = Session(Story(STORY), baseline=STORY)
    retype(session, "old", "new")
    retype(session, "1950", "1951")
    first, _ = presented(session).changes
    session.apply(tracking.revert(session, first))
    assert session.story.text == STORY.replace("1950", "1951")


def test_a_fusion_is_one_change_and_is_forgotten_with_it():
    session = drafted(STORY, 0, 1)
    fused = "The old mill, which made paper for the city, shut in 1950."
    session.apply(edits.accept(session, session.drafts[1].write(fused)))
    retype(session, "Nobody", "Few")
    fusion, _ = presented(session).changes
    undo = session.apply(tracking.revert(session, fusion))
    assert (session.story.text, session.drafts) == (STORY.replace("Nobody", "Few"), {})
    session.apply(undo)
    assert edits.in_place(session, session.drafts[1])


def test_reverting_in_any_order_ends_at_the_original():
    data, chance = w.rich_story(), random.Random(0)
    original = load_document(data, "a.docx").text
    for _ in range(25):
        edited = original
        for _ in range(3):
            edited = w.random_edit(edited, chance)
        session = Session(Story(edited), original=Original("a.docx", data))
        for _ in range(20):
            if not (own := [c for c in presented(session).changes if c.by.is_own]):
                break
            session.apply(tracking.revert(session, chance.choice(own)))
        assert session.story.text == original


def test_a_cut_paragraph_is_shown_on_the_blank_line_where_it_stood():
    before = "One went by.\n\nTwo stayed here.\n\nThree left town."
    session = Session(Story("One went by.\n\nThree left town."), baseline=before)
    marks = presented(session).marks
    assert {n: [o.text for o in m.omissions] for n, m in marks.items()} == {1: ["Two stayed here."]}


def test_a_pasted_story_is_tracked_from_its_last_piece_and_a_typed_one_is_not():
    session = Session()

    def append(text):
        end = session.story.end
        return session.apply(edits.typed(session, Splice(Extent(end, end), text)))

    for text in ("The mill closed in 1950.", "\n", "It made paper for years."):
        append(text)
    assert session.baseline == session.story.text
    retype(session, "closed", "shut")
    append(" Nobody was very sorry then.")
    assert len(presented(session).changes) == 2

    session = Session()
    for letter in "A few words, all typed.":
        append(letter)
    assert session.baseline == ""
