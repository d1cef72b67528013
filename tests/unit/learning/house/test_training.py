"""Training on an archive's pairs."""

import gzip
import json
import random

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house import training
from copyfuse.learning.house.examples import read_pairs
from copyfuse.learning.house.lessons import Example
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.tastes import Task
from editors import archive_rows, write_rows

NEW = Profile("Desk")


def pairs_of(rows, tmp_path):
    return read_pairs(write_rows(tmp_path / "pairs.jsonl", rows))


def test_each_task_is_judged_alone_and_a_worse_one_is_not_adopted(engine, tmp_path):
    """The stories held aside were cut by a desk with the opposite habit."""
    rows, opposite = archive_rows(24), archive_rows(24, cut="time")
    cuts = [pair for pair in pairs_of(rows, tmp_path) if pair.task is Task.SHORTENING]
    held = {pair.story for pair in training.hold_aside(cuts)[1]}
    mixed = [b if a["doc"] in held else a for a, b in zip(rows, opposite, strict=True)]
    result = training.train(NEW, pairs_of(mixed, tmp_path), engine)
    joining, shortening = result.trials
    assert joining.scores[1] >= max(0.9, joining.scores[0])
    assert shortening.scores[1] < shortening.scores[0]
    assert "Not adopted" in shortening.summary
    changes = result.applied_to(Profile("Desk", trained={"cut gap": 0.1, "join:clause": 1})).changes
    assert changes["join:relative"] > 0 and "join:clause" not in changes
    assert {name: v for name, v in changes.items() if name.startswith("cut")} == {"cut gap": 0.1}


def test_no_story_is_both_studied_and_held():
    dice = random.Random(0)
    for _ in range(50):
        stories, count = dice.randint(1, 30), dice.randint(0, 200)
        pairs = [
            Example(Task.FUSION, (str(n),), "", str(dice.randrange(stories))) for n in range(count)
        ]
        studied, held = training.hold_aside(pairs)
        assert {pair.story for pair in studied}.isdisjoint(pair.story for pair in held)
        assert len(held) <= len(studied) == count - len(held)
        assert training.hold_aside(pairs[::-1]) == (studied, held)


@pytest.mark.parametrize(
    "rows",
    [archive_rows(8), [row | {"doc": "one"} for row in archive_rows(30)], archive_rows(1) * 99],
)
def test_too_few_pairs_or_stories_are_refused(engine, tmp_path, rows):
    with pytest.raises(CopyfuseError, match=r"too few pairs.*It takes 15"):
        training.train(NEW, pairs_of(rows, tmp_path), engine)


def test_a_refusal_says_what_became_of_the_pairs(engine, tmp_path):
    with pytest.raises(CopyfuseError, match=r"there are 1 and 0\. Passed over as repeated.*: 98\."):
        training.train(NEW, pairs_of(archive_rows(1) * 99, tmp_path), engine)


def test_raising_from_progress_cancels(engine, tmp_path):
    def progress(what, done, _total):
        if what.startswith("Studying") and done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(NEW, pairs_of(archive_rows(24), tmp_path), engine, progress)


def test_pairs_are_read_however_they_were_saved(tmp_path):
    rows = [
        *archive_rows(2),
        {"doc": 7, "source": "The café shut today.", "references": ["It shut."]},
    ]
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    clean = pairs_of(rows, tmp_path)
    for name, data in {
        "utf-16.jsonl": text.encode("utf-16"),
        "windows.jsonl": text.encode("windows-1252"),
        "plain.jsonl.gz": text.encode(),
        "packed.jsonl.gz": gzip.compress(text.encode()),
    }.items():
        (tmp_path / name).write_bytes(data)
        assert read_pairs(tmp_path / name) == clean


@pytest.mark.parametrize(
    "line",
    ["{", "[]", '{"source": "A."}', '{"sources": [1], "references": ["A."]}', "[" * 10**5],
    ids=len,
)
def test_a_bad_line_is_named(tmp_path, line):
    path = write_rows(tmp_path / "pairs.jsonl", archive_rows(1))
    path.write_text(path.read_text() + line)
    with pytest.raises(CopyfuseError, match="Line 3 of"):
        read_pairs(path)
