"""Give the sentences of a story the details that other reports' sentences of their themes have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.admitting import Gate, Story
from copyfuse.reports.comparison import compare
from copyfuse.reports.context import Pick
from copyfuse.reports.draft import Status
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.merging import first_impression, promise
from copyfuse.reports.telling import as_written
from copyfuse.reports.themes import Cluster, Pool
from copyfuse.text.wording import count_words

_MOST_IN_COMMON = 3  # sentences
_READ_FOR_A_TRY = 2
_TRIES_FOR_A_SENTENCE = 3
_A_DETAIL = 2  # words of news
_A_SLIGHT_FAULT = 0.2
# Each try takes a second, so a story has only so many: these, and one for each so many words.
_TRIES, _WORDS_FOR_A_TRY = 6, 250


def partners(pool: Pool, theme: Cluster, main: Excerpt) -> list[Excerpt]:
    """The sentences of other reports to fuse `main` with, the most alike first."""
    others = [member for member in theme.members if member.report != main.report]
    return sorted(others, key=lambda other: -pool.alike(main, other))


class Fuser:
    def __init__(self, gate: Gate) -> None:
        self._gate, self._material = gate, gate.material
        self._tries = _TRIES + gate.settings.max_words // _WORDS_FOR_A_TRY
        self._tried: list[tuple[Excerpt, Excerpt]] = []

    def fused(self, story: Story, picks: Sequence[Pick]) -> Story:
        """With a fusion in place of each of `picks` that has one fit to print, if there is room."""
        gate = self._gate
        for pick, partner in self._promising(story, picks):
            tried = sum(main is pick.main for main, _ in self._tried)
            if pick not in story or self._tries <= 0 or tried >= _TRIES_FOR_A_SENTENCE:
                continue
            gate.pulse()
            rest = tuple(other for other in story if other is not pick)
            if gate.bar(story, partner) or gate.repetition(rest, partner).repeated:
                continue
            self._tries -= 1
            self._tried.append((pick.main, partner))
            story = self._retold(story, pick, partner)
        return story

    def in_common(self, story: Story, pick: Pick) -> Story:
        """With `pick` cut down to what other reports say too."""
        at = story.index(pick)
        for partner in list(self._ready(story, pick))[:_MOST_IN_COMMON]:
            reports = [source.report for source in story[at].telling.sources]
            if partner.report not in reports and len(reports) < _MOST_IN_COMMON:
                self._gate.pulse()
                story = self._retold(story, story[at], partner)
        return story

    def _retold(self, story: Story, pick: Pick, partner: Excerpt) -> Story:
        gate = self._gate
        telling = gate.teller.merged((*pick.telling.sources, partner), gate.settings.mode)
        return gate.retold(story, pick, replace(pick, telling=telling)) if telling else story

    def _promising(self, story: Story, picks: Sequence[Pick]) -> list[tuple[Pick, Excerpt]]:
        """The critic reads the pairs that look best, and the best of those come first."""
        looks = {
            (pick, partner): first_impression(pick.main, partner)
            for pick in picks
            for partner in self._ready(story, pick)
            if (pick.main, partner) not in self._tried
        }
        likely = sorted(filter(looks.get, looks), key=lambda pair: -looks[pair])
        promises = {}
        for pick, partner in likely[: _READ_FOR_A_TRY * self._tries]:
            self._gate.pulse()
            promises[pick, partner] = promise(self._material.critic, pick.main, partner)
        return sorted(filter(promises.get, promises), key=lambda pair: -promises[pair])

    def _ready(self, story: Story, pick: Pick) -> Iterator[Excerpt]:
        if not pick.telling.is_as_written or pick.theme.group.sources:
            return
        told = {source for other in story for source in other.telling.sources}
        if self._can_fuse(pick.main):
            for other in partners(self._material.pool, pick.theme, pick.main):
                if other not in told and self._can_fuse(other):
                    yield other

    def _can_fuse(self, excerpt: Excerpt) -> bool:
        """A denial is printed in its reporter's own words."""
        standing, reply = self._material.standing(excerpt), self._material.answers.replies.get(excerpt)
        is_tied = standing.leans or standing.announces or standing.pronouns
        return standing.is_printable and not is_tied and not (reply and reply.is_outright)


def fuller(gate: Gate, story: Story, pick: Pick) -> Story:
    """With another report's telling in place of `pick`, if that says all that `pick` does and more.

    Or what it lacks may follow in a further sentence, where the other way round it could not.
    """
    if not pick.telling.is_as_written or pick.theme.group.sources:
        return story
    told = {source for other in story for source in other.telling.sources}
    rest, material = tuple(other for other in story if other is not pick), gate.material
    said = frozenset[str]().union(*(source.terms for source in told))
    room = gate.settings.max_words - sum(count_words(p.telling.sentence.text) for p in rest)
    others = [
        other
        for other in partners(material.pool, pick.theme, pick.main)
        if other not in told
        and len(other.terms - said) >= _A_DETAIL
        and count_words(other.sentence.text) <= room
        and material.standing(other).cost <= material.standing(pick.main).cost + _A_SLIGHT_FAULT
    ]
    for other in others[:1]:
        gate.pulse()
        read = compare(material.critic, pick.main.sentence, other.sentence)
        if len(read.other.new) < _A_DETAIL or gate.bar(story, other):
            continue
        changed = gate.retold(story, pick, replace(pick, telling=as_written(other)))
        if changed is story or gate.repetition(rest, other).repeated:
            continue
        if not read.one.new:
            return changed
        if read.other.shared and gate.admit(story, other) is Status.REPEATS:
            longer = gate.admit(changed, pick.main)
            return story if isinstance(longer, Status) else longer
    return story
