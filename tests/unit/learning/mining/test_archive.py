import random

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.learning.mining.archive import mine_archive
from copyfuse.learning.mining.pairs import MinedEdit
from copyfuse.learning.mining.review import Review, load_review, save_review
from copyfuse.learning.mining.stories import mine_story
from word_files import deleted, inserted, paragraph, word_file

TWO = ("The harbour bridge opened in May.", "It cost four million euros.")
ONE = "The harbour bridge, which cost four million euros, opened in May."
PARTS = ("Ferry crews walked out on Monday.", "They fear losing their jobs.")
WHOLE = "Ferry crews, who fear losing their jobs, walked out on Monday."
LONG = "The council will, after a long and bitter debate, raise the tolls next year."
SHORT = "The council will raise the tolls next year."
PIECES = [
    (TWO, (ONE,)),
    ((WHOLE,), PARTS),
    ((LONG,), (SHORT,)),
    (("Cyclists have a lane of their own.",), ("Cyclists have a lane of their own.",)),
    (("A number of shops report better trade.",), ("Several shops report better trade.",)),
    (("The mayor declined to comment.",), ()),
    ((), ("Rain is forecast for the weekend.",)),
]
FOUND = {
    (MinedEdit.MERGE, TWO, ONE),
    (MinedEdit.SPLIT, PARTS, WHOLE),
    (MinedEdit.SHORTENING, (LONG,), SHORT),
}


def edits(pairs):
    return {(pair.edit, pair.sources, pair.reference) for pair in pairs}


@pytest.mark.parametrize("seed", range(10))
def test_edits_are_found_in_any_order(seed):
    chance = random.Random(seed)
    sides = [[s for piece in chance.sample(PIECES, 7) for s in piece[side]] for side in (0, 1)]
    pairs, doubts = mine_story("bridge", *sides)
    assert (edits(pairs), doubts) == (FOUND, [])


def test_a_merge_of_sentences_that_stood_apart():
    pairs, _ = mine_story("bridge", [TWO[0], LONG, TWO[1]], [ONE, LONG])
    assert edits(pairs) == {(MinedEdit.MERGE, TWO, ONE)}


def test_rows_have_the_shape_of_the_corpora():
    pairs, _ = mine_story("b", [*TWO, LONG], [ONE.replace("harbour", "new harbour"), SHORT])
    fusion, shortening = (pair.as_row() for pair in pairs)
    assert (fusion["id"], fusion["sources"], fusion["novel_words"]) == ("b-0", [*TWO], 1)
    assert (shortening["source"], shortening["references"]) == (LONG, [SHORT])


def test_files_pair_by_name_and_the_rest_are_listed(tmp_path):
    files = {
        "old/May/Bridge Opens.txt": f"Bridge\n\n{TWO[0]}\r\n{TWO[1]}".encode("utf-16"),
        "new/may/bridge_opens.md": f"# A new bridge\n\n{ONE}".encode(),
        "new/tracked.docx": word_file(
            paragraph(
                "Tolls will ", deleted("in all likelihood have to "), "rise", inserted(" soon"), "."
            )
        ),
        "old/alone.txt": LONG.encode(),
        "old/broken.docx": b"PK\x03\x04",
        "new/broken.docx": b"PK\x03\x04",
        "new/scan.pdf": b"%PDF-",
        "new/~$tracked.docx": b"",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    mined = mine_archive(tmp_path / "old", tmp_path / "new")
    assert [(pair.doc, pair.reference) for pair in mined.pairs] == [
        ("may/bridge-opens", ONE),
        ("tracked", "Tolls will rise soon."),
    ]
    for name, line in zip(["scan.pdf", "alone.txt", "broken.docx"], mined.skipped, strict=True):
        assert name in line
    assert mine_archive(None, tmp_path / "new").stories == 1


@pytest.fixture
def review():
    original = [LONG, "The storm formed off the coast on Friday.", "It then drifted north."]
    edited = [SHORT, "The storm formed off the coast on Friday, heading north."]
    return Review(*map(tuple, mine_story("storm", original, edited)))


def test_the_editor_chooses_one_several_or_none(review):
    [doubt] = review.doubts
    assert ([c.position for c in doubt.candidates[:2]], doubt.suggested) == ([1, 2], (0, 1))
    merged = review.answered(0, [1, 0])
    assert merged.waiting == [] and merged.pairs()[1].sources[1] == "It then drifted north."
    assert review.answered(0, [0]).pairs() == review.answered(0, []).pairs() == [*review.sure]
    assert merged.answered(0, None) == review
    with pytest.raises(CopyfuseError, match="Choose among"):
        review.answered(0, [9])


def test_one_source_for_two_sentences_is_a_split():
    whole = "The storm formed off the coast on Friday and drifted north."
    halves = ["The storm formed off the coast on Friday.", "It moved north."]
    review = Review(*map(tuple, mine_story("storm", [whole], halves)))
    assert review.pairs() == []
    assert edits(review.answered(0, [0]).answered(1, [0]).pairs()) == {
        (MinedEdit.SPLIT, tuple(halves), whole)
    }


def test_answers_outlast_saving_and_mining_again(review, tmp_path):
    save_review(answered := review.answered(0, [0, 1]), path := tmp_path / "queue.json")
    assert review.resumed_from(load_review(path)) == answered
    assert Review((), ()).resumed_from(answered).doubts == answered.doubts
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(CopyfuseError, match="damaged"):
        load_review(path)
