"""Shorten a long quotation by whole sentences at either end, which needs no ellipsis."""

import re
from collections.abc import Iterator
from dataclasses import replace

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.models.critic import Critic
from copyfuse.story.reading import StoryReading
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.splitting import split_sentences
from copyfuse.text.wording import Piece, Wording, count_words

_SHORTEST_QUOTATION = 5  # words
# Without the turn, what is left would be the opposite of the speaker's point.
_TURN = re.compile(r"\b(?:but|however|yet|still|though|although|nevertheless|instead)\b", re.I)


def excerpts(critic: Critic, before: str, sentence: Sentence) -> Iterator[Suggestion]:
    """They have no place in a story yet. `before` is the sentence that comes before."""
    for quotation in (q for q in quotations(sentence) if q.opened and q.closed):
        start, end = sentence.words[quotation.first].end, sentence.words[quotation.last].start
        parts = [(start + a, start + b) for a, b in split_sentences(sentence.text[start:end])]
        texts = [sentence.text[a:b] for a, b in parts]
        if len(parts) < 2 or not texts[0][0].isupper():
            continue
        reading = StoryReading(critic, [before, *texts])
        for kept in range(1, len(parts)):
            head, tail = range(1, kept + 1), range(kept + 1, len(parts) + 1)
            turns = any(_TURN.search(text) for text in texts[kept:])
            if turns:
                continue
            for stays, goes in ((head, tail), (tail, head)):
                is_enough = sum(count_words(texts[n - 1]) for n in stays) >= _SHORTEST_QUOTATION
                if is_enough and all(reading.leans_on(n).isdisjoint(goes) for n in stays):
                    yield from _without(sentence, parts, kept, first_goes=goes is head)


def _without(
    sentence: Sentence, parts: list[tuple[int, int]], kept: int, *, first_goes: bool
) -> Iterator[Suggestion]:
    text, (_, end), (_, stop) = sentence.text, parts[-1], parts[kept - 1]
    if first_goes:
        gone = range(parts[0][0], parts[kept][0])
    elif text[stop - 1] != ".":
        return
    else:  # the quotation's own last mark, which may be a comma or none, takes the stop's place
        gone = range(stop - 1, end - (text[end - 1] in ",."))
        if text[end - 1] in "?!":
            gone = range(stop, end)
    pieces: list[Piece] = []
    done = 0
    for word in sentence.words:
        if word.start not in gone:
            space = "".join(text[at] for at in range(done, word.start) if at not in gone)
            pieces.append(Piece(word.text, Span(0, word.start, word.end), space))
            done = word.end
    wording = Wording((replace(pieces[0], before=""), *pieces[1:]))
    reason = f"The quotation can do without its {'opening' if first_goes else 'end'}."
    yield Suggestion(SuggestionKind.EXCERPT, (), (text,), NO_CHOICES, (wording,), reason, 0.2)
