"""Keep the models in a child process. This module must not import Qt, as the child loads it.

Their libraries hold Python's lock for a tenth of a second at a time, which no thread can hide from
the window. Apart, they also load on the second core while the window imports the solver.
"""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, cast

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress, unreported

if TYPE_CHECKING:
    from copyfuse.engine import Engine

_MODELS = ("parser", "vectors", "drafter", "critic", "language_model")
_LINES = 6  # so that the editor's solve does not queue behind the reading of the story
_VECTORS_REMEMBERED = 4096
_CANCEL_SECONDS = 0.1
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h
_STOPPED = "The language models stopped, perhaps for lack of memory. Try that again."


@dataclass(frozen=True, slots=True)
class _Line:
    """One end of a pair of pipes. A two-way `Pipe` would be a socket."""

    incoming: Connection
    outgoing: Connection

    def close(self) -> None:
        self.incoming.close()
        self.outgoing.close()


class _Child:
    """It ends when its pipes close, as they do if the window is killed."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._news, told = context.Pipe(duplex=False)
        pipes = [(*context.Pipe(duplex=False), *context.Pipe(duplex=False)) for _ in range(_LINES)]
        theirs = [_Line(asked, answer) for asked, _, _, answer in pipes]
        self._lines = [_Line(answered, ask) for _, ask, answered, _ in pipes]
        self._free: SimpleQueue[_Line] = SimpleQueue()
        self._details: tuple[str, dict[str, float]] | None = None
        self.process = context.Process(target=_serve, args=(told, theirs), daemon=True)
        self.process.start()
        told.close()
        for ours, other in zip(self._lines, theirs, strict=True):
            other.close()
            self._free.put(ours)

    def wait_until_loaded(self, progress: Progress) -> tuple[str, dict[str, float]]:
        """The parser's version and the shipped weights."""
        stage = None
        while self._details is None:
            if self._news.poll(_CANCEL_SECONDS):
                match _receive(self._news):
                    case ("progress", stage):
                        pass
                    case ("loaded", details):
                        self._details = details
            if stage:  # even if it is no news, so that a stalled download can be cancelled
                progress(*stage)
        return self._details

    def call(self, model: str, method: str, arguments: tuple[Any, ...]) -> Any:
        line = self._free.get()
        try:
            with suppress(OSError):  # a child that has gone shows as a missing answer
                line.outgoing.send((model, method, arguments))
            return _receive(line.incoming)[1]
        finally:
            self._free.put(line)

    def abandon(self) -> None:
        self.process.terminate()
        self._news.close()
        for line in self._lines:
            line.close()


class ModelHost:
    """Safe to share between threads. A child that has died is replaced at the next use."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._starting, self._loading = threading.Lock(), threading.Lock()

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def start(self) -> _Child:
        """Returns at once, while the child fetches and loads the models."""
        with self._starting:
            if self._child is None or not self._child.process.is_alive():
                self._child = _Child()
            return self._child

    def engine(self, progress: Progress = unreported) -> "Engine":
        """Waits for the models. Raising from `progress` cancels."""
        from copyfuse.engine import Engine
        from copyfuse.weights import Weights

        parser_version, weights = self._loaded(progress)[1]
        models = {name: cast(Any, _Remote(partial(self._call, name))) for name in _MODELS}
        parser, vectors = models["parser"], models["vectors"]
        parse_all = parser.parse_all
        parser.parse_all = lambda texts: parse_all(list(texts))  # a generator cannot be sent
        vectors.of = lru_cache(_VECTORS_REMEMBERED)(vectors.of)
        parser.version = parser_version
        return Engine(**models, weights=Weights(weights))

    def _call(self, model: str, method: str, *arguments: Any) -> Any:
        return self._loaded(unreported)[0].call(model, method, arguments)

    def _loaded(self, progress: Progress) -> tuple[_Child, tuple[str, dict[str, float]]]:
        with self._loading:
            child = self.start()
            try:
                return child, child.wait_until_loaded(progress)
            except BaseException:
                child.abandon()
                self._child = None
                raise


HOST = ModelHost()


class _Remote:
    """Stands for one of the child's models."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)


def _receive(connection: Connection) -> tuple[str, Any]:
    try:
        kind, content = connection.recv()
    except (EOFError, OSError) as error:
        raise CopyfuseError(_STOPPED) from error
    if kind == "error":
        raise content
    return kind, content


def _serve(news: Connection, lines: list[_Line]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window
    signal.signal(signal.SIGTERM, _leave)
    with suppress(BrokenPipeError, SystemExit):
        if engine := _load(news):
            for line in lines:
                threading.Thread(target=_answer, args=(engine, line), daemon=True).start()
            with suppress(CopyfuseError):  # the edit that needs a damaged model will say so
                engine.warm_up()
            if parent := multiprocessing.parent_process():
                parent.join()
    os._exit(0)  # Python cannot shut down around a thread that is inside a model


def _leave(*_: object) -> None:
    """By an exception, which lets a download clear up. A second signal must not cut that short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _load(news: Connection) -> "Engine | None":
    if platform.libc_ver()[0] == "glibc":
        # Or else each thread would keep the scratch memory of its largest job: 90 MB in all.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 4 << 20)
    gc.disable()  # loading makes a million objects and no rubbish
    try:
        from copyfuse.engine import load_engine
        from copyfuse.models.parser import import_without_pytorch

        import_without_pytorch()
        engine = load_engine(lambda *stage: news.send(("progress", stage)))
    except Exception as error:
        news.send(("error", error))
        return None
    gc.freeze()
    gc.enable()
    news.send(("loaded", (engine.parser.version, dict(engine.weights.values))))
    return engine


def _answer(engine: "Engine", line: _Line) -> None:
    with suppress(EOFError, OSError):
        while True:
            model, method, arguments = line.incoming.recv()
            try:
                answer = ("answer", getattr(getattr(engine, model), method)(*arguments))
            except Exception as error:
                answer = ("error", error)
            line.outgoing.send(answer)
    os._exit(0)
