"""The clerical steps of a round of teaching.

    python tests/benchmarks/rounds.py sheet ROWS > SHEET       proposals to mark
    python tests/benchmarks/rounds.py file ROWS SHEET MARKS    the rows again, with their marks

MARKS has a line for each row of the sheet, such as "17 a4 b3R c2FG".
"""

import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.judging.verdicts import first_impression
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.scoring.cut_scores import joint_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.solving import search
from copyfuse.editing.versions import fitting_drafts
from copyfuse.engine import load_engine
from copyfuse.text.wording import count_words
from copyfuse.training.corpora import read_rows

SOUND, DOUBTFUL = 5, 1  # the doubtful one shows the critic what false looks like
SHARES_AND_SHAKES = ((0.7, 0), (0.7, 3), (0.75, 6), (0.6, 2), (0.45, 2))


def joins(engine, sources):
    planner = planner_for(engine, engine.parser.parse_all(sources), ())
    plans = sorted(
        planner.plans(),
        key=lambda p: (not p.is_safe, -first_impression(p, engine.weights)),
    )
    chosen = [plan for plan in plans if not plan.objections][: 1 + SOUND]
    chosen += [plan for plan in plans if any(o.unless for o in plan.objections)][:DOUBTFUL]
    return [plan.text for plan in chosen]


def cuts(engine, sources, dice):
    """The solver's best at several lengths, each time under scores that are a little shaken."""
    graph, texts = build_passage(engine, engine.parser.parse_all(sources)), []
    scores = joint_scores(CutFeatures.of(engine, graph, Choices()), engine.weights)
    for share, shake in SHARES_AND_SHAKES:
        choices = Choices(max_words=round(share * count_words(sources[0])))
        gaps = {gap: dice.gauss(score, shake) for gap, score in scores.gaps.items()}
        program = search.build(graph, choices)
        search.maximise(program, replace(scores, gaps=gaps))
        texts += [draft.wording.text for draft in next(fitting_drafts(program, choices), [])]
    return list(dict.fromkeys(texts))


def sheet(rows):
    engine, dice = load_engine(), random.Random(0)
    for number, row in enumerate(rows):
        sources = row["sources"]
        edits = cuts(engine, sources, dice) if row["kind"] == "cut" else joins(engine, sources)
        dice.shuffle(edits)
        print(number, " || ".join(sources))
        for letter, edit in zip(ascii_lowercase, edits, strict=False):
            print(f"  {letter} {edit}")


def file(rows, sheet_path, marks_path):
    shown = re.split(r"^\d+ .*\n", Path(sheet_path).read_text("utf-8"), flags=re.M)[1:]
    for line in Path(marks_path).read_text("utf-8").splitlines():
        number, *marks = line.split()
        edits = dict(re.findall(r"^  (\w) (.*)", shown[int(number)], flags=re.M))
        row = {name: rows[int(number)][name] for name in ("id", "kind", "sources")}
        row["marks"] = [[edits[mark[0]], int(mark[1]), mark[2:]] for mark in marks]
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    step, path, *others = sys.argv[1:]
    {"sheet": sheet, "file": file}[step](read_rows(Path(path)), *others)
