import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.text.editing import follow_edits, why_unwritable


def story():
    return load_document(
        w.word_file(
            w.paragraph("It is over.", style="Heading1"),
            w.paragraph("Costs rose ", w.field("REF a", "sharply"), " in May.", w.footnote(1)),
            w.paragraph("Buy less.", style="ListBullet"),
        ),
        "story.docx",
    )


def test_blocks_and_marks_follow_the_editors_typing():
    edited = "Now it is over.\n\nA new start.\n\nAll costs rose sharply in May.\n\nBuy far less."
    followed = follow_edits(story(), edited)
    assert [block.kind for block in followed.blocks] == ["heading", "body", "body", "list"]
    assert [edited[mark.start : mark.end] for mark in followed.protected] == ["sharply"]
    assert edited[: followed.anchors[0].position].endswith("in May.")
    start = edited.index("All costs")
    assert why_unwritable(followed, start, start + 22, "Costs rose sharply") is None
    assert why_unwritable(followed, start, start + 22, "Costs rose") == "would alter a field"


def test_a_removed_heading_does_not_pass_on_its_kind():
    document = story()
    followed = follow_edits(document, document.text.removeprefix("It is over.\n\n"))
    assert [block.kind for block in followed.blocks] == ["body", "list"]


def test_a_half_typed_sentence_becomes_body_when_it_is_finished():
    document = story()
    for ending in ("\n\nThe mayor", "\n\nThe mayor quit."):
        document = follow_edits(document, story().text + ending)
    assert document.blocks[-1].kind == "body"
