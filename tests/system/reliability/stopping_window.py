"""Quit the real window in the middle of the work that is named."""

import sys
from pathlib import Path

from copyfuse_gui.widgets import dialogs
from driving import pause, until
from editors import archive_rows, write_rows
from fire_reports import write_reports
from real_window import run_window

STORY = " ".join(
    f"The {thing} left the old port at noon, and the crew said that it carried forty cars."
    for thing in ("ferry", "tug", "barge", "liner", "yacht", "tanker", "trawler", "launch")
)


def everything(app):
    """A solve, a combination, a training and an export."""
    window = app.window
    until(lambda: window.loader.engine and window.house.style.library.is_open, 120)
    tutor, drafter = window.house.style.tutor, window.combining.drafter
    tutor.train("Desk", write_rows(Path("pairs.jsonl"), archive_rows(2000)))
    until(lambda: tutor.job.stage and tutor.job.stage.done, 120)
    window.story.box.selectAll()
    window.commands.fuse.trigger()
    window.combining.add(write_reports(Path.cwd()))
    until(lambda: app.board.reports, 120)
    window.desk.show(1)
    dialogs.ask_to_save = lambda *_: Path("out.docx").absolute()
    window.commands.export_clean.trigger()
    assert window.solver.busy and drafter.stage and tutor.job.stage


def loading(app):
    until(lambda: app.window.loader.stage)
    pause(0.3)


def download(app):
    loader = app.window.loader
    until(lambda: loader.stage and loader.stage.done, 120)


def work(app):
    app.window.files.begin(STORY)
    app.window.autosave.save_as(Path("story.copyfuse").absolute())
    {"everything": everything, "loading": loading, "download": download}[sys.argv[1]](app)
    app.window.story.box.insertPlainText("Last words. ")
    assert app.window.close()


if __name__ == "__main__":
    sys.exit(run_window(work))
