"""The models' own process, and the download that it does."""

import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import copyfuse
from copyfuse.models.cache import cache_folder
from copyfuse.models.download import LANGUAGE_MODEL, MODELS
from copyfuse_gui.tasks.model_host import HOST, ModelHost
from drafting import FERRY
from driving import until

SOURCES = ["The council closed the pool on Monday.", "The pool was closed by the council."]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_the_hosted_models_write_what_the_library_writes(engine):
    for write in (
        lambda engine: copyfuse.fuse(SOURCES, engine=engine),
        lambda engine: copyfuse.fuse(["Rain fell all night.", "Shares rose."], engine=engine),
        lambda engine: copyfuse.shorten(FERRY, max_words=14, engine=engine),
    ):
        hosted, own = (write(each).versions for each in (HOST.engine(), engine))
        assert [(v.wording, v.warnings) for v in hosted] == [(v.wording, v.warnings) for v in own]


def test_an_error_in_a_model_reaches_the_caller_and_spoils_nothing(engine):
    parser = HOST.engine().parser
    with pytest.raises(TypeError):
        parser.parse_all([5])
    assert parser.parse_all(iter(SOURCES)) == engine.parser.parse_all(SOURCES)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_models_that_were_killed_come_back(engine):
    hosted, pid = HOST.engine(), HOST.pid
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert copyfuse.fuse(SOURCES, engine=hosted).text == copyfuse.fuse(SOURCES).text
    assert pid != HOST.pid


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_models_do_not_outlive_a_killed_window(qapp, engine):
    script = (
        "from copyfuse_gui.tasks.model_host import HOST; HOST.engine(); print(HOST.pid); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as window:
        pid = int(window.stdout.readline())
        assert is_running(pid)
        window.kill()
    until(lambda: not is_running(pid))


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.resumed.is_set():
            self.send_error(503)
            return
        self.send_response(200)
        self.send_header("Content-Length", "32000000")
        self.end_headers()
        self.wfile.write(bytes(31 << 18))
        self.server.resumed.wait(60)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    """Stalls part of the way through a file, and once `resumed`, refuses."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.resumed = threading.Event()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.resumed.set()
        server.shutdown()


def test_a_stalled_download_shows_progress_and_can_be_cancelled_and_retried(
    open_window, hub, tmp_path, monkeypatch
):
    real, cache, host = cache_folder(), tmp_path / "cache", ModelHost()
    cache.mkdir()
    for model in set(MODELS) - {LANGUAGE_MODEL}:
        (cache / model.name).symlink_to(real / model.name)
    monkeypatch.setenv("COPYFUSE_CACHE", str(cache))
    monkeypatch.setattr("copyfuse_gui.tasks.loader.HOST", host)
    app = open_window(start=False)
    progress, failure = app.window.downloads.progress, app.window.downloads.failure
    app.window.start()
    until(lambda: "8 of 32 MB" in progress.words.text(), 60)
    app.window.story.box.insertPlainText(FERRY)
    app.window.commands.fuse.trigger()
    progress.buttons["cancel"].click()
    assert "cancelled" in failure.words.text()
    until(lambda: not (cache / f"{LANGUAGE_MODEL.name}.partial").exists())

    hub.resumed.set()
    failure.buttons["try_again"].click()
    until(lambda: "503" in failure.words.text(), 60)
    (cache / LANGUAGE_MODEL.name).symlink_to(real / LANGUAGE_MODEL.name)
    failure.buttons["try_again"].click()
    until(lambda: app.window.loader.engine, 60)
    app.solved()
    assert "forty cars" in app.sentence
    assert not progress.isVisible()
    assert not failure.isVisible()
    host.start().abandon()
