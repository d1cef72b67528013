"""Copyfuse from Python."""

from collections.abc import Iterable, Sequence

from copyfuse.engine import Engine, load_engine
from copyfuse.errors import CopyfuseError
from copyfuse.fusion import check_sources, fuse_sentences
from copyfuse.graph.choices import ArcKey, Choices, Mode
from copyfuse.result import Result
from copyfuse.text.span import Span


def fuse(
    sources: Sequence[str],
    *,
    max_words: int | None = None,
    pins: Iterable[ArcKey] = (),
    forbids: Iterable[ArcKey] = (),
    keep: Iterable[Span] = (),
    cut: Iterable[Span] = (),
    common: bool = False,
    engine: Engine | None = None,
) -> Result:
    """Join sentences into one. Keys for `pins` and `forbids` are on `result.graph.arcs`.

    Choices that cannot all be met give a result with a `conflict`, whose `text` raises.
    """
    if isinstance(sources, str) or not all(isinstance(source, str) for source in sources):
        raise CopyfuseError("Give the sentences as a list of strings.")
    check_sources(sources)
    _check_limit(max_words)
    mode = Mode.COMMON if common else Mode.EVERYTHING
    choices = Choices(
        frozenset(pins),
        frozenset(forbids),
        frozenset(keep),
        frozenset(cut),
        max_words=max_words,
        mode=mode,
    )
    engine = engine or load_engine()
    return fuse_sentences(engine, engine.parser.parse_all(sources), choices)


def _check_limit(limit: int | None) -> None:
    if limit is not None and (type(limit) is not int or limit < 1):
        raise CopyfuseError(f"A limit must be a whole number, 1 or more, and {limit!r} is not.")
