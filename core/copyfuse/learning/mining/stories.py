"""The edits in one story, and the sentences whose source is in doubt."""

from collections.abc import Sequence

from copyfuse.learning.mining.alignment import SentenceLink, align
from copyfuse.learning.mining.overlap import Overlap
from copyfuse.learning.mining.pairs import Candidate, Doubt, Pair, pair_of
from copyfuse.text.document import Document, Kind
from copyfuse.text.splitting import sentence_texts

_SHOWN = 5  # candidates
_SURE_MARGIN = 0.4
_SURE_SHARE = 0.35
_WORTH_ASKING = 0.25  # the share of a sentence that its best candidate accounts for
_LONGEST = 2000  # characters: anything longer is no sentence


def sentences_in(document: Document) -> list[str]:
    """Of the body text, without headings, captions or tables."""
    blocks = (b for b in document.blocks if b.kind in {Kind.BODY, Kind.QUOTE})
    texts = (each for b in blocks for each in sentence_texts(document.text[b.start : b.end]))
    return [" ".join(text.split()) for text in texts if len(text) <= _LONGEST]


def mine_story(
    doc: str, original: Sequence[str], edited: Sequence[str]
) -> tuple[list[Pair], list[Doubt]]:
    overlap = Overlap(original, edited)
    links = align(original, edited, overlap)
    link_of = {place: link for link in links for place in link.edited}
    asked = {place for link in links if not _is_sure(link) for place in link.edited}
    dropped = set(range(len(original))) - {place for link in links for place in link.original}
    asked |= {link.edited[0] for link in links if _may_draw_on(link, dropped, overlap)}
    for place in set(range(len(edited))) - set(link_of):
        best = _candidates(overlap, original, place, ())[:1]
        if best and best[0].score >= _WORTH_ASKING:
            asked.add(place)
            # It may be the other half of its neighbour, which would then be no shortening.
            for link in filter(None, (link_of.get(place - 1), link_of.get(place + 1))):
                if link.original == (best[0].position,) and link.kept < 1:
                    asked.update(link.edited)
    pairs = (
        pair_of(doc, k.edited[0], [original[i] for i in k.original], [edited[i] for i in k.edited])
        for k in links
        if k.edited[0] not in asked
    )
    doubts = []
    for place in sorted(asked):
        guess = link_of[place].original if place in link_of else ()
        candidates = _candidates(overlap, original, place, guess)
        suggested = tuple(at for at, own in enumerate(candidates) if own.position in guess)
        doubts.append(Doubt(doc, place, edited[place], candidates, suggested))
    return list(filter(None, pairs)), doubts


def _is_sure(link: SentenceLink) -> bool:
    return link.margin >= _SURE_MARGIN and link.explained >= _SURE_SHARE


def _may_draw_on(link: SentenceLink, dropped: set[int], overlap: Overlap) -> bool:
    """Whether a new word of the edited sentence stood in a neighbour that is now gone."""
    if len(link.edited) > 1:
        return False
    new = overlap.edited[link.edited[0]].difference(*(overlap.original[i] for i in link.original))
    beside = dropped & {place + step for place in link.original for step in (-1, 1)}
    return any(overlap.content(new & overlap.original[place]) for place in beside)


def _candidates(
    overlap: Overlap, original: Sequence[str], place: int, guess: tuple[int, ...]
) -> tuple[Candidate, ...]:
    whole = overlap.weight(overlap.edited[place])
    ranked = overlap.sources_of(place)
    shown = sorted(ranked, key=lambda entry: entry[0] not in guess)[:_SHOWN]
    # Each is the one that accounts for most of what those above it leave unexplained.
    candidates, unexplained = [], set(overlap.edited[place])
    while shown:
        best = max(
            shown, key=lambda e: (overlap.weight(overlap.original[e[0]] & unexplained), e[1])
        )
        shown.remove(best)
        source, shared = best
        unexplained -= overlap.original[source]
        candidates.append(Candidate(source, original[source], round(shared / whole, 2)))
    return tuple(candidates)
