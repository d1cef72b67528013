"""Which words of a sentence would tell the reader something that the story has told already."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.language.likeness import sense
from copyfuse.language.speakers import SAYING, main_verb, subject_phrase
from copyfuse.language.terms import term
from copyfuse.models.critic import Critic
from copyfuse.reports.comparison import compare
from copyfuse.reports.figures import counts
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import AUXILIARIES, DATE_ENTITIES, Sentence, Word

# The share of its words from which something has been told: by all the sentences, by one, and by
# one that tells the same news.
_MOSTLY, _HALF, _SOME = 0.65, 0.5, 0.3
_SURELY_SAID = 0.25  # the chance that a word is new
_A_REMINDER = 2  # words of news: "after the ferry sank" only says which event is meant
_QUOTED_RUN = 4


@dataclass(frozen=True, slots=True)
class Repetition:
    repeated: frozenset[Word]  # these would have to go
    fresh: frozenset[Word]  # these the story lacks


@dataclass(frozen=True, slots=True)
class Told:
    """A sentence of the story, from another report, that a new one may repeat."""

    sentence: Sentence
    is_close: bool  # enough for the critic to read the two for paraphrases
    is_retold: bool  # the new one is another report's way to tell the same news


def repetition(
    critic: Critic, new: Sentence, nearest: Sequence[Told], story: Sequence[Sentence]
) -> Repetition:
    """It is compared with the `nearest`. Figures and quotations are sought in all the `story`."""
    words = frozenset(word for word in new.words if term(word))
    said = words - set(subject_phrase(new, main_verb(new)))
    told: set[Word] = set()
    repeated = set(_marked_again(new, story))
    for old in nearest:
        if are_about_different_people(old.sentence, new):
            continue
        shared = _shared(critic, old, new)
        told |= shared
        repeated.update(_clauses_again(new, shared))
        repeated.update(_events_again(new, old.sentence))
        share = _SOME if old.is_retold else _HALF
        is_more_than_a_topic = main_verb(new) in shared or len(said & shared) > 1
        if is_more_than_a_topic and _is_mostly_among(said, shared, share):
            repeated |= shared
        if main_verb(new) in repeated and len(words - told) <= _A_REMINDER:
            break
    if _is_mostly_among(said, told, _MOSTLY):
        repeated |= told
    return Repetition(frozenset(repeated), words - told - repeated)


def _shared(critic: Critic, old: Told, new: Sentence) -> frozenset[Word]:
    """The critic takes most verbs with one subject for paraphrases, so more must match."""
    theirs = {sense(term(word)) for word in old.sentence.words} - {""}
    same = frozenset(word for word in new.words if sense(term(word)) in theirs)
    if not old.is_close:
        return same
    newness = compare(critic, old.sentence, new).other.newness
    read = same | {word for word, chance in newness.items() if chance < _SURELY_SAID}
    return read if len(read - set(subject_phrase(new, main_verb(new)))) > 1 else same


def are_about_different_people(one: Sentence, other: Sentence) -> bool:
    """ "Lee pleaded not guilty" does not repeat "Holm pleaded not guilty"."""

    def people(sentence: Sentence) -> set[str]:
        subject = subject_phrase(sentence, main_verb(sentence))
        return {word.norm for word in subject if word.names_a_person and word.pos == "PROPN"}

    ours, theirs = people(one), people(other)
    strangers = ours.isdisjoint(w.norm for w in other.words) and theirs.isdisjoint(
        w.norm for w in one.words
    )
    return bool(ours and theirs) and strangers


def _clauses_again(sentence: Sentence, told: Set[Word]) -> Iterator[Word]:
    for verb in filter(_heads_a_clause, sentence.words):
        if verb.lemma in SAYING and sentence.child(verb, "ccomp"):
            continue
        subject = set(subject_phrase(sentence, verb))
        own = {w for w in sentence.phrase(verb) if term(w) and _verb_of(sentence, w) is verb}
        said = own - subject
        is_main = verb in (sentence.root, main_verb(sentence)) or verb.label in {"conj", "ccomp"}
        if not is_main and len(said) <= _A_REMINDER:
            continue
        # "Sank in a storm on the way home" still says again that it sank.
        core = {
            w for w in said if w is verb or (sentence.parent(w) is verb and w.label != "npadvmod")
        }
        is_same_event = is_main and verb in core and core <= told and own & subject <= told
        if is_same_event or (
            _is_mostly_among(said, told, _MOSTLY) and (verb in told or not term(verb))
        ):
            yield from (said & told) | {verb}


def _events_again(new: Sentence, old: Sentence) -> Iterator[Word]:
    """Of two reports, "residents were evacuated" and "people were evacuated" are one event."""
    theirs = {sense(term(word)) for word in old.words} - {""}
    verbs = {sense(term(word)) for word in old.words if word.pos in {"VERB", "ADJ"}} - {""}
    for verb in filter(_heads_a_clause, new.words):
        if sense(term(verb)) not in verbs or verb.lemma in SAYING or verb.label == "acl":
            continue
        telling = [w for w in subject_phrase(new, verb) if w.pos in {"PROPN", "NUM"}]
        telling += filter(term, new.children(verb, "dobj", "xcomp", "ccomp", "acomp"))
        is_a_reminder = verb.label in {"advcl", "relcl", "pcomp"}
        if not is_a_reminder and all(sense(term(word)) in theirs for word in telling):
            yield verb


def _is_mostly_among(words: Set[Word], told: Set[Word], share: float) -> bool:
    """Names and times aside, which a story has to repeat."""
    plain = {w for w in words if w.pos != "PROPN" and w.entity not in DATE_ENTITIES} or words
    return bool(plain) and len(plain & told) >= share * len(plain)


def _heads_a_clause(word: Word) -> bool:
    return word.pos in {"VERB", "AUX"} and word.label not in {*AUXILIARIES, "amod", "compound"}


def _verb_of(sentence: Sentence, word: Word) -> Word | None:
    return next(filter(_heads_a_clause, (word, *sentence.ancestors(word))), None)


def _marked_again(new: Sentence, story: Sequence[Sentence]) -> Iterator[Word]:
    for old in story:
        if not are_about_different_people(old, new):
            theirs = _marks(old)
            yield from (word for mark, word in _marks(new).items() if mark in theirs)


@lru_cache(maxsize=4096)
def _marks(sentence: Sentence) -> dict[tuple[object, ...], Word]:
    """Its figures and runs of quoted words, each with a word by which to find it."""
    marks: dict[tuple[object, ...], Word] = {}
    for count in counts(sentence):
        if count.unit != "age":  # a second age is cut, and the sentence kept
            marks[count.value, count.unit] = count.first
        if count.unit == "person":  # one toll, even if the reports give several
            marks[count.unit, count.verb] = count.first
    for quotation in quotations(sentence):
        run = [w for w in sentence.words[quotation.first : quotation.last] if not w.is_mark]
        for start in range(len(run) - _QUOTED_RUN + 1):
            words = run[start : start + _QUOTED_RUN]
            if sum(bool(term(word)) for word in words) > 1:
                marks[tuple(word.norm for word in words)] = words[0]
    return marks
