"""The queue of doubtful sentences, the editor's answers, and the pairs that follow from them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_bytes, write_atomically
from copyfuse.formats.own_files import JsonFormat
from copyfuse.learning.mining.pairs import Doubt, MinedEdit, Pair, pair_of
from copyfuse.store.saved_json import Codec

_FORMAT = JsonFormat("copyfuse review", 1, "a review queue", "Give another name to start anew.")


@dataclass(frozen=True)
class Review:
    """All that is needed to write the pairs again after an answer, without the archive."""

    sure: tuple[Pair, ...]
    doubts: tuple[Doubt, ...]

    @property
    def waiting(self) -> list[int]:
        return [index for index, doubt in enumerate(self.doubts) if doubt.chosen is None]

    def answered(self, index: int, chosen: Iterable[int] | None) -> Self:
        """`chosen` counts into the candidates: one, several or none. None takes the answer back."""
        if not 0 <= index < len(self.doubts):
            raise CopyfuseError(f"The queue has no sentence {index + 1}.")
        doubt = _with_choice(self.doubts[index], chosen)
        return replace(self, doubts=(*self.doubts[:index], doubt, *self.doubts[index + 1 :]))

    def resumed_from(self, earlier: "Review") -> Self:
        """With the answers of an earlier review, wherever the same sentences are still there."""
        answers = {
            (doubt.doc, doubt.sentence): {doubt.candidates[at].text for at in doubt.chosen}
            for doubt in earlier.doubts
            if doubt.chosen is not None
        }

        def resumed(doubt: Doubt) -> Doubt:
            texts = [candidate.text for candidate in doubt.candidates]
            answer = answers.get((doubt.doc, doubt.sentence))
            if answer is None or not answer.issubset(texts):
                return doubt
            return _with_choice(doubt, map(texts.index, answer))

        # Answers about stories that are no longer in the archive are still the editor's work.
        present = {entry.doc for entries in (self.sure, self.doubts) for entry in entries}
        absent = (d for d in earlier.doubts if d.doc not in present and d.chosen is not None)
        return replace(self, doubts=(*map(resumed, self.doubts), *absent))

    def edit_at(self, index: int) -> MinedEdit | None:
        """What that sentence's answer makes of it, given the other answers about its story."""
        doubt = self.doubts[index]
        story = Review((), tuple(other for other in self.doubts if other.doc == doubt.doc))
        for pair in story.pairs():
            is_part = pair.edit is MinedEdit.SPLIT and doubt.sentence in pair.sources
            if doubt.chosen and (is_part or pair.position == doubt.position):
                return pair.edit
        return None

    def pairs(self) -> list[Pair]:
        """Several sources make a merge. One source, chosen for several sentences, is a split."""
        groups: dict[tuple[str, int, int], tuple[list[str], list[Doubt]]] = {}
        for doubt in self.doubts:
            picked = (doubt.candidates[at] for at in doubt.chosen or ())
            if chosen := sorted(picked, key=lambda candidate: candidate.position):
                key = (doubt.doc, chosen[0].position, doubt.position if chosen[1:] else -1)
                groups.setdefault(key, ([own.text for own in chosen], []))[1].append(doubt)
        reviewed = (
            pair_of(own[0].doc, own[0].position, sources, [d.sentence for d in own], reviewed=True)
            for sources, own in groups.values()
        )
        pairs = [*self.sure, *filter(None, reviewed)]
        return sorted(pairs, key=lambda pair: (pair.doc, pair.position))


def save_review(review: Review, path: str | Path) -> None:
    data = {"format": _FORMAT.tag, "version": _FORMAT.version, **_codec.write(review)}
    write_atomically(path, json.dumps(data).encode())


def load_review(path: str | Path) -> Review:
    return _FORMAT.read(read_bytes(path), path, lambda data: _codec.read(data, Review))


def _with_choice(doubt: Doubt, chosen: Iterable[int] | None) -> Doubt:
    choice = None if chosen is None else tuple(sorted(set(chosen)))
    if any(not 0 <= at < len(doubt.candidates) for at in choice or ()):
        raise CopyfuseError(f"Choose among the {len(doubt.candidates)} sentences shown.")
    return replace(doubt, chosen=choice)


def _sound_pair(pair: Pair) -> Pair:
    if not pair.sources:
        raise ValueError("a pair has no source")
    return pair


_codec = Codec()
_codec.as_object(Pair, optional=["reviewed"], then=_sound_pair)
_codec.as_object(Doubt, then=lambda doubt: _with_choice(doubt, doubt.chosen))
