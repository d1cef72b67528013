"""How soon the window starts and follows a click, how long it stalls, and whether it leaks.

    python tests/benchmarks/responsiveness.py DATA [PART ...]

Times are on the clock, so run it on a quiet machine. It needs Linux, Xvfb and xdotool.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import accumulate, cycle, islice, pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from copyfuse.text.blocks import guess_kind
from copyfuse.text.document import Kind
from copyfuse.text.splitting import split_sentences
from copyfuse_gui.tasks.model_host import HOST

MOST_INPUTS = int(os.environ.get("MOST_INPUTS", "24"))  # of each kind

# The real program, which fuses its example as soon as it can.
STARTING = """
import json, os, time
from PySide6.QtCore import QTimer
from copyfuse_gui.app import main
from copyfuse_gui.shell.window import MainWindow

start, times, beats = MainWindow.start, [], []

def shown(window):
    def answered():
        if window.desk.draft and window.desk.draft.settled:
            window.repaint()
            stall = max(b - a for a, b in zip(beats, beats[1:]))
            print(json.dumps([*times, time.time(), stall]), flush=True)
            os._exit(0)

    times.append(time.time())
    beats.append(time.time())
    heart = QTimer(window, interval=2, timeout=lambda: beats.append(time.time()))
    heart.start()
    window.solver.changed.connect(answered)
    start(window)
    QTimer.singleShot(10, window.commands.example.trigger)

MainWindow.start = shown
main([])
"""


def spread(times):
    times = sorted(1000 * seconds for seconds in times)
    p95 = times[int(0.95 * len(times))]
    median = statistics.median(times)
    return f"n={len(times)}, median {median:.1f}, p95 {p95:.1f}, worst {times[-1]:.1f} ms"


def megabytes(field):
    """Of the window's process and the models' together. Pages that they share count twice."""
    lines = (Path(f"/proc/{pid}/status").read_text().splitlines() for pid in ("self", HOST.pid))
    return sum(int(line.split()[1]) for own in lines for line in own if field in line) // 1024


@contextmanager
def watched(name):
    """Report the gaps between the turns of the event loop."""
    from PySide6.QtCore import QTimer

    beats = [time.perf_counter()]
    heart = QTimer(interval=2, timeout=lambda: beats.append(time.perf_counter()))
    heart.start()
    yield
    heart.stop()
    gaps = [later - earlier for earlier, later in pairwise(beats)]
    over = sum(gap > 0.05 for gap in gaps)
    print(f"{name}: longest stall {1000 * max(gaps):.0f} ms, {over} over 50 ms", flush=True)


def articles(data):
    return [path.read_text("utf-8") for path in sorted(data.glob("articles/*.txt"))]


def body_sentences(data):
    for article in articles(data):
        found = (article[start:end] for start, end in split_sentences(article))
        yield [sentence for sentence in found if guess_kind(sentence) is Kind.BODY]


def runs(data, size):
    """From each article, its first run of body sentences after the opening that may be fused."""
    for body in body_sentences(data):
        later = (body[at : at + size] for at in range(4, len(body) - size))
        if run := next((run for run in later if len(" ".join(run).split()) <= 300), None):
            yield run


def story_of(data, words):
    paragraphs = [line for article in articles(data) for line in article.splitlines() if line]
    totals = accumulate(len(paragraph.split()) for paragraph in cycle(paragraphs))
    count = next(number for number, total in enumerate(totals, 1) if total >= words)
    return "\n\n".join(islice(cycle(paragraphs), count))


def until_painted(app, gesture):
    """The seconds from the gesture until its answer has been painted."""
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    began, solver = time.perf_counter(), app.window.solver
    gesture()
    while solver.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    app.window.result.phrases.viewport().repaint()
    return time.perf_counter() - began


def drawn_links(app):
    view = app.window.canvas.view
    return [link for link in view.diagram.links if link.target in view.drawing.arcs]


def click(app, chance):
    """On the label of any merge or join that is drawn."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    view = app.window.canvas.view
    point = view.viewport().mapFromGlobal(view.point_of(chance.choice(drawn_links(app)).target))
    return until_painted(
        app, lambda: QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    )


def until_shown(app, gesture, is_shown):
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    began = time.perf_counter()
    gesture()
    while not is_shown():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    app.window.result.phrases.viewport().repaint()
    return time.perf_counter() - began


def preview(app, chance):
    """Of any link on offer, as when the pointer comes to it. None if there is none."""
    view, previews = app.window.canvas.view, app.window.steering.previews
    view.hovered.emit(None)
    if offered := [link.target for link in drawn_links(app) if link.state == "not in use"]:
        link = chance.choice(offered)
        return until_shown(app, lambda: view.hovered.emit(link), lambda: previews.shown)
    return None


def drop(app, chance):
    """A phrase at the start of the sentence, with no time to check it while it is in the hand."""
    solver = app.window.solver
    heads = [chip.unit for chip in solver.diagram.chips if chip.unit.label == "prep"]
    gesture = solver.gestures.move(chance.choice(heads), None) if heads else None
    return gesture and until_painted(app, lambda: app.window.steering.make(gesture))


def starting(_app, _data, folder):
    rows = []
    for run in range(5):
        home = {f"XDG_{kind}_HOME": str(folder / str(run)) for kind in ("CONFIG", "DATA")}
        began = time.time()
        said = subprocess.check_output([sys.executable, "-c", STARTING], env=os.environ | home)
        shown, fused, stall = json.loads(said)
        rows.append((shown - began, fused - began, stall))
    names = ("Window on screen", "First fusion on screen", "Longest stall while starting")
    for name, times in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: {spread(times)}", flush=True)


def clicking(app, data, _folder):
    from driving import pause

    rows = (data / "fusion" / "union.dev.jsonl").read_text("utf-8").splitlines()
    reports = [json.loads(row)["sources"] for row in rows]
    # The window takes a line without a full stop for a heading.
    reports = [pair for pair in reports if all(report.endswith(".") for report in pair)]
    chance = random.Random(0)
    for name, inputs in {
        "two neighbouring sentences": runs(data, 2),
        "three neighbouring sentences": runs(data, 3),
        "two reports of one event": reports,
    }.items():
        times = {"Preview": [], "Click to repainted sentence": [], "Drop to repainted sentence": []}
        chosen = list(islice(inputs, MOST_INPUTS))  # finding them is no stall of the window's
        with watched(f"Fusing and steering {name}"):
            for sources in chosen:
                app.fuse("\n\n".join(sources))
                steps = [*zip(times, (preview, click), strict=False)] * 4
                for title, step in (*steps, ("Drop to repainted sentence", drop)):
                    pause(0.3)  # the story is read, and the edit judged, meanwhile
                    if drawn_links(app) and (seconds := step(app, chance)):
                        times[title].append(seconds)
        for title, own in times.items():
            print(f"{title}, {name}: {spread(own)}", flush=True)


def fusing(app, data, _folder):
    """At once, and after the editor has had four seconds to read the sentences."""
    from driving import pause

    window, times = app.window, {}
    for number, sources in enumerate(islice(runs(data, 2), 2 * MOST_INPUTS)):
        window.files.begin("\n\n".join(sources))
        window.story.box.setFocus()
        pause(4 if number % 2 else 0)
        when, began = "after reading" if number % 2 else "at once", time.perf_counter()
        first = until_shown(app, window.commands.fuse.trigger, lambda: app.sentence)
        until_painted(app, lambda: None)
        times.setdefault(f"Fuse {when}, first version", []).append(first)
        times.setdefault(f"Fuse {when}, all versions", []).append(time.perf_counter() - began)
    for title, own in times.items():
        print(f"{title}: {spread(own)}", flush=True)


def eight(app, data, _folder):
    from driving import pause

    times, unproven, chosen = [], 0, list(runs(data, 8))
    with watched("Fusing eight sentences"):
        for sources in chosen:
            app.window.files.begin("\n\n".join(sources))
            pause(0.1)
            app.window.story.box.selectAll()
            times.append(until_painted(app, app.window.commands.fuse.trigger))
            unproven += not app.draft.option.proven_best
    print(f"Eight sentences: {spread(times)}; {unproven} marked as not proven best", flush=True)


def leaking(app, data, _folder):
    chance, sizes = random.Random(0), []
    for done, sources in enumerate(islice(cycle(runs(data, 2)), 100), 1):
        app.fuse("\n\n".join(sources))
        for _ in range(20):
            click(app, chance)
        if done % 10 == 0:
            sizes.append(megabytes("VmRSS"))
    print(f"MB after every 200 of 2,000 re-solves: {sizes}", flush=True)


def reading(app, data, folder):
    from driving import until

    analysis = app.window.review.analysis
    for words in (1000, 10_000, 100_000):
        (path := folder / "story.txt").write_text(story_of(data, words), "utf-8")
        app.window.files.begin("")
        with watched(f"Opening and reading {words:,} words"):
            marks = [time.perf_counter()]
            app.window.files.open(path)
            marks.append(time.perf_counter())
            until(lambda: analysis.done is None, 3600)
            marks.append(time.perf_counter())
            app.window.story.box.insertPlainText("So ")
            until(lambda: analysis.done is None, 3600)
            marks.append(time.perf_counter())
        steps = zip(("editable", "read", "read again after typing"), marks, marks[1:], strict=False)
        figures = "; ".join(f"{step} in {end - start:.2f} s" for step, start, end in steps)
        print(f"{len(app.story.split()):,} words: {figures}; peak {megabytes('VmHWM')} MB")


def typing(app, data, _folder):
    """In bursts, so that the reading of the story keeps starting up again."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from driving import pause

    for words in (1000, 100_000):
        app.window.files.begin(story_of(data, words))
        pause(1)
        times = []
        with watched(f"Typing in {words:,} words"):
            for key in islice(
                cycle([Qt.Key.Key_A] * 5 + [Qt.Key.Key_Space, Qt.Key.Key_Return]), 70
            ):
                began = time.perf_counter()
                QTest.keyClick(app.window.story.box, key)
                times.append(time.perf_counter() - began)
                pause(1.2 if key == Qt.Key.Key_Return else 0.01)
        print(f"Keystroke in {words:,} words: {spread(times)}", flush=True)


def main():
    # Imported here, as the models' process runs this file again and must not load Qt.
    from PySide6.QtWidgets import QApplication

    from copyfuse_gui.tasks import smoothness
    from driving import Driver, start_display

    # Reading comes before typing, which would leave the same text in the models' caches.
    parts = {p.__name__: p for p in (starting, fusing, clicking, eight, leaking, reading, typing)}
    data, *chosen = sys.argv[1:]
    start_display()
    _application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        smoothness.before_starting()
        app = Driver(Path(scratch))
        smoothness.after_importing()
        for name in chosen or parts:
            parts[name](app, Path(data), Path(scratch))
        print(f"Peak memory: {megabytes('VmHWM')} MB")
        app.close()


if __name__ == "__main__":
    main()
