"""A story as the checks see it: its body sentences parsed, and who is who in them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.quoted import Quoted, quoted_stretches
from copyfuse.checks.spellings import other_spelling, spellings
from copyfuse.checks.surprise import Surprise
from copyfuse.checks.weights import QualityWeights
from copyfuse.language.coreference import Coreference, Link
from copyfuse.language.likeness import Vectors
from copyfuse.language.mentions import Mention
from copyfuse.language.terms import CONTENT
from copyfuse.models.critic import Critic
from copyfuse.models.parse_cache import ParseCache
from copyfuse.story.reading import StoryReading
from copyfuse.text.blocks import find_blocks
from copyfuse.text.document import Block, Kind
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.sentence_size import fits_parser
from copyfuse.text.splitting import BoundaryParser, split_sentences
from copyfuse.text.style_sheet import StyleSheet
from copyfuse.text.tokens import has_words

Blocks = Sequence[Block] | None

_BODY = {Kind.BODY}
# Proofread, though they are no part of the running story.
_DISPLAYED = {Kind.HEADING, Kind.LIST, Kind.CAPTION, Kind.QUOTE, Kind.NOTE}
_LIGHT = {"be", "have", "do", "say", "get", "make", "go", "other", "more", "many", "such", "thing"}


def content_lemmas(sentence: Sentence) -> frozenset[str]:
    return frozenset(w.lemma for w in sentence.bare_words if w.pos in CONTENT) - _LIGHT


@dataclass(frozen=True, eq=False)
class CheckedSentence:
    """Sentence `number` of the body, which begins at `start` of the story."""

    number: int
    start: int
    paragraph: int
    sentence: Sentence
    after_break: bool  # what comes before it, if anything, is not body text or was not read

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def place(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    @property
    def words(self) -> tuple[Word, ...]:
        return self.sentence.bare_words

    @cached_property
    def content(self) -> frozenset[str]:
        return content_lemmas(self.sentence)

    @cached_property
    def quoted(self) -> frozenset[int]:
        return quoted_words(self.sentence)

    def in_story(self, start: int, end: int) -> tuple[int, int]:
        return self.start + start, self.start + end

    def place_of(self, first: Word, last: Word | None = None) -> tuple[int, int]:
        return self.in_story(first.start, (last or first).end)

    def is_quoted(self, word: Word) -> bool:
        return word.index in self.quoted


@dataclass(frozen=True, eq=False)
class Reading:
    text: str
    lines: Sequence[CheckedSentence]
    unread: Sequence[tuple[int, int]]  # the sentences that are too long
    surprise: Surprise
    vectors: Vectors
    weights: QualityWeights
    style: StyleSheet
    blocks: Blocks
    parses: ParseCache
    critic: Callable[[], Critic]

    @cached_property
    def ties(self) -> StoryReading:
        """What leans on what, by the numbers of `lines`. It is slow, so rules ask it last."""
        return StoryReading(self.critic(), [line.text for line in self.lines])

    @cached_property
    def all_lines(self) -> list[CheckedSentence]:
        """With those of headings, lists, captions and the like, whose numbers mean nothing."""
        others = checked_sentences(self.text, self.blocks, self.parses, _DISPLAYED)
        return sorted([*self.lines, *others], key=lambda line: line.start)

    @cached_property
    def quotations(self) -> list[Quoted]:
        """Those of the body. A headline has single marks whatever the style."""
        return [q for place in paragraphs(self.lines) for q in quoted_stretches(self.text, *place)]

    def is_quoted(self, position: int) -> bool:
        """Unlike a line, this sees a quotation that began in an earlier sentence."""
        at = bisect_right(self.quotations, position, key=lambda quoted: quoted.start)
        return at > 0 and position < self.quotations[at - 1].end

    @cached_property
    def dialect_words(self) -> list[tuple[tuple[int, int], str, str]]:
        """The place of each word that is only British or only American, which, and the other's."""
        return [
            (line.in_story(each.start, each.end), *other)
            for line in self.all_lines
            for each in spellings(line.sentence)
            if not each.is_a_name and (other := other_spelling(each.text.lower()))
        ]

    @cached_property
    def dialect(self) -> str:
        """The sheet's, or the story's own if it plainly has one."""
        ways = [dialect for _, dialect, _ in self.dialect_words]
        return way_to_follow(self.style.spelling, ways, lead=2)[0]

    def likeliest(
        self, line: CheckedSentence, start: int, end: int, options: Iterable[str]
    ) -> tuple[float, str]:
        """How much likelier the best of `options` would make the line, and that option."""
        written = tuple(map(self.as_it_writes, options))
        gains = self.surprise.preference(line.text, start, end, written)
        return max(zip(gains, written, strict=True))

    def as_it_writes(self, words: str) -> str:
        """With the apostrophe that this story uses."""
        return re.sub("['’]", self._apostrophe, words)

    @cached_property
    def _apostrophe(self) -> str:
        curly, straight = (sum(map(self.text.count, marks)) for marks in ("’“”", "'\""))
        shape = self.style.quotation_shape or ("curly" if curly > straight else "straight")
        return "’" if shape == "curly" else "'"

    @cached_property
    def _coreference(self) -> Coreference:
        return Coreference([line.sentence for line in self.lines])

    @property
    def mentions(self) -> list[Mention]:
        return self._coreference.mentions

    def antecedents(self, mention: Mention) -> list[Link]:
        """Likeliest first."""
        return sorted(self._coreference.links_from(mention), key=lambda link: -link.probability)

    def mentions_in(self, line: CheckedSentence) -> list[Mention]:
        return self._coreference.mentions_in(line.number)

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


def paragraphs(lines: Iterable[CheckedSentence]) -> list[tuple[int, int]]:
    """The start and end of each that the lines are in."""
    runs = (list(run) for _, run in groupby(lines, key=lambda line: line.paragraph))
    return [(run[0].start, run[-1].place[1]) for run in runs]


def checked_sentences(
    text: str, blocks: Blocks, parses: ParseCache, kinds: Collection[Kind] = _BODY
) -> list[CheckedSentence]:
    places = list(_sentences(text, blocks, parses if kinds == _BODY else None, kinds))
    texts = [text[start:end] for start, end, _ in places]
    parsed = iter(parses.parse_all(filter(fits_parser, texts)))
    lines: list[CheckedSentence] = []
    # The sentences on either side of an unread one are not neighbours.
    last = None  # the paragraph of the sentence before, if that was read
    for (start, _, paragraph), own in zip(places, texts, strict=True):
        if fits_parser(own):
            after_break = last is None or paragraph > last + 1
            lines.append(CheckedSentence(len(lines), start, paragraph, next(parsed), after_break))
        last = paragraph if fits_parser(own) else None
    return lines


def body_sentences(
    text: str, blocks: Blocks, parser: BoundaryParser | None = None
) -> Iterator[tuple[int, int, int]]:
    """The start, end and block number of each sentence of body text that can be parsed."""
    return (p for p in _sentences(text, blocks, parser) if fits_parser(text[p[0] : p[1]]))


def overlong_sentences(
    text: str, blocks: Blocks, parser: BoundaryParser | None = None
) -> list[tuple[int, int]]:
    """The start and end of each that the checks pass over."""
    places = _sentences(text, blocks, parser)
    return [(start, end) for start, end, _ in places if not fits_parser(text[start:end])]


def _sentences(
    text: str, blocks: Blocks, parser: BoundaryParser | None, kinds: Collection[Kind] = _BODY
) -> Iterator[tuple[int, int, int]]:
    if blocks is None:
        blocks = find_blocks(text)
        if len(blocks) == 1:  # a title or caption with no story is more likely a faulty story
            blocks = [Block(blocks[0].start, blocks[0].end, Kind.BODY)]
    return (
        (block.start + start, block.start + end, number)
        for number, block in enumerate(blocks)
        if block.kind in kinds
        for start, end in split_sentences(text[block.start : block.end], parser)
        if has_words(text[block.start + start : block.start + end])
    )
