"""Random work in the real window, against a string and a list of past states.

Unlike the session's own machine, this has Qt's undo stack, the solver's thread and autosave.
"""

import random

from copyfuse.session.story import Extent
from drafting import all_sentences, place_at
from driving import pause
from saving import session_on_disk

STORY = "Ana built a boat. She sold it.\n\nThe dog barked. It ran off. Rain fell. Roads closed."


class Machine:
    def __init__(self, app, folder, seed):
        self.app, self.window, self.folder = app, app.window, folder
        self.random, self.done = random.Random(seed), set()
        self.window.files.begin(STORY)
        self.save_as()
        self.text, self.past, self.future = STORY, [], []

    @property
    def state(self):
        """What the editor decided. Wordings follow from it, when the solver gets there."""
        session = self.window.desk.session
        made = {n: draft for n, draft in session.drafts.items() if not draft.only_seen}
        drafts = {n: (d.sources, d.choices, d.accepted) for n, d in made.items()}
        return self.text, drafts, {n: session.anchors[n] for n in made}, session.marks

    def step(self, name):
        before, steps = self.state, self.window.desk.history.index()
        if getattr(self, name)() is not False:
            self.done.add(name)
        if name not in ("undo", "redo") and self.window.desk.history.index() > steps:
            self.past.append(before)
            self.future.clear()
        assert self.app.story == self.window.desk.session.story.text == self.text

    def select(self, extent):
        box = self.window.story.box
        box.setTextCursor(box.cursor_over(extent))

    def type(self):
        start = self.random.randint(0, len(self.text))
        end = min(len(self.text), start + self.random.choice([0, 0, 5]))
        new = self.random.choice([" Tom swam. ", "é😀", "\n\n", "so "])
        self.select(Extent(place_at(self.text, start), place_at(self.text, end)))
        self.window.story.box.insertPlainText(new)
        self.text = self.text[:start] + new + self.text[end:]

    def fuse(self):
        """It does not wait, so that the next step may overtake the solver."""
        self.select(self.random.choice(all_sentences(self.window.desk.session)))
        self.window.commands.fuse.trigger()
        return self.app.draft is not None

    def lock(self):
        self.select(self.random.choice(all_sentences(self.window.desk.session)))
        self.window.commands.lock.trigger()

    def solved_option(self):
        if self.app.draft:
            self.app.solved()
        return self.app.draft and self.app.draft.option

    def pin(self):
        if not (option := self.solved_option()):
            return False
        shown = [link.target for link in self.window.solver.diagram.links]
        arc = self.random.choice([arc for arc in shown if arc in option.arcs])
        self.window.steering.select(arc)
        self.window.steering.pin()
        assert arc in self.app.draft.choices.pins
        assert arc in self.solved_option().arcs
        return True

    def accept(self):
        if not (self.solved_option() and self.window.commands.accept.isEnabled()):
            return False
        offsets = {place_at(self.text, n): n for n in range(len(self.text) + 1)}
        draft, expected = self.app.draft, self.text
        for n, (start, end) in reversed([*enumerate(self.window.desk.session.anchors[draft.id])]):
            new = "" if n else draft.text
            expected = expected[: offsets[start]] + new + expected[offsets[end] :]
        self.window.commands.accept.trigger()
        self.text = self.app.story
        assert "".join(self.text.split()) == "".join(expected.split())
        return True

    def undo(self):
        return self.travel(self.window.commands.undo, self.past, self.future)

    def redo(self):
        return self.travel(self.window.commands.redo, self.future, self.past)

    def travel(self, action, away_from, towards):
        assert action.isEnabled() == bool(away_from)
        if not away_from:
            return False
        towards.append(self.state)
        action.trigger()
        self.text = (expected := away_from.pop())[0]
        assert self.state == expected
        return True

    def rest(self):
        """Long enough for autosave."""
        self.solved_option()
        pause(0.5)
        assert self.window.autosave.worker.wait(30)
        saved, session = session_on_disk(self.path), self.window.desk.session
        assert (saved.story.text, saved.marks) == (session.story.text, session.marks)
        assert saved.drafts == session.kept_drafts
        assert saved.anchors.items() <= session.anchors.items()

    def save(self):
        assert self.window.files.save()
        assert session_on_disk(self.path).story.text == self.text

    def save_as(self):
        self.path = self.folder / f"{self.random.randrange(3)}.copyfuse"
        self.window.autosave.save_as(self.path)

    def reopen(self):
        before = self.state
        self.window.files.new()
        self.window.files.open(self.path)
        assert self.state == before
        self.past, self.future = [], []


def test_random_work_in_the_window_agrees_with_the_model(app, tmp_path):
    weights = {"type": 4, "fuse": 3, "pin": 2, "accept": 3, "undo": 4, "redo": 3}
    weights |= {"lock": 1, "rest": 0.4, "save": 1, "save_as": 1, "reopen": 1}
    done = set()
    for seed in range(3):
        machine = Machine(app, tmp_path, seed)
        for name in machine.random.choices(list(weights), list(weights.values()), k=45):
            machine.step(name)
        done |= machine.done
    assert done == set(weights)
