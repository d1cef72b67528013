"""All that the checks have learned, as `copyfuse train` writes it to quality.json."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, eq=False)
class QualityWeights:
    endings: dict[str, float] = field(default_factory=dict)  # feature -> log-odds of a cut
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # score -> feature -> weight
    topics: dict[str, str] = field(default_factory=dict)  # word -> LSA vector, int8 in hex
    followers: dict[str, str] = field(default_factory=dict)  # word -> words of the next sentence


@cache
def shipped_quality_weights() -> QualityWeights:
    text = (files("copyfuse_resources") / "quality.json").read_text(encoding="utf-8")
    return QualityWeights(**json.loads(text))


def weigh(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())
