"""A singular subject with a plural verb, or the reverse."""

import re
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.checks.spellings import cased_like
from copyfuse.language import lexicon
from copyfuse.text.sentence import AUXILIARIES, SUBJECTS, Sentence, Word

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items()}
_ENDINGS = {"(?<!s)s$": "", "ies$": "y", "(?<=[hsxz])es$": "", "men$": "man"}
_AMOUNTS = {"DATE", "TIME", "MONEY", "QUANTITY", "PERCENT"}
_SUPPOSING = {"if", "wish", "though", "unless", "suppose", "whether"}
_LIKELIER, _FAR_LIKELIER = 2.5, 4.0  # in log-probability


@check(
    "Subject and verb disagree",
    flags=[
        "The drivers was not hurt.",
        "The witnesses was not hurt.",
        "The driver have been charged.",
        "Oil companies still has a central role.",
        "There is three reasons for the delay.",
        "Officials says the road will reopen.",
        "Many of the complaints was withdrawn.",
        "Thousands of Canadians is waiting for a visa.",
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
        for verb in line.words:
            clause = sentence.parent(verb) if verb.label in AUXILIARIES else verb
            subject = _subject_of(sentence, clause)
            if not subject or verb is not (sentence.child(clause, *AUXILIARIES) or clause):
                continue
            is_plural, margin = _is_plural(sentence, subject), _LIKELIER
            if is_plural is None:
                is_plural, margin = _looks_plural(sentence, subject), _FAR_LIKELIER
            right = _agreeing(verb, is_plural)
            if right and _is_borne_out(story, line, verb, right, margin):
                first, last = sorted((subject, verb), key=lambda word: word.index)
                are_adjacent = last.index - first.index == 1
                yield Fault(
                    line.place_of(first, last) if are_adjacent else line.place_of(verb),
                    f"“{subject.text}” takes “{right}”.",
                    f"{subject.norm} {verb.norm}",
                    Replacement(*line.place_of(verb), cased_like(verb.text, right)),
                )


def _subject_of(sentence: Sentence, clause: Word) -> Word | None:
    if sentence.child(clause, "expl"):  # "there are reasons"
        return sentence.child(clause, "attr")
    subject = sentence.child(clause, *SUBJECTS)
    if subject is None and clause.label == "conj":
        return _subject_of(sentence, sentence.parent(clause))
    return subject


def _agreeing(verb: Word, is_plural: bool | None) -> str | None:
    """The form that the verb should have, if it has another."""
    if is_plural is None:
        return None
    if verb.norm in _PLURAL_OF or verb.norm in _SINGULAR_OF:
        return (_PLURAL_OF if is_plural else _SINGULAR_OF).get(verb.norm)
    if verb.pos != "VERB" or verb.tag not in {"VBZ", "VBP"} or not verb.norm.isalpha():
        return None
    if is_plural:
        return verb.lemma if verb.lemma != verb.norm and verb.norm.endswith("s") else None
    if verb.norm != verb.lemma or verb.norm.endswith("s"):
        return None
    if re.search("[^aeiou]y$", verb.norm):
        return verb.norm[:-1] + "ies"
    return verb.norm + ("es" if verb.norm.endswith(("x", "z", "o", "ch", "sh")) else "s")


def _is_borne_out(
    story: Reading, line: CheckedSentence, verb: Word, right: str, margin: float
) -> bool:
    """The parse may be wrong, and "if he were" is right, so the language model must agree."""
    [gain] = story.surprise.preference(line.text, verb.start, verb.end, (right,))
    return gain >= margin and not (verb.norm == "were" and _is_supposed(line.sentence, verb))


def _is_supposed(sentence: Sentence, verb: Word) -> bool:
    return verb.index == 0 or any(w.lemma in _SUPPOSING for w in sentence.words[: verb.index])


def _is_plural(sentence: Sentence, subject: Word) -> bool | None:
    """None where English allows either: a team, a sum, a pair, or a part of something."""
    if subject.tag == "WDT" or subject.norm == "who":
        clause = sentence.parent(subject)
        noun = sentence.parent(clause)
        is_next = (
            clause.label == "relcl" and noun.index + 1 == subject.index and noun.label != "pobj"
        )
        return _is_plural(sentence, noun) if is_next else None
    if sentence.child(subject, "conj", "cc") or subject.entity in _AMOUNTS:
        return None
    if subject.norm in {"they", "we", "these", "those", "he", "she", "it", "this"}:
        return subject.norm in {"they", "we", "these", "those"}
    if subject.names_a_person and subject.tag == "NNP":
        return False
    if subject.tag not in {"NN", "NNS"}:
        return None
    if (singular := _singular_of(subject)) != subject.norm or subject.norm == "people":
        return None if subject.norm.endswith(("ics", "data", "media")) else True
    is_a_part = any(word.norm == "of" for word in sentence.children(subject, "prep"))
    is_a_group = "group" in lexicon.noun_kinds(singular)[:2]
    return None if is_a_part or is_a_group or subject.tag == "NNS" else False


def _looks_plural(sentence: Sentence, subject: Word) -> bool | None:
    """By its form alone. A team or a firm is either, in British English."""
    if subject.tag == "WDT" or subject.norm == "who":
        clause = sentence.parent(subject)
        return _looks_plural(sentence, sentence.parent(clause)) if clause.label == "relcl" else None
    if sentence.child(subject, "conj", "cc") or subject.entity in {*_AMOUNTS, "ORG", "GPE"}:
        return None
    if subject.tag in {"NNS", "NNPS"} or subject.norm in {"many", "several", "both", "few"}:
        return True
    is_a_group = "group" in lexicon.noun_kinds(subject.lemma)[:1]
    return False if subject.tag in {"NN", "NNP"} and not is_a_group else None


def _singular_of(noun: Word) -> str:
    """The tagger may take a noun's number from its verb, and then only the spelling tells."""
    if noun.tag == "NNS" or lexicon.knows(noun.norm, "NOUN"):
        return noun.lemma
    stems = (re.sub(plural, singular, noun.norm) for plural, singular in _ENDINGS.items())
    return next((stem for stem in stems if lexicon.knows(stem, "NOUN")), noun.lemma)
