"""Where a story states the facts of a record."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from copyfuse.language.dates import dates_in
from copyfuse.language.people import GENERATIONS
from copyfuse.selection.figures import StoryFigure, best_fact, wording_of
from copyfuse.selection.records import Fact, Record
from copyfuse.selection.tokens import STOP_FORMS, ValueToken, forms_of, sentences_of
from copyfuse.selection.values import number_in
from copyfuse.selection.vocabulary import Vocabulary
from copyfuse.text.word_lists import MONTHS, STOP_WORDS

Phrase = tuple[str, ...]

_PRONOUNS = {"he", "she", "his", "her", "him", "they", "their", "it", "its", "former", "latter"}
_NEGATIONS = {"no", "not", "non", "t", "never", "without", "nor", "cannot"}
_NOT_ALONE = GENERATIONS | {"inc", "ltd", "plc", "co", "corp", "group", "new"}


@dataclass(frozen=True, slots=True)
class FactMention:
    """Code points `start` up to `end` state `fact`: by its value if `exact`, or in other words."""

    fact: Fact
    start: int
    end: int
    exact: bool = True


@dataclass
class MatchedPassage:
    """One sentence, as it is worked through."""

    tokens: list[ValueToken]
    named: list[tuple[int, int]] = field(default_factory=list)  # (token, item)
    about: set[int] = field(default_factory=set)  # items named here, or carried on from before
    taken: set[int] = field(default_factory=set)  # tokens that state some fact
    mentions: list[FactMention] = field(default_factory=list)

    def state(self, fact: Fact, first: int, last: int, exact: bool = True) -> None:
        self.taken.update(range(first, last + 1))
        self.mentions.append(
            FactMention(fact, self.tokens[first].start, self.tokens[last].end, exact)
        )


class Matcher:
    """Reads any number of stories against one record."""

    def __init__(self, record: Record, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.facts = vocabulary.facts(record)
        sizes = Counter(item.group for item in record.items)
        # One player among many must be named nearby. The only company in a record need not be.
        self._among_many = {f for f in self.facts if sizes[f.group] > 1 and f.subject}
        self._figures = [fact for fact in self.facts if number_in(fact.value) is not None]
        self._values: dict[Phrase, list[Fact]] = defaultdict(list)
        self._signals: dict[Phrase, list[Fact]] = defaultdict(list)
        for fact in self.facts:
            is_name = vocabulary.is_name(fact)
            for phrase in () if is_name and fact in self._among_many else _spellings(fact):
                self._values[phrase].append(fact)
            for signal in vocabulary.signals.get(fact.field, {}).get(fact.value.casefold(), ()):
                self._signals[tuple(signal.split())].append(fact)
            if fact.value in {"yes", "no"}:
                own = forms_of(vocabulary.label(fact.field))
                self._signals[tuple(f for f in own if f not in STOP_FORMS)].append(fact)
        self._names = self._short_names()

    def mentions(self, text: str) -> list[FactMention]:
        passages = self.read_values(text)
        self.read_figures(passages)
        for passage in passages:
            self._read_signals(passage)
        found = {mention: None for passage in passages for mention in passage.mentions}
        return sorted(found, key=lambda mention: mention.start)

    def read_values(self, text: str) -> list[MatchedPassage]:
        """The first step: names and other values that stand in the story word for word."""
        passages = [MatchedPassage(tokens) for tokens in sentences_of(text)]
        before: set[int] = set()
        for passage in passages:
            self._read_names(passage)
            passage.about = {item for _, item in passage.named}
            if self._carries_on(passage):
                passage.about |= before
            before = passage.about
            for first, last, phrase in _find(passage.tokens, self._values):
                if _may_be_value(passage.tokens[first : last + 1]):
                    for fact in self._values[phrase]:
                        if self._is_named(fact, passage):
                            passage.state(fact, first, last)
        return passages

    def places(self, passage: MatchedPassage) -> Iterator[StoryFigure]:
        """Each figure still unexplained, with the facts it might be, the nearest subject first."""

        def distance(fact: Fact, at: int) -> int:
            gaps = (at - t if t < at else 3 * (t - at) for t, i in passage.named if i == fact.item)
            return min(gaps, default=1000 if fact.item in passage.about else 2000)

        facts = [fact for fact in self._figures if self._in_view(fact, passage)]
        for at, token in enumerate(passage.tokens):
            counts_something = "".join(t.form for t in passage.tokens[at + 1 : at + 2]).isalpha()
            is_figure = token.figure and (counts_something or token.form not in {"a", "an"})
            if is_figure and at not in passage.taken:
                yield StoryFigure(passage.tokens, at, sorted(facts, key=lambda f: distance(f, at)))

    def read_figures(self, passages: list[MatchedPassage]) -> None:
        for passage in passages:
            stated: dict[Fact, StoryFigure] = {}
            for place in list(self.places(passage)):
                if fact := best_fact(place, self.vocabulary, stated):
                    passage.state(fact, *wording_of(place, fact, self.vocabulary))
                    stated[fact] = place
            named = {item for _, item in passage.named}
            for fact, place in list(stated.items()):  # "Okafor and Lind scored 18 apiece."
                for twin in place.equal:
                    if twin.field == fact.field and twin.item in named and twin not in stated:
                        passage.state(twin, *wording_of(place, twin, self.vocabulary))
                        stated[twin] = place

    def _in_view(self, fact: Fact, passage: MatchedPassage) -> bool:
        return fact.item in passage.about or fact not in self._among_many

    def _is_named(self, fact: Fact, passage: MatchedPassage) -> bool:
        """A value that team-mates share, such as their club, needs its owner's name beside it."""
        if fact in self._among_many and len(self._values[forms_of(fact.value)]) > 1:
            return any(item == fact.item for _, item in passage.named)
        return self._in_view(fact, passage)

    def _carries_on(self, passage: MatchedPassage) -> bool:
        many = {fact.item for fact in self._among_many}
        first = min((at for at, item in passage.named if item in many), default=None)
        has_pronoun = any(token.text.lower() in _PRONOUNS for token in passage.tokens[:first])
        return has_pronoun or not passage.named

    def _short_names(self) -> dict[Phrase, list[Fact]]:
        """Each item's name, whole and word by word."""
        names: dict[Phrase, list[Fact]] = defaultdict(list)
        for fact in self.facts:
            if self.vocabulary.is_name(fact):
                whole = forms_of(fact.value)
                words = [f for f in whole if f not in STOP_FORMS and f not in _NOT_ALONE]
                for phrase in {whole, tuple(words), *((w,) for w in words if w[1:].isalpha())}:
                    names[phrase].append(fact)
        return names

    def _read_names(self, passage: MatchedPassage) -> None:
        tokens = passage.tokens
        for first, last, phrase in _find(tokens, self._names):
            facts = self._names[phrase]
            whole = [fact for fact in facts if forms_of(fact.value) == phrase]
            if first in passage.taken or (first == last and tokens[first].text.islower()):
                continue
            if not whole and first == last:
                facts = [f for f in facts if forms_of(f.value)[-1:] == phrase] or facts
                if _begins_another_name(tokens, first, facts[0].value):
                    continue
            for fact in whole or facts:
                passage.named += [(at, fact.item) for at in range(first, last + 1)]
                if whole or len(facts) == 1:
                    passage.state(fact, first, last)

    def _read_signals(self, passage: MatchedPassage) -> None:
        for first, last, phrase in _find(passage.tokens, self._signals):
            for fact in self._signals[phrase]:
                if first in passage.taken or last in passage.taken:
                    break
                start = first
                if fact.value in {"yes", "no"}:
                    denial = _negation_near(passage.tokens, first, last)
                    if (denial is None) == (fact.value == "no"):
                        continue
                    start = first if denial is None else min(first, denial)
                if self._in_view(fact, passage):
                    passage.state(fact, start, last, exact=False)


def _negation_near(tokens: list[ValueToken], first: int, last: int) -> int | None:
    for at in range(last, max(-1, first - 5), -1):
        if tokens[at].form in _NEGATIONS:
            return at
        if at < first and tokens[at].form in {",", ";", "but", "and"}:
            break
    return None


def _begins_another_name(tokens: list[ValueToken], at: int, name: str) -> bool:
    """Whether this is the "John" of some other John."""
    following = tokens[at + 1].text if at + 1 < len(tokens) else ""
    return following.istitle() and tokens[at].form != forms_of(name)[-1]


def _spellings(fact: Fact) -> list[Phrase]:
    if number_in(fact.value) is not None or fact.value in {"yes", "no"} or len(fact.value) < 2:
        return []
    spellings = [fact.value]
    for day in dates_in(fact.value):
        for month in (name for name, number in MONTHS.items() if number == day.month):
            for date in (f"{day.day} {month}", f"{day.day} of {month}", f"{month} {day.day}"):
                spellings += [date, f"{date} {day.year}"]
    return list(dict.fromkeys(map(forms_of, spellings)))


def _may_be_value(tokens: list[ValueToken]) -> bool:
    """Oregon's "OR" is not the word "or"."""
    return not all(t.text.lower() in STOP_WORDS and t.text.islower() for t in tokens)


def _find(
    tokens: list[ValueToken], phrases: dict[Phrase, list[Fact]]
) -> list[tuple[int, int, Phrase]]:
    """The first and last token of each phrase found, longest first. Marks are passed over."""
    words = [at for at, token in enumerate(tokens) if token.is_word]
    forms = tuple(tokens[at].form for at in words)
    return [
        (words[start], words[start + length - 1], forms[start : start + length])
        for length in sorted({len(phrase) for phrase in phrases if phrase}, reverse=True)
        for start in range(len(words) - length + 1)
        if forms[start : start + length] in phrases
    ]
