"""Signs that a pronoun does not stand for the mention that coreference gives it."""

from copyfuse.graph.clauses import closing_verb, is_pronoun, subject
from copyfuse.graph.merges.things import CROWDS, Pair, Things
from copyfuse.graph.model import Unit, UnitKind
from copyfuse.graph.phrases import is_definite, is_figure
from copyfuse.graph.vocabulary import SUBJECTS
from copyfuse.language import lexicon
from copyfuse.text.word_lists import word_set

_STRONG_RIVAL, _RIVAL_PERSON = 0.3, 0.15
_FAMILIES = ({"it"}, {"they", "them"}, {"he"}, {"she"})
_EXPLAINING = {"cause", "result", "reason", "source", "product"}
_COMMENTING = word_set(
    """mean mark underscore underline highlight signal illustrate scene sign reminder pity shame
    mistake surprise setback blow"""
)
_BODIES = {"ORG", "GPE", "NORP"}


def _has_a_strong_rival(things: Things, pair: Pair) -> bool:
    """Whether the pronoun is better left for the reader to settle, as its writer left it."""
    if not is_pronoun(pair.later):
        return False
    # A reader takes "he" for the last subject, but has no such habit for "him" or "he was hit".
    leads = pair.earlier.label in SUBJECTS and pair.later.label in {"nsubj", "poss"}
    return things.owner_fits(pair.later, pair.earlier) or any(
        (_STRONG_RIVAL if leads or not things.is_person(other.earlier) else _RIVAL_PERSON)
        <= other.probability
        <= 1.1 - pair.probability
        and other.earlier is not pair.earlier
        and not things.are_same(other.earlier, pair.earlier)
        for other in things.antecedents.get(pair.later, ())
    )


def _passes_over_a_nearer_subject(things: Things, pair: Pair) -> bool:
    """After "Lee lifted the ban and Park went free", "his" is not surely Lee's."""
    forest, earlier, later = things.forest, pair.earlier, pair.later
    top = forest.tops[earlier.source]
    nearer = subject(forest, closing_verb(forest, top))
    if not is_pronoun(later) or earlier is not subject(forest, top) or nearer in {None, earlier}:
        return False
    return any(
        other.earlier is nearer and not is_pronoun(other.earlier)
        for other in things.antecedents.get(later, ())
    )


def _passes_over_whom_it_befell(things: Things, pair: Pair) -> bool:
    """After "A judge jailed Lee", "he was convicted" is not the judge."""
    earlier, later = pair.earlier, pair.later
    if not is_pronoun(later) or (earlier.label, later.label) != ("nsubj", "nsubjpass"):
        return False
    objects = things.forest.children(things.forest.parents[earlier], "dobj", "dative")
    return (
        any(
            (things.is_person(unit) or unit.label == "dative")
            and things.is_plural(unit) == things.is_plural(later)
            and not things.forest.child(unit, "poss")
            for unit in objects
        )
        and things.is_person(later) is not False
    )


def _passes_over_its_like(things: Things, pair: Pair) -> bool:
    """In "It replaced the old hall. It opens in May", the second "it" is the first."""
    forest, earlier, later = things.forest, pair.earlier, pair.later
    family = next((words for words in _FAMILIES if later.head.norm in words), None)
    if not family or is_pronoun(earlier) or earlier.label in {"attr", "oprd", *SUBJECTS}:
        return False
    return later.label in SUBJECTS and any(
        unit.head.norm in family and unit.index < earlier.index
        for unit in forest.whole_sentence(earlier.source)
    )


def _passes_over_people(things: Things, pair: Pair) -> bool:
    """After "women were working on quilts", "they" is not the quilts."""
    earlier, later = pair.earlier, pair.later
    if later.head.norm != "they" or earlier.label != "pobj" or things.is_person(earlier):
        return False
    return any(
        unit.source == earlier.source
        and unit.index < earlier.index
        and things.is_plural(unit)
        and things.is_person(unit)
        for unit in things.mentions
    )


def _stands_for_the_whole(things: Things, pair: Pair) -> bool:
    """The "it" of "it underlines" or "it is a sign" is all that the last sentence said."""
    later = pair.later
    if later.head.norm != "it" or later.label != "nsubj" or is_pronoun(pair.earlier):
        return False
    verb = things.forest.parents[later]
    title = things.forest.child(verb, "attr")
    return (title or verb).head.lemma in _COMMENTING


def _makes_one_many(things: Things, pair: Pair) -> bool:
    """One thing is "they" only if it is a body of people, and the last sentence was about it."""
    earlier = pair.earlier
    if pair.later.head.norm not in {"they", "their", "them"} or is_pronoun(earlier):
        return False
    one = not things.is_plural(earlier) and earlier.head.norm not in CROWDS
    return (one and earlier.label not in SUBJECTS) or (
        things.is_called_he_or_she(earlier) and not things.forest.child(earlier, "conj")
    )


def _is_the_other_sex(things: Things, pair: Pair) -> bool:
    name, pronoun = things.mentions.get(pair.earlier), things.mentions.get(pair.later)
    if not (name and name.name and pronoun and pronoun.is_pronoun and pronoun.gender):
        return False
    given = lexicon.given_name(name.name.words[0]) if len(name.name.words) > 1 else ""
    return given in {"m", "f"} and given != pronoun.gender


def _is_an_amount(things: Things, pair: Pair) -> bool:
    """After "The bridge cost £4m", "it" is not the money."""
    return is_pronoun(pair.later) and pair.earlier.label not in SUBJECTS and is_figure(pair.earlier)


def _is_another_kind(things: Things, pair: Pair) -> bool:
    """ "The club held a race. It was a big event" does not make the club an event."""
    forest, earlier, later = things.forest, pair.earlier, pair.later
    verb = forest.parents.get(later)
    title = forest.child(verb, "attr") if verb and is_pronoun(later) else None
    if title is None or later.head.norm != "it" or later.label not in SUBJECTS:
        return False
    if title.head.norm == "one" and (of := forest.child(title, "prep")):
        title = forest.child(of, "pobj") or title
    kinds = set(lexicon.noun_kinds(title.head.lemma)[:3])
    usual, own = lexicon.noun_class(title.head.lemma), lexicon.noun_kinds(earlier.head.lemma)
    if (
        usual in {"time", "event"}
        and title.head.lemma not in _EXPLAINING
        and earlier.kind is UnitKind.WORD
        and is_definite(forest, title)
    ):
        return bool(own) and usual not in own
    return _acts(things, earlier) and bool(kinds) and kinds.isdisjoint({"group", "place", "person"})


def _is_its_own_object(things: Things, pair: Pair) -> bool:
    """In "They found more bodies", "they" are not the bodies."""
    verb = things.forest.parents.get(pair.later)
    thing = things.forest.child(verb, "dobj") if verb and pair.later.label == "nsubj" else None
    return bool(thing and is_pronoun(pair.later) and thing.head.lemma == pair.earlier.head.lemma)


def _acts(things: Things, noun: Unit) -> bool:
    """Whether the noun is a body of people that does something to a thing."""
    verb = things.forest.parents.get(noun)
    body = noun.head.entity in _BODIES or "group" in lexicon.noun_kinds(noun.head.lemma)
    return body and noun.label == "nsubj" and bool(verb and things.forest.child(verb, "dobj"))


PRONOUN_DOUBTS = [
    _has_a_strong_rival,
    _passes_over_a_nearer_subject,
    _passes_over_whom_it_befell,
    _passes_over_its_like,
    _passes_over_people,
    _stands_for_the_whole,
    _makes_one_many,
    _is_the_other_sex,
    _is_an_amount,
    _is_another_kind,
    _is_its_own_object,
]
