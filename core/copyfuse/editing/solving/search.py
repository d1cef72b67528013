"""Build the program, find its best trees, and explain it when there are none."""

import zlib
from collections.abc import Sequence

from ortools.sat.python import cp_model

from copyfuse.editing.graph.choices import ArcKind, Choices, Wish
from copyfuse.editing.graph.model import Arc, Graph, Solution
from copyfuse.editing.scoring.scores import Scores
from copyfuse.editing.solving.content import CONTENT
from copyfuse.editing.solving.gaps import GAPS
from copyfuse.editing.solving.grammar import GRAMMAR
from copyfuse.editing.solving.guards import GUARDS
from copyfuse.editing.solving.planning import PLANNING, repeated_joints
from copyfuse.editing.solving.program import Program
from copyfuse.editing.solving.tree import TREE
from copyfuse.editing.solving.wishes import fits, obey

RULES = [*TREE, *PLANNING, *GAPS, *GRAMMAR, *GUARDS, *CONTENT]

_SCALE = 10_000  # CP-SAT wants whole numbers
_TIE_BREAKS = 16
# In CP-SAT's repeatable units, each roughly a second.
_EFFORT = 0.5
_FEW_SENTENCES = 3


def build(graph: Graph, choices: Choices, wishes: Sequence[Wish] | None = None) -> Program:
    """The constraints, with all the wishes in `choices` or just the given ones."""
    program = Program(graph, choices)
    for rule in RULES:
        rule(program)
    for wish in choices.wishes if wishes is None else wishes:
        if fits(graph, wish):
            obey(program, wish)
    return program


def maximise(program: Program, scores: Scores) -> None:
    terms = [
        (flag, _whole(scores.arcs[arc]) + _tie_break(arc)) for arc, flag in program.arc.items()
    ]
    terms += [(flag, _whole(scores.spoken[unit])) for unit, flag in program.present.items()]
    terms += [(flag, min(-1, _whole(scores.lost[unit]))) for unit, flag in program.lost.items()]
    terms += [(flag, _whole(scores.plans[plan])) for plan, flag in program.plan.items()]
    terms += [(flag, _whole(scores.repeated_joint)) for flag in repeated_joints(program)]
    terms += [(program.severed(unit), _whole(score)) for unit, score in scores.cuts.items()]
    terms += [(flag, _whole(scores.gaps[gap])) for gap, flag in program.gap.items()]
    flags, weights = zip(*terms, strict=True)
    program.model.maximize(cp_model.LinearExpr.weighted_sum(flags, weights))


def rule_out(program: Program, solution: Solution) -> None:
    if program.graph.apart:  # another way to shorten is one that spares something cut here
        program.model.add_bool_or(
            [~program.lost[unit] for unit in program.lost if unit in solution.lost]
        )
        return
    heard = {unit.source for unit in solution.spoken}
    heard.update(source for plan in solution.plans for source in plan.sources)
    roots = [arc for arc in solution.arcs if arc.kind is ArcKind.ROOT]
    shape = [*program.planned(solution.plans), *program.chosen(roots)]
    unheard = [program.present[top] for top in program.forest.tops if top.source not in heard]
    program.model.add_bool_or([*(~flag for flag in shape), *unheard])


def rule_out_words(program: Program, solution: Solution) -> None:
    """Only this very sentence: the same plan may do with other cuts."""
    same = [flag if unit in solution.spoken else ~flag for unit, flag in program.present.items()]
    program.model.add_bool_or([~flag for flag in (*same, *program.planned(solution.plans))])


def rule_out_sentence(program: Program, solution: Solution, source: int) -> None:
    """This wording of one sentence of a passage, whatever becomes of the others."""
    units = program.forest.whole_sentence(source)
    program.model.add_bool_or(
        [~program.present[u] if u in solution.spoken else program.present[u] for u in units]
    )


def solve(program: Program) -> Solution | None:
    solver = tuned_solver(len(program.forest.sentences))
    status = solver.solve(program.model)
    if status == cp_model.UNKNOWN:  # out of time with nothing to show: take the first tree found
        solver.parameters.max_deterministic_time = float("inf")
        solver.parameters.stop_after_first_solution = True
        status = solver.solve(program.model)
    if status not in {cp_model.OPTIMAL, cp_model.FEASIBLE}:
        return None
    values = list(solver.response_proto.solution)
    return Solution(
        arcs=tuple(arc for arc, flag in program.arc.items() if values[flag.index]),
        spoken=frozenset(unit for unit, flag in program.present.items() if values[flag.index]),
        lost=frozenset(unit for unit, flag in program.lost.items() if values[flag.index]),
        score=solver.objective_value / _SCALE,
        proven_best=status == cp_model.OPTIMAL,
        plans=tuple(plan for plan, flag in program.plan.items() if values[flag.index]),
        gaps=tuple(gap for gap, flag in program.gap.items() if values[flag.index]),
    )


def smallest_clash(
    graph: Graph, choices: Choices, among: Sequence[Wish] | None = None
) -> list[Wish]:
    """Shrink by deletion, with no objective, until every wish left is to blame."""
    clash = [wish for wish in (choices.wishes if among is None else among) if fits(graph, wish)]
    for wish in list(clash):
        rest = [other for other in clash if other != wish]
        if solve(build(graph, choices, rest)) is None:
            clash = rest
    return clash


def tuned_solver(sentences: int) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.linearization_level = 2
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.add_lp_constraints_lazily = False
    parameters.root_lp_iterations = 100_000
    parameters.catch_sigint_signal = False  # its handler aborts the process on Ctrl-C
    parameters.max_deterministic_time = _EFFORT
    if sentences <= _FEW_SENTENCES:
        parameters.cp_model_presolve = False
        parameters.cut_level = 0
    else:
        parameters.max_presolve_iterations = 1
    return solver


def _whole(score: float) -> int:
    return round(score * _SCALE)


def _tie_break(arc: Arc) -> int:
    """Equal scores are settled by the arc itself, not by the order of the search."""
    if arc.kind is ArcKind.SOURCE:
        return 0
    return (
        zlib.crc32(f"{arc.head and arc.head.index} {arc.dependent.index} {arc.label}".encode())
        % _TIE_BREAKS
    )
