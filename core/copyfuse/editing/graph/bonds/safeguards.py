"""Which dependents a word cannot do without, if the sentence is to stay true."""

from itertools import takewhile

from copyfuse.editing.graph import vocabulary
from copyfuse.editing.graph.bonds.amounts import AMOUNTS
from copyfuse.editing.graph.bonds.bond import Bond, held_by
from copyfuse.editing.graph.bonds.completions import COMPLETIONS
from copyfuse.editing.graph.bonds.misparses import MISPARSES
from copyfuse.editing.graph.bonds.narrowing import (
    frames_a_general_claim,
    is_conditional,
    narrows_beyond_doubt,
)
from copyfuse.editing.graph.bonds.required import is_required
from copyfuse.editing.graph.clauses import first_conjunct, has_subject, is_finite, is_verb, tense
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    is_bracketed,
    is_figure,
    is_set_off,
    opening_words,
)
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN, HEDGES, NEGATIONS, ON_A_VERB, SAYING
from copyfuse.language import lexicon
from copyfuse.text.quotations import quotations
from copyfuse.text.word_lists import word_set

_CHARGES = word_set("accusation accuse allegation allege arrest charge claim convict suspect")
_REPLIES = word_set("clear dismiss drop reject withdraw")
_RATES = word_set("a an apiece each every")


def negates(forest: Forest, unit: Unit) -> bool:
    return unit.label == "neg" or unit.head.norm in NEGATIONS


def hedges(forest: Forest, unit: Unit) -> bool:
    return unit.head.norm in HEDGES


def counts(forest: Forest, unit: Unit) -> bool:
    return unit.label == "nummod"


def qualifies(forest: Forest, unit: Unit) -> bool:
    """As in "usually", "no longer", "under no circumstances", "only on Sundays", "£5 a week"."""
    if is_bracketed(forest, unit):
        return False
    head, first = forest.parents[unit], opening_words(forest, unit)[:1]
    own = {unit.text.lower(), *(word.norm for word in unit.words)}
    modifies = unit.label in {"advmod", *BEFORE_A_NOUN} and unit.kind is not UnitKind.DATE
    if modifies and (own & (vocabulary.QUALIFIERS | NEGATIONS) or is_figure(head)):
        return True
    if modifies and head.head.pos == "ADJ" and own & {"basically", "essentially"}:
        return True  # elsewhere these are only fillers
    if modifies and (_is_an_opposite(unit) or _follows_not(unit)):
        return True
    near = forest.children(unit, "neg", "advmod", "det", "preconj")
    if unit.label == "advmod" and modifies and any(hedges(forest, u) for u in near):
        return True  # "almost certainly"
    for noun in forest.children(unit, "pobj"):
        near += [noun, *forest.children(noun, "det")]
    adverbial = unit.label in {"advmod", "npadvmod", "prep", "amod"}
    adverbial |= first in {("only",), ("not",)}
    if adverbial and any(u.head.norm in NEGATIONS or u.head.norm == "only" for u in near):
        return True
    if unit.label == "prep" and any(
        u.head.norm == "alone" for u in (*near, *(c for n in near for c in forest.children(n)))
    ):
        return True  # "in Leeds alone"
    if unit.head.norm in {"apiece", "each"}:
        return True
    return unit.label == "npadvmod" and not _RATES.isdisjoint(first)


def _is_an_opposite(unit: Unit) -> bool:
    """ "Inadequate" and "unarmed" hold a "not"."""
    word = unit.head.norm
    stems = (word.removeprefix(prefix) for prefix in ("un", "in", "im", "il", "ir", "non", "dis"))
    return any(stem != word and lexicon.antonyms(word, stem) for stem in stems)


def _follows_not(unit: Unit) -> bool:
    turns = unit.head.norm in {"just", "merely", "simply", "quite", "yet", "always", "necessarily"}
    return turns and unit.sentence.norm_at(unit.head.index - 1) in {"not", "n't"}


def makes_a_proviso(forest: Forest, unit: Unit) -> bool:
    """The conditions that open with no "if": "as long as", "should it rain", "when it is ready"."""
    if unit.label not in {*ON_A_VERB, "amod", "acl"}:
        return False
    opening = " ".join(opening_words(forest, unit)) + " "
    if opening.startswith((*vocabulary.PROVISOS, "as far as ", "so far as ", "insofar as ")):
        return True
    if unit.label == "advcl" and opening.startswith(("when ", "where ")):
        return tense(forest, forest.parents[unit]) not in {"past", "perfect", "", "to"}
    return unit.label == "advcl" and opening.startswith(("should ", "had ", "were "))


def narrows_a_deed(forest: Forest, unit: Unit) -> bool:
    """ "Signing a deal by May is impossible" does not rule out June."""
    in_a_subject = any(u.label in {"csubj", "csubjpass"} for u in forest.ancestors(unit))
    return in_a_subject and unit.label in {"prep", "npadvmod"} and not is_set_off(forest, unit)


def holds_part_of_a_condition(forest: Forest, unit: Unit) -> bool:
    """The second half of "if A and B", or a word that the parser has hung an "if" from."""
    if unit.label == "prep":
        return any(
            mark.head.norm in {"if", "unless"}
            for clause in forest.children(unit, "pcomp", "advcl")
            for mark in forest.children(clause, "mark")
        )
    first = first_conjunct(forest, unit)
    if first is unit or first not in forest.parents:
        return False
    # The words that open a condition may be above its clause: "as long as", "in the event that".
    above = takewhile(lambda u: not is_finite(forest, u), forest.ancestors(first))
    return any(
        opener in forest.parents
        and opener.label in ON_A_VERB
        and (is_conditional(forest, opener) or makes_a_proviso(forest, opener))
        for opener in (first, *(above if is_verb(first) else ()))
    )


def compares(forest: Forest, unit: Unit) -> bool:
    """ "More", "than last year", "so cold that pipes burst", "too old to run"."""
    head, words = forest.parents[unit], opening_words(forest, unit)
    if words[:1] == ("than",) or unit.head.tag in {"JJR", "JJS", "RBR", "RBS"}:
        return unit.head.norm not in {"later", "earlier"} and not is_set_off(forest, unit)
    graded = any(u.head.tag in {"RBR", "RBS"} for u in forest.children(unit, "advmod"))
    if unit.label == "advmod" and unit.index == head.index - 1 and graded:
        return True  # "the most densely populated"
    if unit.label == "advmod" and unit.head.norm == "the":
        return True  # it is an adverb only before a degree: "the most", "the sooner"
    if unit.label == "advmod" and unit.head.norm in {"so", "too", "enough", "as"}:
        return not is_verb(head)
    before = {
        u.head.norm for u in forest.phrase(head) if u.index < unit.index and u.label != "mark"
    }
    if unit.label in {"prep", "advcl"} and words[:1] == ("as",) and not is_set_off(forest, unit):
        return bool(before & {"as", "same"})
    if unit.label == "prep" and unit.head.norm == "for" and not is_set_off(forest, unit):
        return "enough" in before
    return (
        unit.label == "advcl"
        and words[:1] in {("to",), ("for",), ("that",)}
        and bool(before & {"too", "enough", "so", "such"})
    )


def gives_a_source(forest: Forest, unit: Unit) -> bool:
    """ "According to police", "as critics claim", "in her view", "…, Lee said"."""
    if unit.head.norm in {"according", "citing", "quoting"}:
        return True
    above = [u.head.norm for u in forest.ancestors(unit)[1:3]]
    if unit.label == "prep" and unit.head.norm in {"from", "by"} and above == ["to", "according"]:
        return True  # "according to figures from the bank"
    if unit.label == "prep" and unit.head.norm in {"in", "by"}:
        noun = forest.child(unit, "pobj")
        owned = noun is not None and bool(forest.child(noun, "poss", "prep"))
        return noun is not None and owned and noun.head.lemma in vocabulary.OPINIONS
    if not is_verb(unit) or unit.head.lemma not in SAYING:
        # The claim of a saying verb is its argument, but "was accused by" has a speaker too.
        return unit.label == "agent" and forest.parents[unit].head.lemma in SAYING | {"accuse"}
    if forest.phrase(unit)[0].head.norm == "as" and forest.child(unit, "agent"):
        return True  # "as shown by a filing"
    hearer = unit.head.lemma in {"tell", "warn", "ask"}
    bare = not forest.child(unit, "ccomp", "xcomp") and (hearer or not forest.child(unit, "dobj"))
    return unit.label == "parataxis" or (
        bare and has_subject(forest, unit) and unit.label in {"advcl", "conj", "relcl", "acl"}
    )


def answers_a_charge(forest: Forest, unit: Unit) -> bool:
    """As in "…, which he denies", "…but was cleared" and "pleaded not guilty"."""
    if unit.label in {"compound", "nmod", "advmod", "npadvmod"}:
        return False
    charged = any(u.head.lemma in _CHARGES for u in forest.units if u.source <= unit.source)
    for part in forest.phrase(unit):
        lemma = part.head.lemma
        if lemma in vocabulary.DENIALS and (is_verb(part) or lemma not in {"dispute", "contest"}):
            return True
        retorts = part.label == "relcl" and lemma in {"dismiss", "reject"}
        if (charged or retorts) and lemma in _REPLIES and is_verb(part):
            return True
        if lemma == "guilty" and part.sentence.norm_at(part.head.index - 1) == "not":
            return True
    return False


def takes_it_back(forest: Forest, unit: Unit) -> bool:
    """ "Promised to pay" misleads without its "but never did"."""
    head = forest.parents[unit]
    retorts = {unit.head.lemma, head.head.lemma} <= SAYING  # "A said X, but B said Y"
    own_news = has_subject(forest, unit) and not forest.child(unit, "mark") and not retorts
    if unit.label != "conj" or own_news:
        return False
    return any(
        cc.head.norm in {"but", "yet"} and head.index < cc.index < unit.index
        for cc in forest.children(head, "cc")
    )


def holds_an_open_quotation(forest: Forest, unit: Unit) -> bool:
    """A quotation that runs into another sentence would leave a mark there without its partner."""
    phrase = forest.phrase(unit)
    if not any(part.kind is UnitKind.QUOTATION for part in phrase):
        return False
    first, last = phrase[0].words[0].index, phrase[-1].words[-1].index
    return any(
        first <= q.first <= last and not (q.opened and q.closed) for q in quotations(unit.sentence)
    )


def leans_back(forest: Forest, top: Unit) -> bool:
    """Whether a sentence opens in a way that makes sense only after the one before it."""
    opening = opening_words(forest, top)[:3]
    pronoun = opening[:1] in {("he",), ("she",), ("it",), ("they",)}
    return pronoun or not (vocabulary.BACKWARD_LOOKING | {"but", "yet"}).isdisjoint(opening)


# These hold even against the editor's cuts.
FIRM: list[Bond] = [negates, hedges, is_conditional, counts]
# These hold where a limit does the cutting.
CAREFUL: list[Bond] = [
    qualifies,
    makes_a_proviso,
    narrows_a_deed,
    holds_part_of_a_condition,
    compares,
    gives_a_source,
    answers_a_charge,
    takes_it_back,
    holds_an_open_quotation,
    narrows_beyond_doubt,
    frames_a_general_claim,
    *AMOUNTS,
]


def bound_units(forest: Forest) -> frozenset[Unit]:
    """The units that no limit may part from their heads."""
    groups = ([is_required, *FIRM], COMPLETIONS, MISPARSES, CAREFUL)
    return frozenset().union(*(held_by(forest, *bonds) for bonds in groups))
