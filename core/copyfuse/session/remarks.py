"""Suggestions and findings at their places in the story, and the edits that act on them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count
from typing import Self

from copyfuse.editing.graph.choices import Choices
from copyfuse.errors import CopyfuseError
from copyfuse.session import edits, locks
from copyfuse.session.draft import Draft, DraftKind, Option, Outcome
from copyfuse.session.marks import MarkKind
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Splice, Story
from copyfuse.suggestions.keeping import is_spoken
from copyfuse.suggestions.suggestion import Suggestion
from copyfuse.text.digests import digest
from copyfuse.text.span import Span

WEAK_TRANSITION = "weak_transition"  # can be turned off like a rule
MISSPELLING = "misspelling"  # the rule whose words can go in the dictionary


class RemarkKind(StrEnum):
    SUGGESTION = "suggestion"
    FINDING = "finding"


@dataclass(frozen=True, slots=True)
class Remark:
    kind: RemarkKind
    identity: str
    title: str
    message: str
    home: Extent  # the words that it is about
    targets: tuple[Extent, ...] = ()  # what acting on it changes: sentences, or a fix's words
    suggestion: Suggestion | None = None  # its own ranges go stale; `targets` are kept up
    rule: str = ""
    fix: str | None = None  # the text to put in place of the only target
    other_fixes: tuple[str, ...] = ()

    @property
    def fixes(self) -> tuple[str, ...]:
        """The likeliest first. They are chosen among as a suggestion's wordings are."""
        return () if self.fix is None else (self.fix, *self.other_fixes)

    @property
    def ways(self) -> int:
        """How many wordings or fixes there are to choose from."""
        return len(self.suggestion.wordings if self.suggestion else self.fixes)

    @property
    def can_apply(self) -> bool:
        return self.suggestion is not None or self.fix is not None

    @property
    def has_graph(self) -> bool:
        if self.suggestion:
            return self.suggestion.has_graph
        return len(self.targets) > 1

    @property
    def marked(self) -> tuple[Extent, ...]:
        return self.targets if self.suggestion else (self.home,)

    def carried(self, splice: Splice) -> Self | None:
        """Where the remark is after `splice`; None if that changed its words."""
        extents = (self.home, *self.targets)
        if any(map(splice.old.overlaps, extents)):
            return None
        if all(map(splice.spares, extents)):
            return self
        home, *targets = map(splice.carry_extent, extents)
        return replace(self, home=home, targets=tuple(targets))


@dataclass(frozen=True, slots=True)
class Judgement:
    """What an edit would do to the story."""

    verdict: str  # "better", "worse" or "same"
    reasons: tuple[str, ...]
    added: tuple[str, ...]  # the message of each finding that it would add
    weak_transitions: tuple[str, ...]  # the opening words of each sentence left following poorly
    unwritable: str | None  # completes "This edit …", if it could not be exported


def disputed_figures(session: Session) -> list[Remark]:
    """The notes that came with a combined draft."""
    return [
        Remark(RemarkKind.FINDING, digest(m.message), "Disputed figure", m.message, m.extent)
        for m in session.marks
        if m.kind is MarkKind.FIGURE
    ]


def loses_locked_words(session: Session, remark: Remark) -> bool:
    """As a suggestion may that was made before they were locked."""
    suggestion = remark.suggestion
    return suggestion is not None and not all(
        is_spoken(span, suggestion.sources, wording)
        for span in locks.keep_marks(session, remark.targets)
        for wording in suggestion.wordings
    )


def wanted(remarks: Iterable[Remark], ignoring: Collection[str]) -> list[Remark]:
    """Best first: the suggestions that need no better one's sentence, and then the rest."""
    taken: set[Extent] = set()
    kept = []
    for remark in sorted(remarks, key=lambda r: (-_worth(r), r.home)):
        if remark.identity in ignoring or remark.rule in ignoring:
            continue
        if remark.suggestion is None:
            kept.append(remark)
        elif taken.isdisjoint(remark.targets):
            taken.update(remark.targets)
            kept.append(remark)
    return kept


def take(session: Session, remark: Remark, wording: int = 0) -> Edit:
    """Make a suggested edit, or a finding's fix. An edit with a graph can be steered afterwards."""
    if remark.fix is not None:
        splices = _narrowed(session.story, remark.targets[0], remark.fixes[wording])
    elif remark.has_graph:
        draft = _draft_of(session, remark, wording)
        return replace(edits.write_in(session, draft, remark.targets), shows=False)
    elif text := _check_in_place(session, remark).wordings[wording].text:
        splices = [Splice(remark.targets[0], text)]
    else:
        splices = edits.removals(session, remark.targets)
    return Edit(tuple(splices), baseline=edits.baseline_for(session))


def _narrowed(story: Story, old: Extent, fix: str) -> list[Splice]:
    """A fix of the marks round some words leaves the words alone, with any lock on them."""
    text = story.read(old)
    changed = [at for at, (was, now) in enumerate(zip(text, fix, strict=False)) if was != now]
    if len(text) != len(fix) or any(text[at].isalnum() for at in changed):
        return [Splice(old, fix)]
    starts = ((old.start.after(text[:at]), at) for at in reversed(changed))
    return [Splice(Extent(start, start.after(text[at])), fix[at]) for start, at in starts]


def alike(session: Session, remark: Remark, shown: Iterable[Remark]) -> list[Remark]:
    """This place, and each other with the same fault and a fix for it.

    Locked or commented words, which may be wrong on purpose, are fixed only from their own card.
    """
    protected = locks.protected(session)
    return [
        each
        for each in shown
        if each.identity == remark.identity and each.fixes
        if each == remark or not any(map(each.targets[0].overlaps, protected))
    ]


def fix_all(session: Session, remark: Remark, others: Iterable[Remark], wording: int = 0) -> Edit:
    """As one edit. A choice among fixes holds for every place that offers it."""
    chosen, splices = remark.fixes[wording].lower(), []
    for each in sorted(others, key=lambda each: each.targets[0], reverse=True):
        fix = next((fix for fix in each.fixes if fix.lower() == chosen), each.fixes[0])
        splices += _narrowed(session.story, each.targets[0], fix)
    return Edit(tuple(splices), baseline=edits.baseline_for(session))


def take_all(session: Session, wordings: Mapping[Remark, int]) -> Edit:
    """As one edit. No two of the suggestions may share a sentence."""
    rehearsal = Session(
        Story(session.story.text), dict(session.drafts), dict(session.anchors), session.boundaries
    )
    # Last first, so that only a suggestion which reaches past another has to be carried.
    waiting = sorted(wordings.items(), key=lambda pair: pair[0].targets[-1])
    splices: list[Splice] = []
    while waiting:
        edit = take(rehearsal, *waiting.pop())
        rehearsal.apply(edit)
        for splice in edit.splices:
            splices.append(splice)
            for number, (remark, wording) in zip(count(len(waiting) - 1, -1), reversed(waiting)):
                if remark.targets[-1].end <= splice.old.start:
                    break
                waiting[number] = (remark.carried(splice) or remark, wording)
    drafts = {
        n: draft for n, draft in rehearsal.drafts.items() if draft is not session.drafts.get(n)
    }
    anchors = {number: rehearsal.anchors[number] for number in drafts}
    return Edit(tuple(splices), drafts, anchors, baseline=edits.baseline_for(session), shows=False)


def open_graph(
    session: Session, remark: Remark, wording: int = 0, keep: frozenset[Span] = frozenset()
) -> Edit:
    """`keep` is for a finding's sentences. A suggestion has its own marks."""
    if remark.suggestion is None:
        return edits.start_draft(session, remark.targets, choices=Choices(keep=keep))
    draft = replace(_draft_of(session, remark, wording), only_seen=True)
    return Edit(drafts={draft.id: draft}, anchors={draft.id: remark.targets})


def dismiss(session: Session, remark: Remark) -> Edit:
    return Edit(dismissed=session.dismissed | {remark.identity})


def kind_of_draft(remark: Remark) -> DraftKind:
    return DraftKind.FUSION if len(remark.targets) > 1 else DraftKind.SHORTENING


def _draft_of(session: Session, remark: Remark, wording: int) -> Draft:
    suggestion, kind = _check_in_place(session, remark), kind_of_draft(remark)
    options = tuple(Option(each, frozenset()) for each in suggestion.wordings)
    # It takes over from any draft that the editor has left open on the same sentences.
    number = edits.draft_at(session, remark.targets, kind)
    if number is None or session.drafts[number].accepted is not None:
        number = session.next_draft_id
    outcome = Outcome(suggestion.choices, options)
    return Draft(
        number, suggestion.sources, kind, suggestion.choices, outcome=outcome, picked=wording
    )


def _check_in_place(session: Session, remark: Remark) -> Suggestion:
    suggestion = remark.suggestion
    if suggestion is None or edits.sources_at(session, remark.targets) != suggestion.sources:
        raise CopyfuseError("The story has changed here, so this suggestion no longer applies.")
    return suggestion


def _worth(remark: Remark) -> float:
    if remark.suggestion:
        return remark.suggestion.score
    return -1 if remark.kind is RemarkKind.FINDING else -2
