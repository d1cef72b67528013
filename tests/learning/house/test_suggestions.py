from dataclasses import replace

from copyfuse.learning.house.profile import Profile
from copyfuse.suggestions.fusions import fuse_neighbours


def test_a_profile_puts_its_own_join_first_among_a_suggestions_wordings(engine):
    profile = Profile("Features", changes={"join:relative": 4})
    sentences = engine.parser.parse_all(["Nina Holt was born in Oslo.", "She leads the union."])
    usual, house = (
        fuse_neighbours(each, *sentences).wordings[0].text
        for each in (engine, replace(engine, weights=profile.weights(engine.weights)))
    )
    assert usual == "Nina Holt was born in Oslo and leads the union."
    assert house == "Nina Holt, who was born in Oslo, leads the union."
