import datetime
import io

import docx
import pytest

import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.formats.export import render_document
from copyfuse.text.document import Format


def read(source):
    return load_document(source.encode(), "a.md")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("One.\n\n---\nTwo.\n\nThree.\n\n---\nFour.", "One.\n\nTwo.\n\nThree.\n\nFour."),
        ("One.\n\n+++\nTwo.\n+++\n", "One.\n\n+++ Two. +++"),
        ("---\nThe mayor said: no.\n\n---\nTwo.", "The mayor said: no.\n\nTwo."),
        ("---\r\n# café\r\ntitle: Été\r\n---\r\nOne é.", "One é."),
        ('+++\ntitle = "A"\n+++\nOne.', "One."),
        ("It was ~~£40~~ £30.", "It was £30."),
        ("It was\xa0~~£40~~\xa0£30.", "It was £30."),
        ("It was ~~*all* of\n£40~~\n£30.", "It was £30."),
        ("~~Old.~~ New.\n\n~~Gone.~~\n\nIt is <del>not</del> so.", "New.\n\nIt is so."),
        ("Up 10<sup>6</sup> of CO<sub>2</sub> in 2024.", "Up 10⁶ of CO₂ in 2024."),
        ("<div>Seen.\n<!-- Aide -->\n</div>\n\nOne.", "Seen.\n\nOne."),
        ("A&#1;b `c\x02` [d](e&#1;).", "Ab c d."),
    ],
)
def test_what_is_read_is_what_word_gets(source, text):
    document = read(source)
    assert document.text == text
    export = render_document(document, text, Format.DOCX)
    assert (load_document(export.data, "b.docx").text, w.own_changes(export.data)) == (text, [])


def test_only_front_matter_dates_a_story():
    assert read("---\ndate: 2024-03-05\n---\nOne.").date == datetime.date(2024, 3, 5)
    assert read("One.\n\n---\ndate: 2024-03-05\n---\n").date is None


def test_struck_words_stay_struck_and_in_place():
    document = read("The old fee was ~~£40~~ £30.\n\n~~Gone.~~\n\nIt rose.\n")
    edited = document.text.replace("old ", "").replace("30", "35")
    written = render_document(document, edited, Format.MARKDOWN).data.decode()
    assert written == "The fee was ~~£40~~ £35.\n\n~~Gone.~~\n\nIt rose.\n"
    data = render_document(document, document.text, Format.DOCX).data
    paragraphs = docx.Document(io.BytesIO(data)).paragraphs
    assert [p.text for p in paragraphs] == ["The old fee was £40 £30.", "Gone.", "It rose."]
    assert [r.text for p in paragraphs for r in p.runs if r.font.strike] == ["£40 ", "Gone."]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("https://example.org/~a/_b/c.pdf?d[]=1", "https://example.org/~a/_b/c.pdf?d[]=1"),
        ("*www.example.org/a_*", r"\*www.example.org/a_\*"),
        ("desk_@example.org", "desk_@example.org"),
        ("https://example.org/_drafts_/a", "<https://example.org/_drafts_/a>"),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_an_address_gets_no_backslashes(name, typed, written):
    document = load_document(b"Read it now.\n", name)
    export = render_document(document, f"Read {typed} now.", Format.MARKDOWN)
    assert export.data.decode() == f"Read {written} now.\n"
    assert read(export.data.decode()).text == f"Read {typed} now."


def test_each_list_counts_from_its_own_start():
    source = "1. a\n1. b\n   1. c\n   - d\n1. e\n\nThen.\n\n1. f\n\n7) g\n8) h\n"
    document = read(source)
    word = docx.Document(io.BytesIO(render_document(document, document.text, Format.DOCX).data))
    numbering, counted, shown = word.part.numbering_part.element, {}, {}
    for paragraph in word.paragraphs:
        for key in paragraph._p.xpath(".//w:numId/@w:val"):
            [start] = numbering.xpath(f'w:num[@w:numId="{key}"]//w:startOverride/@w:val')
            shown[paragraph.text] = counted[key] = counted.get(key, int(start) - 1) + 1
    assert shown == {"a": 1, "b": 2, "c": 1, "e": 3, "f": 1, "g": 7, "h": 8}
