"""Background work is cancelled in one way, and ends with its owner."""

import gc
import threading
import time
from concurrent.futures import CancelledError

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete, isValid

from copyfuse_gui.tasks.worker import Worker, give_way, stop_workers, wait_for_workers
from driving import pause

ENDINGS = {
    "cancelled": lambda _owner, worker: worker.cancel(),
    "stopped": lambda owner, _worker: stop_workers(owner),
    "deleted": lambda owner, _worker: delete(owner),
}


@pytest.mark.parametrize("writes", [False, True])
@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_heard_afterwards_and_only_writing_goes_on(qtbot, ending, writes):
    owner, began, ran, heard = QObject(), threading.Event(), [], []
    worker = Worker(QObject(owner), writes=writes)

    def endless():
        worker.post(lambda: heard.append("news"))
        while True:
            began.set()
            worker.check_cancelled()

    worker.submit(endless, heard.append, heard.append)
    worker.submit(lambda: ran.append("next"), heard.append)
    worker.after(0, lambda: heard.append("delayed"))
    assert began.wait(5)
    ENDINGS[ending](owner, worker)
    assert worker.wait(5)
    pause(0.05)
    assert (heard, ran) == ([], ["next"] * writes)


def test_a_stopped_worker_starts_nothing_but_what_is_waited_for(qtbot):
    owner, ran = QObject(), []
    worker = Worker(owner)
    stop_workers(owner)
    worker.submit(lambda: ran.append("unwanted"))
    assert worker.submit_awaited(lambda: "closed").result(5) == "closed"
    assert wait_for_workers(owner, 5)
    assert not ran


def test_every_worker_in_the_window_stops_with_it(bare):
    assert bare.window.house.rules_window.form
    bare.window.close()
    workers = [each for each in gc.get_objects() if type(each) is Worker and isValid(each)]
    assert bare.window.solver.worker in workers
    for worker in workers:
        with pytest.raises(CancelledError):
            worker.check_cancelled()


def test_a_worker_waits_for_a_window_that_is_held_up_only_once(qtbot):
    owner, waits = QObject(), []
    worker = Worker(owner)
    pause(0.01)

    def job():
        for _ in range(100):
            began = time.monotonic()
            give_way()
            waits.append(time.monotonic() - began)

    worker.submit_awaited(job).result(30)  # with no turn of the event loop
    assert waits[0] > 0.01
    assert sorted(waits)[50] < 0.01
