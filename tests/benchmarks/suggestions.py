"""Suggestions for the articles, to be read; and how analysis grows with a story.

python tests/benchmarks/suggestions.py DATA --read
python tests/benchmarks/suggestions.py DATA 1000 10000 100000
"""

import json
import resource
import sys
import time
from collections import Counter
from pathlib import Path

from copyfuse.engine import load_engine
from copyfuse.formats.documents import document_from_text, read_document
from copyfuse.suggestions.analyser import Analyser


def read(data):
    analyser, kinds, rates = Analyser(load_engine()), Counter(), []
    for path in sorted((data / "articles").glob("*.txt")):
        document, start = read_document(path), time.process_time()
        for found in analyser.suggestions(document):
            kinds[found.kind.value] += 1
            print(f"{path.stem}: {found.reason}\n- {' '.join(found.sources)}\n+ {found.text}\n")
        rates.append(1000 * (time.process_time() - start) / len(document.text.split()))
    print(kinds.total(), dict(kinds))
    print(f"CPU s for 1,000 words: mean {sum(rates) / len(rates):.1f}, worst {max(rates):.1f}")


def story_of(data, words):
    """Articles end to end, so that no sentence comes twice and is served from a cache."""
    paragraphs, size = [], 0
    for row in (data / "ordering" / "onestop.train.jsonl").read_text(encoding="utf-8").splitlines():
        sentences = json.loads(row)["sentences"]
        for start in range(0, len(sentences), 3):
            if size < words:
                paragraphs.append(" ".join(sentences[start : start + 3]))
                size += len(paragraphs[-1].split())
    return "\n\n".join(paragraphs)


def timed(analyser, text):
    """CPU seconds in all, and for the longest step."""
    document, longest = document_from_text(text), 0.0
    start = last = time.process_time()
    for _ in analyser.steps(document):
        now = time.process_time()
        longest, last = max(longest, now - last), now
    return last - start, longest


def scale(data, sizes):
    engine = load_engine()
    print("words | CPU s | longest step s | CPU s after an edit | peak MB")
    for size in sizes:
        for model in (
            engine.critic.cuts,
            engine.critic.ties,
            engine.drafter.draft,
            engine.critic.references,
        ):
            model.cache_clear()
        analyser, text = Analyser(engine), story_of(data, size)
        first, longest = timed(analyser, text)
        again, _ = timed(analyser, text.replace(" the ", " that ", 1))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        words = len(text.split())
        print(f"{words:,} | {first:.1f} | {longest:.2f} | {again:.2f} | {peak}", flush=True)


if __name__ == "__main__":
    folder, *rest = sys.argv[1:]
    read(Path(folder)) if rest == ["--read"] else scale(Path(folder), map(int, rest))
