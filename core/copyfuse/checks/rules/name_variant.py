"""One name spelt two ways."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from copyfuse.checks.proofreader import is_a_word
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.text.sentence import Word
from copyfuse.text.tokens import without_accents

_NAMED = {"PERSON", "ORG", "GPE", "LOC", "FAC"}
_SHORTEST, _LONG = 5, 8  # letters


@dataclass
class _Name:
    """One word of a name, and the words of the name that have stood on each side of it."""

    text: str
    places: list[tuple[int, int]] = field(default_factory=list)
    before: set[str] = field(default_factory=set)
    after: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)


@check(
    "Name spelt two ways",
    flags=[
        "Mayor Ann Hallworth opened the pool. Halworth swam first. Hallworth then left.",
        "Coach Stephen Okoro resigned. The club thanked Steven Okoro.",
        "Banker Eva Müller resigned. Muller gave no reason.",
        "Farmer Ian McAllister sold up. McAlister gave no reason.",
        "Mayor Tom Johnston opened the pool. Johnson swam first.",
    ],
    passes=[
        "Mayor Tom Johnston met the builder Ann Johnson.",
        "Austria and Australia signed the treaty, but Iran and Iraq did not.",
        "Farmer Ann Hallworth sold up. The Hallworths had farmed there for years.",
        "The twins Daniel Roe and Daniela Roe both won.",
        "Gambia played Zambia on Monday.",
    ],
)
def name_variant(story: Reading) -> Iterator[Fault]:
    names = _names(story)
    # The usual spelling is the commoner, or else the earlier.
    ranked = sorted(names, key=lambda text: (-len(names[text].places), names[text].places[0]))
    plain = [_plain(text) for text in ranked]
    for number, text in enumerate(ranked):
        near = process.extract(plain[number], plain[:number], scorer=OSA.distance, score_cutoff=2)
        for _, changes, at in near:
            if _are_one(story, names[ranked[at]], names[text], int(changes)):
                message = f"The story also has “{ranked[at]}”. Check which is right."
                for place in names[text].places:
                    yield replacing(place, message, text, [ranked[at]])
                break


def _names(story: Reading) -> dict[str, _Name]:
    names: dict[str, _Name] = {}
    for line in story.all_lines:
        runs: dict[int, list[Word]] = defaultdict(list)
        for word in line.sentence.words:
            if _is_named(word):
                runs[len(runs) - (bool(runs) and not word.begins_entity)].append(word)
        for run in runs.values():
            for at, word in enumerate(run):
                name = names.setdefault(word.text, _Name(word.text))
                name.places.append(line.place_of(word))
                name.before.update(other.text for other in run[:at])
                name.after.update(other.text for other in run[at + 1 :])
                name.kinds.add(word.entity)
    return names


def _is_named(word: Word) -> bool:
    is_capitalised = word.text[0].isupper() and not word.text.isupper()
    return word.entity in _NAMED and is_capitalised and word.text.isalpha()


def _are_one(story: Reading, usual: _Name, other: _Name, changes: int) -> bool:
    short, long = sorted((_plain(usual.text), _plain(other.text)), key=len)
    if long in {short + ending for ending in ("s", "es", "n", "an", "ns", "a", "i", "ic")}:
        return False  # a family, a people or a sister
    sides = ((usual.before, other.before), (usual.after, other.after))
    if any(one and two and one.isdisjoint(two) for one, two in sides):
        return False  # each has a full name of its own
    if _are_listed_together(story, usual, other) or not _begin_alike(short, long):
        return False
    is_a_person = "PERSON" in usual.kinds & other.kinds
    are_words = is_a_word(usual.text) and is_a_word(other.text)
    if changes == 0:  # only an accent or an inner capital
        return True
    if any(one & two for one, two in sides):
        is_near = changes == 1 or len(short) > _SHORTEST
        return is_near and (is_a_person or not are_words)
    is_near = len(long) >= (_SHORTEST if changes == 1 else _LONG)
    if not are_words:
        return is_near and (changes == 1 or is_a_person)
    # Two common surnames are one person's only if one of them is never introduced.
    return is_near and changes == 1 and is_a_person and bool(usual.before) != bool(other.before)


def _are_listed_together(story: Reading, one: _Name, other: _Name) -> bool:
    """Nobody spells a name both ways within a few words."""
    starts = sorted((start, name.text) for name in (one, other) for start, _ in name.places)
    between = (story.text[a:b] for (a, x), (b, y) in pairwise(starts) if x != y and b - a < 40)
    return any("." not in text for text in between)


def _plain(text: str) -> str:
    return without_accents(text.casefold())


def _begin_alike(one: str, other: str) -> bool:
    return one[0] == other[0] or {one[0], other[0]} <= set("ckq")
