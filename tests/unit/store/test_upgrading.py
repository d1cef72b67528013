"""The samples are files as each format's release saved them. Never write them again."""

import json
import os
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import load_document
from copyfuse.formats.export import render_document
from copyfuse.formats.sessions import Handover, read_missing_threads
from copyfuse.selection.attached import records_in
from copyfuse.session import commenting, locks
from copyfuse.session.length import Target
from copyfuse.session.state import NO_RECORD, AttachedRecord, Edit
from copyfuse.store import tables
from copyfuse.store.keeper import Keeper
from copyfuse.store.session_file import SessionFile

NOBODY = 65534
SAMPLES = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.copyfuse")}
RECORD = AttachedRecord(
    "sailings.csv", b"Ferry;Cars;Fare\r\nGull;12;9,5\r\nTern;40;1.250\r\n", 1, ","
)


def sample(version, folder):
    folder.mkdir(exist_ok=True)
    (path := folder / "ferry.copyfuse").write_bytes(SAMPLES[f"format-{version}.copyfuse"])
    return path


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], set(connection.iterdump())


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def assert_whole(session):
    draft = session.drafts[1]
    assert session.story.text == f"{draft.accepted} More soon."
    assert draft.sources == ("The ferry left at noon.", "It carried forty cars, the port said.")
    assert draft.settled
    assert len(draft.choices.pins) == 1


@pytest.mark.parametrize("version", range(1, tables.FORMAT_VERSION + 1))
def test_the_sample_of_every_format_opens(tmp_path, version):
    path = sample(version, tmp_path)
    assert stored(path)[0] == version
    file, session = SessionFile.open(path)
    file.close()
    assert_whole(session)
    older = {1: NO_RECORD, 2: replace(RECORD, reader_version=1)}
    assert session.record == older.get(version, replace(RECORD, reader_version=2))
    assert not session.drafts[1].only_seen
    marked = [(mark.kind, session.story.read(mark.extent)) for mark in session.marks]
    assert marked == [("figure", "forty cars"), ("lock", "More soon.")] * (version >= 4)
    said = [(session.story.read(t.extent), [c.text for c in t.comments]) for t in session.threads]
    assert said == [("noon", ["Noon or 12.30?", "Noon."])] * (version >= 4)
    assert session.target == (Target(12, 36) if version >= 4 else Target())


@pytest.mark.parametrize("version", range(1, 4))
def test_an_older_session_gains_the_comments_of_its_word_file_once(tmp_path, version):
    data = w.word_file(w.paragraph("The ferry had ", w.commented("forty cars"), " on it."))
    path = sample(version, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        row = "REPLACE INTO original (id, name, path, data) VALUES (1, '\"a.docx\"', '\"\"', ?)"
        connection.execute(row, (data,))

    def reopened(change):
        file, session = SessionFile.open(path)
        change(session)
        file.save(session.snapshot())
        file.close()
        return session

    def reply(session):
        read_missing_threads(session)
        session.apply(commenting.say(session, session.threads[0], "Desk", "Checked."))

    reopened(lambda session: session.apply(Edit(dismissed=frozenset())))  # saved, and still unread
    reopened(reply)
    session = reopened(read_missing_threads)
    assert_whole(session)
    [thread] = session.threads
    assert session.story.read(thread.extent) == "forty cars"
    assert [comment.text for comment in thread.comments] == ["Check this.", "Checked."]


@pytest.mark.parametrize("version", range(1, 4))
def test_an_older_file_takes_locks_and_an_order_of_the_editors(tmp_path, version):
    (tmp_path / "new").mkdir()
    file, newer = SessionFile.open(sample(4, tmp_path / "new"))
    file.close()
    steered = newer.drafts[2]
    assert steered.settled and steered.choices.order.connectives == {"because"}
    assert steered.text == "The ferry stayed in port because a storm had closed the harbour."

    file, session = SessionFile.open(path := sample(version, tmp_path))
    assert session.drafts[1].choices.rearrangements == ()
    session.apply(Edit(drafts={2: steered}, anchors={2: session.anchors[1] * 2}))
    session.apply(locks.lock(session, session.story.whole))
    file.save(session.snapshot())
    file.close()
    file, reopened = SessionFile.open(path)
    file.close()
    assert_whole(reopened)
    assert (reopened.drafts[2], reopened.marks) == (steered, session.marks)


def test_an_older_file_is_backed_up_once_keeps_every_row_and_takes_a_record(tmp_path):
    path = sample(1, tmp_path)
    path.chmod(0o640)
    before = stored(path)
    SessionFile.open(path)[0].close()
    backup = tmp_path / "ferry.format-1.copyfuse"
    assert (stored(backup), backup.stat().st_mode) == (before, path.stat().st_mode)
    version, rows = stored(path)
    assert version == tables.FORMAT_VERSION
    # The original's row has gained its reader's version, and a draft's whether it was only seen.
    assert {row.replace("',1);", "');").replace("]',0);", "]');") for row in rows} > {
        r for r in before[1] if not r.startswith(("CREATE TABLE original", 'CREATE TABLE "drafts"'))
    }

    file, session = SessionFile.open(path)
    session.apply(Edit(record=RECORD))
    file.save(session.snapshot())
    file.close()
    file, session = SessionFile.open(path)
    file.close()
    assert_whole(session)
    assert session.record == RECORD
    assert names(tmp_path) == [path.name, backup.name]


def test_an_earlier_backup_is_not_replaced(tmp_path):
    earlier = tmp_path / "ferry.format-1.copyfuse"
    earlier.write_text("Worked on since.")
    SessionFile.open(sample(1, tmp_path))[0].close()
    assert earlier.read_text() == "Worked on since."
    assert stored(tmp_path / "ferry.format-1-2.copyfuse")[0] == 1


def test_a_damaged_older_file_is_left_as_it_is(tmp_path):
    path = sample(1, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE drafts SET choices = '[1'")
    before = path.read_bytes()
    with pytest.raises(CopyfuseError, match="damaged"):
        SessionFile.open(path)
    assert (path.read_bytes(), names(tmp_path)) == (before, [path.name])


@pytest.fixture
def home():
    """A folder of an ordinary user's, since nothing is read-only to root."""
    with ExitStack() as stack:
        if os.name == "posix" and os.geteuid() == 0:
            os.seteuid(NOBODY)
            stack.callback(os.seteuid, 0)
        yield Path(stack.enter_context(TemporaryDirectory()))


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_an_older_file_that_is_read_only_opens_and_can_be_saved_elsewhere(home, locked):
    path = sample(1, home / "archive")
    before, target = path.read_bytes(), path if locked == "file" else path.parent
    target.chmod(0o555)
    keeper = Keeper(home / "recovery")
    session = keeper.open(path)
    assert_whole(session)
    session.apply(Edit(record=RECORD))
    with pytest.raises(CopyfuseError, match="read-only"):
        keeper.save(session.snapshot())
    keeper.save_as(home / "mine.copyfuse", session.snapshot())
    keeper.close()
    target.chmod(0o755)
    assert (path.read_bytes(), names(path.parent)) == (before, [path.name])
    assert keeper.open(home / "mine.copyfuse").record == RECORD
    keeper.close()


def test_an_older_recovery_file_is_offered_once(tmp_path):
    path, keeper = sample(1, tmp_path), Keeper(tmp_path)
    assert keeper.abandoned() == [path]
    session = keeper.open(path)
    assert_whole(session)
    session.apply(Edit(record=RECORD))
    keeper.save(session.snapshot())
    assert keeper.abandoned() == []
    keeper.close()
    assert names(tmp_path) == []


ORIGINALS = {
    "a.docx": (
        w.word_file(
            w.paragraph(
                "It was ",
                w.run("not ", "<w:strike/>"),
                "10",
                w.run("6", '<w:vertAlign w:val="superscript"/>'),
            ),
            w.paragraph("Ask her", w.emoji("😀"), " today.", style="Desk"),
            styles=w.style("paragraph", "Desk", "<w:vanish/>"),
        ),
        "It was not 106\n\nAsk her today.",
    ),
    "a.md": (
        b"It was ~~not~~ 10<sup>6</sup>\n\n---\nGone.\n---\n\nAsk her today.\n",
        "It was not 106\n\nAsk her today.",
    ),
    "a.txt": ("It’s ours today.".encode("mac_roman"), "ItÕs ours today."),
}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ORIGINALS)
def test_an_older_sessions_original_reads_as_it_did_and_takes_its_edits(tmp_path, version, name):
    (data, text), path = ORIGINALS[name], sample(version, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "REPLACE INTO original VALUES (1, ?, '\"\"', ?)", (json.dumps(name), data)
        )
    keeper = Keeper(tmp_path / "recovery")
    keeper.save_as(tmp_path / "copy.copyfuse", keeper.open(path).snapshot())
    keeper.close()
    file, session = SessionFile.open(tmp_path / "copy.copyfuse")
    file.close()
    document, _ = Handover.of(session).versions()
    assert document.text == text
    edited = text.replace("today", "tonight")
    written = render_document(document, edited, document.format).data
    if name == "a.docx":
        assert w.own_changes(written) == ["-today", "+tonight"]
    else:
        assert written == data.replace(b"today", b"tonight")
    assert load_document(written, name, reader_version=1).text == edited


def test_an_older_sessions_record_keeps_its_number(tmp_path):
    path = sample(2, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        table = b"Ferry,Cars\nGull,12\nAverage,12\nTern,40\n"
        connection.execute("UPDATE record SET data = ?, number = 2", (table,))
    file, session = SessionFile.open(path)
    file.close()
    assert records_in(session.record, None)[2].items[0].by_key["ferry"] == "Tern"
