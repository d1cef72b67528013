"""Give a sentence of the story the details that other reports' sentences of its theme have."""

from collections.abc import Iterator
from dataclasses import replace

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.admitting import Gate, Story
from copyfuse.reports.context import Pick
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.merging import promise
from copyfuse.reports.themes import Cluster, Pool

_PARTNERS_READ = 4  # of a large theme, the most alike
_PARTNERS_TRIED = 2
_MOST_FUSED = 3
# Each try takes a second, so a story has only so many: these, and one for each so many words.
_TRIES, _WORDS_FOR_A_TRY = 4, 100


def partners(pool: Pool, theme: Cluster, main: Excerpt) -> list[Excerpt]:
    """The sentences of other reports to fuse `main` with, the most alike first."""
    others = [member for member in theme.members if member.report != main.report]
    return sorted(others, key=lambda other: -pool.alike(main, other))


class Fuser:
    def __init__(self, gate: Gate) -> None:
        self._gate, self._material = gate, gate.material
        self._tries = _TRIES + gate.settings.max_words // _WORDS_FOR_A_TRY

    def fused(self, story: Story, pick: Pick) -> Story:
        """The story with a fusion in place of `pick`, if one is fit to print and there is room."""
        gate, mode = self._gate, self._gate.settings.mode
        if pick.telling.choices.wishes or pick.theme.group.sources or not self._can_fuse(pick.main):
            return story
        rest = tuple(other for other in story if other is not pick)
        for partner in list(self._promising(rest, pick))[:_PARTNERS_TRIED]:
            sources = (*pick.telling.sources, partner)
            is_new = len({source.report for source in sources}) == len(sources) <= _MOST_FUSED
            # Only the cut to common facts is worth the wait for three.
            if not is_new or (mode is Mode.EVERYTHING and (len(sources) > 2 or self._tries <= 0)):
                continue
            gate.pulse()
            self._tries -= 1
            if telling := gate.teller.merged(sources, mode):
                fusion = replace(pick, telling=telling)
                changed = tuple(fusion if other is pick else other for other in story)
                if not gate.fault(story, changed) and not any(gate.owed(changed, fusion)):
                    story, pick = changed, fusion
        return story

    def _promising(self, rest: Story, pick: Pick) -> Iterator[Excerpt]:
        gate, main = self._gate, pick.main
        is_common = gate.settings.mode is Mode.COMMON
        if self._tries <= 0 and not is_common:
            return
        told = {source for other in rest for source in other.telling.sources}
        ready = [
            other
            for other in partners(self._material.pool, pick.theme, main)
            if other not in told
            and self._can_fuse(other)
            and (pick.is_lead or not any(gate.layout.context.lacking(other, rest)))
        ]
        promises = {}
        for other in ready[:_PARTNERS_READ]:
            gate.pulse()
            promises[other] = is_common or promise(
                self._material.critic, main.sentence, other.sentence
            )
        for other in sorted(filter(promises.get, promises), key=lambda other: -promises[other]):
            if is_common or not (
                gate.bar((pick, *rest), other)
                or gate.repetition(rest, other, other.sentence).repeated
            ):
                yield other

    def _can_fuse(self, excerpt: Excerpt) -> bool:
        """An answer is printed in its reporter's own words."""
        standing = self._material.standing(excerpt)
        is_tied = standing.leans or standing.announces or standing.pronouns or standing.opener
        return (
            standing.is_printable and not is_tied and excerpt not in self._material.answers.replies
        )
