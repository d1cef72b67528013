"""Give the sentences of a story the details that other reports' sentences of their themes have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from copyfuse.language.likeness import sense
from copyfuse.language.terms import term, terms
from copyfuse.reports.admitting import Gate, Story
from copyfuse.reports.comparison import compare
from copyfuse.reports.context import Pick
from copyfuse.reports.details import Detail, details
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.grafting import chance_of_printing
from copyfuse.reports.merging import denies_and_hedges, first_impression, promise
from copyfuse.reports.telling import as_written
from copyfuse.reports.themes import Cluster, Pool
from copyfuse.text.sentence import Word
from copyfuse.text.wording import count_words

_MOST_IN_COMMON = 3  # sentences
_READ_FOR_A_TRY = 2
_TRIES_FOR_A_SENTENCE = 2
_SAME_EVENT = 0.35  # in similarity
_LONGEST, _ALWAYS_FITS = 42, 4  # words in a sentence, and in a detail
_NAMED = {"PERSON", "ORG"}
_DONORS = 30  # sentences that are searched for details, the most alike
_A_DETAIL = 2  # words of news
_A_SLIGHT_FAULT = 0.2
# Each try takes a second, so a story has only so many: these, and one for each so many words.
_TRIES, _WORDS_FOR_A_TRY = 5, 250
_GRAFTS, _WORDS_FOR_A_GRAFT, _READ_FOR_A_GRAFT = 2, 200, 8
_GAIN_OF_A_FACT = 0.04
_RELATED = 0.12  # in similarity
_TOLD_ELSEWHERE = 0.5  # of the words that a fusion adds


def partners(pool: Pool, theme: Cluster, main: Excerpt) -> list[Excerpt]:
    """The sentences of other reports to fuse `main` with, the most alike first."""
    others = [member for member in theme.members if member.report != main.report]
    return sorted(others, key=lambda other: -pool.alike(main, other))


class Fuser:
    def __init__(self, gate: Gate) -> None:
        self._gate, self._material = gate, gate.material
        self._tries = _TRIES + gate.settings.max_words // _WORDS_FOR_A_TRY
        self._grafts = _GRAFTS + gate.settings.max_words // _WORDS_FOR_A_GRAFT
        self._tried: list[tuple[Excerpt, Excerpt]] = []

    def fused(self, story: Story, picks: Sequence[Pick]) -> Story:
        """With a fusion in place of each of `picks` that has one fit to print, if there is room."""
        gate = self._gate
        for pick, partner in self._promising(story, picks):
            tried = sum(main is pick.main for main, _ in self._tried)
            if pick not in story or self._tries <= 0 or tried >= _TRIES_FOR_A_SENTENCE:
                continue
            gate.check_cancel()
            if gate.bar(story, partner) or not partner.terms - _said(story):
                continue
            self._tries -= 1
            self._tried.append((pick.main, partner))
            story = self._retold(story, pick, partner)
        return story

    def with_details(self, story: Story) -> Story:
        """With a phrase from another report in each sentence that can take one."""
        gate = self._gate
        for pick, donor, detail in self._trusted(story):
            if self._grafts <= 0 or pick not in story or not self._is_news(story, donor, detail):
                continue
            gate.check_cancel()
            if telling := gate.teller.grafted(pick.main, donor, detail):
                longer = gate.retold(story, pick, replace(pick, telling=telling))
                self._grafts -= longer is not story
                story = longer
        return story

    def _trusted(self, story: Story) -> list[tuple[Pick, Excerpt, Detail]]:
        """The critic reads the grafts that look best, and the best of those come first."""
        gate = self._gate
        room = gate.settings.max_words - sum(line.words for line in gate.layout.lines(story))
        offers = [
            (pick, donor, detail)
            for pick in story * (self._grafts > 0)
            for donor, detail in self._offers(story, pick)
            if len(detail.words) <= room and self._is_news(story, donor, detail)
        ]
        offers.sort(key=lambda offer: -self._worth(*offer))
        chances = {}
        for pick, donor, detail in offers[: _READ_FOR_A_GRAFT * self._grafts]:
            gate.check_cancel()
            chance = chance_of_printing(
                self._material.critic, pick.main.sentence, donor.sentence, detail
            )
            if chance and not gate.bar(story, donor):
                chances[pick, donor, detail] = chance + _GAIN_OF_A_FACT * min(3, len(detail.terms))
        return sorted(chances, key=lambda offer: -chances[offer])

    def _offers(self, story: Story, pick: Pick) -> Iterator[tuple[Excerpt, Detail]]:
        main, material = pick.main, self._material
        if not pick.telling.is_as_written or pick.theme.group.sources or self._is_a_denial(main):
            return
        room = max(_ALWAYS_FITS, _LONGEST - count_words(main.sentence.text))
        lines = self._gate.layout.lines(story)
        before = [line.pick for line in takewhile(lambda line: line.pick is not pick, lines)]
        met = {word.norm for other in before for word in other.telling.sentence.words}
        names = {term(word) for word in main.sentence.words if word.entity in _NAMED}
        namesakes = [other for other in material.pool.excerpts if names & other.terms][:_DONORS]
        for donor in dict.fromkeys((*material.pool.nearest(main, _DONORS), *namesakes)):
            self._gate.check_cancel()
            if donor.report == main.report or self._gate.theme_of[donor].group.wanted is False:
                continue
            is_as_sure = denies_and_hedges(main.sentence) == denies_and_hedges(donor.sentence)
            likeness = material.pool.alike(main, donor)
            for detail in details(main.sentence, donor.sentence):
                # A description belongs where the reader first meets the name. A clause need not.
                fits = detail.host.norm not in met or detail.words[0].tag in {"WP", "WDT", "CD"}
                if not detail.is_of_a_name:
                    is_an_event = detail.host.pos in {"VERB", "AUX"}
                    fits = (
                        is_as_sure and likeness >= _SAME_EVENT
                        if is_an_event
                        else likeness >= _RELATED
                    )
                is_one = self._person(main, detail.host) == self._person(donor, detail.twin)
                if fits and is_one and detail.terms and len(detail.words) <= room:
                    yield donor, detail

    def _person(self, excerpt: Excerpt, word: Word) -> object:
        """Whom the word names, if anyone. A surname that two people share matches nothing."""
        cast = self._material.cast
        naming = next((naming for naming in cast.namings(excerpt) if word in naming.name), None)
        return naming and (cast.person(naming) or naming)

    def _is_news(self, story: Story, donor: Excerpt, detail: Detail) -> bool:
        """The story lacks it, and it needs nothing else that the story lacks."""
        said = set(map(sense, _said(story)))
        new = {t for t in detail.terms if sense(t) not in said}
        standing = self._material.standing(donor)
        if len(new) <= len(detail.terms) / 2 or not standing.is_printable:
            return False
        is_told = any(donor in pick.telling.origins for pick in story)
        is_claimed = self._is_a_denial(donor) or any(
            not self._material.answers.is_heard(side, [pick.main for pick in story])
            for side in self._material.answers.to(donor)
        )
        return not (is_told or is_claimed or new & (standing.needs | standing.assumes))

    def _worth(self, pick: Pick, donor: Excerpt, detail: Detail) -> float:
        borne_out = fmean(self._material.pool.spread[term] for term in sorted(detail.terms))
        return borne_out + self._material.pool.alike(pick.main, donor) - len(detail.words) / 40

    def _is_a_denial(self, excerpt: Excerpt) -> bool:
        """It is printed in its reporter's own words."""
        reply = self._material.answers.replies.get(excerpt)
        return reply is not None and reply.is_outright

    def in_common(self, story: Story, pick: Pick) -> Story:
        """With `pick` cut down to what other reports say too."""
        at = story.index(pick)
        for partner in list(self._ready(story, pick))[:_MOST_IN_COMMON]:
            reports = [source.report for source in story[at].telling.sources]
            if partner.report not in reports and len(reports) < _MOST_IN_COMMON:
                self._gate.check_cancel()
                story = self._retold(story, story[at], partner)
        return story

    def _retold(self, story: Story, pick: Pick, partner: Excerpt) -> Story:
        gate = self._gate
        telling = gate.teller.merged((*pick.telling.sources, partner), gate.settings.mode)
        if telling is None:
            return story
        added = set(terms(telling.sentence)) - set(terms(pick.telling.sentence))
        if len(added & _said(story)) > _TOLD_ELSEWHERE * len(added):
            return story
        return gate.retold(story, pick, replace(pick, telling=telling))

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
            self._gate.check_cancel()
            promises[pick, partner] = promise(self._material.critic, pick.main, partner)
        return sorted(filter(promises.get, promises), key=lambda pair: -promises[pair])

    def _ready(self, story: Story, pick: Pick) -> Iterator[Excerpt]:
        if not pick.telling.is_as_written or pick.theme.group.sources:
            return
        told = {source for other in story for source in other.telling.sources}
        if self._can_fuse(pick.main):
            pool = self._material.pool
            near = (o for o in pool.neighbours(pick.main, _SAME_EVENT) if self._is_free(story, o))
            for other in dict.fromkeys((*partners(pool, pick.theme, pick.main), *near)):
                if other not in told and other.report != pick.main.report and self._can_fuse(other):
                    yield other

    def _is_free(self, story: Story, excerpt: Excerpt) -> bool:
        """Its own theme is neither told nor dropped."""
        theme = self._gate.theme_of[excerpt]
        return theme.group.wanted is not False and all(pick.theme is not theme for pick in story)

    def _can_fuse(self, excerpt: Excerpt) -> bool:
        standing = self._material.standing(excerpt)
        is_tied = standing.leans or standing.announces or standing.pronouns or standing.opener
        cast = self._material.cast
        is_clear = all(map(cast.person, cast.namings(excerpt)))  # no surname that two people share
        return standing.is_printable and is_clear and not (is_tied or self._is_a_denial(excerpt))


def _said(story: Story) -> set[str]:
    return {each for pick in story for each in terms(pick.telling.sentence)}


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
        gate.check_cancel()
        read = compare(material.critic, pick.main.sentence, other.sentence)
        if len(read.other.new) < _A_DETAIL or gate.bar(story, other):
            continue
        changed = gate.retold(story, pick, replace(pick, telling=as_written(other)))
        if changed is story or gate.repetition(rest, other).repeated:
            continue
        if not read.one.new:
            return changed
        if read.other.shared and gate.admit(story, other) is ThemeStatus.REPEATS:
            longer = gate.admit(changed, pick.main)
            return story if isinstance(longer, ThemeStatus) else longer
    return story
