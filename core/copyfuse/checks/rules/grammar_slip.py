"""What Harper's rules would change, where the language model agrees that the change is better."""

from collections.abc import Iterator

from copyfuse.checks.proofreader import queries
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check, replacing

# In log-probability. The model has read a garbled idiom almost as often as the sound one.
_LIKELIER, _FOR_A_FIXED_FORM = 4.0, -1.0


@check(
    "Grammar",
    flags=[
        "The council could of saved the pool.",
        "The owners have went abroad.",
        "She finished 21th in the race.",
        "For all intensive purposes, the club has closed.",
    ],
    passes=[
        "We have heard the settled will of the people.",
        "The estate is home to detached houses.",
        "The last thing to go was the computer.",
    ],
)
def grammar_slip(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for query in queries(line.text):
            old = line.text[query.start : query.end]
            options = [fix for fix in query.fixes[:3] if fix != old]
            if not options or not old.strip() or _touches_a_name(line, query.start, query.end):
                continue
            gain, best = story.likeliest(line, query.start, query.end, options)
            # Fewer words are likelier, whatever they say.
            gain -= _LIKELIER * max(0, len(old.split()) - len(best.split()))
            is_fixed = query.is_a_set_phrase or line.text[: query.start][-1:].isdigit()  # "21th"
            if gain >= (_FOR_A_FIXED_FORM if is_fixed else _LIKELIER):
                message = f"Write “{best.strip()}” for “{old.strip()}”."
                message = message if best.strip() else f"“{old.strip()}” is not needed here."
                yield replacing(line.in_story(query.start, query.end), message, old, [best])


def _touches_a_name(line: CheckedSentence, start: int, end: int) -> bool:
    words = (word for word in line.words if word.start < end and start < word.end)
    return any(word.pos == "PROPN" and not word.text.islower() for word in words)
