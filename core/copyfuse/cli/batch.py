"""Answer a file of JSON lines, one line out for each line in, in the same order."""

import os
import queue
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from functools import cache
from typing import Any, TypeVar

import click

from copyfuse.cli import console
from copyfuse.cli.rows import Row, parse_row, read_lines
from copyfuse.errors import CopyfuseError

# Gives a row's answer without "id" and "ms", or raises CopyfuseError. To reach other processes it
# must be a module's own function, or a `functools.partial` of one.
Answer = Callable[[Row], Row]
Line = tuple[int, str | bytes]
Command = TypeVar("Command", bound=Callable[..., Any])

_ROWS_AHEAD_PER_JOB = 8
_SECONDS_BETWEEN_LOG_LINES = 10


def batch_options(command: Command) -> Command:
    """Adds the parameters `batch` and `jobs`."""
    batch = click.option(
        "--batch", metavar="FILE", help="Answer each JSON line of FILE, or of standard input for -."
    )
    jobs = click.option(
        "--jobs",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="With --batch, work on N rows at once, at most one for each core.",
    )
    return batch(jobs(command))


def load_models() -> None:
    """All that a row would otherwise wait for, and count in its time."""
    import copyfuse.api  # noqa: F401
    from copyfuse.engine import load_engine

    load_engine().warm_up()


def run_batch(
    source: str, answer: Answer, jobs: int = 1, prepare: Callable[[], object] = load_models
) -> None:
    """Print every answer, then raise CopyfuseError if any row failed.

    `prepare` runs once in each process that answers rows, before the first.
    """
    from tqdm import tqdm

    lines = read_lines(source)
    console.fetch_models()
    jobs = min(jobs, os.cpu_count() or 1)
    answers = (
        _in_turn(lines, answer, prepare) if jobs == 1 else _at_once(lines, answer, prepare, jobs)
    )
    done = failed = 0
    logged = time.monotonic()
    with closing(answers), tqdm(unit=" rows", disable=None, leave=False) as bar:
        for row in answers:
            with tqdm.external_write_mode():
                console.say_json(row)
            done, failed = done + 1, failed + ("error" in row)
            bar.update()
            if bar.disable and time.monotonic() - logged > _SECONDS_BETWEEN_LOG_LINES:
                click.echo(f"Rows so far: {done}", err=True)
                logged = time.monotonic()
    if failed:
        raise CopyfuseError(f'{failed} of {done} rows failed. Each has an "error" that says why.')
    click.echo(f"Rows answered: {done}", err=True)


def answer_line(answer: Answer, number: int, line: str | bytes) -> Row:
    row: Row = {}
    try:
        row = parse_row(line)
        started = time.perf_counter()
        fields = answer(row)
        return {
            "id": row.get("id"),
            **fields,
            "ms": round((time.perf_counter() - started) * 1e3, 1),
        }
    except CopyfuseError as error:
        message = str(error)
    except Exception as error:  # a fault of ours must not cost the rest of a long run
        message = f"Copyfuse itself failed on this row ({error!r}). Please report it."
    return {"id": row.get("id"), "error": f"Line {number}: {message}"}


def _in_turn(
    lines: Iterable[Line], answer: Answer, prepare: Callable[[], object]
) -> Generator[Row, None, None]:
    prepare()
    for line in lines:
        yield answer_line(answer, *line)


def _at_once(
    lines: Iterable[Line], answer: Answer, prepare: Callable[[], object], jobs: int
) -> Generator[Row, None, None]:
    """Input is read on a thread, so that answers come out even while the next line is awaited."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    pending: queue.Queue[Future[Row] | Exception | None] = queue.Queue(jobs * _ROWS_AHEAD_PER_JOB)

    def feed() -> None:
        # Workers inherit this, so Ctrl-C cannot catch one that is still starting.
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for line in lines:
                pending.put(pool.submit(_answer_in_worker, prepare, answer, line))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while future := pending.get():
            if isinstance(future, Exception):
                raise future
            yield future.result()
    except BrokenExecutor as error:
        raise CopyfuseError(
            "A worker stopped, perhaps for lack of memory. Try again with fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the main process, but never outlive it."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _answer_in_worker(prepare: Callable[[], object], answer: Answer, line: Line) -> Row:
    _once(prepare)  # not in the initializer, whose errors the pool hides
    return answer_line(answer, *line)


@cache
def _once(prepare: Callable[[], object]) -> None:
    prepare()
