"""Combined stories for a blind reading: python tests/benchmarks/combined_stories.py DATA PART ...

    answers           each event combined into 250 words, as JSON lines
    sheet A B         two systems' stories under their reports, shuffled and unnamed
    tally A B MARKS   the figures for each

Events are drawn equally from BASIL and ECB+ train. `answers` also runs on the first release.
"""

import argparse
import json
import random
from collections import Counter
from itertools import groupby
from pathlib import Path

from news_events import events, reports_of
from whole_stories import code, marks_by_code, read

from copyfuse.engine import load_engine
from copyfuse.reports.arrangement import Settings
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.draft import text_of

WORDS = 250
MOST_REPORTS = 4  # of an event, so that a reader can check a story against all of them
FULL_REPORT = range(120, 1000)  # words
OPENERS = {"a", "an", "the", "who", "which", "in", "at", "on", "of", "near", "after", "during"}

INSTRUCTIONS = """\
You are a chief sub-editor with a libel lawyer at your elbow. Each event has several reports, and
under them are stories of up to 250 words that were combined from those reports, in no order.
Read the reports, and then each story as a reader who has not seen them. For each story write a
line: its code, P if it is printable after light edits or N if not, and its faults (or -):
  F  says or implies something that the reports do not
  T  says a fact twice
  A  keeps an allegation and drops the answer that a report gave to it
  O  gives as current a figure, a state of affairs or a day that a later report has overtaken
  L  its lead lacks the main news
  G  a garbled sentence, or a reference left dangling
After a # you may quote the words at fault. A note in square brackets, which gives the figures of
reports that disagree, is for the editor and is no fault.
"""


def drawn(data, seed, count, spent=()):
    dice, pools = random.Random(seed), []
    for name in ("basil.train", "ecb.train"):
        found = []
        for event in events(data, name):
            full = [r for r in reports_of(event) if len(r.text.split()) in FULL_REPORT]
            found += [full[:MOST_REPORTS]] * (len(full) > 2)
        pools.append([each for each in dice.sample(found, len(found)) if each not in spent])
    return [reports for pair in zip(*pools, strict=False) for reports in pair][:count]


def sentences(draft):
    """The tokens of each, without the notes on figures. A theme may have several."""
    for passage in draft.sentences:
        tokens, is_in_a_note = [], False
        for token in passage.tokens:
            is_in_a_note = is_in_a_note or (token.text == "[" and not token.source)
            tokens += [token] * (not is_in_a_note)
            is_in_a_note = is_in_a_note and token.text != "]"
            if token.source and token.source.end == draft.sentence_at(token.source).end:
                yield tokens
                tokens = []
        yield tokens


def is_fused(tokens):
    """Whether two reports each give it more than a name and its title."""
    words = (token for token in tokens if token.source and token.text[0].isalnum())
    givers = set()
    for report, run in groupby(words, lambda token: token.source.report):
        texts = [token.text for token in run]
        if not texts[-1][0].isupper() or texts[0] in OPENERS:
            givers.add(report)
    return len(givers) > 1


def answers(options):
    spent = [each for seed in options.without for each in drawn(options.data, seed, options.count)]
    for reports in drawn(options.data, options.seed, options.count, spent):
        draft = Combiner(load_engine()).combine(reports, settings=Settings(max_words=WORDS))
        row = {
            "reports": [
                f"{r.name.upper()} ({r.date or 'undated'}): {' '.join(r.text.split())}"
                for r in reports
            ],
            "story": draft.text,
            "fused": [text_of(tokens) for tokens in sentences(draft) if is_fused(tokens)],
        }
        print(json.dumps(row, ensure_ascii=False), flush=True)


def sheet(options):
    print(INSTRUCTIONS)
    for number, rows in enumerate(zip(*map(read, options.files), strict=True), 1):
        shown = {f"{code(r['story'])}: {r['story']}".replace("\n\n", " ¶ ") for r in rows}
        print(f"=== EVENT {number}", *rows[0]["reports"], "STORIES", *sorted(shown), "", sep="\n\n")


def tally(options):
    *systems, marks = options.files
    given = marks_by_code(marks)
    for path in systems:
        found = Counter()
        for row in read(path):
            found.update(["stories", *given[code(row["story"])].replace("-", "")])
            found.update(fused=bool(row["fused"]), words=len(row["story"].split()))
        print(path.stem, dict(sorted(found.items())))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (answers, sheet, tally)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--without", type=int, nargs="*", default=(), help="seeds already studied")
    parser.add_argument("--count", type=int, default=20)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
