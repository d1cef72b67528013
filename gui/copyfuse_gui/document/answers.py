"""The engine's answers, remembered, so that work done ahead of the editor is not done again."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from copyfuse.editing.result import Result
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.sentence import Sentence

if TYPE_CHECKING:
    from copyfuse.engine import Engine
    from copyfuse.models.parser import Parser

_SELECTIONS_REMEMBERED, _ANSWERS_FOR_EACH = 8, 96  # the lengths of the slider, and more
_ALL = 5  # versions


@dataclass(frozen=True, slots=True)
class Answer:
    sentences: tuple[Sentence, ...]
    parser_version: str
    result: Result


@dataclass(eq=False)
class _Selection:
    """What is known about fusing some sentences."""

    results: OrderedDict[object, Result] = field(default_factory=OrderedDict)
    drafting: threading.Lock = field(default_factory=threading.Lock)  # held by the first solve
    storing: threading.Lock = field(default_factory=threading.Lock)


class Answers:
    """Slow, and safe to share between threads."""

    def __init__(self) -> None:
        self._parsed = lru_cache(_SELECTIONS_REMEMBERED)(_parsed)
        self._selection = lru_cache(_SELECTIONS_REMEMBERED)(lambda *_key: _Selection())

    def to(
        self,
        engine: "Engine",
        draft: Draft,
        story: tuple[str, ...] = (),
        *,
        rough: bool = False,
        meanwhile: Callable[[Answer], object] | None = None,
    ) -> Answer:
        """A `rough` one has one version. `meanwhile` gets stopgaps, if a fusion is to be slow."""
        from copyfuse.editing.fuse import check_sources
        from copyfuse.editing.shorten import Method, check_passage, shorten_sentences

        if not draft.sentences:  # the sources may have grown since the edit was opened
            (check_sources if draft.kind is DraftKind.FUSION else check_passage)(draft.sources)
        sentences = draft.sentences or self._parsed(engine.parser, draft.sources)
        version, count = draft.parser_version or engine.parser.version, 1 if rough else _ALL

        def tell(result: Result | None) -> None:
            if meanwhile and result and result.versions and not result.stale:
                meanwhile(Answer(sentences, version, result))

        if draft.kind is DraftKind.FUSION:
            result = self._fused(engine, sentences, draft, count, tell if meanwhile else None)
        else:
            method = Method(draft.method)
            result = shorten_sentences(
                engine, sentences, draft.choices, story=story, method=method, versions=count
            )
        return Answer(sentences, version, result)

    def _fused(
        self,
        engine: "Engine",
        sentences: tuple[Sentence, ...],
        draft: Draft,
        count: int,
        tell: Callable[[Result | None], None] | None,
    ) -> Result:
        from copyfuse.editing.fuse import fuse_sentences, safe_version

        known, key = self._selection(engine, sentences), (draft.choices, count)

        def solved() -> Result:
            result = known.results.get((draft.choices, _ALL)) or known.results.get(key)
            if result is None:
                result = fuse_sentences(
                    engine, sentences, draft.choices, versions=count, meanwhile=tell
                )
                with known.storing:
                    known.results[key] = result
                    if len(known.results) > _ANSWERS_FOR_EACH:
                        known.results.popitem(last=False)
            return result

        if known.results:
            return solved()
        if tell:
            tell(safe_version(sentences, draft.choices, engine.style.joints))
        with known.drafting:
            return solved()


def _parsed(parser: "Parser", sources: tuple[str, ...]) -> tuple[Sentence, ...]:
    return tuple(parser.parse_all(sources))
