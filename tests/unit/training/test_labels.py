"""What the critic and the drafter are taught from a row."""

from copyfuse.models.critic_input import Passage
from copyfuse.training.novelty import frame_of, taken
from copyfuse.training.rows import TRAP, Row, Stretch
from copyfuse.training.stretches import cuts_by_turn, sound_gaps, with_marks, word_turns

TEXT = "But the new drug cured colds in mice, the firm said."


def stretch(words, turn):
    return Stretch(TEXT.index(words), TEXT.index(words) + len(words), turn)


STRETCHES = (
    stretch("But ", 1),
    stretch("new ", 2),
    stretch(" in mice", TRAP),
    stretch(", the firm said", 3),
)


def by_words(text):
    starts = [at for at in range(len(text)) if at == 0 or text[at - 1] == " "]
    places = [(0, at, at + len(text[at:].split()[0].rstrip(",."))) for at in starts]
    return Passage([], [], places, list(range(len(places))))


def test_each_turn_gives_a_mended_cut_that_keeps_the_trap():
    assert list(cuts_by_turn(TEXT, STRETCHES)) == [
        "The new drug cured colds in mice, the firm said.",
        "The drug cured colds in mice, the firm said.",
        "The drug cured colds in mice.",
    ]


def test_a_word_has_gone_from_its_own_turn_on_and_a_trap_never():
    turns = dict(zip(TEXT.split(), word_turns(STRETCHES, by_words(TEXT)), strict=True))
    assert turns["But"] == [True, True, True, False]
    assert turns["new"] == [False, True, True, False]
    assert turns["drug"] == [False, False, False, False]
    assert turns["mice,"] == [False, False, False, True]


def test_stretches_side_by_side_make_a_gap_together_and_a_trap_makes_none():
    gaps = sound_gaps((*STRETCHES, stretch("the ", 1)), by_words(TEXT))
    assert gaps == {(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (0, 2), (8, 10)}


def test_the_false_cut_differs_from_the_right_one_by_a_trap_alone():
    rows = (with_marks(Row(str(n), "cut", (TEXT,), stretches=STRETCHES)) for n in range(9))
    pairs = [row.marks for row in rows if row.marks]
    assert pairs
    for right, false in pairs:
        assert (right.text.replace(" in mice", ""), right.faults) == (false.text, "")
        assert false.faults == "F"


def test_a_join_shows_its_frame_and_what_was_new_in_the_other():
    sources = ("On Monday a blaze hit the mill.", "A fire destroyed the old mill in Leeds.")
    joined = "A fire destroyed the old mill in Leeds on Monday."
    assert frame_of(joined, sources) == 1
    assert [sources[0][s.start : s.end] for s in taken(joined, sources, 0)] == ["On", "Monday"]
