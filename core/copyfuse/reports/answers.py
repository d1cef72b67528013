"""The denials, pleas and "no comment"s without which an allegation may not be printed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from copyfuse.editing.graph.vocabulary import DENIALS, NEGATIONS
from copyfuse.language.speakers import SAYING, nearest_subject
from copyfuse.language.terms import term
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.themes import Pool
from copyfuse.story.reading import StoryReading
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import SUBJECTS, Sentence, Word

_SAME_CLAIM = 0.4  # the similarity from which another report's sentence makes the same allegation
_MAY_DENY, _SURELY_A_REPLY = 0.05, 0.7
_NEAR = 4  # sentences
_REVERSALS = {"overturn", "quash"}
_VERDICTS = {"acquit", "acquittal", "exonerate", *_REVERSALS}
_PLAIN_WORDS = {"guilty", "comment", *_VERDICTS}
_JUDGMENTS = {"conviction", "verdict", "sentence", "finding", "charge", "indictment", "it"}


@dataclass(frozen=True, slots=True)
class Reply:
    excerpt: Excerpt
    party: frozenset[str]  # the names, or else the noun, of whoever answers; none for a pronoun
    is_outright: bool  # a denial in so many words, and not only the other side of the story
    is_a_verdict: bool
    is_plain: bool  # it is outright, or the critic is sure that it is a reply

    def stands_for(self, other: "Reply") -> bool:
        """One defendant's plea is not another's, and a plea is not an acquittal."""
        is_same_party = not (self.party and other.party) or bool(self.party & other.party)
        is_as_strong = self.is_outright >= other.is_outright
        return is_same_party and is_as_strong and self.is_a_verdict == other.is_a_verdict


Side = tuple[Reply, ...]  # one party's replies, the best first. Any that stands for that will do.


class Replies:
    def __init__(self, pool: Pool, readings: Mapping[str, StoryReading]) -> None:
        self._pool, self._readings = pool, readings
        self.replies: dict[Excerpt, Reply] = {}
        self._given: defaultdict[Excerpt, list[Reply]] = defaultdict(list)
        for name, report in pool.reports.items():
            reading = readings[name]
            for reply in (_reply(e, reading) for e in report if reading.is_a_reply(e.number)):
                if not reply.is_outright and reading.replying(reply.excerpt.number) < _MAY_DENY:
                    continue
                claims = _claims(reply, report, reading)
                if claims or reply.is_outright:
                    self.replies[reply.excerpt] = reply
                for claim in claims:
                    self._given[claim].append(reply)
        self.to = cache(self._to)

    def _to(self, excerpt: Excerpt, is_lead: bool = False) -> tuple[Side, ...]:
        """Whichever report gave them, and wherever it made the same allegation."""
        pool = self._pool
        same = [excerpt, *pool.neighbours(excerpt, _SAME_CLAIM)]
        found = [
            reply
            for claim in same
            if claim is excerpt or claim.report != excerpt.report
            for reply in self._given.get(claim, ())
            if (reply.is_outright or excerpt not in self.replies)
            and (claim is excerpt or not claim.number or _concerns(reply, excerpt))
        ]
        if is_lead:  # a report may be about nothing but the answer to another's news
            openings = (self.replies.get(report[0]) for report in pool.reports.values())
            found += [reply for reply in openings if reply and reply.is_outright]
        sides: list[list[Reply]] = []
        for reply in sorted(dict.fromkeys(found), key=self._rank):
            if side := next((side for side in sides if side[0].stands_for(reply)), None):
                side += [reply] if reply.stands_for(side[0]) else []
            elif reply.is_outright or not sides:
                sides.append([reply])
            elif reply.is_plain and not sides[0][0].is_outright:
                sides[0].append(reply)  # anyone's defence will do
        if sides and not sides[0][0].is_outright and sides[0][0].is_plain:
            own = (r for r in self.replies.values() if r.is_plain and r.party & excerpt.terms)
            sides[0] += (reply for reply in sorted(own, key=self._rank) if reply not in sides[0])
        return tuple(map(tuple, sides))

    def _rank(self, reply: Reply) -> tuple[bool, bool, float]:
        excerpt = reply.excerpt
        news = self._readings[excerpt.report].news(excerpt.number)
        return (
            not reply.is_outright,
            not (reply.is_plain and reply.party),
            excerpt.number / 10 - news,
        )

    def is_heard(self, side: Side, told: Iterable[Excerpt]) -> bool:
        return any(
            reply in side or (bool(reply.party & side[0].party) and reply.stands_for(side[0]))
            for excerpt in told
            if (reply := self.replies.get(excerpt))
        )


def _reply(excerpt: Excerpt, reading: StoryReading) -> Reply:
    sentence = excerpt.sentence
    chance = reading.replying(excerpt.number)
    # A visa can be denied too. No plea, verdict or "no comment" is mistaken so.
    denials = [w for w in _denials(sentence) if chance >= _MAY_DENY or w.lemma in _PLAIN_WORDS]
    subject = nearest_subject(sentence, denials[0] if denials else sentence.root)
    party = _names(subject) or {term(word) for word in subject if word.label in SUBJECTS} - {""}
    is_a_verdict = any(
        word.lemma in _VERDICTS or (word.norm == "guilty" and sentence.parent(word).lemma == "find")
        for word in denials
    )
    is_plain = bool(denials) or chance >= _SURELY_A_REPLY
    return Reply(excerpt, frozenset(party), bool(denials), is_a_verdict, is_plain)


def _denials(sentence: Sentence) -> Iterator[Word]:
    """In the reporter's words. "A disputed border" and "a pay dispute" deny nothing."""
    quoted = quoted_words(sentence)
    for word in sentence.words:
        is_said = word.pos != "NOUN" and word.label != "amod" and not sentence.child(word, "neg")
        before = sentence.norm_at(word.index - 1)
        if word.index not in quoted and (
            (word.lemma in DENIALS and is_said and _is_of_a_charge(sentence, word))
            or word.lemma in {"denial", "acquittal"}
            or (before, word.norm) == ("not", "guilty")
            or (word.norm == "comment" and before in {"for", "to", "not", "no"})
        ):
            yield word


def _is_of_a_charge(sentence: Sentence, verb: Word) -> bool:
    """Laws and lorries are overturned too."""
    objects = {word.lemma for word in sentence.children(verb, "dobj", "nsubjpass")}
    return verb.lemma not in _REVERSALS or bool(objects & _JUDGMENTS)


def _names(words: Iterable[Word]) -> set[str]:
    return {term(word) for word in words if word.pos == "PROPN"} - {""}


def _claims(reply: Reply, report: Excerpts, reading: StoryReading) -> list[Excerpt]:
    """The reading errs on the safe side. An answer comes from someone whom the claim concerns."""
    own = reply.excerpt
    tied = [report[number] for number in sorted(reading.answers(own.number))]
    if not reply.is_outright:
        return [claim for claim in tied if reply.is_plain or _is_the_other_side(reply, claim)]
    claims = [claim for claim in tied if reply.party & claim.terms]
    naming = [earlier for earlier in report[: own.number] if reply.party & earlier.terms]
    if not claims:
        claims = naming[-1:] if reply.party & _names(own.sentence.words) and naming else tied
    grounds = (report[n] for n in sorted(reading.leans_on(own.number)) if n < own.number)
    return list(dict.fromkeys([*claims, *grounds]))


def _concerns(reply: Reply, claim: Excerpt) -> bool:
    """Unless it comes from someone with a name that the claim does not have."""
    names = reply.party & _names(reply.excerpt.sentence.words)
    return not names or bool(names & _names(claim.sentence.words))


def _is_the_other_side(reply: Reply, claim: Excerpt) -> bool:
    ours, theirs = reply.excerpt.sentence, claim.sentence
    is_negative = any(word.norm in NEGATIONS or word.lemma in NEGATIONS for word in ours.words)
    speaker = nearest_subject(theirs, theirs.root) if theirs.root.lemma in SAYING else []
    if reply.party & set(map(term, speaker)):
        return False  # the same voice goes on
    is_speech = ours.root.lemma in SAYING or ours.child(ours.root, "ccomp") is not None
    if _concerns(reply, claim) and (not reply.party or reply.party & claim.terms):
        is_near = abs(reply.excerpt.number - claim.number) <= _NEAR
        return is_negative or (is_speech and is_near)
    people = _names(word for word in theirs.words if word.names_a_person)
    return is_speech and is_negative and bool(people & reply.excerpt.terms)
