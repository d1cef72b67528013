from dataclasses import replace

import pytest

from copyfuse.learning.house.profile import Profile
from copyfuse.suggestions.fusions import fuse_neighbours
from copyfuse.weights import Weights
from storm_story import CHOPPY


def suggested(engine, style, shift):
    """`shift` moves every plan's chance of printing, and leaves their order alone."""
    shipped = engine.weights | Weights({"plan:any": engine.weights.values["plan:any"] + shift})
    weights = Profile("Desk", {f"join:{style}": 7}).weights(shipped)
    sentences = engine.parser.parse_all(CHOPPY.replace(". ", ".\n").splitlines())
    return fuse_neighbours(replace(engine, weights=weights), *sentences)


@pytest.mark.parametrize(("style", "joint"), [("relative", ", who "), ("shared subject", " and ")])
def test_a_profile_puts_its_own_join_first_among_a_suggestions_wordings(engine, style, joint):
    assert joint in suggested(engine, style, 2).text


def test_a_liking_does_not_make_a_poor_join_worth_suggesting(engine):
    assert suggested(engine, "relative", -6) is None
