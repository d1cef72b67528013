"""The real models, loaded once for the whole run and downloaded first if need be."""

import os
import shutil
import uuid
from dataclasses import replace

import pytest


@pytest.fixture(scope="session")
def by_grammar(engine):
    """For the tests to which the drafter makes no difference but time."""
    return replace(engine, drafter=None)


@pytest.fixture(scope="session")
def parser(engine):
    """The engine's own, so that no model is held twice."""
    return engine.parser


@pytest.fixture(scope="session")
def language_model(engine):
    return engine.language_model


@pytest.fixture(scope="session")
def engine():
    from copyfuse.engine import load_engine

    return load_engine()


@pytest.fixture(scope="session", autouse=True)
def _no_real_profiles(tmp_path_factory):
    """For the fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPYFUSE_PROFILES", str(tmp_path_factory.mktemp("profiles")))
        yield


@pytest.fixture(autouse=True)
def profiles_folder(tmp_path_factory, monkeypatch):
    """Each test has its own, which is made when a profile is first saved."""
    folder = tmp_path_factory.getbasetemp() / f"profiles-{uuid.uuid4().hex}"
    monkeypatch.setenv("COPYFUSE_PROFILES", str(folder))
    return folder


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): skip unless these are on the PATH")


def pytest_runtest_setup(item):
    programs = [program for mark in item.iter_markers("needs") for program in mark.args]
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skipping_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skipping_in_ci((yield))


def _no_skipping_in_ci(report):
    """CI installs every program, so a skip there means that something goes untested."""
    if report.skipped and os.getenv("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report
