"""Proper names: where one starts and ends, what it names, and whether two name the same thing.

The parser's entity labels are often wrong for names it has not seen, so they are one witness
among several: titles, given names, and words such as "Ltd" or "Hospital".
"""

from dataclasses import dataclass

from copyfuse.language import lexicon
from copyfuse.language.people import (
    GENERATIONS,
    HONORIFICS,
    OFFICES,
    PARTICLES,
    Gender,
    is_a_person_noun,
)
from copyfuse.text.sentence import Sentence, Word

_COMPANY_ENDINGS = {"inc", "ltd", "plc", "corp", "co", "llc", "gmbh", "ag", "sa", "group"}
_JOINING = PARTICLES | {"&"}
_LINKING = _JOINING | {"of", "for", "and", "the", "la", "'s"}
_KIND_OF_ENTITY = {"GPE": "place", "LOC": "place", "FAC": "place", "DATE": "time", "TIME": "time"}
_KIND_OF_ENTITY |= {"EVENT": "event", "LAW": "thing", "WORK_OF_ART": "thing", "PRODUCT": "thing"}


@dataclass(frozen=True, slots=True)
class Name:
    """Words `start` up to `end` of a sentence."""

    start: int
    end: int
    words: tuple[str, ...]  # lower case, without titles, linking words or "Inc."
    nouns: tuple[str, ...]  # what the name itself says it is: "judge", "theatre"
    kind: str  # a noun class, or "" when the evidence is thin
    gender: Gender | None
    titled: bool
    surely_person: bool
    perhaps_person: bool  # "Tobin Marsh" may be a man or a bog
    acronym: bool

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in self.words)


def name_at(sentence: Sentence, head: Word) -> Name | None:
    """The name that `head` ends, or the one just before it, as in "the Corvid-3 probe"."""
    last = head
    if not _is_proper(sentence, head):
        before = [w for w in sentence.children(head, "compound", "nmod") if w.pos == "PROPN"]
        if not before or before[-1].entity in {"GPE", "NORP", "DATE", "LOC"}:
            return None
        last = before[-1]
    start = last.index
    inside = {w.index for w in sentence.phrase(head)}
    while start and _continues(sentence, sentence.words[start - 1], inside):
        start -= 1
    end = _end(sentence, last) if last is head else last.index + 1
    words = [w for w in sentence.words[start:end] if not w.is_mark and w.norm not in _LINKING]
    return _read(sentence, head, words or [last], start, end)


def runs_on(sentence: Sentence, word: Word) -> bool:
    """Whether the next word belongs to the same name, however the two were parsed."""
    following = sentence.words[word.index + 1 : word.index + 2]
    return word.pos == "PROPN" and any(
        w.pos == "PROPN" and w.entity and not w.begins_entity and w.head != word.index
        for w in following
    )


def _is_proper(sentence: Sentence, word: Word) -> bool:
    if not any(character.isupper() for character in word.text):
        return False
    if word.pos == "PROPN":
        return True
    opens = all(w.is_mark for w in sentence.words[: word.index])
    unknown = not lexicon.knows(word.lemma, "NOUN", "ADJ", "VERB")
    return word.tag != "CD" and (not opens or (unknown and word.tag != "NNS"))


def _continues(sentence: Sentence, word: Word, inside: set[int]) -> bool:
    if word.norm in _JOINING:
        return word.index > 0 and sentence.words[word.index - 1].text[0].isalpha()
    if runs_on(sentence, word):
        return True
    if word.index not in inside or word.pos in {"DET", "PRON", "ADP"} or word.entity == "NORP":
        return False
    return word.text[0].isupper() and (word.index > 0 or word.pos != "ADJ" or bool(word.entity))


def _end(sentence: Sentence, last: Word) -> int:
    """A name runs on through "of": "University of Leeds"."""
    end = last.index + 1
    if lexicon.noun_class(last.norm) in {"group", "place", "event", "thing"}:
        for link in sentence.children(last, "prep"):
            rest = sentence.child(link, "pobj")
            if link.index == end and link.norm in {"of", "for"} and rest and rest.pos == "PROPN":
                end = rest.index + 1
        while end < len(sentence.words) and end > last.index + 1:
            word = sentence.words[end]
            if not word.entity or word.begins_entity or word.tag == "POS":
                break
            end += 1
    return end


def _read(sentence: Sentence, head: Word, words: list[Word], start: int, end: int) -> Name:
    plain = [word.norm.replace(".", "") or word.norm for word in words]
    own = head.index < end
    last = head.norm.replace(".", "")
    cut = _after_titles(plain) if own and end == head.index + 1 else 0
    named = cut and (lexicon.given_name(plain[cut]) or plain[0] in HONORIFICS)
    if cut and _says_what_it_is(last) and not head.names_a_person and not named:
        cut = 0  # "General Motors", "Queen Street"
    titles, rest = plain[:cut], plain[cut:]
    roles = [w.lemma for w in sentence.children(head, "compound", "nmod") if w.index < start]
    roles = [r for r in (*roles, *titles) if is_a_person_noun(r)]
    company = last in _COMPANY_ENDINGS or "&" in sentence.text[words[0].start : words[-1].end]
    core = [w for w in rest if w not in _COMPANY_ENDINGS | GENERATIONS] or rest
    article = sentence.child(head, "det") is not None
    given = bool(lexicon.given_name(core[0])) and len(core) in {2, 3} and not article
    given = given and (head.names_a_person or not _says_what_it_is(last))
    sure = own and not company and (bool(titles or roles) or given)
    acronym = len(words) == 1 and words[0].text.isupper() and len(core[0]) > 1
    sure = sure and not acronym
    noun = _singular(last) if own and not sure and _is_common_noun(last) else ""
    kind = "person" if sure else "group" if company else _guess_kind(head, noun, core, article)
    return Name(
        start,
        end,
        tuple(core),
        tuple(reversed(roles)) if sure else (noun,) if noun and kind != "person" else (),
        kind or ("group" if acronym else ""),
        _gender(titles) if kind == "person" else None,
        bool(titles or roles),
        sure,
        sure
        or (own and not (article or company or acronym) and _could_be_person(head, core, kind)),
        acronym,
    )


def _could_be_person(head: Word, core: list[str], kind: str) -> bool:
    if kind in {"", "person"} or head.names_a_person:
        return True
    if len(core) == 1:
        return head.label.startswith("nsubj") and not lexicon.noun_kinds(core[0])
    if len(core) not in {2, 3} or kind == "time" or "name" in lexicon.noun_kinds(core[-1]):
        return False
    institution = lexicon.noun_class(_singular(core[-1])) == "group" or core[-1].endswith("s")
    return bool(lexicon.given_name(core[0])) or not (institution or _is_common_noun(core[0]))


def _after_titles(words: list[str]) -> int:
    """How many of the words are "Prime Minister" or "Dr" rather than the name."""
    for index in range(len(words) - 2, -1, -1):
        word = words[index]
        kinds = lexicon.noun_kinds(word)
        office = kinds[:1] == ("person",) and "name" not in kinds and not lexicon.given_name(word)
        office = office or (
            "person" in kinds
            and "name" not in kinds
            and bool(lexicon.given_name(words[index + 1]))
            and index + 2 < len(words)
            and not lexicon.given_name(word)
        )
        if word in HONORIFICS or word in OFFICES or office:
            return index + 1
    return 0


def _singular(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("ies") + "y")
    return next((form for form in forms if lexicon.noun_kinds(form)), word)


def _is_common_noun(word: str) -> bool:
    kinds = lexicon.noun_kinds(_singular(word))
    return bool(kinds) and "name" not in kinds


def _says_what_it_is(word: str) -> bool:
    """ "Institute" and "Foods" do; "Baker" may well be a surname."""
    kind = lexicon.noun_class(_singular(word))
    return _is_common_noun(word) and (kind in {"group", "place", "event"} or word.endswith("s"))


def _guess_kind(head: Word, noun: str, core: list[str], article: bool) -> str:
    said = lexicon.noun_class(noun)
    if noun and (article or len(core) > 1) and (not head.names_a_person or article):
        if said == "person" and article and not head.norm.endswith("s"):
            return said
        if said == "place" or (said == "event" and (article or head.entity == "EVENT")):
            return said
        return "thing" if article and said != "group" else "group"
    listed = lexicon.noun_kinds(core[-1])
    if head.entity in _KIND_OF_ENTITY and (listed or article):
        return _KIND_OF_ENTITY[head.entity]
    if head.names_a_person and not article:
        sure_enough = (
            len(core) > 1 or bool(lexicon.given_name(core[0])) or listed[:1] == ("person",)
        )
        return "person" if sure_enough and not (noun and len(core) > 1) else ""
    return "group" if article and head.entity == "ORG" else ""


def _gender(titles: list[str]) -> Gender | None:
    """Only what a title states. A given name is a hint, which the model weighs."""
    for title in titles:
        kinds = lexicon.noun_kinds(title)
        if stated := HONORIFICS.get(title) or ("m" if "m" in kinds else None):
            return stated
        if "f" in kinds:
            return "f"
    return None


def compare(earlier: Name, later: Name) -> str:
    """How `later` repeats `earlier`: "same", "acronym", "end", "start", "part", "longer" or ""."""
    first, second = earlier.words, later.words
    if first == second:
        return "same"
    for short, full in ((later, earlier), (earlier, later)):
        if short.acronym and len(full.words) > 1 and short.words[0] == full.initials:
            return "acronym"
    if set(second) < set(first):
        if second[-1] == first[-1]:
            return "end"
        return "start" if second == first[: len(second)] else "part"
    return "longer" if set(first) < set(second) else ""
