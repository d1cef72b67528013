"""Tell a theme in one sentence: a fusion where its reports really merge, or else one of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, Choices, Mode
from copyfuse.editing.limits import check_passage, check_sources
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.engine import Engine
from copyfuse.reports.details import Detail
from copyfuse.reports.draft import DraftWord
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.grafting import grafted
from copyfuse.reports.merging import common_version, merged_version
from copyfuse.reports.report import ReportPlace
from copyfuse.reports.trimming import trimmed
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.wording import Wording


@dataclass(frozen=True, eq=False)
class Telling:
    sources: Excerpts
    tokens: tuple[DraftWord, ...]
    sentence: Sentence  # the tokens, parsed
    choices: Choices = NO_CHOICES
    warnings: tuple[str, ...] = ()
    donors: Excerpts = ()  # these lent it a phrase, and are not otherwise told

    @property
    def origins(self) -> Excerpts:
        return (*self.sources, *self.donors)

    @property
    def is_as_written(self) -> bool:
        return len(self.sources) == 1 and self.sentence is self.sources[0].sentence


def copy_words(excerpt: Excerpt, words: Sequence[Word]) -> Iterator[DraftWord]:
    end = words[0].start
    for word in words:
        if word.text.strip():
            yield DraftWord(word.text, excerpt.place_of(word), " " * (word.start > end))
            end = word.end


def as_written(excerpt: Excerpt) -> Telling:
    sentence = excerpt.sentence
    tokens = list(copy_words(excerpt, sentence.words))
    closers = {excerpt.place_of(sentence.words[q.last]) for q in quotations(sentence) if q.closed}
    for number, token in enumerate(tokens):
        if token.source in closers and token.before:  # web copy has: "Yes, "she said
            tokens[number] = replace(token, before="")
            if number + 1 < len(tokens) and tokens[number + 1].text[0].isalnum():
                tokens[number + 1] = replace(tokens[number + 1], before=" ")
    return Telling((excerpt,), tuple(tokens), sentence)


class Teller:
    """Remembers each fusion, so that a gesture solves only the themes that it changed."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.merged = lru_cache(maxsize=2048)(self._merged)
        self.trimmed = lru_cache(maxsize=2048)(self._trimmed)
        self.grafted = lru_cache(maxsize=2048)(self._grafted)
        self.steered = lru_cache(maxsize=256)(self._steered)

    def _merged(self, sources: Excerpts, mode: Mode) -> Telling | None:
        """The fusion of `sources`, if it tells their news once and is fit to print."""
        sentences, choices = [source.sentence for source in sources], Choices(mode=mode)
        if mode is Mode.COMMON:
            version = common_version(self._engine, sentences)
        else:
            version = merged_version(self._engine, sentences)
        return self._telling(sources, version.wording, choices) if version else None

    def _grafted(self, frame: Excerpt, donor: Excerpt, detail: Detail) -> Telling | None:
        found = grafted(self._engine, frame.sentence, donor.sentence, detail)
        if found is None:
            return None
        return replace(self._telling((frame, donor), *found), sources=(frame,), donors=(donor,))

    def _trimmed(
        self, excerpt: Excerpt, unwanted: frozenset[Word], fresh: frozenset[Word]
    ) -> Telling | None:
        found = trimmed(self._engine, excerpt.sentence, unwanted, fresh)
        return self._telling((excerpt,), *found) if found else None

    def _steered(self, sources: Excerpts, choices: Choices, own: Wording | None = None) -> Telling:
        """Just what the graph view shows for these sentences and choices."""
        if own:
            return self._telling(sources, own, choices)
        sentences = [source.sentence for source in sources]
        if len(sources) > 1:
            check_sources([sentence.text for sentence in sentences])
            result = fuse_sentences(self._engine, sentences, choices)
        elif choices.wishes:
            check_passage([sentences[0].text])
            result = shorten_sentences(self._engine, sentences, choices)
        else:
            return as_written(sources[0])
        if result.conflict:
            return replace(as_written(sources[0]), warnings=(result.conflict.message,))
        telling = self._telling(sources, result.best.wording, choices)
        return replace(telling, warnings=result.best.warnings)

    def _telling(self, sources: Excerpts, wording: Wording, choices: Choices) -> Telling:
        tokens = []
        for piece in wording.pieces:
            place = None
            if span := piece.source:
                whole = sources[span.source].place
                place = ReportPlace(whole.report, whole.start + span.start, whole.start + span.end)
            tokens.append(DraftWord(piece.text, place, " " * bool(piece.before)))
        return Telling(sources, tuple(tokens), self._engine.parser.parse(wording.text), choices)
