"""Whether an edit reads better or worse, and why, in an editor's words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from copyfuse.checks.edits import changes
from copyfuse.checks.finding import Finding
from copyfuse.checks.reading import Reading
from copyfuse.checks.rules import RULES
from copyfuse.checks.scores.features import (
    OF_SENTENCES,
    OF_THE_OPENING,
    OF_TRANSITIONS,
    mean_features,
)
from copyfuse.checks.weights import weigh

Verdict = Literal["better", "worse", "same"]

# In log-odds that a reader prefers the edit. A fault outweighs any small gain in the scores.
_NOTICEABLE = 0.8
_WORTH_SAYING = 0.25
_FAULT = 2.0

_WORDING = ("The wording is more natural.", "The wording is less natural.")
_BUILD = ("The sentence is easier to follow.", "The sentence is harder to follow.")
_REFERENCE = ("It is clearer who or what is meant.", "It is less clear who or what is meant.")
_FLOW = ("The sentences follow on more smoothly.", "The sentences follow on less smoothly.")
_OPENING = ("The story opens more clearly.", "The story opens less clearly.")
_REPETITION = ("There is less repetition.", "There is more repetition.")
# The first entry that a feature's name starts with explains it.
_REASONS = (
    ("continuity: open", _OPENING),
    ("continuity: retells", _REPETITION),
    ("fluency: repeated", _REPETITION),
    (("continuity: loose", "continuity: short name", "continuity: new pronoun"), _REFERENCE),
    ("language model", _WORDING),
    ("fluency", _BUILD),
    ("", _FLOW),
)


@dataclass(frozen=True, slots=True)
class WeakTransition:
    """The sentence at `start`..`end` follows poorly from the one before."""

    start: int
    end: int
    message: str


@dataclass(frozen=True, slots=True)
class Comparison:
    """Places are in the story after the edit, except those of `removed`."""

    verdict: Verdict
    reasons: tuple[str, ...]  # findings first, then the weightiest
    added: tuple[Finding, ...]
    removed: tuple[Finding, ...]
    weak_transitions: tuple[WeakTransition, ...]  # into and out of what changed


def compare(
    before: Reading, after: Reading, added: Sequence[Finding], removed: Sequence[Finding]
) -> Comparison:
    titles = {rule.name: rule.title for rule in RULES}
    pulls: defaultdict[tuple[str, str], float] = defaultdict(float)
    for findings, pull in ((added, -_FAULT), (removed, _FAULT)):
        for title in (titles[finding.rule] for finding in findings):
            pulls[f"Clears a finding: {title}.", f"Adds a finding: {title}."] += pull
    old, new, steps = _changed_features(before, after)
    for name in sorted(old.keys() | new.keys()):
        # The narrowest ranker that knows a feature speaks for it. Names, noun phrases and cohesive
        # devices alone do little better than chance, so they are never given as a reason.
        rankers = (after.weights.scores[score] for score in ("fluency", "flow"))
        weight = next((ranker[name] for ranker in rankers if name in ranker), 0.0)
        reason = next(words for start, words in _REASONS if name.startswith(start))
        pulls[reason] += weight * (new.get(name, 0.0) - old.get(name, 0.0))
    total = sum(pulls.values())
    verdict: Verdict = "same"
    if len(added) > len(removed) or (total < -_NOTICEABLE and len(added) == len(removed)):
        verdict = "worse"
    elif not added and (removed or total > _NOTICEABLE):
        verdict = "better"
    sign = {"better": 1, "worse": -1, "same": 0}[verdict]
    reasons = [
        words[pull < 0]
        for words, pull in sorted(
            pulls.items(), key=lambda item: (not _is_finding(item[0]), -abs(item[1]))
        )
        if sign * pull > _WORTH_SAYING or (_is_finding(words) and pull)
    ]
    weak = weak_transitions(after, steps)
    return Comparison(verdict, tuple(reasons[:3]), tuple(added), tuple(removed), tuple(weak))


def _is_finding(reason: tuple[str, str]) -> bool:
    return reason[0].startswith("Clears")


def _changed_features(
    before: Reading, after: Reading
) -> tuple[dict[str, float], dict[str, float], list[int]]:
    """Features of what changed, before and after, and the sentences whose lead-in changed."""
    found = changes(before, after)
    reworded = [change for change in found if change.old and change.new]
    features, steps = [], []
    for story, ranges, rewritten in (
        (before, [change.old for change in found], [change.old for change in reworded]),
        (after, [change.new for change in found], [change.new for change in reworded]),
    ):
        # A fusion swallows the step between its sentences, which is no loss: only the ends count.
        ends = {number for each in ranges for number in (each.start, each.stop)}
        steps = sorted(number for number in ends if 0 < number < len(story.lines))
        lines = [story.lines[number] for each in rewritten for number in each]
        side = mean_features(story, lines, OF_SENTENCES)
        side |= mean_features(story, [story.lines[number] for number in steps], OF_TRANSITIONS)
        side |= mean_features(story, story.lines[:1] if 0 in ends else [], OF_THE_OPENING)
        features.append(side)
    return features[0], features[1], steps


def weak_transitions(story: Reading, numbers: Sequence[int], most: int = 3) -> list[WeakTransition]:
    """Of the sentences `numbers`, those that pick up nothing from the one before, weakest first."""
    loose = [
        line
        for line in (story.lines[number] for number in numbers)
        if not line.after_break
        and not line.facts.content & story.lines[line.number - 1].facts.content
        and story.tie(line) < 0.3
    ]
    weights = story.weights.scores["flow"]
    loose.sort(key=lambda line: weigh(weights, mean_features(story, [line], OF_TRANSITIONS)))
    message = "This picks up no word, person or thing from the sentence before."
    return [WeakTransition(*line.place, message) for line in loose[:most]]
