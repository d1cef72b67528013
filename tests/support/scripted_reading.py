"""A critic that reads reports as a test tells it to, so that retraining does not move the test."""

import re
from dataclasses import replace

import numpy as np

from copyfuse.models.critic_readings import PieceOdds, Ties
from copyfuse.reports.combiner import Combiner


class ScriptedReading:
    """A sentence is named by any words of it. A tie is a pair of sentences, the tied one first."""

    def __init__(
        self, critic, news=(), leans=(), answers=(), overtakes=(), anchors=(), clings=(), retells=()
    ):
        self._anchors, self._clings, self._retells = anchors, clings, retells
        self._critic, self._news = critic, dict(news)
        self._leans, self._answers, self._overtakes = leans, answers, overtakes
        self.cuts, self.judge, self.judge_graft = critic.cuts, critic.judge, critic.judge_graft

    def ties(self, sentences):
        def table(pairs):
            return np.array([[_is_tied(pairs, a, b) for b in sentences] for a in sentences], float)

        news = (next((n for words, n in self._news.items() if words in s), 3.0) for s in sentences)
        answers = table(self._answers)
        replies = tuple(answers.max(axis=1))
        pieces = tuple(
            tuple(self._piece(sentence, word) for word in re.finditer(r"\S+", sentence))
            for sentence in sentences
        )
        stale = table([(old, new) for new, old in self._overtakes])
        passing = tuple(float(any(old in s for _, old in self._overtakes)) for s in sentences)
        leans, retells = table(self._leans), table(self._retells)
        return Ties(
            tuple(news),
            replies,
            passing,
            leans,
            answers,
            table(()),
            retells,
            stale,
            pieces,
            np.zeros(1),
        )

    def _piece(self, sentence, word):
        def odds(phrases):
            places = ((sentence.find(p), len(p)) for p in phrases if p in sentence)
            return 9.0 if any(at <= word.start() < at + size for at, size in places) else -9.0

        return PieceOdds(*word.span(), -9.0, odds(self._clings), -9.0, odds(self._anchors))

    def references(self, sources, mentions, words):
        read = self._critic.references(sources, mentions, words)
        stale = (any(_is_tied(self._overtakes, b, a) for b in sources) for a in sources)
        return replace(read, overtaken=tuple(map(float, stale)))


def _is_tied(pairs, one, other):
    return one != other and any(a in one and b in other for a, b in pairs)


def reading(engine, **script):
    """A combiner that has no drafter, and reads so."""
    return Combiner(replace(engine, drafter=None, critic=ScriptedReading(engine.critic, **script)))
