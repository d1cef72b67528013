"""The batch runner in real processes, with a row function that needs no model."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

SCRIPT = """
import os, time, click
from copyfuse.cli import console
from copyfuse.cli.batch import batch_options, run_batch

def echo(row):
    time.sleep(row.get("wait", 0))
    if row.get("die"):
        os._exit(1)
    return {"text": row["text"]}

@click.command()
@batch_options
def command(batch, jobs):
    run_batch(batch, echo, jobs, prepare=os.getpid)

if __name__ == "__main__":
    console.run(command)
"""

any_jobs = pytest.mark.parametrize("jobs", [1, 2])


@pytest.fixture
def batch(tmp_path):
    @contextmanager
    def start(jobs):
        (tmp_path / "echo.py").write_text(SCRIPT)
        command = [sys.executable, tmp_path / "echo.py", "--batch", "-", "--jobs", str(jobs)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, bufsize=0, start_new_session=True, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def ask(process, text):
    process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
    return json.loads(process.stdout.readline())["text"]


@any_jobs
def test_rows_keep_their_order_and_a_fault_costs_one_row(batch, jobs):
    rows = [{"id": 0, "text": "slow", "wait": 0.3}, {"id": 1}]
    rows += [{"id": number, "text": "quick"} for number in range(2, 50)]
    with batch(jobs) as process:
        out, _ = process.communicate("\n".join(map(json.dumps, rows)).encode(), timeout=60)
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer["id"] for answer in answers] == list(range(50))
    assert [answer["id"] for answer in answers if "error" in answer] == [1]
    assert answers[0]["ms"] >= 300
    assert process.returncode == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_standard_input_in_other_encodings(batch, encoding):
    with batch(1) as process:
        data = '{"text": "the café"}\r\n\r\n{"text": "it’s “so”"}\r\n'.encode(encoding)
        out, _ = process.communicate(data, timeout=60)
    assert [json.loads(line)["text"] for line in out.splitlines()] == ["the café", "it’s “so”"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@any_jobs
def test_answers_stream_and_ctrl_c_stops_quietly(batch, jobs):
    with batch(jobs) as process:
        assert [ask(process, "one"), ask(process, "two")] == ["one", "two"]
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().strip() == b"Stopped."


@any_jobs
def test_a_reader_that_leaves_ends_the_run_quietly(batch, jobs):
    with batch(jobs) as process:
        ask(process, "one")
        process.stdout.close()
        process.stdin.write(b'{"text": "two"}\n')
        assert process.wait(60) == 1
        assert process.stderr.read() == b""


def test_a_worker_that_dies_is_reported(batch):
    with batch(2) as process:
        _, err = process.communicate(b'{"die": true}\n', timeout=60)
    assert process.returncode == 1
    assert b"fewer --jobs" in err
