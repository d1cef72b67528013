"""Passages in which it is known what some mentions stand for, and how the sentences relate."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from copyfuse.text.span import Span
from copyfuse.training.corpora import read_rows
from copyfuse.training.novelty import frame_of, taken
from copyfuse.training.rows import NOTHING, UNCERTAIN, Row

_LONGEST_MENTION = 40  # characters; a longer one holds other mentions
_LONGEST_PASSAGE = 420
_UNRELATED_SHARE = 0.08


@dataclass(frozen=True, slots=True)
class MentionLink:
    mention: Span
    antecedents: tuple[Span, ...]  # none if the mention is new
    # A row names no antecedent in the mention's own sentence, though there may be one.
    across_only: bool = False


@dataclass(frozen=True, slots=True)
class LinkedPassage:
    sources: tuple[str, ...]
    links: tuple[MentionLink, ...]
    relations: dict[str, bool] = field(default_factory=dict)
    # For each sentence of which it is known: the stretches that the other does not say.
    new: dict[int, tuple[Span, ...]] = field(default_factory=dict)
    overtaken: tuple[bool, ...] = ()


def from_rows(rows: Sequence[Row]) -> Iterator[LinkedPassage]:
    for row in (row for row in rows if row.overtaken):
        yield LinkedPassage(row.sources, (), overtaken=row.overtaken)
        yield LinkedPassage(row.sources[::-1], (), overtaken=row.overtaken[::-1])
    joins = [row for row in rows if row.kind in {"neighbours", "overlap"}]
    joins = [row for row in joins if row.same or row.new is not None]
    for row in joins:
        relations = {"unrelated": False, "overlap": row.kind == "overlap"}
        if row.apart is not None or row.kind == "overlap":
            relations["apart"] = bool(row.apart)
        links = tuple(_row_links(row))
        if len(row.sources) == 2:
            yield LinkedPassage(row.sources, links, relations, _news(row))
        else:
            yield LinkedPassage(row.sources, links)
    chance = random.Random(0)
    for _ in range(round(_UNRELATED_SHARE * len(joins))):
        one, other = chance.sample(joins, 2)
        strangers = {"apart": True, "unrelated": True, "overlap": False}
        yield LinkedPassage((one.sources[0], chance.choice(other.sources)), (), strangers)


def from_corpora(data: Path) -> Iterator[LinkedPassage]:
    for row in read_rows(data / "coreference" / "gum.train.jsonl"):
        for first, second in pairwise(row["sentence_spans"]):
            if second[1] - first[0] <= _LONGEST_PASSAGE:
                sources = tuple(row["text"][start:end] for start, end in (first, second))
                yield LinkedPassage(sources, tuple(_chain_links(row["chains"], (first, second))))
    for row in read_rows(data / "coreference" / "gap.train.jsonl"):
        pronoun, *names = (
            Span(0, found["start"], found["start"] + len(found["text"]))
            for found in (row["pronoun"], *(c for c in row["candidates"] if c["corefers"]))
        )
        if names and names[0] < pronoun and len(row["text"]) <= _LONGEST_PASSAGE:
            surname = row["text"][names[0].start : names[0].end].split()[-1]
            again = _found(surname, [row["text"][: pronoun.start]])
            yield LinkedPassage((row["text"],), (MentionLink(pronoun, (*names, *again)),))


def _news(row: Row) -> dict[int, tuple[Span, ...]]:
    if row.new is not None:
        return {n: tuple(span for span in row.new if span.source == n) for n in (0, 1)}
    donors = {1 - frame_of(edit, row.sources): edit for edit in reversed(row.references)}
    return {donor: tuple(taken(edit, row.sources, donor)) for donor, edit in donors.items()}


def _row_links(row: Row) -> Iterator[MentionLink]:
    for later, earlier in row.same:
        mention = next((span for span in _found(later, row.sources) if span.source), None)
        if mention:
            antecedents = _found(earlier, row.sources[: mention.source])
            if earlier in {NOTHING, UNCERTAIN}:
                yield MentionLink(mention, (), across_only=True)
            elif antecedents:
                yield MentionLink(mention, antecedents, across_only=True)


def _found(words: str, sources: Sequence[str]) -> tuple[Span, ...]:
    pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
    return tuple(
        Span(number, *match.span())
        for number, source in enumerate(sources)
        for match in pattern.finditer(source)
    )


def _chain_links(
    chains: Sequence[Sequence[Sequence[int]]], sentences: Sequence[Sequence[int]]
) -> Iterator[MentionLink]:
    for chain in chains:
        mentions = sorted(
            Span(number, start - first, end - first)
            for start, end in chain
            for number, (first, last) in enumerate(sentences)
            if first <= start and end <= last
        )
        for at, mention in enumerate(mentions):
            earlier = [m for m in mentions[:at] if not m.overlaps(mention)]
            if mention.end - mention.start <= _LONGEST_MENTION and (earlier or not at):
                openings = (Span(m.source, m.start, min(m.end, m.start + 30)) for m in earlier)
                yield MentionLink(mention, tuple(openings))
