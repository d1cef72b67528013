"""The edits that one sentence of a story invites. Each slow step is remembered by its text."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from copyfuse.checks.checker import Checker
from copyfuse.checks.finding import Finding
from copyfuse.checks.rules import ABOUT_FIRST_MENTIONS
from copyfuse.engine import Engine
from copyfuse.models.parse_cache import ParseCache
from copyfuse.story.introductions import introductions
from copyfuse.story.reading import StoryReading
from copyfuse.suggestions import fusions, references, repeats, splits, trims
from copyfuse.suggestions.excerpts import excerpts
from copyfuse.suggestions.keeping import every_mark, is_spoken, spoken_marks
from copyfuse.suggestions.outline import Line, Outline
from copyfuse.suggestions.spares import Spare, spares
from copyfuse.suggestions.suggestion import Suggestion, rewrites
from copyfuse.text.document import Block, Kind
from copyfuse.text.editing import why_unwritable
from copyfuse.text.sentence import Word
from copyfuse.text.sentence_size import fits_parser
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording

# Enough for the longest story that opens. Nearly all entries are a text and a None.
_REMEMBERED = 30_000
_EDITS_REMEMBERED = 8_000
_NEIGHBOURS = 2  # sentences on each side that a pronoun is followed through
_MOST_WORDINGS = 3
_FOR_A_FINDING = 0.5  # what is left of the score of an edit that adds one


Texts = tuple[str, ...]


class Finder:
    def __init__(self, engine: Engine, parses: ParseCache, checker: Checker | None) -> None:
        self._engine, self._parses, self._checker = engine, parses, checker
        self._fused = lru_cache(_REMEMBERED)(self._fuse)
        self._resolved = lru_cache(_REMEMBERED)(self._resolve)
        self._spares = lru_cache(_REMEMBERED)(lambda text: spares(engine, parses.parse(text)))
        self._split = lru_cache(_REMEMBERED)(
            lambda text: splits.split(parses.parse(text), parses.parse)
        )
        self._excerpts = lru_cache(_EDITS_REMEMBERED)(
            lambda before, text: list(excerpts(engine.critic, before, parses.parse(text)))
        )
        self.reading = lru_cache(1)(
            lambda story: StoryReading(engine.critic, [line.text for line in story.numbers])
        )
        self._trimmed = lru_cache(_EDITS_REMEMBERED)(self._trim)
        self._followed = lru_cache(_EDITS_REMEMBERED)(self._follow_references)
        self._checked = lru_cache(_EDITS_REMEMBERED)(self._check)

    def fusion(self, story: Outline, line: Line) -> Suggestion | None:
        """Of `line` with the next sentence."""
        other = story.following(line)
        if not other or line.is_speech or other.is_speech:
            return None
        if not fusions.could_fuse(line.text, other.text):
            return None
        crosses = other.block != line.block
        # Between fuller paragraphs a break marks a change of subject. An intro stands alone.
        if crosses and not (story.stands_alone(line) and story.stands_alone(other)):
            return None
        found = self.placed(story, self._fused(line.text, other.text), [line, other])
        if found and crosses:
            if not story.before(line, 1) and len(found.text.split()) > 25:
                return None
            reason = f"{found.reason} This joins two paragraphs."
            return replace(found, reason=reason, score=found.score - 0.1)
        return found

    def repeat(self, story: Outline, line: Line) -> tuple[Suggestion, Line] | None:
        """The edit, and the earlier sentence that `line` repeats."""
        first = repeats.retold(line, story.before(line, repeats.REACH))
        numbers = story.numbers
        if not first or not self.reading(story).can_repeat(numbers[line], numbers[first]):
            return None
        if not (found := self._resolved(first.text, line.text)):
            return None
        # Under another heading, or with nobody named, the same words may be about something else.
        is_named = any(
            w.pos == "PROPN" and w.entity != "DATE" for w in self._parses.parse(line.text).words
        )
        in_one_section = all(map(story.paragraph, range(first.block, line.block)))
        found = replace(found, confident=found.confident and is_named and in_one_section)
        found = self.placed(story, found, [first, line][-len(found.sources) :])
        return (found, first) if found else None

    def shortening(self, story: Outline, line: Line) -> Suggestion | None:
        if line.words < trims.WORDY or not (spare := self.spares(story, line)):
            return None
        options = trims.worthwhile(self._parses.parse(line.text), spare)[: _MOST_WORDINGS + 1]
        found = [edit for cuts in options if (edit := self.trim(story, line, cuts))]
        wordings = tuple(edit.wordings[0] for edit in found[:_MOST_WORDINGS])
        return replace(found[0], wordings=wordings) if found else None

    def split(self, story: Outline, line: Line) -> Suggestion | None:
        if line.words < splits.LONG_ENOUGH or line.is_speech or not is_readable(line):
            return None
        found = self._split(line.text)
        # Every word stays in its order, so no reference can go astray.
        placed = replace(found, ranges=(line.range,)) if found else None
        return placed if placed and is_writable(story, placed) else None

    def spares(self, story: Outline, line: Line) -> list[Spare]:
        if line.is_speech or not is_readable(line) or not (found := self._spares(line.text)):
            return []
        marks = every_mark(story.marks([line]))
        free = [spare for spare in found if not any(map(spare.span.overlaps, marks))]
        reading, number = self.reading(story), story.numbers[line]
        earlier = story.before(line, repeats.REACH)
        return trims.in_context(free, earlier, lambda s: reading.without(number, s.start, s.end))

    def excerpts(self, story: Outline, line: Line) -> list[Suggestion]:
        if line.is_speech or not is_readable(line):
            return []
        before = "".join(_texts(story.before(line, 1))) or line.text
        placed = (self.placed(story, edit, [line]) for edit in self._excerpts(before, line.text))
        return list(filter(None, placed))

    def introductions(self, story: Outline) -> Iterator[tuple[Line, Line]]:
        """Each sentence with a short name, and the one that gave the name in full."""
        lines = [line for line in story.numbers if is_readable(line)]
        found = introductions(self._parses.parse_all([line.text for line in lines]))
        return ((lines[later], lines[earlier]) for later, earlier in found)

    def trim(self, story: Outline, line: Line, cuts: tuple[Spare, ...]) -> Suggestion | None:
        wording = self._trimmed(line.text, frozenset(spare.span for spare in cuts))
        edit = trims.trim(self._engine.critic, line.text, cuts, wording) if wording else None
        return self.placed(story, edit, [line])

    def placed(
        self, story: Outline, edit: Suggestion | None, lines: Sequence[Line]
    ) -> Suggestion | None:
        """`edit` at `lines`, with the wordings that are safe there; None unless the first is."""
        if edit is None:
            return None
        keep = spoken_marks(story.marks(lines), edit.sources, edit.wordings[0])
        if keep is None:
            return None
        choices = replace(edit.choices, keep=edit.choices.keep | keep)
        edit = replace(edit, ranges=tuple(line.range for line in lines), choices=choices)
        safe = []
        for number, wording in enumerate(edit.wordings):
            if (
                all(is_spoken(mark, edit.sources, wording) for mark in keep)
                and is_writable(story, edit, number)
                and self._keeps_references(story, lines, wording)
            ):
                safe.append(wording)
            elif not safe:
                return None
        return replace(edit, wordings=tuple(safe))

    def checked(self, story: Outline, edit: Suggestion, ignoring: Collection[str]) -> Suggestion:
        """Ranked lower, with a warning, for each finding that it would add."""
        lines = [story.line_at(start) for start, _ in edit.ranges]
        near = [*story.before(lines[0], 1), *lines, *story.after(lines[-1], 1)]
        if len(lines) > 1 and story.following(lines[0]) != lines[1]:
            near[-2:-2] = story.after(lines[0], 1)
        near = [line for line in near if line in lines or is_readable(line)]
        old = tuple(line.text for line in near)
        new = (
            edit.text if line == lines[0] else "" if line in lines else line.text for line in near
        )
        added = self._checked(old, tuple(filter(None, new)))
        # What these few sentences do not introduce, the story before them may have.
        earlier = story.document.text[max(0, near[0].start - references.NAME_REACH) : near[0].start]
        warnings = [
            finding.message
            for finding, last_word in added
            if {finding.rule, finding.identity}.isdisjoint(ignoring)
            and not (finding.rule in ABOUT_FIRST_MENTIONS and last_word in earlier)
        ]
        if not (warnings := [warning for warning in warnings if warning not in edit.warnings]):
            return edit
        score = round(edit.score * _FOR_A_FINDING ** len(warnings), 3)
        return replace(edit, score=score, confident=False, warnings=(*edit.warnings, *warnings))

    def _keeps_references(self, story: Outline, lines: Sequence[Line], wording: Wording) -> bool:
        if len(lines) > 1 and story.following(lines[0]) != lines[1]:
            return self._keeps_distant_references(story, lines, wording)
        before, after = story.before(lines[0], _NEIGHBOURS), story.after(lines[-1], _NEIGHBOURS)
        if (
            after
            and not _keeps_the_ending(lines, wording)
            and self._leans(story, after[0], lines[-1])
        ):
            return False
        lost = self._followed(_texts(before), _texts(lines), _texts(after), wording)
        return lost is not None and not references.drops_first_mention(
            story.document.text, lines[0].start, lines[-1].end, lost
        )

    def _leans(self, story: Outline, line: Line, other: Line) -> bool:
        """Of a line and the one before it."""
        return story.numbers[other] in self.reading(story).leans_on(story.numbers[line])

    def _keeps_distant_references(
        self, story: Outline, lines: Sequence[Line], wording: Wording
    ) -> bool:
        """Words that move up the story must not lean on what they jump over."""
        first, second = lines
        moved = " ".join(p.text for p in wording.pieces if p.source and p.source.source == 1)
        leaning = {"he", "she", "it", "they", "him", "her", "them", "his", "its", "their", "the"}
        if not leaning.isdisjoint(moved.lower().split()):
            return False
        between = story.document.text[first.end : second.start]
        if any(word[0].isupper() and word in between for word in moved.split()):
            return False
        before, after = story.before(first, _NEIGHBOURS), story.after(first, 1)
        nearby = _texts(story.before(second, _NEIGHBOURS)), _texts(story.after(second, _NEIGHBOURS))
        return (
            not any(self._leans(story, later, second) for later in story.after(second, 1))
            and self._followed(_texts(before), _texts(lines), _texts(after), wording) is not None
            and self._followed(nearby[0], (second.text,), nearby[1], Wording(())) is not None
        )

    def _follow_references(
        self, before: Texts, sources: Texts, after: Texts, wording: Wording
    ) -> tuple[Word, ...] | None:
        """The words that the edit loses, or None if something close by would point astray."""
        earlier, old, later = map(self._parses.parse_all, (before, sources, after))
        result = self._parses.parse(wording.text) if wording.text else None
        is_plain = references.only_joins(old, wording)
        if not is_plain and references.repoints(earlier, old, later, wording, result):
            return None
        return tuple(references.lost_words(old, wording))

    def _check(self, old: Texts, new: Texts) -> tuple[tuple[Finding, str], ...]:
        """Each added finding, with the last word that it marks."""
        if self._checker is None or not new:
            return ()
        before, after = " ".join(old), " ".join(new)
        old_blocks, new_blocks = ([Block(0, len(text), Kind.BODY)] for text in (before, after))
        added = self._checker.added_findings(before, after, old_blocks, new_blocks)
        return tuple((found, after[found.start : found.end].rpartition(" ")[2]) for found in added)

    def _fuse(self, first: str, second: str) -> Suggestion | None:
        return fusions.fuse_neighbours(self._engine, *self._parses.parse_all([first, second]))

    def _resolve(self, earlier: str, later: str) -> Suggestion | None:
        return repeats.resolve_repeat(self._engine, *self._parses.parse_all([earlier, later]))

    def _trim(self, text: str, spans: frozenset[Span]) -> Wording | None:
        return trims.cut_out(self._engine, self._parses.parse(text), spans)


def _keeps_the_ending(lines: Sequence[Line], wording: Wording) -> bool:
    """What the next sentence leans on is most often what was said last."""
    last = Span(len(lines) - 1, *[*re.finditer(r"\w|$", lines[-1].text)][-2:][0].span())
    ending = [piece.source for piece in wording.pieces if piece.source and piece.text[0].isalnum()]
    return wording.coverage.overlaps(last) and ending[-1].source == last.source


def is_writable(story: Outline, edit: Suggestion, wording: int = 0) -> bool:
    document = story.document
    changes = rewrites(document.text, [edit], wording)
    if len(edit.ranges) == 2 and not document.text[edit.ranges[0][1] : edit.ranges[1][0]].strip():
        # Judged as one change, so that a word which moves is not taken for one that is cut.
        changes = [(edit.ranges[0][0], edit.ranges[-1][1], edit.wordings[wording].text)]
    return not any(why_unwritable(document, *change) for change in changes)


def is_readable(line: Line) -> bool:
    """Anything longer is no sentence, and would only hold the parser up."""
    return fits_parser(line.text)


def _texts(lines: Sequence[Line]) -> Texts:
    return tuple(line.text for line in lines if is_readable(line))
