import json
from pathlib import Path

import pytest

from copyfuse.formats.documents import read_document
from ferry_reports import REPORTS


@pytest.fixture
def files(tmp_path, monkeypatch, engine):
    monkeypatch.chdir(tmp_path)
    for report in REPORTS:
        Path(f"{report.name}.txt").write_text(report.text, encoding="utf-8")
    return [f"{report.name}.txt" for report in REPORTS]


def test_json_points_into_the_files(copyfuse, files):
    story = json.loads(copyfuse("combine", *files, "--json", "--max-words", 40).out)
    assert list(story) == ["text", "sentences", "warnings"]
    assert 25 < len(story["text"].split()) <= 40
    for sentence in story["sentences"]:
        source = sentence["sources"][0]
        quoted = Path(source["document"]).read_text()[source["start"] : source["end"]]
        assert quoted.split()[-1] in sentence["text"]


def test_it_writes_word_but_never_over_a_report(copyfuse, files):
    assert copyfuse("combine", *files, "-o", "story.docx").status == 0
    assert read_document("story.docx").text.split() == copyfuse("combine", *files).out.split()
    assert "is one of the reports" in copyfuse("combine", *files, "-o", "./wire.txt").err
    assert Path("wire.txt").read_text() == REPORTS[0].text


def test_an_ambiguous_date_is_asked_about(copyfuse, files):
    Path("wire.txt").write_text(f"03/04/2024\n\n{REPORTS[0].text}")
    dated = ("combine", *files, "--order", "chronological")
    refused = copyfuse(*dated)
    assert refused.status == 1
    assert "--date wire.txt=2024-03-04 or --date wire.txt=2024-04-03" in refused.err
    assert copyfuse(*dated, "--date", "wire.txt=2024-03-04").status == 0
    assert "left undated" in copyfuse("combine", *files).err
    assert copyfuse(*dated, "--date", "other.txt=2024-03-04").status == 2


def test_nothing_to_combine_is_an_error(copyfuse, files):
    Path("blank.txt").write_text("\n")
    run = copyfuse("combine", "blank.txt")
    assert (run.status, run.out) == (1, "")
    assert "no sentences of news" in run.err


def test_a_focus_too_long_to_parse_is_refused(copyfuse, tmp_path):
    (report := tmp_path / "report.txt").write_text("The mill closed on Monday.")
    assert "focus is too long" in copyfuse("combine", report, "--focus", "mill " * 101).err
