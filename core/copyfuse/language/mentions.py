"""The noun phrases of a text, and what each shows of the thing it mentions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from copyfuse.language import lexicon
from copyfuse.language.empty_it import is_empty_it
from copyfuse.language.names import Name, name_at, runs_on
from copyfuse.language.people import Gender, can_be_a_person_noun, heads_a_person
from copyfuse.text.sentence import DATE_ENTITIES, SUBJECTS, Sentence, Word

Form = Literal["pronoun", "possessive", "name", "definite", "indefinite", "bare"]

# plural, person, gender
_PRONOUNS: dict[str, tuple[bool, bool | None, Gender | None]] = {
    **dict.fromkeys(("he", "him", "his", "himself"), (False, True, "m")),
    **dict.fromkeys(("she", "her", "hers", "herself"), (False, True, "f")),
    **dict.fromkeys(("it", "its", "itself"), (False, False, None)),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves"), (True, None, None)),
}
_DEFINITE = {"the", "this", "that", "these", "those", "both"}
_INSIDE_A_PHRASE = {"compound", "amod", "nummod", "quantmod", "nmod", "det", "case", "punct"}
_AGE = re.compile(r"\d+-year-olds?")
_AT_A_PLACE = {"in", "at", "near", "off", "outside", "across"}
_PLURAL_NOUNS = {"police", "people", "cattle", "personnel"}


@dataclass(frozen=True, slots=True)
class Mention:
    """The noun phrase headed by `head` in sentence number `source`. None means not known."""

    source: int
    head: Word
    form: Form
    plural: bool | None
    person: bool | None
    gender: Gender | None
    # The rest includes what appositives and predicate nominals lend: "Lee, a welder".
    name: Name | None = None
    nouns: tuple[str, ...] = ()  # common nouns for the thing, its own first
    modifiers: frozenset[str] = frozenset()
    figures: frozenset[str] = frozenset()
    kind: str = ""  # a noun class, as far as one can be told
    describes: int | None = None  # the head of the mention this is an appositive or predicate of
    quoted: bool = False

    @property
    def is_pronoun(self) -> bool:
        return self.form in {"pronoun", "possessive"}

    @property
    def is_a_full_name(self) -> bool:
        return self.name is not None and len(self.name.words) > 1


def mentions(sentences: Sequence[Sentence]) -> list[Mention]:
    """Every mention in reading order. Empty "it", "I", "we" and "you" are left out."""
    found = []
    people: dict[str, Mention] = {}
    for source, sentence in enumerate(sentences):
        for mention in mentions_in(sentence, source):
            if name := mention.name:
                known = people.get(name.words[-1])
                if known and mention.form == "name" and len(name.words) == 1:
                    # A surname alone says little; its full form has already said more.
                    gender = mention.gender or known.gender
                    mention = replace(
                        mention, person=True, plural=False, gender=gender, kind="person"
                    )
                elif mention.person:
                    people[name.words[-1]] = mention
            found.append(mention)
    return found


def mentions_in(sentence: Sentence, source: int = 0) -> list[Mention]:
    """The mentions of one sentence, read without its neighbours."""
    return [replace(mention, source=source) for mention in _read(sentence)]


@lru_cache(maxsize=2048)
def _read(sentence: Sentence) -> tuple[Mention, ...]:
    found = {}
    quoted = False
    for word in sentence.words:
        if word.norm == '"':
            quoted = word.text == "“" or (word.text != "”" and not quoted)
        elif mention := _mention(sentence, word):
            found[word.index] = replace(mention, quoted=quoted)
    for index in reversed(found):
        described = _described(sentence, found[index].head)
        if described is not None and described.index in found:
            found[described.index] = _lend(found[index], found[described.index])
            found[index] = replace(found[index], describes=described.index)
    for mention in list(found.values()):
        if mention.describes is not None:
            found[mention.head.index] = _lend(found[mention.describes], mention)
    return tuple(_with_gender_of_pronouns(list(found.values())))


def _mention(sentence: Sentence, word: Word) -> Mention | None:
    if word.norm in _PRONOUNS and word.pos != "PROPN":
        if is_empty_it(sentence, word):
            return None
        plural, person, gender = _PRONOUNS[word.norm]
        form: Form = "possessive" if word.label == "poss" else "pronoun"
        return Mention(0, word, form, plural, person, gender, kind="person" if person else "")
    before = sentence.text[sentence.words[max(0, word.index - 4)].start : word.end]
    # In "The 52-year-old starts in May" the verb is often taken for a noun.
    verbless = sentence.parent(word) is sentence.root and sentence.root.tag == "NNS"
    aged = bool(_AGE.fullmatch(before)) and (word.label != "amod" or verbless)
    if not aged and not _heads_a_phrase(sentence, word):
        return None
    name = name_at(sentence, word)
    named = name is not None and name.end > word.index
    if aged:
        nouns: tuple[str, ...] = ("person",)
    else:
        nouns = (name.nouns if name else ()) if named else (word.lemma,)
    kinds = lexicon.noun_kinds(nouns[0]) if nouns else ()
    kind = name.kind if name and named else lexicon.noun_class(nouns[0])
    if word.entity in DATE_ENTITIES and not aged and kind != "person":
        kind = "time"
    person = heads_a_person(sentence, word, kind, () if named else kinds)
    if name and named and not person and name.perhaps_person:
        person = None
    if named and not kind and word.label == "pobj" and sentence.parent(word).norm in _AT_A_PLACE:
        kind = "place"
    gender = name.gender if name and named else None
    if person and not gender:
        gender = "m" if "m" in kinds else "f" if "f" in kinds else None
    modifying = list(_modifiers(sentence, word))
    if name and named:
        modifying = [w for w in modifying if not name.start <= w.index < name.end]
    return Mention(
        0,
        word,
        "name" if named else _form(sentence, sentence.root if aged and verbless else word),
        _is_plural(sentence, word, named, person),
        person,
        gender,
        name,
        nouns,
        frozenset(w.lemma for w in modifying if w.tag != "CD"),
        frozenset(w.norm for w in modifying if w.tag == "CD"),
        "person" if person and not kind else kind,
    )


def _heads_a_phrase(sentence: Sentence, word: Word) -> bool:
    if word.label in _INSIDE_A_PHRASE or word.is_mark or "-" in _glued(sentence, word):
        return False
    if runs_on(sentence, word):
        return False
    if word.label in SUBJECTS and word.pos in {"ADJ", "ADV", "X", "NUM"}:
        return True
    if word.pos in {"ADJ", "ADV", "VERB", "X"} and word.norm.isalpha() and len(word.norm) > 5:
        # A new coinage, such as a drug's name, is often tagged as anything but a noun.
        is_known = lexicon.knows(word.lemma, "ADJ", "ADV", "VERB")
        return word.label in {"dobj", "pobj", "acomp", "advmod", "oprd"} and not is_known
    return word.pos in {"NOUN", "PROPN"} and any(c.isalpha() for c in word.text)


def _glued(sentence: Sentence, word: Word) -> str:
    """The character straight after a word that only modifies what follows it."""
    return sentence.text[word.end : word.end + 1] if word.head > word.index else ""


def _modifiers(sentence: Sentence, head: Word) -> Iterator[Word]:
    for child in sentence.children(head, "amod", "compound", "nummod", "nmod", "npadvmod"):
        if child.index < head.index:
            yield from (w for w in sentence.phrase(child) if w.pos not in {"DET", "ADP", "ADV"})


def _form(sentence: Sentence, head: Word) -> Form:
    determiner = sentence.child(head, "det")
    first = sentence.phrase(head)[0]
    if sentence.child(head, "poss") or (determiner or first).norm in _DEFINITE:
        return "definite"
    return "indefinite" if determiner or sentence.child(head, "nummod") else "bare"


def _is_plural(sentence: Sentence, head: Word, named: bool, person: bool | None) -> bool | None:
    if head.tag == "NNS" or head.norm in _PLURAL_NOUNS:
        return None if named else True
    if sentence.child(head, "conj") and head.label != "conj":
        return None  # stands for itself or for the whole list
    if named and not person and head.norm.endswith("s"):
        return None  # "Pellam Foods", "the Rovers"
    return False


def _described(sentence: Sentence, word: Word) -> Word | None:
    """The word that an appositive or a predicate nominal says more about."""
    parent = sentence.parent(word)
    if word.label == "appos":
        # "Lyon, France" is an address, and a list is often parsed as a row of appositives.
        address = word.entity == "GPE" and parent.pos == "PROPN"
        address = address and sentence.norm_at(sentence.phrase(word)[0].index - 1) == ","
        listed = word.pos == parent.pos and sentence.child(word, "conj") is not None
        return None if address or listed else parent
    if word.label == "attr" and not sentence.child(parent, "neg"):
        return sentence.child(parent, "nsubj")
    office = word.pos == "NOUN" and not sentence.child(word, "det", "poss") and word.tag == "NN"
    if office and can_be_a_person_noun(word.lemma):  # "resigned as minister"
        verb = sentence.parent(parent) if parent.norm == "as" else parent
        if parent.norm == "as" or word.label == "oprd":
            return sentence.child(verb, "dobj") or sentence.child(verb, *SUBJECTS)
    return None


def _lend(giver: Mention, taker: Mention) -> Mention:
    if taker.is_pronoun:
        return replace(taker, nouns=giver.nouns, name=giver.name)
    # A common noun is better evidence than the shape of a name.
    trusted = taker.form == "name" and giver.form != "name" and giver.kind not in {"", "time"}
    trusted = trusted and (giver.person is True or not (taker.name and taker.name.surely_person))
    trusted = trusted and not (taker.person and can_be_a_person_noun(giver.head.lemma))
    decides = (trusted and giver.person is not None) or taker.person is None
    return replace(
        taker,
        name=taker.name or giver.name,
        nouns=tuple(dict.fromkeys(taker.nouns + giver.nouns)),
        modifiers=taker.modifiers | giver.modifiers,
        person=giver.person if decides else taker.person,
        kind=giver.kind if decides and giver.kind else taker.kind,
        gender=taker.gender or giver.gender,
    )


def _with_gender_of_pronouns(found: list[Mention]) -> Iterator[Mention]:
    """In "Lee opened his bar", with nobody else about, Lee is a man."""
    people = [m for m in found if m.person is not False and not m.plural and m.describes is None]
    for mention in found:
        if people[1:] and mention is people[0] and not mention.gender and not mention.quoted:
            pronoun = people[1]
            owner = pronoun.form == "possessive" and mention.head.label.startswith("nsubj")
            if owner and pronoun.gender and not pronoun.quoted and mention.form == "name":
                mention = replace(mention, person=True, gender=pronoun.gender, kind="person")
        yield mention
