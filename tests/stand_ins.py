"""Models that answer as a test tells them to, so that retraining does not move the test."""

from copyfuse.models.critic import Faults
from copyfuse.models.drafter import Drafted


class ScriptedDrafter:
    def __init__(self, *drafts):
        self._drafts = tuple(Drafted(text, 0.0) for text in drafts)
        self.calls = 0

    def draft(self, task, sources):
        self.calls += 1
        return self._drafts


class ScriptedCritic:
    """`odds` gives an edit's log-odds of being printable, or None to leave it to the real critic.

    An edit that has odds has no fault. References are always the real critic's.
    """

    def __init__(self, critic, odds):
        self._critic, self._odds, self.references = critic, odds, critic.references

    def judge(self, sources, edits, shortened=False):
        unscripted = [edit for edit in edits if self._odds(edit) is None]
        real = dict(
            zip(unscripted, self._critic.judge(sources, unscripted, shortened), strict=True)
        )
        return [real[e] if e in real else Faults(-self._odds(e), -9.0, -9.0, -9.0) for e in edits]
