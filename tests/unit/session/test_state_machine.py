"""Random work on a session, checked against a plain string and a list of past states."""

import random
from dataclasses import replace

from copyfuse.session import edits
from copyfuse.session.state import NO_RECORD, AttachedRecord, Edit, Session
from copyfuse.session.story import Extent, Splice, Story
from copyfuse.store.session_file import SessionFile
from drafting import all_sentences, place_at, solve
from drafting import contents as drafted_contents

STORY = "Ana built a boat. She sold it.\n\nThe dog barked. It ran off. Rain fell. Roads closed."


def contents(session):
    return *drafted_contents(session), session.record


class Machine:
    def __init__(self, engine, path, seed):
        self.engine, self.path, self.random = engine, path, random.Random(seed)
        self.session = Session(Story(STORY))
        self.file = SessionFile.create(path, self.session.snapshot())
        self.text = STORY
        self.past, self.future = [], []  # of (the edit that leads there, what should be there)
        self.done = set()

    def do(self, name, edit):
        before = contents(self.session)
        self.past.append((self.session.apply(edit), before))
        self.future.clear()
        self.done.add(name)

    def type(self):
        start = self.random.randint(0, len(self.text))
        end = min(len(self.text), start + self.random.choice([0, 0, 1, 12]))
        new = self.random.choice(["", "x", " ", "\n", "😀", " Tom swam. ", "\n\n"])
        old = Extent(place_at(self.text, start), place_at(self.text, end))
        story = self.session.story
        clear = [e for es in self.session.anchors.values() for e in es if not e.touches(old)]
        texts = [story.read(extent) for extent in clear]
        self.do("type", Edit((Splice(old, new),)))
        self.text = self.text[:start] + new + self.text[end:]
        now = [story.read(e) for es in self.session.anchors.values() for e in es]
        assert all(text in now for text in texts)

    def fuse(self):
        found = all_sentences(self.session)
        if len(found) > 1:
            edit = edits.start_draft(self.session, sorted(self.random.sample(found, 2)))
            [draft] = edit.drafts.values()  # as if steered, or reopening would forget it
            self.do("fuse", replace(edit, drafts=edits.revise(draft).drafts))
            solve(self.engine, self.session)

    def pin(self):
        draft = self.session.drafts.get(self.session.current)
        if draft and draft.options:
            arc = self.random.choice(sorted(self.random.choice(draft.options).arcs, key=repr))
            self.do("pin", edits.revise(replace(draft, choices=draft.choices.pin(arc))))
            solve(self.engine, self.session)
            assert all(arc in option.arcs for option in self.session.drafts[draft.id].options)

    def write(self):
        if draft := self.session.drafts.get(self.session.current):
            self.do("write", edits.revise(draft.write(f"By hand {self.random.random():.2f}.")))

    def unsplit(self):
        if found := all_sentences(self.session)[1:]:
            place = self.random.choice(found).start
            self.do("unsplit", edits.join_sentences(self.session, Extent(place, place)))

    def accept(self):
        draft = self.session.drafts.get(self.session.current)
        if not (draft and draft.text and edits.in_place(self.session, draft)):
            return
        offsets = {place_at(self.text, n): n for n in range(len(self.text) + 1)}
        expected = self.text
        for n, (start, end) in reversed(list(enumerate(self.session.anchors[draft.id]))):
            new = "" if n else draft.text
            expected = expected[: offsets[start]] + new + expected[offsets[end] :]
        self.do("accept", edits.accept(self.session, draft))
        self.text = self.session.story.text
        assert "".join(self.text.split()) == "".join(expected.split())

    def attach(self):
        number, decimal = self.random.choice([None, 0, 2]), self.random.choice([None, ".", ","])
        record = AttachedRecord("scores.csv", self.random.randbytes(40), number, decimal)
        self.do("attach", Edit(record=record))
        assert self.session.record == record

    def detach(self):
        if self.session.record.data:
            self.do("detach", Edit(record=NO_RECORD))
            assert not self.session.record.data

    def undo(self):
        self.travel("undo", self.past, self.future)

    def redo(self):
        self.travel("redo", self.future, self.past)

    def travel(self, name, away_from, towards):
        if away_from:
            edit, expected = away_from.pop()
            here = contents(self.session)
            towards.append((self.session.apply(edit), here))
            assert contents(self.session) == expected
            self.text = expected[0]
            self.done.add(name)

    def save(self):
        self.file.save(self.session.snapshot(), tidy=self.random.random() < 0.3)

    def reopen(self):
        self.save()
        self.file.close()
        self.file, reopened = SessionFile.open(self.path)
        assert contents(reopened) == contents(self.session)
        assert reopened.current == self.session.current
        self.session = reopened
        self.done.add("reopen")


def test_random_work_agrees_with_the_model(engine, tmp_path):
    weights = {"type": 6, "fuse": 1, "pin": 1, "write": 1, "unsplit": 0.5, "accept": 2}
    weights |= {"undo": 4, "redo": 3, "save": 1, "reopen": 1.5, "attach": 1, "detach": 1}
    done = set()
    for seed in range(4):
        machine = Machine(engine, tmp_path / f"{seed}.copyfuse", seed)
        for step in machine.random.choices(list(weights), list(weights.values()), k=80):
            getattr(machine, step)()
            assert machine.session.story.text == machine.text, (seed, step)
        while machine.past:
            machine.undo()
        assert contents(machine.session) == (STORY, {}, {}, {}, NO_RECORD)
        machine.file.close()
        done |= machine.done
    assert done == set(weights) - {"save"}
