"""A singular subject with a plural verb, or the reverse."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language import lexicon
from copyfuse.text.sentence import Sentence, Word

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items()}
_ENDINGS = {"(?<!s)s$": "", "ies$": "y", "(?<=[hsxz])es$": "", "men$": "man"}


@check(
    "Subject and verb disagree",
    flags=[
        "The drivers was not hurt.",
        "The witnesses was not hurt.",
        "The driver have been charged.",
    ],
    passes=[
        "The council have agreed.",
        "The boss was not hurt.",
        "The species is rare.",
        "The headquarters was sold.",
        "Ten years is a long time.",
        "The driver and her son were not hurt.",
        "If he were rich he would leave.",
        "One of the drivers was hurt.",
    ],
)
def verb_agreement(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        sentence = line.sentence
        for verb in line.facts.words:
            if verb.norm not in _PLURAL_OF and verb.norm not in _SINGULAR_OF:
                continue
            clause = sentence.parent(verb) if verb.label in {"aux", "auxpass"} else verb
            subject = sentence.child(clause, "nsubj", "nsubjpass")
            # Only a subject that touches its verb in a main clause is safe from misparsing.
            if not subject or subject.index + 1 != verb.index or clause.head != clause.index:
                continue
            right = {True: _PLURAL_OF, False: _SINGULAR_OF, None: {}}[_is_plural(sentence, subject)]
            if verb.norm in right and not line.is_quoted(verb):
                yield Fault(
                    line.place_of(subject, verb),
                    f"“{subject.text}” takes “{right[verb.norm]}”.",
                    f"{subject.norm} {verb.norm}",
                    Replacement(*line.place_of(verb), right[verb.norm]),
                )


def _is_plural(sentence: Sentence, subject: Word) -> bool | None:
    before = {word.norm for word in sentence.words[: subject.index]}
    if before & {"and", "or", "of"} or sentence.child(subject, "nummod"):
        return None
    if subject.norm in {"they", "we", "he", "she", "it"}:
        return subject.norm in {"they", "we"}
    if subject.tag not in {"NN", "NNS"}:
        return None
    singular = _singular_of(subject)
    if singular == subject.norm:
        return False if subject.tag == "NN" and lexicon.noun_class(singular) == "person" else None
    countable = lexicon.noun_class(singular) in {"person", "place", "animal"}
    return True if countable or lexicon.noun_kinds(singular)[:1] == ("device",) else None


def _singular_of(noun: Word) -> str:
    """The tagger may take a noun's number from its verb, and then only the spelling tells."""
    if noun.tag == "NNS" or lexicon.knows(noun.norm, "NOUN"):
        return noun.lemma
    stems = (re.sub(plural, singular, noun.norm) for plural, singular in _ENDINGS.items())
    return next((stem for stem in stems if lexicon.knows(stem, "NOUN")), noun.lemma)
