"""The figures that a sentence gives, and where reports give different ones for one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.language.figures import CURRENCIES, numbers_in
from copyfuse.language.likeness import mean_the_same, sense
from copyfuse.language.people import is_a_person_noun
from copyfuse.language.terms import term
from copyfuse.reports.draft import DisputedFigure, DraftWord, Figure
from copyfuse.reports.excerpts import Excerpt
from copyfuse.text.sentence import DATE_ENTITIES, SUBJECTS, Sentence, Word

_OUTCOMES = {"die", "injure"}  # each has one toll, whatever the victims are called
_INSIDE_A_FIGURE = {"compound", "nummod", "quantmod", "nmod"}
# The share of their words that two sentences need for their figures to count the same thing.
_MOSTLY_SHARED = 0.5
_PARTLY_SHARED = 0.33
_CLAUSAL = {"VERB", "AUX"}


@dataclass(frozen=True, slots=True)
class Count:
    """Words `first` to `last` say that there are `value` of `unit`, which `verb` is said of."""

    value: float
    unit: str
    verb: str
    first: Word
    last: Word


@lru_cache(maxsize=8192)
def counts(sentence: Sentence) -> tuple[Count, ...]:
    return tuple(filter(None, (_counted(sentence, *number) for number in numbers_in(sentence))))


def _counted(sentence: Sentence, value: float, first: Word, last: Word) -> Count | None:
    head = last
    while head.label in _INSIDE_A_FIGURE and head.pos == "NUM":
        head = sentence.parent(head)
    verb = _verb(sentence, head)
    if first.index and (currency := CURRENCIES.get(sentence.norm_at(first.index - 1)[-1])):
        return Count(value, currency, verb, sentence.words[first.index - 1], last)
    owner = sentence.parent(head)
    if head is last and head.label in {"appos", "amod"} and owner.names_a_person:
        before, after = sentence.norm_at(first.index - 1), sentence.norm_at(last.index + 1)
        is_age = before == "," and after in {",", "."} and owner.index < first.index
        return Count(value, "age", owner.norm, owner, last) if is_age else None
    if head.pos == "NUM" or head.index < last.index:
        if verb == "toll" or verb in _OUTCOMES:
            is_toll = head.entity not in DATE_ENTITIES and value.is_integer()
            is_toll = is_toll and (verb == "toll" or head.label in {"nsubj", "nsubjpass", "dobj"})
            return (
                Count(value, "person", verb.replace("toll", "die"), first, last)
                if is_toll
                else None
            )
        return None
    if head.pos == "PROPN" or head.entity == "TIME" or (value == 1 and verb not in _OUTCOMES):
        return None
    is_people = head.lemma in {"people", "other"} or is_a_person_noun(head.lemma)
    unit = "person" if is_people and verb in _OUTCOMES else term(head) or head.norm
    return Count(value, unit, verb, first, head if head.index - last.index < 4 else last)


def _verb(sentence: Sentence, head: Word) -> str:
    """What is said of the thing counted."""
    after = sentence.words[head.index + 1 : head.index + 2]
    if after and sense(after[0].lemma) in _OUTCOMES and after[0].tag in {"VBN", "JJ"}:
        return sense(after[0].lemma)  # "left 12 people dead"
    verb = next((word for word in sentence.ancestors(head) if word.pos in _CLAUSAL), None)
    if verb is None:
        return ""
    if any(subject.lemma == "toll" for subject in sentence.children(verb, "nsubj")):
        return "toll"
    state = sentence.child(verb, "acomp", "oprd")
    return sense((state or verb).lemma)


def disagreements(
    excerpt: Excerpt, theme: Sequence[Excerpt], nearby: Sequence[Excerpt]
) -> Iterator[DisputedFigure]:
    """Its figures that other reports give otherwise, in its theme or `nearby`. Its own is first."""
    members = set(theme)
    for count in counts(excerpt.sentence):
        givers = {excerpt.report: (excerpt, count)}
        for other in (*theme, *nearby):
            if other.report not in givers and (
                rival := _rival(excerpt, count, other, other in members)
            ):
                givers[other.report] = other, rival
        if len({given.value for _, given in givers.values()}) > 1:
            yield DisputedFigure(tuple(_figure(*given) for given in givers.values()))


def figure_note(clash: DisputedFigure) -> Iterator[DraftWord]:
    """ "[wire: 12 people; herald: 15 people]", with the first report to give each figure."""
    firsts = {figure.value: figure for figure in reversed(clash.figures)}
    for number, figure in enumerate(f for f in clash.figures if firsts[f.value] is f):
        yield DraftWord(";", None, "") if number else DraftWord("[")
        yield DraftWord(f"{figure.place.report}:", None, " " * bool(number))
        yield DraftWord(figure.text, figure.place)
    yield DraftWord("]", None, "")


def _rival(excerpt: Excerpt, count: Count, other: Excerpt, same_theme: bool) -> Count | None:
    """The other sentence's figure for the same thing."""
    if _years(excerpt.sentence) != _years(other.sentence) and count.unit != "age":
        return None  # background, about some earlier event
    ours = [c for c in counts(excerpt.sentence) if c.unit == count.unit]
    theirs = [c for c in counts(other.sentence) if c.unit == count.unit]
    if count.unit in {"person", "age"}:
        theirs = [c for c in theirs if c.verb == count.verb]
        ours = [c for c in ours if c.verb == count.verb]
    if same := next((c for c in theirs if c.value == count.value), None):
        return same
    theirs = [c for c in theirs if all(c.value != own.value for own in ours)]
    if not theirs or count.unit in {"person", "age"}:
        return theirs[0] if len(theirs) == 1 else None
    owners = {_owner(excerpt.sentence, count), _owner(other.sentence, theirs[0])}
    if len(owners - {""}) > 1:
        return None
    shared = excerpt.shares(other)
    same_verb = [c for c in theirs if mean_the_same(c.verb, count.verb)]
    least = _PARTLY_SHARED if same_theme else _MOSTLY_SHARED
    if len(same_verb) == len(ours) == 1 and shared >= least:
        return same_verb[0]
    is_only_pair = same_theme and len(ours) == len(theirs) == 1
    return theirs[0] if is_only_pair and shared >= _MOSTLY_SHARED else None


def _owner(sentence: Sentence, count: Count) -> str:
    """The name, if any, that is the subject of the figure's clause."""
    subjects = (
        s for above in sentence.ancestors(count.last) for s in sentence.children(above, *SUBJECTS)
    )
    subject = next(subjects, None)
    return subject.norm if subject and subject.pos == "PROPN" else ""


def _years(sentence: Sentence) -> set[str]:
    return {
        w.norm
        for w in sentence.words
        if w.entity == "DATE" and len(w.norm) == 4 and w.norm.isdigit()
    }


def _figure(excerpt: Excerpt, count: Count) -> Figure:
    sentence, first = excerpt.sentence, count.first
    # "At least 12" and "12" are different claims.
    while first.index and sentence.words[first.index - 1].label in {"advmod", "quantmod", "amod"}:
        earlier = sentence.words[first.index - 1]
        if not earlier.index < earlier.head <= count.last.index or count.unit == "age":
            break
        first = earlier
    text = " ".join(sentence.text[first.start : count.last.end].split())
    return Figure(text, count.value, excerpt.place_of(first, count.last))
