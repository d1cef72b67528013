"""The board in a session file. docs/session-format.md describes the shapes."""

import datetime
import json
from dataclasses import asdict

from sqlite_utils import Database

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.arrangement import Arrangement, Group, Order, Settings
from copyfuse.reports.dates import DateQuestion
from copyfuse.reports.draft import (
    CombinedDraft,
    DisputedFigure,
    DraftSentence,
    DraftWord,
    Figure,
    Theme,
    ThemeStatus,
)
from copyfuse.reports.report import Report, ReportPlace
from copyfuse.session.board import NO_BOARD, Board
from copyfuse.store.records import (
    Json,
    choices_from,
    choices_record,
    json_text,
    wording_from,
    wording_record,
)
from copyfuse.text.document import Block, Kind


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
        "questions": list(map(_question_record, board.questions)),
        "groups": list(map(_group_record, board.arrangement.groups)),
        "settings": asdict(board.settings),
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
    settings = values["settings"]
    return Board(
        reports,
        tuple(map(_question_from, values["questions"])),
        Arrangement(tuple(map(_group_from, values["groups"]))),
        Settings(**settings | {"mode": Mode(settings["mode"]), "order": Order(settings["order"])}),
        values["draft"] and _draft_from(values["draft"], reports),
        values["settled"],
        values["used"],
    )


def places_record(places: tuple[ReportPlace, ...]) -> Json:
    return list(map(_place_record, places))


def places_from(record: Json) -> tuple[ReportPlace, ...]:
    return tuple(ReportPlace(*place) for place in record)


def _place_record(place: ReportPlace | None) -> Json:
    return place and [place.report, place.start, place.end]


def _report_row(report: Report) -> Json:
    blocks = report.blocks and [[block.start, block.end, block.kind] for block in report.blocks]
    return {
        "name": report.name,
        "text": report.text,
        "date": report.date and report.date.isoformat(),
        "time": report.time and report.time.isoformat(),
        "blocks": json_text(blocks),
    }


def _report_from(row: Json) -> Report:
    blocks = json.loads(row["blocks"])
    return Report(
        row["name"],
        row["text"],
        row["date"] and datetime.date.fromisoformat(row["date"]),
        row["time"] and datetime.time.fromisoformat(row["time"]),
        None if blocks is None else tuple(Block(a, b, Kind(kind)) for a, b, kind in blocks),
    )


def _question_record(question: DateQuestion) -> Json:
    readings = [reading.isoformat() for reading in question.readings]
    time = question.time and question.time.isoformat()
    return [question.report, question.written, readings, time]


def _question_from(record: Json) -> DateQuestion:
    report, written, readings, time = record
    days = tuple(map(datetime.date.fromisoformat, readings))
    return DateQuestion(report, written, days, time and datetime.time.fromisoformat(time))


def _group_record(group: Group) -> Json:
    return {
        "sentences": places_record(group.sentences),
        "wanted": group.wanted,
        "position": group.position,
        "sources": places_record(group.sources),
        "choices": choices_record(group.choices),
        "wording": group.wording and wording_record(group.wording),
    }


def _group_from(record: Json) -> Group:
    return Group(
        places_from(record["sentences"]),
        record["wanted"],
        record["position"],
        places_from(record["sources"]),
        choices_from(record["choices"]),
        record["wording"] and wording_from(record["wording"]),
    )


def _theme_record(theme: Theme) -> Json:
    return {
        "group": _group_record(theme.group),
        "status": theme.status.name.lower(),
        "used": places_record(theme.used),
        "sources": places_record(theme.sources),
        "choices": choices_record(theme.choices),
        "disagreements": [
            [[figure.text, figure.value, _place_record(figure.place)] for figure in clash.figures]
            for clash in theme.disagreements
        ],
    }


def _theme_from(record: Json) -> Theme:
    return Theme(
        _group_from(record["group"]),
        ThemeStatus[record["status"].upper()],
        places_from(record["used"]),
        places_from(record["sources"]),
        choices_from(record["choices"]),
        tuple(
            DisputedFigure(
                tuple(Figure(text, value, ReportPlace(*place)) for text, value, place in clash)
            )
            for clash in record["disagreements"]
        ),
    )


def _draft_record(draft: CombinedDraft) -> Json:
    sentences = [
        {
            "tokens": [[t.before, t.text, _place_record(t.source)] for t in sentence.tokens],
            "theme": draft.themes.index(sentence.theme),
            "sources": places_record(sentence.sources),
            "opens_paragraph": sentence.opens_paragraph,
        }
        for sentence in draft.sentences
    ]
    themes = list(map(_theme_record, draft.themes))
    return {"sentences": sentences, "themes": themes, "notes": draft.notes}


def _draft_from(record: Json, reports: tuple[Report, ...]) -> CombinedDraft:
    themes = tuple(map(_theme_from, record["themes"]))
    sentences = tuple(
        DraftSentence(
            tuple(
                DraftWord(text, at and ReportPlace(*at), before)
                for before, text, at in each["tokens"]
            ),
            themes[each["theme"]],
            places_from(each["sources"]),
            each["opens_paragraph"],
        )
        for each in record["sentences"]
    )
    return CombinedDraft(reports, sentences, themes, tuple(record["notes"]))
