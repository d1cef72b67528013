"""A review queue and its file of pairs, kept in step on disk."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically
from copyfuse.learning.mining.archive import Mined
from copyfuse.learning.mining.pairs import Doubt, Pair
from copyfuse.learning.mining.review import Review, load_review, save_review


@dataclass(frozen=True, slots=True)
class MinedFiles:
    pairs: Path
    queue: Path | None

    def earlier(self) -> Review:
        """What is there from before. Files of any other kind are refused, to keep them safe."""
        if self.queue and self.queue.resolve() == self.pairs.resolve():
            raise CopyfuseError("The pairs and the review queue must be different files.")
        _check_replaceable(self.pairs)
        return load_review(self.queue) if self.queue and self.queue.exists() else Review((), ())

    def save_mined(self, mined: Mined) -> Review:
        if not mined.stories:
            raise CopyfuseError(
                "No story could be compared. Give each edited file its original's name, or use "
                "Word files with tracked changes."
            )
        return self._save(Review(mined.pairs, mined.doubts).resumed_from(self.earlier()))

    def save_answers(self, review: Review, answers: Iterable[Doubt]) -> Review:
        """Into the queue as it now stands on disk, which another window may have added to."""
        stored = self.earlier()
        base = stored if stored.sure or stored.doubts else review
        own = {replace(doubt, chosen=None): doubt for doubt in answers}
        doubts = (own.get(replace(doubt, chosen=None), doubt) for doubt in base.doubts)
        return self._save(replace(base, doubts=tuple(doubts)))

    def _save(self, review: Review) -> Review:
        if self.queue:  # first, as the pairs can be written again from it
            save_review(review, self.queue)
        save_pairs(review.pairs(), self.pairs)
        return review


def _check_replaceable(path: str | Path) -> None:
    """A slip in the name must not cost a story."""
    if Path(path).is_file() and not _holds_pairs(path):
        raise CopyfuseError(f"{path} holds something other than pairs. Choose another name.")


def _holds_pairs(path: str | Path) -> bool:
    """Other files of JSON lines, such as a desk's records, have ids too."""
    try:
        rows = [json.loads(line) for line in read_text(path).splitlines() if line.strip()]
    except (CopyfuseError, ValueError, RecursionError):
        return False
    return all(isinstance(row, dict) and {"edit", "references"} <= row.keys() for row in rows)


def save_pairs(pairs: Iterable[Pair], path: str | Path) -> None:
    lines = (json.dumps(pair.as_row()) + "\n" for pair in pairs)
    write_atomically(path, "".join(lines).encode())
