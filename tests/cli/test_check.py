import json


def test_lines_and_columns_are_the_files_own(copyfuse, tmp_path):
    story = tmp_path / "story.md"
    story.write_bytes(b"# The the title\r\n\r\nThe **farmer** sold\r\n*cows* and a old van.\r\n")
    run = copyfuse("check", story)
    assert run.out == f"{story}:4:12: Write “an” before “old”. [wrong_article]\n"
    [finding] = json.loads(copyfuse("check", story, "--json").out)["findings"]
    assert (finding["text"], finding["fix"]["text"]) == ("a old", "an")
    assert copyfuse("check", story, "--ignore", "wrong_article").out == ""


def test_batch_gives_findings_and_scores(copyfuse, tmp_path):
    rows = tmp_path / "rows.jsonl"
    rows.write_text('{"id": 7, "text": "The mayor resigned and."}\n{"id": 8, "text": ""}\n')
    first, blank = map(json.loads, copyfuse("check", "--batch", rows).out.splitlines())
    assert (first["id"], first["findings"][0]["rule"]) == (7, "incomplete_sentence")
    assert first["scores"].keys() == {"coherence", "flow", "fluency"}
    assert (blank["findings"], blank["scores"]) == ([], {})


def test_mistakes_are_explained(copyfuse, tmp_path):
    assert "no rule" in copyfuse("check", "story.txt", "--ignore", "nonsense").err
    missing = copyfuse("check", tmp_path / "missing.txt")
    assert missing.status == 1 and "missing.txt" in missing.err


def test_a_sentence_too_long_to_parse_is_named_and_the_rest_are_checked(copyfuse, tmp_path):
    (story := tmp_path / "story.txt").write_text("the the mill " * 20_000 + "\n\nIt is a old van.")
    run = copyfuse("check", story)
    assert run.out == f"{story}:3:7: Write “an” before “old”. [wrong_article]\n"
    assert f"{story}:1:1: This sentence is too long" in run.err
