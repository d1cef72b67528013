"""Sentence boundaries against a corpus's: python tests/benchmarks/splitting.py DATA"""

import json
import sys
from itertools import accumulate
from pathlib import Path

from copyfuse.text.splitting import split_sentences


def main(data):
    total = missed = quoted = extra = 0
    for line in (data / "ordering/onestop.dev.jsonl").read_text(encoding="utf-8").splitlines():
        sentences = json.loads(line)["sentences"]
        text = " ".join(sentences)
        theirs = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences)}
        ours = {end for _, end in split_sentences(text)}
        # The corpus splits quotations, which Copyfuse keeps whole on purpose.
        inside = {end for end in theirs - ours if text.rfind("“", 0, end) > text.rfind("”", 0, end)}
        total, quoted = total + len(theirs), quoted + len(inside)
        missed, extra = missed + len(theirs - ours - inside), extra + len(ours - theirs)
    print(f"{total} boundaries: {quoted} inside quotations, {missed} missed, {extra} extra")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
