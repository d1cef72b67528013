"""Labelled coreference choices, from GUM, GAP and the fusion corpora."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

from copyfuse.language import names
from copyfuse.language.antecedents import Choice, choices, role
from copyfuse.language.mentions import Mention, mentions
from copyfuse.models.parser import Parser
from copyfuse.text.sentence import Sentence
from copyfuse.text.splitting import split_sentences
from copyfuse.training.corpora import Row

Place = tuple[int, int]  # a sentence, and a word in it

_SUBJECT = re.compile(r"(He|She|It|They|(?:The|This) [a-z]+) (?:also |then |later )?(\w+ \w+)")


@dataclass(frozen=True, slots=True)
class Example:
    """The features of each option whose truth is known, and which of them are right."""

    options: list[list[str]]
    right: list[bool]


@dataclass(frozen=True)
class ChainedPassage:
    """A parsed text, with the place of each sentence in it."""

    sentences: list[Sentence]
    starts: list[int]

    def head_of(self, start: int, end: int) -> Place | None:
        """The word that the characters `start` up to `end` hang from."""
        for source, (sentence, offset) in enumerate(zip(self.sentences, self.starts, strict=True)):
            if offset <= start < offset + len(sentence.text):
                inside = [w for w in sentence.words if start <= offset + w.start < end]
                inside = [word for word in inside if not word.is_mark]
                top = min(inside, key=lambda w: len(list(sentence.ancestors(w))), default=None)
                return (source, top.index) if top else None
        return None


def place(mention: Mention) -> Place:
    return mention.source, mention.head.index


def parse_passage(parser: Parser, text: str, spans: Sequence[Sequence[int]]) -> ChainedPassage:
    sentences = parser.parse_all(text[start:end] for start, end in spans)
    return ChainedPassage(sentences, [start for start, _ in spans])


def gum_passage(row: Row, parser: Parser) -> tuple[ChainedPassage, dict[Place, int]]:
    """A GUM document, and the number of the chain that each labelled head belongs to."""
    passage = parse_passage(parser, row["text"], row["sentence_spans"])
    spans = [
        (end - start, start, n) for n, chain in enumerate(row["chains"]) for start, end in chain
    ]
    # "Lee and Kim" and "Lee" share a head; the shorter span comes last and wins.
    heads = [(passage.head_of(at, at + length), n) for length, at, n in sorted(spans, reverse=True)]
    return passage, {head: chain for head, chain in heads if head}


def gum_examples(rows: Iterable[Row], parser: Parser) -> Iterator[Example]:
    for row in rows:
        passage, chains = gum_passage(row, parser)
        for choice in choices(passage.sentences, mentions(passage.sentences)):
            chain = chains.get(place(choice.later), -1)
            right = [chains.get(place(candidate)) == chain for candidate in choice.candidates]
            # Where the parser and GUM disagree on a name's head, a repeat would look like news.
            right = [r or "name: same" in f for r, f in zip(right, choice.features, strict=True)]
            # A pronoun whose antecedent is out of reach is a poor example of one that has none.
            if any(right) or not choice.later.is_pronoun or chain < 0:
                yield Example([*choice.features, choice.new_features], [*right, not any(right)])


def gap_passage(
    row: Row, parser: Parser
) -> tuple[ChainedPassage, Place | None, list[Place | None]]:
    """The sentences from the first name to the pronoun; the pronoun; and the two names."""
    marked = [
        (m["start"], m["start"] + len(m["text"])) for m in (row["pronoun"], *row["candidates"])
    ]
    first, last = min(marked)[0], max(marked)[1]
    spans = [(s, e) for s, e in split_sentences(row["text"]) if e > first and s < last]
    passage = parse_passage(parser, row["text"], spans)
    pronoun, *candidates = (passage.head_of(*span) for span in marked)
    return passage, pronoun, candidates


def gap_examples(rows: Iterable[Row], parser: Parser) -> Iterator[Example]:
    for row in rows:
        passage, pronoun, heads = gap_passage(row, parser)
        found = mentions(passage.sentences)
        true = {head for head, c in zip(heads, row["candidates"], strict=True) if c["corefers"]}
        answer = next((m for m in found if place(m) in true and m.name), None)
        for choice in choices(passage.sentences, found) if answer else ():
            if answer and place(choice.later) == pronoun:
                yield _among(choice, [_is_named(c, answer) for c in choice.candidates])


def _is_named(candidate: Mention, answer: Mention) -> bool | None:
    """GAP does not say what the other pronouns refer to."""
    if candidate.is_pronoun:
        return None
    return bool(candidate.name and answer.name and names.compare(answer.name, candidate.name))


def fusion_examples(rows: Iterable[Row], parser: Parser, most: int) -> Iterator[Example]:
    """Where a writer dropped the second subject, the joint shows what it stood for: the first
    subject after "and", the noun just before after "which"."""
    told = [(row["sources"], joint) for row in rows if (joint := _joint(row))][:most]
    parsed = parser.parse_all(text for sources, _ in told for text in sources)
    for number, (_, (how, word)) in enumerate(told):
        pair = parsed[2 * number : 2 * number + 2]
        for choice in choices(pair, mentions(pair)):
            if choice.later.source == 1 and choice.later.head.index <= 1:
                right = [_is_meant(pair[0], c, how, word) for c in choice.candidates]
                yield _among(choice, right, False if choice.later.is_pronoun else None)


def _joint(row: Row) -> tuple[str, str] | None:
    subject = _SUBJECT.match(row["sources"][-1])
    if len(row["sources"]) != 2 or not subject:
        return None
    reference, predicate = row["references"][0], re.escape(subject[2])
    if re.search(rf" (?:and|but) (?:also |then |later )?{predicate}\b", reference):
        return "shared", ""
    if relative := re.search(rf"(\w+)\W* (?:who|which|that) {predicate}\b", reference):
        return "relative", relative[1].lower()
    return None


def _is_meant(first: Sentence, candidate: Mention, how: str, word: str) -> bool | None:
    if candidate.is_pronoun and role(first, candidate.head) != "topic":
        return None
    head = candidate.head if candidate.describes is None else first.words[candidate.describes]
    if how == "shared":
        return role(first, head) == "topic"
    return word in {candidate.head.norm, (head if how == "named" else first.phrase(head)[-1]).norm}


def news_examples(parser: Parser) -> Iterator[Example]:
    """The pairs in `coreference_pairs.txt`, whose format that file describes."""
    text = (files("copyfuse_resources") / "coreference_pairs.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        if line.startswith("#"):
            continue
        *texts, answers = line.split(" | ")
        pair = parser.parse_all(texts)
        found = mentions(pair)
        opening = next((mention for mention in found if mention.source == 1), None)
        for choice in choices(pair, found):
            for answer in answers.split("/") if choice.later is opening else ():
                right = [_is_meant(pair[0], c, "named", answer.lower()) for c in choice.candidates]
                yield _among(choice, right, answer == "-")


def _among(choice: Choice, right: Sequence[bool | None], new: bool | None = None) -> Example:
    """`new` is None for a source that cannot say how often a mention has no antecedent."""
    known = [(f, r) for f, r in zip(choice.features, right, strict=True) if r is not None]
    if new is not None:
        known.append((choice.new_features, new))
    return Example([features for features, _ in known], [is_right for _, is_right in known])
