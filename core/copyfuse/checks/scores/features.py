"""Every feature of a passage, named "group: feature"."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.scores import sentences, transitions
from copyfuse.checks.scores.impression import impression
from copyfuse.checks.weights import weigh

Group = tuple[str, Callable[[Reading, CheckedSentence], sentences.Features]]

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
_WEIGHT_OF_FLOW = 5.0


def passage_features(
    story: Reading, lines: Sequence[CheckedSentence], of_sentences: Sequence[Group] = OF_SENTENCES
) -> dict[str, float]:
    """Means over `lines` and over the steps into them."""
    features = mean_features(story, lines, of_sentences)
    features |= mean_features(story, [line for line in lines if line.number], OF_TRANSITIONS)
    if lines and lines[0].number == 0:
        share = min(1.0, _SUMMARY / len(lines)) ** 0.5
        opening = mean_features(story, lines[:1], OF_THE_OPENING)
        features |= {name: share * value for name, value in opening.items()}
        features["Coh-Metrix: sentences"] = math.log(min(len(lines), 2 * _SUMMARY))
    runs = [lines[at : at + 2 * _SUMMARY] for at in range(0, len(lines), 2 * _SUMMARY)]
    for run in runs:
        for name, value in _repetition(run):
            name = f"Coh-Metrix: {name}"
            features[name] = features.get(name, 0.0) + value * len(run) / len(lines)
    return features


def story_features(story: Reading) -> dict[str, float]:
    """All that the scores are trained on, and so all that they must be given."""
    return passage_features(story, story.lines) | impression(story)


def passage_scores(story: Reading, features: Mapping[str, float]) -> dict[str, float]:
    """Ratings come from short summaries, so in a longer story the order counts for more."""
    scores = {name: weigh(weights, features) for name, weights in story.weights.scores.items()}
    length = min(1.0, max(0.0, (len(story.lines) - 2 * _SUMMARY) / _SUMMARY))
    scores["coherence"] += _WEIGHT_OF_FLOW * length * scores["flow"]
    return scores


def _repetition(lines: Sequence[CheckedSentence]) -> sentences.Features:
    words = [word.norm for line in lines for word in line.words]
    triples = list(zip(words, words[1:], words[2:], strict=False))
    content = [word for line in lines for word in line.content]
    yield "repeated triples", (len(triples) - len(set(triples))) / max(1, len(triples))
    yield "variety", len(set(content)) / max(1, len(content))


def mean_features(
    story: Reading, lines: Sequence[CheckedSentence], groups: Iterable[Group]
) -> dict[str, float]:
    means: defaultdict[str, float] = defaultdict(float)
    for group, measure in groups:
        for line in lines:
            for name, value in measure(story, line):
                means[f"{group}: {name}"] += value / len(lines)
    return dict(means)
