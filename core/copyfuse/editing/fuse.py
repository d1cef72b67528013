"""Fuse sentences: parse, propose, solve, word, judge."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from copyfuse.editing.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.editing.graph.model import Plan
from copyfuse.editing.judging.cautions import cautions
from copyfuse.editing.judging.fusions import FusionJudge
from copyfuse.editing.judging.rearranging import with_the_editors_order
from copyfuse.editing.judging.verdicts import early_plans, judged_plans
from copyfuse.editing.proposals.build import build_graph
from copyfuse.editing.proposals.plans import Planner, planner_for
from copyfuse.editing.refusals import eased, with_the_nearest
from copyfuse.editing.result import Result
from copyfuse.editing.scoring.scores import arc_worths
from copyfuse.editing.versions import result_of, version_of
from copyfuse.engine import Engine
from copyfuse.text.sentence import Sentence


def parsed(engine: Engine, sources: Sequence[str]) -> list[Sentence]:
    """The critic, which will be asked who is who, reads the first two on the other core."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(engine.critic.references, tuple(sources[:2]), (), ())
        return engine.parser.parse_all(sources)


def fuse_sentences(
    engine: Engine,
    sentences: Sequence[Sentence],
    choices: Choices = NO_CHOICES,
    *,
    versions: int = 5,
) -> Result:
    # 1. Parse: units, and who is who.
    planner = planner_for(engine, sentences, choices.reattachments)
    # 2. Propose: grammar's plans and the drafter's, the likeliest read by the critic.
    plans = judged_plans(engine, planner, choices)
    result = _result(engine, planner, plans, choices, versions)
    if result.conflict and result.conflict.wishes:
        nearest = _result(engine, planner, plans, eased(choices, result.conflict), 1)
        return with_the_nearest(result, nearest)
    return result


def fuse_by_grammar(
    engine: Engine, sentences: Sequence[Sentence], choices: Choices, *, versions: int = 5
) -> Result | None:
    """Something to show while the drafter works. None if it need not be waited for."""
    planner = planner_for(engine, sentences, choices.reattachments)
    if planner.has_drafts or choices.mode is Mode.COMMON:
        return None
    return _result(engine, planner, early_plans(engine, planner, choices), choices, versions)


def _result(
    engine: Engine, planner: Planner, plans: Sequence[Plan], choices: Choices, count: int
) -> Result:
    graph = build_graph(planner, with_the_editors_order(engine, planner, plans, choices), choices)
    # 3. Solve and 4. word, again and again, ruling out each tree found or doubted.
    trees = FusionJudge(engine, graph, choices).best(count)
    # 5. Judge: what the editor should know of each.
    warnings = (cautions(planner.identities, graph, choices, tree) for tree in trees)
    versions = [version_of(graph, choices, *each) for each in zip(trees, warnings, strict=True)]
    return result_of(graph, choices, versions, arc_worths(graph, engine.weights))
