"""Have the critic read each shortened sentence, and search on past those that it doubts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

from scipy.special import expit

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Gap, Graph
from copyfuse.editing.scoring.scores import Scores, keeping_scores
from copyfuse.editing.solving import search
from copyfuse.editing.solving.program import Program
from copyfuse.editing.versions import (
    fitting_drafts,
    really_different,
    shortest_scores,
    shortest_will_do,
    within_limits,
    without_limits,
)
from copyfuse.editing.wording.write import WordedTree, drafts
from copyfuse.engine import Engine
from copyfuse.models.critic import Faults
from copyfuse.text.wording import sentence_by_sentence
from copyfuse.weights import Features

# The chance of each fault from which a cut is not offered.
_DOUBTS = {
    "false": (0.2, "it may say something that the source does not"),
    "garbled": (0.5, "it may be garbled"),
    "lost": (0.7, "it may have lost something that matters"),
}
_ENOUGH, _ENOUGH_FOR_A_PASSAGE = 7, 3
_MOST_DOUBTED = 6  # and one more for each sentence
_VARIETY = 10.0  # what a gap that was used costs from then on, times the doubt of it
_BLAME = 8.0  # what the least sure gap of a doubted cut costs from then on


def doubts(faults: Faults | None, *, of_truth_only: bool = False) -> list[str]:
    """In an editor's words. What the critic could not read, it cannot vouch for."""
    if faults is None:
        return ["it is too long to be checked"]
    return [
        why
        for name, (most, why) in _DOUBTS.items()
        if expit(getattr(faults, name)) >= most and not (of_truth_only and name == "lost")
    ]


def verdict_features(faults: Faults) -> Features:
    return {
        "cut critic:odds of printing": -faults.unprintable,
        "cut critic:false": float(expit(faults.false)),
    }


@dataclass(frozen=True, eq=False)
class CutJudge:
    engine: Engine
    graph: Graph
    choices: Choices
    as_marked: list[WordedTree]  # with only the editor's own cuts; empty if those clash

    @classmethod
    def of(cls, engine: Engine, graph: Graph, choices: Choices) -> Self:
        program = search.build(graph, choices, without_limits(choices).wishes)
        search.maximise(program, keeping_scores(graph))
        solution = search.solve(program)
        written = drafts(graph, solution, replace(choices, reorder=False)) if solution else []
        return cls(engine, graph, choices, written)

    @cached_property
    def sources(self) -> dict[int, str]:
        """What the solver's cuts are read against, as it is not to blame for the editor's."""
        return _texts(self.as_marked[0])

    @cached_property
    def warnings(self) -> list[str]:
        """The editor's own cuts are made, whatever the critic thinks of them."""
        whole = [sentence.text.strip() for sentence in self.graph.forest.sentences]
        reasons = (
            reason
            for source, text in self.sources.items()
            if text != whole[source]
            for faults in self.engine.critic.judge((whole[source],), [text], True)
            for reason in doubts(faults, of_truth_only=True)[:1]
        )
        return [f"Check your cut: {reason}." for reason in dict.fromkeys(reasons)]

    def best(self, scores: Scores, merits: Scores | None) -> list[WordedTree]:
        """If the limit alone rules out all that it trusts: the shortest."""
        found = really_different(self._trusted(scores, merits))
        if not found and shortest_will_do(self.graph, self.choices):
            return self.shortest(scores)
        return found

    def _trusted(self, scores: Scores, merits: Scores | None) -> list[WordedTree]:
        """Within the limit. There are none if the critic doubts all that fit.

        They come in the solver's order, or by `merits` and the critic's verdicts together.
        """
        if all(within_limits(draft.wording.text, self.choices) for draft in self.as_marked):
            return self.as_marked
        program = search.build(self.graph, self.choices)
        enough = _ENOUGH if len(self.sources) == 1 else _ENOUGH_FOR_A_PASSAGE
        found = list(islice(self._undoubted(program, scores, self.choices, _BLAME), enough))
        if merits:
            found.sort(key=lambda written: -self._merit(written[0], merits))
        return [draft for written in found for draft in written]

    def shortest(self, scores: Scores) -> list[WordedTree]:
        """The shortest that obeys all but the limits, if any does."""
        if not self.as_marked:
            return []
        choices = without_limits(self.choices)
        program = search.build(self.graph, self.choices, choices.wishes)
        scores = shortest_scores(scores, self.choices)
        blame = -min(scores.spoken.values()) * len(scores.spoken)
        return next(self._undoubted(program, scores, choices, blame), self.as_marked)[:1]

    def _undoubted(
        self, program: Program, scores: Scores, choices: Choices, blame: float
    ) -> Iterator[list[WordedTree]]:
        """The wordings of each tree. A doubt costs its likeliest cause dearly in the next trees."""
        search.maximise(program, scores)
        patience = _MOST_DOUBTED + len(self.sources)
        for written in fitting_drafts(program, choices):
            doubted = [n for n, faults in self._verdicts(written[0]).items() if doubts(faults)]
            if not doubted:
                yield written
                search.rule_out(program, written[0].solution)
                # Or the next would be the same bet with one adjective changed.
                bets = {g: _VARIETY * (1 - g.chance) for g in written[0].solution.gaps}
                scores = _charged(scores, bets)
                search.maximise(program, scores)
                continue
            if not (patience := patience - 1):
                return
            for source in doubted:
                search.rule_out_sentence(program, written[0].solution, source)
                blamed = _least_sure(written[0].solution.gaps, source)
                scores = _charged(scores, dict.fromkeys(blamed, blame))
            search.maximise(program, scores)

    def _verdicts(self, draft: WordedTree) -> dict[int, Faults | None]:
        return {
            n: self.engine.critic.judge((self.sources[n],), [text], True)[0]
            for n, text in _texts(draft).items()
            if text != self.sources.get(n, text)
        }

    def _merit(self, draft: WordedTree, scores: Scores) -> float:
        """By the scores as they were before any gap took the blame."""
        solution, weights = draft.solution, self.engine.weights
        verdicts = filter(None, self._verdicts(draft).values())
        return (
            sum(scores.spoken[unit] for unit in self.graph.units if unit in solution.spoken)
            + sum(scores.gaps[gap] for gap in solution.gaps)
            + sum(weights.score(verdict_features(faults)) for faults in verdicts)
        )


def _charged(scores: Scores, prices: Mapping[Gap, float]) -> Scores:
    return replace(scores, gaps={g: score - prices.get(g, 0) for g, score in scores.gaps.items()})


def _texts(draft: WordedTree) -> dict[int, str]:
    return {source: part.text for source, part in sentence_by_sentence(draft.wording).items()}


def _least_sure(gaps: Sequence[Gap], source: int) -> list[Gap]:
    own = (gap for gap in gaps if gap.units[0].source == source)
    return sorted(own, key=lambda gap: gap.chance)[:1]
