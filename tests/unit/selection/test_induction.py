import random

from copyfuse.selection.induction import PastFact, Questions, cluster_values


def fields_asked(seed, chance_of):
    dice = random.Random(seed)
    rows = [
        {key: str(dice.randrange(1000)) for key in "abcdefgh"} | {"kind": dice.choice("xyz")}
        for _ in range(40)
    ]
    examples = [
        PastFact(at, row, 1, 0, int(dice.random() < chance_of(row))) for at, row in enumerate(rows)
    ]
    case = Questions("a", examples, set()).cases(range(len(rows)))
    return {condition.field for leaf in case.leaves() for condition in leaf.conditions} - {"a"}


def test_a_whim_is_not_put_down_to_another_field_but_a_habit_is():
    assert sum(bool(fields_asked(seed, lambda _: 0.4)) for seed in range(40)) <= 4
    habits = (fields_asked(seed, lambda r: 0.9 if r["kind"] == "x" else 0.1) for seed in range(40))
    assert sum("kind" in asked for asked in habits) >= 36


def test_a_row_in_another_letter_case_does_not_respell_a_value():
    [usual], _rest = cluster_values("kind", ["Mill"] * 4 + ["MILL", "mill"])
    assert usual.value == "Mill"
