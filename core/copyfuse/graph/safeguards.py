"""Which dependents a word cannot do without, if the sentence is to stay true."""

from copyfuse.graph import vocabulary
from copyfuse.graph.bonds import COMPLETIONS, Bond, is_required
from copyfuse.graph.clauses import (
    attribution,
    has_subject,
    is_negated,
    is_noun,
    is_time,
    is_verb,
    tense,
)
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.phrases import (
    follows_its_head,
    holds_figure,
    is_bracketed,
    is_definite,
    is_figure,
    is_set_off,
    opening_words,
    touches_its_head,
)
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS, SAYING, SUBJECTS, word_set
from copyfuse.text.quotations import quotations

_BEFORE_A_NOUN = ("amod", "compound", "nmod")
_AFTER_A_NOUN = ("prep", "relcl", "acl")
_ON_A_VERB = ("prep", "agent", "advmod", "npadvmod", "advcl")
_LIMITS_IN_TIME = word_set("after before because during for since until within")
_ASIDES = word_set("actually also even however indeed just really simply still therefore")


def negates(forest: Forest, unit: Unit) -> bool:
    return unit.label == "neg" or unit.head.norm in NEGATIONS


def hedges(forest: Forest, unit: Unit) -> bool:
    return unit.head.norm in HEDGES


def sets_a_condition(forest: Forest, unit: Unit) -> bool:
    return any(u.head.norm in CONDITIONS for u in (unit, *forest.children(unit, "mark")))


def counts(forest: Forest, unit: Unit) -> bool:
    return unit.label == "nummod"


def qualifies(forest: Forest, unit: Unit) -> bool:
    """ "No longer", "under no circumstances", "as long as", "only on Sundays", "£5 a week"."""
    head, words = forest.parents[unit], opening_words(forest, unit)
    if is_bracketed(forest, unit) and not hedges(forest, unit):
        return False
    if unit.label in {"relcl", "appos", "conj", "acl"} and is_set_off(forest, unit):
        return False
    own = {word.norm for word in unit.words} | {unit.text.lower()}
    plain = unit.kind is UnitKind.WORD or not follows_its_head(forest, unit)
    if plain and unit.label in {"advmod", *_BEFORE_A_NOUN}:
        if own & (vocabulary.QUALIFIERS | NEGATIONS | {"free"}):
            return True
    if unit.label in _ON_A_VERB and any(words[: len(p)] == p for p in vocabulary.PROVISOS):
        return True
    if unit.label == "advcl" and words[0] in {"should", "had", "were", "if", "unless"}:
        return True
    if unit.label == "advcl" and words[0] == "when" and is_verb(head):
        return tense(forest, head) not in {"past", "perfect", "", "to"}
    near = forest.children(unit, "neg", "advmod", "det", "preconj")
    near += [
        u for noun in forest.children(unit, "pobj") for u in (noun, *forest.children(noun, "det"))
    ]
    if unit.label in {"advmod", "npadvmod", "prep", "amod"} or words[0] in {"only", "not"}:
        if any(u.head.norm in NEGATIONS or u.head.norm == "only" for u in near):
            return True
    rate = unit.label == "npadvmod" and words[0] in {"a", "an", "each", "every", "apiece"}
    return rate or (
        unit.label in {"advmod", "amod"} and is_figure(head) and unit.index < head.index
    )


def compares(forest: Forest, unit: Unit) -> bool:
    """ "More", "than last year", "so cold that pipes burst", "too old to run"."""
    head, words = forest.parents[unit], opening_words(forest, unit)
    if words[0] == "than" or unit.head.tag in {"JJR", "JJS", "RBR", "RBS"}:
        return unit.head.norm not in {"later", "earlier"} and not is_set_off(forest, unit)
    if unit.label == "advmod" and unit.head.norm in {"so", "too", "enough", "as"}:
        return not is_verb(head)
    before = {
        u.head.norm for u in forest.phrase(head) if u.index < unit.index and u.label != "mark"
    }
    if unit.label in {"prep", "advcl"} and words[0] == "as" and not is_set_off(forest, unit):
        return bool(before & {"as", "same"})
    return (
        unit.label == "advcl"
        and words[0] in {"to", "for", "that"}
        and bool(before & {"too", "enough", "so", "such"})
    )


def gives_a_source(forest: Forest, unit: Unit) -> bool:
    """ "According to police", "as critics claim", "in her view", "…, Lee said"."""
    if unit.head.norm in {"according", "citing", "quoting"}:
        return True
    if unit.label == "prep" and unit.head.norm in {"in", "by"}:
        noun = forest.child(unit, "pobj")
        owned = noun is not None and bool(forest.child(noun, "poss", "prep"))
        return noun is not None and owned and noun.head.lemma in vocabulary.OPINIONS
    if not is_verb(unit) or unit.head.lemma not in SAYING:
        # The claim of a saying verb is its argument, but "was accused by" has a speaker too.
        return unit.label == "agent" and forest.parents[unit].head.lemma in SAYING | {"accuse"}
    bare = not forest.child(unit, "ccomp", "xcomp", "dobj")
    return unit.label == "parataxis" or (
        bare and has_subject(forest, unit) and unit.label in {"advcl", "conj"}
    )


def answers_a_charge(forest: Forest, unit: Unit) -> bool:
    """ "…, which he denies", "…but was cleared", "pleaded not guilty"."""
    if unit.label not in {"relcl", "conj", "advcl", "appos", "acl", "parataxis", "amod", "prep"}:
        return False
    for part in forest.phrase(unit):
        lemma = part.head.lemma
        reply = lemma in {"clear", "dismiss", "drop", "reject", "withdraw"} and is_verb(part)
        charged = any(u.head.lemma in _CHARGES for u in forest.phrase(forest.tops[unit.source]))
        noun_dispute = lemma in {"dispute", "contest"} and not is_verb(part)
        denied = lemma in vocabulary.DENIALS and not noun_dispute
        if denied or (charged and reply) or (lemma == "guilty" and "not" in unit.sentence.text):
            return True
    return False


_CHARGES = word_set("accusation accuse allegation allege arrest charge claim convict suspect")


def holds_an_open_quotation(forest: Forest, unit: Unit) -> bool:
    """A quotation that runs into another sentence would leave a mark there without its partner."""
    phrase = forest.phrase(unit)
    if not any(part.kind is UnitKind.QUOTATION for part in phrase):
        return False
    first, last = phrase[0].words[0].index, phrase[-1].words[-1].index
    return any(
        first <= q.first <= last and not (q.opened and q.closed) for q in quotations(unit.sentence)
    )


def narrows(forest: Forest, unit: Unit) -> bool:
    """Whether the claim would cover more without the unit, as "no (new) taxes" does."""
    head = forest.parents[unit]
    if is_set_off(forest, unit) or unit.label not in {*_BEFORE_A_NOUN, *_AFTER_A_NOUN, *_ON_A_VERB}:
        return False
    if is_noun(head) and unit.label in {*_BEFORE_A_NOUN, *_AFTER_A_NOUN}:
        return _is_swept(forest, head) or _is_ranked(forest, head) or _is_general(forest, head)
    if _is_ranked_just_before(forest, unit):
        return True
    return unit.head.norm not in _ASIDES and _is_supposed_or_denied(forest, head)


def narrows_beyond_doubt(forest: Forest, unit: Unit) -> bool:
    """A time or place can often be left to the context. Other narrowing words cannot."""
    head = forest.parents[unit]
    if not narrows(forest, unit):
        return False
    if is_noun(head) and (_is_swept(forest, head) or _is_ranked(forest, head)):
        return True
    if is_noun(head) and not _is_supposed_or_denied(forest, head):
        return unit.label in {"relcl", "acl"}
    if unit.label in {"prep", "npadvmod", "advcl"} and not _is_ranked_just_before(forest, unit):
        adjoins = touches_its_head(forest, unit) and not is_time(forest, unit)
        return adjoins or opening_words(forest, unit)[0] in _LIMITS_IN_TIME
    return True


def _is_swept(forest: Forest, noun: Unit) -> bool:
    words = {u.head.norm for u in forest.children(noun, "det", "predet", "amod", "advmod", "neg")}
    return bool((words | {noun.head.norm}) & (vocabulary.SWEEPING | {"nobody", "nothing"}))


def _is_ranked(forest: Forest, noun: Unit) -> bool:
    """ "The largest city in Wales" is not the largest city."""
    for unit in (noun, *forest.children(noun, "amod")):
        most = any(u.head.tag in {"RBS", "JJS"} for u in forest.children(unit, "advmod"))
        if most or unit.head.tag == "JJS" or unit.words[0].norm in vocabulary.RANKING:
            return noun.kind is not UnitKind.DATE and unit.head.norm != "latest"
    return False


def _is_ranked_just_before(forest: Forest, unit: Unit) -> bool:
    """The parser often hangs "in ten years" on the verb, and not on "the worst storm"."""
    first = forest.phrase(unit)[0]
    if not follows_its_head(forest, unit) or first.head.norm not in {
        "in",
        "since",
        "for",
        "on",
        "to",
    }:
        return False
    last = forest.units[first.index - 1]
    ending = [u for u in (last, *forest.ancestors(last)) if forest.phrase(u)[-1] is last]
    return any(is_noun(u) and _is_ranked(forest, u) for u in ending)


def _is_general(forest: Forest, noun: Unit) -> bool:
    """Whether the claim is made of everything that the noun's phrase describes."""
    if is_definite(forest, noun):
        return False
    verb = forest.parents.get(noun)
    if (
        verb
        and noun.label in SUBJECTS
        and noun.head.tag == "NNS"
        and not holds_figure(forest, noun)
    ):
        if not forest.child(noun, "det") and not attribution(forest, verb):
            if tense(forest, verb) not in {"past", "perfect"}:
                return True
    return _is_supposed_or_denied(forest, noun)


def _is_supposed_or_denied(forest: Forest, unit: Unit) -> bool:
    """Whether the unit lies under a "not", an "if" or a ban, with no aside or known thing between."""
    below = unit
    for holder in (unit, *forest.ancestors(unit)):
        if holder is not unit and is_noun(holder) and is_definite(forest, holder):
            return False
        if holder.head.norm == "without" or sets_a_condition(forest, holder):
            return True
        if is_verb(holder):
            subjects = forest.children(holder, *SUBJECTS)
            few = any(
                u.head.norm in {"few", "only"} for s in subjects for u in (s, *forest.children(s))
            )
            bans = holder.head.lemma in vocabulary.EXCLUDING and below.label in {
                "dobj",
                "xcomp",
                "ccomp",
            }
            if is_negated(forest, holder) or few or bans:
                return True
            if holder.label in {"conj", "advcl", "relcl"}:
                return False
        if holder in forest.parents and is_set_off(forest, holder):
            return False
        below = holder
    return False


# These hold even against the editor's cuts.
FIRM: list[Bond] = [negates, hedges, sets_a_condition, counts]
# These hold where a limit does the cutting.
CAREFUL: list[Bond] = [
    qualifies,
    compares,
    gives_a_source,
    answers_a_charge,
    holds_an_open_quotation,
    narrows_beyond_doubt,
]


def bound_units(forest: Forest) -> frozenset[Unit]:
    """The units that no limit may part from their heads."""
    rules = [is_required, *FIRM, *COMPLETIONS, *CAREFUL]
    return frozenset(unit for unit in forest.parents if any(rule(forest, unit) for rule in rules))
