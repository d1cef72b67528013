"""The board as a list of plain rows, worked out before anything is painted."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from copyfuse.reports.draft import CombinedDraft, DisputedFigure, Theme, ThemeStatus
from copyfuse.reports.report import ReportPlace
from copyfuse.text.messages import counted

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True, eq=False)
class BoardRow:
    """A theme, one of its sentences or, with neither, the heading of the themes left out."""

    caption: str
    text: str = ""
    theme: Theme | None = None
    sentence: ReportPlace | None = None
    tag: str = ""  # what the editor has asked for
    figures: str = ""
    is_used: bool = False
    is_open: bool = False  # its sentences are listed under it

    @property
    def key(self) -> ReportPlace | None:
        """Finds the row again in the next draft."""
        return self.sentence or (self.theme.sentences[0] if self.theme else None)

    @property
    def spoken(self) -> str:
        return ". ".join(filter(None, (self.caption, self.tag, self.text, self.figures)))


def rows_of(draft: CombinedDraft, opened: Collection[ReportPlace]) -> Iterator[BoardRow]:
    """A theme is open if any of its sentences is in `opened`."""
    told = len(draft.sentences)
    for number, theme in enumerate(draft.themes):
        if number == told:
            yield BoardRow(f"Not in the draft: {counted(len(draft.themes) - told, 'theme')}")
        is_open = any(place in opened for place in theme.sentences)
        yield BoardRow(
            " · ".join(_caption(theme, number)),
            draft.sentences[number].text if number < told else draft.quote(theme.sentences[0]),
            theme,
            tag=_tag(theme),
            figures="\n".join(map(figures_of, theme.disagreements)),
            is_used=number < told,
            is_open=is_open,
        )
        for place in (*theme.used, *theme.unused) if is_open else ():
            is_used = place in theme.used
            caption = f"{place.report} · {'used' if is_used else 'not used'}"
            yield BoardRow(caption, draft.quote(place), theme, place, is_used=is_used)


def figures_of(disagreement: DisputedFigure) -> str:
    givers: dict[float, tuple[str, list[str]]] = {}
    for figure in disagreement.figures:
        givers.setdefault(figure.value, (figure.text, []))[1].append(figure.place.report)
    told = (f"“{text}” in {_named(names)}" for text, names in givers.values())
    return f"Figures differ: {'; '.join(told)}"


def _caption(theme: Theme, number: int) -> Iterator[str]:
    is_told = theme.status is ThemeStatus.TOLD
    yield f"Theme {number + 1}" if is_told else theme.status.value.capitalize()
    yield theme.sentences[0].report if theme.support == 1 else f"in {theme.support} reports"
    if len(theme.used) > 1:
        yield f"fuses {len(theme.used)} sentences"
    if is_told and theme.unused:
        yield f"{counted(len(theme.unused), 'sentence')} not used"
    elif not is_told and theme.sentences[1:]:
        yield counted(len(theme.sentences), "sentence")


def _tag(theme: Theme) -> str:
    group = theme.group
    wishes = {"Pinned": group.position is not None, "Included": group.wanted}
    place = next((name for name, wished in wishes.items() if wished), "")
    return ", ".join(filter(None, (place, "steered" * bool(group.sources)))).capitalize()


def _named(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
