"""Findings in published articles: python tests/benchmarks/proofing.py DATA PART [options]

    noise FOLDER         how many there are. Writes sheet.txt, for a blind reader, and key.json
    tally FOLDER MARKS   how many the reader would act on
    slips                how many of 200 seeded slips are found

The articles are BASIL's and OneStopEnglish's, from dev. The rules were tuned on train (--tuning).
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

import slips

from copyfuse.checks.checker import Checker
from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import body_sentences
from copyfuse.engine import load_engine
from copyfuse.training.corpora import read_rows

INSTRUCTIONS = """\
You are a chief sub-editor with no style book but consistency. Under each story are queries on its
copy, in no order. The words in question are between ⟦ and ⟧. For each query write a line: its code,
then A or N.
  A  worth acting on: you would change the copy for it, in the way offered or another, or check it
     with the writer
  N  noise: it is mistaken, or you would leave the copy as it is
"""
CONTEXT = 120  # characters


def articles(data, split, count, seed):
    """Half from each corpus, and one from any event."""
    chance = random.Random(seed)
    events = read_rows(data / "ordering" / f"basil.{split}.jsonl")
    american = [chance.choice(event["documents"]) for event in events]
    british = read_rows(data / "ordering" / f"onestop.{split}.jsonl")
    rows = [row for pool in (american, british) for row in chance.sample(pool, count // 2)]
    return [in_paragraphs(row["sentences"]) for row in rows]


def in_paragraphs(sentences):
    """The corpora have none, so one begins after two sentences, unless a quotation runs on."""
    paragraphs = [[]]
    for sentence in sentences:
        text = " ".join(paragraphs[-1])
        is_open = text.count("“") > text.count("”") or text.count('"') % 2
        if sentence.startswith(("“", '"')) if is_open else len(paragraphs[-1]) > 1:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return "\n\n".join(map(" ".join, paragraphs))


def shown(text, start, end):
    marked = f"{text[:start][-CONTEXT:]}⟦{text[start:end]}⟧{text[end:][:CONTEXT]}"
    return "…" + " ¶ ".join(marked.split("\n\n")) + "…"


def noise(checker, texts, options):
    chance, started = random.Random(0), time.process_time()
    codes = iter(chance.sample(range(1000, 10_000), 9000))
    sheet, key = [INSTRUCTIONS], {}
    for number, text in enumerate(texts, 1):
        found = checker.findings(text)
        sheet += [f"=== STORY {number}\n\n{text}\n\n--- QUERIES\n"] * bool(found)
        for each in chance.sample(found, len(found)):
            code, fix = f"q{next(codes)}", each.fix
            key[code] = each.rule
            sheet.append(f"{code}  {each.message}\n    {shown(text, each.start, each.end)}")
            if isinstance(fix, Replacement):
                sheet[-1] += f"\n    Offered: «{fix.text}» for «{text[fix.start : fix.end]}»"
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "sheet.txt").write_text("\n".join(sheet) + "\n", "utf-8")
    (options.folder / "key.json").write_text(json.dumps(key), "utf-8")
    thousands = sum(len(text.split()) for text in texts) / 1000
    print(
        f"{len(key)} findings in {thousands * 1000:.0f} words: {len(key) / thousands:.1f} per 1,000"
    )
    print(f"{(time.process_time() - started) / thousands:.1f} s of CPU per 1,000 words")
    print(dict(Counter(key.values()).most_common()))


def tally(options):
    key = json.loads((options.folder / "key.json").read_text("utf-8"))
    lines = options.marks.read_text("utf-8").splitlines()
    marks = dict(line.split()[:2] for line in lines if line.strip())
    worthy = Counter(rule for code, rule in key.items() if marks[code] == "A")
    for rule, count in Counter(key.values()).most_common():
        print(f"{rule}: {worthy[rule]} of {count}")
    print(f"worth acting on: {worthy.total()} of {len(key)} ({worthy.total() / len(key):.0%})")


def seeded(checker, texts, options):
    """A slip is found if a finding marks it, and that finding was not there without it."""
    made, found, mended = Counter(), Counter(), 0

    def sentences(text):
        return [place[:2] for place in body_sentences(text, None)]

    for text, (damaged, places) in zip(
        texts, slips.seeded(texts, sentences, options.seed), strict=True
    ):
        old = {finding.identity for finding in checker.findings(text)}
        new = [finding for finding in checker.findings(damaged) if finding.identity not in old]
        for kind, start, end, meant in places:
            hits = [f for f in new if f.start < end and start < f.end]
            fixed = (f.fix.applied_to(damaged) for f in hits if isinstance(f.fix, Replacement))
            made[kind] += 1
            found[kind] += bool(hits)
            mended += damaged[:start] + meant + damaged[end:] in fixed
            if options.verbose and not hits:
                print(f"  missed {kind}, for “{meant}”: {shown(damaged, start, end)}")
    for kind, count in made.most_common():
        print(f"{kind}: {found[kind]} of {count}")
    print(f"found: {found.total()} of {made.total()} ({found.total() / made.total():.1%})")
    print(f"the first fix restores the published words: {mended}")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("part", choices=["noise", "tally", "slips"])
    arguments.add_argument("folder", type=Path, nargs="?", default=Path("build/proofing"))
    arguments.add_argument("marks", type=Path, nargs="?")
    arguments.add_argument("--tuning", action="store_true")
    arguments.add_argument("--count", type=int, default=32, help="articles")
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("-v", "--verbose", action="store_true")
    given = arguments.parse_args()
    if given.part == "tally":
        tally(given)
    else:
        engine = load_engine()
        loaded = Checker(engine.parser, engine.language_model, critic=engine.critic)
        drawn = articles(given.data, "train" if given.tuning else "dev", given.count, given.seed)
        {"noise": noise, "slips": seeded}[given.part](loaded, drawn, given)
