import json
from importlib import import_module

import pytest

from copyfuse.cli.train import ADAPTERS, WEIGHTS
from copyfuse.training import shipped

TRAIN = import_module("copyfuse.cli.train")  # in its package, the command hides the module


@pytest.fixture
def corpora(tmp_path):
    (tmp_path / "fusion").mkdir()
    (tmp_path / "fusion" / "onestop.train.jsonl").touch()
    return tmp_path


@pytest.fixture
def rebuilt(monkeypatch):
    """What the library was asked to rebuild, as if every extra were installed."""
    asked = []
    monkeypatch.setattr(TRAIN, "find_spec", bool)
    monkeypatch.setattr(shipped, "rebuild", lambda *given: asked.append(given[:3]) or ())
    return asked


def test_the_command_offers_every_part():
    assert tuple(shipped.PARTS) == ADAPTERS + WEIGHTS


def test_a_folder_without_the_corpora_is_refused(copyfuse, tmp_path):
    run = copyfuse("train", tmp_path, "--output", tmp_path / "weights")
    assert run.status == 1
    assert "is not the folder of corpora" in run.err
    assert not (tmp_path / "weights").exists()


def test_an_adapter_is_trained_only_if_named_and_from_the_rows_given(copyfuse, corpora, rebuilt):
    (start := corpora / "old.safetensors").touch()
    (seeds := corpora / "seeds").mkdir()
    out, teaching = corpora / "out", corpora / "fusion"
    given = ("--teaching", teaching, "--seed-rows", seeds, "--start", start)
    assert copyfuse("train", corpora, "-o", out).status == 0
    assert copyfuse("train", corpora, "-o", out, "--only", "critic", *given).status == 0
    assert rebuilt[0][0] == WEIGHTS
    assert rebuilt[1] == (("critic",), shipped.TrainingData(corpora, teaching, seeds, start), out)


def test_bad_teaching_rows_are_counted(copyfuse, corpora, monkeypatch):
    rows = (
        {"id": edit, "kind": "cut", "sources": ["Tolls will rise very soon."], "references": [edit]}
        for edit in ("Tolls will rise.", "Fares will rise.", "Tolls will fall.")
    )
    (corpora / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    kept = []
    monkeypatch.setattr(
        shipped, "rebuild", lambda _, own, *__: kept.extend(own.rows("rows.*")) or ()
    )
    run = copyfuse("train", corpora, "--only", "fusion", "--teaching", corpora)
    assert "2 bad teaching rows" in run.err and "Fares" in run.err
    assert [row.id for row in kept] == ["Tolls will rise."]


def test_a_missing_extra_is_named_before_any_work(copyfuse, corpora, rebuilt, monkeypatch):
    monkeypatch.setattr(TRAIN, "find_spec", lambda _module: None)
    run = copyfuse("train", corpora, "--only", "themes", "--only", "drafter", "-o", corpora)
    assert (run.status, rebuilt) == (1, [])
    assert ".[adapters]" in run.err
