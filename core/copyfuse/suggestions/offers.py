"""Every way to save words in one sentence, each with its price, for a story that must shrink."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.graph.vocabulary import DENIALS
from copyfuse.suggestions import trims
from copyfuse.suggestions.finder import Finder, is_readable, is_writable
from copyfuse.suggestions.outline import Line, Outline
from copyfuse.suggestions.suggestion import Range, Suggestion, SuggestionKind
from copyfuse.text.wording import Wording

# Prices are in ordinary words of the story.
_EACH_EDIT = 0.5  # every change has to be reviewed
_AT_THE_TOP, _AT_THE_BOTTOM = 2.2, 1.0  # a word of a deleted sentence; news thins out as it goes
_MOST_SPARES = 4
_INTRO = 2  # sentences that are never deleted
_TURN = re.compile(r"(?:But|However|Yet|Still|Nevertheless|Nonetheless)\b")
# The other side's answer is what makes a story fair, and it often comes last.
_REPLY = re.compile(
    rf"\b(?:{'|'.join(sorted(DENIALS))}|denie|not guilty|for comment|to comment|not comment)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Offer:
    edit: Suggestion
    price: float
    is_last_resort: bool = False  # a whole sentence that the story does not say elsewhere
    needs_the_rest_gone: bool = False
    relies_on: Range | None = None  # the sentence that says the same, and must go on saying it


def offers_for(finder: Finder, story: Outline, line: Line) -> Iterator[Offer]:
    if (fusion := finder.fusion(story, line)) and fusion.saved > 0:
        yield Offer(fusion, _EACH_EDIT * (1 - fusion.score))
    if (split := finder.split(story, line)) and split.saved > 0:
        yield Offer(split, _EACH_EDIT)
    repeat = finder.repeat(story, line)
    if repeat:
        edit, first = repeat
        deletes = edit.kind is SuggestionKind.DELETION
        yield Offer(edit, _EACH_EDIT, relies_on=first.range if deletes else None)
    yield from _trims(finder, story, line)
    if len(story.before(line, _INTRO)) == _INTRO and is_readable(line) and not story.marks([line]):
        yield from _deletion(finder, story, line)


def _trims(finder: Finder, story: Outline, line: Line) -> Iterator[Offer]:
    """Each spare phrase alone, and the cheapest two, three and four together."""
    spares = finder.spares(story, line)[:_MOST_SPARES]
    alone = {spare: edit for spare in spares if (edit := finder.trim(story, line, (spare,)))}
    safe = list(alone)
    sets = [*((spare,) for spare in safe), *(trims.apart(safe[: n + 1]) for n in range(len(safe)))]
    for cuts in dict.fromkeys(sets):
        if edit := finder.trim(story, line, cuts):
            yield Offer(edit, _EACH_EDIT + sum(spare.price * spare.words for spare in cuts))


def _deletion(finder: Finder, story: Outline, line: Line) -> Iterator[Offer]:
    edit = Suggestion(
        SuggestionKind.DELETION,
        (line.range,),
        (line.text,),
        NO_CHOICES,
        (Wording(()),),
        "Cut the whole sentence, as smaller cuts cannot reach the length. What it says is lost.",
        0.1,
    )
    following = story.following(line)
    # Half a speech would leave a quotation mark alone, and a heading needs something under it.
    if line.is_speech or (following and following.is_speech) or not is_writable(story, edit):
        return
    opens_section = line.number == 0 and not story.paragraph(line.block - 1)
    if opens_section or line.text.endswith(":"):
        return
    depth = line.start / len(story.document.text)
    price = _EACH_EDIT + line.words * (_AT_THE_TOP + (_AT_THE_BOTTOM - _AT_THE_TOP) * depth)
    if _TURN.match(line.text):
        price *= 4
        edit = replace(
            edit, warnings=("This qualifies what comes before. Is that true without it?",)
        )
    if _REPLY.search(line.text):
        price *= 10
        edit = replace(
            edit, warnings=("This may be someone's reply. Is the story fair without it?",)
        )
    is_free = finder.placed(story, edit, [line]) and not _introduces(story, line, following)
    if not is_free:
        reason = f"{edit.reason} Later sentences lean on it, so it goes only if they do."
        edit = replace(edit, reason=reason)
    yield Offer(edit, price, is_last_resort=True, needs_the_rest_gone=not is_free)


def _introduces(story: Outline, line: Line, following: Line | None) -> bool:
    """Whether what comes next answers it, quotes its speaker or carries on its paragraph."""
    if following is None:
        return False
    opens_paragraph = line.number == 0 and following.block == line.block
    return opens_paragraph or "?" in line.text or following.text.startswith(tuple("\"“‘'"))
