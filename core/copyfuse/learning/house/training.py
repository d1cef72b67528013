"""Train a profile on an archive's pairs, and try it on stories that it has not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.examples import is_learnable
from copyfuse.learning.house.fitting import fit, refitted
from copyfuse.learning.house.lessons import Example, lesson_from
from copyfuse.learning.house.profile import Changes, Profile
from copyfuse.learning.house.tastes import Task, task_of
from copyfuse.learning.resemblance import similarity
from copyfuse.progress import Progress, unreported
from copyfuse.text.digests import digest
from copyfuse.text.wording import count_words

LEAST_STUDIED, LEAST_HELD = 15, 5
MOST_STUDIED, MOST_HELD = 1500, 200
_SHARE_HELD = 0.2
_DOING = {Task.FUSION: "Joining", Task.SHORTENING: "Shortening"}
_EDITS = {Task.FUSION: "merges and splits", Task.SHORTENING: "shortenings"}


@dataclass(frozen=True, slots=True)
class Trial:
    """How one task went. Scores are the likeness to the desk's own sentences, from 0 to 1."""

    task: Task
    pairs: int
    studied: int = 0  # with `held`, all that could be used
    held: int = 0
    scores: tuple[float, float] | None = None  # before and after; None if the pairs were too few
    closer: int = 0
    further: int = 0
    trained: Changes | None = None  # None unless it is to be adopted

    @property
    def title(self) -> str:
        return _DOING[self.task]

    @property
    def summary(self) -> str:
        if self.scores is None:
            return f"{self.title}: {self.verdict}"
        before, after = self.scores
        return (
            f"{self.title}: {before:.1%} like the desk’s own before, {after:.1%} after, on "
            f"{self.held:,} pairs held aside ({self.closer} closer, {self.further} further). "
            f"{self.verdict}"
        )

    @property
    def verdict(self) -> str:
        if not self.pairs:
            return f"Left as it was: there are no {_EDITS[self.task]}."
        if self.scores is None:
            return (
                f"Left as it was. It takes {LEAST_STUDIED} {_EDITS[self.task]} to learn from, and "
                f"{LEAST_HELD} more from other stories to check on, and there are "
                f"{self.studied:,} and {self.held:,}.{self._passed_over}"
            )
        if self.trained is None:
            return "Not adopted, since it is worse."
        return f"Adopted, from {self.studied:,} pairs."

    @property
    def _passed_over(self) -> str:
        unused = self.pairs - self.studied - self.held
        why = "repeated, too long, rewritten or showing no choice of style"
        return f" Passed over as {why}: {unused:,}." if unused else ""


@dataclass(frozen=True, slots=True)
class Training:
    trials: tuple[Trial, ...]

    @property
    def adopted(self) -> bool:
        return any(trial.trained is not None for trial in self.trials)

    def applied_to(self, profile: Profile) -> Profile:
        """In place of its earlier training. What it learned from daily edits stays."""
        for trial in self.trials:
            if trial.trained is not None:
                profile = _retrained(profile, trial.task, trial.trained)
        return profile


def train(
    profile: Profile, pairs: Sequence[Example], engine: Engine, progress: Progress = unreported
) -> Training:
    """Training starts from the shipped weights, and has to do as well as `profile` does now.

    Raising from `progress` cancels.
    """
    parts = {}
    for task in Task:
        own = [pair for pair in pairs if pair.task is task]
        parts[task] = (len(own), *hold_aside(_usable(own, progress)))
    trials = tuple(_trial(profile, task, *part, engine, progress) for task, part in parts.items())
    if all(trial.scores is None for trial in trials):
        reasons = " ".join(trial.summary for trial in trials if trial.pairs)
        raise CopyfuseError(f"There are too few pairs to train on. Mine more stories. {reasons}")
    return Training(trials)


def hold_aside(pairs: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to study, and those to check on. No story is in both.

    Stories go by a checksum of their names, so much the same ones are held as an archive grows.
    """
    sizes = Counter(pair.story for pair in pairs)
    wanted = min(MOST_HELD, max(LEAST_HELD, _SHARE_HELD * len(pairs)))
    held, count = set(), 0
    for story in sorted(sizes, key=digest):
        if count < wanted and 2 * (count + sizes[story]) <= len(pairs):
            held.add(story)
            count += sizes[story]
    shuffled = sorted(pairs, key=lambda pair: pair.mark)
    return (
        [pair for pair in shuffled if pair.story not in held][:MOST_STUDIED],
        [pair for pair in shuffled if pair.story in held][:MOST_HELD],
    )


def _usable(pairs: Sequence[Example], progress: Progress) -> list[Example]:
    """A sentence that ran in two stories counts once, or it could be both studied and held."""
    found: dict[str, Example] = {}
    for done, pair in enumerate(pairs):
        if done % 200 == 0:
            progress("Reading the pairs", done, len(pairs))
        if is_learnable(pair):
            found.setdefault(pair.mark, pair)
    return list(found.values())


def _trial(
    profile: Profile,
    task: Task,
    pairs: int,
    studied: Sequence[Example],
    held: Sequence[Example],
    engine: Engine,
    progress: Progress,
) -> Trial:
    if len(studied) < LEAST_STUDIED or len(held) < LEAST_HELD:
        return Trial(task, pairs, len(studied), len(held))
    lessons = []
    for done, example in enumerate(studied):
        pause = partial(progress, f"Studying the {_EDITS[task]}", done, len(studied))
        pause()
        if lesson := lesson_from(example, engine, pause):
            lessons.append(lesson)
    if len(lessons) < LEAST_STUDIED:
        return Trial(task, pairs, len(lessons), len(held))
    trained = fit(lessons, {}, pause)
    engines = [
        replace(engine, weights=each.weights(engine.weights))
        for each in (profile, _retrained(profile, task, trained))
    ]
    old: list[float] = []
    new: list[float] = []
    for done, example in enumerate(held):
        parsed = replace(example, sentences=tuple(engine.parser.parse_all(example.sources)))
        for scores, styled in zip((old, new), engines, strict=True):
            progress(f"Checking on other stories’ {_EDITS[task]}", done, len(held))
            scores.append(similarity(first_version(parsed, styled), example.written))
    before, after = fmean(old), fmean(new)
    return Trial(
        task,
        pairs,
        len(lessons),
        len(held),
        (before, after),
        closer=sum(b > a for a, b in zip(old, new, strict=True)),
        further=sum(b < a for a, b in zip(old, new, strict=True)),
        trained=trained if after >= before else None,
    )


def first_version(example: Example, engine: Engine) -> str:
    """A shortening is made to the length of the desk's own."""
    if example.task is Task.FUSION:
        return fuse_sentences(engine, example.sentences, versions=1).text
    limit = Choices(max_words=count_words(example.written))
    return shorten_sentences(engine, example.sentences, limit, versions=1).text


def _retrained(profile: Profile, task: Task, trained: Changes) -> Profile:
    others = {name: v for name, v in profile.trained.items() if task_of(name) is not task}
    return refitted(replace(profile, trained={**others, **trained}))
