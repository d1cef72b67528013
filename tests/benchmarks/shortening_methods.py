"""Compare the ways to shorten, with the shipped weights and with each corpus's own.

python tests/benchmarks/shortening_methods.py DATA [--rows N] [--train-rows N] [--corpora ...]

Each sentence is cut to its reference's length. Relation F1 compares the parses of the two texts.
Weights trained here are measured and thrown away: these corpora may not be shipped.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

from copyfuse import api
from copyfuse.editing.graph.choices import Choices, Wish
from copyfuse.editing.scoring.cut_priors import CUT_PRIORS
from copyfuse.editing.scoring.cut_scores import joint_scores
from copyfuse.editing.scoring.jumps import Jump
from copyfuse.editing.shorten import Method
from copyfuse.editing.solving import search
from copyfuse.editing.solving.program import Program
from copyfuse.editing.solving.wishes import obey
from copyfuse.editing.versions import find_drafts, shortest_drafts
from copyfuse.engine import load_engine
from copyfuse.learning.deletions import Deletion, deletions
from copyfuse.text.wording import count_words
from copyfuse.training.compression import best_tree, train_joint, train_tagger, train_tree
from copyfuse.training.corpora import compression_pairs
from copyfuse.weights import Weights

WINDOW = 12
RATE = 0.03


def without_path(example):
    return replace(example, path={})


def without_tree(example):
    """Words and their path alone: no arcs, and so no grammar and no guards."""
    reading = example.reading
    forest = reading.forest
    path = {}
    for units in map(forest.phrase, forest.tops):
        for start, first in enumerate(units):
            for last in [*units[start : start + WINDOW], units[-1]]:
                path[first, last] = Jump(forest, first, last).features()
    graph = replace(reading.graph, arcs=(), echoes={})
    return Deletion(replace(reading, graph=graph), example.kept, path)


def best_path(example, scores):
    program = Program(example.reading.graph, Choices())
    obey(program, Wish("max_words", example.reading.choices.max_words))
    search.maximise(program, replace(scores, cuts={}))
    return search.solve(program)


def by_method(method, engine, source, reference):
    return api.shorten(source, max_words=count_words(reference), method=method, engine=engine).text


def by_part(strip, engine, source, reference):
    """The solver's own first answer, with no language model to rank wordings."""
    example = next(deletions([(source, reference)], engine), None)
    if example is None:
        return source
    example = strip(example)
    graph, choices = example.reading.graph, example.reading.choices
    scores = joint_scores(example.reading, example.path, engine.weights)
    if strip is without_tree:
        spoken = best_path(example, scores).spoken
        return " ".join(unit.text for unit in graph.units if unit in spoken)
    found = find_drafts(graph, scores, choices, 1) or shortest_drafts(graph, scores, choices)
    return found[0].wording.text


def f1(ours, theirs):
    total = ours.total() + theirs.total()
    return 2 * (ours & theirs).total() / total if total else 1.0


def ngrams(text, n):
    words = re.findall(r"\w+", text.lower())
    return Counter(zip(*(words[at:] for at in range(n)), strict=False))


def relations(parser, text):
    sentence = parser.parse(text if text.strip() else ".")
    words = (word for word in sentence.words if not word.is_mark)
    return Counter((sentence.parent(word).norm, word.label, word.norm) for word in words)


def report(title, shorten, engine, pairs):
    rows = []
    for source, reference in pairs:
        text = shorten(engine, source, reference)
        row = [f1(ngrams(text, n), ngrams(reference, n)) for n in range(1, 5)]
        row.append(f1(relations(engine.parser, text), relations(engine.parser, reference)))
        rows.append([*row, count_words(text) / count_words(source)])
    figures = (f"{100 * fmean(column):.1f}" for column in zip(*rows, strict=True))
    print("|", " | ".join([*title, *figures]), "|", flush=True)


def compare(engine, folder, corpus, rows, train_rows):
    def spread(split, count):
        pairs = compression_pairs(folder / "compression" / f"{corpus}.{split}.jsonl")
        count = min(count or len(pairs), len(pairs))
        return [pairs[at * len(pairs) // count] for at in range(count)]

    def trained(start, strip=lambda example: example, decode=best_tree):
        learned = train_joint([strip(example) for example in examples], start, RATE, decode)
        return replace(engine, weights=start | Weights(learned))

    dev, examples = spread("dev", rows), list(deletions(spread("train", train_rows), engine))
    own = trained(CUT_PRIORS | Weights(train_tagger(examples) | train_tree(examples)))
    parts = {
        "joint, solver alone": (lambda example: example, own),
        "tree only": (without_path, trained(CUT_PRIORS, without_path)),
        "sequence only": (without_tree, trained(CUT_PRIORS, without_tree, best_path)),
    }
    for weights, used in (("shipped", engine), ("own", own)):
        for method in Method:
            report((corpus, weights, f"`{method}`"), partial(by_method, method), used, dev)
        for name, (strip, fitted) in parts.items():
            used = engine if weights == "shipped" else fitted
            report((corpus, weights, name), partial(by_part, strip), used, dev)


def main(engine=None):
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--rows", type=int)
    arguments.add_argument("--train-rows", type=int)
    arguments.add_argument("--corpora", nargs="+", default=["written", "google", "broadcast"])
    given = arguments.parse_args()
    engine = engine or load_engine()
    print("| Corpus | Weights | Method | 1-gram | 2-gram | 3-gram | 4-gram | Relation | Length |")
    print("| --- " * 9 + "|")
    for corpus in given.corpora:
        compare(engine, given.data, corpus, given.rows, given.train_rows)
    print(f"CPU time: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
