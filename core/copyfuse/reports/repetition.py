"""Whether a sentence would tell the reader something that the story has told already."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache, partial

from copyfuse.editing.graph.vocabulary import SAYING, SUBJECTS
from copyfuse.language.novelty import chance_of_saying
from copyfuse.models.critic import Critic
from copyfuse.reports.figures import counts
from copyfuse.reports.terms import main_verb, subject_terms, term
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence, Word

MOSTLY = 0.5  # the overlap from which a sentence plainly repeats another

_SAME_SUBJECT = 0.4  # the most overlap that a subject makes on its own, however long its name
_WORTH_ASKING = 0.3
_MOST_ASKED = 2
_ENTAILED = 0.5
_QUOTED_RUN = 4
_MANY_WORDS = 3
_PERIODS = {"quarter", "half", "round", "period", "inning", "minute", "set"}
_TIMES = {"DATE", "TIME"}


@dataclass(frozen=True, eq=False)
class _Content:
    words: frozenset[str]  # all but names and times, which a story must repeat
    predicate: frozenset[str]  # those of them that are not in its subject
    heard: frozenset[str]  # all its words, and their synonyms
    claims: tuple[tuple[str, frozenset[str]], ...]  # each verb, with the words around it
    marks: frozenset[tuple[object, ...]]  # its figures and runs of quoted words
    point: str  # the main clause, without its speaker, times and asides
    point_words: frozenset[str]


class Repetition:
    def __init__(self, synonyms: Mapping[str, Set[str]], critic: Critic) -> None:
        self._synonyms, self._says = synonyms, partial(chance_of_saying, critic)
        self._contents: dict[str, _Content] = {}
        self._overlap = lru_cache(maxsize=1 << 16)(self._overlap_of)

    def overlap(self, told: Sentence, new: Sentence) -> float:
        """The share of the new sentence's words that were told; 1 if a claim or figure was."""
        return self._overlap(self._content(told), self._content(new))

    def is_paraphrased(self, new: Sentence, told: Sequence[Sentence]) -> bool:
        """Whether the main point of one sentence follows from the other, in whatever words.
        The model is slow, so it sees only the likeliest pairs."""
        pairs = [
            (
                len(claim.point_words & self._content(one).heard) / (len(claim.point_words) + 1),
                one.text,
                claim.point,
            )
            for old in told
            for one, claim in ((old, self._content(new)), (new, self._content(old)))
        ]
        return any(
            share >= _WORTH_ASKING and self._says(premise, point) >= _ENTAILED
            for share, premise, point in sorted(pairs, reverse=True)[:_MOST_ASKED]
        )

    def replaces(self, told: Sentence, new: Sentence) -> bool:
        """Whether it says all that the new sentence does, or the two make the same main point."""

        def says(premise: Sentence, claim: str) -> bool:
            return self._says(premise.text, claim) >= _ENTAILED

        return says(told, new.text) or (
            says(told, self._content(new).point) and says(new, self._content(told).point)
        )

    def _overlap_of(self, told: _Content, new: _Content) -> float:
        if told.marks & new.marks or self._claims_again(told, new) or self._claims_again(new, told):
            return 1.0
        # The story may have told the event with a noun: "damage to the church".
        for verb, around in new.claims:
            if verb in told.heard and len(around & told.heard) >= max(1, MOSTLY * len(around)):
                return 1.0
        share = len(new.words & told.heard) / (len(new.words) + 1)
        is_news = new.predicate and new.predicate.isdisjoint(told.heard)
        return min(share, _SAME_SUBJECT) if is_news else share

    def _claims_again(self, one: _Content, other: _Content) -> bool:
        return any(
            len(around & other.heard) >= min(_MANY_WORDS, MOSTLY * len(around))
            for verb, around in one.claims
            for their_verb, theirs in other.claims
            if around & theirs
            and (verb == their_verb or verb in self._synonyms.get(their_verb, ()))
        )

    def _content(self, sentence: Sentence) -> _Content:
        if sentence.text not in self._contents:
            said = [word for word in sentence.words if term(word)]
            verbs = [word for word in said if word.pos == "VERB" and word.lemma not in SAYING]
            words = frozenset(term(w) for w in said if w.pos != "PROPN" and w.entity not in _TIMES)
            point = _point(sentence)
            self._contents[sentence.text] = _Content(
                words,
                words - subject_terms(sentence),
                _terms(said).union(*(self._synonyms.get(word, ()) for word in words)),
                tuple((term(verb), _terms(list(_around(sentence, verb)))) for verb in verbs),
                frozenset(_marks(sentence)),
                " ".join(word.text for word in point) + ".",
                _terms(point),
            )
        return self._contents[sentence.text]


def _terms(words: Sequence[Word]) -> frozenset[str]:
    return frozenset(map(term, words)) - {""}


def _marks(sentence: Sentence) -> Iterator[tuple[object, ...]]:
    for count in counts(sentence):
        if count.unit != "age":  # a second age is cut, and the sentence kept
            yield count.value, count.unit
        if count.unit == "person":  # one toll, even if the reports give several
            yield count.unit, count.verb
    for word in sentence.words:  # "a second time", "her second appearance"
        if (
            word.entity == "ORDINAL"
            and word.norm != "first"
            and sentence.parent(word).lemma not in _PERIODS
        ):
            yield ("ordinal", word.norm)
    # Whatever else is said of it, a person dies once.
    death = next((word for word in sentence.words if word.norm == "died"), None)
    for word in sentence.words[: death.index] if death else ():
        if word.text.istitle() and (word.entity == "PERSON" or word.pos == "VERB"):
            yield word.norm, "died"
    for quotation in quotations(sentence):
        run = [w.norm for w in sentence.words[quotation.first : quotation.last] if not w.is_mark]
        yield from (tuple(run[n : n + _QUOTED_RUN]) for n in range(len(run) - _QUOTED_RUN + 1))


def _around(sentence: Sentence, verb: Word) -> Iterator[Word]:
    """The words of the verb's own clause, and the subject or noun that it shares."""
    yield from (word for word in sentence.phrase(verb) if _verb_of(sentence, word) is verb)
    holder = verb
    while not sentence.child(holder, *SUBJECTS) and holder is not sentence.root:
        holder = sentence.parent(holder)
        yield from sentence.children(holder, *SUBJECTS) or [holder]
    if verb.label == "relcl":
        yield sentence.parent(verb)


def _verb_of(sentence: Sentence, word: Word) -> Word | None:
    return next((above for above in sentence.ancestors(word) if above.pos == "VERB"), None)


def _point(sentence: Sentence) -> list[Word]:
    verb = main_verb(sentence)
    asides = {
        word.index
        for top in sentence.phrase(verb)
        if top is not verb and _is_aside(sentence, top, verb)
        for word in sentence.phrase(top)
    }
    return [word for word in sentence.phrase(verb) if word.index not in asides]


def _is_aside(sentence: Sentence, word: Word, verb: Word) -> bool:
    if word.label in {"relcl", "appos", "advcl", "parataxis", "npadvmod"}:
        return True
    if word.label in {"conj", "cc", "mark"}:
        return sentence.parent(word) is verb
    return word.label == "prep" and any(w.entity in _TIMES for w in sentence.children(word, "pobj"))
