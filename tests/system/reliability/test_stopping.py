"""Quitting, Ctrl-C and SIGTERM in the middle of long work, in real processes."""

import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import pytest

from copyfuse.formats.documents import read_document
from copyfuse.models.download import LANGUAGE_MODEL, MODELS
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.report import Report
from fire_reports import REPORTS
from real_window import last_words, launch
from saving import on_disk

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals"),
    pytest.mark.usefixtures("engine"),
]
WINDOW = Path(__file__).with_name("stopping_window.py")
STATUSES = {signal.SIGINT: 130, signal.SIGTERM: 143}
either_signal = pytest.mark.parametrize("number", STATUSES, ids=lambda number: number.name)


class Trickle(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", str(10**9))
        self.end_headers()
        with suppress(OSError):
            for _ in range(1200):
                self.wfile.write(bytes(100_000))
                if self.server.closing.wait(0.1):
                    break

    def log_message(self, *_):
        pass


@pytest.fixture
def slow_hub(tmp_path):
    """The settings under which the language model's download goes on and on."""
    (cache := tmp_path / "cache").mkdir()
    for model in set(MODELS) - {LANGUAGE_MODEL}:
        (cache / model.name).symlink_to(model.location())
    with ThreadingHTTPServer(("127.0.0.1", 0), Trickle) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "no_proxy": "127.0.0.1",
            "COPYFUSE_CACHE": str(cache),
        }
        server.closing.set()
        server.shutdown()


def half_files(folder):
    return [path.name for ending in ("tmp", "partial") for path in folder.rglob(f"*.{ending}")]


def complaints(errors):
    return [line for line in errors.splitlines() if "propagateSizeHints" not in line]


@pytest.mark.parametrize("work", ["everything", "loading", "download"])
def test_quitting_the_window_is_clean(work, tmp_path, slow_hub, profiles_folder):
    window = launch(tmp_path, WINDOW, work, **(slow_hub if work == "download" else {}))
    status, errors = last_words(window, 180)
    assert (status, complaints(errors), half_files(tmp_path)) == (0, [], [])
    assert "Last words." in on_disk(tmp_path / "story.copyfuse")
    assert not [*tmp_path.rglob("recovery/*"), *profiles_folder.glob("*esk*")]
    if work == "everything":
        assert "forty cars" in read_document(tmp_path / "out.docx").text


def stop(process, number):
    """A terminal interrupts the whole group. `kill` reaches only the process that it names."""
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    status, errors = last_words(process)
    assert status == STATUSES[number], errors
    assert "Traceback" not in errors
    return errors


@either_signal
def test_stopping_a_download(number, tmp_path, slow_hub):
    process = launch(tmp_path, "-m", "copyfuse", "models", **slow_hub)
    assert any("Downloading" in line for line in process.stderr)
    stop(process, number)
    assert half_files(tmp_path) == []


def test_stopping_training_keeps_the_old_weights(tmp_path):
    pair = ["A ferry sank off the coast.", "Rescuers saved forty passengers."]
    rows = [{"doc": n % 80, "sources": pair, "references": [f"{n} sank."]} for n in range(4000)]
    (tmp_path / "fusion").mkdir()
    (tmp_path / "fusion/onestop.train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "themes.json").write_text("Old.")
    command = ("-m", "copyfuse", "train", ".", "--only", "themes", "-o", ".", "--replace")

    def train_and_stop(number):
        process = launch(tmp_path, *command)
        assert any("Learning" in line for line in process.stderr)
        stop(process, number)

    with ThreadPoolExecutor() as both:
        list(both.map(train_and_stop, STATUSES))
    assert ((tmp_path / "themes.json").read_text(), half_files(tmp_path)) == ("Old.", [])


def test_terminating_a_batch_leaves_no_worker(tmp_path):
    """Ctrl-C is among the tests of the batch runner."""
    row = {"source": "The old ferry left the port at noon on Monday.", "max_words": 6}
    (tmp_path / "rows").write_text(f"{json.dumps(row)}\n" * 100_000)
    process = launch(tmp_path, "-m", "copyfuse", "shorten", "--batch", "rows", "--jobs", 2)
    assert "text" in json.loads(process.stdout.readline())
    assert "leaked" not in stop(process, signal.SIGTERM)


def test_combining_can_be_cancelled_while_it_finds_themes_and_then_resumed(engine, monkeypatch):
    monkeypatch.setattr("copyfuse.reports.cancelling._SECONDS_APART", 0)
    reports, combiner = [Report(*each) for each in REPORTS.items()], Combiner(engine)
    for last in (5, 30):
        beats = count()

        def cancel(what, _done, _total, beats=beats, last=last):
            if what == "Finding themes" and next(beats) == last:
                raise InterruptedError

        with pytest.raises(InterruptedError):
            combiner.combine(reports, progress=cancel)
    assert combiner.combine(reports).text == Combiner(engine).combine(reports).text
