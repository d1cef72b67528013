from copyfuse.cli.train import PARTS
from copyfuse.learning import shipped


def test_the_command_offers_every_part():
    assert tuple(shipped.PARTS) == PARTS


def test_a_folder_without_the_corpora_is_refused(copyfuse, tmp_path):
    run = copyfuse("train", tmp_path, "--output", tmp_path / "weights")
    assert run.status == 1
    assert "is not the folder of corpora" in run.err
    assert not (tmp_path / "weights").exists()
