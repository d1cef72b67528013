"""Kill the real window at seeded moments while it works, and check what it leaves on disk.

    python tests/system/reliability/killed_windows.py FOLDER KILLS [models] [broken]

A script, so that each window is forked from a process with no thread and no QApplication. With
"models" each window loads them, and fuses between words; without, it starts far sooner. With
"broken" their autosave is switched off, and the run must fail.
"""

import json
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "support"))

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor

import copyfuse.formats.export
import copyfuse.formats.sessions  # noqa: F401 (once, and not in each window)
import word_files
from copyfuse.formats.documents import read_document
from copyfuse.store.keeper import Keeper
from copyfuse.store.places import recovery_folder
from copyfuse.store.session_file import SessionFile
from copyfuse_gui import app
from copyfuse_gui.document.answers import Answers
from copyfuse_gui.document.autosave import Autosave
from copyfuse_gui.shell.window import MainWindow
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.model_host import HOST
from copyfuse_gui.widgets import dialogs
from drafting import EMAILS, FERRY, FIRES, GASWORKS, drafted

WITH_MODELS = "models" in sys.argv[3:]
WINDOWS_AT_ONCE = 1 if WITH_MODELS else 6
TO_FUSE = [FIRES, GASWORKS, EMAILS, FERRY]
WORDS_BETWEEN_FUSIONS = 6
WORDS_A_SECOND = 10
OLD = b"An earlier export."
EXPORTS = {
    "out.docx": "export_tracked",
    "out.md": "export_markdown",
    "out.txt": "export_story",
    "out.html": "export_report",
}
SESSIONS = ["start.copyfuse", "été 1.copyfuse", "other.copyfuse"]
DISK_STEPS = {"open", "os.utime", "os.chmod", "os.rename", "os.remove", "sqlite3.connect"}


class Life:
    """One window's work and death, all drawn from its seed."""

    def __init__(self, root, seed):
        self.seed, self.home = seed, root / str(seed)
        self.folder = self.home / "work"
        chance = random.Random(seed)
        self.start = chance.choice([None, "story.docx", "start.copyfuse"])
        commands = ["save", "save_as", *EXPORTS] if chance.random() < 0.7 else []
        self.script = [
            (chance.choice(commands), chance.choice(SESSIONS))
            if commands and chance.random() < 0.3
            else None
            for _ in range(chance.randint(1, 10) if commands else chance.randint(11, 20))
        ]
        if commands:
            self.script[-1] = (chance.choice(commands), chance.choice(SESSIONS))
        # Some time after the script's last step, or else just before a step on the disk.
        self.delay = chance.uniform(0, chance.choice([0.02, 0.1, 0.5]))
        self.disk_steps = chance.randint(1, 8) if commands and chance.random() < 0.5 else None
        self.dies_solving = WITH_MODELS and seed % 3 == 0  # however fast the machine is
        if self.dies_solving:
            self.delay, self.disk_steps = chance.uniform(0, 0.02), None

    def furnish(self):
        self.folder.mkdir(parents=True)
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = str(self.home / kind.lower())
        for name in EXPORTS:
            (self.folder / name).write_bytes(OLD)
        (self.folder / "story.docx").write_bytes(word_files.word_file(word_files.paragraph(FERRY)))
        SessionFile.create(self.folder / "start.copyfuse", drafted(FERRY).snapshot()).close()


class Editor:
    """Types "w0 w1 w2…", gives the script's commands, and tells each thing that is done."""

    def __init__(self, life, window, pipe):
        self.life, self.window, self.pipe = life, window, pipe
        self.typed = self.busy_turns = 0
        self.timer = QTimer(window, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(lambda: self.turn())

    def begin_with_models(self):
        solve = Answers.to

        def told(*arguments, **options):
            self.tell("solving")
            try:
                return solve(*arguments, **options)
            finally:
                self.tell("solved")

        Answers.to = told
        self.tell("models", HOST.pid)
        self.window.story.box.moveCursor(QTextCursor.MoveOperation.Start)
        self.window.story.box.insertPlainText("".join(f"{each}\n\n" for each in TO_FUSE))
        self.turn()

    def fuse(self, number):
        """The edit before is accepted, if it is ready."""
        box, commands = self.window.story.box, self.window.commands
        commands.accept.trigger()
        cursor = QTextCursor(box.document().findBlockByNumber(2 * number))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        box.setTextCursor(cursor)
        commands.fuse.trigger()
        assert self.window.desk.draft.sources[0] in TO_FUSE[number]

    def tell(self, *news):
        os.write(self.pipe, json.dumps([time.monotonic(), *news]).encode() + b"\n")

    def turn(self):
        # On a busy machine a save can be starved, and then the editor's second is stretched too.
        self.busy_turns = 0 if self.window.autosave.worker.wait(0) else self.busy_turns + 1
        if self.busy_turns < 3:
            step, script = self.typed, self.life.script
            number, past = divmod(len(script) - 1 - step, WORDS_BETWEEN_FUSIONS)
            if WITH_MODELS and number >= 0 and not past:
                self.fuse((self.life.seed + number) % len(TO_FUSE))
            box = self.window.story.box
            box.moveCursor(QTextCursor.MoveOperation.End)
            box.insertPlainText(f" w{step}")
            self.typed += 1
            self.tell("typed")
            if self.typed == len(script):
                self.face_death()
            if step < len(script) and script[step]:
                self.command(*script[step])
        self.timer.start(1000 // WORDS_A_SECOND)

    def face_death(self):
        steps, home = count(1), str(self.life.home)

        def watch(event, details):
            is_step = event in DISK_STEPS and home in str(details[0])
            if is_step and "claims" not in str(details[0]) and next(steps) == self.life.disk_steps:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        self.tell("ready")

    def command(self, command, session):
        name = command if command in EXPORTS else session
        dialogs.ask_to_save = lambda *_: self.life.folder / name
        if command in EXPORTS:
            self.tell("exporting", name)
            getattr(self.window.commands, EXPORTS[name]).trigger()
        else:
            self.tell("saving", name)
            assert getattr(self.window.files, command)()
            self.tell("saved", self.window.autosave.path.name)


def live(life, pipe):
    def start(window, *files):
        sys.excepthook = fail
        for file in files:
            window.files.open(file)
        editor = Editor(life, window, pipe)
        if WITH_MODELS:
            del sys.modules["__main__"].__file__  # or the models' process would import this script
            window.loader.loaded.connect(lambda: editor.begin_with_models())
            window.loader.warm_up()
            window.loader.start()
        else:
            editor.turn()

    def fail(*error):
        if error[0] is not BrokenPipeError:
            traceback.print_exception(*error)
        os._exit(1)

    MainWindow.start = start
    dialogs.ask_text = lambda *_: "Copy desk"
    app.main([str(life.folder / life.start)] if life.start else [])


def restart(_life, pipe):
    """The next window's editor takes up the offer of recovery."""
    start = MainWindow.start

    def recover(window):
        assert window.files.recovery.isVisible()
        window.files.recovery.buttons["recover"].click()
        os.write(pipe, json.dumps([0, "ready", window.story.box.text]).encode() + b"\n")

    def start_and_look(window):
        Loader.warm_up = lambda _: None
        Loader.start = lambda _: QTimer.singleShot(0, window, partial(recover, window))
        start(window)

    MainWindow.start = start_and_look
    app.main([])


def until_killed(life, work):
    """All that the window told, and when it died."""
    heard, pipe = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(heard)  # so that it stops when nobody is listening
            signal.alarm(120)  # a window that hangs dies of another signal
            work(life, pipe)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(pipe)
    news = []
    with os.fdopen(heard) as lines:
        for line in lines:
            news.append(json.loads(line))
            told = [what for _, what, *_ in news]
            cue = "solving" if life.dies_solving and work is live else "ready"
            if "ready" in told and told[-1] == cue:
                time.sleep(0.5 if life.disk_steps else life.delay)
                os.kill(child, signal.SIGKILL)
                killed = time.monotonic()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return news, killed


def words_in(text):
    words = [word for word in text.split() if word[0] == "w" and word[1:].isdigit()]
    assert words == [f"w{number}" for number in range(len(words))], text
    return len(words)


def words_saved(path):
    file, session = SessionFile.open(path)
    file.close()
    return words_in(session.story.text)


def has_ended(process):
    """Within a few seconds. An orphan may stay a zombie, where nothing reaps it."""
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True)
        if state.stdout.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.1)
    return False


def check(life, news, killed):
    seen = Counter(kills=1)
    times, sure, exported = [], 0, {name: set() for name in EXPORTS}
    places = {life.start} & set(SESSIONS)  # where the editor will look for the work
    for moment, what, *name in news:
        if what == "typed":
            times.append(moment)
        elif what == "exporting":
            exported[name[0]].add(len(times))
        elif what == "saving":
            places.add(name[0])
        elif what == "saved":
            places, sure = {name[0]}, len(times)
        elif what == "models":
            assert has_ended(*name), "the models' process outlived the window"
    told = Counter(what for _, what, *_ in news)
    seen["kills in a solve"] = int(told["solving"] > told["solved"])
    seen["half-written files"] = len(list(life.home.rglob(".copyfuse-*")))
    seen["open transactions"] = sum(j.stat().st_size > 0 for j in life.home.rglob("*-journal"))

    offered = Keeper(recovery_folder()).abandoned()  # as the next window does first
    kept = {path: words_saved(path) for path in [*life.folder.glob("*.copyfuse"), *offered]}
    is_named = sure or life.start in SESSIONS
    homes = [life.folder / name for name in places] + ([] if is_named else offered)
    words = max((kept.get(path, 0) for path in homes), default=0)
    assert words >= sure, "a finished Save was lost"
    assert len(times) - words <= WORDS_A_SECOND, "more than a second's work was lost"
    if not is_named and len(times) > WORDS_A_SECOND and not places and life.seed % 2:
        [(_, _, recovered)], _ = until_killed(life, restart)
        assert words_in(recovered) == words
        seen["recoveries"] += 1

    for name, lengths in exported.items():
        path = life.folder / name
        if path.read_bytes() == OLD:
            continue
        seen["new exports"] += 1
        if name == "out.html":
            assert path.read_text("utf-8").rstrip().endswith("</html>")
        else:
            assert words_in(read_document(path).text) in lengths
    known = {*EXPORTS, *SESSIONS, "story.docx", *(path.name for path in offered)}
    left = [*life.folder.iterdir(), *recovery_folder().glob("*")]
    litter = [path.name for path in left if path.name not in known and path.stat().st_size]
    assert not litter, litter
    return seen, (killed - times[words] if times[words:] and not life.disk_steps else 0)


def trial(root, seed):
    life = Life(root, seed)
    life.furnish()
    try:
        return check(life, *until_killed(life, live))
    except Exception as error:
        raise AssertionError(f"seed {seed}: {error}") from error


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if "broken" in sys.argv[3:]:
        Autosave.save_soon = lambda _: None
    with ProcessPoolExecutor(WINDOWS_AT_ONCE, multiprocessing.get_context("fork")) as pool:
        trials = list(pool.map(partial(trial, Path(sys.argv[1])), range(int(sys.argv[2]))))
    totals = sum((seen for seen, _ in trials), Counter())
    print(json.dumps({**totals, "most seconds lost": round(max(lost for _, lost in trials), 2)}))
