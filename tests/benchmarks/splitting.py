"""Sentence boundaries against a corpus's: python tests/benchmarks/splitting.py DATA [SPLIT]

Then the doubtful stops alone: how often the rules' guess is right, and how often the parser is.
"""

import json
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path

from copyfuse.models import download
from copyfuse.models.parser import Parser
from copyfuse.text.splitting import find_stops, split_sentences


def documents(data, corpus, split):
    for line in (data / f"ordering/{corpus}.{split}.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        yield from (document["sentences"] for document in row.get("documents", [row]))


def joined(sentences):
    ends = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences)}
    return " ".join(sentences), ends


def all_boundaries(data, split):
    total = missed = quoted = extra = 0
    for text, theirs in map(joined, documents(data, "onestop", split)):
        ours = {end for _, end in split_sentences(text)}
        # The corpus splits quotations, which Copyfuse keeps whole on purpose.
        inside = {end for end in theirs - ours if text.rfind("“", 0, end) > text.rfind("”", 0, end)}
        total, quoted = total + len(theirs), quoted + len(inside)
        missed, extra = missed + len(theirs - ours - inside), extra + len(ours - theirs)
    print(f"{total} boundaries: {quoted} inside quotations, {missed} missed, {extra} extra")


def doubtful_stops(data, split):
    parser = Parser(download.parser_location())
    for corpus in ("onestop", "basil", "ecb"):
        counts = Counter()
        for text, theirs in map(joined, documents(data, corpus, split)):
            for guess, parsed in zip(find_stops(text), find_stops(text, parser), strict=True):
                counts["stops"] += 1
                if not guess.is_sure:
                    counts["doubtful"] += 1
                    counts["rules right"] += guess.is_boundary == (guess.end in theirs)
                    counts["parser right"] += parsed.is_boundary == (guess.end in theirs)
        print(f"{corpus}: " + ", ".join(f"{count} {name}" for name, count in counts.items()))


def main(data, split="dev"):
    all_boundaries(data, split)
    doubtful_stops(data, split)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
