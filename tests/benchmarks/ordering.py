"""Orders against a report left out: python tests/benchmarks/ordering.py DATA_FOLDER

Each report in turn is left out. Its themes that the others also tell (the first ten, if it has at
least four) are ordered from the others alone, and compared with its own order. The coherence score
is that of the themes' most central sentences among the other reports, in each order.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from news_events import events, reports_of
from scipy.stats import kendalltau

from copyfuse.checks.checker import Checker
from copyfuse.engine import load_engine
from copyfuse.reports.arrangement import UNARRANGED, Order
from copyfuse.reports.excerpts import read_excerpts
from copyfuse.reports.ordering import order_themes, publication_times
from copyfuse.reports.screening import unfit_reports
from copyfuse.reports.themes import Pool

FEWEST, MOST = 4, 10
SHUFFLES = 50


def first_document_order(themes, names):
    """The first report's order, then what the second adds, and so on."""
    places = [min((names.index(name), at) for name, at in theme.items()) for theme in themes]
    return sorted(range(len(themes)), key=places.__getitem__)


def trials(event, engine, chance):
    """For each report left out: the themes, their true places and texts, and the others' dates."""
    reports = reports_of(event)
    read = {report.name: read_excerpts(report, engine.parser) for report in reports}
    unfit = unfit_reports(read, keep_off_topic=False)
    reports = [report for report in reports if report.name not in unfit]
    clusters = Pool({r.name: read[r.name] for r in reports}, engine.vectors.of).clusters(UNARRANGED)
    for out in reports:
        shared = [c for c in clusters if out.name in c.positions and len(c.positions) > 1]
        shared = sorted(shared, key=lambda c: c.positions[out.name])[:MOST]
        if len(shared) >= FEWEST:
            chance.shuffle(shared)  # so that no tie is broken by the answer
            others = [report for report in reports if report is not out]
            yield (
                [{n: at for n, at in c.positions.items() if n != out.name} for c in shared],
                [c.positions[out.name] for c in shared],
                [next(m for m in c.members if m.report != out.name).sentence.text for c in shared],
                others,
            )


def main(data_folder, engine, coherence=True):
    checker = Checker(engine.parser, engine.language_model)
    chance = random.Random(0)
    for name in ("basil.dev", "ecb.dev"):
        taus, scores, counted = defaultdict(list), defaultdict(list), defaultdict(set)
        for event in events(data_folder, name):
            for themes, truth, texts, others in trials(event, engine, chance):
                times = publication_times(others)
                orders = {order.value: [order_themes(order, themes, times)] for order in Order}
                orders["first document"] = [first_document_order(themes, [r.name for r in others])]
                everyone = range(len(themes))
                orders["random"] = [chance.sample(everyone, len(themes)) for _ in range(SHUFFLES)]
                dated = len({report.date for report in others} - {None}) > 1
                if not dated:
                    del orders[Order.CHRONOLOGICAL]
                is_first = event["id"] not in counted["dates differ" if dated else "all"]
                for method, ways in orders.items():
                    tau = fmean(kendalltau(everyone, [truth[n] for n in way])[0] for way in ways)
                    subsets = ["dates differ"] * dated + ["all"] * (method != Order.CHRONOLOGICAL)
                    for subset in subsets:
                        taus[subset, method].append(tau)
                        counted[subset].add(event["id"])
                        if coherence and is_first:  # the score is slow: once or twice an event
                            text = " ".join(texts[n] for n in ways[0])
                            scores[subset, method].append(checker.scores(text)["coherence"])
        for (subset, method), values in sorted(taus.items()):
            score = f"coherence {fmean(scores[subset, method]):.2f}" if coherence else ""
            size = f"{len(counted[subset])} events, {len(values)} reports left out"
            print(f"{name:10}{subset:14}{method:16}tau {fmean(values):5.2f}  {score}  ({size})")


if __name__ == "__main__":
    main(Path(sys.argv[1]), load_engine())
