"""Time and memory of the language model: python tests/benchmarks/language_model.py DATA"""

import json
import resource
import sys
import time
from pathlib import Path

from copyfuse.models.download import LANGUAGE_MODEL
from copyfuse.models.language_model import LanguageModel


def main(data):
    lines = (data / "fusion/onestop.dev.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [json.loads(line)["references"][0] for line in lines[:40]]
    model = LanguageModel(LANGUAGE_MODEL.location())
    for size, share in ((1, texts[:20]), (5, texts[20:])):
        wall, cpu = time.perf_counter(), time.process_time()
        for start in range(0, len(share), size):
            model.log_probabilities(share[start : start + size])
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        words = sum(len(text.split()) for text in share)
        print(
            f"{size} at a time, {words / len(share):.0f} words each: "
            f"{cpu / len(share) * 1e3:.0f} ms CPU, {wall / len(share) * 1e3:.0f} ms wall a sentence"
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
