"""The same word or words twice running."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.proofreader import is_a_word
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.text.sentence import AUXILIARIES, Word
from copyfuse.text.word_lists import STOP_WORDS

_DOUBLED = re.compile(r"(?<![\w'’-])([^\W\d]+(?: [^\W\d]+){0,3})( \1)(?![\w'’-])", re.IGNORECASE)
_FOR_EMPHASIS = {"very", "so", "no", "really", "many", "much", "long", "far", "never"}
_LIKELIER = 4.0  # in log-probability


@check(
    "Doubled word",
    flags=[
        "The jury heard the the tape.",
        "She flew to Oslo on Monday on Monday.",
        "The fair is at a hall in in Leeds.",
        "The council closed closed the pool.",
    ],
    passes=[
        "She had had enough.",
        "They flew to Bora Bora.",
        "He said that that was all.",
        "Members agreed to press on on Monday.",
        "Fewer guests checked in in March.",
        "What it is is a tax.",
        "They gave her her keys.",
        "The stall sells piri piri sauce.",
        "It was a very very long day.",
    ],
)
def doubled_word(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for match in _DOUBLED.finditer(line.text):
            if not match[2].istitle() and not _is_meant(story, line, match):
                place = line.in_story(*match.span())
                fix = Replacement(*line.in_story(*match.span(2)), "")
                yield Fault(place, f"“{match[1]}” appears twice.", match[0], fix)


def _is_meant(story: Reading, line: CheckedSentence, match: re.Match[str]) -> bool:
    words = [word for word in line.sentence.words if match.start() <= word.start < match.end()]
    if len(words) != 2:
        return False
    if words[0].norm in _FOR_EMPHASIS or _have_two_jobs(line, *words):
        return True
    if words[0].norm in STOP_WORDS:
        return False
    # Some words are doubles in themselves. Half of one is no word, or is no likelier.
    if not is_a_word(words[0].text):
        return True
    return story.surprise.preference(line.text, *match.span(2), ("",))[0] < _LIKELIER


def _have_two_jobs(line: CheckedSentence, first: Word, second: Word) -> bool:
    """The first ends one phrase, and the second belongs to the next."""
    match first.label, second.label:
        case "prt" | "advmod", "prep" | "aux":
            return line.sentence.parent(first).pos == "VERB" and first.head < first.index
        case "mark", "det" | "nsubj" | "nsubjpass":
            return True
        case "dative" | "dobj", "poss":
            return True
        case "csubj" | "relcl", _:
            return first.pos in {"AUX", "VERB"}
    return first.norm == "had" and second.label not in AUXILIARIES
