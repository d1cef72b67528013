"""Kill a writer of the given session file at 200 seeded moments, and check the file each time.

A script, because forking the test process with its models and threads is slow and unsafe.
"""

import os
import random
import signal
import sys
import time
from itertools import count
from pathlib import Path

from copyfuse.session.state import Edit
from copyfuse.session.story import Extent, Splice
from copyfuse.store.session_file import SessionFile


def keep_working(path, report):
    file, session = SessionFile.open(path)
    for number in count(session.story.word_count):
        end = session.story.end
        session.apply(Edit((Splice(Extent(end, end), f"{number}\n"),)))
        file.save(session.snapshot(), tidy=number % 5 == 0)
        os.write(report, b".")


def saves_before_a_kill(path, delay):
    heard, report = os.pipe()
    if (child := os.fork()) == 0:
        try:
            keep_working(path, report)
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(heard, "rb", buffering=0) as saves:
        assert saves.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return 1 + len(saves.read())


if __name__ == "__main__":
    session_path, chance, words = Path(sys.argv[1]), random.Random(9), 0
    for _ in range(200):
        finished = words + saves_before_a_kill(session_path, chance.uniform(0, 0.008))
        reopened, found = SessionFile.open(session_path)
        reopened.close()
        words = found.story.word_count
        assert words in (finished, finished + 1)
        assert found.story.text.split() == [str(n) for n in range(words)]
