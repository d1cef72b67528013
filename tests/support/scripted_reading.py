"""A critic that reads reports as a test tells it to, so that retraining does not move the test."""

from dataclasses import replace

import numpy as np

from copyfuse.models.critic_readings import Ties
from copyfuse.reports.combiner import Combiner


class ScriptedReading:
    """A sentence is named by any words of it. A tie is a pair of sentences, the tied one first."""

    def __init__(self, critic, news=(), leans=(), answers=(), overtakes=(), anchors=()):
        self._anchors = anchors
        self._critic, self._news = critic, dict(news)
        self._leans, self._answers, self._overtakes = leans, answers, overtakes
        self.cuts, self.judge = critic.cuts, critic.judge

    def ties(self, sentences):
        def table(pairs):
            return np.array([[_is_tied(pairs, a, b) for b in sentences] for a in sentences], float)

        news = (next((n for words, n in self._news.items() if words in s), 3.0) for s in sentences)
        answers = table(self._answers)
        replies = tuple(answers.max(axis=1))
        anchors = tuple(
            tuple((s.find(a), s.find(a) + len(a), 1.0) for a in self._anchors if a in s)
            for s in sentences
        )
        leans, state = table(self._leans), np.zeros(1)
        return Ties(tuple(news), replies, leans, answers, table(()), anchors, state)

    def references(self, sources, mentions, words):
        read = self._critic.references(sources, mentions, words)
        stale = (any(_is_tied(self._overtakes, b, a) for b in sources) for a in sources)
        return replace(read, overtaken=tuple(map(float, stale)))


def _is_tied(pairs, one, other):
    return one != other and any(a in one and b in other for a, b in pairs)


def reading(engine, **script):
    """A combiner that has no drafter, and reads so."""
    return Combiner(replace(engine, drafter=None, critic=ScriptedReading(engine.critic, **script)))
