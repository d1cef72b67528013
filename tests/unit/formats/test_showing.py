"""What the story shows of its file besides the words, before and after it is edited."""

import random

import pytest

import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.formats.export import render_document
from copyfuse.text.document import Format
from copyfuse.text.editing import follow_edits
from formatted_stories import WRITERS

RAISED = '<w:vertAlign w:val="superscript"/>'


def looks(document):
    return [(f.kind, document.text[f.start : f.end], f.address) for f in document.formatting]


def with_omissions(document):
    text = document.text
    for each in reversed(document.omissions):
        by = f"{each.by.author}: " if each.by else ""
        text = f"{text[: each.position]}[{by}{each.text}]{text[each.position :]}"
    return text


def test_a_word_files_formatting_links_and_tracked_changes_are_read():
    document = load_document(w.rich_story(), "story.docx")
    assert [look for look in looks(document) if look[0] != "underline"] == [
        ("bold", "Harbour bridge to close", ""),
        ("bold", "harbour bridge", ""),
        ("italic", "the spring of 1932", ""),
        ("link", "a long report", w.ADDRESS),
        ("inserted", "about nine million", ""),
        ("link", "the new timetable", w.ADDRESS),
    ]
    [inserted] = (each.by for each in document.formatting if each.by)
    assert (inserted.author, inserted.date) == ("Writer", "2020-01-02T03:04:00")
    assert "cost [Writer: five]about nine" in with_omissions(document)


def test_styles_count_and_only_raised_words_need_raising():
    styles = w.style("character", "Title", "<w:i/>") + w.style("paragraph", "Intro", "<w:b/>")
    data = w.word_file(
        w.paragraph("The 4", w.run("th", RAISED), " of 10", w.run("6", RAISED), " is here."),
        w.paragraph(
            w.run("Read ", '<w:b w:val="0"/>'),
            w.run("Emma.", '<w:rStyle w:val="Title"/>'),
            style="Intro",
        ),
        styles=styles,
    )
    expected = [("raised", "th", ""), ("bold", "Emma.", ""), ("italic", "Emma.", "")]
    assert looks(load_document(data, "a.docx")) == expected


def test_what_is_struck_or_deleted_stands_where_it_was_and_what_is_hidden_stays_hidden():
    data = w.word_file(
        w.paragraph(w.deleted("Top.")),
        w.paragraph("It is ", w.run("not ", "<w:strike/>"), w.run("x", "<w:vanish/>"), "so."),
        w.paragraph(w.deleted("All of this.")),
        w.paragraph(w.deleted("But "), "it rained."),
    )
    assert with_omissions(load_document(data, "a.docx")) == (
        "[Writer: Top.\n\n]It is [not ]so.[Writer: \n\nAll of this.]\n\n[Writer: But ]it rained."
    )


def test_markdown_shows_the_same():
    source = b"The **very *big*** 4<sup>th</sup> [ship](https://a.example) did ~~not~~ sail.\n"
    document = load_document(source, "a.md")
    assert looks(document) == [
        *(("bold", "very ", ""), ("bold", "big", ""), ("italic", "big", "")),
        *(("raised", "th", ""), ("link", "ship", "https://a.example")),
    ]
    assert with_omissions(document) == "The very big 4th ship did [not ]sail."


@pytest.mark.parametrize("suffix", ["odt", "rtf", "html"])
def test_other_formats_show_the_same(suffix):
    story = [
        [
            ("The 4", "plain"),
            ("th", "raised"),
            (" is ", "plain"),
            ("not ", "struck"),
            ("up.", "plain"),
        ]
    ]
    document = load_document(WRITERS[suffix](story), f"a.{suffix}")
    assert looks(document) == [("raised", "th", "")]
    assert with_omissions(document) == "The 4th is [not ]up."


def test_the_edited_story_looks_as_its_export_will():
    def letters(document):
        return {
            (at, each.kind, each.address)
            for each in document.formatting
            for at in range(each.start, each.end)
            if document.text[at].isalnum() and each.kind in ("bold", "italic")
        }

    sentence = ("The ", w.bold("harbour bridge"), " was built in ", w.italic("the spring of 1932"))
    data = w.word_file(*(w.paragraph(*sentence, f" for town {n}.") for n in range(3)))
    document, chance, compared = load_document(data, "a.docx"), random.Random(0), 0
    for _ in range(60):
        edited = w.random_edit(document.text, chance)
        export = render_document(document, edited, Format.DOCX, tracked=False)
        if (exported := load_document(export.data, "b.docx")).text == edited:
            assert letters(follow_edits(document, edited)) == letters(exported), edited
            compared += 1
    assert compared > 50
