"""“A fire”, when it is the fire the story is already about."""

from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.checks.spellings import cased_like
from copyfuse.language.mentions import Mention
from copyfuse.text.sentence import AUXILIARIES

_REACH = 4
_ANOTHER = {"second", "third", "further", "different", "separate", "similar", "new", "few", "lot"}


@check(
    "“A” for something already mentioned",
    flags=[
        "A chemical leak closed the school on Monday. A chemical leak was traced to a boiler.",
        "A fire gutted the mill on Sunday. A fire started in the loft.",
    ],
    passes=[
        "A fire gutted the mill on Sunday. The fire started in the loft.",
        "A tall man was arrested. A short man was taken to hospital.",
        "A fire gutted the mill. A fire can spread in minutes.",
        "A fire gutted the mill on Sunday. A fire in 1990 destroyed its roof.",
    ],
)
def known_indefinite(story: Reading) -> Iterator[Fault]:
    latest: dict[str, Mention] = {}
    for mention in story.mentions:
        line = story.lines[mention.source]
        article = line.sentence.child(mention.head, "det")
        if not article or article.norm not in {"a", "an"} or not _is_particular(line, mention):
            continue
        earlier = latest.get(mention.head.lemma)
        latest[mention.head.lemma] = mention
        if earlier and _repeats(story, earlier, mention):
            yield Fault(
                line.place_of(article, mention.head),
                f"“{story.wording(mention)}” sounds like another one. "
                "If it is the one already mentioned, write “the”.",
                mention.head.lemma,
                Replacement(*line.place_of(article), cased_like(article.text, "the")),
            )


def _is_particular(line: CheckedSentence, mention: Mention) -> bool:
    """One that took part in something that happened, not any one."""
    if mention.describes is not None or mention.kind == "time" or line.is_quoted(mention.head):
        return False
    verb = next((w for w in line.sentence.ancestors(mention.head) if w.tag[:2] == "VB"), None)
    if verb is None or line.sentence.child(verb, "neg") or mention.modifiers & _ANOTHER:
        return False
    helpers = line.sentence.children(verb, *AUXILIARIES)
    return verb.tag in {"VBD", "VBN"} and not any(word.tag == "MD" for word in helpers)


def _repeats(story: Reading, earlier: Mention, later: Mention) -> bool:
    if not 0 < later.source - earlier.source <= _REACH:
        return False
    line = story.lines[later.source]
    phrase = {word.lemma for word in line.sentence.phrase(later.head)}
    if not phrase <= {word.lemma for word in story.lines[earlier.source].words}:
        return False
    if later.modifiers:
        return later.modifiers <= earlier.modifiers and later.figures == earlier.figures
    leads = later.head.label.startswith("nsubj") and later.head.head == line.sentence.root.index
    return leads and not later.person and later.source - earlier.source <= 2
