"""The "it" that refers to nothing."""

from copyfuse.language import lexicon
from copyfuse.language.people import is_a_person_noun
from copyfuse.text.sentence import SUBJECTS, Sentence, Word
from copyfuse.text.word_lists import word_set

_WEATHER = {"rain", "snow", "hail", "drizzle", "sleet", "thunder"}
_AMBIENT = {"sunny", "cloudy", "windy", "foggy", "rainy", "dark", "midnight", "noon", "time"}
_SEEMING = {"seem", "appear", "emerge", "turn", "transpire", "happen", "follow", "look", "sound"}
_SEEMING |= {"matter", "occur", "help", "become", "remain", "feel", "be", "prove"}
_COSTING = {"take", "cost", "pay", "hurt", "make"}
_RAISING = {"make", "find", "consider", "think", "deem", "believe"}
# After these, "to …" is what the subject does, so the subject is something.
_OF_A_SUBJECT = word_set(
    """able unable likely unlikely due set ready willing keen about certain sure bound free eager
    reluctant slow quick available eligible open close similar subject home liable first second
    third last only one enough"""
)
_JUDGEMENTS = {"mistake", "honour", "honor", "pleasure", "privilege", "crime", "offence", "offense"}
_JUDGEMENTS |= {"time", "idea", "duty", "job", "shame", "pity", "relief", "surprise", "wonder"}
_JUDGEMENTS |= {"secret", "fact", "coincidence", "responsibility", "practice", "thing", "case"}
_TOLD = {"tell", "warn", "inform", "notify", "advise", "ask", "assure", "order", "remind"}
_OPENERS = {"that", "whether", "who", "what", "why", "how", "which"}


def is_empty_it(sentence: Sentence, word: Word) -> bool:
    """Whether `word` is the "it" of "It is unclear who…", "It rained" or "It was Lee who…"."""
    if word.norm != "it":
        return False
    verb = sentence.parent(word)
    if word.label == "expl":
        return True
    if word.label == "dobj":
        return verb.lemma in _RAISING and any(
            child.index > word.index for child in sentence.children(verb, "oprd", "acomp")
        )
    if word.label not in SUBJECTS:
        return False
    if verb.pos in {"ADJ", "NOUN"} and sentence.parent(verb).lemma in _RAISING:
        return any(_clauses_after(sentence, host) for host in (verb, sentence.parent(verb)))
    raised = sentence.child(verb, "xcomp")
    if raised and raised.lemma in {"be", *_WEATHER} and _stands_in(sentence, raised):
        return True
    return _stands_in(sentence, verb)


def _stands_in(sentence: Sentence, verb: Word) -> bool:
    """Whether the real subject of `verb` comes after it, or there is none."""
    if verb.lemma in _WEATHER:
        return True
    clauses = _clauses_after(sentence, verb)
    finite = [clause for clause in clauses if not _is_infinitive(sentence, clause)]
    if sentence.child(verb, "auxpass"):
        stated = any(_is_statement(sentence, clause) for clause in finite)
        planned = verb.lemma in {"decide", "hope", "agree"} and bool(clauses)
        return (stated and verb.lemma not in _TOLD) or planned
    if verb.lemma in _COSTING:
        return _is_cost_of_doing(sentence, verb)
    if verb.lemma not in _SEEMING:
        return False
    predicate = sentence.child(verb, "acomp", "attr", "oprd")
    if predicate is None:
        as_if = any(c.label == "advcl" and sentence.child(c, "mark") for c in finite)
        seeming = verb.lemma in {"look", "seem", "sound", "appear"} and as_if
        up_to = verb.lemma == "be" and sentence.norm_at(verb.index + 1) == "up" and bool(clauses)
        return seeming or up_to or any(_is_statement(sentence, clause) for clause in finite)
    return _is_judgement(sentence, predicate, clauses)


def _is_cost_of_doing(sentence: Sentence, verb: Word) -> bool:
    """As in "It took an hour to free him", but not "It took a year to build"."""
    thing = sentence.child(verb, "dobj", "npadvmod")
    clauses = [c for host in (verb, thing) if host for c in _clauses_after(sentence, host)]
    if verb.lemma == "make":
        return bool(thing and thing.lemma in {"sense", "difference"} and clauses)
    spent = thing is None or lexicon.noun_class(thing.lemma) == "time" or thing.entity == "MONEY"
    spent = spent or bool(thing and sentence.child(thing, "nummod"))
    return spent and any(
        _is_infinitive(sentence, clause) and sentence.phrase(clause)[-1] is not clause
        for clause in clauses
    )


def _is_judgement(sentence: Sentence, predicate: Word, clauses: list[Word]) -> bool:
    if predicate.lemma in _AMBIENT and not sentence.child(predicate, "det"):
        return True
    clauses = clauses + _clauses_after(sentence, predicate)
    if predicate.pos in {"ADJ", "VERB"}:
        degree = {word.norm for word in sentence.children(predicate, "advmod")}
        if "so" in degree or sentence.child(predicate, "npadvmod"):
            return False
        return predicate.lemma in {"unclear", "worth"} or any(
            predicate.lemma not in _OF_A_SUBJECT
            if _is_infinitive(sentence, clause)
            else _is_statement(sentence, clause) or predicate.lemma in {"clear", "unknown"}
            for clause in clauses
        )
    if predicate.lemma in _JUDGEMENTS:
        return bool(clauses)
    cleft = predicate.pos in {"PROPN", "PRON"} or is_a_person_noun(predicate.lemma)
    finite = (clause for clause in clauses if not _is_infinitive(sentence, clause))
    return cleft and any(sentence.phrase(clause)[0].norm in {"who", "that"} for clause in finite)


def _clauses_after(sentence: Sentence, host: Word) -> list[Word]:
    clauses = sentence.children(host, "ccomp", "xcomp", "advcl", "relcl", "acl", "csubj")
    return [clause for clause in clauses if clause.index > host.index]


def _is_infinitive(sentence: Sentence, clause: Word) -> bool:
    return any(word.tag == "TO" for word in sentence.children(clause, "aux"))


def _is_statement(sentence: Sentence, clause: Word) -> bool:
    opener = sentence.phrase(clause)[0].norm
    return clause.label in {"ccomp", "csubj"} or opener in _OPENERS
