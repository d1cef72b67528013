"""The engine's answers, remembered, so that work done ahead of the editor is not done again."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.limits import check_passage, check_sources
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

    def stopgaps(self, engine: "Engine", draft: Draft, *, rough: bool) -> Iterator[Answer]:
        """Better and better versions to show first, if the answer is to be slow."""
        if draft.kind is DraftKind.FUSION:
            sentences = self._sentences(engine, draft)
            for result in self._early_results(engine, sentences, draft.choices, rough):
                if result and result.versions and not result.stale:
                    yield Answer(sentences, draft.parser_version or engine.parser.version, result)

    def to(
        self, engine: "Engine", draft: Draft, story: tuple[str, ...] = (), *, rough: bool = False
    ) -> Answer:
        """A `rough` one has one version."""
        from copyfuse.editing.shorten import Method, shorten_sentences

        sentences, count = self._sentences(engine, draft), 1 if rough else _ALL
        if draft.kind is DraftKind.FUSION:
            result = self._fused(engine, sentences, draft.choices, count)
        else:
            method = Method(draft.method)
            result = shorten_sentences(
                engine, sentences, draft.choices, story=story, method=method, versions=count
            )
        return Answer(sentences, draft.parser_version or engine.parser.version, result)

    def _sentences(self, engine: "Engine", draft: Draft) -> tuple[Sentence, ...]:
        if not draft.sentences:  # the sources may have grown since the edit was opened
            (check_sources if draft.kind is DraftKind.FUSION else check_passage)(draft.sources)
        return draft.sentences or self._parsed(engine.parser, draft.sources)

    def _early_results(
        self, engine: "Engine", sentences: tuple[Sentence, ...], choices: Choices, rough: bool
    ) -> Iterator[Result | None]:
        from copyfuse.editing.fuse import fuse_by_grammar
        from copyfuse.editing.safe import safe_version

        known = self._selection(engine, sentences)
        if not known.results:
            yield safe_version(sentences, choices, engine.style.joints)
            with known.drafting:
                early = fuse_by_grammar(engine, sentences, choices, versions=1 if rough else _ALL)
            yield early

    def _fused(
        self, engine: "Engine", sentences: tuple[Sentence, ...], choices: Choices, count: int
    ) -> Result:
        from copyfuse.editing.fuse import fuse_sentences

        known, key = self._selection(engine, sentences), (choices, count)
        with nullcontext() if known.results else known.drafting:
            result = known.results.get((choices, _ALL)) or known.results.get(key)
            if result is None:
                result = fuse_sentences(engine, sentences, choices, versions=count)
                with known.storing:
                    known.results[key] = result
                    if len(known.results) > _ANSWERS_FOR_EACH:
                        known.results.popitem(last=False)
        return result


def _parsed(parser: "Parser", sources: tuple[str, ...]) -> tuple[Sentence, ...]:
    return tuple(parser.parse_all(sources))
