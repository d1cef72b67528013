"""How analysis grows with a story: python tests/benchmarks/suggestions.py DATA 1000 10000"""

import json
import resource
import sys
import time
from pathlib import Path

from copyfuse.engine import load_engine
from copyfuse.formats.documents import document_from_text
from copyfuse.suggestions.analyser import Analyser


def story_of(data, words):
    """Articles end to end, so that no sentence comes twice and is served from a cache."""
    paragraphs, size = [], 0
    for row in (data / "ordering" / "onestop.dev.jsonl").read_text(encoding="utf-8").splitlines():
        sentences = json.loads(row)["sentences"]
        for start in range(0, len(sentences), 3):
            if size < words:
                paragraphs.append(" ".join(sentences[start : start + 3]))
                size += len(paragraphs[-1].split())
    return "\n\n".join(paragraphs)


def timed(analyser, text):
    """Seconds in all, for the longest step, and to the first suggestion."""
    document, longest, first = document_from_text(text), 0.0, None
    start = last = time.perf_counter()
    for step in analyser.steps(document):
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
        if first is None and step and step.suggestions:
            first = now - start
    return last - start, longest, first


def scale(data, sizes):
    engine = load_engine()
    print("words | first, s | all, s | longest step | after an edit | peak MB")
    for size in sizes:
        for model in (
            engine.critic.cuts,
            engine.critic.ties,
            engine.drafter.draft,
            engine.critic.references,
        ):
            model.cache_clear()
        analyser, text = Analyser(engine), story_of(data, size)
        whole, longest, first = timed(analyser, text)
        again, *_ = timed(analyser, text.replace(" the ", " that ", 1))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        words = len(text.split())
        print(
            f"{words:,} | {first:.1f} | {whole:.1f} | {longest:.2f} | {again:.2f} | {peak}",
            flush=True,
        )


if __name__ == "__main__":
    folder, *rest = sys.argv[1:]
    scale(Path(folder), map(int, rest))
