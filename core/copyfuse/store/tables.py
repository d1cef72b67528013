"""The tables of a session file. Add a migration for each change; leave released ones alone."""

import json
from collections.abc import Mapping

from sqlite_utils import Database, Migrations

from copyfuse.session.draft import Draft
from copyfuse.session.length import Target
from copyfuse.session.marks import Mark, StoryThread
from copyfuse.session.state import Anchors, AttachedRecord, Original, Session, Snapshot
from copyfuse.session.story import Extent, Place, Splice, Story
from copyfuse.store import board_tables
from copyfuse.store.records import json_text, read, write
from copyfuse.store.saved_json import Json

APPLICATION_ID = int.from_bytes(b"CpFz")
FORMAT_VERSION = 4

_JSON_IN_DRAFTS = ("sources", "choices", "sentences", "outcome", "gaps", "theme")

migrations = Migrations("copyfuse")


@migrations()
def story_and_drafts(db: Database) -> None:
    db.table("story").create({"id": int, "text": str, "baseline": str}, pk="id")
    db.table("original").create({"id": int, "name": str, "path": str, "data": bytes}, pk="id")
    db.table("splices").create({"id": int, "extent": str, "text": str}, pk="id")
    db.table("state").create({"key": str, "value": str}, pk="key")
    db.table("drafts").create(
        {
            "id": int,
            "kind": str,
            "sources": str,
            "choices": str,
            "sentences": str,
            "parser_version": str,
            "outcome": str,
            "picked": int,
            "hand_edit": str,
            "by_hand": int,
            "accepted": str,
            "method": str,
            "gaps": str,
            "theme": str,
        },
        pk="id",
    )
    board_tables.create(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def attached_record(db: Database) -> None:
    db.table("record").create(
        {"id": int, "name": str, "data": bytes, "number": int, "decimal": str}, pk="id"
    )
    db.execute("PRAGMA user_version = 2")


@migrations()
def reader_versions(db: Database) -> None:
    for table in ("original", "record"):
        db.execute(f"ALTER TABLE {table} ADD COLUMN reader_version INTEGER NOT NULL DEFAULT 1")
    db.execute("PRAGMA user_version = 3")


@migrations()
def marks_and_comments(db: Database) -> None:
    db.execute("ALTER TABLE drafts ADD COLUMN only_seen INTEGER NOT NULL DEFAULT 0")
    state = {"marks": "[]", "threads": "null", "target": "[0,0]"}
    db.table("state").insert_all({"key": key, "value": value} for key, value in state.items())
    db.execute("PRAGMA user_version = 4")


def write_record(db: Database, record: AttachedRecord, stored: AttachedRecord) -> None:
    if record == stored:
        return
    db.table("record").delete_where()
    if record.data:
        row = {"data": record.data, "number": record.number, "decimal": record.decimal}
        row["reader_version"] = record.reader_version
        db.table("record").insert({"id": 1, "name": json.dumps(record.name), **row})


def write_original(db: Database, original: Original) -> None:
    # As JSON, because a file's name need not be valid Unicode.
    names = {"name": json.dumps(original.name), "path": json.dumps(original.path)}
    row = {"id": 1, "data": original.data, "reader_version": original.reader_version}
    db.table("original").insert({**row, **names})


def write_story(db: Database, snapshot: Snapshot) -> None:
    row = {"id": 1, "text": "\n".join(snapshot.lines), "baseline": snapshot.baseline}
    db.table("story").insert(row, replace=True)
    db.table("splices").delete_where()


def append_splices(db: Database, snapshot: Snapshot) -> None:
    rows = ({"extent": json_text(splice.old), "text": splice.text} for splice in snapshot.splices)
    db.table("splices").insert_all(rows)


def write_drafts(db: Database, snapshot: Snapshot, stored: Mapping[int, Draft]) -> None:
    """Write the drafts that differ from those `stored`, and where they all are."""
    for number in stored.keys() - snapshot.drafts.keys():
        db.table("drafts").delete(number)
    changed = (d for d in snapshot.drafts.values() if d is not stored.get(d.id))
    db.table("drafts").insert_all(map(_draft_row, changed), replace=True)
    state = {
        "anchors": snapshot.anchors,
        "boundaries": sorted(snapshot.boundaries.items()),
        "current": snapshot.current,
        "dismissed": sorted(snapshot.dismissed),
        "marks": write(snapshot.marks),
        "threads": write(snapshot.threads),
        "target": write(snapshot.target),
    }
    rows = ({"key": key, "value": json_text(value)} for key, value in state.items())
    db.table("state").insert_all(rows, replace=True)


def read_session(db: Database) -> Session:
    """Nonsense raises almost anything, or is left for `soundness.check_session` to find."""
    [story_row] = db.table("story").rows
    story = Story(story_row["text"])
    for row in db.table("splices").rows_where(order_by="id"):
        story.apply(Splice(read(json.loads(row["extent"]), Extent), row["text"]))
    state = {row["key"]: json.loads(row["value"]) for row in db.table("state").rows}
    drafts = {row["id"]: _draft_from(row) for row in db.table("drafts").rows_where(order_by="id")}
    anchors = {int(number): read(at, Anchors) for number, at in state["anchors"].items()}
    boundaries = dict(read(state["boundaries"], tuple[tuple[Place, bool], ...]))
    current = state["current"] if state["current"] in drafts else None
    session = Session(story, drafts, anchors, boundaries, current)
    session.baseline = read(story_row["baseline"], str)
    session.dismissed = read(state["dismissed"], frozenset[str])
    session.marks = read(state["marks"], tuple[Mark, ...])
    session.threads = read(state["threads"] or [], tuple[StoryThread, ...])
    session.lacks_threads = state["threads"] is None
    session.target = read(state["target"], Target)
    session.board = board_tables.read_board(db)
    for row in db.table("original").rows:
        session.original = read(_decoded(row, "name", "path"), Original)
    for row in db.query("SELECT * FROM record"):
        session.record = read(_decoded(row, "name"), AttachedRecord)
    return session


def _draft_row(draft: Draft) -> Json:
    row = write(draft)
    return row | {column: json_text(row[column]) for column in _JSON_IN_DRAFTS}


def _draft_from(row: Json) -> Draft:
    flags = {column: bool(row[column]) for column in ("by_hand", "only_seen")}
    return read(_decoded(row, *_JSON_IN_DRAFTS) | flags, Draft)


def _decoded(row: Json, *columns: str) -> Json:
    return row | {column: json.loads(row[column]) for column in columns}
