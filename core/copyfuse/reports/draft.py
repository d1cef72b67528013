"""A combined story, and the themes that it was made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from copyfuse.editing.graph.choices import Choices
from copyfuse.reports.arrangement import Group
from copyfuse.reports.report import Report, ReportPlace


@dataclass(frozen=True, slots=True)
class DraftWord:
    """A word or mark. Only what is written at a joint, or to frame a note, has no source."""

    text: str
    source: ReportPlace | None = None
    before: str = " "


def text_of(tokens: tuple[DraftWord, ...]) -> str:
    return "".join(token.before + token.text for token in tokens)


@dataclass(frozen=True, slots=True)
class Figure:
    """A figure as one report gives it: "12 people"."""

    text: str
    value: float
    place: ReportPlace


@dataclass(frozen=True, slots=True)
class DisputedFigure:
    figures: tuple[Figure, ...]  # one for each report that gives one

    @property
    def message(self) -> str:
        givers: dict[float, list[Figure]] = {}
        for figure in self.figures:
            givers.setdefault(figure.value, []).append(figure)
        told = [
            f"“{first.text}” ({first.place.report}{f' and {len(rest)} more' * bool(rest)})"
            for first, *rest in givers.values()
        ]
        return f"The reports disagree: {', '.join(told)}. Check which is right."


class ThemeStatus(StrEnum):
    """Whether a theme is in the story, or why not, in words for the board."""

    TOLD = "in the story"
    DROPPED = "dropped"
    NO_ROOM = "no room"
    REPEATS = "repeats the story"
    NOT_COMMON = "in one report only"
    NEEDS_CONTEXT = "cannot stand alone"
    OVERTAKEN = "overtaken"
    UNANSWERED = "lacks its answer"


@dataclass(frozen=True, slots=True)
class Theme:
    """Sentences that report the same thing. Gestures take its `group`."""

    group: Group  # its sentences are in order of centrality
    status: ThemeStatus
    used: tuple[ReportPlace, ...]  # the sentences that the story tells it with; several if fused
    # The graph view shows `fuse_sentences` of these sentences, or the one, under these choices.
    sources: tuple[ReportPlace, ...]
    choices: Choices
    disagreements: tuple[DisputedFigure, ...] = ()

    @property
    def sentences(self) -> tuple[ReportPlace, ...]:
        return self.group.sentences

    @property
    def unused(self) -> tuple[ReportPlace, ...]:
        return tuple(place for place in self.sentences if place not in self.used)

    @property
    def support(self) -> int:
        """How many reports tell it."""
        return len({place.report for place in self.sentences})


@dataclass(frozen=True, slots=True)
class DraftSentence:
    """How one theme is told: a sentence, and now and then a further one for what that lacks."""

    tokens: tuple[DraftWord, ...]
    theme: Theme
    sources: tuple[ReportPlace, ...]  # the sentences that it was made from, then any copied names
    opens_paragraph: bool

    @property
    def text(self) -> str:
        return text_of(self.tokens)


@dataclass(frozen=True)
class CombinedDraft:
    reports: tuple[Report, ...]
    sentences: tuple[DraftSentence, ...]
    themes: tuple[Theme, ...]  # those of the story in its order, then the rest, best first
    notes: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return "".join(gap + sentence.text for gap, sentence in self._spaced())

    @property
    def warnings(self) -> list[str]:
        clashes = (c.message for s in self.sentences for c in s.theme.disagreements)
        return list(dict.fromkeys((*self.notes, *clashes)))

    def __str__(self) -> str:
        return self.text

    def _spaced(self) -> Iterator[tuple[str, DraftSentence]]:
        for number, sentence in enumerate(self.sentences):
            yield "" if not number else "\n\n" if sentence.opens_paragraph else " ", sentence

    def placed(self) -> Iterator[tuple[int, int, DraftWord, DraftSentence]]:
        """Each word with its start and end in `text`."""
        end = 0
        for gap, sentence in self._spaced():
            end += len(gap)
            for token in sentence.tokens:
                start = end + len(token.before)
                end = start + len(token.text)
                yield start, end, token, sentence

    def quote(self, place: ReportPlace) -> str:
        return self._texts[place.report][place.start : place.end]

    def sentence_at(self, place: ReportPlace) -> ReportPlace:
        """The sentence of a report that holds a word."""
        return next(p for theme in self.themes for p in theme.sentences if p.covers(place))

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {report.name: report.text for report in self.reports}

    def as_json(self) -> dict[str, Any]:
        sentences = [
            {
                "text": sentence.text,
                "sources": [
                    {"document": place.report, "start": place.start, "end": place.end}
                    for place in sentence.sources
                ],
            }
            for sentence in self.sentences
        ]
        return {"text": self.text, "sentences": sentences, "warnings": self.warnings}
