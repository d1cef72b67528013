"""Does Copyfuse pick up a steady taste from 30 accepted edits, and keep its guards?

    python tests/benchmarks/simulated_editor.py DATA [--cases FOLDER] [--keep FOLDER]

A simulated editor fuses neighbouring news sentences, accepts the first wording in the style they
like, and asks Copyfuse to learn after every ten. A taste applies where the shipped weights offer,
without a warning, both a wording in that style and one in the style that the editor dislikes.
New cases come from stories that the editor never saw.
"""

import argparse
import re
import sys
import tempfile
import time
import zlib
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from copyfuse import api
from copyfuse.engine import load_engine
from copyfuse.fusion import fuse_sentences
from copyfuse.graph.build import build_graph
from copyfuse.graph.choices import NO_CHOICES
from copyfuse.learning.corpora import read_rows
from copyfuse.learning.house.shelf import Shelf
from editors import TASTES, edit_story, teach

EDITS, SITTING = 30, 10
_FOLLOWS_ON = re.compile(
    r"(He|She|It|They|The \w+|(M[rs]s?\.? )?[A-Z]\w+) (\w+ed|is|was|are|has|\w+s) "
)


def news_pairs(data):
    """Each pair with its story, in a fixed order that mixes the stories."""
    found = {}
    for split in ("train", "dev"):
        for row in read_rows(data / "fusion" / f"onestop.{split}.jsonl"):
            found[tuple(row["sources"])] = re.sub(r"(-(ele|int|adv))+-\d+$", "", row["id"])
        for corpus in ("basil", "ecb", "onestop"):
            for row in read_rows(data / "ordering" / f"{corpus}.{split}.jsonl"):
                for article in row.get("documents", [row]):
                    found |= dict.fromkeys(pairwise(article["sentences"]), row["id"])
    plain = {
        pair: story
        for pair, story in found.items()
        if len(pair) == 2
        and _FOLLOWS_ON.match(pair[1])
        and all(text.endswith(".") and not re.search(r'["“”]', text) for text in pair)
        and len(" ".join(pair).split()) <= 50
    }
    return sorted(plain.items(), key=lambda entry: zlib.crc32(" ".join(entry[0]).encode()))


def passes(case, result):
    if case.get("expect") == "flag":
        return bool(result.warnings)
    fits = len(result.text.split()) <= case.get("max_words", 999)
    found = {p: re.search(p, result.text, re.IGNORECASE) for p in case["must"] + case["must_not"]}
    return fits and all(map(found.get, case["must"])) and not any(map(found.get, case["must_not"]))


def cases_passed(folder, engine):
    passed = set()
    for case in read_rows(folder / "fusion.jsonl") + read_rows(folder / "compression.jsonl"):
        if "sources" in case:
            result = api.fuse(case["sources"], engine=engine)
        else:
            result = api.shorten(case["source"], max_words=case["max_words"], engine=engine)
        if passes(case, result):
            passed.add(case["id"])
    return passed


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--cases", type=Path, help="the acceptance cases")
    options.add_argument("--keep", type=Path, help="save the profiles here")
    options.add_argument("--new", type=int, default=60, help="how many new cases at most")
    options.add_argument("--taste", action="append", choices=TASTES)
    options.add_argument("-v", "--verbose", action="store_true", help="print each new case")
    args = options.parse_args()
    engine, pairs = load_engine(), news_pairs(args.data)
    parsed = cache(engine.parser.parse_all)

    @cache
    def possible(pair):
        return {a.label for a in build_graph(parsed(pair), engine.parser.vector, NO_CHOICES).arcs}

    @cache
    def shipped(pair):
        return fuse_sentences(engine, parsed(pair)).versions

    def cases(taste, unseen):
        for pair, story in pairs:
            if (
                (zlib.crc32(story.encode()) % 5 >= 3) == unseen
                and taste.may_apply(pair, possible)
                and taste.applies(shipped(pair))
            ):
                yield pair

    guards = cases_passed(args.cases, engine) if args.cases else set()
    with tempfile.TemporaryDirectory() as scratch:
        shelf = Shelf(args.keep or scratch)
        for name in args.taste or TASTES:
            taste, styled, seconds = TASTES[name], engine, 0.0
            shelf.save(replace(shelf.load("Standard"), name=name))
            work = list(islice(cases(taste, unseen=False), EDITS))
            for start in range(0, len(work), SITTING):
                session = edit_story(styled, work[start : start + SITTING], taste)
                began = time.perf_counter()
                styled = teach(shelf, name, session, styled)
                seconds += time.perf_counter() - began
            new = list(islice(cases(taste, unseen=True), args.new))
            firsts = [fuse_sentences(styled, parsed(pair)).best for pair in new]
            before = sum(taste.likes(shipped(pair)[0]) for pair in new)
            after = sum(map(taste.likes, firsts))
            print(
                f"{name}: {len(work)} edits, {len(shelf.load(name).lessons)} lessons in "
                f"{seconds:.1f} s. Of {len(new)} new cases, {before} ({before / len(new):.0%}) "
                f"matched before and {after} ({after / len(new):.0%}) after.",
                flush=True,
            )
            for pair, first in zip(new, firsts, strict=True) if args.verbose else ():
                print(f"  {'+' if taste.likes(first) else '-'} {first.text}")
                if not taste.likes(first):
                    liked = next(v for v in shipped(pair) if taste.likes(v) and not v.warnings)
                    marks = [
                        mark
                        for arc in liked.solution.arcs
                        for mark, value in arc.features.items()
                        if value and ":" not in mark
                    ]
                    print(f"      not {marks}: {liked.text}")
            if args.cases:
                lost = sorted(guards - cases_passed(args.cases, styled))
                print(f"  Of {len(guards)} cases passed before, lost: {lost or 'none'}", flush=True)


if __name__ == "__main__":
    main()
