"""A sentence that has nothing to do with those around it."""

from collections.abc import Iterator

from copyfuse.checks.reading import Reading
from copyfuse.checks.relatedness import is_unrelated
from copyfuse.checks.rule import Fault, check


@check(
    "No link to the sentence before",
    flags=[
        "The central bank raised interest rates to curb inflation. "
        "Otters eat crabs, frogs and small fish.",
    ],
    passes=[
        "The central bank raised interest rates to curb inflation. Mortgages will cost more.",
        "A lorry overturned on the motorway at dawn. Police closed two lanes for six hours.",
    ],
)
def unrelated_neighbours(story: Reading) -> Iterator[Fault]:
    for line in story.lines[1:]:
        nearby = story.lines[max(0, line.number - 4) : line.number]
        if any(other.content & line.content for other in nearby):
            continue
        if not line.after_break and is_unrelated(story, line):
            yield Fault(
                line.place,
                "Nothing ties this sentence to the one before. Add a link or move it.",
                " ".join(sorted(line.content)),
            )
