"""Weights, kept by feature name so that they outlive a new feature."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

Features = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Weights:
    values: Mapping[str, float]

    def score(self, features: Features) -> float:
        values = self.values
        return sum(values.get(name, 0.0) * value for name, value in features.items())

    def favour(self, features: Features) -> float:
        """The part of the score that is a house profile's taste."""
        return 0.0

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
