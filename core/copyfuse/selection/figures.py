"""Which fact a figure in a story stands for. A box score has many a 4, so the words decide."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from copyfuse.selection.records import Fact
from copyfuse.selection.tokens import ValueToken, forms_of
from copyfuse.selection.vocabulary import Vocabulary
from copyfuse.text.word_lists import STOP_WORDS

LEAST_CUE = 0.3

_WINDOWS = [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1), (2, 2)]
_HEADING_CUE = 0.4  # what a word of the field's own heading is worth, close to the figure
_HEADING_REACH = 6


@dataclass(frozen=True)
class StoryFigure:
    """The figure at `tokens[at]`, and the facts with figures that the sentence may be about."""

    tokens: list[ValueToken]
    at: int
    facts: list[Fact]

    @cached_property
    def contexts(self) -> list[str]:
        def shape(at: int) -> str:
            if not 0 <= at < len(self.tokens):
                return "|"
            return "#" if self.tokens[at].is_a_number else self.tokens[at].form

        # "A" is seldom a number: only the thing counted can make it one.
        weak = self.tokens[self.at].is_weak
        row = [shape(at) for at in range(self.at - 2, self.at + 6)]
        row[2] = "_"
        windows = _WINDOWS[:2] if weak else _WINDOWS
        return [" ".join(row[2 - left : 3 + right]) for left, right in windows]

    @cached_property
    def equal(self) -> list[Fact]:
        return [fact for fact in self.facts if self.unit_of(fact)]

    def unit_of(self, fact: Fact) -> float | None:
        """What the fact's column counts in, such as millions, if the figure is its value. Allows
        for rounding, a sign put in words, and a percentage kept as a fraction."""
        figure, value = self.tokens[self.at].figure, abs(float(fact.value))
        if figure is None:
            return None
        if value == figure.digits:
            return figure.scale
        following = [token.form for token in self.tokens[self.at + 1 : self.at + 2]]
        if figure.scale > 1:
            units = [unit for unit in (1, 1e3, 1e6, 1e9) if unit <= figure.scale]
        elif following == ["percent"]:
            units = [1, 100] if value % 1 else [1]
        else:
            units = [1] if figure.digits >= 10 * figure.step else []
        slack = figure.step * 0.5001
        return next(
            (u for u in units if abs(value * u / figure.scale - figure.digits) <= slack), None
        )

    @property
    def is_scaled(self) -> bool:
        figure = self.tokens[self.at].figure
        return figure is not None and figure.scale > 1


def best_fact(
    place: StoryFigure, vocabulary: Vocabulary, stated: Collection[Fact] = ()
) -> Fact | None:
    if not place.equal:
        return None
    cued: dict[str, float] = {}
    for context in place.contexts:
        for key, strength in vocabulary.cues.get(context, {}).items():
            cued[key] = max(strength, cued.get(key, 0))
    token = place.tokens[place.at]
    digits = len(token.form.replace(".", "").strip("0")) if token.text[-1:].isalnum() else 0
    is_rare = not token.text.isalpha() and (digits >= 3 or not token.text.isdigit())
    # "Lind added 22." has no unit, but only one thing that it can be.
    ends_clause = place.contexts[0] in {"_ .", "_ ,", "_ ;", "_ |", "_ and"}
    is_rare |= (
        len(place.equal) == 1 and token.text.isdecimal() and int(token.text) > 9 and ends_clause
    )

    def strength_of(fact: Fact) -> float:
        headed = _heading_words(place, fact, vocabulary)
        near = 0.0
        if headed:
            whole = len(headed) >= len(vocabulary.label(fact.field).split())
            near = _HEADING_CUE + 0.1 * whole + 0.1 / min(abs(at - place.at) for at in headed)
        return max(cued.get(fact.field, 0), near) or (LEAST_CUE if is_rare else 0)

    # "Four rebounds" is not the four fouls, even if the record has five rebounds.
    least = max(LEAST_CUE, 0.6 * max((cued.get(f.field, 0) for f in place.facts), default=0))
    fitting = [fact for fact in place.equal if strength_of(fact) >= least]
    if place.is_scaled:  # "million" for "billion" is a slip, not the fact
        fitting = [f for f in fitting if vocabulary.units.get(f.field) in {None, place.unit_of(f)}]
    if not fitting:
        return None
    strongest = max(map(strength_of, fitting))
    fitting = [fact for fact in fitting if strength_of(fact) >= 0.9 * strongest]
    fitting = [fact for fact in fitting if fact not in stated] or fitting
    return max((fact for fact in fitting if fact.item == fitting[0].item), key=strength_of)


def wording_of(place: StoryFigure, fact: Fact, vocabulary: Vocabulary) -> tuple[int, int]:
    """The first and last token of the figure with its currency and unit, as in "9 assists"."""
    tokens, first, last = place.tokens, place.at, place.at
    if first and tokens[first - 1].text in {"$", "£", "€", "¥"}:
        first -= 1
    unit = last + 1 + (last + 2 < len(tokens) and tokens[last + 1].form == "-")
    if unit < len(tokens) and not tokens[unit].figure and tokens[unit].is_word:
        cues = vocabulary.cues.get(place.contexts[unit - last - 1], {})
        is_unit = fact.field in cues or unit in _heading_words(place, fact, vocabulary)
        if tokens[unit].form == "percent" or (is_unit and tokens[unit].form not in STOP_WORDS):
            last = unit
    return first, last


def _heading_words(place: StoryFigure, fact: Fact, vocabulary: Vocabulary) -> list[int]:
    """Where the field's own words stand by the figure: "revenue rose to 4", "4 late goals"."""
    heading = set(forms_of(vocabulary.label(fact.field))) - STOP_WORDS
    tokens = place.tokens
    weak = tokens[place.at].is_weak
    before = range(place.at - 1, max(-1, place.at - 1 - (0 if weak else _HEADING_REACH)), -1)
    after = range(place.at + 1, min(len(tokens), place.at + (2 if weak else 4)))
    found = []
    for side in (before, after):
        for at in side:
            if tokens[at].form in {",", ";", "and"} or tokens[at].is_a_number:
                break
            if tokens[at].form in heading:
                found.append(at)
    return found
