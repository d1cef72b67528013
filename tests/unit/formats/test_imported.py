"""Web pages, OpenDocument and Rich Text."""

import datetime
import io
import subprocess

import docx
import pytest

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import document_from_text, load_document, read_document
from copyfuse.formats.export import render_document
from copyfuse.formats.pasted import text_from_html
from copyfuse.text.document import Format
from formatted_stories import as_docx, odt_file

STORY = """# Bridge to close

The **bridge** will close. See [the plan](https://example.org/plan) or
~~not~~ 10<sup>6</sup> “cafés”.

3. Paint it.
4. Mend it.

- Walk.

> We left.

It reopens in May.
"""


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


@pytest.mark.needs("soffice")
@pytest.mark.parametrize("suffix", ["odt", "rtf"])
def test_what_libreoffice_saves_reads_as_the_word_file_did(tmp_path, suffix):
    story = load_document(STORY.encode(), "a.md")
    hiding = [
        [("Up ", "plain"), ("aide ", "hidden by style"), ("now.", "plain")],
        [("Aide.", "hidden paragraph")],
    ]
    sources = {
        "plain": render_document(story, story.text, Format.DOCX).data,
        "rich": w.rich_story(),
        "hiding": as_docx(hiding),
        "white": white_docx(),
    }
    for name, data in sources.items():
        (tmp_path / f"{name}.docx").write_bytes(data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix]
    subprocess.run([*command, *(f"{name}.docx" for name in sources)], cwd=tmp_path, check=True)
    plain, rich, hidden, white = (read_document(tmp_path / f"{name}.{suffix}") for name in sources)
    assert blocks(plain) == blocks(story)
    assert hidden.text == white.text == "Up now."
    notes = [("note", "Note 1."), ("note", "Note 2.")]
    assert blocks(rich) == [*blocks(load_document(sources["rich"], "a.docx")), *notes]
    parts = w.parts(render_document(plain, plain.text, Format.DOCX).data)
    assert b"https://example.org/plan" in parts["word/_rels/document.xml.rels"]
    assert b'<w:startOverride w:val="3"/>' in parts["word/numbering.xml"]
    assert b"<w:b/>" in parts["word/document.xml"] and b"Heading1" in parts["word/document.xml"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"\ansicpg1251 \'cc\'e8\'f0", "Мир"),
        (rb"{\fonttbl{\f0\fcharset128 A;}{\f1\fcharset0 B;}}\f0\'93\'fa\f1 \'e9", "日é"),
        ("\\ansi “It’s” 😀 caf\\'e9".encode(), "“It’s” 😀 café"),
        ("\\ansi “It’s”".encode("cp1252"), "“It’s”"),
        (rb"\mac caf\'8e", "café"),
        (b"\\uc0 It\\u8217 s\\\nover", "It’s\n\nover"),
        (rb"a{\pict\bin3 }}{}b{\*\unknown c}{\header d}{\*\annotation e}", "ab"),
        (rb"It {\deleted was\par}{\revised is} \{so\}", "It is {so}"),
        (rb"{\upr{a?}{\*\ud{a\u321?}}}", "aŁ"),
        (rb"One{\shp{\*\shpinst{\shptxt Box\par}}{\shprslt Box}}\par Two", "One\n\nBox\n\nTwo"),
        (rb"\intbl a\cell b\par c\cell\row\pard Then", "a\tb c\n\nThen"),
    ],
)
def test_rich_text(body, text):
    assert load_document(rb"{\rtf1" + b" " * body[:1].isalpha() + body + b"}", "a.doc").text == text


def test_rich_text_is_dated_and_typed_text_is_never_taken_for_it():
    source = r"{\rtf1{\info{\creatim\yr2024\mo3\dy5}}Rain.}"
    assert load_document(source.encode(), "a.rtf").date == datetime.date(2024, 3, 5)
    assert document_from_text(source).text == source


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<text:p>a<text:s text:c="2"/>b\n c<text:tab/>d</text:p>', "a  b c\td"),
        ('<text:section text:display="none"><text:p>No</text:p></text:section>', ""),
        ("<text:tracked-changes><text:p>No</text:p></text:tracked-changes>", ""),
        ("<text:p>a<office:annotation><text:p>No</text:p></office:annotation>b</text:p>", "ab"),
        ('<text:p>No<text:hidden-paragraph text:is-hidden="true"/></text:p>', ""),
        ("<text:p>a<draw:frame><text:p>Box</text:p></draw:frame>b</text:p>", "ab\n\nBox"),
        ('<text:p>a<x:y xmlns:x="urn:x">b</x:y>c</text:p>', "abc"),
    ],
)
def test_opendocument(body, text):
    assert load_document(odt_file(body), "a.odt").text == text


def test_an_opendocument_with_a_password_is_named():
    parts = w.parts(odt_file("")) | {"META-INF/manifest.xml": "<manifest:encryption-data/>"}
    with pytest.raises(CopyfuseError, match="password"):
        load_document(w.zipped(parts), "a.odt")


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ('<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2"), "Łódź"),
        ('<meta charset="iso-8859-1"><p>It’s'.encode("cp1252"), "It’s"),
        ('<meta charset="windows-1252"><p>It’s'.encode(), "It’s"),
        ("<p>It’s".encode("utf-16"), "It’s"),
        (b"<body><p>One</p></body></html><p>Two", "One\n\nTwo"),
        (b"<style>@media print {p {display: none}} ::bad(, b {}</style><p>One", "One"),
        (b'<style>p {display: none !important}</style><p style="display: block">No', ""),
        (b'<style>p {display: none}</style><p style="display: block">One', "One"),
    ],
)
def test_web_pages(data, text):
    assert load_document(data, "a.html", strict=True).text == text


WHITE = '<w:color w:val="FFFFFF"/>'
WHITE_RTF = r"{\rtf1{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}%s Up{\cf2  aide }now.}"
WHITE_HTML = '<p %s>Up<span style="color: #FFF"> aide </span>now.'


def white_docx(run="", paragraph=""):
    return w.word_file(
        w.paragraph("Up", w.run(" aide ", WHITE + run), "now.", properties=paragraph)
    )


def white_odt(properties=""):
    return odt_file(
        '<text:p>Up<text:span text:style-name="w"> aide </text:span>now.</text:p>',
        '<style:style style:name="w" style:family="text">'
        f'<style:text-properties fo:color="#ffffff" {properties}/></style:style>',
    )


@pytest.mark.parametrize(
    ("name", "on_white", "on_black"),
    [
        ("a.docx", white_docx(), white_docx('<w:highlight w:val="black"/>')),
        (
            "a.docx",
            white_docx('<w:shd w:val="clear" w:fill="FFFFFF"/>'),
            white_docx(paragraph='<w:shd w:val="clear" w:fill="000000"/>'),
        ),
        ("a.odt", white_odt(), white_odt('fo:background-color="#000000"')),
        ("a.rtf", (WHITE_RTF % r"\cb2").encode(), (WHITE_RTF % r"\cbpat1").encode()),
        ("a.html", (WHITE_HTML % "").encode(), (WHITE_HTML % 'style="background: #000"').encode()),
        (
            "a.html",
            (WHITE_HTML % "").encode(),
            f'<link rel="stylesheet">{WHITE_HTML % ""}'.encode(),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_white_words_are_read_only_where_they_may_show(name, on_white, on_black):
    assert load_document(on_black, name).text == "Up aide now."
    assert load_document(on_white, name, reader_version=2).text == "Up aide now."
    document = load_document(on_white, name)
    assert document.text == "Up now."
    exported = render_document(document, "Up later.", Format.DOCX).data
    assert load_document(exported, "b.docx").text == "Up later."
    assert (b"aide" in w.parts(exported)["word/document.xml"]) == (name == "a.docx")


@pytest.mark.parametrize(
    "dark",
    [
        '<html style="background: #000">',
        '<meta name="color-scheme" content="dark">',
        "<body bgcolor=black>",
        "<style>:root { color-scheme: dark }</style>",
        "<style>@media (min-width: 40em) { body { background: #000 } }</style>",
        "<style>@layer base { body { BACKGROUND-COLOR: #000 } }</style>",
        "<style>body::before { background: url(night.jpg) }</style>",
        "<style>p { text-shadow: 0 0 2px #000 }</style>",
        "<style>p { position: absolute }</style>",
    ],
)
def test_white_words_on_a_dark_page_are_read(dark):
    assert load_document((dark + WHITE_HTML % "").encode(), "a.html").text == "Up aide now."


def test_a_page_painted_white_is_still_blank():
    page = WHITE_HTML % 'style="background-color: #FFF ; background-image: none"'
    assert load_document(page.encode(), "a.html").text == "Up now."


@pytest.mark.parametrize(
    "dark", [r"\shading10000", r"\chshdng10000", r"{\*\expandedcolortbl;;;\cname textColor;}"]
)
def test_white_rich_text_is_read_on_black_shading_or_from_dark_mode(dark):
    assert load_document((WHITE_RTF % dark).encode(), "a.rtf").text == "Up aide now."


@pytest.mark.parametrize("margin", ["header", "footer"])
def test_white_words_are_read_over_a_picture_that_a_margin_holds(margin):
    word_file = docx.Document(io.BytesIO(white_docx()))
    run = getattr(word_file.sections[0], margin).paragraphs[0].add_run()
    run.element.append(docx.oxml.OxmlElement("w:pict"))
    word_file.save(saved := io.BytesIO())
    assert load_document(saved.getvalue(), "a.docx").text == "Up aide now."


def test_white_words_are_pasted():
    assert text_from_html(WHITE_HTML % "") == "Up aide now."


def test_pasting_from_google_docs():
    def span(text, style):
        return f'<span style="font-weight:400;{style}">{text}</span>'

    level = "text-decoration:none;vertical-align:baseline"
    spans = [
        span("It was 10", level),
        span(span("6", "font-size:0.6em;vertical-align:super"), level),
        span(" not ", "text-decoration:line-through;vertical-align:baseline"),
        span("litres.", level),
    ]
    markup = f'<b style="font-weight:normal"><p dir="ltr">{"".join(spans)}</p></b>'
    assert text_from_html(markup) == "It was 10⁶ litres."
