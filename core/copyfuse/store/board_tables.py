"""The board in a session file. docs/session-format.md describes the shapes."""

import json

from sqlite_utils import Database

from copyfuse.reports.arrangement import Arrangement, Settings
from copyfuse.reports.dates import DateQuestion
from copyfuse.reports.draft import (
    CombinedDraft,
    DraftSentence,
    Theme,
)
from copyfuse.reports.report import Report
from copyfuse.session.board import NO_BOARD, Board
from copyfuse.store.records import json_text, read, write
from copyfuse.store.saved_json import Json


def create(db: Database) -> None:
    db.table("reports").create(
        {"id": int, "name": str, "text": str, "date": str, "time": str, "blocks": str}, pk="id"
    )
    db.table("board").create({"key": str, "value": str}, pk="key")


def write_board(db: Database, board: Board, stored: Board) -> None:
    """Write what differs from `stored`."""
    if board is stored:
        return
    if board.reports != stored.reports:
        db.table("reports").delete_where()
        db.table("reports").insert_all(map(_report_row, board.reports))
    values = {
        "questions": write(board.questions),
        "groups": write(board.arrangement.groups),
        "settings": write(board.settings),
        # One that lags behind a change of reports may quote a report that is gone.
        "draft": _draft_record(board.draft) if board.draft and board.can_arrange else None,
        "settled": board.settled,
        "used": board.used,
    }
    rows = ({"key": key, "value": json_text(value)} for key, value in values.items())
    db.table("board").insert_all(rows, replace=True)


def read_board(db: Database) -> Board:
    reports = tuple(map(_report_from, db.table("reports").rows_where(order_by="id")))
    values = {row["key"]: json.loads(row["value"]) for row in db.table("board").rows}
    if not values and not reports:
        return NO_BOARD
    return Board(
        reports,
        read(values["questions"], tuple[DateQuestion, ...]),
        read(values, Arrangement),
        read(values["settings"], Settings),
        None if values["draft"] is None else _draft_from(values["draft"], reports),
        read(values["settled"], bool),
        read(values["used"], str),
    )


def _report_row(report: Report) -> Json:
    row = write(report)
    return row | {"blocks": json_text(row["blocks"])}


def _report_from(row: Json) -> Report:
    return read(row | {"blocks": json.loads(row["blocks"])}, Report)


def _draft_record(draft: CombinedDraft) -> Json:
    sentences = [
        write(each) | {"theme": draft.themes.index(each.theme)} for each in draft.sentences
    ]
    return {"sentences": sentences, "themes": write(draft.themes), "notes": draft.notes}


def _draft_from(record: Json, reports: tuple[Report, ...]) -> CombinedDraft:
    themes = read(record["themes"], tuple[Theme, ...])
    sentences = tuple(
        read(each | {"theme": themes[each["theme"]]}, DraftSentence) for each in record["sentences"]
    )
    return CombinedDraft(reports, sentences, themes, read(record["notes"], tuple[str, ...]))
