"""Comments and replies, from a Word file to a session and back, as other programs read them."""

import random

import pytest
from lxml import etree

import word_files as w
from copyfuse.formats.documents import load_document, read_revisions
from copyfuse.formats.export import render_document
from copyfuse.formats.sessions import Handover, session_from_file
from copyfuse.session import commenting
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Grid, Splice, Story
from copyfuse.text.document import Format
from drafting import extent_of
from word_readers import pandoc_comments, saved_by_libreoffice, schema_faults

AWKWARD = "R&D <b> said “😀”.\nIs that right?"
EXPECTED = [
    ("Desk", "Which day?", "close on Friday"),
    ("Desk", AWKWARD, "a long report"),
    ("Desk", "Too high?", "nine"),
    ("Writer", "Check this.", "The council has not agreed"),
    ("Desk", "Checked.", "The council has not agreed"),
]


@pytest.fixture
def opened(tmp_path):
    def open_data(data, name="story.docx"):
        (path := tmp_path / name).write_bytes(data)
        return session_from_file(path)

    return open_data


def retype(session, old, new):
    session.apply(Edit((Splice(extent_of(session.story.text, old), new),)))


def comment(session, words, text):
    thread = commenting.new_thread(session, extent_of(session.story.text, words))
    session.apply(commenting.say(session, thread, "Desk", text))


def exported(session, tracked=True):
    export = Handover.of(session).render(Format.DOCX, tracked=tracked, author="Copyfuse")
    assert not export.refusals
    return export.data


def read_back(data, name="out.docx"):
    document = load_document(data, name)
    return [
        (each.by.author, each.text, document.text[thread.start : thread.end])
        for thread in document.threads
        for each in thread.comments
    ]


@pytest.fixture
def discussed(opened):
    """With comments across the editor's own change, on a link and inside a colleague's change."""
    session = opened(w.rich_story())
    session.apply(commenting.say(session, session.threads[0], "Desk", "Checked."))
    retype(session, "Monday", "Friday")
    for _, text, words in EXPECTED[:3]:
        comment(session, words, text)
    return session


@pytest.mark.parametrize("tracked", [True, False])
def test_comments_and_replies_come_back_in_their_threads(discussed, opened, tracked):
    data = exported(discussed, tracked)
    assert read_back(data) == EXPECTED
    again = opened(data)
    assert [len(thread.comments) for thread in again.threads] == [1, 1, 1, 2]
    assert again.story.text == discussed.story.text
    assert exported(again) == data

    again.apply(commenting.say(again, again.threads[3], "Legal", "Agreed."))
    again.apply(commenting.resolve(again, again.threads[0], True))
    threads = opened(exported(again)).threads
    assert [thread.is_resolved for thread in threads] == [True, False, False, False]
    assert [each.by.author for each in threads[3].comments] == ["Writer", "Desk", "Legal"]


@pytest.mark.needs("pandoc")
@pytest.mark.parametrize("tracked", [True, False])
def test_pandoc_reads_them_on_their_words(discussed, tracked):
    expected = [(author, text.replace("\n", " "), words) for author, text, words in EXPECTED]
    assert pandoc_comments(exported(discussed, tracked)) == expected


@pytest.mark.needs("soffice")
def test_they_survive_libreoffice_and_its_own_format_is_read(discussed, opened):
    discussed.apply(commenting.resolve(discussed, discussed.threads[-1], True))
    data = exported(discussed)
    [word], [odt] = (saved_by_libreoffice([data], suffix) for suffix in ("docx", "odt"))
    assert sorted(read_back(word)) == sorted(EXPECTED)
    assert sorted(read_back(odt, "a.odt")) == sorted(EXPECTED)
    document = load_document(odt, "a.odt")
    assert [thread.is_resolved for thread in document.threads[:3]] == [False, False, True]
    unattended = render_document(document, document.text, Format.DOCX).data
    for written in (unattended, exported(opened(odt, "a.odt"))):
        assert sorted(read_back(written)) == sorted(EXPECTED)


@pytest.mark.needs("soffice")
def test_libreoffices_rich_text_has_them_on_their_words(discussed):
    [rtf] = saved_by_libreoffice([exported(discussed, tracked=False)], "rtf")
    assert sorted(read_back(rtf, "a.rtf")) == sorted(EXPECTED)


def test_rich_text_comments_come_with_their_dates_and_replies_and_reach_word(opened):
    rtf = (
        rb"{\rtf1\ansi The mayor {\*\atrfstart 8}{\*\atrfstart 9}denied it{\*\atrfend 8}"
        rb"{\*\atnid L}{\*\atnauthor L\'e9gal}\chatn{\*\annotation{\*\atnref 8}"
        rb"{\*\atndate 130094366}\pard\plain{\chatn }Must stay.\par Really.}{\*\atrfend 9}"
        rb"{\*\atnauthor Desk}\chatn{\*\annotation{\*\atnref 9}{\*\atnparent -1}It will.}.\par "
        rb"She left\chatn{\*\annotation{\*\atndate soon}When?} town.\par}"
    )
    session = opened(rtf, "a.rtf")
    assert session.story.text == "The mayor denied it.\n\nShe left town."
    dates = [[each.by.date for each in thread.comments] for thread in session.threads]
    assert dates == [["2024-01-02T20:30:00", ""], [""]]
    assert read_back(exported(session)) == [
        ("Légal", "Must stay.\nReally.", "denied it"),
        ("Desk", "It will.", "denied it"),
        ("Unknown author", "When?", "left"),
    ]


def test_the_export_keeps_the_formats_rules(discussed):
    typed = Session(Story("It rained.\n\nThe match was off."))
    comment(typed, "rained.\n\nThe", AWKWARD + "\x07")
    typed.apply(commenting.say(typed, typed.threads[0], "Desk", "Yes."))
    plain = render_document(None, typed.story.text, Format.DOCX).data
    for session, before in ((discussed, w.rich_story()), (typed, plain)):
        for tracked in (True, False):
            assert schema_faults(exported(session, tracked)) <= schema_faults(before)

    parts = w.parts(exported(discussed))
    broken = parts["word/comments.xml"].replace(b' w:author="Desk"', b"")
    assert schema_faults(w.zipped(parts | {"word/comments.xml": broken})) - schema_faults(
        w.rich_story()
    )


def test_a_comment_on_any_words_changes_nothing_else_and_outlives_rejecting(opened):
    chance, original = random.Random(0), w.rich_story()
    rejected = read_revisions(load_document(original, "a.docx"))[0].text
    for _ in range(30):
        session = opened(original)
        text = w.random_edit(session.story.text, chance)
        session.apply(Edit((Splice(session.story.whole, text),), threads=()))
        start = chance.randrange(len(text) - 40)
        extent = Grid(text).extent(start, start + chance.randint(3, 40))
        session.apply(
            commenting.say(session, commenting.new_thread(session, extent), "Desk", "Why?")
        )
        export = Handover.of(session).render(Format.DOCX, tracked=True, author="Copyfuse")
        before, after = read_revisions(load_document(export.data, "b.docx"))
        assert before.text == rejected
        assert len(before.threads) == len(after.threads) == 2
        [words] = (words for author, _, words in read_back(export.data) if author == "Desk")
        assert export.refusals or session.story.read(extent).strip() in words


@pytest.mark.parametrize("stays", ["", "Rain fell.\n\nThe court rose."])
def test_a_comment_follows_its_words_in_a_clean_export_and_outlives_them(opened, stays):
    first = w.paragraph(w.commented("He denied it all."), " The trial went on for weeks.")
    others = [*filter(None, stays.split("\n\n")), "The jury went home."]
    session = opened(w.word_file(first, *map(w.paragraph, others)))
    retype(session, "He denied it all. ", "")
    for tracked in (True, False):
        [(author, text, _)] = read_back(exported(session, tracked))
        assert (author, text) == ("Writer", "Check this.")
    retype(session, "home.", "home. He denied it all.")
    assert read_back(exported(session, tracked=False)) == [(author, text, "He denied it all.")]


def test_comments_on_a_bare_place_a_deletion_or_whole_paragraphs_are_read():
    start, end = '<w:commentRangeStart w:id="0"/>', '<w:commentRangeEnd w:id="0"/>'
    reference = '<w:r><w:commentReference w:id="0"/></w:r>'
    for blocks, words in [
        ([w.paragraph("It cost nine", reference, " pounds.")], "nine"),
        ([w.paragraph("It cost ", w.commented(w.deleted("five ")), "pounds.")], "cost"),
        (
            [w.paragraph("One."), start, w.paragraph("Two."), end, w.paragraph("Six.", reference)],
            "Two.",
        ),
    ]:
        assert read_back(w.word_file(*blocks)) == [("Writer", "Check this.", words)]


def test_an_export_with_no_new_comment_leaves_the_files_own_as_they_were(opened):
    session = opened(original := w.rich_story())
    retype(session, "Monday", "Friday")
    assert w.changed_parts(original, exported(session)) == {"word/document.xml"}


def test_a_reply_is_threaded_as_word_does_it(discussed):
    parts = w.parts(exported(discussed))
    comments = etree.fromstring(parts["word/comments.xml"])
    [first, reply] = (
        {etree.QName(name).localname: value for name, value in entry.items()}
        for entry in etree.fromstring(parts["word/commentsExtended.xml"])
    )
    texts = {value: "".join(p.itertext()) for p in comments.iter(w.W + "p") for value in p.values()}
    assert (texts[reply["paraIdParent"]], texts[reply["paraId"]]) == ("Check this.", "Checked.")
    assert "paraIdParent" not in first
    assert b"commentsExtended+xml" in parts["[Content_Types].xml"]
