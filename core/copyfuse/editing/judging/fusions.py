"""The best trees of a fusion, and the critic's last look at those that no one plan wrote."""

from dataclasses import dataclass, replace

from scipy.special import expit

from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.editing.graph.model import Graph
from copyfuse.editing.judging.cuts import doubts
from copyfuse.editing.judging.verdicts import is_short_enough_to_read
from copyfuse.editing.scoring.cut_scores import fitting_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.scoring.scores import Scores, score_graph
from copyfuse.editing.solving import search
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

_FAR_BEHIND = 30.0  # no editor wants a version that scores this much below the best
_MOST_DOUBTED = 6
_WHOLE_VERSIONS = 5  # that are tried against a limit
_DOUBT_OF_A_WHOLE = 0.5


@dataclass(frozen=True, eq=False)
class FusionJudge:
    engine: Engine
    graph: Graph
    choices: Choices

    def best(self, count: int) -> list[WordedTree]:
        """Nothing is cut while a sound version fits whole. If none fits at all: the shortest."""
        graph, choices, weights = self.graph, self.choices, self.engine.weights
        if choices.has_limit:
            whole = replace(self, choices=without_limits(choices)).best(_WHOLE_VERSIONS)
            if fitting := [tree for tree in whole if within_limits(tree.wording.text, choices)]:
                return fitting[:count]
        scores = score_graph(graph, choices, weights)
        if choices.leaves_out:
            scores = fitting_scores(scores, CutFeatures.of(self.engine, graph, choices), weights)
        found = really_different(self._trusted(scores, count))
        if not (found or choices.has_limit):
            found = self._plainest(scores, choices)
        if not found and shortest_will_do(graph, choices):
            return self._shortest(scores)
        return found

    def _trusted(self, scores: Scores, count: int) -> list[WordedTree]:
        """Within the limit, the best first. There are none if the critic doubts all that fit."""
        program = search.build(self.graph, self.choices)
        search.maximise(program, scores)
        found: list[WordedTree] = []
        patience = _MOST_DOUBTED
        for (draft,) in fitting_drafts(program, self.choices):
            if found and draft.solution.score < found[0].solution.score - _FAR_BEHIND:
                break
            if self._is_doubted(draft, is_first=not found):
                patience -= 1
                search.rule_out_words(program, draft.solution)
            else:
                found.append(draft)
                search.rule_out(program, draft.solution)
            if len(really_different(found)) == count or not (
                patience and draft.solution.proven_best
            ):
                break
        return found

    def _shortest(self, scores: Scores) -> list[WordedTree]:
        """The shortest that obeys all but the limits, if any does."""
        choices = without_limits(self.choices)
        program = search.build(self.graph, self.choices, choices.wishes)
        search.maximise(program, shortest_scores(scores, self.choices))
        for (draft,), _ in zip(
            fitting_drafts(program, choices), range(_MOST_DOUBTED), strict=False
        ):
            if not self._is_doubted(draft, is_first=True):
                return [draft]
            search.rule_out(program, draft.solution)
        return self._plainest(scores, choices)

    def _plainest(self, scores: Scores, choices: Choices) -> list[WordedTree]:
        """With nothing cut but what the editor cut, and by the safe joins if the pins allow."""
        program = search.build(self.graph, replace(choices, mode=Mode.EVERYTHING))
        plans = {p: s + _FAR_BEHIND * p.is_safe for p, s in scores.plans.items()}
        search.maximise(program, replace(scores, plans=plans))
        solution = search.solve(program)
        return drafts(self.graph, solution, choices) if solution else []

    def _is_doubted(self, draft: WordedTree, *, is_first: bool) -> bool:
        solution, forest = draft.solution, self.graph.forest
        is_cut = self.choices.leaves_out and bool(solution.lost)
        is_composed = len(solution.plans) > 1 and not all(p.is_safe for p in solution.plans)
        if not (is_cut or (is_composed and is_first)) or not is_short_enough_to_read(forest):
            return False
        texts = tuple(sentence.text for sentence in forest.sentences)
        (faults,) = self.engine.critic.judge(texts, [draft.wording.text], is_cut)
        if faults is None:
            return False
        if is_cut:
            return bool(doubts(faults, of_truth_only=True))
        return bool(max(expit(faults.false), expit(faults.garbled)) >= _DOUBT_OF_A_WHOLE)
