"""One integer program, solved by Copyfuse's CP-SAT, by CP-SAT as it comes, and by SCIP.

    python tests/benchmarks/solvers.py DATA [ROWS]

Only the solving is timed, on the clock, and not building or translating the program.
"""

import json
import sys
import time
from pathlib import Path

from ortools.linear_solver import pywraplp
from ortools.sat.python import cp_model
from responsiveness import body_sentences, spread

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.solving import search
from copyfuse.engine import load_engine


def inequalities(proto):
    """Each constraint as (terms, least, most, conditions). A negative literal is a negation."""

    def counted(literals, least, most, conditions):
        negated = sum(literal < 0 for literal in literals)
        terms = [(literal, 1) if literal >= 0 else (~literal, -1) for literal in literals]
        return terms, least - negated, most - negated, conditions

    for constraint in proto.constraints:
        conditions = list(constraint.enforcement_literal)
        if constraint.has_bool_or():
            literals = [*constraint.bool_or.literals, *(~each for each in conditions)]
            yield counted(literals, 1, len(literals) + 1, [])
        elif constraint.has_bool_and():
            for literal in constraint.bool_and.literals:
                literals = [literal, *(~each for each in conditions)]
                yield counted(literals, 1, len(literals) + 1, [])
        elif constraint.has_at_most_one():
            yield counted(list(constraint.at_most_one.literals), -1, 1, conditions)
        elif constraint.has_exactly_one():
            yield counted(list(constraint.exactly_one.literals), 1, 1, conditions)
        else:
            assert constraint.has_linear(), constraint
            linear = constraint.linear
            yield list(zip(linear.vars, linear.coeffs, strict=True)), *linear.domain, conditions


def for_scip(proto):
    """A condition that fails relaxes its inequality by just enough."""
    solver = pywraplp.Solver.CreateSolver("SCIP")
    domains = [list(variable.domain) for variable in proto.variables]
    variables = [solver.IntVar(domain[0], domain[-1], "") for domain in domains]
    for terms, least, most, conditions in inequalities(proto):
        total = solver.Sum([weight * variables[index] for index, weight in terms])
        failed = solver.Sum([1 - variables[c] if c >= 0 else variables[~c] for c in conditions])
        low, high = (
            sum(pick(weight * end for end in domains[index]) for index, weight in terms)
            for pick in (min, max)
        )
        if least > low:
            solver.Add(total + (least - low) * failed >= least)
        if most < high:
            solver.Add(total - (high - most) * failed <= most)
    goal = proto.objective
    cost = solver.Sum([c * variables[v] for v, c in zip(goal.vars, goal.coeffs, strict=True)])
    solver.Maximize(goal.scaling_factor * (cost + goal.offset))
    return solver


def contest(program):
    """For each solver, its seconds and its optimum."""
    tuned, usual = search.tuned_solver(len(program.forest.sentences)), cp_model.CpSolver()
    scip, exactly = for_scip(program.model.proto), pywraplp.MPSolverParameters()
    exactly.SetDoubleParam(exactly.RELATIVE_MIP_GAP, 0)
    for name, solve, optimal, value in (
        ("Copyfuse", lambda: tuned.solve(program.model), cp_model.OPTIMAL, tuned),
        ("CP-SAT defaults", lambda: usual.solve(program.model), cp_model.OPTIMAL, usual),
        ("SCIP", lambda: scip.Solve(exactly), scip.OPTIMAL, None),
    ):
        began = time.perf_counter()
        status = solve()
        seconds = time.perf_counter() - began
        assert status == optimal, (name, status)
        yield name, seconds, round(value.objective_value if value else scip.Objective().Value())


def main(data, rows="200"):
    data, engine = Path(data), load_engine()
    union = (data / "fusion" / "union.dev.jsonl").read_text("utf-8").splitlines()
    inputs = {
        f"{size} neighbouring sentences": [
            body[at : at + size]
            for body in body_sentences(data)
            for at in range(0, len(body) - size + 1, size)
        ]
        for size in (2, 3)
    } | {"2 reports of one event": [json.loads(row)["sources"] for row in union]}
    for kind, groups in inputs.items():
        times, disagreements = {}, 0
        for sources in groups[: int(rows)]:
            graph = fuse_sentences(engine, engine.parser.parse_all(sources), versions=1).graph
            program = search.build(graph, NO_CHOICES)
            search.maximise(program, score_graph(graph, NO_CHOICES, engine.weights))
            results = list(contest(program))
            disagreements += len({optimum for _, _, optimum in results}) > 1
            for name, seconds, _ in results:
                times.setdefault(name, []).append(seconds)
        print(f"{kind}; the optimum differs on {disagreements}")
        for name, own in times.items():
            print(f"  {name}: {spread(own)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
