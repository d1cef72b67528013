"""The board comes back from its file exactly."""

import datetime
import random

from copyfuse.reports import arrangement as gestures
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.dates import report_from_text
from copyfuse.session import board_edits
from copyfuse.session.board import NO_BOARD, date_text
from copyfuse.session.state import Edit, Session
from copyfuse.store.session_file import SessionFile
from fire_reports import REPORTS

BOARD = NO_BOARD.add([report_from_text(text, name) for name, text in REPORTS.items()])


def reopened(file):
    file.close()
    return SessionFile.open(file.path)


def test_any_run_of_gestures_comes_back(engine, tmp_path):
    chance, combiner, session = random.Random(3), Combiner(engine), Session(board=BOARD)
    file = SessionFile.create(tmp_path / "fire.copyfuse", session.snapshot())
    for _ in range(10):
        board = session.board.settle(combiner.combine(*session.board.request))
        one, other = (theme.group for theme in chance.sample(board.draft.themes, 2))
        now = board.arrangement
        arrangement = chance.choice(
            [
                gestures.drop_theme(now, one),
                gestures.pin_theme(now, one, chance.randrange(4)),
                gestures.join_themes(now, one, other),
                gestures.move_sentence(now, one.sentences[0], one, other),
            ]
        )
        session.apply(Edit(board=board.arrange(arrangement)))
        file.save(session.snapshot())
        file, again = reopened(file)
        assert again.board == session.board

    draft = board_edits.theme_draft(session, session.board.draft.themes[0])
    session.apply(board_edits.open_theme(session, draft))
    file.save(session.snapshot())
    file, again = reopened(file)
    assert again.drafts == {draft.id: draft}
    session.apply(board_edits.tell_theme(session, draft.write("A fire broke out.")))
    file.save(session.snapshot())
    file, again = reopened(file)
    assert (again.board, again.drafts) == (session.board, {})
    file.close()


def test_a_time_keeps_its_zone_and_a_removed_report_leaves_no_trace(tmp_path):
    session = Session(board=BOARD.type_date("Harbour Post", "12 March 2024, 2:30 pm EST"))
    report = session.board.reports[0]
    assert report.time.utcoffset() == datetime.timedelta(hours=-5)
    assert session.board.type_date(report.name, date_text(report)) is session.board
    file = SessionFile.create(tmp_path / "fire.copyfuse", session.snapshot())
    session.apply(Edit(board=session.board.remove("Coast Radio")))
    file.save(session.snapshot())
    file, again = reopened(file)
    file.close()
    assert again.board == session.board
    assert b"Saltby" not in file.path.read_bytes()
