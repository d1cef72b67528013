"""Learn from the edits in a session. The session itself is only read."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from copyfuse.engine import Engine
from copyfuse.errors import explaining
from copyfuse.learning.house.examples import is_learnable
from copyfuse.learning.house.fitting import refitted
from copyfuse.learning.house.lessons import Example, lesson_from
from copyfuse.learning.house.profile import MOST_LESSONS, Lesson, Profile
from copyfuse.learning.house.tastes import Task
from copyfuse.progress import Progress, unreported
from copyfuse.session.board import NO_BOARD, Board
from copyfuse.session.draft import Draft
from copyfuse.store.session_file import SessionFile, journal_of
from copyfuse.text.messages import counted

Studied = Mapping[str, Lesson | None]  # by mark; None for an edit that teaches nothing


@dataclass(frozen=True, slots=True)
class Learned:
    profile: Profile
    new: int  # edits, counting those that were made differently the last time
    known: int
    unusable: int

    @property
    def summary(self) -> str:
        if not (self.new or self.known or self.unusable):
            return "There are no edits to learn from. Accept, steer or retype a sentence first."
        new, known, unusable = (counted(n, "edit") for n in (self.new, self.known, self.unusable))
        outcome = f"learned from {new}" if self.new else "found nothing new to learn"
        parts = [f"“{self.profile.name}” {outcome}."]
        parts += [f"It knew {known} already."] * bool(self.known)
        parts += [f"{unusable} showed no choice of style."] * bool(self.unusable)
        return " ".join(parts)


def edits_in(drafts: Iterable[Draft], board: Board = NO_BOARD) -> list[Example]:
    """What the editor accepted, and what they have steered or typed but not yet accepted."""
    examples = [
        Example(Task(d.kind), d.sources, written, choices=d.choices, sentences=d.sentences)
        for d in drafts
        if (written := _decided(d))
    ]
    for group in board.arrangement.groups:
        if group.wording:
            sources = tuple(board.report(p.report).text[p.start : p.end] for p in group.sources)
            task = Task.FUSION if len(sources) > 1 else Task.SHORTENING
            examples.append(Example(task, sources, group.wording.text, choices=group.choices))
    return examples


def edits_in_file(path: str | Path) -> list[Example]:
    """Read from a copy, since opening a session locks it and may bring its format up to date."""
    path = Path(path)
    with TemporaryDirectory() as folder:
        with explaining(f"{path} could not be opened"):
            copy = Path(shutil.copyfile(path, Path(folder) / path.name))
            with suppress(FileNotFoundError):  # it undoes a save that was cut short
                shutil.copyfile(journal_of(path), journal_of(copy))
        file, session = SessionFile.open(copy)
        file.close()
    return edits_in(session.drafts.values(), session.board)


def study(examples: Sequence[Example], engine: Engine, progress: Progress = unreported) -> Studied:
    """The slow part. Raising from `progress` cancels."""
    latest = {example.mark: example for example in examples}
    studied = {}
    for done, (mark, example) in enumerate(latest.items()):
        pause = partial(progress, "Studying the edits", done, len(latest))
        pause()
        studied[mark] = lesson_from(example, engine, pause) if is_learnable(example) else None
    return studied


def learn(profile: Profile, studied: Studied) -> Learned:
    """An edit counts once, as it stands now."""
    old = {lesson.mark: lesson for lesson in profile.lessons}
    usable = [lesson for lesson in studied.values() if lesson]
    new = [lesson for lesson in usable if lesson != old.get(lesson.mark)]
    kept = [lesson for mark, lesson in old.items() if studied.get(mark, lesson) == lesson]
    if new or len(kept) < len(old):
        profile = refitted(replace(profile, lessons=(*kept, *new)[-MOST_LESSONS:]))
    return Learned(profile, len(new), len(usable) - len(new), len(studied) - len(usable))


def _decided(draft: Draft) -> str:
    if draft.accepted is not None:
        return draft.accepted
    choices = draft.choices
    steered = choices.pins or choices.forbids or choices.keep or choices.cut
    return draft.text if draft.by_hand or (steered and draft.settled) else ""
