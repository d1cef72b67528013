"""Parse each sentence once, however many parts of the program ask for it."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from copyfuse.models.parser import Parser
from copyfuse.text.sentence import Sentence


class ParseCache:
    """Keeps the `size` sentences last asked for. Safe to share between threads."""

    def __init__(self, parser: Parser, size: int = 5000) -> None:
        self.parser = parser
        self._size = size
        self._parsed: OrderedDict[str, Sentence] = OrderedDict()
        self._lock = threading.Lock()
        self._is_boundary = lru_cache(size)(lambda place: parser.are_boundaries([place])[0])

    def are_boundaries(self, places: Sequence[tuple[str, str]]) -> list[bool]:
        return [self._is_boundary(place) for place in places]

    def parse(self, text: str) -> Sentence:
        return self.parse_all([text])[0]

    def parse_all(self, texts: Iterable[str]) -> list[Sentence]:
        given = list(texts)
        with self._lock:
            found = {text: self._parsed[text] for text in given if text in self._parsed}
        # Outside the lock, so that a long story does not hold up a sentence that is already here.
        if missing := [text for text in dict.fromkeys(given) if text not in found]:
            found.update(zip(missing, self.parser.parse_all(missing), strict=True))
        with self._lock:
            for text, sentence in found.items():
                self._parsed[text] = sentence
                self._parsed.move_to_end(text)
            while len(self._parsed) > self._size:
                self._parsed.popitem(last=False)
        return [found[text] for text in given]
