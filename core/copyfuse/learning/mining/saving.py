"""A review queue and its file of pairs, kept in step on disk."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically
from copyfuse.formats.own_files import to_replace
from copyfuse.learning.mining.archive import Mined
from copyfuse.learning.mining.pairs import Doubt
from copyfuse.learning.mining.review import Review, load_review, save_review


@dataclass(frozen=True, slots=True)
class MinedFiles:
    pairs: Path
    queue: Path | None

    def earlier(self) -> Review:
        """What is there from before. Files of any other kind are refused, to keep them safe."""
        if self.queue and self.queue.resolve() == self.pairs.resolve():
            raise CopyfuseError("The pairs and the review queue must be different files.")
        to_replace(self.pairs, _check_pairs, "pairs")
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
        lines = (json.dumps(pair.as_row()) + "\n" for pair in review.pairs())
        write_atomically(self.pairs, "".join(lines).encode())
        return review


def _check_pairs(path: Path) -> None:
    """Other files of JSON lines, such as a desk's records, have ids too."""
    with suppress(ValueError, RecursionError):
        rows = [json.loads(line) for line in read_text(path).splitlines() if line.strip()]
        if all(isinstance(row, dict) and {"edit", "references"} <= row.keys() for row in rows):
            return
    raise CopyfuseError(f"{path} is not a file of mined pairs.")
