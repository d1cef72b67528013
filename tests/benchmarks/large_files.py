"""The longest stall of the event loop while a long story is opened, saved and exported.

    python tests/benchmarks/large_files.py DATA_FOLDER [WORDS]

Each is given on the clock and as the window thread's CPU time, which other programs do not inflate.
"""

import os
import sys
import tempfile
import time
from itertools import accumulate, cycle, islice, pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from PySide6.QtCore import Qt, QTimer

import word_files
from copyfuse_gui.widgets import dialogs
from driving import pause, start_display, until
from real_window import run_window


def write_stories(data, words, folder):
    texts = (path.read_text("utf-8") for path in sorted(data.glob("articles/*.txt")))
    paragraphs = [line for text in texts for line in text.splitlines() if line]
    totals = accumulate(len(paragraph.split()) for paragraph in cycle(paragraphs))
    count = next(number for number, total in enumerate(totals) if total > words)
    story = list(islice(cycle(paragraphs), count))
    (folder / "story.md").write_text("\n\n".join(story), "utf-8")
    (folder / "story.docx").write_bytes(word_files.word_file(*map(word_files.paragraph, story)))


def watch(name, command, settled):
    def tick():
        ticks.append((time.perf_counter(), time.thread_time()))

    ticks, timer = [], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    tick()
    command()
    took = time.perf_counter() - ticks[0][0]
    pause(0.05)
    until(settled, 600)
    timer.stop()
    clock, cpu = (max(b[n] - a[n] for a, b in pairwise(ticks)) * 1000 for n in (0, 1))
    print(f"{name}: {took:.2f} s; longest stall {clock:.0f} ms (CPU {cpu:.0f})", flush=True)


def measure(app, folder):
    window, files = app.window, app.window.files
    until(lambda: window.loader.engine, 600)

    def settled():
        workers = (window.autosave.worker, window.exports.worker)
        return window.structure.document and all(worker.wait(0) for worker in workers)

    def to(name, command):
        dialogs.ask_to_save = lambda *_: folder / name
        return command

    watch("Open Markdown", lambda: files.open(folder / "story.md"), settled)
    files.close()
    watch("Open Word", lambda: files.open(folder / "story.docx"), settled)
    watch("Save As", to("story.copyfuse", files.save_as), settled)
    window.story.box.insertPlainText("So ")
    until(settled, 600)
    window.story.box.insertPlainText("x")
    watch("Save", files.save, settled)
    watch("Export", to("out.docx", window.commands.export_clean.trigger), settled)
    files.close()
    watch("Open session", lambda: files.open(folder / "story.copyfuse"), settled)
    window.close()


if __name__ == "__main__":
    start_display()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {f"XDG_{kind}_HOME": scratch for kind in ("CONFIG", "DATA", "STATE")}
        write_stories(Path(sys.argv[1]), int([*sys.argv, 200_000][2]), Path(scratch))
        run_window(lambda app: measure(app, Path(scratch)))
