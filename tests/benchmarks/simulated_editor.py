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

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from copyfuse import api
from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.scoring.scores import plan_candidate
from copyfuse.engine import load_engine
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.session.state import Session
from copyfuse.training.corpora import read_rows
from editors import TASTES, edit_story, teach

EDITS, SITTING = 30, 10
_CUTTER = "keeps the day"
_DAY = re.compile(r"\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b")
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


def keeps_the_day(engine, pairs, shelf, count):
    """A taste in shortening: the day of the week stays, where the shipped weights may cut it."""

    def cut(text, engine):
        return api.shorten(text, max_words=len(text.split()) - 5, engine=engine).versions

    def cases(unseen):
        for text, story in {t: story for pair, story in pairs for t in pair}.items():
            if is_unseen(story) == unseen and len(text.split()) > 14 and _DAY.search(text):
                kept = {bool(_DAY.search(v.text)) for v in cut(text, engine) if not v.warnings}
                if len(kept) == 2:
                    yield text

    session = Session()
    for number, text in enumerate(islice(cases(unseen=False), EDITS)):
        liked = next(v.text for v in cut(text, engine) if _DAY.search(v.text) and not v.warnings)
        session.drafts[number] = Draft(number, (text,), DraftKind.SHORTENING, accepted=liked)
    styled, new = teach(shelf, _CUTTER, session, engine), list(islice(cases(unseen=True), count))
    before, after = (
        sum(bool(_DAY.search(cut(t, e)[0].text)) for t in new) for e in (engine, styled)
    )
    print(f"{_CUTTER}: {len(session.drafts)} edits. {verdict(len(new), before, after)}")
    return styled


def is_unseen(story):
    return zlib.crc32(story.encode()) % 5 >= 3


def verdict(count, before, after):
    return (
        f"Of {count} new cases, {before} ({before / count:.0%}) matched before "
        f"and {after} ({after / count:.0%}) after."
    )


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--cases", type=Path, help="the acceptance cases")
    options.add_argument("--keep", type=Path, help="save the profiles here")
    options.add_argument("--new", type=int, default=60, help="how many new cases at most")
    options.add_argument("--taste", action="append", choices=[*TASTES, _CUTTER])
    options.add_argument("-v", "--verbose", action="store_true", help="print each new case")
    args = options.parse_args()
    engine, pairs = load_engine(), news_pairs(args.data)
    parsed = cache(engine.parser.parse_all)

    @cache
    def possible(pair):
        """By grammar alone, which spares the drafter the pairs that offer no choice."""
        plans = planner_for(replace(engine, drafter=None), parsed(pair), ()).plans()
        return {join.label for plan in plans for join in plan.joins}

    @cache
    def shipped(pair):
        return fuse_sentences(engine, parsed(pair)).versions

    def cases(taste, unseen):
        for pair, story in pairs:
            if (
                is_unseen(story) == unseen
                and taste.may_apply(pair, possible)
                and taste.applies(shipped(pair))
            ):
                yield pair

    guards = cases_passed(args.cases, engine) if args.cases else set()

    def check_guards(styled):
        if args.cases:
            lost = sorted(guards - cases_passed(args.cases, styled))
            print(f"  Of {len(guards)} cases passed before, lost: {lost or 'none'}", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        shelf = Shelf(args.keep or scratch)
        for name in args.taste or [*TASTES, _CUTTER]:
            shelf.save(Profile(name))
            if name == _CUTTER:
                check_guards(keeps_the_day(engine, pairs, shelf, args.new))
                continue
            taste, styled, seconds = TASTES[name], engine, 0.0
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
                f"{seconds:.1f} s. {verdict(len(new), before, after)}",
                flush=True,
            )
            for pair, first in zip(new, firsts, strict=True) if args.verbose else ():
                print(f"  {'+' if taste.likes(first) else '-'} {first.text}")
                if not taste.likes(first):
                    liked = next(v for v in shipped(pair) if taste.likes(v) and not v.warnings)
                    (plan,) = liked.solution.plans
                    favour = styled.weights.favour(plan_candidate(plan))
                    print(f"      not, though favoured by {favour:.1f}: {liked.text}")
            check_guards(styled)


if __name__ == "__main__":
    main()
