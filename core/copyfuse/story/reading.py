"""What each sentence of a story is worth, and which others it cannot stand without."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from copyfuse.editing.graph.vocabulary import DENIALS
from copyfuse.models.critic import Critic
from copyfuse.models.critic_input import USUAL_NEWS
from copyfuse.models.critic_readings import Ties
from copyfuse.story.windows import windows

# The chances from which a tie is obeyed. To miss an answer costs far more than to imagine one.
_LEANS, _IS_A_REPLY, _ANSWERS, _REPEATS = 0.15, 0.25, 0.1, 0.3
_NEEDED = 0.15
_CONTEXT = 2  # sentences
# An opening connective or pointing word needs the sentence before, whatever the critic thinks.
_LOOKS_BACK = re.compile(
    r"(?:But|Yet|However|Instead|Nor|So|Still,|Then|(?:By|Since|Until) then|That|These|Those|Such"
    r"|This(?! (?:year|month|week|morning|season))|Another|Others?|The (?:others?|latter|same)"
    r"|One (?:is|was|has|had|of them)|(?:Both|Neither) (?:is|are|was|were|ha[sd]|have))"
    r"(?!\w| [A-Z]| (?:hand|day|far)\b)"
)
# The critic misses some replies, and a lost one is a libel. These words are always taken for one.
_CHARGE = re.compile(r"\b(?:accus|alleg|arrest|charge[ds]|convict|indict|suspect)", re.IGNORECASE)
_CLEARING = re.compile(r"\b(?:cleared|dismissed|dropped|withdr[ea]wn?|threw out|thrown out)\b")
_DENIAL = re.compile(
    rf"\b(?:{'|'.join(sorted(DENIALS))}|denie|not guilty|for comment|to comment|not comment)",
    re.IGNORECASE,
)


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

    def leans_on(self, number: int) -> set[int]:
        """Its antecedents, its speaker, what its "But" answers, and what it announces."""
        found = {
            other
            for ties, at, numbers in self._around(number)
            for other, chance in zip(numbers, ties.leans_on[at], strict=True)
            if chance >= _LEANS
        }
        if number and _LOOKS_BACK.match(self._sentences[number]):
            found.add(number - 1)
        if self._sentences[number].endswith(":") and number + 1 < len(self._sentences):
            found.add(number + 1)
        return found

    def needs(self, number: int, start: int, end: int) -> bool:
        """Whether the story needs those characters, even if their own sentence does not."""
        pieces = (piece for ties, at, _ in self._around(number) for piece in ties.anchors[at])
        return any(chance >= _NEEDED for a, z, chance in pieces if a < end and start < z)

    def in_runs(self) -> list[Ties]:
        """All that the critic makes of the story."""
        return list(filter(None, map(self._ties, windows(self._sentences))))

    def is_a_reply(self, number: int) -> bool:
        """Whether it answers an allegation: a denial, an acquittal, a "no comment"."""
        chances = (ties.replies[at] for ties, at, _ in self._around(number))
        text = self._sentences[number]
        clears = self._first_charge < number and _CLEARING.search(text)
        return bool(clears or _DENIAL.search(text)) or max(chances, default=0) >= _IS_A_REPLY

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
