from contextlib import nullcontext
from dataclasses import replace

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.session import changes, edits
from copyfuse.session.draft import DraftKind
from copyfuse.session.sentences import sentences_in
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Place, Splice, Story
from copyfuse.text.span import Span
from drafting import FERRY, all_sentences, contents, drafted, extent_of, solve


def accept(session, text):
    return session.apply(edits.accept(session, session.drafts[1].write(text)))


def sentences(session):
    return edits.sources_at(session, all_sentences(session))


@pytest.mark.parametrize(
    ("story", "numbers", "expected"),
    [
        ("Al ran. Bo hid. Cy sat.", (0, 1), "New. Cy sat."),
        ("Al ran. Bo hid. Cy sat.", (0, 2), "New. Bo hid."),
        ("Al ran. Bo hid. Cy sat.\n", (0, 1, 2), "New.\n"),
        ("Al ran. Bo hid.\n\nCy sat.", (0, 1), "New.\n\nCy sat."),
        ("Al ran.\n\nBo hid. Cy sat.", (0, 1), "New.\n\nCy sat."),
        ("Al ran.\n\nBo hid.\n\nCy sat.", (0, 1), "New.\n\nCy sat."),
        ("Al ran.\n\nBo hid.\n", (0, 1), "New.\n"),
        ("Al ran.\n\nBo hid. Cy sat.\n\nDi left.", (0, 1, 2), "New.\n\nDi left."),
    ],
)
def test_accepting_keeps_the_paragraphs_and_can_be_undone(story, numbers, expected):
    session = drafted(story, *numbers)
    before = contents(session)
    undo = accept(session, "New.")
    assert session.story.text == expected
    session.apply(undo)
    assert contents(session) == before


def test_an_accepted_edit_can_be_accepted_again_after_the_story_moved():
    session = drafted("Al ran. Bo hid. Cy sat.", 1, 2)
    accept(session, "First.")
    session.apply(Edit((Splice(Extent(Place(0, 0), Place(0, 0)), "Title\n\n😀 "),)))
    accept(session, "Second try.")
    assert session.story.text == "Title\n\n😀 Al ran. Second try."


def test_accepting_never_overwrites_typing():
    session = drafted("Al ran. Bo hid.")
    session.apply(Edit((Splice(extent_of(session.story.text, "hid"), "wept"),)))
    with pytest.raises(CopyfuseError, match="story has changed"):
        accept(session, "New.")


def test_a_wrapped_source_is_unwrapped_and_still_points_into_the_story():
    session = drafted("The ferry left the\n  port at noon. It was full.")
    draft = session.drafts[1]
    assert draft.sources == ("The ferry left the port at noon.", "It was full.")
    assert session.story.read(edits.place_in_story(session, draft, Span(0, 19, 23))) == "port"


def test_the_editor_can_correct_sentence_breaks():
    session = Session(Story("Al ran. Bo hid; Cy sat."))
    session.apply(edits.split_sentence(session, Place(0, 15)))
    assert sentences(session) == ("Al ran.", "Bo hid;", "Cy sat.")
    session.apply(edits.join_sentences(session, Extent(Place(0, 9), Place(0, 9))))
    session.apply(Edit((Splice(Extent(Place(0, 0), Place(0, 0)), "Then "),)))
    assert sentences(session) == ("Then Al ran. Bo hid;", "Cy sat.")
    with pytest.raises(CopyfuseError, match="inside a sentence"):
        edits.split_sentence(session, Place(0, 0))


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_sentence_is_found_in_the_middle_of_a_long_story(gap):
    text = gap.join(f"Boat number {n} sailed." for n in range(3000))
    story = Story(text)
    [found] = sentences_in(story, {}, extent_of(text, "number 1500"))
    assert story.read(found) == "Boat number 1500 sailed."


def test_a_solve_overwrites_neither_a_hand_edit_nor_a_wording_already_found(engine):
    session = drafted("The mill was built in 1900. It closed in 1950.")
    solve(engine, session)
    session.apply(edits.revise(session.drafts[1].pick(1)))
    picked = session.drafts[1]
    solve(engine, session)
    assert session.drafts[1] is picked
    steered = replace(picked.write("Mine."), choices=replace(picked.choices, max_words=30))
    session.apply(edits.revise(steered))
    solve(engine, session)
    assert session.drafts[1].settled
    assert session.drafts[1].text == "Mine."


def test_words_typed_by_hand_have_no_source_and_the_rest_keep_theirs(engine):
    session = drafted(FERRY)
    solve(engine, session)
    draft = session.drafts[1]
    draft = draft.write(draft.text.replace("forty", "many small"))
    assert draft.wording.text == draft.text
    sources = {p.text: p.source and draft.excerpt(p.source) for p in draft.wording.pieces}
    assert (sources["many"], sources["cars"]) == (None, "cars")
    assert "many small" in changes.added(draft)
    assert "forty" in changes.left_out(draft)


SPEECH = "Voss spoke. “We sold it. It was old. It leaked. We lost money.\n\n“I am sorry,” she said."


@pytest.mark.parametrize("kind", DraftKind)
@pytest.mark.parametrize("marks", ["“”", '""'])
def test_the_middle_of_a_quotation_is_refused_without_its_marks(kind, marks):
    text = f'{SPEECH} The 6" pipe burst. It was old. It leaked.'
    session = Session(Story(text.translate(str.maketrans("“”", marks))))
    found = all_sentences(session)
    for numbers in ((2, 3), (3, 4), (4, 4)):
        with pytest.raises(CopyfuseError, match="inside a quotation"):
            edits.start_draft(session, found[numbers[0] : numbers[1] + 1], kind)
    for numbers in ((0, 2), (1, 3), (5, 6), (7, 8)):
        assert edits.start_draft(session, found[numbers[0] : numbers[1] + 1], kind).drafts


@pytest.mark.parametrize(
    ("opening", "is_quoted"),
    [
        ("Acme Inc.'s shares fell.", False),
        ("He called it 'a disgrace.'", False),
        ("Her answer was: ‘no way’.", False),
        ("At the fair, '80s music played.", False),
        ("She said: ‘The workers’ pay was late.", True),
        ("“He called it ‘a disgrace.’ I agree.", True),
        ("“Acme Inc.’s shares fell.", True),
    ],
)
def test_only_a_mark_that_is_left_open_makes_a_quotation(opening, is_quoted):
    session = Session(Story(f"{opening} It was old. It leaked."))
    with pytest.raises(CopyfuseError, match="a quotation") if is_quoted else nullcontext():
        edits.start_draft(session, all_sentences(session)[-2:])
