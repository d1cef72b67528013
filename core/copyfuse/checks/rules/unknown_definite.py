"""“The company”, when no company has been mentioned."""

from collections.abc import Iterator

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language.mentions import Mention

# Nouns that only point back. Most others can be inferred: a crash has a driver, a town a mayor.
_PEOPLE = {"man", "woman", "boy", "girl", "person", "teenager", "suspect", "victim", "gunman"}
_PEOPLE |= {"couple", "pair", "defendant", "attacker", "youngster", "pensioner"}
_BODIES = {"company", "firm", "group", "organisation", "organization", "agency", "club", "charity"}
_EVENTS = {"incident", "attack", "accident", "crash", "blast", "blaze", "deal", "move", "decision"}
_PAPERS = {"study", "report", "survey", "proposal", "letter", "bill", "scheme", "lawsuit"}


@check(
    "“The” with no earlier mention",
    flags=[
        "Rain fell all week. The company said it would appeal.",
        "The road was shut for an hour. The 23-year-old was released on bail.",
        "Prices rose in March. The study was published on Monday.",
    ],
    passes=[
        "Tarnley Ltd was fined on Monday. The company said it would appeal.",
        "A lorry hit a bridge. The driver was unhurt.",
        "The company that runs the ferry said it would appeal.",
        "Two vans collided on Monday. The accident closed the road.",
    ],
)
def unknown_definite(story: Reading) -> Iterator[Fault]:
    seen: set[str] = set()
    kinds: set[str] = set()
    for line in story.lines:
        for mention in story.mentions_in(line):
            noun = mention.nouns[0] if mention.nouns else ""
            is_new = noun not in seen and _has_no_anchor(noun, line, kinds)
            if is_new and _points_back(line, mention):
                likely = any(link.probability > 0.25 for link in story.antecedents(mention))
                earlier = {w.lemma for w in line.words if w.index < mention.head.index}
                if not likely and noun not in earlier:
                    first = line.sentence.phrase(mention.head)[0]
                    wording = story.wording(mention)
                    message = f"“{wording}” points back, but none has been mentioned. Say which."
                    place = line.place_of(first, mention.head)
                    yield Fault(place, message, noun, is_faint=first.index > 0)
            if mention.form == "name" or mention.kind == "person":
                kinds.add(mention.kind)
        seen |= line.content


def _points_back(line: CheckedSentence, mention: Mention) -> bool:
    if mention.form != "definite" or mention.name or mention.describes is not None:
        return False
    sentence, head = line.sentence, mention.head
    if line.is_quoted(head) or mention.plural or sentence.phrase(head)[0].norm != "the":
        return False
    aged = head.norm == "old"
    plain = aged or all(
        child.label in {"det", "case", "punct"} for child in sentence.children(head)
    )
    return plain and head.label in {"nsubj", "nsubjpass", "poss", "dobj"}


def _has_no_anchor(noun: str, line: CheckedSentence, kinds: set[str]) -> bool:
    """`kinds` are those of the names and people so far; "" is a name of unknown kind."""
    if noun in _PEOPLE:
        return not kinds & {"person", ""}
    if noun in _BODIES:
        return not kinds & {"group", ""}
    # Any clause can be the incident, so only the opening lacks one.
    return noun in _PAPERS or (noun in _EVENTS and line.number == 0)
