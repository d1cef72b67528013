"""The people whom reports name, and the words by which each sentence refers to them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from copyfuse.language import lexicon
from copyfuse.language.mentions import Mention, mentions_in
from copyfuse.language.people import (
    COURTESY_TITLES,
    GENERATIONS,
    PARTICLES,
    can_be_a_person_noun,
    is_a_person_noun,
)
from copyfuse.reports.cancelling import CancelCheck, unstopped
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import word_set

Words = tuple[Word, ...]
Person = tuple[str, str]  # given name and surname

_HONORIFICS = COURTESY_TITLES | word_set("mr. mrs. ms.")
_PARTICLES = PARTICLES | word_set("la el del da di le")
_GENERATIONS = GENERATIONS | word_set("jr. sr.")
_PLURAL_TITLE = re.compile(r"(?!Mr?s\b)\w+[^s'’]s\.?")  # "Sens." is shared with the next name
_LONGEST_DESCRIPTION = 14
_LONGEST_TITLE = 8


@dataclass(frozen=True, eq=False)
class Naming:
    """One use of a person's name: "Judge" (title) "Ann Lee" (name) ", a widow" (description)."""

    excerpt: Excerpt
    name: Words
    surname: Words
    title: Words = ()
    description: Words = ()
    is_aside: bool = False  # the name only explains a noun: "her lawyer, Ann Lee,"
    is_quoted: bool = False

    @property
    def is_full(self) -> bool:
        return self.name[0] is not self.surname[0]

    @property
    def family(self) -> str:
        return self.surname[-1].norm

    @property
    def given(self) -> str:
        """The first name that is not an initial."""
        names = (word.norm for word in self.name[:-1] if len(word.norm.rstrip(".")) > 1)
        return next(names, self.name[0].norm)

    @property
    def generation(self) -> str:
        """ "Ann Lee Jr." is not Ann Lee."""
        following = self.excerpt.sentence.norm_at(self.surname[-1].index + 1)
        return following.rstrip(".") if following in _GENERATIONS else ""

    @property
    def has_honorific(self) -> bool:
        return len(self.title) == 1 and self.title[0].norm in _HONORIFICS

    @property
    def is_explained(self) -> bool:
        return bool(self.description or self.is_aside or (self.title and not self.has_honorific))

    @property
    def can_be_copied(self) -> bool:
        """Whether its own words say who this is, so that they would do so elsewhere."""
        has_a_title = bool(self.title) and not self.has_honorific
        return has_a_title or (
            bool(self.description) and all(w.pos != "PRON" for w in self.description)
        )


class Cast:
    """Who is who across the reports. A person is known by the fullest naming of them."""

    def __init__(
        self, reports: Mapping[str, Excerpts], check_cancel: CancelCheck = unstopped
    ) -> None:
        full = {}
        for name, excerpts in reports.items():
            check_cancel()
            full[name] = _full_namings(excerpts)
        families: defaultdict[str, list[Naming]] = defaultdict(list)
        for namings in full.values():
            for naming in namings:
                families[naming.family].append(naming)
        # The parser takes some towns for people, but no report calls a town by its last word.
        alone = {
            word.norm
            for excerpts in reports.values()
            for excerpt in excerpts
            for before, word in pairwise((excerpt.sentence.words[-1], *excerpt.sentence.words))
            if word.text[:1].isupper() and (before.pos != "PROPN" or before.norm in _HONORIFICS)
        }
        self._families = {
            family: namings
            for family, namings in families.items()
            if family in alone or any(lexicon.given_name(n.name[0].norm) for n in namings)
        }
        self._full = {r: [n for n in full[r] if n.family in self._families] for r in full}
        self._given = {f: _given_names(namings) for f, namings in self._families.items()}
        self._reports = reports
        self.namings = lru_cache(maxsize=None)(self._namings)

    def person(self, naming: Naming) -> Person | None:
        """A key for whoever is meant, or None if the reports leave any doubt."""
        full = naming if naming.is_full else self._bearer(naming)
        if full is None:
            return None
        return f"{self._given[full.family][full.given]} {full.generation}".strip(), full.family

    def introduction(self, naming: Naming) -> Naming | None:
        """The naming that says best who this is, from the same report if that has one."""
        person = self.person(naming)
        same = [other for other in self._families[naming.family] if self.person(other) == person]
        own = [other for other in same if other.excerpt.report == naming.excerpt.report] or same
        return next((other for other in own if other.is_explained), next(iter(own), None))

    def _bearer(self, short: Naming) -> Naming | None:
        """Whom a bare surname means: the one person so far to whom its report has given it."""
        report, family = self._reports[short.excerpt.report], self._families[short.family]
        full = {(other.excerpt, other.surname[-1].index): other for other in family}
        bearers = []
        for excerpt in report[: short.excerpt.number + 1]:
            for word in excerpt.sentence.words:
                if excerpt is short.excerpt and word.index >= short.name[0].index:
                    break
                if naming := full.get((excerpt, word.index)):
                    bearers.append(naming)
                elif word.norm == short.family and not bearers and _ends_a_name(excerpt, word):
                    return None  # introduced in some way that was not understood
        bearers = bearers or [other for other in family if not other.generation]
        return bearers[0] if len({self.person(other) for other in bearers}) == 1 else None

    def _namings(self, excerpt: Excerpt) -> list[Naming]:
        found = [naming for naming in self._full[excerpt.report] if naming.excerpt is excerpt]
        taken = {word.index for naming in found for word in naming.name}
        sentence = excerpt.sentence
        for word in sentence.words:
            if word.index not in taken and self._is_surname(sentence, word):
                surname = _surname(sentence, word, 0)
                if naming := _naming(excerpt, word, surname, surname):
                    found.append(naming)
        return sorted(found, key=lambda naming: naming.name[0].index)

    def _is_surname(self, sentence: Sentence, word: Word) -> bool:
        if not word.text[0].isupper() or not self._families.get(word.norm):
            return False
        following = sentence.words[word.index + 1 : word.index + 2]
        runs_on = any(w.pos == "PROPN" and w.entity != "DATE" for w in following)
        is_word = word.pos != "PROPN" and not word.entity and lexicon.knows(word.lemma, word.pos)
        holder = sentence.parent(word) if word.label == "conj" else word
        is_modifier = holder.label in {"compound", "amod", "nmod"} or any(
            w.tag in {"NN", "NNS"} and w.entity != "DATE" for w in following
        )
        return not (runs_on or is_word or is_modifier or sentence.child(word, "det"))


def _ends_a_name(excerpt: Excerpt, word: Word) -> bool:
    before = excerpt.sentence.words[word.index - 1]
    is_title = before.norm in _HONORIFICS or is_a_person_noun(before.norm)
    return word.index > 0 and (
        before.norm in {'"', "'", ")"} or (before.pos == "PROPN" and not is_title)
    )


def _given_names(family: Sequence[Naming]) -> dict[str, str]:
    """One spelling for each bearer of a surname. "Fred" in one report is "Frederick" in another,
    but a report that uses both means two people."""
    users = defaultdict(set)
    for naming in family:
        users[naming.given].add(naming.excerpt.report)

    def is_short_for(short: str, long: str) -> bool:
        genders = {lexicon.given_name(short), lexicon.given_name(long)}
        return (
            long.startswith(short)
            and users[short].isdisjoint(users[long])
            and not genders >= {"m", "f"}
        )

    return {
        name: min((s for s in users if is_short_for(s, name)), key=len, default=name)
        for name in users
    }


@lru_cache(maxsize=256)
def _full_namings(excerpts: Excerpts) -> list[Naming]:
    return [naming for excerpt in excerpts for naming in _full_namings_in(excerpt)]


def _full_namings_in(excerpt: Excerpt) -> Iterator[Naming]:
    sentence = excerpt.sentence
    for mention in mentions_in(sentence):
        if not (mention.name and _is_full_name(mention)):
            continue
        words = sentence.words[mention.name.start : mention.name.end]
        plain = [word.norm.replace(".", "") for word in words]
        if mention.name.words[0] not in plain:
            continue
        name = words[plain.index(mention.name.words[0]) :]
        # Without a title to end it, "Texan Ann Lee" would be all name.
        given = next((n for n, word in enumerate(name[:-1]) if lexicon.given_name(word.norm)), 0)
        if not name[0].names_a_person or name[given].begins_entity:
            name = name[given:]
        last = next(w for w in reversed(name) if w.norm not in _GENERATIONS or w is name[0])
        surname = _surname(sentence, last, name[0].index + 1)
        if last is not name[0] and (naming := _naming(excerpt, mention.head, name, surname)):
            yield naming


def _is_full_name(mention: Mention) -> bool:
    name = mention.name
    if name is None or mention.form != "name" or not 2 <= len(name.words) <= 4:
        return False
    return name.surely_person or bool(mention.person and mention.head.names_a_person)


def _surname(sentence: Sentence, last: Word, earliest: int) -> Words:
    start = last.index
    while start > earliest and sentence.norm_at(start - 1) in _PARTICLES:
        start -= 2 if sentence.norm_at(start - 1) == "-" else 1
    return sentence.words[max(start, earliest) : last.index + 1]


def _naming(excerpt: Excerpt, head: Word, name: Words, surname: Words) -> Naming | None:
    sentence = excerpt.sentence
    if not surname:
        return None
    title = tuple(sentence.words[sentence.phrase(head)[0].index : name[0].index])
    before = sentence.words[name[0].index - 1] if name[0].index else None
    is_aside = head.label == "appos"
    if name == surname and before and before.pos == "PROPN" and before.entity != "DATE":
        is_title = before.norm in _HONORIFICS or before.norm.endswith(".")
        if not is_title and not is_a_person_noun(before.norm):
            return None  # another bearer of the name, or a firm
    outside = sentence.words[title[0].index - 1] if title and title[0].index else None
    is_cut = outside is not None and (
        outside.norm == "-" or (outside.pos == "PROPN" and outside.entity != "DATE")
    )
    is_cut = is_cut or any(
        _PLURAL_TITLE.fullmatch(word.text) for word in [w for w in title if not w.is_mark][-1:]
    )
    if (
        is_cut
        or len(title) > _LONGEST_TITLE
        or any(w.pos == "PRON" or w.norm in {",", '"'} for w in title)
    ):
        title, is_aside = (), True
    if not title and before and before.pos in {"NOUN", "PROPN"} and before.entity != "DATE":
        is_aside = True  # a title that the parser took for the head
    is_quoted = head.index in quoted_words(sentence)
    return Naming(
        excerpt, name, surname, title, _description(sentence, head, name), is_aside, is_quoted
    )


def _description(sentence: Sentence, head: Word, name: Sequence[Word]) -> Words:
    """What commas set off straight after the name: an age or a noun phrase."""
    after = name[-1].index + 1
    for aside in sentence.children(head, "appos", "amod", "npadvmod"):
        phrase = sentence.phrase(aside)
        words = sentence.words[phrase[0].index : phrase[-1].index + 1]
        is_set_off = sentence.norm_at(after) == "," and words[0].index == after + 1
        is_closed = sentence.norm_at(words[-1].index + 1) in {",", "."}
        is_plain = not any(word.norm in {",", '"', "(", ")"} for word in words)
        is_person = aside.tag == "CD" or can_be_a_person_noun(aside.lemma)
        if (
            is_set_off
            and is_closed
            and is_plain
            and is_person
            and len(words) <= _LONGEST_DESCRIPTION
        ):
            return words
    return ()
