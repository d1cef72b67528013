"""Whether an edit would strand, or re-point, something that refers back across it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from copyfuse.language.coreference import links
from copyfuse.language.mentions import Mention, mentions
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.wording import Wording

# Characters searched on either side for other mentions, so that time stays linear.
NAME_REACH, _NOUN_REACH = 20_000, 2_500
_DEFINITE = r"\b(?:the|this|that|these|those|such|both|other|another)\s+(?:[\w-]+\s+){0,2}"
_POSSIBLE = 0.2

# A mention, by the sentence of the passage as it was and the place of its head word there.
_Place = tuple[int, int]


def drops_first_mention(story: str, start: int, end: int, lost: Sequence[Word]) -> bool:
    """Whether a noun cut from `start`..`end` brings in something that the story goes back to."""
    for word in lost:
        is_name = word.pos == "PROPN"
        if not (is_name or word.pos == "NOUN") or word.entity in {"DATE", "TIME"}:
            continue
        reach = NAME_REACH if is_name else _NOUN_REACH
        forms = rf"(?:{re.escape(word.text)}|{re.escape(word.lemma)})s?\b"
        later = rf"\b{re.escape(word.text)}\b" if is_name else f"(?i){_DEFINITE}{forms}"
        # A headline does not count, as the body must make sense without it.
        if re.search(later, story[end : end + reach]) and not re.search(
            rf"(?i)\b{forms}[^\n]*[.!?]", story[max(0, start - reach) : start] + "."
        ):
            return True
    return False


def lost_words(sources: Sequence[Sentence], wording: Wording) -> list[Word]:
    """The words of which the wording has no form at all."""
    spans = [piece.source for piece in wording.pieces if piece.source]
    kept = {
        word.lemma
        for span in spans
        for word in sources[span.source].words
        if span.start <= word.start < span.end
    }
    return [word for sentence in sources for word in sentence.words if word.lemma not in kept]


def only_joins(sources: Sequence[Sentence], wording: Wording) -> bool:
    """Whether the sentences run on with every noun kept and in its order, so that each pronoun
    follows the same nouns as before."""
    places = [(piece.source.source, piece.source.start) for piece in wording.pieces if piece.source]
    return (
        len({source for source, _ in places}) > 1
        and places == sorted(places)
        and not any(word.pos in {"NOUN", "PROPN"} for word in lost_words(sources, wording))
    )


def repoints(
    before: Sequence[Sentence],
    sources: Sequence[Sentence],
    after: Sequence[Sentence],
    wording: Wording,
    result: Sentence | None,
) -> bool:
    """Whether a pronoun in `result` or `after` would lose its likeliest meaning.

    `sources` become `wording`, which is parsed as `result`; with no result they are deleted.
    """
    old, new = [*before, *sources, *after], [*before, *filter(None, [result]), *after]
    here = len(before)

    def origin(source: int, start: int) -> _Place | None:
        if source < here:
            return source, start
        if result is None or source > here:
            return source + len(old) - len(new), start
        for first, last, piece in wording.placed():
            if first <= start < last and piece.source:
                return here + piece.source.source, piece.source.start + start - first
        return None

    meant = _meanings(old)
    read = _meanings(new)
    surviving = {origin(m.source, m.head.start) for m in mentions(new)}
    for place, now in read.items():
        was = meant.get(origin(*place) or (-1, 0))
        if place[0] < here or not was:
            continue
        likeliest = max(was.values())
        nouns = {lemma for (_, lemma), p in was.items() if p >= 0.6 * likeliest}
        if likeliest >= _POSSIBLE and (not now or max(now, key=lambda k: now[k])[1] not in nouns):
            return True
        still_said = {lemma for (at, lemma) in was if at in surviving}
        if any(p >= _POSSIBLE and lemma not in still_said for (_, lemma), p in was.items()):
            return True
    return False


def _meanings(sentences: Sequence[Sentence]) -> dict[_Place, dict[tuple[_Place, str], float]]:
    """For each pronoun, the nouns that it may stand for, and how likely each is."""
    found: dict[_Place, dict[tuple[_Place, str], float]] = defaultdict(dict)
    for pronoun in _pronouns(sentences):
        found[_place(pronoun)] = {}
    for link in links(sentences):
        if link.later.is_pronoun and not link.earlier.is_pronoun:
            noun = _place(link.earlier), link.earlier.head.lemma
            found[_place(link.later)][noun] = link.probability
    return found


def _pronouns(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    return (mention for mention in mentions(sentences) if mention.is_pronoun)


def _place(mention: Mention) -> _Place:
    return mention.source, mention.head.start
