"""Whole stories for a blind reading: python tests/benchmarks/whole_stories.py DATA PART [options]

    answers           each story's suggestions, and the story cut by a quarter, as JSON lines
    sheet A B         two systems' answers, shuffled and unnamed
    tally A B MARKS   the figures for each

Stories of 250 to 1,000 words are drawn equally from BASIL, ECB+ and OneStopEnglish dev.
"""

import argparse
import hashlib
import json
import random
import time
from collections import Counter
from pathlib import Path

SUGGESTIONS = """\
You are a chief sub-editor. Under each story are edits that a tool suggests, in no order. For
each, write a line: its code, A if you would accept it as it stands or R if not, and M if it
changes the meaning (else -).
"""
CUTS = """\
You are a chief sub-editor with a libel lawyer at your elbow. Under each story are versions of it
cut by a quarter. For each, write a line: its code, P if it is printable as it stands or N if not,
and its faults (or -):
  M  misleads: says or implies what the story does not
  L  loses the main news
  A  keeps an allegation and drops the answer to it
  G  a garbled sentence, or a reference left dangling
"""


def read(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def drawn(data, split, seed, count):
    dice, pools = random.Random(seed), []
    for name in (f"basil.{split}", f"ecb.{split}", "onestop.dev"):
        rows = read(data / "ordering" / f"{name}.jsonl")
        stories = (one["sentences"] for row in rows for one in row.get("documents", [row]))
        fitting = [s for s in stories if 250 <= len(" ".join(s).split()) <= 1000]
        pools.append(dice.sample(fitting, len(fitting)))
    stories = [story for three in zip(*pools, strict=False) for story in three][:count]
    return list(map(in_paragraphs, stories))


def in_paragraphs(sentences):
    """The corpora have none. As online, each sentence is one, unless a quotation runs on."""
    text = ""
    for sentence in sentences:
        last = text.rpartition("\n")[2]
        is_open = last.count("“") > last.count("”") or last.count('"') % 2
        text += (" " if is_open else "\n\n") + sentence
    return text.strip()


def answers(options):
    from copyfuse.engine import load_engine
    from copyfuse.formats.documents import document_from_text
    from copyfuse.suggestions.analyser import Analyser
    from copyfuse.suggestions.story_cut import cut_story
    from copyfuse.suggestions.suggestion import apply_suggestions

    analyser = Analyser(load_engine())
    stories = drawn(options.data, options.split, options.seed, options.count)
    for number, text in enumerate(stories):
        document, started = document_from_text(text), time.process_time()
        edits = [
            {"kind": s.kind, "old": " ".join(s.sources), "new": s.text, "confident": s.confident}
            for s in analyser.suggestions(document)
        ]
        row = {"story": text, "edits": edits, "seconds": time.process_time() - started}
        if 3 * number < 2 * options.count:
            cut = cut_story(analyser, document, round(0.75 * len(text.split())))
            whole = sum(edit.saved for edit in cut.suggestions if edit.kind == "deletion")
            row |= {"cut": apply_suggestions(text, cut.suggestions), "fits": cut.fits}
            row |= {"saved": cut.before - cut.words, "in whole sentences": whole}
        print(json.dumps(row, ensure_ascii=False), flush=True)


def code(*texts):
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:5]


def sheet(options):
    print(CUTS if options.cuts else SUGGESTIONS)
    for rows in zip(*map(read, options.files), strict=True):
        if options.cuts:
            shown = {f"{code(r['cut'])}: {' '.join(r['cut'].split())}" for r in rows if "cut" in r}
        else:
            edits = (edit for row in rows for edit in row["edits"])
            shown = {f"{code(e['old'], e['new'])}: {e['old']}\n    => {e['new']}" for e in edits}
        if shown:
            print(f"STORY: {' '.join(rows[0]['story'].split())}", *sorted(shown), "", sep="\n  ")


def marks_by_code(path):
    """Whatever follows a # is the reader's note."""
    lines = (line.partition("#")[0].split() for line in path.read_text("utf-8").splitlines())
    return {line[0].rstrip(":"): "".join(line[1:]) for line in lines if line}


def tally(options):
    *systems, marks = options.files
    given = marks_by_code(marks)
    for path in systems:
        found = Counter()
        for row in read(path):
            if options.cuts and "cut" in row:
                found.update(["stories", *given[code(row["cut"])].replace("-", "")])
                found.update({name: row[name] for name in ("fits", "saved", "in whole sentences")})
            elif not options.cuts:
                found.update(words=len(row["story"].split()), seconds=round(row["seconds"]))
                for edit in row["edits"]:
                    mark = given[code(edit["old"], edit["new"])].replace("-", "")
                    found.update(["suggestions", edit["kind"], *mark])
                    found.update(
                        ["confident", *(f"confident {m}" for m in mark)] * edit["confident"]
                    )
                    found[f"{edit['kind']} A"] += "A" in mark
        print(path.stem, dict(sorted(found.items())))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (answers, sheet, tally)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--cuts", action="store_true", help="the cut stories, not the suggestions")
    parser.add_argument("--split", default="train")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=30)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
