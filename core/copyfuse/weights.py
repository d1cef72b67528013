"""Weights, kept by feature name so that they outlive a new feature."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Features = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something that the solver may choose, and on which a house profile may have a taste."""

    kind: Literal["plan", "word", "gap"]
    features: Features
    guarded: float = 0.0  # up to 1: how far a guard has a say in it, and so taste has none
    words: int = 0  # a name or a figure may be several


@dataclass(frozen=True, eq=False)
class Weights:
    values: Mapping[str, float]

    def score(self, features: Features) -> float:
        values = self.values
        return sum(values.get(name, 0.0) * value for name, value in features.items())

    def favour(self, candidate: Candidate) -> float:
        """What a house profile's taste adds to the score."""
        return 0.0

    def worth(self, candidate: Candidate) -> float:
        return self.score(candidate.features) + self.favour(candidate)

    def explain(self, features: Features) -> list[tuple[str, float, float]]:
        """Each feature that counts, with its value and weight, the most telling first."""
        rows = [
            (name, float(value), self.values.get(name, 0.0)) for name, value in features.items()
        ]
        return sorted(
            (row for row in rows if row[1] * row[2]), key=lambda row: -abs(row[1] * row[2])
        )

    def __or__(self, other: "Weights") -> "Weights":
        return Weights({**self.values, **other.values})


@cache
def shipped_weights() -> Weights:
    """Every file in the weights folder; each trainer writes its own."""
    values: dict[str, float] = {}
    for file in sorted(files("copyfuse_resources").joinpath("weights").iterdir(), key=str):
        values |= json.loads(file.read_text(encoding="utf-8"))
    return Weights(values)
