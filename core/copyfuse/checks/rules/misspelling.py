"""A word that no dictionary has. Names pass, and so do rare words that look like no slip."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from copyfuse.checks.proofreader import AMERICAN, BRITISH, corrections, is_a_word
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.checks.spellings import Spelling, cased_like, key_of, other_spelling, spellings
from copyfuse.language import lexicon
from copyfuse.text.word_lists import STOP_WORDS

# How much likelier a correction must make its sentence, in log-probability.
_LIKELIER, _FOR_A_KNOWN_WORD, _FOR_A_NAME = 2.0, 6.0, 9.0
_SECOND_CHANGE, _SAME_LETTERS, _APOSTROPHE = -6.0, 2.0, 8.0
_ALMOST_AS_LIKELY = 6.0
_SHORT, _LONG = 5, 16  # letters
_IN_THE_DICTIONARY = {"GPE", "NORP", "DATE", "LANGUAGE"}  # unlike most names
_LINKS_OF_NAMES = {"PERSON", "ORG", "GPE", "FAC", "LOC", "WORK_OF_ART"}


@check(
    "Spelling",
    flags=[
        "The goverment has cut the grant.",
        "Tenants will recieve a letter.",
        "Goverment officials met on Monday.",
        "The council didnt reply.",
        "The vote is on Wendesday.",
        "The train left for london at noon.",
        "Most ofthe money has gone.",
        "The council qzxwvk the plan.",
        "Goverment cuts bus grant\n\nThe council will lose its grant in May.",
    ],
    passes=[
        "Oksana Hrytsenko of Tarnley Ltd flew to Ouagadougou.",
        "The colour of the center has faded.",
        "She grew up in a favela.",
        "Write to jsmith@tarnley.org or see tarnley.org/faqz.",
        "Ursula von der Leyen spoke first.",
        "The unhackable phone went on sale.",
    ],
)
def misspelling(story: Reading) -> Iterator[Fault]:
    found = [(line, each) for line in story.all_lines for each in spellings(line.sentence)]
    counts = Counter(key_of(each.text) for _, each in found)
    passing = {key_of(word) for entry in story.style.accepted for word in entry.split()}
    names = {each.text for _, each in found if each.is_a_name}
    for line, each in found:
        key = key_of(each.text)
        if key in passing or (each.text in names and not _is_a_common_name(each, counts[key])):
            continue
        if is_a_word(each.text) or _is_excused(line, each):
            continue
        place = line.in_story(each.start, each.end)
        if fixes := _likely_fixes(story, line, each, each.text in names):
            message = f"“{each.text}” is not in the dictionary. Did you mean “{fixes[0]}”?"
            yield replacing(place, message, key, fixes)
        elif each.text.islower() and counts[key] == 1 and not _may_be_rare(story, line, each):
            yield Fault(place, f"“{each.text}” is not in the dictionary.", key)


def _is_a_common_name(each: Spelling, count: int) -> bool:
    return each.word.entity in _IN_THE_DICTIONARY and count == 1 and len(each.text) > 5


def _is_excused(line: CheckedSentence, each: Spelling) -> bool:
    """Part of a name such as "bin Laden" or of a hyphenated word, or in quotation marks."""
    beside = line.sentence.words[each.word.index + 1 : each.word.index + 3]
    in_a_name = any(w.text.istitle() and w.entity and not w.begins_entity for w in beside)
    if each.text.islower() and each.word.entity in _LINKS_OF_NAMES and in_a_name:
        return len(each.text) < 5
    if line.text[each.start - 1 : each.start] in {*"“‘"} and line.text[each.end :][:1] in {*"”’"}:
        return True  # the writer knows that it is strange
    before = re.split(r"[^\w-]", line.text[: each.start])[-1]
    after = re.split(r"[^\w-]", line.text[each.end :])[0]
    if not before and not after:
        return False
    is_a_prefix = bool(after) and (len(each.text) < 5 or each.text.endswith(("o", "i")))
    return is_a_prefix or _is_listed(before + each.text + after)


def _likely_fixes(
    story: Reading, line: CheckedSentence, each: Spelling, is_a_name: bool
) -> list[str]:
    """The best first. There are none unless the language model prefers one to the word."""
    word = each.text
    near = [w for dialect in (BRITISH, AMERICAN) for w in corrections(word, dialect) or ()]
    options = [w for w in near if w[1:].islower() and not w.endswith("'s")]
    options += [w for w in near if w.replace("'", "") == word.lower()]
    options += [] if is_a_name else _one_key_away(word.lower())
    options = [cased_like(word, w) for w in options]
    options += [] if is_a_name else _splits(word)
    changes = {option: OSA.distance(word.lower(), option.lower()) for option in options}
    options = [option for option, count in changes.items() if count <= (1 if is_a_name else 2)]
    options = [option for option in options if option != word[1:] or word[0] == word[1]]  # "ebook"
    if is_a_name:  # "Somalian" is no slip for "Somalia", nor "Kosova" for "Kosovo"
        options = [o for o in options if o[0] == word[0] and o[-1] == word[-1]]
    gains = story.surprise.preference(line.text, each.start, each.end, tuple(options))
    scores = {
        option: gain + _chance_of_the_slip(word, option, changes[option])
        for option, gain in zip(options, gains, strict=True)
    }
    least = _FOR_A_NAME if is_a_name else _FOR_A_KNOWN_WORD if _is_listed(word) else _LIKELIER
    best = max(scores.values(), default=0.0)
    least = max(least, best - _ALMOST_AS_LIKELY)
    ranked = sorted((o for o in options if scores[o] >= least), key=lambda o: -scores[o])
    return list(dict.fromkeys(story.as_it_writes(_in_its_dialect(story, o)) for o in ranked))[:3]


def _chance_of_the_slip(word: str, meant: str, changes: int) -> float:
    """In log-probability, beside that of one wrong key."""
    if meant.replace("'", "") == word:
        return _APOSTROPHE
    if changes > 1:
        return _SECOND_CHANGE
    return _SAME_LETTERS if set(word) == set(meant) else 0.0


def _in_its_dialect(story: Reading, word: str) -> str:
    other = other_spelling(word.lower())
    is_foreign = other and story.dialect not in {"", other[0]}
    return cased_like(word, other[1]) if other and is_foreign else word


def _one_key_away(word: str) -> list[str]:
    """Harper gives three corrections, and the one that was meant is often not among them."""
    places = range(1, len(word))
    doubled = [word[: at + 1] + word[at:] for at in places]
    swapped = [word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :] for at in places]
    keyed = [
        word[:at] + letter + word[at + over :]
        for at in places
        for letter in ascii_lowercase
        for over in (0, 1)
    ]
    # A short word is one key away from too many others for all to be tried.
    found = [w for w in keyed if w in STOP_WORDS or (len(word) > _SHORT and _is_listed(w))]
    found += [w for w in (*doubled, *swapped) if len(word) < _LONG]
    return [w for w in dict.fromkeys(found) if is_a_word(w)]


def _splits(word: str) -> list[str]:
    halves = ((word[:at], word[at:]) for at in range(1, len(word) - 1))
    whole = [(a, b) for a, b in halves if (a == "a" or a[1:]) and is_a_word(a) and is_a_word(b)]
    return [f"{a} {b}" for a, b in whole[:3]]


def _is_listed(word: str) -> bool:
    """WordNet has many rare words that the spelling dictionary lacks."""
    return lexicon.knows(word.lower()) or lexicon.knows(word.lower().removesuffix("s"))


def _may_be_rare(story: Reading, line: CheckedSentence, each: Spelling) -> bool:
    """A word that is in use somewhere, is built on a known one, or is among foreign words."""
    word = each.text
    if _is_listed(word) or story.vectors(word) is not None or each.word.tag == "FW":
        return True
    if line.text[each.start - 1 : each.start] in {*"“‘\"'(["}:
        return True
    parts = (part for at in range(4, len(word)) for part in (word[:at], word[-at:]))
    others = (other.text for other in spellings(line.sentence) if other is not each)
    return any(map(is_a_word, parts)) or any(w.islower() and not is_a_word(w) for w in others)
