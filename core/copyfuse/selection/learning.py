"""Learn the rules at each level, try them on stories held aside, and keep the best."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress, unreported
from copyfuse.selection.examples import DataPath, FactEvidence, gather_evidence
from copyfuse.selection.induction import Case, Conditions, Questions, class_cases, exact_case
from copyfuse.selection.records import Record
from copyfuse.selection.rules import USUALLY, Level, ReportingRule, RuleSet, Score, Test, all_hold

LEAST_RECORDS = 5
RECALL = 0.93

_FOLDS = 5
_WORTH_MORE = 0.005  # of F1, before a plainer level gives way

Tally = dict[float, list[int]]  # the share that the rules expected: facts reported, facts seen


def learn_rules(
    records: Sequence[Record],
    *,
    level: Level | str | None = None,
    recall: float = RECALL,
    progress: Progress = unreported,
) -> RuleSet:
    """The rules that select the fewest facts while catching `recall` of those the desk reported."""
    if level is not None and level not in list(Level):
        raise CopyfuseError(f'There is no level "{level}". Choose from {", ".join(Level)}.')
    levels = learn_levels(records, recall=recall, progress=progress)
    if level is not None:
        return levels[Level(level)]
    scores = levels[Level.EXACT].scores[1:]
    best = max(score.f1 for score in scores)
    return levels[next(Level(score.name) for score in scores if score.f1 >= best - _WORTH_MORE)]


def learn_levels(
    records: Sequence[Record], *, recall: float = RECALL, progress: Progress = unreported
) -> dict[Level, RuleSet]:
    records = [record for record in records if record.texts]
    if not 0 < recall <= 1:
        raise CopyfuseError(f"Recall must be above 0 and at most 1, and {recall} is not.")
    if len(records) < LEAST_RECORDS:
        raise CopyfuseError(
            f"Learning needs at least {LEAST_RECORDS} records with their stories, and there "
            f"{'is' if len(records) == 1 else 'are'} {len(records)}. Thirty or more is better."
        )
    evidence = gather_evidence(records, progress)
    if not any(example.reported for own in evidence.examples.values() for example in own):
        raise CopyfuseError(
            "No story states any fact of its record. Check that each is paired with the right one."
        )
    cases: dict[Level, dict[DataPath, Case]] = {level: {} for level in Level}
    tallies: dict[Level, Tally] = {level: defaultdict(lambda: [0, 0]) for level in Level}
    for done, path in enumerate(evidence.examples):
        progress("Learning the rules", done, len(evidence.examples))
        for level, case in _learn_field(path, evidence, tallies).items():
            cases[level][path] = case

    least = {level: _least_share(tallies[level], recall) for level in Level}
    scores = (
        _score("all", tallies[Level.EXACT], 0),
        *(_score(level.value, tallies[level], least[level]) for level in Level),
    )
    stories = sum(len(record.texts) for record in records)
    return {
        level: RuleSet(level, _rules(own, least[level]), evidence.vocabulary, scores, stories)
        for level, own in cases.items()
    }


def _learn_field(
    path: DataPath, evidence: FactEvidence, tallies: dict[Level, Tally]
) -> dict[Level, Case]:
    """Each level's cases from all the examples. On the way, tally how it does on those unseen."""
    examples = evidence.examples[path]
    questions = Questions(path[1], examples, set(evidence.vocabulary.names.values()))

    def learn(rows: list[int]) -> dict[Level, Case]:
        own = [examples[row] for row in rows]
        return {
            Level.EXACT: exact_case(own),
            Level.CLASS: class_cases(own, evidence.clusters.get(path, [])),
            Level.CONDITIONAL: questions.cases(rows),
        }

    for fold in range(_FOLDS):
        held = [example for example in examples if example.record % _FOLDS == fold]
        rows = [row for row, example in enumerate(examples) if example.record % _FOLDS != fold]
        for level, case in learn(rows).items():
            leaves = list(case.leaves())
            for example in held:
                leaf = next(c for c in leaves if all_hold(c.conditions, example.values))
                tally = tallies[level][(leaf if leaf.seen else case).share]
                tally[0] += example.reported
                tally[1] += example.stories
    return learn(list(range(len(examples))))


def _least_share(tally: Tally, recall: float) -> float:
    wanted = recall * sum(reported for reported, _ in tally.values())
    least, caught = USUALLY, 0
    for share in sorted(filter(None, tally), reverse=True):
        if caught >= wanted:
            break
        least, caught = min(least, share), caught + tally[share][0]
    return least


def _score(name: str, tally: Tally, least: float) -> Score:
    reported, seen = (sum(counts[at] for counts in tally.values()) for at in (0, 1))
    right, chosen = (sum(c[at] for share, c in tally.items() if share >= least) for at in (0, 1))
    ratios = right / (chosen or 1), right / reported, chosen / seen
    return Score(name, *(round(ratio, 3) for ratio in ratios))


def _rules(cases: dict[DataPath, Case], least: float) -> tuple[ReportingRule, ...]:
    """The fields that are reported most come first."""
    fields = []
    for path, case in sorted(cases.items()):
        chosen = sorted(_chosen(case, least), key=lambda own: -own.share)
        fields.append([ReportingRule(*path, c.conditions, c.reported, c.seen) for c in chosen])
    fields.sort(key=lambda rules: -sum(rule.reported for rule in rules))
    return tuple(rule for rules in fields for rule in rules)


def _chosen(case: Case, least: float) -> Iterator[Case]:
    """As few cases as will do, keeping what is usually reported apart from what sometimes is."""

    def band(leaf: Case) -> int:
        return (leaf.share >= least) + (leaf.share >= USUALLY)

    def widest(node: Case) -> Iterator[Case]:
        if len({band(leaf) for leaf in node.leaves() if leaf.seen}) > 1:
            for part in node.parts:
                yield from widest(part)
        elif node.seen:
            yield replace(node, conditions=_tightened(node.conditions))

    for selected, run in groupby(widest(case), band):
        if selected:
            yield from _joined(list(run))


def _tightened(conditions: Conditions) -> Conditions:
    """Further down a tree, a bound on a field replaces the one above, and "is" replaces all."""
    settled = {condition.field for condition in conditions if condition.test is Test.IS}
    last = {(c.field, c.test, c.value if c.test is Test.IS_NOT else ""): c for c in conditions}
    return tuple(c for c in last.values() if c.field not in settled or c.test is Test.IS)


def _joined(cases: list[Case]) -> list[Case]:
    """From 5 to under 9, and 9 or more, are 5 or more."""
    joined = cases[:1]
    for case in cases[1:]:
        before = joined[-1]
        lower, upper = set(before.conditions), set(case.conditions)
        for seam in (c for c in before.conditions if c.test is Test.UNDER):
            mate = replace(seam, test=Test.AT_LEAST)
            if mate in upper and {c.field for c in lower ^ upper} == {seam.field}:
                both = dict.fromkeys((*before.conditions, *case.conditions))
                conditions = tuple(c for c in both if c not in {seam, mate})
                joined[-1] = Case(
                    conditions, before.reported + case.reported, before.seen + case.seen
                )
                break
        else:
            joined.append(case)
    return joined
