"""Check a story, and check an edit to it."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice

from copyfuse.checks.edits import brought_in, new_findings
from copyfuse.checks.finding import Finding, Replacement
from copyfuse.checks.reading import (
    Blocks,
    Reading,
    body_sentences,
    checked_sentences,
    overlong_sentences,
)
from copyfuse.checks.rule import Rule
from copyfuse.checks.rules import ABOUT_A_WORD, ABOUT_FIRST_MENTIONS, OF_SENSE, OF_SLIPS, RULES
from copyfuse.checks.rules.incomplete_sentence import is_cut_short
from copyfuse.checks.rules.missing_antecedent import missing_antecedent
from copyfuse.checks.rules.misspelling import misspelling
from copyfuse.checks.scores.comparison import Comparison, WeakTransition, compare, weak_transitions
from copyfuse.checks.scores.features import passage_scores, story_features
from copyfuse.checks.spellings import key_of
from copyfuse.checks.surprise import Surprise
from copyfuse.checks.weights import QualityWeights, shipped_quality_weights
from copyfuse.models.critic import Critic
from copyfuse.models.download import CRITIC, VECTORS
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.parse_cache import ParseCache
from copyfuse.models.parser import Parser
from copyfuse.models.vectors import WordVectors
from copyfuse.progress import Progress, unreported
from copyfuse.text.document import Block
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet

_SENTENCES_AT_ONCE = 32


class Checker:
    """Parses and scores each sentence once, so checking again after an edit is quick.

    `blocks` say which parts of a text are body text; without them it is read as plain text.
    `ignoring` holds the names of rules turned off and the identities of dismissed findings.
    Safe to share between threads.
    """

    def __init__(
        self,
        parser: Parser | ParseCache,
        language_model: LanguageModel,
        weights: QualityWeights | None = None,
        vectors: WordVectors | None = None,
        critic: Critic | None = None,
        style: StyleSheet = NO_SHEET,
    ) -> None:
        self._style = style
        self._critic = cache(lambda: critic or Critic(CRITIC.location()))
        self._weights = weights or shipped_quality_weights()
        self.parses = parser if isinstance(parser, ParseCache) else ParseCache(parser)
        self._surprise = Surprise(language_model)
        self._vectors = lru_cache(maxsize=20_000)((vectors or WordVectors(VECTORS.location())).of)
        # The story as it stands is asked for again with every edit that is tried on it.
        self._read = lru_cache(maxsize=4)(self._read_afresh)
        self._find = lru_cache(maxsize=4 * len(RULES))(Rule.findings)

    def prepare(self, text: str, blocks: Blocks = None, progress: Progress = unreported) -> None:
        """Do the slow part of a first check, with progress. Raising in `progress` cancels."""
        total, done = sum(1 for _ in body_sentences(text, blocks)), 0
        # Doubtful boundaries are settled along the way, so the total is only close.
        texts = (text[start:end] for start, end, _ in body_sentences(text, blocks, self.parses))
        while batch := list(islice(texts, _SENTENCES_AT_ONCE)):
            progress("Checking the story", min(done, total), total)
            for sentence in self.parses.parse_all(batch):
                is_cut_short(sentence, self._weights, self._surprise)
            done += len(batch)
        progress("Checking the story", total, total)

    def read(self, text: str, blocks: Blocks = None) -> Reading:
        return self._read(text, None if blocks is None else tuple(blocks))

    def findings(
        self, text: str, blocks: Blocks = None, *, ignoring: Collection[str] = ()
    ) -> list[Finding]:
        """In reading order."""
        found = self._found(RULES, self.read(text, blocks))
        return _wanted([finding for finding in found if not finding.is_faint], ignoring)

    def added_findings(
        self, before: str, after: str, before_blocks: Blocks = None, after_blocks: Blocks = None
    ) -> list[Finding]:
        """What the edit would break, at places in `after`. It is not read for spelling or style."""
        was, now = self.read(before, before_blocks), self.read(after, after_blocks)
        return brought_in(was, self._found(OF_SENSE, was), now, self._found(OF_SENSE, now))

    def scores(self, text: str, blocks: Blocks = None) -> dict[str, float]:
        """Coherence, flow and fluency. Higher is better, and only differences mean anything.
        This runs the language model on every sentence, so it is slow the first time."""
        story = self.read(text, blocks)
        if not story.lines:
            return {}
        scores = passage_scores(story, story_features(story))
        return {name: round(score, 4) for name, score in scores.items()}

    def weakest_transitions(
        self, text: str, blocks: Blocks = None, most: int = 3
    ) -> list[WeakTransition]:
        story = self.read(text, blocks)
        return weak_transitions(story, range(1, len(story.lines)), most)

    def compare(
        self,
        before: str,
        after: str,
        before_blocks: Blocks = None,
        after_blocks: Blocks = None,
        *,
        ignoring: Collection[str] = (),
    ) -> Comparison:
        """Whether the edit reads better or worse, judged on the sentences that it changed."""
        was, now = self.read(before, before_blocks), self.read(after, after_blocks)
        old, new = (self._found((*OF_SENSE, *OF_SLIPS), story) for story in (was, now))
        removed = [finding for finding in new_findings(now, new, was, old) if not finding.is_faint]
        added = brought_in(was, old, now, new)
        return compare(was, now, _wanted(added, ignoring), _wanted(removed, ignoring))

    def _found(self, rules: Sequence[Rule], story: Reading) -> list[Finding]:
        found = [finding for rule in rules for finding in self._find(rule, story)]
        for start, end in story.unread:
            found = [finding for finding in found if not _may_rest_on(story, start, end, finding)]
        return sorted(_each_slip_once(found), key=lambda finding: (finding.start, finding.end))

    def _read_afresh(self, text: str, blocks: tuple[Block, ...] | None) -> Reading:
        return Reading(
            text,
            checked_sentences(text, blocks, self.parses),
            overlong_sentences(text, blocks, self.parses),
            self._surprise,
            self._vectors,
            self._weights,
            self._style,
            blocks,
            self.parses,
            self._critic,
        )


def accepting(words: Iterable[str]) -> frozenset[str]:
    """What to ignore so that the words of a personal dictionary pass."""
    return frozenset(misspelling.identity(key_of(word)) for word in words)


def _each_slip_once(found: Sequence[Finding]) -> list[Finding]:
    kept = [finding for finding in found if finding.rule not in ABOUT_A_WORD]
    slips = (finding for finding in found if finding.rule in ABOUT_A_WORD)
    taken: set[int] = set()
    for finding in sorted(slips, key=lambda finding: ABOUT_A_WORD.index(finding.rule)):
        # By its fix, since "a old" marks a word that may have a fault of its own.
        place = finding.fix if isinstance(finding.fix, Replacement) else finding
        if taken.isdisjoint(range(place.start, place.end)):
            taken.update(range(place.start, place.end))
            kept.append(finding)
    return kept


def _may_rest_on(story: Reading, start: int, end: int, finding: Finding) -> bool:
    """Whether what the finding misses may be in the unread sentence from `start` to `end`."""
    if finding.start < end:
        return False
    if finding.rule == missing_antecedent.name:
        following = story.lines[bisect_left(story.lines, end, key=lambda line: line.start)]
        return finding.start < following.place[1]
    last_word = story.text[finding.start : finding.end].rpartition(" ")[2]
    return finding.rule in ABOUT_FIRST_MENTIONS and last_word in story.text[start:end]


def _wanted(findings: Sequence[Finding], ignoring: Collection[str]) -> list[Finding]:
    return [f for f in findings if f.rule not in ignoring and f.identity not in ignoring]
