"""How quickly the window appears, follows a click, takes typing and reads a story.

    python tests/benchmarks/window.py DATA_FOLDER

Each time is given on the clock and as CPU time, which other programs do not inflate.
"""

import gc
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import accumulate, cycle, islice, pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from copyfuse.text.blocks import guess_kind
from copyfuse.text.document import Kind
from copyfuse.text.splitting import split_sentences
from driving import Driver, pause, start_display, until

START = """
import os, time
from copyfuse_gui.app import main
from copyfuse_gui.window import MainWindow

def shown(window, _file):
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)

MainWindow.start = shown
main([])
"""


@contextmanager
def timed(times, cpu_clock=time.process_time):
    clock, cpu = time.perf_counter(), cpu_clock()
    yield
    times.append((time.perf_counter() - clock, cpu_clock() - cpu))


def report(name, times):
    figures = [
        f"{kind} {1000 * statistics.median(each):.1f} / {1000 * each[int(0.95 * len(each))]:.1f}"
        for kind, each in zip(("clock", "CPU"), map(sorted, zip(*times, strict=True)), strict=True)
    ]
    print(f"{name} (n={len(times)}), median / p95 ms: {'; '.join(figures)}", flush=True)


def starting(folder):
    times = []
    for _ in range(5):
        began = time.time()
        environment = os.environ | {"XDG_CONFIG_HOME": str(folder)}
        shown, cpu = subprocess.check_output([sys.executable, "-c", START], env=environment).split()
        times.append((float(shown) - began, float(cpu)))
    report("Window on screen", times)


def clicking(app, articles):
    times, solver = [], app.window.solver
    for article in articles:
        found = (article[start:end] for start, end in split_sentences(article))
        sentences = [sentence for sentence in found if guess_kind(sentence) is Kind.BODY]
        app.fuse("\n\n".join(list(pairwise(sentences))[4]))
        for link in [link for link in solver.diagram.links if link.target.kind == "join"][:2]:
            with timed(times):
                app.window.steering.activate(link.target)
                while solver.busy:
                    QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
                app.window.repaint()
    report("Click to repainted sentence, two sentences", times)


def story_of(articles, words):
    paragraphs = [line for article in articles for line in article.splitlines() if line]
    totals = accumulate(len(paragraph.split()) for paragraph in cycle(paragraphs))
    count = next(number for number, total in enumerate(totals, 1) if total >= words)
    return "\n\n".join(islice(cycle(paragraphs), count))


def reading(app, articles, words, folder):
    (path := folder / "story.txt").write_text(story_of(articles, words), "utf-8")
    analysis, times = app.window.review.analysis, []
    app.window.files.begin("")
    with timed(times):
        app.window.files.open(path)
        app.window.repaint()
    with timed(times):
        until(lambda: analysis.done is None, 3600)
    with timed(times):
        app.window.story.box.insertPlainText("So ")
        until(lambda: analysis.done is None, 3600)
    steps = zip(("editable", "read", "read again after typing"), times, strict=True)
    figures = "; ".join(f"{step} {clock:.2f} s (CPU {cpu:.2f})" for step, (clock, cpu) in steps)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{len(app.story.split()):,} words: {figures}; peak {peak} MB", flush=True)


def typing(app, articles, words):
    """In bursts, so that the reading of the story keeps starting up again."""
    app.window.files.begin(story_of(articles, words))
    pause(1)
    times = []
    for key in islice(cycle([Qt.Key.Key_A] * 5 + [Qt.Key.Key_Space, Qt.Key.Key_Return]), 140):
        with timed(times, time.thread_time):
            QTest.keyClick(app.window.story.box, key)
            QApplication.processEvents()
        pause(1.2 if key == Qt.Key.Key_Return else 0.01)
    report(f"Keystroke in {app.window.desk.session.story.word_count:,} words", times)


if __name__ == "__main__":
    texts = [path.read_text("utf-8") for path in sorted(Path(sys.argv[1]).glob("articles/*.txt"))]
    start_display()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        starting(Path(scratch))
        driver = Driver(Path(scratch))
        sys.setswitchinterval(0.0002)  # these two as `copyfuse_gui.app` does
        gc.freeze()
        clicking(driver, texts)
        # Before the typing, which would leave the same text in the models' caches.
        for length in (1000, 10_000, 100_000):
            reading(driver, texts, length, Path(scratch))
        for length in (1000, 100_000):
            typing(driver, texts, length)
        driver.close()
