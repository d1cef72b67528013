"""A story that is put together from an event's reports has the faults that its tags imply."""

from pathlib import Path

from copyfuse.story.windows import MOST_CHARACTERS
from copyfuse.training.events import Event, assembled, assemblies
from copyfuse.training.shipped import TrainingData

FIRE = Event.of(
    {
        "id": "fire",
        "reports": [3, 2],
        "sources": [
            "A baker is missing after a fire.",
            "Cook Tom Reyes blamed the wiring.",
            "He had warned the owners.",
            "A body has been found after a bakery fire.",
            "The owners said Reyes was wrong.",
        ],
        "news": [5, 3, 2, 5, 3],
        "tags": ["*fire ~found", "*blame +reyes !wiring", "*warned", "*fire *found", "@wiring"],
        "needs": [[2, 0, 2, "^"], [4, 16, 21, "reyes"]],
    }
)


def adrift(*story):
    row = assembled(FIRE, story, "x")
    return [row.sources[span.source][span.start : span.end] for span in row.seams.adrift]


def test_words_are_adrift_unless_what_they_need_came_before():
    assert adrift(3, 1, 2, 4) == []
    assert adrift(3, 4, 1) == ["Reyes"]
    assert adrift(1, 3, 2) == ["He"]


def test_ties_hold_between_reports():
    assert set(assembled(FIRE, [3, 0, 1, 4], "x").ties) == {
        (0, "retells", 1),
        (1, "retells", 0),
        (1, "overtaken by", 0),
        (3, "answers", 2),
    }


def test_every_shipped_event_gives_stories_that_the_critic_can_read():
    events = TrainingData(Path(), Path(__file__).parents[3] / "resources" / "teaching").events()
    assert events
    for event in events:
        assert event.reports[-1].stop == len(event.sources) == len(event.tags) == len(event.news)
        assert all(s.start < s.end <= len(event.sources[s.source]) for s, _ in event.needs)
        for row in assemblies(event, 2):
            assert 0 < sum(map(len, row.sources)) <= MOST_CHARACTERS
