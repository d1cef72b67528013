"""What the editor has done to the themes. Each gesture returns a new arrangement.

A theme that the editor has touched is kept as a group of places in the reports, so it outlives
new reports, other settings and a new parser.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from copyfuse.editing.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.errors import CopyfuseError
from copyfuse.reports.report import ReportPlace
from copyfuse.text.wording import Wording

USUAL_LENGTH = 500


class Order(StrEnum):
    CHRONOLOGICAL = "chronological"
    MAJORITY = "majority"
    COHESIVE = "cohesive"


@dataclass(frozen=True, slots=True)
class Settings:
    mode: Mode = Mode.EVERYTHING
    order: Order = Order.MAJORITY
    max_words: int = USUAL_LENGTH
    focus: str = ""
    keep_off_topic: bool = False  # use even the reports that seem to be about something else


@dataclass(frozen=True, slots=True)
class Group:
    """The sentences of one theme, and the editor's wishes for it."""

    sentences: tuple[ReportPlace, ...]
    wanted: bool | None = None  # True: always told. False: dropped. None: told if there is room.
    position: int | None = None  # pinned as this sentence of the story, counted from 0
    sources: tuple[
        ReportPlace, ...
    ] = ()  # the sentences that the editor has chosen to tell it with
    choices: Choices = NO_CHOICES  # for fusing `sources`, whose order its spans count in
    wording: Wording | None = None  # of `sources`, as the editor accepted it

    def without(self, leaving: Collection[ReportPlace]) -> "Group":
        """How it was steered goes with any sentence that it was told with."""
        sentences = tuple(place for place in self.sentences if place not in leaving)
        if any(place in leaving for place in self.sources):
            return Group(sentences, self.wanted, self.position)
        return replace(self, sentences=sentences)


@dataclass(frozen=True, slots=True)
class Arrangement:
    groups: tuple[Group, ...] = ()


UNARRANGED = Arrangement()
USUAL_SETTINGS = Settings()


def move_sentence(
    arrangement: Arrangement, sentence: ReportPlace, old: Group, new: Group
) -> Arrangement:
    if sentence in new.sentences:
        return arrangement
    _check_holds(old, [sentence])
    grown = replace(new, sentences=(*new.sentences, sentence))
    return _with(arrangement, old.without([sentence]), grown)


def split_theme(
    arrangement: Arrangement, theme: Group, leaving: Collection[ReportPlace]
) -> Arrangement:
    """The sentences in `leaving` become a theme of their own."""
    _check_holds(theme, leaving)
    if not 0 < len(set(leaving)) < len(theme.sentences):
        raise CopyfuseError("To split a theme, choose some of its sentences, but not all.")
    new = Group(tuple(place for place in theme.sentences if place in leaving))
    return _with(arrangement, theme.without(leaving), new)


def join_themes(arrangement: Arrangement, theme: Group, other: Group) -> Arrangement:
    """The joined theme keeps the place of `theme` if that is pinned, or else that of `other`."""
    sentences = tuple(dict.fromkeys(theme.sentences + other.sentences))
    position = other.position if theme.position is None else theme.position
    wanted = (
        theme.wanted or other.wanted or (False if theme.wanted is other.wanted is False else None)
    )
    return _with(arrangement, Group(sentences, wanted, position))


def drop_theme(arrangement: Arrangement, theme: Group) -> Arrangement:
    return _with(arrangement, replace(theme, wanted=False, position=None))


def include_theme(arrangement: Arrangement, theme: Group) -> Arrangement:
    """Tell the theme, whatever its score."""
    return _with(arrangement, replace(theme, wanted=True))


def pin_theme(arrangement: Arrangement, theme: Group, position: int) -> Arrangement:
    """Tell the theme as sentence `position`, from 0. A theme that was pinned there moves aside."""
    if position < 0:
        raise CopyfuseError("A theme's place in the story is counted from 0.")
    others = [g for g in arrangement.groups if set(g.sentences).isdisjoint(theme.sentences)]
    pinned = {group.position: group for group in others if group.position is not None}
    step = -1 if theme.position is not None and theme.position < position else 1
    moved, place = [], position
    while place in pinned:
        moved.append(replace(pinned[place], position=place + step))
        place += step
    return _with(arrangement, *moved, replace(theme, wanted=None, position=position))


def release_theme(arrangement: Arrangement, theme: Group) -> Arrangement:
    """Take back a drop, an inclusion or a pin."""
    return _with(arrangement, replace(theme, wanted=None, position=None))


def steer_theme(
    arrangement: Arrangement,
    theme: Group,
    sources: Collection[ReportPlace],
    choices: Choices = NO_CHOICES,
    wording: Wording | None = None,
) -> Arrangement:
    """Tell the theme with one of its sentences, or a fusion of several. None: as Copyfuse would."""
    _check_holds(theme, sources)
    steered = replace(theme, sources=tuple(sources), choices=choices, wording=wording)
    return _with(arrangement, steered)


def forget_report(arrangement: Arrangement, name: str) -> Arrangement:
    """For when a report is removed, or its text is replaced."""
    groups = (g.without([p for p in g.sentences if p.report == name]) for g in arrangement.groups)
    return Arrangement(tuple(group for group in groups if group.sentences))


def rename_report(arrangement: Arrangement, old: str, new: str) -> Arrangement:
    def renamed(places: tuple[ReportPlace, ...]) -> tuple[ReportPlace, ...]:
        return tuple(replace(p, report=new) if p.report == old else p for p in places)

    return Arrangement(
        tuple(
            replace(group, sentences=renamed(group.sentences), sources=renamed(group.sources))
            for group in arrangement.groups
        )
    )


def _check_holds(theme: Group, sentences: Collection[ReportPlace]) -> None:
    if not set(sentences) <= set(theme.sentences):
        raise CopyfuseError("That sentence is no longer in this theme.")


def _with(arrangement: Arrangement, *changed: Group) -> Arrangement:
    taken = {place for group in changed for place in group.sentences}
    groups = (*(group.without(taken) for group in arrangement.groups), *changed)
    return Arrangement(tuple(group for group in groups if group.sentences))
