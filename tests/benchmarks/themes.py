"""Themes against the event labels of ECB+: python tests/benchmarks/themes.py DATA_FOLDER

Only pairs of labelled sentences from different reports count. A right pair shares an event.
"""

import sys
from pathlib import Path

import numpy as np
from news_events import events
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import precision_recall_curve

from copyfuse.engine import load_engine
from copyfuse.reports.similarity import similarity
from copyfuse.reports.themes import find_themes


def joined_at(alike):
    """The highest threshold at which clustering puts each pair in one theme."""
    distances = np.maximum(1 - squareform(alike, checks=False), 0)
    return 1 - squareform(cophenet(linkage(distances, "average")))


def recall_at(precision, right, scores):
    precisions, recalls, _ = precision_recall_curve(right, scores)
    return recalls[precisions >= precision].max()


def main(data_folder, engine):
    rows = events(data_folder, "ecb.dev")
    everything = [s for row in rows for d in row["documents"] for s in d["sentences"]]
    corpus_wide = TfidfVectorizer(stop_words="english").fit(everything)
    right, scores, together = [], {}, []
    for row in rows:
        documents = row["documents"]
        texts = [sentence for document in documents for sentence in document["sentences"]]
        owners = [n for n, document in enumerate(documents) for _ in document["sentences"]]
        labels = [set(found) for document in documents for found in document["events"]]
        labelled = [n for n, found in enumerate(labels) if found]
        pairs = [(a, b) for a in labelled for b in labelled if owners[a] < owners[b]]
        right += [bool(labels[a] & labels[b]) for a, b in pairs]
        reports = [engine.parser.parse_all(document["sentences"]) for document in documents]
        ours = similarity(reports, engine.vectors.of)
        themes = find_themes(ours, [s for report in reports for s in report])
        together += [themes[a] == themes[b] for a, b in pairs]
        local = TfidfVectorizer(stop_words="english").fit_transform(texts)
        wide = corpus_wide.transform(texts)
        for name, alike in {
            "Copyfuse": ours,
            "TF-IDF of the event": (local @ local.T).toarray(),
            "TF-IDF of the corpus": (wide @ wide.T).toarray(),
        }.items():
            for kind, table in {"pairs": alike, "clusters": joined_at(alike)}.items():
                scores.setdefault(f"{name}, {kind}", []).extend(table[a, b] for a, b in pairs)
    right, together = np.array(right), np.array(together)
    precision, recall = right[together].mean(), together[right].mean()
    print(f"{len(rows)} events, {len(right):,} pairs, {right.mean():.0%} of them right")
    print(f"Themes as shipped: precision {precision:.3f}, recall {recall:.3f}")
    print(f"{'Recall at precision':32} 0.80  {precision:.3f}")
    for name, values in scores.items():
        print(f"{name:32}", *(f"{recall_at(p, right, values):.3f}" for p in (0.8, precision)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), load_engine())
