"""Formatting that changes what a Word document says, and what an edit leaves behind."""

import datetime
import io
import os
import re
import time

import docx
import pytest

import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.formats.export import render_document
from copyfuse.text.document import Format

RAISED, HIDDEN = '<w:vertAlign w:val="superscript"/>', "<w:vanish/>"
STYLES = (
    w.style("paragraph", "Desk", HIDDEN)
    + w.style("paragraph", "Open", '<w:vanish w:val="0"/>', base="Desk")
    + w.style("character", "Secret", HIDDEN)
    + w.style("character", "Power", RAISED)
    + w.style("character", "Loop", base="Loop")
    + w.style("table", "Private", HIDDEN)
)


def read(*blocks, styles=STYLES):
    return load_document(w.word_file(*blocks, styles=styles), "a.docx")


def styled(text, name):
    return w.run(text, f'<w:rStyle w:val="{name}"/>')


def exported(document, edited, tracked=False):
    export = render_document(document, edited, Format.DOCX, tracked=tracked)
    assert export.refusals == ()
    assert load_document(export.data, "b.docx").text == edited
    return export.data


def math(name, *parts):
    inner = (p if p.startswith("<") else f"<m:r><m:t>{p}</m:t></m:r>" for p in parts)
    return f"<m:{name}>{''.join(inner)}</m:{name}>"


@pytest.mark.parametrize(
    ("block", "text"),
    [
        (w.paragraph("Seen.", style="Open"), "Seen."),
        (w.paragraph(w.run("Seen.", '<w:vanish w:val="false"/>'), " No.", style="Desk"), "Seen."),
        (w.paragraph(styled("Seen.", "Secret"), style="Desk"), "Seen."),
        (w.paragraph(styled("Seen.", "Loop")), "Seen."),
        (w.paragraph("A.") + w.paragraph(" ", styled("No.", "Secret")), "A."),
        (
            w.table(["No."]).replace(
                "<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Private"/></w:tblPr>'
            ),
            "",
        ),
        (
            w.paragraph("10", styled("-6", "Power"), " on the 4", styled("th", "Power")),
            "10⁻⁶ on the 4th",
        ),
        (w.paragraph("It was 41.", w.run("12", RAISED)), "It was 41.¹²"),
        (w.paragraph("CO", w.run("2", '<w:vertAlign w:val="subscript"/>')), "CO₂"),
        (w.paragraph("It was ", w.run("not", "<w:dstrike/>"), " so."), "It was so."),
        (w.paragraph("It was", w.run(" not ", "<w:strike/>"), "so."), "It was so."),
        (w.paragraph("Go ", w.emoji("😀"), "!"), "Go 😀!"),
        (w.paragraph(math("oMath", math("sSup", math("e", "10"), math("sup", "6")))), "10⁶"),
        (w.paragraph(math("oMath", math("f", math("num", "1"), math("den", "n+2")))), "1/(n+2)"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_what_is_read(block, text):
    assert read(block).text == text


def test_the_default_style_and_the_documents_defaults_can_hide():
    usual = w.style("paragraph", "Usual", HIDDEN).replace("w:type", 'w:default="1" w:type')
    assert read(w.paragraph("No."), w.paragraph("Yes.", style="Quote"), styles=usual).text == "Yes."
    defaults = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{HIDDEN}</w:rPr></w:rPrDefault></w:docDefaults>"
    )
    assert read(w.paragraph("No."), styles=defaults).text == ""


def test_no_edit_brings_a_hidden_paragraph_to_light():
    document = read(
        w.paragraph("One left."), w.paragraph("Aide.", style="Desk"), w.paragraph("Two came.")
    )
    [refusal] = render_document(document, "One left. Two came.", Format.DOCX).refusals
    assert "hidden" in refusal.reason
    for edited in ("One left.", "Two came.", "One left.\n\nNew.\n\nTwo came."):
        assert b"Aide." in w.parts(exported(document, edited))["word/document.xml"]


def test_what_is_typed_beside_raised_or_struck_words_is_neither():
    exported(read(w.paragraph("Up 10", styled("6", "Power"))), "Up 10⁶ in 2024")
    document = read(w.paragraph("It was", w.run(" not ", "<w:strike/>"), "so."))
    for edited in ("It was very so.", "It so was.", "It was."):
        exported(document, edited)


def test_an_emoji_can_be_moved_or_cut():
    document = read(w.paragraph("Fans ", w.emoji("😀"), " cheered the team home."))
    exported(document, "Fans cheered the team home 😀.", tracked=True)
    assert b"symEx " not in w.parts(exported(document, "Fans cheered."))["word/document.xml"]


@pytest.mark.parametrize(
    "link", [w.link("the plan"), w.field(f' HYPERLINK "{w.ADDRESS}" ', "the plan")]
)
def test_a_link_that_is_cut_takes_its_address_with_it(link):
    def has_address(data):
        return w.ADDRESS.encode() in b"".join(w.parts(data).values())

    data = w.word_file(w.paragraph("They met over ", link, " on Monday."))
    if "fldChar" in link:
        files, name = w.parts(data), "word/_rels/document.xml.rels"
        data = w.zipped(files | {name: files[name].replace(w.ADDRESS.encode(), b"unused")})
    document = load_document(data, "a.docx")
    assert not has_address(exported(document, "They met on Monday."))
    assert has_address(exported(document, "They met over plan on Monday."))
    assert has_address(exported(document, "They met over budgets on Monday."))
    tracked = exported(document, "They met on Monday.", tracked=True)
    assert w.after_rejecting(tracked) == w.after_rejecting(data)
    assert b"<w:instrText" not in w.parts(tracked)["word/document.xml"]


def test_the_copy_of_a_moved_footnote_shares_no_identity():
    files = w.parts(
        w.word_file(
            w.paragraph(
                "The mayor resigned.",
                w.footnote(1),
                " The whole city council met in secret.",
                w.footnote(2),
            )
        )
    )
    note = f'<w:footnote w:id="1"><w:p w14:paraId="1A2B3C4D">{w.inserted("New.")}{w.picture()}'
    files["word/footnotes.xml"] = files["word/footnotes.xml"].replace(
        b'<w:footnote w:id="1"><w:p>', note.encode()
    )
    document = load_document(w.zipped(files), "a.docx")
    data = exported(
        document, "The whole city council met in secret. The mayor resigned.", tracked=True
    )
    notes = w.parts(data)["word/footnotes.xml"].decode()
    assert notes.count("New.") == 2 and notes.count("1A2B3C4D") == 1
    for pattern in (r'<w:ins w:id="(\d+)', r'docPr id="(\d+)'):
        assert len(set(re.findall(pattern, notes))) == 2


def test_macros_are_left_behind():
    document = load_document(w.with_macros(w.rich_story()), "a.docm")
    assert document.text == load_document(w.rich_story(), "a.docx").text
    for edited in (document.text, document.text.replace("forty", "fifty")):
        parts = w.parts(exported(document, edited))
        assert "word/footnotes.xml" in parts
        assert not re.search(rb"vbaProject|macroEnabled", b"".join(parts.values()))


@pytest.fixture
def zone():
    with pytest.MonkeyPatch.context() as patch:
        yield lambda name: (patch.setenv("TZ", name), time.tzset())
    time.tzset()


@pytest.mark.skipif(os.name != "posix", reason="sets the time zone")
@pytest.mark.parametrize(
    ("name", "hour", "day"), [("PST8", 3, 4), ("NZDT-13", 20, 6), ("UTC0", 3, 5)]
)
def test_a_document_is_dated_by_the_local_day(zone, name, hour, day):
    zone(name)
    dated = docx.Document()
    dated.core_properties.created = datetime.datetime(2024, 3, 5, hour)
    dated.save(data := io.BytesIO())
    assert load_document(data.getvalue(), "a.docx").date == datetime.date(2024, 3, day)
    story = load_document(b"---\ndate: 2024-03-05\n---\nIt rained.", "a.md")
    assert load_document(exported(story, story.text), "b.docx").date == story.date
