"""Each reader gives a result that can be used, or a CopyfuseError, whatever it is fed."""

import json
import re

import pytest
from lxml import etree

import word_files as w
from copyfuse.cli.rows import count_in, parse_row, read_lines, text_in, texts_in
from copyfuse.formats.documents import load_document, read_revisions
from copyfuse.formats.export import render_document
from copyfuse.formats.pasted import text_from_html
from copyfuse.formats.positions import lines_and_columns
from copyfuse.formats.transcript import Transcript
from copyfuse.learning.house.describing import preferences, schooling
from copyfuse.learning.house.examples import is_learnable, read_pairs
from copyfuse.learning.house.files import read_profile, write_profile
from copyfuse.learning.house.profile import Lesson, Profile, Rival
from copyfuse.learning.house.tastes import Task
from copyfuse.learning.mining.pairs import Candidate, Doubt, MinedEdit, Pair
from copyfuse.learning.mining.review import Review, load_review, save_review
from copyfuse.learning.mining.saving import MinedFiles
from copyfuse.reports.dates import parse_date, report_from_text
from copyfuse.reports.ordering import publication_times
from copyfuse.selection.drafts import check_draft
from copyfuse.selection.learning import learn_rules
from copyfuse.selection.reading import load_records
from copyfuse.selection.saving import load_rules, rules_as_json, save_rules
from copyfuse.text.document import Format
from desks import as_csv, games
from editors import archive_rows
from fuzzing import fuzz, mangle_bytes, mangle_file, mangle_json, mangle_text

MARKDOWN = """---
date: 2024-03-12
---
# Ferry *fire*

The **ferry** left[^1] at [noon](http://example.org "When") with `forty` cars &amp; a
café, <b>the</b> port said.\\
It sank ![a wreck](w.png) <http://example.org> ~~twice~~ [later][].

> - One
>   1. Two

| A | B |
| - | - |
| 1 | 2 |

```
code
```

[^1]: A note.

[later]: http://example.org
"""
MARKS = [*"*_`[]()<>!#|~-\\", "**", "](u)", "[^1]", "```", "> ", "1. ", "    ", "---\n", "&#0;"]
PAGE = """<html><head><meta charset="utf-8"></head><h1>Fire</h1><p style="mso-list:l0">It is
10<sup>6</sup> m<sub>2</sub>.<sup><a href="#n">[3]</a></sup><![if !supportLists]>1.<![endif]></p>
<ol start="3"><li>One<ul><li>Two</ul></ol><pre>a<br>b</pre><blockquote>No.</blockquote>
<table><caption>Cars.</caption><tr><td>1<td><p>2</table><span hidden>x</span>&amp; café</html>"""
TAGS = [*re.findall(r"<[^<>]+>", PAGE), "&#0;", "&#xD800;", "&#1;", "<!--", "<?x", "<frameset>"]
DATES = [
    "Published 12 March 2024 at 2:30 p.m. EST",
    "By Ann Lee | Sept. 3rd, 2023 14:30 +02:00",
    "2024-03-28T14:30:00Z",
    "03/12/24 9.15am",
    "LONDON, 1 May 2024 (Wire) - A ferry sank.",
]
DATE_PARTS = ["0000", "9999", "0001", "31", "24:60", "+99:99", "-23:59", "ſep", "aprİl", "٣", "/"]


def check_document(document, chance):
    assert all(0 <= block.start < block.end <= len(document.text) for block in document.blocks)
    lines_and_columns(document, [block.start for block in document.blocks])
    edited = w.random_edit(document.text, chance) if document.text.strip() else "New."
    export = render_document(document, edited, chance.choice([document.format, *Format]))
    return export.data


@pytest.mark.parametrize("name", ["story.md", "story.txt"])
def test_markdown_and_text(name):
    def attempt(chance):
        document = load_document(mangle_file(MARKDOWN, chance, MARKS), name, strict=True)
        assert render_document(document, document.text, document.format).data == document.original
        check_document(document, chance)

    assert set(fuzz(120, attempt)) == {"read", "refused"}


def test_word():
    """Well-formed XML in the wrong shape gets further in than broken bytes do."""
    whole = w.parts(w.rich_story())
    names = [name for name in whole if name.endswith((".xml", ".rels"))]

    def attempt(chance):
        name = chance.choice([*names, *["word/document.xml"] * 2 * len(names)])
        root = etree.fromstring(whole[name])
        for _ in range(chance.randint(1, 5)):
            one, other = chance.choices(list(root.iter()), k=2)
            way = chance.randrange(5)
            if way == 0 and one is not root:
                one.getparent().remove(one)
            elif way == 1 and one not in (other, *other.iterancestors()):
                other.append(one)
            elif way == 2:
                one.tag = other.tag
            elif way == 3 and one.attrib:
                one.set(chance.choice(one.keys()), chance.choice(["", "-1", "x", "9" * 30]))
            else:
                one.text = chance.choice([None, " ", "\n", "e\u0301", "😀 x"])
        data = w.zipped(whole | {name: etree.tostring(root)})
        data = mangle_bytes(data, chance) if chance.random() < 0.15 else data
        document = load_document(data, "story.docx")
        read_revisions(document)
        check_document(document, chance)

    assert set(fuzz(80, attempt)) == {"read", "refused"}


def test_pasted_html():
    def attempt(chance):
        text = text_from_html(mangle_text(PAGE, chance, TAGS))
        assert "\0" not in text and text.encode() is not None

    assert set(fuzz(400, attempt)) == {"read"}


def test_every_character_of_a_transcript_knows_its_place():
    def attempt(chance):
        source, transcript = (
            mangle_text(MARKDOWN, chance, ["e\u0301\u0323", "\r\r\n"]),
            Transcript(),
        )
        transcript.copy(source, 0)
        text, starts, ends = transcript.text, list(transcript.starts), list(transcript.ends)
        assert len(text) == len(starts) == len(ends)
        assert starts == sorted(starts)
        for character, start, end in zip(text, starts, ends, strict=True):
            assert 0 <= start <= end <= len(source)
            assert (
                source[start:end] == character or not source[start:end].isalnum() or end - start > 1
            )

    assert set(fuzz(200, attempt)) == {"read"}


def test_batch_rows(tmp_path):
    row = {"id": 1, "sources": ["It’s one.", "Two."], "source": "One.", "max_words": 9}

    def attempt(chance):
        line = json.dumps(mangle_json(row, chance))
        data = mangle_file(line, chance) if chance.random() < 0.5 else line.encode()
        (tmp_path / "rows").write_bytes(data)
        for _, each in read_lines(str(tmp_path / "rows")):
            found = parse_row(chance.choice([each, each.encode()]))
            json.dumps(found, allow_nan=False)  # its id is written back
            assert (count_in(found, "max_words") or 1) > 0
            assert all(
                type(t) is str for t in [text_in(found, "source"), *texts_in(found, "sources")]
            )

    assert set(fuzz(400, attempt)) == {"read", "refused"}


def test_dates_in_reports():
    def attempt(chance):
        lines = [mangle_text(line, chance, DATE_PARTS) for line in chance.sample(DATES, 2)]
        found = [report_from_text(f"{line}\n\nIt sank.", str(n)) for n, line in enumerate(lines)]
        assert all(
            len(question.readings) > 1 and question.message for _, question in found if question
        )
        publication_times([report for report, _ in found])
        parse_date(lines[0])

    assert set(fuzz(1500, attempt)) == {"read", "refused"}


@pytest.fixture(scope="module")
def rules():
    return learn_rules(load_records(as_csv(games(12)).encode(), "games.csv"))


@pytest.mark.parametrize("name", ["games.csv", "games.json", "games.jsonl"])
def test_records(rules, name):
    rows = [row | {"Text": "It was a close game."} for row in games(1)[:3]]

    def attempt(chance):
        if name.endswith("csv"):
            data = mangle_file(as_csv(rows, delimiter=chance.choice(",;\t")), chance, ["1.234,5"])
        else:
            damaged = [mangle_json(row, chance) for row in rows]
            text = "\n".join(map(json.dumps, damaged if name.endswith("l") else [damaged]))
            data = mangle_file(text, chance) if chance.random() < 0.3 else text.encode()
        for record in load_records(data, name):
            check_draft(rules, record, "Ada Lind scored 20 points.")

    assert set(fuzz(200, attempt)) == {"read", "refused"}


def damaged_json(value, chance):
    text = json.dumps(mangle_json(value, chance))
    return mangle_file(text, chance) if chance.random() < 0.2 else text.encode()


def test_rules_files(rules, tmp_path):
    [record], whole = load_records(as_csv(games(1)).encode(), "game.csv"), rules_as_json(rules)

    def attempt(chance):
        (path := tmp_path / "rules.json").write_bytes(damaged_json(whole, chance))
        found = load_rules(path)
        assert all(found.sentence(rule) for rule in found.rules)
        check_draft(found, record, record.texts[0])
        save_rules(found, path)

    assert set(fuzz(250, attempt)) == {"read", "refused"}


def test_review_queues(tmp_path):
    path = tmp_path / "queue.json"
    candidates = (Candidate(0, "The ferry left.", 0.6), Candidate(1, "It sank soon after.", 0.3))
    doubts = [Doubt("a", n, "The ferry left and sank.", candidates, (0, 1)) for n in range(2)]
    sure = Pair("b", 0, MinedEdit.SHORTENING, ("It sank soon after.",), "It sank.")
    save_review(Review((sure,), tuple(doubts)).answered(0, [0, 1]), path)
    whole = json.loads(path.read_text())

    def attempt(chance):
        path.write_bytes(damaged_json(whole, chance))
        review = load_review(path)
        for index in review.waiting:
            review = review.answered(index, review.doubts[index].suggested)
        MinedFiles(tmp_path / "pairs.jsonl", None).save_answers(review.resumed_from(review), ())

    assert set(fuzz(300, attempt)) == {"read", "refused"}


def test_profiles(tmp_path):
    path, changes = tmp_path / "desk.json", {"join:relative": 4.0}
    lesson = Lesson("a" * 8, next(iter(Task)), (Rival(1.0, changes, True), Rival(2.0, {}, False)))
    write_profile(Profile("Desk", changes, changes, (lesson,)), path)
    assert read_profile(path).lessons == (lesson,)
    whole = json.loads(path.read_text())

    def attempt(chance):
        path.write_bytes(damaged_json(whole, chance))
        profile = read_profile(path)
        assert schooling(profile) and all(preferences(profile))
        write_profile(profile, path)

    assert set(fuzz(300, attempt)) == {"read", "refused"}


def test_pairs_to_train_on(tmp_path):
    def attempt(chance):
        (path := tmp_path / "pairs").write_bytes(
            damaged_json(chance.choice(archive_rows(1)), chance)
        )
        for example in read_pairs(path):
            is_learnable(example)

    assert set(fuzz(300, attempt)) == {"read", "refused"}
