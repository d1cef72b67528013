"""Time the shortening of real sentences to 70% of their length.

python tests/benchmarks/shortening_speed.py DATA [--rows N]

"Solve" runs from the parse to the best wording: graph, features, program, search and writing.
"Five versions" adds the alternatives. Neither counts the parser or the language model.
Sentences of 100 words are rare, so those are made of real ones joined with "and".
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.scoring.cut_scores import joint_scores, path_features
from copyfuse.editing.shorten import read, shorten_sentences
from copyfuse.editing.versions import find_drafts
from copyfuse.engine import load_engine
from copyfuse.text.wording import count_words
from copyfuse.training.corpora import compression_pairs


def solve(engine, sentences, choices):
    reading = read(engine, sentences, choices)
    scores = joint_scores(reading, path_features(reading), engine.weights)
    find_drafts(reading.graph, scores, choices, 1)


def joined(texts, words):
    parts = []
    for text in texts:
        parts.append(text.rstrip("."))
        if (size := count_words(", and ".join(parts))) >= 0.95 * words:
            if size <= 1.1 * words:
                yield ", and ".join(parts) + "."
            parts = []


def measure(title, engine, passages):
    for name, work in (("solve", solve), ("five versions", shorten_sentences)):
        cpu, wall = [], []
        for passage in passages:
            sentences = engine.parser.parse_all(passage)
            choices = Choices(max_words=int(0.7 * sum(map(count_words, passage))))
            started = time.process_time(), time.perf_counter()
            work(engine, sentences, choices)
            cpu.append(time.process_time() - started[0])
            wall.append(time.perf_counter() - started[1])
        figures = (
            f"{1000 * np.percentile(times, p):.0f}" for times in (cpu, wall) for p in (50, 95)
        )
        print(f"| {title} | {len(passages)} | {name} |", " | ".join(figures), "|", flush=True)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--rows", type=int, default=40)
    given = arguments.parse_args()
    engine = replace(load_engine(), language_model=None)
    pairs = compression_pairs(given.data / "compression" / "google.train.jsonl")
    texts = [source for source, _ in pairs if '"' not in source]
    forty = [[text] for text in texts if 38 <= count_words(text) <= 44]
    solve(engine, engine.parser.parse_all(texts[:3]), Choices(max_words=50))  # loads the tables
    print("| Text | Rows | Work | CPU p50 ms | CPU p95 | Wall p50 | Wall p95 |")
    print("| --- " * 7 + "|")
    measure("40 words", engine, forty[: given.rows])
    measure("100 words", engine, [[text] for text in joined(texts, 100)][: given.rows // 2])
    measure("20 sentences", engine, [texts[at : at + 20] for at in (0, 20, 40)])


if __name__ == "__main__":
    main()
