import json
import os
import subprocess
import sys

import pytest

SOURCES = ["Zoë Park resigned on Monday.", "She had led the “Łódź” project for nine years."]


def test_fuse_prints_one_sentence(copyfuse):
    run = copyfuse("fuse", *SOURCES)
    assert (run.status, run.out.count("\n"), run.out.count(".")) == (0, 1, 1)
    assert all(part in run.out for part in ["Zoë Park", "resigned", "“Łódź”", "nine years"])


def test_a_limit_is_obeyed_or_a_warning_says_that_it_cannot_be(copyfuse):
    assert 0 < len(copyfuse("fuse", *SOURCES, "--max-words", 12).out.split()) <= 12
    run = copyfuse("fuse", *SOURCES, "--max-words", 1)
    assert "resigned" in run.out
    assert run.err.startswith("Warning: Over the limit")


def test_json_gives_each_word_its_source(copyfuse):
    answer = json.loads(copyfuse("fuse", *SOURCES, "--json").out)
    assert answer.keys() == {"text", "alternatives", "warnings", "left_out", "sources", "words"}
    assert all(answer["text"][w["start"] : w["end"]] == w["text"] for w in answer["words"])
    (nine,) = [word["source"] for word in answer["words"] if "nine" in word["text"]]
    assert "nine" in SOURCES[nine["sentence"]][nine["start"] : nine["end"]]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [([], 2), (["A.", "--batch", "-"], 2), (["Alone."], 1), (["--batch", "missing.jsonl"], 1)],
)
def test_misuse_gets_an_error_and_no_output(copyfuse, arguments, status):
    run = copyfuse("fuse", *arguments)
    assert (run.status, run.out) == (status, "")
    assert run.err.splitlines()[-1].startswith("Error: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_answers_as_the_single_command_does(copyfuse, tmp_path, encoding):
    row = json.dumps({"id": "a", "sources": SOURCES, "max_words": float("nan")}, ensure_ascii=False)
    (tmp_path / "rows").write_bytes(f"\r\n{row}\r\n \r\n".encode(encoding))
    run = copyfuse("fuse", "--batch", tmp_path / "rows")
    answer = json.loads(run.out)
    assert (run.status, list(answer)) == (0, ["id", "text", "alternatives", "warnings", "ms"])
    assert answer["text"] == copyfuse("fuse", *SOURCES).out.strip()


def test_bad_rows_cost_only_themselves(copyfuse, tmp_path):
    bad = [{"sources": sources} for sources in (None, "text", [1, 2], ["Alone."], ["", " "])]
    bad += [{"sources": SOURCES, "max_words": limit} for limit in (0, -3, "n/a", True, 9.5)]
    lines = [json.dumps({"id": number, **row}) for number, row in enumerate(bad)]
    lines += ["{oops", "[]", '{"id": NaN}', '{"id": 1e999}', "[" * 100_000]
    lines += [json.dumps({"id": "good", "sources": SOURCES, "max_words": 30.0})]
    (tmp_path / "rows").write_text("\n".join(lines))
    run = copyfuse("fuse", "--batch", tmp_path / "rows")
    *failed, good = map(json.loads, run.out.splitlines())
    assert [row["id"] for row in failed] == [*range(10), *[None] * 5]
    assert all(row["error"].startswith(f"Line {n}: ") for n, row in enumerate(failed, 1))
    assert "itself failed" not in run.out
    assert "resigned" in good["text"]
    assert run.status == 1
    assert "15 of 16 rows failed" in run.err


def test_output_survives_a_console_that_is_not_unicode():
    command = [sys.executable, "-m", "copyfuse", "fuse", *SOURCES]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert "“Łódź”" in run.stdout.decode()


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "copyfuse", "fuse", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "spacy", "ortools", "sklearn", "ctranslate2", "PySide6"}
