"""Every feature of a passage, named "group: feature"."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from copyfuse.checks.reading import Line, Reading
from copyfuse.checks.scores import sentences, transitions

Group = tuple[str, Callable[[Reading, Line], sentences.Features]]

OF_SENTENCES: Sequence[Group] = (
    ("language model", sentences.language_model),
    ("names", sentences.names),
    ("noun phrases", sentences.noun_phrases),
    ("cohesive devices", sentences.cohesive_devices),
    ("fluency", sentences.fluency),
    ("Coh-Metrix", sentences.coh_metrix),
)
OF_TRANSITIONS: Sequence[Group] = (
    ("continuity", transitions.continuity),
    ("Coh-Metrix", transitions.similarity),
    ("co-occurrence", transitions.co_occurrence),
    ("entity grid", transitions.entity_grid),
    ("discourse grid", transitions.discourse_grid),
)
OF_THE_OPENING: Sequence[Group] = (("continuity", transitions.opening),)
# The opening of a long story counts for less than that of a summary of this many sentences.
_SUMMARY = 4


def passage_features(
    story: Reading, lines: Sequence[Line], of_sentences: Sequence[Group] = OF_SENTENCES
) -> dict[str, float]:
    """Means over `lines` and over the steps into them."""
    features = mean_features(story, lines, of_sentences)
    features |= mean_features(story, [line for line in lines if line.number], OF_TRANSITIONS)
    if lines and lines[0].number == 0:
        share = min(1.0, _SUMMARY / len(lines)) ** 0.5
        opening = mean_features(story, lines[:1], OF_THE_OPENING)
        features |= {name: share * value for name, value in opening.items()}
        features["Coh-Metrix: sentences"] = math.log(min(len(lines), 2 * _SUMMARY))
    return features


def mean_features(
    story: Reading, lines: Sequence[Line], groups: Iterable[Group]
) -> dict[str, float]:
    means: defaultdict[str, float] = defaultdict(float)
    for group, measure in groups:
        for line in lines:
            for name, value in measure(story, line):
                means[f"{group}: {name}"] += value / len(lines)
    return dict(means)
