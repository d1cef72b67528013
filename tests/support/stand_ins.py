"""Models that answer as a test tells them to, so that retraining does not move the test."""

from dataclasses import replace

import numpy as np

from copyfuse.models.critic import Faults
from copyfuse.models.drafter import Drafted


class ScriptedDrafter:
    def __init__(self, *drafts):
        self._drafts = tuple(Drafted(text, 0.0) for text in drafts)
        self.calls = 0

    def draft(self, *requests):
        self.calls += 1
        return self._drafts


class ScriptedCritic:
    """`odds` gives an edit's log-odds of being printable, or None to leave it to the real critic.

    An edit that has odds has no fault. References and gaps are always the real critic's.
    """

    def __init__(self, critic, odds):
        self._critic, self._odds = critic, odds
        self.references, self.cuts, self.ties = critic.references, critic.cuts, critic.ties

    def judge(self, sources, edits, shortened=False):
        unscripted = [edit for edit in edits if self._odds(edit) is None]
        real = dict(
            zip(unscripted, self._critic.judge(sources, unscripted, shortened), strict=True)
        )
        return [real[e] if e in real else Faults(-self._odds(e), -9.0, -9.0, -9.0) for e in edits]

    def judge_graft(self, frame, donor, edit):
        if self._odds and self._odds(edit) is None:
            return self._critic.judge_graft(frame, donor, edit)
        return self.judge((frame, donor), [edit], True)[0]


class RecklessCritic(ScriptedCritic):
    """It finds no fault in any edit, and lets any phrase that the real one would consider go."""

    def __init__(self, critic):
        super().__init__(critic, lambda edit: 9.0)
        self.cuts = self._any_cuts

    def _any_cuts(self, sentence, words):
        real = self._critic.cuts(sentence, words)
        return replace(real, gaps=np.where(real.gaps > 1e-4, 0.9, 0).astype(np.float32))


class DoubtingCritic(ScriptedCritic):
    """It takes an edit for false if `doubts` it, and finds no fault in any other."""

    def __init__(self, critic, doubts):
        super().__init__(critic, None)
        self._doubts = doubts

    def judge(self, sources, edits, shortened=False):
        return [Faults(*[9.0 if self._doubts(edit) else -9.0] * 2, -9.0, -9.0) for edit in edits]
