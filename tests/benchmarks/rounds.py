"""The clerical steps of a round of teaching.

    python tests/benchmarks/rounds.py sheet ROWS > SHEET       proposals to mark
    python tests/benchmarks/rounds.py file ROWS SHEET MARKS    the rows again, with their marks

MARKS has a line for each row of the sheet, such as "17 a4 b3R c2FG".
"""

import json
import random
import re
import sys
from pathlib import Path
from string import ascii_lowercase

from copyfuse.editing.judging.verdicts import first_impression
from copyfuse.editing.proposals.plans import SAFE, planner_for
from copyfuse.engine import load_engine
from copyfuse.training.corpora import read_rows

SOUND, DOUBTFUL = 5, 1  # the doubtful one shows the critic what false looks like


def sheet(rows):
    engine, dice = load_engine(), random.Random(0)
    for number, row in enumerate(rows):
        planner = planner_for(engine, engine.parser.parse_all(row["sources"]), ())
        plans = sorted(
            planner.plans(),
            key=lambda p: (SAFE not in p.features, -first_impression(p.features, engine.weights)),
        )
        chosen = [plan for plan in plans if not plan.objections][: 1 + SOUND]
        chosen += [plan for plan in plans if any(o.unless for o in plan.objections)][:DOUBTFUL]
        dice.shuffle(chosen)
        print(number, " || ".join(row["sources"]))
        for letter, plan in zip(ascii_lowercase, chosen, strict=False):
            print(f"  {letter} {plan.text}")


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
