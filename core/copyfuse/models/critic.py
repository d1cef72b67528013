"""The model that reads an edit beside its sources, and reads sources for what an edit may do."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

from copyfuse.models import critic_input, critic_readings
from copyfuse.models.critic_input import JUDGED, Passage
from copyfuse.models.critic_readings import Cuts, References, Ties
from copyfuse.models.download import READER_FOLDER
from copyfuse.models.encoder import MOST_PIECES, Encoder, States
from copyfuse.text.span import Span

_ANSWERS_REMEMBERED = 2048
_STORIES_REMEMBERED = 512
_STATES_REMEMBERED = 8  # a passage is often asked two things in a row

Question = tuple[tuple[str, ...], bool]  # the sources, and whether facts were to be left out


@dataclass(frozen=True, slots=True)
class Faults:
    """The log-odds that a sub-editor would find each in an edit."""

    unprintable: float
    false: float
    garbled: float
    lost: float


class Critic:
    """Safe to share between threads.

    Stories, and grafts between reports, are read with a second adapter, the reader's. One adapter
    that was taught both chose worse joins and cuts.
    """

    def __init__(self, folder: str | Path) -> None:
        self._encoder = Encoder(folder, "critic")
        self._reader = Encoder(Path(folder) / READER_FOLDER, "critic")
        self._verdicts: OrderedDict[tuple[Question, str], Faults | None] = OrderedDict()
        self._lock = threading.Lock()
        self.references = lru_cache(_ANSWERS_REMEMBERED)(self._references)
        self.cuts = lru_cache(_ANSWERS_REMEMBERED)(self._cuts)
        self.ties = lru_cache(_STORIES_REMEMBERED)(self._ties)
        self.judge_graft = lru_cache(_ANSWERS_REMEMBERED)(self._judge_graft)
        self._alone = lru_cache(_STATES_REMEMBERED)(partial(_states, self._encoder))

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
        known |= zip(new, _faults(self._encoder, sources, new, shortened), strict=True)
        with self._lock:
            self._verdicts.update(((question, edit), known[edit]) for edit in new)
            while len(self._verdicts) > _ANSWERS_REMEMBERED:
                self._verdicts.popitem(last=False)
        return [known[edit] for edit in edits]

    def _judge_graft(self, frame: str, donor: str, edit: str) -> Faults | None:
        """Of an edit that takes one phrase from the donor, and is meant to leave the rest."""
        return next(_faults(self._reader, (frame, donor), [edit], True))

    def _references(
        self, sources: tuple[str, ...], mentions: Sequence[Span], words: Sequence[Span]
    ) -> References | None:
        read = self._alone(sources)
        return read and critic_readings.references(self._encoder, *read, mentions, words)

    def _cuts(self, sentence: str, words: Sequence[Span]) -> Cuts | None:
        read = self._alone((sentence,))
        return read and critic_readings.cuts(self._encoder, *read, words)

    def _ties(self, sentences: tuple[str, ...]) -> Ties | None:
        read = _states(self._reader, sentences)
        return read and critic_readings.ties(self._reader, *read)


def _faults(
    encoder: Encoder, sources: tuple[str, ...], edits: Sequence[str], shortened: bool
) -> Iterator[Faults | None]:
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


def _states(encoder: Encoder, sources: tuple[str, ...]) -> tuple[Passage, States] | None:
    """None if the texts are too long to read."""
    read = critic_input.passage(encoder.tokenizer, sources)
    if len(read.ids) > MOST_PIECES:
        return None
    return read, encoder.states([read.ids], [read.parts])[0]
