"""Every way to save words in one sentence, each with its price, for a story that must shrink."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.suggestions import trims
from copyfuse.suggestions.finder import Finder, is_readable, is_writable
from copyfuse.suggestions.outline import Line, Outline
from copyfuse.suggestions.spares import Loss
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind, identity
from copyfuse.text.wording import Wording

# Prices are in ordinary words of the story.
_EACH_EDIT = 1.5  # every change has to be reviewed
_A_MIDDLING_WORD, _STEP = 1.15, 2.3  # of a sentence of news value 2; each point more multiplies it
_MAIN_NEWS = 4.2
_OF_A_QUOTATION = 1.5  # what is left of one may seem to say something else
_OF_A_TRIM = 0.7  # it leaves no hole, and loses less than its share of the sentence
_MOST_SPARES = 4


@dataclass(frozen=True, eq=False)
class Offer:
    """An edit that is worded and checked only if it is chosen, as most are not."""

    lines: tuple[Line, ...]
    identity: str
    saved: int  # words; for a trim, as near as can be told unwritten
    price: float
    write: Callable[[], Suggestion | None]
    deletes: bool = False
    relies_on: Line | None = None  # the sentence that says the same, and must go on saying it


def offers_for(finder: Finder, story: Outline, line: Line) -> Iterator[Offer]:
    news = finder.reading(story).news(story.numbers[line])
    word = _A_MIDDLING_WORD * _STEP ** (news - 2)
    if (fusion := finder.fusion(story, line)) and (following := story.following(line)):
        yield _written(fusion, (line, following), _EACH_EDIT * (1 - fusion.score))
    if repeat := finder.repeat(story, line):
        edit, first = repeat
        deletes = edit.kind is SuggestionKind.DELETION
        lines = (line,) if deletes else (first, line)
        yield _written(
            edit, lines, _EACH_EDIT, deletes=deletes, relies_on=first if deletes else None
        )
    is_a_reply = finder.reading(story).is_a_reply(story.numbers[line])
    yield from _trims(
        finder, story, line, _OF_A_TRIM * word**0.5, Loss.TOLD if is_a_reply else Loss.BACKGROUND
    )
    for edit in () if is_a_reply else finder.excerpts(story, line):
        yield _written(edit, (line,), _EACH_EDIT + _OF_A_QUOTATION * word * edit.saved)
    if story.numbers[line] and news < _MAIN_NEWS and (whole := _deletion(story, line)):
        yield _written(whole, (line,), _EACH_EDIT + word * line.words, deletes=True)


def _written(
    edit: Suggestion,
    lines: tuple[Line, ...],
    price: float,
    *,
    deletes: bool = False,
    relies_on: Line | None = None,
) -> Offer:
    return Offer(lines, edit.identity, edit.saved, price, lambda: edit, deletes, relies_on)


def _trims(finder: Finder, story: Outline, line: Line, scale: float, most: Loss) -> Iterator[Offer]:
    """Each spare stretch alone, and the cheapest two, three and four together."""
    spares = [spare for spare in finder.spares(story, line) if spare.loss <= most]
    spares = [s for s in spares if trims.is_hardly_missed(line.text, s)]
    together = (trims.apart(spares[: n + 1]) for n in range(len(spares)))
    sets = [*((spare,) for spare in spares), *(s for s in together if len(s) <= _MOST_SPARES)]
    for cuts in dict.fromkeys(sets):
        yield Offer(
            (line,),
            identity(SuggestionKind.SHORTENING, (line.text,)),
            sum(spare.words for spare in cuts),
            _EACH_EDIT + scale * sum(spare.price for spare in cuts),
            partial(finder.trim, story, line, cuts),
        )


def _goes_on_with_a_speech(story: Outline, line: Line) -> bool:
    return line.text[0] in '“"' and any(last.ends_in_a_speech for last in story.before(line, 1))


def _is_whole(line: Line) -> bool:
    """Not half a sentence that a paragraph break has parted, nor one with a mark left unpaired."""
    text = line.text
    is_paired = sum(map(text.count, '"“”')) % 2 == 0
    return is_readable(line) and is_paired and not (text[0].islower() or text.endswith((";", ",")))


def _deletion(story: Outline, line: Line) -> Suggestion | None:
    edit = Suggestion(
        SuggestionKind.DELETION,
        (line.range,),
        (line.text,),
        NO_CHOICES,
        (Wording(()),),
        "Cut the whole sentence, as it is among the least newsworthy. What it says is lost.",
        0.1,
    )
    # Half a speech would leave a quotation mark alone, and a heading needs something under it.
    in_a_speech = line.is_speech or line.ends_in_a_speech or _goes_on_with_a_speech(story, line)
    opens_section = line.number == 0 and not story.paragraph(line.block - 1)
    if in_a_speech or opens_section or story.marks([line]) or not _is_whole(line):
        return None
    return edit if is_writable(story, edit) else None
