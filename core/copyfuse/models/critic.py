"""The model that reads an edit beside its sources, and reads sources for their references."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.special import expit, logsumexp, softmax

from copyfuse.models import critic_input
from copyfuse.models.critic_input import JUDGED, LINK_WIDTH
from copyfuse.models.encoder import MOST_PIECES, Encoder
from copyfuse.text.span import Span

_ANSWERS_REMEMBERED = 2048

Question = tuple[tuple[str, ...], bool]  # the sources, and whether facts were to be left out


@dataclass(frozen=True, slots=True)
class Faults:
    """The log-odds that a sub-editor would find each in an edit."""

    unprintable: float
    false: float
    garbled: float
    lost: float


@dataclass(frozen=True, slots=True)
class References:
    # For each mention, the chance that it means each mention, in the order in which they came.
    antecedents: tuple[tuple[float, ...], ...]
    # For the passage as a whole, the chance that its sentences are:
    apart: float  # better left as they are
    unrelated: float
    overlap: float  # two reports of one event


class Critic:
    """Runs on one thread, and is safe to share between threads."""

    def __init__(self, folder: str | Path) -> None:
        self._encoder = Encoder(folder, "critic")
        self._verdicts: OrderedDict[tuple[Question, str], Faults | None] = OrderedDict()
        self._lock = threading.Lock()
        self.references = lru_cache(_ANSWERS_REMEMBERED)(self._references)

    def judge(
        self, sources: tuple[str, ...], edits: Sequence[str], shortened: bool = False
    ) -> list[Faults | None]:
        """None for an edit that is too long to read beside its sources."""
        question = sources, shortened
        with self._lock:  # not held while the model runs: what is remembered need not wait
            known = {
                e: self._verdicts[question, e] for e in edits if (question, e) in self._verdicts
            }
        new = [edit for edit in dict.fromkeys(edits) if edit not in known]
        known |= zip(new, self._read(sources, new, shortened), strict=True)
        with self._lock:
            self._verdicts.update(((question, edit), known[edit]) for edit in new)
            while len(self._verdicts) > _ANSWERS_REMEMBERED:
                self._verdicts.popitem(last=False)
        return [known[edit] for edit in edits]

    def _read(
        self, sources: tuple[str, ...], edits: Sequence[str], shortened: bool
    ) -> Iterator[Faults | None]:
        encoder = self._encoder
        read = [
            critic_input.edit_beside_sources(encoder.tokenizer, sources, edit, shortened=shortened)
            for edit in edits
        ]
        fitting = [pieces for pieces in read if len(pieces.ids) <= MOST_PIECES]
        states = iter(encoder.states([p.ids for p in fitting], [p.parts for p in fitting]))
        for pieces in read:
            if pieces in fitting:
                seams = encoder.head("faults", next(states)[np.isin(pieces.parts, JUDGED)])
                yield Faults(*map(float, logsumexp(seams, axis=0)))
            else:
                yield None

    def _references(self, sources: tuple[str, ...], mentions: Sequence[Span]) -> References | None:
        """None if the texts are too long to read."""
        encoder = self._encoder
        read = critic_input.passage(encoder.tokenizer, sources)
        if len(read.ids) > MOST_PIECES:
            return None
        (states,) = encoder.states([read.ids], [read.parts])
        asking, offering = encoder.head("mention", states), encoder.head("antecedent", states)
        pieces = [read.within(span.source, span.start, span.end) or [0] for span in mentions]
        antecedents = []
        for span, own in zip(mentions, pieces, strict=True):
            # As it was mostly taught: which mention of an earlier sentence, if there is one.
            end = read.within(span.source, 0, span.end)[0] if span.source else max(1, own[0])
            chances = np.zeros(len(states))
            chances[:end] = softmax(offering[:end] @ asking[own].mean(axis=0) / LINK_WIDTH**0.5)
            antecedents.append(tuple(float(chances[other].sum()) for other in pieces))
        relations = map(float, expit(encoder.head("relations", states[0])))
        return References(tuple(antecedents), *relations)
