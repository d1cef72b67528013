"""Copyfuse from Python."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from copyfuse.editing.fuse import fuse_sentences, parsed
from copyfuse.editing.graph.choices import ArcKey, Choices, Mode
from copyfuse.editing.limits import check_passage, check_sources
from copyfuse.editing.result import Result
from copyfuse.editing.shorten import Method, shorten_sentences
from copyfuse.engine import Engine, load_engine
from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.progress import Progress, unreported
from copyfuse.reports.arrangement import (
    UNARRANGED,
    USUAL_LENGTH,
    USUAL_SETTINGS,
    Arrangement,
    Order,
    Settings,
)
from copyfuse.reports.combiner import Combiner
from copyfuse.reports.dates import report_from_text
from copyfuse.reports.draft import CombinedDraft
from copyfuse.reports.report import Report, check_reports
from copyfuse.text.span import Span
from copyfuse.text.splitting import BoundaryParser, sentence_texts


def fuse(
    sources: Sequence[str],
    *,
    max_words: int | None = None,
    pins: Iterable[ArcKey] = (),
    forbids: Iterable[ArcKey] = (),
    keep: Iterable[Span] = (),
    cut: Iterable[Span] = (),
    common: bool = False,
    profile: str | Profile | None = None,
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
    engine = engine_for(profile, engine)
    return fuse_sentences(engine, parsed(engine, sources), choices)


def shorten(
    source: str | Sequence[str],
    *,
    max_words: int | None = None,
    max_chars: int | None = None,
    focus: str = "",
    story: str | Sequence[str] = (),
    method: str = Method.JOINT,
    reorder: bool = False,
    pins: Iterable[ArcKey] = (),
    forbids: Iterable[ArcKey] = (),
    keep: Iterable[Span] = (),
    cut: Iterable[Span] = (),
    profile: str | Profile | None = None,
    engine: Engine | None = None,
) -> Result:
    """Cut a sentence or a passage, given as text or as a list of sentences, to a total length.

    If nothing grammatical and faithful fits, the result is the shortest version that is, with a
    warning. `focus` is what the piece is about, and `story` is the text around the passage.
    """
    check_passage(sentences_of(source))  # before any model is loaded
    _check_limit(max_words)
    _check_limit(max_chars)
    if method not in tuple(Method):
        raise CopyfuseError(f"There is no method {method!r}. Choose from {', '.join(Method)}.")
    _check_focus(focus)
    choices = Choices(
        frozenset(pins),
        frozenset(forbids),
        frozenset(keep),
        frozenset(cut),
        max_words=max_words,
        max_chars=max_chars,
        focus=focus,
        reorder=reorder,
    )
    if not choices.wishes:
        raise CopyfuseError("Say how short to make it, with max_words or max_chars.")
    around = sentences_of(story)
    engine = engine_for(profile, engine)
    texts = sentences_of(source, engine.parser)
    check_passage(texts)
    sentences = engine.parser.parse_all(texts)
    return shorten_sentences(engine, sentences, choices, story=around, method=Method(method))


def combine(
    reports: Sequence[str | Report],
    *,
    max_words: int = USUAL_LENGTH,
    order: str = USUAL_SETTINGS.order,
    common: bool = False,
    focus: str = "",
    keep_off_topic: bool = False,
    arrangement: Arrangement = UNARRANGED,
    progress: Progress = unreported,
    profile: str | Profile | None = None,
    engine: Engine | None = None,
) -> CombinedDraft:
    """Make one story from reports of one event. A string is a report's text; it is named
    "report 1" and so on, and dated by its first lines. Raising from `progress` cancels."""
    if isinstance(reports, str) or not all(isinstance(report, str | Report) for report in reports):
        raise CopyfuseError("Give the reports as a list of strings or of copyfuse.Report.")
    _check_limit(max_words)
    if order not in tuple(Order):
        raise CopyfuseError(f"There is no order {order!r}. Choose from {', '.join(Order)}.")
    _check_focus(focus)
    read = [
        (report, None)
        if isinstance(report, Report)
        else report_from_text(report, f"report {number}")
        for number, report in enumerate(reports, 1)
    ]
    named = [report for report, _ in read]
    check_reports(named)
    mode = Mode.COMMON if common else Mode.EVERYTHING
    settings = Settings(mode, Order(order), max_words or USUAL_LENGTH, focus, keep_off_topic)
    draft = Combiner(engine_for(profile, engine)).combine(named, arrangement, settings, progress)
    if not draft.sentences:
        raise CopyfuseError(" ".join(("There is no story to write.", *draft.notes)))
    questions = [f"{question.message} It was left undated." for _, question in read if question]
    return replace(draft, notes=(*questions, *draft.notes))


def engine_for(profile: str | Profile | None, engine: Engine | None = None) -> Engine:
    """The engine in the style of a house profile, or of the saved one with that name."""
    if profile is None:
        return engine or load_engine()
    if isinstance(profile, str):
        profile = Shelf().load(profile)
    if not isinstance(profile, Profile):
        raise CopyfuseError("Give the profile by its name, or as a Profile.")
    engine = engine or load_engine()
    return replace(engine, weights=profile.weights(engine.weights), style=profile.style)


def sentences_of(text: str | Sequence[str], parser: BoundaryParser | None = None) -> list[str]:
    if isinstance(text, str):
        return sentence_texts(text, parser)
    if not isinstance(text, Sequence) or not all(isinstance(sentence, str) for sentence in text):
        raise CopyfuseError("Give the text as a string, or its sentences as a list of strings.")
    return list(text)


def _check_limit(limit: int | None) -> None:
    if limit is not None and (type(limit) is not int or limit < 1):
        raise CopyfuseError(f"A limit must be a whole number, 1 or more, and {limit!r} is not.")


def _check_focus(focus: str) -> None:
    if not isinstance(focus, str):
        raise CopyfuseError("Give the focus as a string.")
