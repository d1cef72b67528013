"""Talking to the terminal: results on standard output, all else on standard error."""

import io
import json
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress

_INTERRUPTED = 130  # what shells report for Ctrl-C
_TERMINATED = 143


def run(command: click.Command) -> None:
    """Run `command`, turning every failure that a user can cause into one line and a status."""
    _prepare_streams()
    # Leave as on Ctrl-C, so that workers are stopped and unfinished files removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        status = command.main(prog_name="copyfuse", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        click.echo("Stopped.", err=True)
        status = _INTERRUPTED
    except CopyfuseError as error:
        click.echo(f"Error: {' '.join(str(error).splitlines())}", err=True)
        status = 1
    sys.exit(status)


def _prepare_streams() -> None:
    """Files and pipes get UTF-8, so nothing is lost. A terminal escapes what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise  # the reader has had enough, and click leaves quietly
    except OSError as error:
        # Python would try the same write again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CopyfuseError(f"The output could not be written: {error.strerror}.") from error


def say_json(value: Any, indent: int | None = None) -> None:
    """In ASCII, which means the same through any console or pipe."""
    say(json.dumps(value, indent=indent))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


@contextmanager
def progress_shown(*, lasting: bool = True) -> Iterator[Progress]:
    """A bar for each step on a terminal. If `lasting` it stays, and is a line in a log."""
    from tqdm import tqdm

    bars: dict[str, Any] = {}  # only ever the current step's

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def show(what: str, done: int, total: int) -> None:
        if what not in bars:
            close()
            bars[what] = tqdm(desc=what, disable=None, leave=lasting, bar_format="{desc}")
            if lasting and bars[what].disable:
                click.echo(what, err=True)
        if total:
            bars[what].total = total
            bars[what].bar_format = "{l_bar}{bar}| {remaining} left"
            bars[what].update(done - bars[what].n)

    try:
        yield show
    finally:
        close()


def fetch_models() -> None:
    from copyfuse.models.download import needed_models

    with progress_shown() as progress:
        for model in needed_models():
            model.location(progress)
