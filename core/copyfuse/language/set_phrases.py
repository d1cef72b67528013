"""Runs of words that WordNet lists as one: "blood pressure", "take part", "as well"."""

import gzip
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from copyfuse.text.sentence import Sentence, Word


@cache
def _listed() -> frozenset[str]:
    """The lines that packaging/build_set_phrases.py wrote: a phrase, a tab, its part of speech."""
    packed = (files("copyfuse_resources") / "lexicon" / "set_phrases.tsv.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().splitlines())


def _readings(words: Sequence[Word]) -> Iterator[str]:
    first, last = words[0], words[-1]
    norms = [word.norm for word in words]
    if last.pos in {"NOUN", "PROPN", "ADJ"}:
        yield " ".join(norms) + "\tNOUN"
        yield " ".join([*norms[:-1], last.lemma]) + "\tNOUN"
    if first.pos == "VERB":
        yield " ".join([first.lemma, *norms[1:]]) + "\tVERB"
    yield " ".join(norms) + "\tADV"
    yield " ".join(norms) + "\tADJ"


def spans_the_gap(sentence: Sentence, index: int) -> bool:
    """Whether one set phrase holds both word number `index` and the word before it."""
    runs = ((index - 1, index + 1), (index - 2, index + 1), (index - 1, index + 2))
    return any(
        not _listed().isdisjoint(_readings(sentence.words[start:stop]))
        for start, stop in runs
        if start >= 0 and stop <= len(sentence.words)
    )
