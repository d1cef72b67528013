"""Someone the reader has met is introduced a second time."""

from collections.abc import Iterator

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.language.mentions import Mention

# After this many sentences a reminder is welcome.
_MEMORY = 12


@check(
    "Introduced twice",
    flags=[
        "Maria Stenner, the town's mayor, opened the pool. "
        "Maria Stenner, the town's mayor, swam the first length.",
        "Finance Minister Paul Okoro cut the levy. Finance Minister Paul Okoro then resigned.",
    ],
    passes=[
        "Maria Stenner, the town's mayor, opened the pool. Stenner swam the first length.",
        "Maria Stenner, the mayor, opened the pool. Stenner, a former diver, swam first.",
    ],
)
def explained_again(story: Reading) -> Iterator[Fault]:
    introduced: dict[tuple[str, ...], Mention] = {}
    for mention in story.mentions:
        if mention.form != "name" or not mention.name or not mention.person:
            continue
        line = story.lines[mention.source]
        if len(mention.name.words) < 2 or not mention.nouns or line.is_quoted(mention.head):
            continue
        earlier = introduced.get(mention.name.words)
        introduced[mention.name.words] = mention
        if not earlier or not 0 < mention.source - earlier.source <= _MEMORY:
            continue
        if mention.nouns[0] in earlier.nouns:
            place, surname = _introduction(line, mention), mention.head.text
            same = mention.modifiers <= earlier.modifiers and mention.describes is None
            same = same and set(mention.nouns) <= set(earlier.nouns)
            message = (
                f"{surname} has already been introduced as {mention.nouns[0]}. "
                "The surname is enough here."
            )
            fixes = [surname] if same and _says_nothing_new(story, earlier, place) else []
            yield replacing(place, message, " ".join(mention.name.words), fixes)


def _introduction(line: CheckedSentence, mention: Mention) -> tuple[int, int]:
    """The name with its title, and its appositive with both commas."""
    sentence = line.sentence
    last = mention.head
    if appositive := sentence.child(mention.head, "appos"):
        last = sentence.phrase(appositive)[-1]
        if sentence.norm_at(last.index + 1) == ",":
            last = sentence.words[last.index + 1]
    return line.place_of(sentence.phrase(mention.head)[0], last)


def _says_nothing_new(story: Reading, earlier: Mention, place: tuple[int, int]) -> bool:
    """A fix may delete only words that the first introduction had."""
    before = story.lines[earlier.source].text.lower()
    return all(word.strip(",") in before for word in story.text[slice(*place)].lower().split())
