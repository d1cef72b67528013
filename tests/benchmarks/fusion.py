"""Joining's figures: python tests/benchmarks/fusion.py DATA PART [options]

    cases               the acceptance cases
    speed               five judged versions from cold text, and a click, on unseen pairs
    answers ROWS        --batch output for the rows of a blind reading, from one --system
    overlap             word overlap with the writers' own sentences

The scorer, the reading and the cases are taken from bin/ and cases/ beside DATA.
"""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import copyfuse
from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKind
from copyfuse.editing.judging.verdicts import SHORTLIST
from copyfuse.engine import load_engine
from copyfuse.models.critic import Faults
from copyfuse.models.notation import Task, request
from copyfuse.training.corpora import read_rows
from copyfuse.weights import Weights


def tool(data, name, *arguments):
    command = [sys.executable, data.parent / "bin" / name, *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def answer(engine, row):
    result = copyfuse.fuse(row["sources"], engine=engine)
    return {"id": row["id"], "text": result.text, "alternatives": result.alternatives}


class SilentCritic:
    """Reads references, and finds no fault with anything."""

    def __init__(self, critic):
        self.references = critic.references

    def judge(self, sources, edits, shortened=False):
        return [Faults(0.0, -20.0, -20.0, -20.0)] * len(edits)


def without_the_critic(engine):
    values = engine.weights.values
    own = {n.removeprefix(SHORTLIST): w for n, w in values.items() if n.startswith(SHORTLIST)}
    weights = Weights({n: w for n, w in values.items() if n.startswith(SHORTLIST)} | own)
    return replace(engine, critic=SilentCritic(engine.critic), weights=weights)


def answers(engine, options):
    systems = {
        "shipped": engine,
        "no-drafter": replace(engine, drafter=None),
        "no-critic": without_the_critic(engine),
    }
    for row in (row for row in read_rows(options.rows) if "sources" in row):
        for name in options.system:
            if name == "no-solver":
                drafts = engine.drafter.draft(request(Task.JOIN, row["sources"]))
                found = {"id": row["id"], "text": drafts[0].text if drafts else ""}
            else:
                found = answer(systems[name], row)
            print(json.dumps({**found, "system": name}, ensure_ascii=False), flush=True)


def cases(engine, options):
    passed = warned = 0
    rows = read_rows(options.data.parent / "cases" / "fusion.jsonl")
    for row in rows:
        result = copyfuse.fuse(row["sources"], engine=engine)
        faults = [p for p in row["must"] if not re.search(p, result.text, re.I)]
        faults += [p for p in row["must_not"] if re.search(p, result.text, re.I)]
        if row.get("expect") == "flag":
            faults = [] if result.warnings else ["no warning"]
        else:
            warned += bool(result.warnings)
        passed += not faults
        if faults:
            print(row["id"], result.text, faults, result.alternatives, sep="\n    ")
    print(f"{passed} of {len(rows)} pass; {warned} others have a warning")


def speed(engine, options):
    drawn = tool(options.data, "reading.py", "rows", options.data, "--seed", str(options.seed))
    rows = [row for row in map(json.loads, drawn.splitlines()) if "sources" in row]
    dice = random.Random(0)
    copyfuse.fuse(["The fair opened.", "It closed."], engine=engine)
    for kind, name in (("j", "neighbours"), ("u", "overlaps")):
        first, clicks = [], []
        for row in [row for row in rows if row["id"][0] == kind][: options.count]:
            started = time.perf_counter()
            sentences = engine.parser.parse_all(row["sources"])
            result = fuse_sentences(engine, sentences)
            first.append(time.perf_counter() - started)
            links = [key for key in result.graph.arcs_by_key if key.kind is not ArcKind.SOURCE]
            for key in dice.sample(links, min(4, len(links))):
                click = NO_CHOICES.forbid if key in result.best.solution.keys else NO_CHOICES.pin
                started = time.perf_counter()
                fuse_sentences(engine, sentences, click(key))
                clicks.append(time.perf_counter() - started)
        for what, times in (("first answer", first), ("click", clicks)):
            p95 = statistics.quantiles(times, n=20)[-1]
            print(f"{name}, {what}: median {statistics.median(times):.3f} s, p95 {p95:.3f} s")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def overlap(engine, options):
    for name in ("wikisplit", "union"):
        file, flags = options.data / "fusion" / f"{name}.dev.jsonl", ["--limit", str(options.count)]
        rows = map(json.loads, tool(options.data, "score.py", "rows", file, *flags).splitlines())
        lines = "".join(json.dumps(answer(engine, row)) + "\n" for row in rows)
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl", encoding="utf-8") as given:
            given.write(lines)
            given.flush()
            print(name, tool(options.data, "score.py", "score", file, given.name, *flags))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cases, speed, answers, overlap)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("rows", type=Path, nargs="?")
    parser.add_argument("--system", nargs="+", default=["shipped"])
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    parts[arguments.part](load_engine(), arguments)
