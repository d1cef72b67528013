"""Saving, and edits written into Markdown and plain text."""

import random

import pytest

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import document_from_text, load_document, read_document
from copyfuse.formats.export import (
    RefusedEditsError,
    WouldReplaceSourceError,
    export_document,
    render_document,
)
from copyfuse.text.document import Format, Kind
from copyfuse.text.editing import follow_edits

MARKDOWN = """Bridge news
===========

The **harbour bridge** will close.[^1] It was built in *the spring
of 1932*. Fish &amp; chips \\* cost `9 pounds` there.

Engineers wrote [a long report](https://example.org "Report") last week. It lists cracks.

![Chart](chart.png)

- First item here
- Second item there

> A quoted line
> goes on here.

| Year | Crossings |
|------|-----------|

```
code line one
```

Drivers should allow time.

[^1]: A note.
"""


def test_markdown_is_shown_without_its_marks():
    document = load_document(MARKDOWN.encode(), "a.md")
    assert [(b.kind, document.text[b.start : b.end][:30]) for b in document.blocks] == [
        (Kind.HEADING, "Bridge news"),
        (Kind.BODY, "The harbour bridge will close."),
        (Kind.BODY, "Engineers wrote a long report "),
        (Kind.LIST, "First item here"),
        (Kind.LIST, "Second item there"),
        (Kind.QUOTE, "A quoted line goes on here."),
        (Kind.TABLE, "Year\tCrossings"),
        (Kind.CODE, "code line one"),
        (Kind.BODY, "Drivers should allow time."),
        (Kind.NOTE, "A note."),
    ]
    assert "spring of 1932. Fish & chips * cost 9 pounds there." in document.text


@pytest.mark.parametrize(
    ("old", "new", "old_source", "new_source"),
    [
        (
            " will close. It was built in the spring of 1932.",
            ", built in the spring of 1932, will close.",
            " will close.[^1] It was built in *the spring\nof 1932*.",
            ", built in *the spring of 1932*, will close.[^1]",
        ),
        ("close. It was", "close and was", "close.[^1] It was", "close[^1] and was"),
        ("The harbour bridge", "The bridge", "**harbour bridge**", "**bridge**"),
        ("The harbour bridge", "It", "The **harbour bridge**", "It"),
        ("harbour bridge", "harbour\n\nbridge", "**harbour bridge**", "**harbour**\n\n**bridge**"),
        (
            "a long report last week",
            "last week a long report",
            '[a long report](https://example.org "Report") last week',
            'last week [a long report](https://example.org "Report")',
        ),
        ("lists cracks", "lists *5* <b> a_b", "lists cracks", "lists \\*5\\* \\<b> a_b"),
        ("there.\n\nEngineers", "there. Engineers", "there.\n\nEngineers", "there. Engineers"),
        ("news\n\n", "news\n\nNew top.\n\n", "===\n\n", "===\n\nNew top.\n\n"),
        ("Bridge news\n\n", "", "Bridge news\n===========\n\n", ""),
        ("First item here\n\n", "", "- First item here\n", ""),
        ("item here\n\n", "item here\n\nMiddle\n\n", "item here\n", "item here\n- Middle\n"),
        ("line one", "line *two*", "line one", "line *two*"),
        ("one\n\n", "one\n\n# 1 fan.\n\n", "one\n```\n", "one\n```\n\n\\# 1 fan.\n"),
    ],
)
def test_markdown_changes_only_where_it_was_edited(old, new, old_source, new_source):
    document = load_document(MARKDOWN.encode(), "a.md")
    result = render_document(document, document.text.replace(old, new), Format.MARKDOWN)
    assert not result.refusals
    assert result.data.decode() == MARKDOWN.replace(old_source, new_source)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("9 pounds", "8 pounds", "would alter inline code"),
        ("cracks.\n\nFirst", "cracks. First", "would join paragraphs across"),
        ("\n\nA note.", "", "would upset the Markdown marks"),
    ],
)
def test_unsafe_markdown_edits_are_refused(old, new, reason):
    document = load_document(MARKDOWN.encode(), "a.md")
    edited = document.text.replace(old, new).replace("Bridge news", "Bridge latest")
    result = render_document(document, edited, Format.MARKDOWN)
    assert [refusal.reason[: len(reason)] for refusal in result.refusals] == [reason]
    assert result.data.decode() == MARKDOWN.replace("Bridge news", "Bridge latest")


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_random_edits_read_back(name):
    document, written = load_document(MARKDOWN.encode(), name), 0
    for seed in range(100):
        edited = w.random_edit(document.text, random.Random(seed))
        result = render_document(document, edited, document.format)
        if not result.refusals:
            written += 1
            assert load_document(result.data, name).text.split() == edited.split()
    assert written > 60


def test_a_refused_edit_stops_the_export_until_the_caller_agrees(tmp_path):
    document, path = (
        load_document("A café shut. It was old.".encode("cp1252"), "a.txt"),
        tmp_path / "b.txt",
    )
    edited = "A café closed. It was in Łódź."
    with pytest.raises(RefusedEditsError, match=r"Łódź.*encoding") as error:
        export_document(document, edited, path)
    assert not path.exists()
    assert edited[error.value.refusals[0].start : error.value.refusals[0].end] == "in Łódź"
    export_document(document, edited, path, skip_refused=True)
    assert path.read_bytes() == "A café closed. It was old.".encode("cp1252")


def test_the_source_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text("It rained.")
    restored, opened = load_document(path.read_bytes(), path.name), read_document(path)
    with pytest.raises(WouldReplaceSourceError):
        export_document(restored, "It poured.", path)
    path.write_text("The writer went on.")
    with pytest.raises(WouldReplaceSourceError):
        export_document(opened, "It poured.", tmp_path / "." / "story.txt")
    export_document(opened, "It poured.", path, replace_source=True)
    assert path.read_text() == "It poured."


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(CopyfuseError, match=r"\.docx, \.md or \.txt"):
        export_document(None, "It rained.", tmp_path / "story.pdf")


def test_any_format_becomes_any_other():
    word = load_document(
        w.word_file(w.paragraph("Top", style="Kop"), w.paragraph("2*3 is six.")), "a.docx"
    )
    assert render_document(word, word.text, Format.TEXT).data == b"Top\n\n2*3 is six.\n"
    assert render_document(word, word.text, Format.MARKDOWN).data == b"## Top\n\n2\\*3 is six.\n"
    typed = render_document(None, "One & <two>.\nThree.\n", Format.DOCX).data
    assert load_document(typed, "a.docx").text == "One & <two>.\n\nThree."
    pasted = document_from_text("\nShe quit.\n\n\n  She left town.  \n")
    followed = follow_edits(pasted, pasted.text.replace("left", "fled"))
    assert w.own_changes(render_document(followed, followed.text, Format.DOCX).data) == [
        "-left",
        "+fled",
    ]


def test_markdown_as_word_tracks_only_the_edits_and_keeps_note_marks():
    document = load_document(MARKDOWN.encode(), "a.md")
    data = render_document(document, document.text.replace("allow", "leave"), Format.DOCX).data
    assert w.own_changes(data) == ["-allow", "+leave"]
    assert "will close.1 It" in "".join(w.body(data).itertext(w.W + "t"))
