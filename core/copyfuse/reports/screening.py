"""Which reports are unfit to combine: the empty, the copies and those about something else."""

import re
from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from copyfuse.reports.excerpts import Excerpt, Excerpts

_OPENING = 8  # the sentences that say what a report is about
_SAME_TOPIC = 0.12  # cosine of two openings
_OF_THE_USUAL = 0.4


def unfit_reports(read: dict[str, Excerpts], *, keep_off_topic: bool) -> dict[str, str]:
    """The reports to set aside, each with a note. Of two copies, the first in `read` stays."""
    notes = {
        name: f"{name} has no sentences of news, so it was left out."
        for name, excerpts in read.items()
        if not excerpts
    }
    said = {name: {_letters(e) for e in read[name]} for name in read if name not in notes}
    kept: list[str] = []
    for name in sorted(said, key=lambda name: -len(said[name])):
        if original := next((other for other in kept if said[name] <= said[other]), None):
            notes[name] = f"{name} only repeats {original}, so it was left out."
        else:
            kept.append(name)
    if len(kept) > 1 and not keep_off_topic:
        kept = [name for name in read if name in kept]
        topics = _topics([read[name] for name in kept])
        main = Counter(topics).most_common(1)[0][0]
        for name, topic in zip(kept, topics, strict=True):
            if topic != main:
                notes[name] = f"{name} seems to be about something else, so it was left out."
    return notes


def _letters(excerpt: Excerpt) -> str:
    return re.sub(r"\W", "", excerpt.sentence.text.casefold())


def _topics(reports: Sequence[Excerpts]) -> list[int]:
    likeness = _topic_likeness(reports)
    np.fill_diagonal(likeness, 0)
    # Long reports share more words, by design or by chance, than short ones.
    least = max(_SAME_TOPIC, _OF_THE_USUAL * float(np.median(likeness.max(axis=1))))
    _, topics = connected_components(likeness >= least, directed=False)
    return list(topics)


def _topic_likeness(reports: Sequence[Excerpts]) -> NDArray[np.float64]:
    """The cosine of each two reports' openings. Days and figures are shared by chance."""
    counts = [
        Counter(t for e in report[:_OPENING] for t in e.terms if t.isalpha() and t[-3:] != "day")
        for report in reports
    ]
    columns = {term: n for n, term in enumerate(dict.fromkeys(t for c in counts for t in c))}
    table = np.zeros((len(reports), len(columns)))
    for row, count in zip(table, counts, strict=True):
        length = sqrt(sum(times**2 for times in count.values()))
        for term, times in count.items():
            row[columns[term]] = times / length
    return table @ table.T
