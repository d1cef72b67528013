"""What each sentence of a story is worth, and which others it cannot stand without."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from scipy.special import expit

from copyfuse.editing.graph.vocabulary import DENIALS
from copyfuse.models.critic import Critic
from copyfuse.models.critic_input import USUAL_NEWS
from copyfuse.models.critic_readings import Ties
from copyfuse.story.windows import windows

# The chances from which a tie is obeyed. To miss an answer costs far more than to imagine one.
_LEANS, _IS_A_REPLY, _ANSWERS, _REPEATS = 0.15, 0.15, 0.06, 0.3
# A sentence that has nothing to do with the last often seems to go on from it.
MAY_CLING, CLINGS, SURELY_CLINGS, BY_GRAMMAR = 0.04, 0.12, 0.8, math.inf
_CONTEXT = 2  # sentences
# By grammar these need the sentence before: a connective or pointing word at the start, "days
# later", and "the same" with no "as".
_LOOKS_BACK = re.compile(
    r"^(?:But|Yet|However|Instead|Nor|Another|The (?:others?|latter)|That|These|Those|Such"
    r"|This(?! (?:year|month|week|morning|season)))\b(?! [A-Z]| (?:hand|day)\b)"
    r"|^(?:\w+ ){0,2}(?i:minute|moment|hour|day|week|month|year)s? (?:later|earlier)\b"
    r"|\b[Tt]he same\b(?!.*\b(?:as|that)\b)"
)
# The critic misses some replies, and a lost one is a libel. These words are always taken for one.
_CHARGE = re.compile(r"\b(?:accus|alleg|arrest|charge[ds]|convict|indict|suspect)", re.IGNORECASE)
_CLEARING = re.compile(r"\b(?:cleared|dismissed|dropped|withdr[ea]wn?|threw out|thrown out)\b")
_DENIAL = re.compile(
    rf"\b(?:{'|'.join(sorted(DENIALS))}|denie|not guilty|for comment|to comment|not comment)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Absence:
    """The chances that a stretch would not be missed at all, and that its story needs it."""

    needless: float
    needed: float


class StoryReading:
    """Sentences go by their numbers. The critic reads a part only when it is asked about."""

    def __init__(self, critic: Critic, sentences: Sequence[str]) -> None:
        self._critic, self._sentences = critic, sentences
        charges = (number for number, text in enumerate(sentences) if _CHARGE.search(text))
        self._first_charge = next(charges, len(sentences))
        self._windows: dict[int, list[list[int]]] = defaultdict(list)
        self._read: dict[tuple[int, ...], Ties | None] = {}
        for numbers in windows(sentences):
            for number in numbers:
                if number or not self._windows[number]:  # the lead is in every window
                    self._windows[number].append(numbers)

    def news(self, number: int) -> float:
        """From 1 for colour to 5 for the main news."""
        return fmean([ties.news[at] for ties, at, _ in self._around(number)] or [USUAL_NEWS])

    def leans_on(self, number: int, clings_from: float = CLINGS) -> set[int]:
        """Its antecedents, its speaker, what its "But" answers, and what it announces."""
        found = {
            other
            for ties, at, numbers in self._around(number)
            for other, chance in zip(numbers, ties.leans_on[at], strict=True)
            if chance >= _LEANS
        }
        if self.clinging(number, clings_from):
            found.add(number - 1)
        if self._sentences[number].endswith(":") and number + 1 < len(self._sentences):
            found.add(number + 1)
        return found

    def clinging(self, number: int, least: float = CLINGS) -> list[tuple[int, int]]:
        """The stretches of it that make sense only straight after the sentence before."""
        plain = _LOOKS_BACK.finditer(self._sentences[number]) if number else ()
        return [match.span() for match in plain] + [
            (piece.start, piece.end)
            for ties, at, numbers in self._around(number)
            if number - 1 in numbers
            for piece in ties.pieces[at]
            if expit(piece.clinging) >= least
        ]

    def passing(self, number: int) -> float:
        """The chance that it says how things stand, or what is to come, and so may go stale."""
        return max((ties.passing[at] for ties, at, _ in self._around(number)), default=1.0)

    def without(self, number: int, start: int, end: int) -> Absence:
        """What would come of cutting those characters of it."""
        pieces = [
            piece
            for ties, at, _ in self._around(number)
            for piece in ties.pieces[at]
            if piece.start < end and start < piece.end
        ]
        if not pieces:
            return Absence(0.0, 1.0)
        return Absence(
            float(expit(fmean(piece.needless for piece in pieces))),
            float(expit(fmean(piece.needed for piece in pieces))),
        )

    def in_runs(self) -> list[Ties]:
        """All that the critic makes of the story."""
        return list(filter(None, map(self._ties, windows(self._sentences))))

    def replying(self, number: int) -> float:
        return max((ties.replies[at] for ties, at, _ in self._around(number)), default=0.0)

    def is_a_reply(self, number: int) -> bool:
        """Whether it answers an allegation: a denial, an acquittal, a "no comment"."""
        text = self._sentences[number]
        clears = self._first_charge < number and _CLEARING.search(text)
        return bool(clears or _DENIAL.search(text)) or self.replying(number) >= _IS_A_REPLY

    def answers(self, number: int) -> set[int]:
        """The allegations that may not be printed without it; the lead, if it cannot be told."""
        if not self.is_a_reply(number):
            return set()
        found = {
            other
            for ties, at, numbers in self._around(number)
            for other, chance in zip(numbers, ties.answers[at], strict=True)
            if chance >= _ANSWERS
        }
        return found or {0} - {number}

    def can_repeat(self, later: int, earlier: int) -> bool:
        """Whether the same words would be about the same people and things in both."""
        return self._chance_of_a_repeat(later, earlier) is not None

    def repeats(self, later: int, earlier: int) -> bool:
        """Whether it says the same of them too, in whatever words."""
        return (self._chance_of_a_repeat(later, earlier) or 0.0) >= _REPEATS

    def retells(self, one: int, other: int) -> float:
        """The chance that they have a fact in common, if they are read together."""
        read = (r for r in self._around(one) if other in r[2])
        return max(
            (ties.retelling(at, numbers.index(other)) for ties, at, numbers in read), default=0.0
        )

    def _chance_of_a_repeat(self, later: int, earlier: int) -> float | None:
        near = (range(max(0, n - _CONTEXT), n + 1) for n in (earlier, later))
        numbers = sorted({number for run in near for number in run})
        if (ties := self._ties(numbers)) is None:
            return None
        first, second = numbers.index(earlier), numbers.index(later)
        # "The company" of the later one may be a company that the earlier had not heard of.
        points_elsewhere = (ties.leans_on[second, first + 1 :] >= _LEANS).any()
        return None if points_elsewhere else float(ties.repeats[second, first])

    def _around(self, number: int) -> Iterator[tuple[Ties, int, list[int]]]:
        for numbers in self._windows[number]:
            if ties := self._ties(numbers):
                yield ties, numbers.index(number), numbers

    def _ties(self, numbers: Sequence[int]) -> Ties | None:
        key = tuple(numbers)
        if key not in self._read:
            self._read[key] = self._critic.ties(tuple(self._sentences[n] for n in numbers))
        return self._read[key]
