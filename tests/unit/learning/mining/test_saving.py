import json

import pytest

from archives import write_archive
from copyfuse.errors import CopyfuseError
from copyfuse.learning.mining.archive import mine_archive
from copyfuse.learning.mining.review import load_review
from copyfuse.learning.mining.saving import MinedFiles
from copyfuse.learning.mining.words import shared_stretches


@pytest.fixture
def files(tmp_path):
    write_archive(tmp_path)
    made = MinedFiles(tmp_path / "pairs.jsonl", tmp_path / "queue.json")
    made.save_mined(mine_archive(tmp_path / "filed", tmp_path / "published"))
    return made


def test_two_windows_on_one_queue_lose_neither_answer(files):
    opened = load_review(files.queue)
    for index in (0, 2):
        own = opened.answered(index, [0, 1])
        files.save_answers(own, [own.doubts[index]])
    assert load_review(files.queue).waiting == [1]
    assert files.pairs.read_text().count('"reviewed": true') == 2


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [("sentence", None, "null should be text"), ("position", float("inf"), "infinity")],
)
def test_a_damaged_queue_is_explained(files, key, value, cause):
    data = json.loads(files.queue.read_text())
    data["doubts"][0][key] = value
    files.queue.write_text(json.dumps(data))
    with pytest.raises(CopyfuseError, match=cause):
        load_review(files.queue)


def test_small_words_are_shared_only_beside_others():
    sentence = "The rivers burst in May, and so did a dam."
    stretches = shared_stretches(sentence, ["A river and the town", "It burst."])
    assert [sentence[start:end] for start, end in stretches] == ["The rivers burst"]
