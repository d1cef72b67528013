"""Read a story for remarks, plan a cut to length, and judge an edit. Slow: not for the window's
own thread. Each answer is remembered by its text, so a second reading redoes only what changed."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from copyfuse.checks import rules
from copyfuse.checks.checker import Checker
from copyfuse.checks.finding import Finding, FuseSentences, Replacement
from copyfuse.editing.judging.reading_well import how_it_reads
from copyfuse.editing.result import Rewording
from copyfuse.engine import Engine
from copyfuse.models.parse_cache import ParseCache
from copyfuse.progress import Progress
from copyfuse.session.locks import LOCKED
from copyfuse.session.remarks import WEAK_TRANSITION, Judgement, Remark, RemarkKind
from copyfuse.session.sections import sections, with_lead_in
from copyfuse.session.sentences import Boundaries
from copyfuse.session.story import Grid, Splice
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.keeping import Kept
from copyfuse.suggestions.story_cut import cut_story
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.blocks import find_blocks
from copyfuse.text.document import Block, Document
from copyfuse.text.editing import follow_edits, why_unwritable

TITLES = rules.TITLES | {WEAK_TRANSITION: "Weak transition"}
VERBS = {
    SuggestionKind.FUSION: "Fuse",
    SuggestionKind.REPEAT: "Merge",
    SuggestionKind.SHORTENING: "Shorten",
    SuggestionKind.EXCERPT: "Shorten the quotation",
    SuggestionKind.SPLIT: "Split",
    SuggestionKind.DELETION: "Delete",
}
_OPENING = re.compile(r"\S+(?:\s+(?![“\"‘(])\S+){0,3}")
_SECTIONS_REMEMBERED = 400
_SENTENCES_REMEMBERED = 6_000


@dataclass(frozen=True, slots=True)
class Found:
    """All the suggestions, or else all the other remarks, whose home is on these lines."""

    are_suggestions: bool
    lines: range
    remarks: tuple[Remark, ...]
    done: float  # how much of the story has been read, from 0 to 1


class Reviewer:
    """Use it from one thread at a time."""

    def __init__(self, engine: Engine) -> None:
        assert engine.language_model is not None
        parses = ParseCache(engine.parser, _SENTENCES_REMEMBERED)
        self._checker = Checker(
            parses,
            engine.language_model,
            vectors=engine.vectors,
            critic=engine.critic,
            style=engine.style,
        )
        self._critic = engine.critic
        self._analyser = Analyser(engine, checker=self._checker)
        self.keep: Callable[[str], Sequence[Kept]] = lambda _story: ()  # what no edit may lose
        self._checked = lru_cache(_SECTIONS_REMEMBERED)(self._check)

    def read(
        self, document: Document, visible: range, boundaries: Boundaries, ignoring: Collection[str]
    ) -> Iterator[Found | None]:
        """The `visible` lines first. A None follows each small step; to cancel, stop asking."""
        grid, count = Grid(document.text), len(document.blocks)
        starts = [0, *(grid.place(b.start).line for b in document.blocks[1:]), grid.line_count]
        seen = [n for n in range(count) if starts[n] < visible.stop and starts[n + 1] > visible[0]]
        parts = sorted(sections(document), key=lambda part: part.stop <= min(seen, default=0))
        order = dict.fromkeys([*seen, *(block for part in parts for block in part)])
        waiting, read = list(parts), set()
        asked = (document, order, grid.offsets(boundaries), ignoring, self.keep(document.text))
        for step in self._analyser.steps(*asked):
            if step is None:
                yield None
                continue
            read.add(step.block)
            done, lines = len(read) / count, range(starts[step.block], starts[step.block + 1])
            yield Found(True, lines, tuple(_suggested(grid, s) for s in step.suggestions), done)
            while waiting and len(read) >= len(seen) and not read.isdisjoint(waiting[0]):
                part = waiting.pop(0)
                remarks = tuple(self._findings(document, grid, part))
                yield Found(False, range(starts[part.start], starts[part.stop]), remarks, done)

    def cut(
        self,
        document: Document,
        words: int,
        boundaries: Boundaries,
        dismissed: Collection[str],
        progress: Progress,
    ) -> tuple[list[Remark], str]:
        """The proposals, and what they come to."""
        grid, keep = Grid(document.text), self.keep(document.text)
        plan = cut_story(
            self._analyser,
            document,
            words,
            dismissed=dismissed,
            boundaries=grid.offsets(boundaries),
            keep=keep,
            progress=progress,
        )
        are_locks = {kept.fact.startswith(LOCKED) for kept in keep}
        message = plan.message
        message += " Locked words are kept, and so are commented ones." * (True in are_locks)
        message += " The facts that the desk reports are kept." * (False in are_locks)
        return [_suggested(grid, suggestion) for suggestion in plan.suggestions], message

    def judge(
        self,
        document: Document,
        splices: Sequence[Splice],
        ignoring: Collection[str],
        rewordings: Sequence[Rewording] = (),
    ) -> Judgement:
        """`splices` run from the end of the story towards its start, as an accepted edit's do.

        The critic judges a join or a cut, given as `rewordings`. The checks can only lower that.
        """
        grid, edited = Grid(document.text), document.text
        for splice in splices:
            first, last = grid.span(splice.old)
            edited = edited[:first] + splice.text + edited[last:]
        growth = len(edited) - len(document.text)
        start, end = grid.offset(splices[-1].old.start), grid.offset(splices[0].old.end)
        blocks, parts = document.blocks, sections(document)
        # With a section to spare where the edit is last in its own: it bears on what follows.
        first = next((part.start for part in parts if blocks[part[-1]].end >= start), 0)
        last = next((part.stop for part in parts if blocks[part[-1]].start > end), len(blocks))
        offset, before = with_lead_in(document, range(first, last))
        after = edited[offset : max(offset, offset + len(before.text) + growth)]
        after_blocks = follow_edits(before, after).blocks if before.original else find_blocks(after)
        found = self._checker.compare(
            before.text, after, before.blocks, after_blocks, ignoring=ignoring
        )
        # Those that were weak already are not this edit's doing.
        were_weak = self._checker.weakest_transitions(before.text, before.blocks, len(before.text))
        old = {_opening(before.text[step.start : step.end]) for step in were_weak}
        weak = [_opening(after[step.start : step.end]) for step in found.weak_transitions]
        weak = [] if WEAK_TRANSITION in ignoring else [each for each in weak if each not in old]
        added = tuple(f.message for f in found.added if _stands(f, after, document.text[:offset]))
        reasons = [reason for reason in found.reasons if not reason.startswith("Adds a finding")]
        verdict: str = found.verdict
        if rewordings:
            verdict, reasons = how_it_reads(self._critic, rewordings)
        return Judgement(
            "worse" if added else verdict,
            tuple(reasons),
            added,
            tuple(words.strip('“”",.') for words in weak),
            why_unwritable(document, start, end, edited[start : end + growth]),
        )

    def _findings(self, document: Document, grid: Grid, section: range) -> Iterator[Remark]:
        offset, passage = with_lead_in(document, section)
        own, earlier = document.blocks[section.start].start - offset, document.text[:offset]
        for finding in self._checked(passage.text, passage.blocks):
            is_code = document.is_protected(offset + finding.start, offset + finding.end)
            if finding.start >= own and not is_code and _stands(finding, passage.text, earlier):
                yield _remarked(finding, grid, offset)

    def _check(self, text: str, blocks: tuple[Block, ...]) -> list[Finding]:
        self._checker.prepare(text, blocks)
        return self._checker.findings(text, blocks)


def _stands(finding: Finding, passage: str, earlier: str) -> bool:
    if finding.rule not in rules.ABOUT_FIRST_MENTIONS:
        return True
    return passage[finding.start : finding.end].split()[-1] not in earlier


def _opening(sentence: str) -> str:
    return match[0] if (match := _OPENING.match(sentence)) else sentence


def _suggested(grid: Grid, suggestion: Suggestion) -> Remark:
    targets = tuple(grid.extent(*each) for each in suggestion.ranges)
    home = targets[-1 if suggestion.kind is SuggestionKind.REPEAT else 0]
    title, reason = VERBS[suggestion.kind], suggestion.reason
    return Remark(
        RemarkKind.SUGGESTION, suggestion.identity, title, reason, home, targets, suggestion
    )


def _remarked(finding: Finding, grid: Grid, offset: int) -> Remark:
    home, title = grid.extent(offset + finding.start, offset + finding.end), TITLES[finding.rule]
    remark = Remark(
        RemarkKind.FINDING, finding.identity, title, finding.message, home, rule=finding.rule
    )
    match finding.fix:
        case Replacement(start, end, text):
            target = grid.extent(offset + start, offset + end)
            return replace(remark, targets=(target,), fix=text, other_fixes=finding.other_fixes)
        case FuseSentences(first, second):
            pair = sorted(grid.extent(offset + a, offset + b) for a, b in (first, second))
            return replace(remark, targets=tuple(pair))
    return remark
