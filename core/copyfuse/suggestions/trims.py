"""Shorten a sentence by stretches that it can spare."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from textwrap import shorten

from scipy.special import expit, logit

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.engine import Engine
from copyfuse.models.critic import Critic
from copyfuse.story.reading import Absence
from copyfuse.suggestions.outline import Line, stems
from copyfuse.suggestions.spares import Loss, Spare
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.quotations import quotations
from copyfuse.text.runs import word_keys
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import FUNCTION_WORDS, Wording, count_words

WORDY, LONG, OVERLONG = 8, 18, 30  # words in the writer's own voice
LONGEST_RESULT = 45
_LEAST_BACKGROUND = 4  # words: a smaller cut loses a fact and leaves the sentence as long
_MOST_BACKGROUND = 0.45  # of the sentence: more than this is no aside
_LEAST_TOLD, _TOLD_BEFORE = 3, 0.3  # words of fact; the share of their price that is left
_UNPRINTABLE, _SURELY_PRINTABLE, _CERTAIN = 0.25, 0.15, 0.93
_UNPRINTABLE_PADDING = 0.5  # it is wary of any cut, and its reading of each word is surer
_PADDING, _NEEDED = 0.65, 0.07  # the chances from which a stretch is taken to be so
# Below these, enough trims mislead to spoil one cut story in three.
_HARDLY_MISSED, _SAFER_HARDLY_MISSED = 0.68, 0.55
_SMALL_WORDS_NEEDED = 0.15
_BY_THE_STORY = 0.7  # how far the story's reading of padding counts, beside the sentence's own
_RISK = 15.0  # in ordinary words, for cutting what is needed
_WHY = {Loss.NOTHING: " (padding)", Loss.TOLD: " (said already)"}


def own_words(sentence: Sentence) -> int:
    """A quotation cannot be cut, and does not make its sentence overlong."""
    words = sentence.words
    quoted = (sentence.text[words[q.first].start : words[q.last].end] for q in quotations(sentence))
    return count_words(sentence.text) - sum(size for size in map(count_words, quoted) if size > 4)


def in_context(
    found: Iterable[Spare], earlier: Sequence[Line], absence: Callable[[Span], Absence]
) -> list[Spare]:
    """Without those that the story needs, and the cheapest words first."""
    priced = []
    for spare in found:
        if spare.padding < 1:
            read = absence(spare.span)
            odds = _BY_THE_STORY * logit(read.needless) + (1 - _BY_THE_STORY) * logit(spare.padding)
            padding, facts = float(expit(odds)), stems(spare.text)
            price = spare.price * (1 - padding) + _RISK * read.needed
            spare = replace(spare, price=price, padding=padding)
            if read.needed >= (_SMALL_WORDS_NEEDED if _is_slight(spare) else _NEEDED):
                continue
            if padding >= _PADDING:
                spare = replace(spare, loss=Loss.NOTHING)
            elif len(facts) >= _LEAST_TOLD and any(facts <= stems(line.text) for line in earlier):
                spare = replace(spare, loss=Loss.TOLD, price=_TOLD_BEFORE * price)
        priced.append(spare)
    return sorted(priced, key=lambda spare: (spare.price / spare.words, spare.span))


def worthwhile(sentence: Sentence, found: Sequence[Spare]) -> list[tuple[Spare, ...]]:
    """The sets of cuts that would improve the sentence with no length to meet, best first."""
    text = sentence.text
    size, whole = own_words(sentence), count_words(text)
    free = apart(spare for spare in found if spare.loss is Loss.NOTHING)
    options = [
        apart([spare, *free])
        for spare in found
        if size >= {Loss.TOLD: LONG, Loss.BACKGROUND: OVERLONG}.get(spare.loss, math.inf)
        if _LEAST_BACKGROUND <= spare.words <= _MOST_BACKGROUND * size
        if spare.loss is Loss.TOLD or (_is_an_aside(text, spare) and is_hardly_missed(text, spare))
    ]
    options += [free] * bool(free and size >= WORDY)
    return [cuts for cuts in options if whole - sum(s.words for s in cuts) <= LONGEST_RESULT]


def is_hardly_missed(text: str, spare: Spare) -> bool:
    is_safer = _is_an_aside(text, spare) or (_is_slight(spare) and spare.words > 1)
    least = _SAFER_HARDLY_MISSED if is_safer else _HARDLY_MISSED
    return spare.loss is not Loss.BACKGROUND or spare.dispensable >= least


def _is_slight(spare: Spare) -> bool:
    """Only small words, such as "which was"."""
    return set(word_keys(spare.text)) <= FUNCTION_WORDS | {"is", "are", "was", "were"}


def _is_an_aside(text: str, spare: Spare) -> bool:
    """Only that may go unasked. To an editor, any other lost detail changes the meaning."""
    before, after = text[: spare.span.start], text[spare.span.end :]
    is_bracketed = before.endswith("(") and after.startswith(")")
    is_relative = before.endswith(", ") and after.startswith(",") and spare.text.startswith("wh")
    return is_bracketed or is_relative


def apart(found: Iterable[Spare]) -> tuple[Spare, ...]:
    """Without those that overlap an earlier one, and in reading order."""
    kept: list[Spare] = []
    for spare in found:
        if not any(spare.span.overlaps(other.span) for other in kept):
            kept.append(spare)
    return tuple(sorted(kept, key=lambda spare: spare.span))


def cut_out(engine: Engine, sentence: Sentence, spans: frozenset[Span]) -> Wording | None:
    """None unless the engine takes out just these words."""
    # The editor's own cuts have one outcome, so the drafter has nothing to propose.
    result = shorten_sentences(replace(engine, drafter=None), [sentence], Choices(cut=spans))
    if not result.versions or result.stale or result.best.warnings:
        return None
    meant = {unit for unit in result.graph.units if not any(map(unit.span.overlaps, spans))}
    return result.best.wording if result.best.solution.spoken == meant else None


def trim(critic: Critic, text: str, cuts: tuple[Spare, ...], wording: Wording) -> Suggestion | None:
    """None if the critic doubts what the cuts leave. It has no place in a story yet."""
    size = count_words(text)
    saved = size - count_words(wording.text)
    (faults,) = critic.judge((text,), [wording.text], True)
    is_grammar = all(spare.padding == 1 for spare in cuts)
    doubt = 0.0 if is_grammar else expit(faults.unprintable) if faults else 1.0
    is_padding = all(spare.loss is Loss.NOTHING for spare in cuts)
    if saved <= 0 or doubt >= (_UNPRINTABLE_PADDING if is_padding else _UNPRINTABLE):
        return None
    # The critic can be sure of an adverb, and wrong. Unread, only small words may go.
    is_slight = all(map(_is_slight, cuts))
    is_sure = is_grammar or (is_slight and all(spare.padding >= _CERTAIN for spare in cuts))
    repeats = any(spare.loss is Loss.TOLD for spare in cuts)
    score = 0.3 + min(0.2, saved / 50) + min(0.15, max(0, size - OVERLONG) / 200)
    return Suggestion(
        SuggestionKind.SHORTENING,
        (),
        (text,),
        Choices(cut=frozenset(spare.span for spare in cuts)),
        (wording,),
        _reason(size, cuts),
        round(score + 0.3 * repeats, 3),
        confident=is_sure and bool(doubt < _SURELY_PRINTABLE),
    )


def _reason(size: int, cuts: Sequence[Spare]) -> str:
    named = [f"“{shorten(s.text, 40, placeholder='…')}”{_WHY.get(s.loss, '')}" for s in cuts]
    listed = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    opening = f"This sentence runs to {size} words. It" if size >= OVERLONG else "This sentence"
    return f"{opening} can do without {listed}."
