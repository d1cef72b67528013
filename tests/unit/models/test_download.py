import errno
import hashlib
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.models import download
from copyfuse.models.cache import cached, is_cached
from copyfuse.models.download import MODELS, Model, forget_models, models_ready, parser_location
from copyfuse.models.fetching import fetch
from copyfuse.progress import unreported

BODY = b"weights " * 100_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        fault, self.server.fault = self.server.fault, None
        if fault == "silent":
            return
        self.send_response(503 if fault == "refused" else 200)
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        self.wfile.write({"cut": BODY[:1000], "damaged": BODY.upper()}.get(fault, BODY))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("COPYFUSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.fault = 0, None
        server.handle_error = lambda *_: None  # a cancelled download hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, progress=unreported):
    def build(scratch):
        url = f"http://127.0.0.1:{server.server_port}/"
        (scratch / "built").mkdir()
        fetch(url, hashlib.sha256(BODY).hexdigest(), scratch / "built/file", "a model", progress)
        return scratch / "built"

    return cached("model", build, progress) / "file"


def test_one_download_serves_all_who_ask_at_once_or_later(server):
    heard = []
    with ThreadPoolExecutor(3) as pool:
        files = list(pool.map(lambda _: get(server, lambda *said: heard.append(said)), range(3)))
    assert {file.read_bytes() for file in [*files, get(server)]} == {BODY}
    assert server.requests == 1
    assert ("Downloading a model", len(BODY), len(BODY)) in heard


@pytest.mark.parametrize(
    ("fault", "message"),
    [("silent", "did not answer"), ("refused", "503"), ("cut", "broke"), ("damaged", "damaged")],
)
def test_a_failed_download_says_why_and_the_next_try_works(server, fault, message):
    server.fault = fault
    with pytest.raises(CopyfuseError, match=f"{message}.*try again"):
        get(server)
    assert not is_cached("model")
    assert get(server).read_bytes() == BODY


def test_a_callback_that_raises_cancels_and_leaves_nothing(server, tmp_path):
    def cancel(what, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        get(server, cancel)
    assert not [path for path in (tmp_path / "cache").iterdir() if path.suffix != ".lock"]
    assert get(server).read_bytes() == BODY


def test_what_a_crash_or_a_disk_cleaner_left_is_replaced(server, tmp_path):
    get(server).write_bytes(b"cut short")
    (tmp_path / "cache/model.partial/built").mkdir(parents=True)
    assert get(server).read_bytes() == BODY


def test_a_full_disk_is_named(server):
    def build(scratch):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(CopyfuseError, match="Free 3 GB"):
        cached("model", build, unreported)


def test_cached_models_need_no_network(monkeypatch):
    places = [model.location() for model in MODELS]
    monkeypatch.setattr(socket, "socket", None)
    assert models_ready()
    assert [model.location() for model in MODELS] == places


def test_another_parser_can_be_named(server, monkeypatch):
    monkeypatch.setenv("COPYFUSE_PARSER", "en_core_web_trf")
    assert parser_location() == "en_core_web_trf"
    assert not models_ready()


def test_a_new_adapter_gets_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "adapter_file", lambda name: tmp_path / name)
    for adapter, weights in {"old": b"1", "copy": b"1", "new": b"2"}.items():
        (tmp_path / adapter).write_bytes(weights)
    old, copy, new = (Model("base-1", None, (adapter,)).name for adapter in ("old", "copy", "new"))
    assert old == copy != new
    assert Model("base-1", None).name == "base-1"


SUPERSEDED = ["en_core_web_md-3.8.0", "SmolLM2-135M-int8-1", "flan-t5-base-int8-1-0123abcd"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPYFUSE_CACHE", str(tmp_path))
    monkeypatch.delenv("COPYFUSE_PARSER", raising=False)
    return tmp_path


def make(*names):
    def build(scratch):
        (scratch / "built").mkdir()
        (scratch / "built/file").touch()
        return scratch / "built"

    for name in names:
        cached(name, build, unreported)


def folders(cache):
    return {path.name for path in cache.iterdir() if path.is_dir()}


def test_superseded_models_go_only_when_asked(cache):
    names = [*SUPERSEDED, *(model.name for model in MODELS)]
    make(*names)
    assert models_ready() and folders(cache) == set(names)
    forget_models()
    assert not folders(cache)


def test_forgetting_spares_what_is_not_ours(cache):
    make("SmolLM2-135M-int8-1-backup")
    for name in ("en_core_web_md-3.8.0", "flan-t5-base"):
        (cache / name).mkdir()
    before = folders(cache)
    forget_models()
    assert folders(cache) == before


def test_forgetting_spares_an_old_parser_that_is_still_chosen(cache, monkeypatch):
    make(*SUPERSEDED)
    monkeypatch.setenv("COPYFUSE_PARSER", str(cache / SUPERSEDED[0]))
    forget_models()
    assert folders(cache) == {SUPERSEDED[0]}


@pytest.fixture
def packaged(server, tmp_path, monkeypatch):
    """The model's file, inside a packaged program."""
    get(server)
    (tmp_path / "cache").rename(tmp_path / "models")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    server.requests = 0
    return tmp_path / "models/model/file"


def test_the_packaged_program_uses_its_own_models_and_never_forgets_them(server, packaged):
    with pytest.raises(CopyfuseError, match="came with its models"):
        forget_models()
    assert get(server) == packaged
    assert server.requests == 0


def test_the_packaged_program_neither_fetches_nor_writes_when_damaged(server, packaged, tmp_path):
    packaged.write_bytes(b"cut short")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(CopyfuseError, match="Install Copyfuse again"):
        get(server)
    assert models_ready()  # so the window offers no download
    assert (server.requests, sorted(tmp_path.rglob("*"))) == (0, before)
