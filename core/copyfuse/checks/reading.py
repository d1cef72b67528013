"""A story as the checks see it: its body sentences parsed, and who is who in them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from copyfuse.checks.surprise import Surprise
from copyfuse.checks.weights import QualityWeights
from copyfuse.editing.graph.likeness import Vectors
from copyfuse.language.coreference import Link, links_among
from copyfuse.language.mentions import Mention, mentions
from copyfuse.text.blocks import find_blocks
from copyfuse.text.document import Block, Kind
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.sentence_size import fits_parser
from copyfuse.text.splitting import BoundaryParser, split_sentences

_LIGHT = {"be", "have", "do", "say", "get", "make", "go", "other", "more", "many", "such", "thing"}


@dataclass(frozen=True, slots=True)
class Facts:
    """What the rules ask of one sentence again and again."""

    words: tuple[Word, ...]  # without punctuation
    content: frozenset[str]  # lemmas
    quoted: frozenset[int]  # the words inside quotation marks


@lru_cache(maxsize=5000)
def facts(sentence: Sentence) -> Facts:
    words = tuple(word for word in sentence.words if not word.is_mark)
    content = {w.lemma for w in words if w.pos in {"NOUN", "PROPN", "VERB", "ADJ", "NUM"}}
    return Facts(words, frozenset(content - _LIGHT), quoted_words(sentence))


@dataclass(frozen=True, eq=False)
class Line:
    """Sentence `number` of the body, which begins at `start` of the story."""

    number: int
    start: int
    paragraph: int
    sentence: Sentence
    facts: Facts
    after_break: bool  # what comes before it, if anything, is not body text or was not read

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def place(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    def place_of(self, first: Word, last: Word | None = None) -> tuple[int, int]:
        return self.start + first.start, self.start + (last or first).end

    def is_quoted(self, word: Word) -> bool:
        return word.index in self.facts.quoted


@dataclass(frozen=True)
class Reading:
    text: str
    lines: Sequence[Line]
    surprise: Surprise
    vectors: Vectors
    weights: QualityWeights

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions([line.sentence for line in self.lines])

    @cached_property
    def _links(self) -> dict[tuple[int, int], list[Link]]:
        found = defaultdict(list)
        for link in links_among([line.sentence for line in self.lines], self.mentions):
            found[link.later.source, link.later.head.index].append(link)
        return found

    def antecedents(self, mention: Mention) -> list[Link]:
        """Likeliest first."""
        found = self._links.get((mention.source, mention.head.index), [])
        return sorted(found, key=lambda link: -link.probability)

    @cached_property
    def _mentions_by_line(self) -> dict[int, list[Mention]]:
        found = defaultdict(list)
        for mention in self.mentions:
            found[mention.source].append(mention)
        return found

    def mentions_in(self, line: Line) -> list[Mention]:
        return self._mentions_by_line.get(line.number, [])

    def tie(self, line: Line) -> float:
        """How surely something in `line` refers to something in the sentence before."""
        links = (link for mention in self.mentions_in(line) for link in self.antecedents(mention))
        return max((k.probability for k in links if k.earlier.source == line.number - 1), default=0)

    def name_place(self, mention: Mention) -> tuple[int, int]:
        """Where the mention's name is, or its head word if it has none of its own."""
        line = self.lines[mention.source]
        if not mention.name or not mention.name.start <= mention.head.index < mention.name.end:
            return line.place_of(mention.head)
        words = line.sentence.words
        return line.place_of(words[mention.name.start], words[mention.name.end - 1])

    def wording(self, mention: Mention) -> str:
        """The mention in a few words, for a message."""
        line = self.lines[mention.source]
        start, end = self.name_place(mention)
        if mention.form != "name":
            start = line.start + line.sentence.phrase(mention.head)[0].start
        return self.text[start:end]


def body_sentences(
    text: str, blocks: Sequence[Block] | None, parser: BoundaryParser | None = None
) -> Iterator[tuple[int, int, int]]:
    """The start, end and block number of each sentence of body text that can be parsed."""
    return (p for p in _sentences(text, blocks, parser) if fits_parser(text[p[0] : p[1]]))


def overlong_sentences(
    text: str, blocks: Sequence[Block] | None, parser: BoundaryParser | None = None
) -> list[tuple[int, int]]:
    """The start and end of each that the checks pass over."""
    places = _sentences(text, blocks, parser)
    return [(start, end) for start, end, _ in places if not fits_parser(text[start:end])]


def _sentences(
    text: str, blocks: Sequence[Block] | None, parser: BoundaryParser | None
) -> Iterator[tuple[int, int, int]]:
    if blocks is None:
        blocks = find_blocks(text)
        if len(blocks) == 1:  # a title or caption with no story is more likely a faulty story
            blocks = [Block(blocks[0].start, blocks[0].end, Kind.BODY)]
    return (
        (block.start + start, block.start + end, number)
        for number, block in enumerate(blocks)
        if block.kind is Kind.BODY
        for start, end in split_sentences(text[block.start : block.end], parser)
        if any(character.isalnum() for character in text[block.start + start : block.start + end])
    )
