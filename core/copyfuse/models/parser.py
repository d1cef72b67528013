"""Parse sentences with spaCy, keeping every word's place in the text as it was given."""

import re
import socket
import sys
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from copyfuse.errors import CopyfuseError
from copyfuse.models.download import chosen_parser
from copyfuse.text.citations import citation_spans
from copyfuse.text.sentence import CITATION, Sentence, Word
from copyfuse.text.splitting import find_stops

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PLAIN = str.maketrans("“”„«»‘’‐‑", '"""""\'\'--', "\u00ad\u200b\u2060\ufeff")
_DASHED_ASIDE = re.compile(r"[—–]([^—–]+)[—–]")
_CLUSTER = re.compile(r"\s+|``|''|.[\u0300-\u036f]*", re.DOTALL)


def _import_urllib3_without_a_socket() -> None:
    """spaCy imports it, and it then opens a socket to learn whether this machine has IPv6."""
    if "urllib3" in sys.modules:
        return
    has_ipv6 = socket.has_ipv6
    vars(socket)["has_ipv6"] = False
    try:
        from urllib3.util import connection
    finally:
        vars(socket)["has_ipv6"] = has_ipv6
    connection.HAS_IPV6 = has_ipv6  # a download then tries each address in turn


def import_without_pytorch() -> None:
    """spaCy and CTranslate2 spend seconds on importing it, if it is installed.

    Only for a process that is Copyfuse's own, as they can then never use it.
    """
    if "torch" in sys.modules or chosen_parser():
        return
    _import_urllib3_without_a_socket()
    sys.modules["torch"] = cast(Any, None)
    try:
        import ctranslate2  # noqa: F401
        import spacy  # noqa: F401
    finally:
        del sys.modules["torch"]


class Parser:
    """A spaCy pipeline, named or in a folder. Safe to share between threads."""

    def __init__(self, pipeline: str | Path) -> None:
        _import_urllib3_without_a_socket()
        import spacy  # a second to import, so not before it is needed

        from copyfuse.models import spacy_encoder  # noqa: F401 (registers its components)

        try:
            # The saved table of spellings can cost 130 MB, and no parse depends on it.
            self._nlp = spacy.load(pipeline, exclude=["strings", "senter"])
        except (OSError, ValueError) as error:
            raise CopyfuseError(f"The parser at {pipeline} could not be loaded: {error}") from error
        self._lock = threading.Lock()
        meta = self._nlp.meta
        self.version = f"{meta['lang']}_{meta['name']}-{meta['version']}"

    def parse(self, text: str) -> Sentence:
        """`text` as one sentence with one root. It must not be blank."""
        return self.parse_all([text])[0]

    def parse_all(self, texts: Iterable[str]) -> list[Sentence]:
        given = list(texts)
        plain = [_plain(text) for text in given]
        with self._lock:
            docs = list(self._nlp.pipe((self._one_sentence(p) for p, _ in plain), batch_size=32))
            docs = [self._second_try(doc) for doc in docs]
        return [
            Sentence(text, _with_citations(text, list(_words(text, doc, *cleaned))))
            for text, doc, cleaned in zip(given, docs, plain, strict=True)
        ]

    def are_boundaries(self, places: Sequence[tuple[str, str]]) -> list[bool]:
        """For the text before and after each place, whether a new sentence starts there."""
        sides = [(_plain(before)[0], _plain(after)[0]) for before, after in places]
        with self._lock:
            docs = list(self._nlp.pipe((f"{a} {b}" for a, b in sides), batch_size=32))
        return [
            any(sentence.start_char == len(before) + 1 for sentence in doc.sents)
            for (before, _), doc in zip(sides, docs, strict=True)
        ]

    def _second_try(self, doc: "Doc") -> "Doc":
        """An aside between dashes can hide the main verb; between commas it seldom does."""
        if _has_main_verb(doc) or not _DASHED_ASIDE.search(doc.text):
            return doc
        again = self._nlp(self._one_sentence(_DASHED_ASIDE.sub(r",\1,", doc.text)))
        return again if _has_main_verb(again) and len(again) == len(doc) else doc

    def _one_sentence(self, text: str) -> "Doc":
        doc = self._nlp.make_doc(text)
        _join_inner_stops(doc)
        for token in doc[1:]:
            token.is_sent_start = False
        return doc


def _join_inner_stops(doc: "Doc") -> None:
    """The stop of an abbreviation and the "!" of a name are part of their word, and go with it."""
    inner = {stop.end for stop in find_stops(doc.text) if not (stop.is_sure and stop.is_boundary)}
    with doc.retokenize() as retokenizer:
        for word, mark in pairwise(doc):
            is_glued = word.text[0].isupper() and word.text[-1].isalpha() and not word.whitespace_
            if is_glued and mark.text in {".", "!"} and mark.idx + 1 in inner:
                retokenizer.merge(doc[word.i : mark.i + 1])


def _has_main_verb(doc: "Doc") -> bool:
    return any(token.head == token and token.pos_ in {"VERB", "AUX"} for token in doc)


def _plain(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text as the parser saw text in training, and where each character came from."""
    characters: list[str] = []
    places: list[tuple[int, int]] = []
    cited = {at: end for start, end in _cited_stretches(text) for at in range(start, end)}
    for cluster in _CLUSTER.finditer(text):
        if end := cited.get(cluster.start()):  # it would be glued to the word and stop before it
            plain = " " if cluster.end() == end and text[end : end + 1].isalnum() else ""
        elif cluster[0].isspace():
            plain = " " if characters and characters[-1] != " " else ""
        elif cluster[0].isascii() and len(cluster[0]) == 1:
            plain = cluster[0]
        else:
            plain = unicodedata.normalize("NFC", cluster[0]).translate(_PLAIN)
            plain = '"' if plain in {"``", "''"} else plain
            plain = plain.encode(errors="replace").decode()  # spaCy cannot hash half a surrogate
        characters += plain
        places += [cluster.span()] * len(plain)
    return "".join(characters).rstrip(), places


def _cited_stretches(text: str) -> Iterator[tuple[int, int]]:
    """Each citation mark with the space before it."""
    for start, end in citation_spans(text):
        yield len(text[:start].rstrip()), end


def _with_citations(text: str, words: list[Word]) -> tuple[Word, ...]:
    """Each as a mark on the word before it, unless the parser has read across it."""
    marks = [
        Word(-1, start, end, mark, mark, mark, "PUNCT", CITATION, "punct", earlier[-1].index)
        for start, end in citation_spans(text)
        if (mark := text[start:end])
        and (earlier := [word for word in words if word.start < start])
        and earlier[-1].end <= start
    ]
    ordered = sorted([*words, *marks], key=lambda word: word.start)
    places = {word.index: at for at, word in enumerate(ordered)}
    return tuple(
        replace(word, index=at, head=places[word.head]) if marks else word
        for at, word in enumerate(ordered)
    )


def _words(text: str, doc: "Doc", plain: str, places: list[tuple[int, int]]) -> Iterator[Word]:
    # Even with boundaries switched off the parser can leave several roots.
    roots = [token for token in doc if token.head == token]
    main = max(roots, key=lambda root: len(list(root.subtree)), default=None)
    for token in doc:
        start, end = places[token.idx][0], places[token.idx + len(token) - 1][1]
        stray = main is not None and token in roots and token != main
        yield Word(
            index=token.i,
            start=start,
            end=end,
            text=text[start:end],
            norm=plain[token.idx : token.idx + len(token)].lower(),
            lemma=token.lemma_.lower(),
            pos=token.pos_,
            tag=token.tag_,
            label="dep" if stray else token.dep_,
            head=main.i if stray and main is not None else token.head.i,
            entity=token.ent_type_,
            begins_entity=token.ent_iob_ == "B",
        )
