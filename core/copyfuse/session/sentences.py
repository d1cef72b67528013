"""Find the sentences around a place in the story, with the editor's corrections."""

import re
from collections.abc import Mapping

from copyfuse.session.story import Extent, Place, Story
from copyfuse.text.paragraphs import split_paragraphs
from copyfuse.text.quotations import ends_in_a_quotation
from copyfuse.text.splitting import split_sentences

# True: a sentence starts here. False: none does, whatever the splitter thinks.
Boundaries = Mapping[Place, bool]

# Characters read on each side of a place: more than any sentence that can be fused.
_REACH = 4000


def sentences_near(story: Story, boundaries: Boundaries, extent: Extent) -> list[Extent]:
    """The sentences in and around `extent`, without reading the rest of the story."""
    window = Extent(_step(story, extent.start, -_REACH), _step(story, extent.end, _REACH))
    text = story.read(window)
    starts = []
    place, done = window.start, 0
    for start, end in split_sentences(text):
        first = place.after(text[done:start])
        place, done = first.after(text[start:end]), end
        starts.append(first)
    if not starts:
        return []
    added = {p for p, begins in boundaries.items() if begins and starts[0] < p < place}
    kept = {start for start in starts[1:] if boundaries.get(start, True)}
    edges = [starts[0], *sorted(added | kept)]
    stops = [story.space_before(edge).start for edge in edges[1:]] + [place]
    found = [Extent(story.space_after(a).end, b) for a, b in zip(edges, stops, strict=True)]
    return [sentence for sentence in found if sentence.start < sentence.end]


def sentences_in(story: Story, boundaries: Boundaries, selection: Extent) -> list[Extent]:
    """The whole sentences that `selection` reaches into, or the one that a bare cursor is in."""
    near = sentences_near(story, boundaries, selection)
    if selection.start == selection.end:
        return [sentence for sentence in near if sentence.touches(selection)][-1:]
    return [sentence for sentence in near if sentence.overlaps(selection)]


def is_in_a_quotation(story: Story, place: Place) -> bool:
    """By the marks before it in its own paragraph."""
    start = _step(story, place, -_REACH)
    before = story.read(Extent(start, place))
    text = before + story.read(Extent(place, _step(story, place, _REACH)))
    opening = max((at for at, _ in split_paragraphs(text) if at <= len(before)), default=0)
    return ends_in_a_quotation(before[opening:])


def unwrapped(text: str) -> str:
    """A hard-wrapped sentence on one line."""
    return " ".join(line.strip() for line in re.split("[\n\u2028]", text) if line.strip())


def _step(story: Story, place: Place, distance: int) -> Place:
    """About `distance` characters on or back, at the edge of a line unless that is far off."""
    line, column = place.line, place.column + distance
    while column < 0 and line > 0:
        line -= 1
        column += len(story.lines[line]) + 1
    while column > len(story.lines[line]) and line + 1 < len(story.lines):
        column -= len(story.lines[line]) + 1
        line += 1
    edge = 0 if distance < 0 else len(story.lines[line])
    near_edge = abs(edge - column) < _REACH or not story.holds(Place(line, column))
    return Place(line, edge if near_edge else column)
