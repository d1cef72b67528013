"""What the critic makes of sources alone: their references, their gaps, and a story's ties."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp, softmax

from copyfuse.models import critic_input
from copyfuse.models.critic_input import LINK_WIDTH, TIES, TURNS, Passage
from copyfuse.models.encoder import Encoder, States
from copyfuse.text.span import Span


@dataclass(frozen=True, slots=True)
class References:
    # For each mention, the chance that it means each mention, in the order in which they came.
    antecedents: tuple[tuple[float, ...], ...]
    # For the passage as a whole, the chance that its sentences are:
    apart: float  # better left as they are
    unrelated: float
    overlap: float  # two reports of one event
    new: tuple[float, ...]  # for each word, the chance that the other sentence does not say it
    overtaken: tuple[float, ...]  # for each sentence, that the other makes it out of date


@dataclass(frozen=True, slots=True, eq=False)
class Cuts:
    """How a sub-editor would shorten a sentence. Words are numbered as they were given."""

    # For each word, the chance that it has gone by the first, the second and the last turn.
    gone: tuple[tuple[float, ...], ...]
    traps: tuple[float, ...]  # that the sentence would read well without the word, and be false
    padding: tuple[float, ...]  # that nothing at all goes with it
    gaps: NDArray[np.float32]  # that all from one word to another can go

    @classmethod
    def none(cls, words: int) -> Self:
        gaps = np.zeros((words, words), np.float32)
        return cls(((0.0,) * TURNS,) * words, (0.0,) * words, (0.0,) * words, gaps)


@dataclass(frozen=True, slots=True)
class PieceOdds:
    """A piece of a word, and the log-odds that it is so in its story."""

    start: int
    end: int
    adrift: float  # it points at something that has not been told
    clinging: float  # it needs the very sentence that came before
    needless: float
    needed: float  # the story would mislead, or be garbled, without it


@dataclass(frozen=True, slots=True, eq=False)
class Ties:
    """Between the sentences of a story, which are numbered as they were given."""

    news: tuple[float, ...]  # from 1 for colour to 5 for the main news
    replies: tuple[float, ...]  # the chance that each answers an allegation
    passing: tuple[float, ...]  # that it says how things stand, or what is to come
    # The chance that the sentence of a row stands so to that of a column.
    leans_on: NDArray[np.float32]
    answers: NDArray[np.float32]
    repeats: NDArray[np.float32]  # it says nothing else
    retells: NDArray[np.float32]  # they have a fact in common
    overtaken_by: NDArray[np.float32]
    pieces: tuple[tuple[PieceOdds, ...], ...]  # of each sentence
    state: NDArray[np.float32]  # the mean of the sentences'

    def retelling(self, one: int, other: int) -> float:
        return float(self.retells[one, other] + self.retells[other, one]) / 2


def references(
    encoder: Encoder, read: Passage, states: States, mentions: Sequence[Span], words: Sequence[Span]
) -> References:
    asking, offering = encoder.head("mention", states), encoder.head("antecedent", states)
    pieces = [read.within(span.source, span.start, span.end) or [0] for span in mentions]
    antecedents = []
    for span, own in zip(mentions, pieces, strict=True):
        # As it was mostly taught: which mention of an earlier sentence, if there is one.
        end = read.within(span.source, 0, span.end)[0] if span.source else max(1, own[0])
        chances = np.zeros(len(states))
        chances[:end] = softmax(offering[:end] @ asking[own].mean(axis=0) / LINK_WIDTH**0.5)
        antecedents.append(tuple(float(chances[other].sum()) for other in pieces))
    apart, unrelated, overlap = map(float, expit(encoder.head("relations", states[0])))
    new = expit(encoder.head("new", states))
    newest = tuple(float(new[read.spelling(word)].max()) for word in words)
    stale = encoder.head("overtaken", states) + critic_input.ODDS_OF_ANY_WORD
    overtaken = tuple(float(expit(logsumexp(stale[own]))) for own in read.by_sentence())
    return References(tuple(antecedents), apart, unrelated, overlap, newest, overtaken)


def cuts(encoder: Encoder, read: Passage, states: States, words: Sequence[Span]) -> Cuts:
    pieces = [read.spelling(word) for word in words]
    each = expit(np.hstack([encoder.head(name, states) for name in ("turn", "padding")]))
    *gone, traps, padding = np.array([each[own].mean(axis=0) for own in pieces]).T.tolist()
    opening = encoder.head("opening", states[[own[0] for own in pieces]])
    closing = encoder.head("closing", states[[own[-1] for own in pieces]])
    gaps = expit(opening @ closing.T / LINK_WIDTH**0.5 + critic_input.ODDS_OF_ANY_GAP)
    return Cuts(tuple(zip(*gone, strict=True)), tuple(traps), tuple(padding), np.triu(gaps))


def ties(encoder: Encoder, read: Passage, states: States) -> Ties:
    """Two sentences are tied as strongly as their two most strongly tied pieces."""
    pieces = read.by_sentence()
    means = np.array([states[own].mean(axis=0) for own in pieces])
    news, replies = encoder.head("sentence", means).T
    nearness = encoder.head("distance", critic_input.distances(len(pieces)))
    found = []
    for number, name in enumerate(TIES):
        odds = encoder.head(f"{name} from", states) @ encoder.head(f"{name} to", states).T
        rows = np.array([logsumexp(odds[own] / LINK_WIDTH**0.5, axis=0) for own in pieces])
        pairs = np.array([logsumexp(rows[:, own], axis=1) for own in pieces]).T
        chances = expit(pairs + nearness[..., number] + critic_input.ODDS_OF_ANY_TIE)
        found.append(chances * (1 - np.eye(len(pieces), dtype=np.float32)))
    worths = np.clip(news + critic_input.USUAL_NEWS, 1, 5)
    adrift, clinging, passing = (
        encoder.head(name, states) + critic_input.ODDS_OF_ANY_WORD
        for name in ("adrift", "clinging", "passing")
    )
    each = np.hstack([adrift, clinging, encoder.head("trim", states)]).tolist()
    leans_on, answers, repeats, retells, overtaken_by = found
    return Ties(
        tuple(worths.tolist()),
        tuple(expit(replies).tolist()),
        tuple(float(expit(logsumexp(passing[own]))) for own in pieces),
        leans_on,
        answers,
        repeats,
        retells,
        overtaken_by,
        tuple(tuple(PieceOdds(*read.places[at][1:], *each[at]) for at in own) for own in pieces),
        means.mean(axis=0),
    )
