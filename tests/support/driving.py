"""Work the real window on a private X server, with real clicks and keys from xdotool."""

import os
import shutil
import subprocess
import time

from PySide6.QtCore import QEventLoop, QPointF, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from copyfuse.session.diagram import ArcState
from copyfuse.session.state import Session
from copyfuse_gui.shell.window import MainWindow
from copyfuse_gui.tasks.worker import wait_for_workers

HAS_X = bool(shutil.which("Xvfb") and shutil.which("xdotool"))


def start_display(size="1440x960"):
    """Make a new X server this process's display. It ends when this process does."""
    heard, told = os.pipe()
    subprocess.Popen(
        ["Xvfb", "-displayfd", str(told), "-screen", "0", f"{size}x24", "-terminate"],
        pass_fds=[told],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    os.close(told)
    with os.fdopen(heard) as pipe:
        os.environ |= {"DISPLAY": f":{int(pipe.readline())}", "QT_QPA_PLATFORM": "xcb"}
    # The desktop's own file dialogs and input method belong to another display.
    os.environ |= {"QT_QPA_PLATFORMTHEME": "generic", "QT_IM_MODULE": "compose"}


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        pause(0.02)


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


class Driver:
    def __init__(self, folder, *, start=True):
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        settings.setValue("folder", str(folder))
        self.window = MainWindow(settings, folder / "recovery")
        self.window.show()
        self.window.activateWindow()
        until(self.window.isActiveWindow)
        if start:
            self.window.start()
            until(lambda: self.window.loader.engine or self.window.loader.problem, 600)

    @property
    def story(self):
        return self.window.story.box.text

    @property
    def sentence(self):
        return self.window.result.sentence.text

    @property
    def on_show(self):
        """The sentence with its cut phrases, or else the preview."""
        return self.window.result.phrases.toPlainText()

    @property
    def draft(self):
        return self.window.desk.draft

    @property
    def board(self):
        return self.window.desk.session.board

    def combined(self):
        drafter = self.window.combining.drafter
        until(lambda: drafter.problem or (self.board.settled and not drafter.stage), 90)
        pause(0.03)

    def key(self, *keys):
        for key in keys:
            xdotool("key", key)
            pause(0.06)

    def type(self, text):
        xdotool("type", "--delay", 1, "--", text)
        pause(0.1)

    def point(self, place):
        ratio = self.window.devicePixelRatio()
        xdotool("mousemove", round(place.x() * ratio), round(place.y() * ratio))
        pause(0.06)

    def click(self, place, button=1):
        self.point(place)
        xdotool("click", button)
        pause(0.06)

    def drag(self, start, end, *, drop=True):
        self.point(start)
        xdotool("mousedown", 1)
        try:
            for place in ((start + end) / 2, end):
                self.point(place)
        finally:
            if drop:
                self.let_go()

    def let_go(self):
        xdotool("mouseup", 1)
        pause(0.06)

    def edge_of(self, word, *, right=True):
        """On the screen, the gap beside a word of the graph."""
        graph = self.window.canvas.graph
        box = graph.drawing.words[self.word(word)].box
        edge = QPointF(box.right() if right else box.left(), box.center().y())
        return graph.viewport().mapToGlobal(graph.mapFromScene(edge))

    def click_button(self, text):
        window = QApplication.activeModalWidget() or self.window

        def shown():
            buttons = window.findChildren(QPushButton)
            return [
                b for b in buttons if b.isVisible() and b.text().replace("&", "").strip() == text
            ]

        until(shown)
        [button] = shown()
        until(button.isEnabled)
        pause(0.05)  # one that has just been shown is not yet in its place
        self.click(button.mapToGlobal(button.rect().center()))

    def click_on(self, target, button=1):
        self.click(self.window.canvas.view.point_of(target), button)

    def solved(self):
        solver = self.window.solver
        until(lambda: solver.problem or (solver.diagram and self.draft.settled and not solver.busy))
        pause(0.03)

    def fuse(self, text):
        """Start afresh on `text`, and fuse all of it."""
        self.window.files.begin(text)
        self.window.story.box.selectAll()
        self.window.commands.fuse.trigger()
        self.solved()

    def side_by_side(self, text):
        """Fused with a semicolon, whatever the models prefer."""
        self.fuse(text)
        link = next(link for link in self.window.solver.diagram.links if "; " in link.label)
        self.window.steering.select(link.target)
        self.window.steering.pin()
        self.solved()

    def reviewed(self):
        """Wait until the story has been read, and the edit in hand judged."""
        window = self.window
        until(lambda: window.review.analysis.done is None and not window.judge.busy, 90)
        pause(0.08)

    def word(self, text):
        return next(w.target for w in self.window.solver.diagram.words if w.unit.text == text)

    def join(self, state=ArcState.CHOSEN):
        """The best join in that state that is drawn, and that the critic has read and passed."""
        view = self.window.canvas.view
        until(lambda: view.diagram == self.window.solver.diagram)
        view.redraw()
        return next(
            link.target
            for link in view.diagram.links
            if link.state is state and link.target.kind == "join"
            if link.target in view.drawing.arcs and link.plan.is_judged and not link.objection
        )

    def answer(self, respond):
        """Call `respond` with the next modal dialog, from inside its event loop."""

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog and dialog.isVisible():
                QTimer.singleShot(10_000, dialog, dialog.reject)  # fail, rather than hang
                respond(dialog)
            else:
                QTimer.singleShot(30, self.window, look)

        QTimer.singleShot(30, self.window, look)

    def type_file_name(self, path):
        self.type_answer(path.name)

    def type_answer(self, text):
        """Into the next dialog, and press Return."""

        def respond(dialog):
            dialog.activateWindow()
            until(dialog.isActiveWindow)
            xdotool("type", "--delay", 1, text)
            xdotool("key", "Return")

        self.answer(respond)

    def come_back(self):
        """With no window manager, nothing hands the keyboard back after a dialog."""
        until(lambda: QApplication.activeModalWidget() is None)
        self.window.activateWindow()
        until(self.window.isActiveWindow)

    def close(self):
        for tab in self.window.tabs.all:
            tab.autosave.begin(Session())
        self.window.close()
        assert wait_for_workers(self.window, 30)
        self.window.deleteLater()
        pause(0.01)
