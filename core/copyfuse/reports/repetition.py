"""Whether a sentence would tell the reader something that the story has told already."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.graph.vocabulary import SAYING
from copyfuse.models.entailment import EntailmentModel
from copyfuse.reports.figures import counts
from copyfuse.reports.merging import main_verb
from copyfuse.reports.terms import mean_the_same, term
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence, Word

_MOSTLY = 0.5  # of a sentence's common words
_WORTH_ASKING = 0.25
_MOST_ASKED = 3
_ENTAILED = 0.5
_QUOTED_RUN = 4
_TIMES = {"DATE", "TIME"}


@dataclass(frozen=True, slots=True)
class _Content:
    words: frozenset[str]  # all but names and times, which a story must repeat
    everything: frozenset[str]
    claims: tuple[tuple[str, frozenset[str]], ...]  # each verb, with the words around it
    figures: frozenset[tuple[object, ...]]
    quoted: frozenset[tuple[str, ...]]


@lru_cache(maxsize=4096)
def _content(sentence: Sentence) -> _Content:
    said = [word for word in sentence.words if term(word)]
    verbs = [word for word in said if word.pos == "VERB" and word.lemma not in SAYING]
    figures: set[tuple[object, ...]] = set()
    for count in counts(sentence):
        if count.unit != "age":  # a second age is cut, and the sentence kept
            figures.add((count.value, count.unit))
        if count.unit == "person":
            figures.add((count.unit, count.verb))
    quoted = set()
    for quotation in quotations(sentence):
        run = [w.norm for w in sentence.words[quotation.first : quotation.last] if not w.is_mark]
        quoted |= {tuple(run[n : n + _QUOTED_RUN]) for n in range(len(run) - _QUOTED_RUN + 1)}
    return _Content(
        frozenset(term(w) for w in said if w.pos != "PROPN" and w.entity not in _TIMES),
        frozenset(map(term, said)),
        tuple((term(verb), frozenset(map(term, _around(sentence, verb))) - {""}) for verb in verbs),
        frozenset(figures),
        frozenset(quoted),
    )


def _around(sentence: Sentence, verb: Word) -> Iterator[Word]:
    """The words of the verb's own clause, and the subject or noun that it shares."""
    yield from (word for word in sentence.phrase(verb) if _verb_of(sentence, word) is verb)
    holder = verb
    while not sentence.child(holder, "nsubj", "nsubjpass") and holder is not sentence.root:
        holder = sentence.parent(holder)
        yield from sentence.children(holder, "nsubj", "nsubjpass") or [holder]
    if verb.label == "relcl":
        yield sentence.parent(verb)


def _verb_of(sentence: Sentence, word: Word) -> Word | None:
    return next((above for above in sentence.ancestors(word) if above.pos == "VERB"), None)


def _says(told: _Content, word: str) -> bool:
    return word in told.everything or any(mean_the_same(word, other) for other in told.words)


@lru_cache(maxsize=1 << 15)
def _overlap(told: _Content, new: _Content) -> float:
    if told.figures & new.figures or told.quoted & new.quoted:
        return 1.0
    for one, other in ((told, new), (new, told)):
        for verb, around in one.claims:
            shared = sum(_says(other, word) for word in around)
            is_told = any(mean_the_same(verb, v) and around & theirs for v, theirs in other.claims)
            if is_told and (shared >= 3 or shared >= 0.5 * len(around)):
                return 1.0
            # The other sentence may tell the event with a noun: "damage to the church".
            if one is new and _says(other, verb) and shared >= max(1, 0.5 * len(around)):
                return 1.0
    return sum(_says(told, word) for word in new.words) / (len(new.words) + 1)


def overlap(told: Sentence, new: Sentence) -> float:
    """The share of the new sentence's words that were told; 1 if a claim or figure was."""
    return _overlap(_content(told), _content(new))


def plainly_repeats(share: float) -> bool:
    return share >= _MOSTLY


def is_paraphrased(new: Sentence, told: Sequence[Sentence], model: EntailmentModel) -> bool:
    """Whether the main point of one of the sentences follows from the other, in whatever words.
    The model is slow, so it sees only the likeliest pairs."""
    pairs = [(one, other) for old in told for one, other in ((old, new), (new, old))]
    shares = [_share_of_point(premise, claim) for premise, claim in pairs]
    likeliest = sorted(zip(shares, pairs, strict=True), key=lambda pair: -pair[0])[:_MOST_ASKED]
    return any(
        model.judge(premise.text, " ".join(w.text for w in _point(claim)) + ".").entails
        >= _ENTAILED
        for share, (premise, claim) in likeliest
        if share >= _WORTH_ASKING
    )


def _share_of_point(premise: Sentence, claim: Sentence) -> float:
    point = {term(word) for word in _point(claim)} - {""}
    return sum(_says(_content(premise), word) for word in point) / (len(point) + 1)


@lru_cache(maxsize=1024)
def _point(sentence: Sentence) -> tuple[Word, ...]:
    """The main clause, without its speaker, times and asides."""
    verb = main_verb(sentence)
    asides = {
        word
        for top in sentence.phrase(verb)
        if top is not verb and _is_aside(sentence, top, verb)
        for word in sentence.phrase(top)
    }
    return tuple(word for word in sentence.phrase(verb) if word not in asides)


def _is_aside(sentence: Sentence, word: Word, verb: Word) -> bool:
    if word.label in {"relcl", "appos", "advcl", "parataxis", "npadvmod"}:
        return True
    if word.label in {"conj", "cc", "mark"}:
        return sentence.parent(word) is verb
    return word.label == "prep" and any(w.entity in _TIMES for w in sentence.children(word, "pobj"))
