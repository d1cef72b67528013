"""Train a profile on an archive: python tests/benchmarks/house_training.py DATA CORPUS... [options]

Each CORPUS, such as fusion/onestop, stands in for a desk's mined pairs. Its train rows are given
to the trainer, which holds some aside. Its dev rows are a second check that the trainer never saw.
"""

import argparse
import re
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from simulated_editor import cases_passed

from copyfuse.api import engine_for
from copyfuse.learning.house.describing import preferences
from copyfuse.learning.house.examples import is_learnable, read_pairs
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.learning.house.training import first_version, train
from copyfuse.learning.resemblance import similarity
from copyfuse.training.corpora import read_rows


def pairs_in(path):
    """OneStopEnglish names a row's story only in its id."""
    stories = [
        r.get("doc") or re.sub(r"(-(ele|int|adv))+-\d+$", "", r["id"]) for r in read_rows(path)
    ]
    return [replace(p, story=story) for p, story in zip(read_pairs(path), stories, strict=True)]


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("corpora", nargs="+")
    options.add_argument("--cases", type=Path, help="the acceptance cases")
    options.add_argument("--keep", type=Path, help="save the profile here")
    options.add_argument("-v", "--verbose", action="store_true", help="print what changed on dev")
    args = options.parse_args()
    engine, profile, beats = engine_for(None), Profile("Archive"), [time.perf_counter()]
    pairs, unseen = (
        [pair for name in args.corpora for pair in pairs_in(args.data / f"{name}.{split}.jsonl")]
        for split in ("train", "dev")
    )
    training = train(profile, pairs, engine, lambda *_: beats.append(time.perf_counter()))
    profile = training.applied_to(profile)
    print(f"{len(pairs)} pairs in {time.perf_counter() - beats[0]:.0f} s.", end=" ")
    print(f"Longest wait for a cancel: {max(b - a for a, b in pairwise(beats[1:])):.2f} s")
    print(
        *(trial.summary for trial in training.trials), *preferences(profile), sep="\n", flush=True
    )
    if args.keep:
        Shelf(args.keep).save(profile)
    styled, scores = engine_for(profile), {}
    for pair in filter(is_learnable, unseen):
        parsed = replace(pair, sentences=tuple(engine.parser.parse_all(pair.sources)))
        texts = [first_version(parsed, each) for each in (engine, styled)]
        scores.setdefault(pair.task, []).append([similarity(text, pair.written) for text in texts])
        if args.verbose and texts[0] != texts[1]:
            print(f"  source {' '.join(pair.sources)}\n  before {texts[0]}\n  after  {texts[1]}\n")
    for task, rows in scores.items():
        before, after = map(fmean, zip(*rows, strict=True))
        print(f"{task}, {len(rows)} dev rows: {before:.1%} before, {after:.1%} after")
    if args.cases:
        lost = cases_passed(args.cases, engine) - cases_passed(args.cases, styled)
        print(f"Cases lost: {sorted(lost) or 'none'}")


if __name__ == "__main__":
    main()
