"""The hand-set worth of a theme against learned rankers (Wang et al. 2013):
python tests/benchmarks/theme_choice.py DATA_FOLDER

One report is left out, and its first 200 words stand for the story that an editor would write.
The rankers learn, on the train splits, how much of that a theme's central sentence holds. On dev,
each fills 200 words with its best themes, and is scored by recall of the story's content words.
"""

import sys
from itertools import accumulate
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from news_events import events, reports_of
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.svm import SVR

from copyfuse.engine import load_engine
from copyfuse.reports.arrangement import UNARRANGED
from copyfuse.reports.excerpts import read_excerpts
from copyfuse.reports.screening import unfit_reports
from copyfuse.reports.themes import Pool
from copyfuse.reports.worth import WEIGHTS, theme_features
from copyfuse.story.reading import StoryReading

BUDGET = 200
LEFT_OUT = 3  # reports of each event, in turn
TRAINING_STEP = 7  # every seventh event is plenty for six features


def size(excerpt):
    return len(excerpt.sentence.text.split())


def trials(rows, engine):
    for event in rows:
        read = {report.name: read_excerpts(report, engine.parser) for report in reports_of(event)}
        unfit = unfit_reports(read, keep_off_topic=False)
        read = {name: excerpts for name, excerpts in read.items() if name not in unfit}
        news = {}
        for excerpts in read.values():
            reading = StoryReading(engine.critic, [e.sentence.text for e in excerpts])
            news |= {excerpt: reading.news(excerpt.number) for excerpt in excerpts}
        long = [name for name in read if sum(map(size, read[name])) >= BUDGET]
        for out in long[:LEFT_OUT] if len(read) > 2 else []:
            lengths = accumulate(map(size, read[out]))
            story = {
                t for e, n in zip(read[out], lengths, strict=True) if n <= BUDGET for t in e.terms
            }
            pool = Pool({name: read[name] for name in read if name != out}, engine.vectors.of)
            themes = pool.clusters(UNARRANGED)
            features = (theme_features(theme, pool, news) for theme in themes)
            table = [[each[name] for name in WEIGHTS] for each in features]
            yield np.array(table), [theme.members[0] for theme in themes], story


def recall(scores, sentences, story):
    room, said = BUDGET, set()
    for number in np.argsort(-scores, kind="stable"):
        if size(sentences[number]) <= room:
            room -= size(sentences[number])
            said |= sentences[number].terms
    return len(said & story) / len(story)


def main(data_folder, engine):
    rows = [e for name in ("basil", "ecb") for e in events(data_folder, f"{name}.train")]
    training = list(trials(rows[::TRAINING_STEP], engine))
    table = np.concatenate([table for table, _, _ in training])
    held = [len(e.terms & story) / (len(e.terms) + 2) for _, told, story in training for e in told]
    rankers = {
        "hand-set": lambda table: table @ np.array(list(WEIGHTS.values())),
        "SVR": SVR(epsilon=0.05).fit(table, held).predict,
        "boosted trees": GradientBoostingRegressor(random_state=0).fit(table, held).predict,
    }
    for name in ("basil.dev", "ecb.dev"):
        tests = list(trials(events(data_folder, name), engine))
        found = {
            ranker: np.array([recall(score(table), *rest) for table, *rest in tests])
            for ranker, score in rankers.items()
        }
        for ranker, values in found.items():
            error = stdev(values - found["hand-set"]) / len(tests) ** 0.5
            print(f"{name:10}{ranker:14}{fmean(values):.3f} ± {error:.3f} ({len(tests)} stories)")


if __name__ == "__main__":
    main(Path(sys.argv[1]), load_engine())
