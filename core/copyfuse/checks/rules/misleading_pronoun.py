"""A pronoun that the reader may well take for the wrong person."""

from collections.abc import Iterator

from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language.mentions import Mention
from copyfuse.language.people import name_suits


@check(
    "Pronoun could mislead",
    flags=[
        "Peter Lund and David Achebe shared the prize. He thanked the judges.",
        "The judges praised Anna Brill and Julia Marsh. Her novel is set in Hull.",
    ],
    passes=[
        "Peter Lund and Mary Achebe shared the prize. He thanked the judges.",
        "Peter Lund won the prize. He thanked the judges.",
        "Peter Lund beat David Achebe. He thanked the judges.",
    ],
)
def misleading_pronoun(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        people = [mention for mention in story.mentions_in(line) if mention.person is not False]
        pronoun = next((m for m in people if not m.plural and not line.is_quoted(m.head)), None)
        if not pronoun or not pronoun.is_pronoun or not pronoun.gender:
            continue
        if rivals := _rivals(story, pronoun):
            one, other = (story.wording(mention) for mention in rivals)
            yield Fault(
                line.place_of(pronoun.head),
                f"“{pronoun.head.text}” could be {one} or {other}. Use the name.",
                f"{pronoun.head.norm} {line.sentence.parent(pronoun.head).lemma}",
                is_faint=not _are_paired(*rivals),
            )


def _rivals(story: Reading, pronoun: Mention) -> tuple[Mention, Mention] | None:
    """Two named people with about the same claim to the pronoun."""
    every = story.antecedents(pronoun)
    links = [link for link in every if _fits(link.earlier, pronoun)]
    if not links or any(link.earlier.is_pronoun and link.probability > 0.5 for link in every):
        return None
    best = links[0].earlier
    for link in links[1:]:
        other = link.earlier
        if best.name and other.name and not set(best.name.words) >= set(other.name.words):
            if set(other.name.words) >= set(best.name.words):
                continue
            close = link.probability > max(0.3, 0.8 * links[0].probability)
            if other.source == best.source and (close or _are_paired(best, other)):
                first, second = sorted((best, other), key=lambda m: (m.source, m.head.index))
                return first, second
    return None


def _are_paired(one: Mention, other: Mention) -> bool:
    return any(
        a.head.label == "conj" and a.head.head == b.head.index
        for a, b in ((one, other), (other, one))
    )


def _fits(earlier: Mention, pronoun: Mention) -> bool:
    name = earlier.name if earlier.form == "name" and earlier.person else None
    return name is not None and name_suits(name.words[0], pronoun.gender)
