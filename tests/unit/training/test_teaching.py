"""The teaching rows that ship, and the brief that they are held to."""

import json
import re
from pathlib import Path

import pytest

from copyfuse.training.brief import breaches
from copyfuse.training.corpora import read_rows
from copyfuse.training.rows import MarkedEdit, Row, read_teaching

FILES = sorted((Path(__file__).parents[3] / "resources" / "teaching").glob("*/*.jsonl"))
PAIR = (
    "The council did not approve the harbour budget on Monday.",
    "It ordered another review of seventeen capital projects.",
)
JOINED = f"{PAIR[0][:-1]} and {PAIR[1][3:]}"


def test_there_are_rows_to_check():
    assert FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_row_keeps_to_the_brief(path):
    """Those on a corpus's sentences cannot be read without it, and are checked in training."""
    rows = list(read_teaching([path], {}))
    assert [(row.id, breach) for row in rows for breach in breaches(row)] == []
    marks = [mark for row in rows for mark in row.marks]
    assert [m for m in marks if m.score not in range(1, 6) or set(m.faults) - set("FGLR")] == []


def test_a_row_on_a_corpus_holds_only_spans_of_its_two_sentences():
    for fields in (row for path in FILES for row in read_rows(path) if "story" in row):
        assert "sources" not in fields
        for edit in (*fields.get("references", ()), *(m[0] for m in fields.get("marks", ()))):
            spans = re.findall(r"\{([01]):(\d+):(\d+)\}", edit)
            assert len(spans) == edit.count("{") > 0, fields["id"]
            assert all(int(start) < int(end) for _, start, end in spans), fields["id"]


def test_spans_are_read_from_the_story(tmp_path):
    row = {"id": "a#1", "kind": "neighbours", "story": "a", "at": 1}
    row |= {"references": ["{0:0:9} and {1:3:11}"], "marks": [["{0:0:9}; i{1:1:11}", 3, "R"]]}
    (path := tmp_path / "rows.jsonl").write_text(json.dumps(row))
    (read,) = read_teaching([path], {"a": ["Headline", "Rain fell.", "It stopped.", "The end."]})
    assert read.sources == ("Rain fell.", "It stopped.")
    assert read.references == ("Rain fell and stopped.",)
    assert read.marks == (MarkedEdit("Rain fell; it stopped.", 3, "R"),)
    assert list(read_teaching([path], {})) == []


@pytest.mark.parametrize(
    ("kind", "edit", "breach"),
    [
        ("neighbours", JOINED.replace(" and ", " because it "), "in no source"),
        ("neighbours", PAIR[0], "are lost"),
        ("neighbours", JOINED.replace("did not approve", "approved"), "a negation is lost"),
        ("cut", "On Monday the council did not approve.", "only deletes"),
        ("join to a limit", JOINED, "hardly shorter"),
    ],
)
def test_the_brief_catches_a_breach(kind, edit, breach):
    sources = PAIR[:1] if kind == "cut" else PAIR
    (found,) = breaches(Row("x", kind, sources, (edit,)))
    assert breach in found


def test_a_marked_edit_may_lose_facts_but_not_bring_words():
    def found(marked):
        return list(
            breaches(Row("x", "neighbours", PAIR, (JOINED,), (MarkedEdit(marked, 2, "L"),)))
        )

    assert not found(PAIR[1])
    assert found("It ordered pizza.")
