"""The words that go with a person's name, and the evidence that a noun stands for a person."""

from typing import Literal

from copyfuse.language import lexicon
from copyfuse.language.speakers import AFTER_A_SURNAME
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import word_set

Gender = Literal["m", "f"]

COURTESY_TITLES = word_set("mr mrs ms miss")  # these say nothing of who someone is
HONORIFICS: dict[str, Gender | None] = {
    **dict.fromkeys(("mr", "sir", "lord"), "m"),
    **dict.fromkeys(("mrs", "ms", "miss", "dame", "lady"), "f"),
    **dict.fromkeys(("dr", "prof", "rev", "sen", "rep", "gov", "gen", "col", "lt", "sgt"), None),
    **dict.fromkeys(("capt", "det", "insp", "supt", "cllr", "mx"), None),
}
OFFICES = word_set("professor justice judge senator governor bishop colonel")
PARTICLES = word_set("de van von der al bin -")
GENERATIONS = word_set("jr sr ii iii")
CROWDS = word_set("police people staff crews troops authorities forces personnel")


def is_a_person_noun(lemma: str) -> bool:
    """In its usual sense."""
    return lexicon.noun_class(lemma) == "person"


def can_be_a_person_noun(lemma: str, senses: int | None = None) -> bool:
    """In any sense, or in one of its first `senses`."""
    return "person" in lexicon.noun_kinds(lemma)[:senses]


def name_suits(given_name: str, gender: Gender | None) -> bool:
    """It does unless it is usually of the other gender."""
    return lexicon.given_name(given_name) in {"", "?", gender}


def heads_a_person(
    sentence: Sentence, head: Word, kind: str, kinds: tuple[str, ...]
) -> bool | None:
    """By the noun's class, its other senses, and "who" or "which". None if in doubt."""
    clause = sentence.child(head, "relcl")
    opener = sentence.phrase(clause)[0].norm if clause else ""
    if kind == "person" or (opener == "who" and kind != "group"):
        return True
    if not kind or ("person" in kinds[:3] and kind not in {"time", "place"}):
        return False if opener == "which" else None
    return False


def acts_like_a_person(sentence: Sentence, word: Word) -> bool:
    """A bare singular that speaks, or has something of "his" or "her" own, is a surname."""
    if word.tag != "NN" or word.label != "nsubj" or len(sentence.phrase(word)) > 1:
        return False
    if word.norm in CROWDS or lexicon.noun_class(word.lemma) == "group":
        return False
    verb = sentence.parent(word)
    things = [noun for thing in sentence.children(verb, "dobj") for noun in sentence.phrase(thing)]
    owns = verb.lemma != "be" and any(w.norm in {"his", "her"} for w in things[:3])
    is_a_thing = lexicon.noun_class(word.lemma) == "thing" and not can_be_a_person_noun(word.lemma)
    return verb.norm in AFTER_A_SURNAME or (owns and is_a_thing)
