"""What an edit changed, and faults that show only beside the story as it was."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from copyfuse.checks.connectives import opening_connective
from copyfuse.checks.finding import Finding
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, replacing
from copyfuse.checks.rules.misleading_connective import connective_fault, misleading_connective
from copyfuse.checks.rules.misleading_pronoun import misleading_pronoun
from copyfuse.language.mentions import Mention
from copyfuse.story.reading import BY_GRAMMAR
from copyfuse.text.diff import Match, matches
from copyfuse.text.tokens import WORD_OR_MARK

# How many sentences after a change a pronoun may be affected by it.
_REACH = 3


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Sentences `old` of the story before became sentences `new` of the story after."""

    old: range
    new: range


def rewrites(before: Reading, after: Reading) -> list[Rewrite]:
    old, new = ([line.text for line in story.lines] for story in (before, after))
    between = (
        Rewrite(range(one.old + one.size, other.old), range(one.new + one.size, other.new))
        for one, other in pairwise([Match(0, 0, 0), *matches(old, new)])
    )
    return [rewrite for rewrite in between if rewrite.old or rewrite.new]


def brought_in(
    before: Reading, old: Sequence[Finding], after: Reading, new: Sequence[Finding]
) -> list[Finding]:
    """All that the edit adds, in reading order."""
    found = (*new_findings(before, old, after, new), *_shifted_meanings(before, after))
    by_place = {(f.start, f.end, f.rule): f for f in found}
    return [by_place[place] for place in sorted(by_place)]


def new_findings(
    before: Reading, old: Sequence[Finding], after: Reading, new: Sequence[Finding]
) -> list[Finding]:
    """Those of `new` that are not one of `old`, moved or reworded."""
    gone, fresh = _others(old, new), _others(new, old)
    if not gone or not fresh:
        return fresh
    found, added = rewrites(before, after), []
    for finding in fresh:
        origins = _origins(found, _line_at(after, finding.start))
        twins = (
            was
            for was in gone
            if was.rule == finding.rule
            and _line_at(before, was.start) in origins
            and _are_alike(_marked(before, was), _marked(after, finding))
        )
        if twin := next(twins, None):
            gone.remove(twin)
        else:
            added.append(finding)
    return added


def _line_at(story: Reading, position: int) -> int:
    return bisect_right(story.lines, position, key=lambda line: line.start) - 1


def _origins(found: Sequence[Rewrite], number: int) -> range:
    """The sentences that sentence `number` of the edited story came from."""
    shift = 0
    for change in found:
        if number in change.new:
            return change.old
        if change.new.stop <= number:
            shift = change.old.stop - change.new.stop
    return range(number + shift, number + shift + 1)


def _marked(story: Reading, finding: Finding) -> list[str]:
    return WORD_OR_MARK.findall(story.text[finding.start : finding.end].lower())


def _are_alike(one: list[str], other: list[str]) -> bool:
    shared = Counter(one) & Counter(other)
    return one[-1:] == other[-1:] or 2 * shared.total() > min(len(one), len(other))


def _others(new: Sequence[Finding], old: Sequence[Finding]) -> list[Finding]:
    """Those of `new` whose identity `old` lacks."""
    known = Counter(finding.identity for finding in old)
    added = []
    for finding in new:
        known[finding.identity] -= 1
        if known[finding.identity] < 0:
            added.append(finding)
    return added


def _shifted_meanings(before: Reading, after: Reading) -> Iterator[Finding]:
    """Untouched words that still read well but now point at something else."""
    for change in rewrites(before, after):
        following = zip(
            before.lines[change.old.stop : change.old.stop + _REACH],
            after.lines[change.new.stop : change.new.stop + _REACH],
            strict=False,
        )
        for old, new in following:
            if old.text != new.text:
                break
            if fault := _shifted_pronoun(before, old, after, new):
                yield misleading_pronoun.finding(fault)
                break
        if fault := _stranded_connective(before, after, change):
            yield misleading_connective.finding(fault)


def _shifted_pronoun(
    before: Reading, old: CheckedSentence, after: Reading, new: CheckedSentence
) -> Fault | None:
    for was, now in zip(before.mentions_in(old), after.mentions_in(new), strict=True):
        if not now.is_pronoun or not now.person:
            continue
        meant, read = _named(before, was), _named(after, now)
        if meant and read and meant.name and read.name:
            if set(meant.name.words) & set(read.name.words):
                continue
            place, name = new.place_of(now.head), before.wording(meant)
            message = f"“{now.head.text}” meant {name}, but now reads as {after.wording(read)}."
            fixes = [] if new.is_quoted(now.head) else [name + "’s" * (now.form == "possessive")]
            return replacing(place, message, f"{now.head.norm} {name}", fixes)
    return None


def _named(story: Reading, pronoun: Mention) -> Mention | None:
    likely = (link.earlier for link in story.antecedents(pronoun) if link.probability > 0.5)
    return next((mention for mention in likely if mention.form == "name"), None)


def _stranded_connective(before: Reading, after: Reading, change: Rewrite) -> Fault | None:
    """The sentence that "However" answered has gone."""
    if not change.old or not 0 < change.new.stop < len(after.lines):
        return None
    line = after.lines[change.new.stop]
    connective = opening_connective(line.sentence)
    answered = before.lines[change.old.stop - 1].content
    kept = answered & after.lines[line.number - 1].content
    if not connective or connective.sense == "addition" or len(kept) >= len(answered) / 4:
        return None
    if connective.sense == "time" and before.ties.leans_on(change.old.stop, BY_GRAMMAR).isdisjoint(
        change.old
    ):
        return None
    return connective_fault(line, connective, "answered a sentence that is no longer before it")
