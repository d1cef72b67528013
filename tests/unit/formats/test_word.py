"""Edits written into Word documents, looked at in the XML and read back."""

import datetime
import random

import pytest
from lxml import etree

import word_files as w
from copyfuse.formats.documents import load_document, read_revisions
from copyfuse.formats.export import render_document
from copyfuse.text.changes import apply_changes
from copyfuse.text.document import Format, Kind
from copyfuse.text.editing import plan_edits, why_unwritable
from word_files import W, bold, field, footnote, link, paragraph, word_file


def read(*blocks):
    return load_document(word_file(*blocks), "story.docx")


def export(document, edited, **options):
    result = render_document(document, edited, Format.DOCX, **options)
    assert not result.refusals
    if options.get("tracked", True):
        assert w.after_rejecting(result.data) == w.after_rejecting(document.original)
    assert load_document(result.data, "out.docx").text == edited
    return result.data


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def words_in(data, path):
    found = w.body(data).xpath(path, namespaces={"w": W[1:-1]})
    return "".join(text for element in found for text in element.itertext(W + "t"))


def styles(data):
    return [
        p.findtext(f"{W}r/{W}t")
        and getattr(p.find(f"{W}pPr/{W}pStyle"), "attrib", {}).get(W + "val")
        for p in w.body(data).iter(W + "p")
    ]


def test_only_plain_paragraphs_are_body():
    numbered = '<w:numPr><w:numId w:val="3"/></w:numPr>'
    named = {
        "Kop": Kind.HEADING,
        "Splash": Kind.HEADING,
        "ListBullet": Kind.LIST,
        "Quote": Kind.QUOTE,
    }
    named |= {"Caption": Kind.CAPTION, "SourceCode": Kind.CODE, "Normal": Kind.BODY}
    document = read(
        paragraph(bold("A title in bold")),
        *(paragraph("It ended.", style=style) for style in named),
        paragraph("It is numbered.", properties=numbered),
        paragraph(" "),
        w.table(["One.", "Two."], ["Three.", "Four."]),
        paragraph("The end."),
    )
    assert blocks(document) == [
        (Kind.HEADING, "A title in bold"),
        *((kind, "It ended.") for kind in named.values()),
        (Kind.LIST, "It is numbered."),
        (Kind.TABLE, "One.\tTwo."),
        (Kind.TABLE, "Three.\tFour."),
        (Kind.BODY, "The end."),
    ]


def test_hidden_text_and_field_codes_are_not_read_and_survive():
    document = read(
        paragraph("Seen", w.run(" unseen", "<w:vanish/>"), " on page ", field("PAGE", "4"), ".")
    )
    assert document.text == "Seen on page 4."
    assert "unseen" in words_in(export(document, "Found at page 4.", tracked=False), "w:p")


def test_others_changes_can_be_read_both_ways():
    document = read(
        paragraph(
            "It cost ",
            w.deleted("five"),
            w.inserted("nine"),
            " pounds. ",
            properties=w.paragraph_mark("del"),
        ),
        paragraph("Nobody paid. ", properties=w.paragraph_mark("ins")),
        paragraph("It closed."),
    )
    before, after = read_revisions(document)
    assert before.text == "It cost five pounds. \n\nNobody paid. It closed."
    assert after.text == "It cost nine pounds. Nobody paid. \n\nIt closed."


def test_changes_are_whole_words_with_author_and_date():
    document = read(paragraph("The may", bold("or res"), "igned. She left town."))
    edited = "The mayor resigned and left town."
    assert w.own_changes(export(document, edited)) == ["-. She", "+ and"]
    date = datetime.datetime(2024, 5, 6, 7, 8)
    data = render_document(document, edited, Format.DOCX, author='A & "B"\0', date=date).data
    stamps = {
        (e.get(W + "author"), e.get(W + "date")) for e in w.body(data).iter(W + "ins", W + "del")
    }
    assert stamps == {('A & "B"', "2024-05-06T07:08:00Z")}


def test_an_unedited_story_comes_back_byte_for_byte():
    document = load_document(w.rich_story(), "story.docx")
    assert export(document, document.text) == document.original
    fewer_blank_lines = document.text.replace("\n\n", "\n")
    assert render_document(document, fewer_blank_lines, Format.DOCX).data == document.original


def test_joints_are_plain_and_retyped_words_keep_their_look():
    document = read(
        paragraph("Ask ", bold("the old mayor"), " or ", link("the council"), " today.")
    )
    data = export(
        document, "Ask the new mayor, who knows, or the council, and soon today.", tracked=False
    )
    assert words_in(data, ".//w:r[w:rPr/w:b]") == "the new mayor"
    assert words_in(data, ".//w:hyperlink") == "the council"


def test_moved_words_keep_their_formatting_and_unbreakable_spaces():
    document = read(
        paragraph("Crews cleared the road before dawn. It runs ", bold("10\xa0km north"), ".")
    )
    data = export(document, "Crews cleared the road, which runs 10 km north, before dawn.")
    assert words_in(data, ".//w:r[w:rPr/w:b]") == "10\xa0km north"
    data = export(document, "10 km north, crews cleared the road before dawn. It runs.")
    assert words_in(data, ".//w:ins/w:r[w:rPr/w:b]") == "10\xa0km north"


def test_commented_words_stay_put_while_others_move_round_them():
    document = read(paragraph("The council met in secret ", w.commented("on Monday night"), "."))
    data = export(document, "On Monday night the council met in secret.")
    assert not any("Monday" in change for change in w.own_changes(data))


def test_a_note_moves_with_a_sentence_pasted_far_away():
    filler = [paragraph(f"Paragraph number {n} stays.") for n in range(3)]
    document = read(paragraph("It began. The mayor resigned on Monday.", footnote(1)), *filler)
    edited = (
        document.text.replace(" The mayor resigned on Monday.", "")
        + " The mayor resigned on Monday."
    )
    data = export(document, edited, tracked=False)
    assert [anchor.position for anchor in load_document(data, "a.docx").anchors] == [len(edited)]
    assert w.changed_parts(document.original, data) == {"word/document.xml"}


def test_new_paragraphs_are_body_text_and_others_keep_their_styles():
    document = read(
        paragraph("Top", style="Heading1"), paragraph("One."), paragraph("End", style="Kop")
    )
    data = export(document, "Zero.\n\nTop\n\nFirst.\n\nOne.\n\nTwo.\n\nEnd\n\nLast.")
    kinds = [block.kind for block in load_document(data, "a.docx").blocks]
    assert [kind is Kind.BODY for kind in kinds] == [True, False, True, True, True, False, True]
    assert styles(export(document, "Top\n\nEnd", tracked=False)) == ["Heading1", "Kop"]


def test_a_paragraph_beside_a_table_can_be_removed_and_an_empty_document_filled():
    document = read(paragraph("One."), paragraph("Two."), w.table(["a", "b"]), paragraph("Three."))
    export(document, "One.\n\na\tb")
    export(document, "One.\n\nTwo.\n\nNew.\n\na\tb\n\nNewer.\n\nThree.")
    export(read(paragraph()), "First.\n\nSecond.")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("(Survey 2019)", "(Survey 2020)", "would alter a field"),
        (
            " The report lists forty cracks in the deck.",
            "",
            "would leave a footnote without its sentence",
        ),
        ("rise.\n\nYear", "rise. Year", "would join paragraphs across a table"),
        ("Year\tCrossings", "Year Crossings", "would alter the cells of a table"),
        ("every twenty", "every\n\ntwenty", "would start a paragraph inside a content control"),
        ("extra time", "extra\x07 time", "adds a control character"),
    ],
)
def test_unsafe_edits_are_refused_by_name_and_the_rest_written(old, new, reason):
    document = load_document(w.rich_story(), "story.docx")
    start = document.text.index(old)
    assert why_unwritable(document, start, start + len(old), new) == reason
    safe = document.text.replace("will close", "closes")
    result = render_document(document, safe.replace(old, new), Format.DOCX)
    assert [refusal.reason for refusal in result.refusals] == [reason]
    assert load_document(result.data, "out.docx").text == safe


def test_the_mark_before_a_lone_picture_is_left_alone():
    document = read(paragraph("One."), paragraph(w.picture()), paragraph("End."))
    assert w.own_changes(export(document, "End.")) == ["-One."]
    assert w.own_changes(export(document, "One.\n\nTwo.\n\nEnd.")) == ["+¶", "+Two."]
    assert w.body(export(document, "One.\n\nTwo.\n\nEnd."))[1].find(W + "pPr") is None


def test_a_locked_control_and_an_equation_are_protected():
    equation = "<m:oMath><m:r><m:t>x+1</m:t></m:r></m:oMath>"
    locked = w.control("the fee", settings='<w:lock w:val="contentLocked"/>')
    document = read(paragraph("Title"), paragraph(locked, " is ", equation))
    assert [document.text[m.start : m.end] for m in document.protected] == ["the fee", "x+1"]
    export(document, "Title\n\nNow the fee is x+1 pounds.")


def test_half_a_fusion_is_never_written():
    document = read(
        paragraph("Costs rose ", field("REF a", "sharply"), " in March. They fell in May.")
    )
    result = render_document(document, "Costs, which fell in May, rose in March.", Format.DOCX)
    assert result.data == document.original
    assert result.refusals[0].message.startswith("Changing “Costs rose sharply in March.")


@pytest.mark.parametrize("seed", range(60))
def test_random_edits_can_be_accepted_and_rejected(seed):
    document, chance = load_document(w.rich_story(), "story.docx"), random.Random(seed)
    edited = document.text
    for _ in range(chance.randint(1, 5)):
        edited = w.random_edit(edited, chance)
    expected = apply_changes(document.text, plan_edits(document, edited).changes).split()
    tracked, clean = (
        render_document(document, edited, Format.DOCX, tracked=t).data for t in (True, False)
    )
    assert w.after_rejecting(tracked) == w.after_rejecting(document.original)
    assert w.changed_parts(document.original, tracked) <= {
        "word/document.xml",
        "word/footnotes.xml",
    }
    assert w.changed_parts(document.original, clean) <= {"word/document.xml"}
    assert not w.own_changes(clean)
    for data in (tracked, clean):
        result = load_document(data, "out.docx")
        assert result.text.split() == expected
        assert len(result.anchors) == len(document.anchors)
        numbers = [change.get(W + "id") for change in w.body(data).iter(W + "ins", W + "del")]
        assert len(numbers) == len(set(numbers))
        for survivor in (b"commentRangeStart", b"commentReference", b"bookmarkEnd", b">five<"):
            assert survivor in etree.tostring(w.body(data))
