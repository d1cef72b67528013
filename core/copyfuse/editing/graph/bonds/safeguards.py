"""Which dependents a word cannot do without, if the sentence is to stay true."""

from copyfuse.editing.graph import vocabulary
from copyfuse.editing.graph.bonds.required import is_required
from copyfuse.editing.graph.clauses import first_conjunct, has_subject, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import is_set_off, opening_words
from copyfuse.editing.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS
from copyfuse.language.speakers import SAYING
from copyfuse.text.quotations import quotations
from copyfuse.text.word_lists import word_set

_CHARGES = word_set("accusation accuse allegation allege arrest charge claim convict suspect")
_WHOLES = word_set("all always every everybody everyone everything")
_AMOUNTS = ("nummod", "nmod", "npadvmod", "compound")
_REPLIES = word_set("clear dismiss drop reject withdraw")


def negates(forest: Forest, unit: Unit) -> bool:
    return unit.label == "neg" or unit.head.norm in NEGATIONS


def hedges(forest: Forest, unit: Unit) -> bool:
    return unit.head.norm in HEDGES


def counts(forest: Forest, unit: Unit) -> bool:
    return unit.label == "nummod"


def is_conditional(forest: Forest, unit: Unit) -> bool:
    return any(u.head.norm in CONDITIONS for u in (unit, *forest.children(unit, "mark")))


def is_firm(forest: Forest, unit: Unit) -> bool:
    """Whether it holds even against the editor's cuts."""
    return any(bond(forest, unit) for bond in (negates, hedges, is_conditional, counts))


def is_careful(forest: Forest, unit: Unit) -> bool:
    """Whether it holds where a limit does the cutting."""
    bonds = (compares, sets_a_degree, narrows, shares_a_total, gives_a_source, answers_a_charge)
    return any(bond(forest, unit) for bond in (*bonds, holds_an_open_quotation))


def narrows(forest: Forest, unit: Unit) -> bool:
    """ "Other MPs" are not MPs at large, and "about all" is not all."""
    is_on_a_whole = unit.label == "advmod" and forest.parents[unit].head.norm in _WHOLES
    return is_on_a_whole or (unit.label == "amod" and unit.head.norm == "other")


def shares_a_total(forest: Forest, unit: Unit) -> bool:
    """In "gave £900 to A and B", or "£900 worth of A and B", A alone did not have it all."""
    first = first_conjunct(forest, unit)
    if unit.label != "conj" or first.label != "pobj":
        return False
    heads = forest.ancestors(first)[1:2]
    amounts = [*heads, *(noun for head in heads for noun in forest.children(head, "dobj"))]
    parts = (part for noun in amounts for part in (noun, *forest.children(noun, *_AMOUNTS)))
    return any(part.head.entity in {"MONEY", "PERCENT"} for part in parts)


def compares(forest: Forest, unit: Unit) -> bool:
    """The second half of "faster than wages"."""
    return opening_words(forest, unit)[:1] == ("than",) and not is_set_off(forest, unit)


def sets_a_degree(forest: Forest, unit: Unit) -> bool:
    """The second half of "deep enough to swim in", "too ill to travel" and "so cold that…"."""
    head, opening = forest.parents[unit], opening_words(forest, unit)[:1]
    degrees = {
        u.head.norm for u in (head, *forest.children(head, "advmod")) if u.index < unit.index
    }
    if opening == ("that",):
        return unit.label in {"advcl", "ccomp"} and "so" in degrees
    return opening in {("to",), ("for",)} and not degrees.isdisjoint({"enough", "too"})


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
        if forest.child(part, "auxpass") and forest.child(part, "dobj"):
            continue  # to be denied bail is to be refused it
        if lemma in vocabulary.DENIALS and (is_verb(part) or lemma not in {"dispute", "contest"}):
            return True
        retorts = part.label == "relcl" and lemma in {"dismiss", "reject"}
        if (charged or retorts) and lemma in _REPLIES and is_verb(part):
            return True
        if lemma == "guilty" and part.sentence.norm_at(part.head.index - 1) == "not":
            return True
    return False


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


def is_bound(forest: Forest, unit: Unit) -> bool:
    """Whether grammar or a guard ties the unit to its head."""
    return is_required(forest, unit) or is_firm(forest, unit) or is_careful(forest, unit)
