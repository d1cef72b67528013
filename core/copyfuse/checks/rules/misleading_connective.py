"""“However” or “as a result”, with nothing before it to answer."""

from collections.abc import Iterator

from copyfuse.checks.connectives import Connective, opening_connective
from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.relatedness import is_unrelated
from copyfuse.checks.rule import Fault, check
from copyfuse.language import lexicon


@check(
    "Misleading connective",
    flags=[
        "However, the bridge will stay open.",
        "The central bank raised interest rates to curb inflation. "
        "As a result, otters eat crabs, frogs and small fish.",
        "Profits rose in March. However, profits rose in March.",
        "Although the bridge is old, but it is safe.",
    ],
    passes=[
        "The bridge is cracked. However, it will stay open.",
        "However hard it rains, the bridge will stay open.",
        "So far, the bridge has stayed open.",
    ],
)
def misleading_connective(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        yield from _said_twice(line)
        connective = opening_connective(line.sentence)
        if not connective or connective.sense == "time":
            continue
        if line.number == 0:
            yield connective_fault(line, connective, "answers something, but nothing comes before")
        elif connective.sense == "contrast" and _agrees(story.lines[line.number - 1], line):
            yield connective_fault(line, connective, "promises a contrast, but the two agree")
        elif connective.last.norm not in {"and", "but", "so"} and is_unrelated(story, line):
            yield connective_fault(line, connective, "ties this to a sentence on something else")


def connective_fault(line: CheckedSentence, connective: Connective, why: str) -> Fault:
    place = line.place_of(connective.first, connective.last)
    wording = line.text[: connective.last.end]
    fix = None
    if rest := [w for w in line.sentence.words[connective.last.index + 1 :] if w.norm != ","]:
        opening = rest[0].text.capitalize() if rest[0].text.islower() else rest[0].text
        fix = Replacement(*line.in_story(0, rest[0].start + 1), opening[0])
    return Fault(place, f"“{wording}” {why}.", f"{wording} {line.sentence.root.lemma}", fix)


def _agrees(before: CheckedSentence, line: CheckedSentence) -> bool:
    """The same subject doing the same thing, and nothing new said of it."""
    one, other = before.sentence, line.sentence
    negated = [
        any(word.label == "neg" or word.norm == "no" for word in s.words) for s in (one, other)
    ]
    alike = lexicon.synonyms(one.root.lemma, other.root.lemma, "VERB") and one.root.pos == "VERB"
    news = line.content - before.content - {other.root.lemma}
    return alike and negated[0] == negated[1] and not news and bool(line.content)


def _said_twice(line: CheckedSentence) -> Iterator[Fault]:
    words = line.sentence.words
    commas = [word for word in words if word.norm == ","]
    if words[0].norm in {"although", "though"} and len(commas) == 1:
        joint = words[commas[0].index + 1 : commas[0].index + 3]
        if len(joint) == 2 and joint[0].norm == "but":
            fix = Replacement(*line.in_story(joint[0].start, joint[1].start), "")
            message = f"“{words[0].text}” and “but” make the same turn. Keep one."
            yield Fault(line.place_of(joint[0]), message, f"but {joint[1].norm}", fix)
