"""Words or marks that cannot stand side by side: the scar of a cut."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check

_WORDS = re.compile(
    r"(?<![\w'’/.-])(?:"
    r"(?:[Tt]he|an?|An|[Ii]ts|[Tt]heir) (?:the|an?|its|their|his|her|of|and|is|was|were|has|had|to)"
    r"|(?:of|from|into|during|among) (?:was|were|has|had)"
    r"|(?:and|but) (?:and|but)"
    r"|(?:would|could|should) (?:is|was|were|has|been)"
    r"|(?:has|have|had) be"
    r")(?![\w'’/-])"
)
_MARKS = re.compile(r", ?[,;]|, ?\.(?![.\w]| \.)|(?<=\w) ,|\( ?\)")


@check(
    "Broken phrase",
    flags=["She thanked the of the club.", "He left, , and she stayed.", "It would been late."],
    passes=[
        "She thanked the up-and-coming star.",
        "Make the to-do list.",
        "Plan a was dearer than plan b.",
        "Tick box a and box c.",
        "He left, ... slowly.",
    ],
)
def broken_phrase(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for match in _WORDS.finditer(story.text, *line.place):
            is_doubled = len(set(match[0].lower().split())) == 1  # that has its own rule
            if not is_doubled and not _is_a_label(line, match.start() - line.start):
                message = f"A word is missing or left over in “{match[0]}”."
                yield Fault(match.span(), message, match[0])
        for match in _MARKS.finditer(story.text, *line.place):
            about = story.text[max(line.start, match.start() - 12) : match.end()]
            fix = Replacement(*match.span(), match[0][-1].strip(")"))
            yield Fault(match.span(), "This punctuation is left over from a cut.", about, fix)


def _is_a_label(line: CheckedSentence, start: int) -> bool:
    """The letter of "option a"."""
    words, word = line.sentence.words, line.sentence.word_at(start)
    return word.norm == "a" and word.index > 0 and words[word.index - 1].tag in {"NN", "NNP"}
