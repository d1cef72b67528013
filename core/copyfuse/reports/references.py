"""Repair references once the order is known: the full name first, the surname later, and no
pronoun without its antecedent. Every word put in is copied from a report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from copyfuse.language.terms import term
from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import DraftWord
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.people import Cast, Naming, Person, Words
from copyfuse.reports.report import ReportPlace
from copyfuse.reports.standing import Standing
from copyfuse.reports.telling import Telling, copy_words
from copyfuse.text.sentence import SUBJECTS, Word

_COMMA = DraftWord(",", None, "")
_CLOSING = {",", ".", ";", ":", ")", "—", "–", "?", "!"}


class Repairer:
    """Rewrites the sentences of one story in order, remembering whom the reader has met."""

    def __init__(self, cast: Cast, calendar: Calendar) -> None:
        self._cast, self._calendar = cast, calendar
        self._met: set[Person | None] = set()
        self._bearers: defaultdict[str, set[Person | None]] = defaultdict(set)
        self._said: set[str] = set()
        self._last_named: set[Person | None] = set()
        self._last_subject: Person | None = None

    def repair(
        self, telling: Telling, standing: Standing, in_context: bool
    ) -> tuple[DraftWord, ...]:
        """`standing` is that of the telling's first source. `in_context`: the sentence before it
        in the story is the one that came before it in its report."""
        tokens, main = list(telling.tokens), telling.sources[0]
        if standing.opener and not in_context:
            _swap(tokens, main.place_of(standing.opener[0], standing.opener[-1]), [])
        for source in telling.origins:
            for day in self._calendar.stale(source):
                old, new = self._calendar.mending(source, day)
                if old:
                    _swap(tokens, source.place_of(old[0], old[-1]), new)
        namings = [n for source in telling.origins for n in self._cast.namings(source)]
        events: list[tuple[ReportPlace, Word | None, Naming]] = [
            (naming.excerpt.place_of(naming.name[0], naming.name[-1]), None, naming)
            for naming in namings
        ]
        events += [(main.place_of(word), word, naming) for word, naming in standing.pronouns]
        spoken = [(run[0], event) for event in events if (run := _find(tokens, event[0]))]
        named, subject = set(), None
        for _, (place, pronoun, naming) in sorted(spoken, key=lambda pair: pair[0]):
            person = self._cast.person(naming)
            if pronoun is None:
                self._rename(tokens, naming)
            elif person in named:
                continue
            elif person not in self._met or not (
                in_context or self._last_named == {person} == {self._last_subject}
            ):
                self._name_pronoun(tokens, place, pronoun, naming)
            if not naming.is_quoted or naming.is_full:
                self._met.add(person)
            named.add(person)
            if person:
                self._bearers[naming.family].add(person)
            if subject is None and (pronoun or naming.name[-1]).label in SUBJECTS:
                subject = person
        self._last_named, self._last_subject = named, subject
        self._said |= {term(word) for word in telling.sentence.words}
        return _tidied(tokens, telling)

    def _rename(self, tokens: list[DraftWord], naming: Naming) -> None:
        person, excerpt = self._cast.person(naming), naming.excerpt
        if naming.is_quoted or person is None:
            return
        if person in self._met:
            self._shorten(tokens, naming)
            return
        full = self._cast.introduction(naming)
        if full is None or (naming.is_full and (naming.is_explained or not full.is_explained)):
            return
        first = naming.title[0] if naming.has_honorific else naming.name[0]
        after = excerpt.sentence.norm_at(naming.name[-1].index + 1)
        place = excerpt.place_of(first, naming.name[-1])
        run = _find(tokens, place)
        is_described = run is not None and run.stop < len(tokens) and tokens[run.stop].text == ","
        is_bare = not naming.is_explained and not (is_described and after != ",")
        # "Lee, a widow" still lacks her office.
        is_untitled = not naming.is_aside and (not naming.title or naming.has_honorific)
        words = self._introduce(
            full,
            is_bare or (is_untitled and bool(naming.description)),
            is_bare and after not in {"'s", "'", ",", "-", "("},
        )
        _swap(tokens, place, words)

    def _introduce(self, full: Naming, with_title: bool, with_description: bool) -> list[DraftWord]:
        title = full.title if with_title and not full.has_honorific else ()
        words = _copied(full.excerpt, title + full.name)
        is_plain = not any(word.pos == "PRON" for word in full.description)
        if with_description and full.description and is_plain and not title:
            words += [_COMMA, *_copied(full.excerpt, full.description), _COMMA]
        self._said |= {term(word) for word in title + full.description}
        return words

    def _shorten(self, tokens: list[DraftWord], naming: Naming) -> None:
        excerpt, sentence = naming.excerpt, naming.excerpt.sentence
        if naming.description and self._is_known(naming.description):
            comma, last = sentence.words[naming.description[0].index - 1], naming.description[-1]
            closing = sentence.words[last.index + 1]
            following = sentence.words[closing.index + 1 : closing.index + 2]
            # The second comma stays if it also opens or closes something else.
            is_spare = closing.norm == "," and naming.name[-1].label in SUBJECTS
            is_spare = is_spare and all(w.tag in {"VBD", "VBZ", "MD", "RB"} for w in following)
            _swap(tokens, excerpt.place_of(comma, closing if is_spare else last), [])
        if naming.is_aside:
            age = [word.norm for word in naming.title if not word.is_mark]
            if age[1:] == ["year", "old"] and age[0] in self._said:
                _swap(tokens, excerpt.place_of(naming.title[0], naming.title[-1]), [])
            return
        # Reports differ over "Mr", and one story should not.
        is_unclear = not naming.title and self._has_namesake(naming)
        if is_unclear or naming.has_honorific or (naming.is_full and self._is_known(naming.title)):
            whole = excerpt.place_of((*naming.title, *naming.name)[0], naming.name[-1])
            _swap(tokens, whole, self._short_form(naming))

    def _short_form(self, naming: Naming) -> list[DraftWord]:
        """The surname, unless the story has another person of that name."""
        if not self._has_namesake(naming):
            return _copied(naming.excerpt, naming.surname)
        full = naming if naming.is_full else self._cast.introduction(naming) or naming
        return _copied(full.excerpt, full.name)

    def _has_namesake(self, naming: Naming) -> bool:
        return len(self._bearers[naming.family] - {self._cast.person(naming)}) > 0

    def _is_known(self, words: Words) -> bool:
        told = [found in self._said for word in words if (found := term(word))]
        return 2 * sum(told) >= len(told) or all(word.text.istitle() for word in words)

    def _name_pronoun(
        self, tokens: list[DraftWord], place: ReportPlace, pronoun: Word, naming: Naming
    ) -> None:
        full = self._cast.introduction(naming) or naming
        is_possessive = pronoun.tag == "PRP$"
        following = next(
            (
                t.text
                for t in tokens
                if t.source and t.source.start == place.end and t.source.report == place.report
            ),
            "",
        )
        if self._cast.person(naming) not in self._met:
            words = self._introduce(
                full,
                True,
                not is_possessive
                and not following[:1].isalpha()
                and following[:1] not in {"'", "’"},
            )
        else:
            words = self._short_form(naming)
        if is_possessive:
            words.append(DraftWord("’s" if "’" in full.excerpt.sentence.text else "'s", None, ""))
        _swap(tokens, place, words)


def _copied(excerpt: Excerpt, words: Sequence[Word]) -> list[DraftWord]:
    tokens = list(copy_words(excerpt, words))
    first = words[0]
    if (
        first.index == 0
        and first.pos != "PROPN"
        and first.entity in {"", "DATE"}
        and first.text.istitle()
    ):
        tokens[0] = replace(tokens[0], text=first.text.lower())
    return [replace(tokens[0], before=" "), *tokens[1:]]


def _find(tokens: Sequence[DraftWord], place: ReportPlace) -> range | None:
    """The tokens that spell out `place`, if they all still stand together."""
    inside = [n for n, token in enumerate(tokens) if token.source and place.covers(token.source)]
    sources = [source for n in inside if (source := tokens[n].source)]
    if not inside or inside[-1] - inside[0] + 1 != len(inside):
        return None
    is_whole = sources[0].start == place.start and sources[-1].end == place.end
    return range(inside[0], inside[-1] + 1) if is_whole else None


def _swap(tokens: list[DraftWord], place: ReportPlace, words: list[DraftWord]) -> None:
    if not (run := _find(tokens, place)):
        return
    if words:
        words = [replace(words[0], before=tokens[run.start].before), *words[1:]]
        if words[-1] is _COMMA and any(t.text in _CLOSING for t in tokens[run.stop : run.stop + 1]):
            words.pop()
    tokens[run.start : run.stop] = words


def _tidied(tokens: list[DraftWord], telling: Telling) -> tuple[DraftWord, ...]:
    first = tokens[0]
    if first != telling.tokens[0]:
        text = first.text.capitalize() if first.text.islower() else first.text
        tokens[0] = replace(first, text=text, before="")
    return tuple(tokens)
