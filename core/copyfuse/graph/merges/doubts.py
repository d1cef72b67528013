"""When two mentions may be one thing, but too unsurely to write a sentence that says so."""

from copyfuse.graph.clauses import attribution, is_pronoun
from copyfuse.graph.merges.pronouns import PRONOUN_DOUBTS
from copyfuse.graph.merges.things import Pair, Things
from copyfuse.graph.model import Unit, UnitKind
from copyfuse.graph.vocabulary import SAYING, SUBJECTS
from copyfuse.language import lexicon
from copyfuse.language.compatibility import match

_DOUBTFUL, _SURE = 0.42, 0.75
_SHARES = {"most", "all", "some", "many", "few", "one", "none", "half"}


def is_doubtful(things: Things, pair: Pair) -> bool:
    if pair.probability == 1:  # the editor says so
        return False
    if pair.by_role or pair.probability < _DOUBTFUL:
        return True
    return any(doubt(things, pair) for doubt in _DOUBTS)


def _makes_a_person_a_thing(things: Things, pair: Pair) -> bool:
    """Someone who speaks, or is "he" or "she", does not come back as "it" or "the report"."""
    forest, earlier, later = things.forest, pair.earlier, pair.later
    if things.is_person(later) is not False or later.kind is UnitKind.NAME:
        return False
    if things.likeness.terms[earlier] & things.likeness.terms[later]:
        return False
    if things.is_called_he_or_she(earlier):
        return True
    if earlier.kind is UnitKind.NAME:
        personal = len(earlier.words) == 1 or bool(lexicon.given_name(earlier.words[0].norm))
        return earlier.head.entity == "PERSON" and earlier.label in SUBJECTS and personal
    said = attribution(forest, forest.parents.get(earlier, earlier))
    kinds = lexicon.noun_kinds(earlier.head.lemma)
    return bool(said and said.speaker is earlier) and "person" in kinds and "group" not in kinds


def _passes_over_its_own_word(things: Things, pair: Pair) -> bool:
    """After "a film by Vantage", "the film" is not Vantage."""
    earlier, later, terms = pair.earlier, pair.later, things.likeness.terms
    if is_pronoun(later) or later.kind is not UnitKind.WORD or terms[earlier] & terms[later]:
        return False
    return any(
        twin.source == earlier.source
        and twin.head.lemma == later.head.lemma
        and twin in things.mentions
        and things.mentions[twin].describes is None
        and twin not in things.forest.phrase(earlier)
        and earlier.label != "appos"
        for twin in things.likeness.twins.get(later, ())
    )


def _may_be_a_namesake(things: Things, pair: Pair) -> bool:
    """A story gives a full name first. One that follows a bare surname is often a relative's."""
    earlier, later = pair.earlier, pair.later
    if not earlier.kind is later.kind is UnitKind.NAME:
        return False
    if len(later.words) == 1 < len(earlier.words) and earlier.head.entity == "PERSON":
        # So is a surname in a sentence that calls its owner by the first name.
        return (
            any(
                word.norm == earlier.words[0].norm and word.entity == "PERSON"
                for word in later.sentence.words
            )
            and earlier.words[0].norm != later.head.norm
        )
    return (
        later.head.entity == "PERSON"
        and len(earlier.words) == 1 < len(later.words)
        and not any(word.text.endswith(".") for word in later.words)
        and not things.likeness.retells(earlier.source, later.source)
    )


def _is_no_such_thing(things: Things, pair: Pair) -> bool:
    """ "The fire" is no place or firm that was named, and no month or feast is "he"."""
    name, later = pair.earlier, pair.later
    if name not in things.forest.parents:  # a line with no verb, such as a date
        return is_pronoun(later) and later.label not in SUBJECTS
    if name not in things.mentions or things.mentions[name].form != "name":
        return False
    if is_pronoun(later):
        return len(name.words) == 1 and lexicon.noun_class(name.head.norm) == "time"
    told = later.head.lemma in things.mentions[name].nouns or things.likeness.says(name, later)
    if later.kind is not UnitKind.WORD or told:
        return False
    speaks = _speaks(things, name)
    usual = lexicon.noun_class(later.head.lemma)
    if (
        not speaks
        and len(name.words) == 1
        and _speaks(things, later)
        and things.forest.parents[name] in things.forest.parents
    ):
        return True
    if usual == "place":
        return speaks and "place" not in lexicon.noun_kinds(name.head.norm)
    # "The Internet" is no ministry, though it is written like a name.
    own = lexicon.noun_kinds(name.head.norm) if len(name.words) == 1 else ()
    if own and [u.label for u in things.forest.children(name)] == ["det"] and usual not in own:
        return name.head.tag != "NNPS"
    unlikely = speaks or name.head.entity == "GPE" or name.label not in SUBJECTS
    return usual in {"event", "thing"} and unlikely


def _speaks(things: Things, noun: Unit) -> bool:
    return noun.label == "nsubj" and things.forest.parents[noun].head.lemma in SAYING


def _is_worded_as_another(things: Things, pair: Pair) -> bool:
    """In one story, "masked protesters" are not "the protesters", nor "the ministry" the roads."""
    forest, likeness = things.forest, things.likeness
    earlier, later = pair.earlier, pair.later
    forms = [things.mentions[u].form if u in things.mentions else "name" for u in (earlier, later)]
    if {"name", "pronoun", "possessive"}.intersection(forms) or likeness.retells_at_length(
        earlier.source, later.source
    ):
        return False
    facts = likeness.facts_in(later)
    narrower = not all(likeness.is_said_in(unit, earlier.source) for unit in facts)
    whole = forest.ancestors(earlier)[1:2] if earlier.label == "pobj" else []
    if any(unit.head.norm in _SHARES for unit in whole) or (
        forms[1] == "bare" and later.label in SUBJECTS
    ):
        return narrower
    if forms[0] == "bare" and earlier.head.tag == "NN" and earlier.label == "pobj":
        return not likeness.says(earlier, later)  # "filed for bankruptcy" brings in no thing
    akin = match(things.mentions[earlier], things.mentions[later]) != "same_class"
    return not akin and pair.probability < _SURE


def _passes_over_a_nearer_mention(things: Things, pair: Pair) -> bool:
    """ "That figure" is the last figure given."""
    earlier, later = pair.earlier, pair.later
    return later.kind is UnitKind.WORD and any(
        earlier.source < twin.source < later.source
        and twin.head.lemma == later.head.lemma
        and not things.are_same(earlier, twin)
        for twin in things.likeness.twins.get(later, ())
    )


_DOUBTS = [
    *PRONOUN_DOUBTS,
    _makes_a_person_a_thing,
    _passes_over_its_own_word,
    _may_be_a_namesake,
    _is_no_such_thing,
    _is_worded_as_another,
    _passes_over_a_nearer_mention,
]
