"""A pronoun with nothing before it to stand for."""

from collections.abc import Iterator

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language.mentions import Mention
from copyfuse.language.people import name_suits
from copyfuse.text.sentence import SUBJECTS

_A_FEATURE = 15  # sentences. One may open on a teasing "He"


@check(
    "Pronoun points nowhere",
    flags=[
        "The bridge will close in May. He said the repairs were overdue.",
        "Mr Alan Rudd shut the gate. Her keys were inside.",
        "They were found in a skip on Monday.",
    ],
    passes=[
        "The engineer shut the bridge. He said the repairs were overdue.",
        "After she lost the vote, Anna Brill resigned.",
        "It is unclear who owns the land.",
        "“He never came back,” a neighbour said.",
    ],
)
def missing_antecedent(story: Reading) -> Iterator[Fault]:
    # A profile can say "she" for paragraphs on end, so a pronoun carries on an unbroken run.
    last_used: dict[str | None, int] = {}
    for mention in story.mentions:
        line = story.lines[mention.source]
        if not mention.is_pronoun or mention.head.norm.endswith(("self", "selves")):
            continue
        key = mention.gender or str(mention.plural)
        carried_on = key in last_used and mention.source - last_used[key] <= 6
        if line.is_quoted(mention.head):
            continue
        last_used[key] = mention.source
        if carried_on or _looks_ahead(story, line, mention) or _has_antecedent(story, mention):
            continue
        is_a_teaser = not mention.source and len(story.lines) >= _A_FEATURE
        who = "Who" if mention.person else "What"
        yield Fault(
            line.place_of(mention.head),
            f"{who} does “{mention.head.text}” mean? Nothing before it fits. Use a name or a noun.",
            f"{mention.head.norm} {line.sentence.parent(mention.head).lemma}",
            is_faint=mention.person is False or is_a_teaser,
        )


def _has_antecedent(story: Reading, pronoun: Mention) -> bool:
    if not pronoun.person:  # "it" can stand for a whole sentence, "they" for several people
        return bool(story.antecedents(pronoun)) or (pronoun.source > 0 and not pronoun.plural)
    return any(_could_be(link.earlier, pronoun) for link in story.antecedents(pronoun))


def _could_be(earlier: Mention, pronoun: Mention) -> bool:
    if earlier.name and earlier.form == "name":
        acts = earlier.head.label in {"nsubj", "nsubjpass", "poss", "dobj", "appos"}
        suits = len(earlier.name.words) == 1 or name_suits(earlier.name.words[0], pronoun.gender)
        return acts or (bool(earlier.person) and suits)
    return bool(earlier.person) or earlier.kind == "animal"


def _looks_ahead(story: Reading, line: CheckedSentence, pronoun: Mention) -> bool:
    """Whether the subject comes later, as in "After she lost, Brill resigned"."""
    subject = line.sentence.child(line.sentence.root, *SUBJECTS)
    return any(
        mention.head == subject
        and mention.head.index > pronoun.head.index
        and not mention.is_pronoun
        and {mention.person, pronoun.person} != {True, False}
        for mention in story.mentions_in(line)
    )
