"""Shortening's figures: python tests/benchmarks/shortening.py DATA PART [options]

    cases       the acceptance cases
    speed       a first cut of 40 words from cold text, and moves of the slider after its ladder
    methods     word F1 and the share over the limit, each sentence cut to its reference's length

The cases are taken from cases/ beside DATA.
"""

import argparse
import random
import re
import statistics
import time
from collections import Counter
from pathlib import Path

import copyfuse
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.ladder import rungs
from copyfuse.editing.shorten import Method, shorten_sentences
from copyfuse.engine import load_engine
from copyfuse.text.wording import count_words
from copyfuse.training.corpora import compression_pairs, read_rows


def cases(engine, options):
    rows, passed = read_rows(options.data.parent / "cases" / "compression.jsonl"), 0
    for row in rows:
        text = copyfuse.shorten(row["source"], max_words=row["max_words"], engine=engine).text
        faults = [p for p in row["must"] if not re.search(p, text, re.I)]
        faults += [p for p in row["must_not"] if re.search(p, text, re.I)]
        faults += ["over the limit"] * (count_words(text) > row["max_words"])
        passed += not faults
        if faults:
            print(row["id"], text, faults, sep="\n    ")
    print(f"{passed} of {len(rows)} pass")


def speed(engine, options):
    events = read_rows(options.data / "ordering" / "basil.train.jsonl")
    texts = [text for event in events for one in event["documents"] for text in one["sentences"]]
    texts = [text for text in texts if 38 <= count_words(text) <= 42 and "“" not in text]
    times = {"first cut": [], "whole ladder": [], "move": [], "move before the ladder": []}

    def timed(what, work, *arguments):
        started = time.perf_counter()
        work(*arguments)
        times[what].append(time.perf_counter() - started)

    def cut(text, choices):
        shorten_sentences(engine, engine.parser.parse_all([text]), choices)

    copyfuse.shorten("The big fair opened on Monday.", max_words=3, engine=engine)
    for text in random.Random(options.seed).sample(texts, options.count or 12):
        timed("first cut", cut, text, Choices(max_words=28))
        sentences, ladder = engine.parser.parse_all([text]), rungs([text], Choices(max_words=28))
        for what in ("move before the ladder", "move"):
            for choices in ladder[1:]:
                timed(what, shorten_sentences, engine, sentences, choices)
        times["whole ladder"].append(sum(times["move before the ladder"][1 - len(ladder) :]))
    for what, found in times.items():
        p95 = statistics.quantiles(found, n=20, method="inclusive")[-1]
        print(f"{what}: median {statistics.median(found):.3f} s, p95 {p95:.3f} s")


def word_f1(one, other):
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (one, other))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def methods(engine, options):
    print("| Corpus | Rows | Method | Word F1 | Over the limit |", "| --- " * 5 + "|", sep="\n")
    for corpus in ("written", "google"):
        pairs = compression_pairs(options.data / "compression" / f"{corpus}.dev.jsonl")
        pairs, found = pairs[: options.count], {method: [] for method in Method}
        for source, reference in pairs:
            sentences, limit = engine.parser.parse_all([source]), count_words(reference)
            for method, scores in found.items():
                text = shorten_sentences(
                    engine, sentences, Choices(max_words=limit), method=method
                ).text
                scores.append((word_f1(text, reference), count_words(text) > limit))
        for method, scores in found.items():
            f1, over = (100 * statistics.fmean(column) for column in zip(*scores, strict=True))
            print(
                f"| {corpus}.dev | {len(pairs)} | `{method}` | {f1:.1f} | {over:.0f}% |", flush=True
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cases, speed, methods)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    parts[arguments.part](load_engine(), arguments)
