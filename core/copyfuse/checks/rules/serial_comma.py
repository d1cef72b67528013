"""The comma before the last item of a list."""

from collections.abc import Iterator
from itertools import pairwise

from copyfuse.checks.finding import Replacement
from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.text.series import items_joined_by

# A desk that does without the comma still uses it to part long items.
_LONGEST_ITEM = 4  # words
_CLEAR_HABIT = 2


@check(
    "Serial comma",
    flags=[
        "The shop sells bread, milk and eggs. It opens on Monday, Tuesday and Friday. "
        "It has served farmers, drivers, and tourists."
    ],
    passes=[
        "The shop sells bread, milk, and eggs. It opens on Monday, Tuesday, and Friday.",
        "The shop sells bread, milk and eggs. It opens on Monday, Tuesday and Friday. "
        "It has served the mayor, Ann Roe, and her son.",
    ],
)
def serial_comma(story: Reading) -> Iterator[Fault]:
    found = []
    for line in story.lines:
        words = line.sentence.words
        for word in words:
            if word.label == "cc" and (items := items_joined_by(line.sentence, word)):
                is_simple = all(b.index - a.index <= _LONGEST_ITEM + 1 for a, b in pairwise(items))
                has_comma = words[word.index - 1].norm == ","
                if is_simple or (story.style.serial_comma == "yes" and not has_comma):
                    found.append((line, words[word.index - 1], word, "yes" if has_comma else "no"))
    way, why = way_to_follow(story.style.serial_comma, [own for *_, own in found], _CLEAR_HABIT)
    for line, before, word, own in found:
        if way and own != way:
            start, end = line.place_of(before)
            fix = Replacement(start, end, before.text + "," if way == "yes" else "")
            message = f"{why} {'a' if way == 'yes' else 'no'} comma before the last item of a list."
            yield Fault(line.place_of(before, word), message, own, fix)
