"""A figure is printed as it was typed, or not at all."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

import copyfuse
from copyfuse.editing.shorten import Method

SHAPES = [
    *("{a}-{b}", "{a}–{b}", "{a} - {b}", "{a} – {b}", "{a}-{b}-{a}", "{a}-of-{b}", "{a}/{b}"),
    *("{a}.{b}", "{a},{b}00", "{a}:{b}0", "{a} {b}/9", "{a}'{b}", "{a}0 {b}00", "No. {a}"),
    *("-{a}", "−{a}", "+{a}", ".{a}", "{a}%", "{a}.{b}%", "${a}.{b}m", "£{a}-£{b}", "{a}x{b}"),
]
FRAMES = [
    "The Hawks ({}) beat the tired Bulls ({}) at home on Friday, {}.",
    "Ruiz, who went {} last week, finished {} – a club record – and then {} on Sunday.",
    "The index, at {} in early trade, later moved from {} to {}, dealers said.",
    "Lee added 18 points ({} FG, {} FT) in a {} win over Ayr.",
    "After a {} start, the side – {} at home, {} away – sacked its young coach.",
    "The final readings were {}, {} and {} on a cold day in the north.",
]


def figures(text, written):
    """Each figure of `written` that the text has whole, and the digits that are left over."""
    found = Counter()
    for figure in sorted(set(written), key=len, reverse=True):
        whole = rf"(?<![^\s(]){re.escape(figure)}(?=[),.]*(?:\s|$))"
        text, found[figure] = re.subn(whole, "#", text)
    return found, re.findall(r"\d", text)


@pytest.mark.parametrize("seed", range(36))
def test_no_cut_alters_a_figure(engine, seed):
    chance, engine = random.Random(seed), replace(engine, drafter=None)
    written = [
        shape.format(a=chance.randint(1, 9), b=chance.randint(0, 8))
        for shape in chance.sample(SHAPES, 3)
    ]
    text = FRAMES[seed % len(FRAMES)].format(*written)
    given, stray = figures(text, [*written, "18"])
    assert not stray
    size = len(text.split())
    for limit, method in zip((size // 2, size - 2, size - 5, 1), Method, strict=True):
        result = copyfuse.shorten(text, max_words=limit, method=method, engine=engine)
        for version in result.versions:
            kept, stray = figures(version.text, [*written, "18"])
            assert not stray and kept <= given, (text, version.text)
