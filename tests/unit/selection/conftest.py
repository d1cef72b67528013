import json

import pytest

from copyfuse.selection.learning import learn_levels, learn_rules
from copyfuse.selection.reading import load_records
from copyfuse.selection.saving import load_rules
from desks import as_csv, games, results


@pytest.fixture(scope="session")
def sport():
    return learn_rules(load_records(as_csv(games()).encode(), "games.csv"))


@pytest.fixture(scope="session")
def business():
    return learn_levels(load_records(as_csv(results()).encode(), "results.csv"))


@pytest.fixture
def rules_from_json(tmp_path):
    def load(data):
        (path := tmp_path / "rules.json").write_text(json.dumps(data))
        return load_rules(path)

    return load
