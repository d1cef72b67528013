"""Whether an edit reads better or worse, and why, in an editor's words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from copyfuse.checks.connectives import opening_connective
from copyfuse.checks.edits import Rewrite, rewrites
from copyfuse.checks.finding import Finding
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rules import TITLES
from copyfuse.checks.scores.features import (
    OF_SENTENCES,
    OF_THE_OPENING,
    OF_TRANSITIONS,
    mean_features,
)
from copyfuse.checks.weights import weigh
from copyfuse.story.reading import BY_GRAMMAR

Verdict = Literal["better", "worse", "same"]

# In log-odds that a reader prefers the edit. A fault outweighs any small gain in the scores.
_NOTICEABLE = 0.8
_WORTH_SAYING = 0.25
_FAULT = 2.0
# In the language model's log-probability: what a new word may cost, and a difference to notice.
_NEW_WORD, _CLUMSY = 12.0, 8.0
# Any cut moves these, since it leaves fewer words to average over and an earlier full stop.
_OF_LENGTH = ("language model", "fluency: cut short", "fluency: very short")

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
    pulls: defaultdict[tuple[str, str], float] = defaultdict(float)
    for findings, pull in ((added, -_FAULT), (removed, _FAULT)):
        for title in (TITLES[finding.rule] for finding in findings):
            pulls[f"Clears a finding: {title}.", f"Adds a finding: {title}."] += pull
    found = rewrites(before, after)
    (old, old_steps), (new, steps) = _changed_features(before, after, found)
    # Fewer words share fewer with their neighbours, which matters only if a thread is lost.
    loses_thread = len(_loose(after, steps)) > len(_loose(before, old_steps))
    flow_changed = loses_thread or any(not (change.old and change.new) for change in found)
    firm = pulls.copy()  # only what length cannot explain may call an edit worse
    firm[_WORDING] = -_NOTICEABLE * _added_surprise(before, after, found) / _CLUMSY
    for name in sorted(old.keys() | new.keys()):
        # The narrowest ranker that knows a feature speaks for it. Names, noun phrases and cohesive
        # devices alone do little better than chance, so they are never given as a reason.
        rankers = (after.weights.scores[score] for score in ("fluency", "flow"))
        weight = next((ranker[name] for ranker in rankers if name in ranker), 0.0)
        reason = next(words for start, words in _REASONS if name.startswith(start))
        pull = weight * (new.get(name, 0.0) - old.get(name, 0.0))
        pulls[reason] += pull
        if not name.startswith(_OF_LENGTH) and (flow_changed or name.startswith("fluency")):
            firm[reason] += pull
    verdict: Verdict = "same"
    if len(added) > len(removed) or (
        sum(firm.values()) < -_NOTICEABLE and len(added) == len(removed)
    ):
        verdict, pulls = "worse", firm
    elif not added and (removed or sum(pulls.values()) + firm[_WORDING] > _NOTICEABLE):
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


def _added_surprise(before: Reading, after: Reading, found: Sequence[Rewrite]) -> float:
    """How much less likely the reworded sentences are in all, beyond the cost of new words.
    A sound cut makes the whole likelier, even where it makes the average word less so."""
    reworded = [change for change in found if change.old and change.new]
    old = [before.lines[number] for change in reworded for number in change.old]
    new = [after.lines[number] for change in reworded for number in change.new]
    was, now = (sum(after.surprise.likelihood(s.text).total for s in side) for side in (old, new))
    had, has = (Counter(w.norm for s in side for w in s.words) for side in (old, new))
    fresh_starts = max(0, len(new) - len(old))  # each is scored without what came before
    return max(0.0, was - now - _NEW_WORD * ((has - had).total() + 2 * fresh_starts))


def _changed_features(
    before: Reading, after: Reading, found: Sequence[Rewrite]
) -> list[tuple[dict[str, float], list[int]]]:
    """Before and after: features of what changed, and the sentences whose lead-in changed."""
    reworded = [change for change in found if change.old and change.new]
    sides = []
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
        sides.append((side, steps))
    return sides


def _loose(story: Reading, numbers: Sequence[int]) -> list[CheckedSentence]:
    return [
        line
        for line in (story.lines[number] for number in numbers)
        if not line.after_break
        and not line.content & story.lines[line.number - 1].content
        and line.number - 1 not in story.ties.leans_on(line.number, BY_GRAMMAR)
    ]


def weak_transitions(story: Reading, numbers: Sequence[int], most: int = 3) -> list[WeakTransition]:
    """Of the sentences `numbers`, those that pick up nothing from the one before, weakest first."""
    # A quotation is tied in by its speaker, and a connective says how its sentence follows.
    loose = [
        line
        for line in _loose(story, numbers)
        if not (line.quoted or story.is_quoted(line.start) or opening_connective(line.sentence))
    ]
    weights = story.weights.scores["flow"]
    loose.sort(key=lambda line: weigh(weights, mean_features(story, [line], OF_TRANSITIONS)))
    message = "This picks up no word, person or thing from the sentence before."
    return [WeakTransition(*line.place, message) for line in loose[:most]]
