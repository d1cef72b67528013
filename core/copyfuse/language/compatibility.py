"""Whether two mentions could be of the same thing at all."""

from copyfuse.language import lexicon, names
from copyfuse.language.figures import in_digits
from copyfuse.language.mentions import Mention
from copyfuse.text.sentence import SUBJECTS, Sentence

_DIGITS = in_digits(range(1, 13))  # as far as the weights were fitted to


def match(earlier: Mention, later: Mention) -> str:
    """What in the wording ties `later` to `earlier`, or "" if nothing could."""
    if later.is_pronoun:
        return "pronoun"
    if later.form == "name":
        if later.name and later.name.words == (earlier.head.norm,) and not earlier.name:
            return "capitalised" if lexicon.noun_kinds(earlier.head.norm) else "same"
        if not earlier.name or not later.name or earlier.is_pronoun:
            described = earlier.person and later.person and not earlier.is_pronoun
            return "described" if described and later.source - earlier.source == 1 else ""
        how = names.compare(earlier.name, later.name)
        return how and (
            how if earlier.form == "name" or earlier.name.end > earlier.head.index else "modifier"
        )
    noun = later.nouns[0]
    if noun in earlier.nouns or (earlier.form == "name" and _opens_with(earlier, noun)):
        return "same_noun" if earlier.form != "name" and noun == earlier.head.lemma else "lent_noun"
    if later.form == "bare" or earlier.is_pronoun or later.kind == "time":
        return ""
    if later.head.norm == "old":
        return "age" if earlier.person is not False else ""
    for other in earlier.nouns:
        if lexicon.synonyms(other, noun, "NOUN"):
            return "synonym"
        if lexicon.is_a(other, noun, "NOUN"):
            return "broader"
    if later.source - earlier.source > 1 or later.quoted != earlier.quoted:
        return ""
    kinds = set(lexicon.noun_kinds(noun)[:2]) - {"thing", "event", "message"}
    if earlier.name and earlier.kind != "time":
        if later.kind == earlier.kind != "thing" or earlier.kind in kinds:
            return f"named_{earlier.kind or 'thing'}"
        if later.person and earlier.person is None:
            return "named_perhaps_person"
        if later.kind == "group" and earlier.form == "name" and earlier.person is not True:
            return "named_perhaps_group"
        if earlier.kind in {"", "thing"} and not earlier.nouns:
            return "named_unknown"
        if any(kinds.intersection(lexicon.noun_kinds(other)) for other in earlier.nouns):
            return "named_alike"
        if earlier.form != "name" and "device" in kinds and earlier.kind in {"thing", "event"}:
            return "named_alike"  # "the Kestrel probe", whatever WordNet thinks a probe is
    if any(lexicon.is_a(noun, other, "NOUN") for other in earlier.nouns):
        return "narrower"
    if any(lexicon.resnik(other, noun, "NOUN") > 0.45 for other in earlier.nouns):
        return "similar"
    alike = later.kind in {"person", "event"} or kinds & set(lexicon.noun_kinds(earlier.head.lemma))
    return "same_class" if later.kind == earlier.kind and alike else ""


def _opens_with(mention: Mention, noun: str) -> bool:
    """As "Storm Edwin" and "Lake Orta" do."""
    return bool(mention.name and noun == mention.name.words[0])


def compatible(sentence: Sentence, earlier: Mention, later: Mention) -> bool:
    if earlier.gender and later.gender and earlier.gender != later.gender:
        return False
    if earlier.source == later.source and _kept_apart(sentence, earlier, later):
        return False
    if later.form == "name" and (earlier.name or earlier.head.norm == later.head.norm):
        return True  # the words of the names outweigh guesses at what they name
    guessed = earlier.form == "name" and earlier.name and not earlier.name.surely_person
    noun = later.nouns[0] if later.nouns and not later.is_pronoun else ""
    repeated = noun in earlier.nouns or _opens_with(earlier, noun)
    if {earlier.person, later.person} == {True, False} and not repeated:
        return bool(guessed and earlier.person and later.is_pronoun and not earlier.nouns)
    if not later.is_pronoun and not repeated and sentence.child(later.head, "poss"):
        return False  # "his lawyer" is someone new
    if {earlier.plural, later.plural} == {True, False}:
        # "The council said they…" and "They won. The team…"
        return later.is_pronoun and (earlier.kind == "group") and later.plural is True
    if later.is_pronoun:
        measure = earlier.kind == "time" or earlier.head.label == "npadvmod"
        return not measure or earlier.head.label in SUBJECTS
    return not differ(earlier, later)


def differ(one: Mention, other: Mention) -> bool:
    """Whether figures, names or opposite modifiers show two descriptions to be of two things."""
    figures = [{_DIGITS.get(f, f.replace(",", "")) for f in m.figures} for m in (one, other)]
    if all(figures) and not (figures[0] <= figures[1] or figures[1] <= figures[0]):
        return True
    if one.name and other.name and not names.compare(one.name, other.name):
        return True
    return any(
        lexicon.antonyms(a, b)
        for a in one.modifiers - other.modifiers
        for b in other.modifiers - one.modifiers
    )


def _kept_apart(sentence: Sentence, earlier: Mention, later: Mention) -> bool:
    """Grammar forbids "Lee hit him" and "a picture of it" to be about one thing."""
    if later.head.norm.endswith(("self", "selves")):
        return False
    if later.head.head == earlier.head.head and later.head.label != "poss":
        return True
    for holder in sentence.ancestors(later.head):
        if holder.index == earlier.head.index:
            return True
        if holder.pos in {"VERB", "AUX"} or holder.label == "conj":
            break
    return earlier.head.head == later.head.index
