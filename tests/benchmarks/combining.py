"""Combined stories to read, and how long they take:
python tests/benchmarks/combining.py DATA_FOLDER stories|speed
"""

import resource
import sys
import time
from itertools import accumulate, pairwise
from pathlib import Path

from news_events import events, reports_of

from copyfuse.engine import load_engine
from copyfuse.reports.arrangement import UNARRANGED, Settings, drop_theme, pin_theme
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.report import Report

REPORT_WORDS = 600


def stories(data_folder, engine):
    """Ten 200-word stories: every third event of each dev split."""
    for name in ("basil.dev", "ecb.dev"):
        for event in events(data_folder, name)[1::3]:
            draft = Combiner(engine).combine(reports_of(event), settings=Settings(max_words=200))
            print(f"## {event['id']}\n\n{draft.text}\n", *draft.warnings, "", sep="\n")


def long_reports(data_folder, count):
    """No event has a hundred reports, so these are 600-word stretches of the largest."""
    rows = events(data_folder, "ecb.train")
    rows.sort(key=lambda row: -sum(len(d["sentences"]) for d in row["documents"]))
    sentences = [s for row in rows for d in row["documents"] for s in d["sentences"]]
    texts = [[] for _ in range(count)]
    for sentence, words in zip(
        sentences, accumulate(len(s.split()) for s in sentences), strict=True
    ):
        if words // REPORT_WORDS < count:
            texts[words // REPORT_WORDS].append(sentence)
    return [Report(f"report {n}", "\n\n".join(text)) for n, text in enumerate(texts, 1)]


def timed(name, combiner, reports, arrangement=UNARRANGED):
    ticks, started = [time.process_time()], time.perf_counter()
    draft = combiner.combine(
        reports,
        arrangement,
        Settings(keep_off_topic=True),
        lambda *_: ticks.append(time.process_time()),
    )
    ticks.append(time.process_time())
    print(
        f"{name}: {ticks[-1] - ticks[0]:.2f} s of CPU, {time.perf_counter() - started:.2f} s "
        f"by the clock, at most {max(b - a for a, b in pairwise(ticks)):.2f} s "
        "between progress reports, "
        f"{len(draft.text.split())} words"
    )
    return draft


def speed(data_folder, engine, counts=(10, 100)):
    for count in counts:
        reports, combiner = long_reports(data_folder, count), Combiner(engine)
        themes = timed(f"{count} reports", combiner, reports).themes
        timed("  pin a theme", combiner, reports, pin_theme(UNARRANGED, themes[5].group, 1))
        timed("  drop a theme", combiner, reports, drop_theme(UNARRANGED, themes[3].group))
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    {"stories": stories, "speed": speed}[sys.argv[2]](Path(sys.argv[1]), load_engine())
