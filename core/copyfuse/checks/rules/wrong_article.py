"""“A” before a vowel sound, or “an” before a consonant."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check

# Only spellings that leave no doubt: "u", "h", "eu", "one" and initials can go either way.
_MISMATCH = re.compile(
    r"(?<![^\s“\"(])(?:(a|^A) (?!(?i:eu|ew|on[ce]|oui|and\b|or\b|is\b|in\b|of\b|a[st]\b))[aeioAEIO]"
    r"|([Aa]n) (?![A-Z][a-z]?[A-Z]|mp|nth)(?i:[bcdfgj-npqrstvwyz]))[a-z]{2,}"
)


@check(
    "“A” or “an”",
    flags=["She bought a old van.", "An driver was hurt."],
    passes=["It took an hour to reach a European port.", "An MP took vitamin A every day."],
)
def wrong_article(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for match in _MISMATCH.finditer(line.text):
            wrong = match[1] or match[2]
            right = wrong + "n" if match[1] else wrong[0]
            start = line.start + match.start()
            yield Fault(
                (start, line.start + match.end()),
                f"Write “{right}” before “{match[0].split()[1]}”.",
                match[0],
                Replacement(start, start + len(wrong), right),
            )
