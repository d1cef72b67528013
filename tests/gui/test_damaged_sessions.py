"""Nonsense inside a sound SQLite file: the session is refused, or the window can work with it."""

import json
import sqlite3
from contextlib import closing

from copyfuse.errors import CopyfuseError
from copyfuse.formats.sessions import Handover
from drafting import FERRY
from driving import pause, until
from fire_reports import write_reports
from fuzzing import fuzz, mangle_json, mangle_text

ODD_CELLS = [None, -1, 7, 2**40, 0.5, "", "x", b"\xff", "[" * 5000]


def damage(path, chance):
    with closing(sqlite3.connect(path)) as db, db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        cells = [
            (table, row[0], column[0], value)
            for (table,) in names
            for rows in [db.execute(f"SELECT rowid, * FROM {table}")]
            for row in rows.fetchall()
            for column, value in zip(rows.description[1:], row[1:], strict=True)
            if column[0] not in ("id", "key") and not table.startswith("_")
        ]
        sizes = [len(str(value)) ** 0.4 for *_, value in cells]
        [(table, row, column, value)] = chance.choices(cells, sizes)
        if chance.random() < 0.15 or not isinstance(value, str):
            value = chance.choice(ODD_CELLS)
        elif value.startswith(("[", "{")) and chance.random() < 0.9:
            value = json.dumps(mangle_json(json.loads(value), chance))
        else:
            value = mangle_text(value, chance)
        db.execute(f"UPDATE {table} SET [{column}] = ? WHERE rowid = ?", (value, row))


def whole_session(app, folder):
    """With a source, a board, an accepted edit and a steered one."""
    window, path = app.window, folder / "whole.copyfuse"
    (source := folder / "story.txt").write_text(f"{FERRY}\n\nThe dog barked. It ran off.")
    window.files.open(source)
    window.combining.add(write_reports(folder)[:2])
    until(lambda: app.board.reports)
    app.combined()
    window.commands.fuse.trigger()
    app.solved()
    window.commands.accept.trigger()
    window.story.box.moveCursor(window.story.box.textCursor().MoveOperation.End)
    window.commands.fuse.trigger()
    app.solved()
    window.steering.activate(window.solver.diagram.links[0].target)
    app.solved()
    window.autosave.save_as(path)
    assert len(window.desk.session.drafts) == 2
    window.files.close()
    return path.read_bytes()


def test_a_damaged_session_is_refused_untouched_or_can_be_worked_on(app, tmp_path):
    """qtbot fails the test on any error in a slot or a worker."""
    window, whole, path = app.window, whole_session(app, tmp_path), tmp_path / "story.copyfuse"

    def attempt(chance):
        window.files.begin("")
        assert window.autosave.worker.wait(30)
        path.write_bytes(whole)
        damage(path, chance)
        damaged = path.read_bytes()
        try:
            window.autosave.open(path)
        except CopyfuseError:
            assert path.read_bytes() == damaged
            raise
        for number in window.desk.session.drafts:
            window.desk.show(number)
            until(lambda: not window.solver.busy)
            window.repaint()
            window.commands.accept.trigger()
        window.combining.commands.go_board.trigger()
        pause(0.01)
        assert window.files.save()
        Handover.of(window.desk.session).report("Story")

    assert set(fuzz(40, attempt)) == {"read", "refused"}
