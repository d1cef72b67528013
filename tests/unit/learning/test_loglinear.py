import math

import pytest

from copyfuse.learning.loglinear import Decision, Option, Prior, fit_weights, yes_or_no

THREE_TO_ONE = [yes_or_no({"x": 1.0}, True, 3.0), yes_or_no({"x": 1.0}, False)]


def test_yes_or_no_learns_log_odds():
    assert fit_weights(THREE_TO_ONE, lambda _: Prior(100.0)) == {
        "x": pytest.approx(math.log(3), abs=0.01)
    }


@pytest.mark.parametrize("heavy_tails", [False, True])
def test_a_weight_stays_within_its_bounds_and_near_a_sure_prior(heavy_tails):
    def fitted(prior):
        return fit_weights(THREE_TO_ONE, lambda _: prior, heavy_tails=heavy_tails)["x"]

    assert fitted(Prior(100.0, centre=0.2, most=0.5)) == pytest.approx(0.5)
    assert fitted(Prior(0.01, centre=-1.0)) == pytest.approx(-1.0, abs=0.01)


def test_any_right_option_will_do():
    decision = Decision([Option({"a": 1}, True, 20.0), Option({"b": 1}, True), Option({}, False)])
    found = fit_weights([decision], lambda _: Prior(1.0))
    assert found == pytest.approx({"a": 0, "b": 0}, abs=0.01)
    assert fit_weights([], lambda _: Prior(1.0)) == {}
