"""Words that take up room and tell the reader nothing."""

from collections.abc import Iterator

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKey
from copyfuse.editing.graph.model import Arc, Forest, Graph, Unit, UnitKind
from copyfuse.editing.graph.novel import Novel
from copyfuse.editing.graph.phrases import is_set_off, mark_after, mark_before
from copyfuse.editing.graph.vocabulary import NEGATIONS, SUBJECTS
from copyfuse.text.word_lists import word_set

_EMPTY = word_set("absolutely actually basically definitely literally really")
_EMPTY_PHRASES = {"in fact", "of course", "needless to say", "in actual fact"}
_NOW = {"currently", "presently", "at present", "at the moment"}
_JOINERS = {"also", "as well"}
_ADDING = {"additionally", "furthermore", "moreover", "in addition", "also"}
# "The very end", "very few" and "very much so" need their "very".
_SET_WITH_VERY = word_set(
    """different early few first good high large last late least little low much real same small
    well young"""
)
_TAKE_A_BARE_CLAIM = word_set(
    "admit believe claim fear feel hope insist know realise realize think"
)
# Each modifier, and the words that say it already.
_TAUTOLOGIES = {
    "advance": "notice planning warning",
    "back": "refer repay reply return revert",
    "close": "proximity scrutiny",
    "completely": "abolish annihilate demolish destroy eliminate eradicate surround",
    "different": "kind type variety",
    "end": "result",
    "exact": "same",
    "out": "cancel test",
    "up": "divide finish free head meet",
    "personal": "belonging friend opinion",
    "actual": "fact",
    "final": "conclusion outcome",
    "first": "begin discover found invent",
    "future": "plan prospect",
    "general": "consensus",
    "new": "innovation recruit",
    "originally": "begin create found invent",
    "past": "experience history record",
    "still": "continue persist remain",
    "successfully": "achieve complete defeat elect finish maintain obtain pass reach secure win",
    "together": "collaborate combine gather join merge",
    "totally": "abolish annihilate demolish destroy eliminate eradicate",
}


def roundabout_phrases(graph: Graph) -> Iterator[tuple[list[Unit], ArcKey]]:
    """ "(In order) to", "(a total of) 40", "a man (who was) seen there"; each with the short cut
    that joins what is left."""
    for arc in graph.arcs:
        if arc.label == Novel.SHORT_CLAUSE and _reads_as_well_short(graph.forest, arc):
            yield list(arc.silences), arc.key
        elif arc.label in {Novel.PURPOSE, Novel.AMOUNT}:
            kept = graph.forest.phrase(arc.dependent)
            units = [u for u in graph.forest.phrase(arc.excludes[0]) if u not in kept]
            if [unit.head.norm for unit in units] in (["in", "order"], ["a", "total", "of"]):
                yield units, arc.key


def _reads_as_well_short(forest: Forest, arc: Arc) -> bool:
    """ "A law passed in May" does. "The men arrested said" sends the reader astray."""
    verb, noun = arc.dependent, forest.parents[arc.dependent]
    rest = forest.phrase(verb)[2:]
    if len(rest) < 3 or rest[0].head.pos == "ADV" or noun.label == "attr":  # "it is they who are"
        return False
    if is_set_off(forest, verb):
        # After a comma, "…, facing charges" would be read as said of the sentence's subject.
        return verb.head.tag != "VBG" or noun.label in SUBJECTS
    if noun.kind is not UnitKind.WORD or noun.head.pos != "NOUN" or not noun.text.islower():
        return False
    return noun.label not in SUBJECTS or verb.head.tag == "VBG" or bool(forest.child(verb, "agent"))


def is_padding(forest: Forest, unit: Unit) -> bool:
    phrase, head = forest.phrase(unit), forest.parents[unit]
    words = " ".join(part.text.lower() for part in phrase)
    if mark_before(phrase[0]) and mark_after(phrase[-1]):
        return False  # set between commas, it is the writer's tone of voice
    if words in _JOINERS and _is_second_joiner(forest, unit):
        return True
    nearby = unit.sentence.words[: max(unit.head.index, head.head.index) + 2]
    if any(word.norm in NEGATIONS for word in nearby):
        return False  # "not very good" is not "not good"
    if head.head.lemma.removeprefix("re-") in _TAUTOLOGIES.get(words, "").split():
        return abs(unit.index - head.index) == 1
    if words in _NOW:
        # The tense says "now" already, unless another time is set against it.
        tenses = {clauses.tense(forest, u) for u in forest.units if clauses.is_finite(forest, u)}
        contrasted = any(u.head.norm in {"but", "although", "though"} for u in forest.units)
        return clauses.is_finite(forest, head) and tenses <= {"present"} and not contrasted
    if words in _ADDING:
        return phrase[0].index == 0 and mark_after(phrase[-1]) == ","
    if words == "very":
        after_the = unit.sentence.norm_at(unit.head.index - 1) in {"the", "that", "this"}
        insists = sum(word.norm == "very" for word in unit.sentence.words) > 1
        return not (after_the or insists) and head.head.norm not in _SET_WITH_VERY
    if words in _EMPTY_PHRASES or (words in _EMPTY and unit.label == "advmod"):
        # After "but" it makes the contrast.
        return not any(u.head.norm == "but" for u in forest.units[: unit.index])
    return False


def _is_second_joiner(forest: Forest, unit: Unit) -> bool:
    """ "And (also) sang", "also sang (as well)"."""
    before = [word.norm for word in unit.sentence.words[: unit.words[0].index]]
    if unit.head.norm == "also":
        return before[-1:] == ["and"] and "only" not in before
    return "also" in before and unit is forest.units[-1]


def is_spare_that(forest: Forest, unit: Unit) -> bool:
    """ "Said (that) it would", "the plan (that) she chose": where a subject follows at once, so
    that nothing can be misread."""
    verb = forest.parents[unit]
    subject, above = clauses.subject(forest, verb), forest.parents.get(verb)
    if unit.head.norm not in {"that", "which"} or not subject or not above or subject is unit:
        return False
    if above.index + 1 != unit.index or forest.phrase(subject)[0].index != unit.index + 1:
        return False
    if mark_before(unit) or any(
        u.head.norm == "that" and u.label == "mark" for u in forest.units if u is not unit
    ):
        return False
    if verb.label == "relcl":
        return unit.label == "dobj" and subject.head.tag == "PRP"
    is_brief = len(forest.phrase(subject)) <= 6
    is_plain = subject.head.tag in {"PRP", "EX"} and above.head.lemma in _TAKE_A_BARE_CLAIM
    return unit.label == "mark" and (is_plain or (above.head.lemma == "say" and is_brief))
