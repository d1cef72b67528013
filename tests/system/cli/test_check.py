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


def test_the_personal_dictionary_or_another_lets_words_pass(copyfuse, tmp_path):
    (story := tmp_path / "story.md").write_text("The goverment will recieve the `recieved` file.")
    (other := tmp_path / "words.txt").write_text("recieve\r\n", encoding="utf-16")

    def flagged(*options):
        findings = json.loads(copyfuse("check", story, "--json", *options).out)["findings"]
        return [finding["text"] for finding in findings]

    assert flagged() == ["goverment", "recieve"]
    assert copyfuse("dictionary", "--add", "goverment").out == "goverment\n"
    assert flagged() == ["recieve"]
    assert flagged("--dictionary", other) == ["goverment"]
    assert copyfuse("dictionary", "--remove", "goverment").out == ""
    assert "lost.txt" in copyfuse("check", story, "--dictionary", tmp_path / "lost.txt").err


def test_a_sheet_is_followed_from_its_file_or_its_profile(copyfuse, tmp_path):
    (story := tmp_path / "story.txt").write_text("Rents rose 4% in May.")
    (rows := tmp_path / "rows.jsonl").write_text(json.dumps({"text": story.read_text()}))
    (sheet := tmp_path / "style.txt").write_text("[style]\npercent = per cent\n")
    assert copyfuse("check", story).out == ""
    assert copyfuse("profile", "style", "News", "--from", sheet).status == 0
    shared = tmp_path / "shared.txt"
    assert copyfuse("profile", "style", "News", "--to", shared).status == 0
    assert shared.read_text(encoding="utf-8") == copyfuse("profile", "style", "News").out
    for option in (("--style", shared), ("--profile", "News")):
        assert "House style is “per cent”" in copyfuse("check", story, *option).out
        assert '"4 per cent"' in copyfuse("check", "--batch", rows, *option).out
    assert "percentages: per cent" in copyfuse("profile", "show", "News").out
