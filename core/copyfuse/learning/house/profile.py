"""A house profile, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from copyfuse.learning.house.tastes import Task
from copyfuse.learning.house.weighing import HouseWeights
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet
from copyfuse.weights import Weights

Changes = Mapping[str, float]

MOST_LESSONS = 600  # the oldest give way, so a profile follows a taste that drifts
MOST_RIVALS = 16


@dataclass(frozen=True, slots=True)
class Rival:
    """One way to make an edit, without its words."""

    score: float  # under the shipped weights
    tastes: Mapping[str, float]  # only what tells it from the other rivals
    chosen: bool  # whether no rival is nearer to what the editor wrote


@dataclass(frozen=True, slots=True)
class Lesson:
    """The ways in which one edit could have been made, and which of them was."""

    mark: str  # a short checksum, by which the edit is known if it is offered again
    task: Task
    rivals: tuple[Rival, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    changes: Changes = field(default_factory=dict)  # to the shipped weights, by feature name
    trained: Changes = field(default_factory=dict)  # the same, before any lesson
    lessons: tuple[Lesson, ...] = ()
    style: StyleSheet = NO_SHEET

    def weights(self, shipped: Weights) -> Weights:
        """`shipped` may be another profile's weights, whose taste is then left behind."""
        if not self.changes:
            return Weights(shipped.values)
        return HouseWeights(shipped.values, self.changes)
