import json

import pytest

MILL = "The old mill, which has stood empty since the flood of 1998, will become a hotel."
SHORT = "The old mill will become a hotel."


@pytest.fixture
def run(copyfuse):
    return lambda *arguments: copyfuse("shorten", *arguments)


@pytest.mark.parametrize("limit", [("--max-words", 7), ("--max-chars", len(SHORT))])
def test_a_sentence_is_cut_to_its_limit(run, limit):
    assert run(MILL, *limit).out == SHORT + "\n"


def test_a_warning_stays_out_of_the_text(run):
    result = run(MILL, "--max-words", 2)
    assert "Over the limit" in result.err and "Over" not in result.out


def test_a_limit_is_needed(run):
    assert "--max-words" in run(MILL).err


def test_a_bad_row_spoils_no_other(run, tmp_path):
    rows = [{"id": 1, "source": MILL}, {"id": 2, "source": MILL, "max_words": 7}]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    bad, good = map(json.loads, run("--batch", tmp_path / "rows.jsonl").out.splitlines())
    assert "max_words" in bad["error"]
    assert (good["id"], good["text"], good["warnings"]) == (2, SHORT, [])
