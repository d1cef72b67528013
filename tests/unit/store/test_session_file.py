import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path

import pytest

from copyfuse.editing.graph.choices import ArcKey, Mode, Rearrangement, Reattachment, Run
from copyfuse.errors import CopyfuseError
from copyfuse.session import edits
from copyfuse.session.draft import DraftKind
from copyfuse.session.state import NO_RECORD, AttachedRecord, Edit, Original, Session
from copyfuse.session.story import Extent, Splice, Story
from copyfuse.store.keeper import Keeper
from copyfuse.store.session_file import SessionFile
from copyfuse.text.span import Span
from drafting import FERRY, HOSTILE, contents, drafted, solve


@pytest.fixture
def path(tmp_path):
    return tmp_path / "café story #1?.copyfuse"


def append(session, text):
    end = session.story.end
    session.apply(Edit((Splice(Extent(end, end), text),)))


def saved(path, session):
    SessionFile.create(path, session.snapshot()).close()
    return path


def read(path):
    file, session = SessionFile.open(path)
    file.close()
    return session


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize("text", [FERRY, HOSTILE])
def test_everything_comes_back_exactly(engine, path, text):
    session = drafted(text)
    solve(engine, session)
    assert contents(read(saved(path, session))) == contents(session)

    draft, one, other = session.drafts[1], Span(0, 0, 3), Span(1, 0, 2)
    choices = draft.choices.pin(ArcKey.merge(one, other)).mark_keep(one).mark_cut(other)
    choices = choices.reattach(Reattachment(one, Span(0, 10, 14), "dobj"))
    choices = replace(choices, max_words=1, max_chars=2, mode=Mode.COMMON)
    choices = replace(choices.forbid(ArcKey.merge(one, Span(1, 3, 9))), focus="é", reorder=True)
    way = (Run(other, (), "é"), Run(one, (",", "so")))
    choices = choices.rearrange(Rearrangement("Join with “so”", (way,), frozenset({"so"})))
    assert all(getattr(choices, field.name) != field.default for field in fields(choices))
    session.apply(edits.revise(replace(draft.write("'); DROP TABLE story; --"), choices=choices)))
    solve(engine, session)
    assert contents(read(saved(path, session))) == contents(session)
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_the_original_the_baseline_and_dismissals_are_kept(path):
    session = drafted(FERRY, kind=DraftKind.SHORTENING)
    session.original = Original("caf\udce9.docx", bytes(range(256)), "/gone/caf\udce9.docx")
    file = SessionFile.create(path, session.snapshot())
    session.apply(Edit(dismissed=frozenset({"a1", "b2"}), baseline="As it was."))
    session.apply(edits.revise(replace(session.drafts[1], method="tree")))
    file.save(session.snapshot())
    file.close()
    again = read(path)
    assert (again.original, again.baseline) == (session.original, "As it was.")
    assert (again.dismissed, contents(again)) == ({"a1", "b2"}, contents(session))


def test_an_attached_record_is_written_once_and_leaves_no_trace_when_detached(path):
    session = Session(Story("Public."))
    file = SessionFile.create(path, session.snapshot())
    record = AttachedRecord("caf\udce9.csv", b"Name;Pay\r\nEmbargoed;1.234\xff", 3, ",")
    undo = session.apply(Edit(record=record))
    file.save(session.snapshot())
    append(session, " More.")
    statements = []
    with file._db.tracer(lambda sql, values: statements.append(f"{sql}{values}")):
        file.save(session.snapshot())
    assert "Embargoed" not in "".join(statements)
    file.close()
    file, again = SessionFile.open(path)
    assert again.record == record
    again.apply(undo)
    file.save(again.snapshot())
    file.close()
    assert read(path).record == NO_RECORD
    assert b"Embargoed" not in path.read_bytes()


def truncate(path):
    path.write_bytes(path.read_bytes()[:9000])


def make_foreign(path):
    path.unlink()
    tamper(path, "CREATE TABLE story (text)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "not a Copyfuse session"),
        (lambda path: path.write_text("Some notes."), "not a Copyfuse session"),
        (make_foreign, "not a Copyfuse session"),
        (lambda path: tamper(path, "PRAGMA user_version = 99"), "newer Copyfuse"),
        (truncate, "damaged"),
        (lambda path: tamper(path, "DROP TABLE drafts"), "damaged"),
        (lambda path: tamper(path, "DROP TABLE record"), "damaged"),
        (lambda path: tamper(path, "INSERT INTO record VALUES (1, '1', 2, 3, 4, 2)"), "damaged"),
        (lambda path: tamper(path, "UPDATE drafts SET choices = '[1'"), "damaged"),
        (lambda path: tamper(path, "UPDATE story SET text = ''"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained_and_left_alone(path, spoil, message):
    spoil(saved(path, drafted(FERRY)))
    before = path.read_bytes()
    with pytest.raises(CopyfuseError, match=message):
        SessionFile.open(path)
    assert path.read_bytes() == before


def test_random_damage_gives_a_message_or_a_session_but_never_a_crash(path):
    whole = saved(path, drafted(FERRY)).read_bytes()
    used = [n for n, byte in enumerate(whole) if byte]
    chance, refused = random.Random(1), 0
    for _ in range(150):
        spoiled = bytearray(whole)
        for at in chance.sample(used, 2):
            spoiled[at] = chance.randrange(256)
        path.write_bytes(spoiled)
        try:
            read(path)
        except CopyfuseError:
            refused += 1
            assert path.read_bytes() == spoiled
    assert refused > 50


def test_a_file_open_in_one_window_is_neither_opened_nor_replaced_by_another(path):
    first = SessionFile.create(path, Session(Story("Mine.")).snapshot())
    with pytest.raises(CopyfuseError, match="another Copyfuse window"):
        SessionFile.open(path)
    with pytest.raises(CopyfuseError, match="another Copyfuse window"):
        SessionFile.create(path, Session().snapshot())
    first.close()
    assert read(path).story.text == "Mine."


@pytest.mark.parametrize(
    ("fault", "cure", "message"),
    [
        ("max_page_count = 1", "max_page_count = 100000", "disk is full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
def test_while_saving_fails_the_work_is_kept_for_recovery(path, tmp_path, fault, cure, message):
    keeper, session = Keeper(tmp_path / "recovery"), Session(Story("Start."))
    keeper.save_as(path, session.snapshot())
    keeper._file._db.execute(f"PRAGMA {fault}")
    append(session, " More." * 5000)
    with pytest.raises(CopyfuseError, match=message):
        keeper.save(session.snapshot())
    [rescue] = (tmp_path / "recovery").glob("*.copyfuse")
    assert read(shutil.copy(rescue, tmp_path / "copy")).story.text == session.story.text

    keeper._file._db.execute(f"PRAGMA {cure}")
    append(session, " End.")
    keeper.save(session.snapshot())
    assert not rescue.exists()
    keeper.close()
    assert read(path).story.text == session.story.text


def test_a_failed_save_as_loses_no_typing(path, tmp_path):
    keeper, session = Keeper(tmp_path / "recovery"), Session(Story("One."))
    keeper.save_as(path, session.snapshot())
    append(session, " Two.")
    with pytest.raises(CopyfuseError, match="folder is read-only or missing"):
        keeper.save_as(tmp_path / "gone" / "new.copyfuse", session.snapshot())
    append(session, " Three.")
    keeper.save(session.snapshot())
    keeper.close()
    assert read(path).story.text == "One. Two. Three."


def test_a_keystroke_rewrites_little_of_a_long_story(path):
    session = Session(Story("A line of ten words goes here, and then ends.\n" * 20_000))
    file = SessionFile.create(path, session.snapshot())
    append(session, "x")
    statements = []
    with file._db.tracer(lambda sql, values: statements.append(f"{sql}{values}")):
        file.save(session.snapshot())
    file.close()
    assert sum(map(len, statements)) < 5000
    assert read(path).story.text == session.story.text


def test_deleted_text_does_not_linger_in_a_tidied_file(path):
    session = Session(Story("Public."))
    file = SessionFile.create(path, session.snapshot())
    end = session.story.end
    undo = session.apply(Edit((Splice(Extent(end, end), " Off the record."),)))
    file.save(session.snapshot())
    session.apply(undo)
    file.save(session.snapshot(), tidy=True)
    file.close()
    assert b"Off the record" not in path.read_bytes()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, to start 200 writers quickly")
def test_a_kill_at_any_moment_leaves_a_file_with_every_finished_save(path):
    script = Path(__file__).with_name("kill_while_saving.py")
    subprocess.run([sys.executable, script, saved(path, Session())], check=True)
    assert read(path).story.word_count >= 200
