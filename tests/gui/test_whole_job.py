"""A sub-editor's whole job on a commented Word file, by keys and clicks alone."""

import pytest
from PySide6.QtWidgets import QLabel

import word_files as w
from copyfuse.formats.documents import read_document, read_revisions
from copyfuse.session.story import Extent
from drafting import extent_of
from driving import HAS_X, until
from word_readers import pandoc, pandoc_comments, schema_faults

pytestmark = [
    pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool"),
    pytest.mark.needs("pandoc"),
]

DENIAL = "The council denies any neglect"
FILED = w.word_file(
    w.paragraph("Footbridge to close", style="Heading1"),
    w.paragraph(
        "The ", w.italic("iron"), " footbridge was built in 1911. It will close on Monday."
    ),
    w.paragraph("Repairs will cost ", w.deleted("five"), w.inserted("nine"), " million pounds."),
    w.paragraph("The council will recieve a free ferry. ", w.commented(DENIAL), "."),
)


def click_in(app, words):
    box, (_, end) = app.window.story.box, extent_of(app.story, words)
    cursor = box.cursor_over(Extent(end, end))
    app.click(box.viewport().mapToGlobal(box.cursorRect(cursor).center()))
    until(lambda: box.selection.start == end)


def answer_with(app, key, text):
    app.type_answer(text)
    app.key(key)
    app.come_back()


def test_open_fix_replace_fuse_query_review_and_export(app, tmp_path):
    window, story = app.window, app.window.story
    (tmp_path / "filed.docx").write_bytes(FILED)
    answer_with(app, "ctrl+o", "filed.docx")
    until(lambda: story.rail.cards)
    app.come_back()
    filed = app.story

    # Fix a slip, from its card.
    app.reviewed()
    until(lambda: any(remark.fix for _, remark in story.margin.tags))
    tag = next(area for area, remark in story.margin.tags if remark.fix)
    app.click(story.margin.mapToGlobal(tag.center()))
    app.click_button("Fix")
    until(lambda: "will receive a" in app.story)

    # Replace a word.
    app.key("ctrl+h")
    app.type("council")
    app.click(story.finder.replacement.mapToGlobal(story.finder.replacement.rect().center()))
    app.type("county")
    app.click_button("Replace all")
    until(lambda: app.story.count("county") == 2)
    assert "the words of 1 comment" in window.statusBar().currentMessage()
    app.key("Escape")

    # Fuse.
    click_in(app, "was bui")
    app.key("ctrl+j")
    app.solved()
    app.key("ctrl+Return")
    until(lambda: app.draft.accepted)
    fused = app.draft.accepted
    app.key("ctrl+r")

    # Add a query, and answer the writer's.
    until(window.remarks.isVisible)
    app.key("ctrl+f")
    app.type("1911")
    app.key("Escape")
    answer_with(app, "ctrl+alt+m", "Night desk")
    app.type("Or 1912?")
    app.key("Return", "F6")
    app.type("It stays.")
    app.key("Return")
    until(lambda: sum(len(thread.comments) for thread in window.desk.session.threads) == 3)

    # Review the changes, and take back the one inside the denial.
    app.key("ctrl+d")
    until(lambda: window.changes.list.count() == 5)
    rows = window.changes.list
    app.click(rows.viewport().mapToGlobal(rows.visualItemRect(rows.item(4)).center()))
    app.click_button("Revert")
    until(lambda: DENIAL in app.story and rows.count() == 4)

    # Export.
    answer_with(app, "ctrl+shift+e", "subbed.docx")
    until((path := tmp_path / "subbed.docx").exists)
    data = path.read_bytes()
    rejected, accepted = read_revisions(read_document(path))
    assert accepted.text == app.story
    assert fused in app.story and "The county will receive a free ferry." in app.story
    assert rejected.text == filed.replace("nine", "five")
    assert "<i>iron</i>" in " ".join(pandoc(data, "accept"))
    assert pandoc_comments(data) == [
        ("Night desk", "Or 1912?", "1911"),
        ("Writer", "Check this.", DENIAL),
        ("Night desk", "It stays.", DENIAL),
    ]
    assert schema_faults(data) <= schema_faults(FILED)


def test_no_proposal_takes_commented_words_and_an_edit_of_them_shows_the_comment(app, tmp_path):
    window, spare = app.window, "The weather was mild that year"
    opening = "The old mill closed in 1950. A market is held in the yard on Sundays. "
    (path := tmp_path / "mill.docx").write_bytes(
        w.word_file(w.paragraph(opening, w.commented(spare), "."))
    )
    window.files.open(path)
    analysis = window.review.analysis

    def loses_it():
        until(lambda: analysis.plan_note, 120)
        edits = [remark.suggestion for remark in analysis.plan]
        return any(f"{spare}." in edit.sources and spare[4:] not in edit.text for edit in edits)

    analysis.cut_to(6)
    assert not loses_it()
    window.commands.next_comment.trigger()
    window.commands.resolve.trigger()
    assert loses_it()
    window.commands.undo.trigger()
    window.commands.shorten.trigger()
    app.solved()
    assert app.draft.choices.keep

    def notices():
        labels = window.result.notes.findChildren(QLabel)
        return [
            label.text() for label in labels if label.isVisible() and "Check this" in label.text()
        ]

    until(lambda: notices() == ["Writer’s comment: “Check this.”"])
    window.desk.revise(app.draft.write("The weather was mild."), "Typing")
    until(lambda: notices() == ["This drops words that have Writer’s comment: “Check this.”"])


def test_commented_words_are_fixed_only_from_a_card_that_shows_the_comment(app, tmp_path):
    window, card = app.window, app.window.remarks.card
    (path := tmp_path / "banner.docx").write_bytes(
        w.word_file(
            w.paragraph("The goverment met. The goverment fell."),
            w.paragraph("A banner blamed ", w.commented("the goverment"), "."),
        )
    )
    window.files.open(path)
    app.come_back()

    def slips():
        return [remark for remark in window.review.shown if remark.fix]

    until(lambda: len(slips()) == 3)
    window.review.go_to(slips()[0])
    until(card.isVisible)
    assert not card.comments.isVisible()
    app.click_button("Fix all 2")
    until(lambda: app.story.count("government") == 2)
    assert app.story.endswith("the goverment.")
    window.review.go_to(slips()[0])
    until(card.comments.isVisible)
    assert card.comments.text() == "Writer’s comment: “Check this.”"
    app.click_button("Fix")
    until(lambda: app.story.endswith("the government."))
