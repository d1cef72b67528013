"""Fusion's figures: python tests/benchmarks/fusion.py DATA [--rows N] [PART ...]

The scorer and the acceptance cases are taken from bin/ and cases/ beside DATA.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from copyfuse.editing.scoring.hand_set import HAND_SET
from copyfuse.learning.alignment import align

import copyfuse
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKind
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.build import build_graph
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.solving import search
from copyfuse.editing.versions import find_drafts
from copyfuse.engine import load_engine
from copyfuse.learning.resemblance import similarity
from copyfuse.text.splitting import split_sentences
from promises import invented


def scorer(data, *arguments):
    command = [sys.executable, data.parent / "bin" / "score.py", *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def rows_of(data, file, *flags):
    whole = {row["id"]: row for row in map(json.loads, file.read_text("utf-8").splitlines())}
    return [
        whole[json.loads(line)["id"]] for line in scorer(data, "rows", file, *flags).splitlines()
    ]


def measure(data, name, file, system, *flags):
    """Print the scorer's figures for one system on one file."""
    answers, unsourced, started = [], 0, time.process_time()
    for row in rows_of(data, file, *flags):
        result = system(row)
        if isinstance(result, str):
            answers.append({"id": row["id"], "text": result})
            continue
        unsourced += sum(len(invented(row["sources"], v.wording)) for v in result.versions)
        answers.append(
            {
                "id": row["id"],
                "text": result.text,
                "alternatives": result.alternatives,
                "warnings": result.warnings,
            }
        )
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "answers.jsonl"
        saved.write_text("".join(json.dumps(answer) + "\n" for answer in answers), "utf-8")
        figures = json.loads(scorer(data, "score", file, saved, *flags))
    figures |= {
        "unsourced_words": unsourced,
        "cpu_ms": round(1000 * (time.process_time() - started) / len(answers)),
    }
    print(f"{file.name}, {name}: {json.dumps(figures)}", flush=True)


def splice(row):
    first, *rest = (source.strip().rstrip(".") for source in row["sources"])
    return ", and ".join([first, *(text[0].lower() + text[1:] for text in rest)]) + "."


def fused(row, **settings):
    return copyfuse.fuse(row["sources"], **settings)


def without_clashes(row, wished, field, **settings):
    """Release one wish of each clash, as an editor would, until there is an answer."""
    while (result := fused(row, **{field: wished}, **settings)).conflict:
        wished = wished - {next(w.target for w in result.conflict.wishes if w.target in wished)}
    return result


def merges_fixed_first(row):
    """Filippova and Strube: equal words and likely references merge before anything is solved."""
    engine = load_engine()
    graph = build_graph(engine.parser.parse_all(row["sources"]), engine.vectors.of, NO_CHOICES)
    merges = [arc for arc in graph.arcs if arc.kind is ArcKind.MERGE]
    fixed = {
        arc.key
        for arc in merges
        if arc.head.head.lemma == arc.dependent.head.lemma
        or arc.features.get("merge:coreference", -9) > -0.7
    }
    return without_clashes(row, fixed, "pins", forbids={arc.key for arc in merges} - fixed)


def with_keep_marks(row):
    """The paper's setting: the writer's words are marked Keep, and the length is theirs."""
    reference = row["references"][0]
    *sources, written = load_engine().parser.parse_all([*row["sources"], reference])
    marks = {
        unit.span
        for unit in align(build_forest(sources), written).values()
        if unit.head.pos in {"NOUN", "PROPN", "VERB", "ADJ", "NUM"}
    }
    return without_clashes(row, marks, "keep", max_words=len(reference.split()))


def targets(data, flags):
    for file in (data.parent / "cases" / "fusion.jsonl", *corpora(data, "wikisplit", "union")):
        measure(data, "splice", file, splice)
        measure(data, "shipped", file, fused)
    measure(data, "common facts", *corpora(data, "pyramid"), partial(fused, common=True), "--all")
    measure(data, "first source", *corpora(data, "pyramid"), lambda row: row["sources"][0], "--all")


def ablations(data, flags):
    engine = load_engine()
    systems = {
        "shipped": fused,
        "hand-set weights": partial(fused, engine=replace(engine, weights=HAND_SET)),
        "merges fixed first": merges_fixed_first,
        "no language model": partial(fused, engine=replace(engine, language_model=None)),
    }
    for file in corpora(data, "wikisplit", "union"):
        for name, system in systems.items():
            measure(data, name, file, system, *flags)


def marks(data, flags):
    for file in corpora(data, "onestop", "poc"):
        for name, system in {
            "splice": splice,
            "shipped": fused,
            "Keep marks": with_keep_marks,
        }.items():
            measure(data, name, file, system, "--all")


def reach(data, flags):
    """How often any of the first 20 trees can be worded as the writer did."""
    engine = load_engine()

    def nearest(row):
        graph = build_graph(engine.parser.parse_all(row["sources"]), engine.vectors.of, NO_CHOICES)
        drafts = find_drafts(graph, score_graph(graph, NO_CHOICES, engine.weights), NO_CHOICES, 20)
        return max(
            (d.wording.text for d in drafts),
            key=partial(similarity, reference=row["references"][0]),
        )

    for file in corpora(data, "wikisplit", "union"):
        measure(data, "nearest reachable", file, nearest, *flags)


def speed(data, flags):
    """Neighbouring sentences of the articles, which must also come back untouched."""
    engine, times, changed, total = load_engine(), [], 0, 0
    for article in sorted((data / "articles").glob("*.txt")):
        text = article.read_text("utf-8")
        sentences = engine.parser.parse_all(text[start:end] for start, end in split_sentences(text))
        for number, sentence in enumerate(sentences):
            graph = build_graph([sentence], engine.vectors.of, NO_CHOICES)
            (draft,) = find_drafts(
                graph, score_graph(graph, NO_CHOICES, engine.weights), NO_CHOICES, 1
            )
            changed, total = changed + (draft.wording.text != sentence.text), total + 1
            if number % 3 == 1:
                graph = build_graph(
                    sentences[number - 1 : number + 1], engine.vectors.of, NO_CHOICES
                )
                scores, started = (
                    score_graph(graph, NO_CHOICES, engine.weights),
                    time.process_time(),
                )
                program = search.build(graph, NO_CHOICES)
                search.maximise(program, scores)
                search.solve(program)
                times.append(1000 * (time.process_time() - started))
    p95 = statistics.quantiles(times, n=20)[-1]
    print(f"untouched: {changed} of {total} sentences changed")
    median = statistics.median(times)
    print(f"build and solve, {len(times)} pairs: median {median:.0f} ms, p95 {p95:.0f} ms of CPU")


def corpora(data, *names):
    return [data / "fusion" / f"{name}.dev.jsonl" for name in names]


def main():
    parts = {part.__name__: part for part in (targets, ablations, marks, reach, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--rows", default="150", help="rows of each file for ablations and reach")
    arguments = parser.parse_intermixed_args()
    for name in arguments.parts or parts:
        parts[name](arguments.data.resolve(), ("--limit", arguments.rows))
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
