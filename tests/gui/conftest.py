"""The real window and engine: on a private X server if there can be one, or else off screen."""

import os

import pytest

import driving


@pytest.fixture(scope="session")
def qapp_args():
    if driving.HAS_X:
        driving.start_display()
    else:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return ["copyfuse"]


@pytest.fixture
def open_window(qtbot, tmp_path):
    """qtbot fails the test on any exception in a slot."""
    opened = []

    def open_one(**options):
        opened.append(driving.Driver(tmp_path, **options))
        return opened[-1]

    yield open_one
    for driver in opened:
        driver.close()


@pytest.fixture
def app(open_window):
    return open_window()


@pytest.fixture
def bare(open_window):
    """A window without its models."""
    return open_window(start=False)
