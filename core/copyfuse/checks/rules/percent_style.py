"""“Per cent”, “percent” or the sign."""

import re
from collections.abc import Iterator

from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.reading import Reading, paragraphs
from copyfuse.checks.rule import Fault, check, replacing

_PERCENTAGE = re.compile(r"(?<![\w/=%])(\d[\d.,]*+)?(?(1)\s?|(?<=[a-z] ))(%|per\s?cent\b)(?!\w)")


@check(
    "Per cent or %",
    flags=[
        "Rents rose 4% and wages 2%, but fares fell 3 per cent.",
        "Rents rose 4 per cent, wages two percent and fares 3 per cent.",
    ],
    passes=[
        "Rents rose 4% and wages 2%, a gap of two percentage points.",
        "Rents rose 4% in May. Ten per cent of tenants left.",
    ],
)
def percent_style(story: Reading) -> Iterator[Fault]:
    places = paragraphs(story.all_lines)
    found = [m for place in places for m in _PERCENTAGE.finditer(story.text, *place)]
    # A headline may have the sign to save room.
    body = {at for line in story.lines for at in range(*line.place) if story.text[at] == "%"}
    found = [m for m in found if m[2] != "%" or (m[1] and m.start(2) in body)]
    ways = [" ".join(match[2].split()) for match in found]
    after_figures = [own for own, match in zip(ways, found, strict=True) if match[1]]
    way, why = way_to_follow(story.style.percent, after_figures)
    for match, own in zip(found, ways, strict=True):
        if way and own != way and (match[1] or way != "%"):  # the sign needs a figure
            fix = f"{match[1] or ''}{' ' * (bool(match[1]) and way != '%')}{way}"
            yield replacing(match.span(), f"{why} “{way}”.", own, [fix])
