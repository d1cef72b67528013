"""`first_release.json` is as the first release wrote it, with names since retired."""

import json
from pathlib import Path

import copyfuse
from copyfuse.editing.scoring.scores import plan_candidate
from copyfuse.learning.house.describing import preferences
from copyfuse.learning.house.fitting import refitted
from copyfuse.learning.house.shelf import Shelf

FILE = Path(__file__).with_name("first_release.json")


def test_it_is_read_and_written_whole(tmp_path):
    assert {"join:adverbial", "wording:detail first"} <= Shelf().bring_in(FILE).changes.keys()
    Shelf().export("Features", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == json.loads(FILE.read_bytes())


def test_it_still_steers_a_join_and_can_go_on_learning(engine):
    profile = Shelf().bring_in(FILE)
    sources = ["Nina Holt leads the union.", "She wants a ballot."]
    for each in (profile, refitted(profile)):
        (plan,) = copyfuse.fuse(sources, profile=each, engine=engine).best.solution.plans
        assert [join.label for join in plan.joins] == ["relative"]
        assert each.weights(engine.weights).favour(plan_candidate(plan)) > 5
        assert "“who” or “which”" in preferences(each)[0]
