"""Where cutting a modifier makes a claim wider, and not merely vaguer.

"She bought a red car" stays true without "red". "She bought no red car" does not.
"""

from itertools import pairwise

from copyfuse.editing.graph import vocabulary
from copyfuse.editing.graph.clauses import attribution, is_negated, is_noun, is_time, is_verb, tense
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    is_definite,
    is_set_off,
    opening_words,
)
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN, CONDITIONS, ON_A_VERB, SUBJECTS
from copyfuse.text.word_lists import word_set

_AFTER_A_NOUN = ("prep", "relcl", "acl")
_OBJECTS = ("dobj", "xcomp", "ccomp")
_LIMITS_IN_TIME = word_set("after before because during for since to until within")
_FIELDS = word_set("for in on since so to")
_TAKE_IN_A_WHOLE_CLASS = vocabulary.SWEEPING | word_set("average nobody nothing typical")
_SHUT_OUT = word_set("ban bar disqualify exclude exempt prohibit suspend")
_FRAMES = word_set("across among for in")
_ASIDES = word_set("actually also even however indeed just now really simply still then therefore")


def is_conditional(forest: Forest, unit: Unit) -> bool:
    return any(u.head.norm in CONDITIONS for u in (unit, *forest.children(unit, "mark")))


def narrows(forest: Forest, unit: Unit) -> bool:
    """Whether the claim would cover more without the unit, as "no (new) taxes" does."""
    head = forest.parents[unit]
    if is_set_off(forest, unit) or unit.label not in {*BEFORE_A_NOUN, *_AFTER_A_NOUN, *ON_A_VERB}:
        return False
    if _is_in_the_field_of_a_ranking(forest, head):
        return unit.head.norm not in _ASIDES
    if _is_ranked_just_before(forest, unit):
        return True
    if is_noun(head) and unit.label in {*BEFORE_A_NOUN, *_AFTER_A_NOUN}:
        return _is_swept(forest, head) or _is_ranked(forest, head) or _is_general(forest, head)
    return unit.head.norm not in _ASIDES and _is_supposed_or_denied(forest, head)


def narrows_beyond_doubt(forest: Forest, unit: Unit) -> bool:
    """A time, or more about a known thing, can often be left to the context. The rest cannot."""
    head = forest.parents[unit]
    if not narrows(forest, unit):
        return False
    if _is_ranked_just_before(forest, unit):
        return True
    if unit.label in BEFORE_A_NOUN and _is_in_the_field_of_a_ranking(forest, head):
        return True
    if is_noun(head) and _is_swept(forest, head):
        return True
    if is_noun(head) and _is_ranked(forest, head):
        within = any(  # "its first (electric) car"
            rank.index < unit.index and _is_a_rank(forest, rank) and rank.head.norm != "last"
            for rank in forest.children(head, "amod")
            if len(rank.words) == 1
        )
        return within or unit.label in _AFTER_A_NOUN or head.label in {"attr", "appos"}
    if not _is_supposed_or_denied(forest, head):
        return unit.label in {"relcl", "acl"} or _states_a_law(forest, head)
    if unit.label in {"prep", "npadvmod", "advcl"}:
        limits = not _LIMITS_IN_TIME.isdisjoint(opening_words(forest, unit)[:1])
        known = is_noun(head) and is_definite(forest, head)
        return limits or not (known or is_time(forest, unit))
    return True


def _states_a_law(forest: Forest, noun: Unit) -> bool:
    """ "Young drivers crash more" is of drivers at large. "Local fans are marching" is not."""
    verb = forest.parents.get(noun)
    if not verb or noun.label not in SUBJECTS or verb.head.lemma in vocabulary.SAYING:
        return False
    return verb.head.tag != "VBG" and tense(forest, verb) not in {"will", "past", "perfect"}


def frames_a_general_claim(forest: Forest, unit: Unit) -> bool:
    """ "In the north, rents are rising" says nothing of rents elsewhere."""
    verb, scope = forest.parents[unit], forest.child(unit, "pobj")
    if unit.head.norm not in _FRAMES or not scope or unit.index > verb.index:
        return False
    if is_time(forest, unit) or not (is_definite(forest, scope) or scope.head.tag == "NNS"):
        return False
    if (said := attribution(forest, verb)) and said.cue is verb:
        if said.claim.index > verb.index:
            return False  # where it was said
        verb = said.claim
    subject = forest.child(verb, *SUBJECTS, "expl")
    common = subject is not None and subject.head.tag in {"NN", "NNS", "EX"}
    return common and tense(forest, verb) in {"present", "perfect"}


def _is_swept(forest: Forest, noun: Unit) -> bool:
    words = {u.head.norm for u in forest.children(noun, "det", "predet", "amod", "advmod", "neg")}
    return bool((words | {noun.head.norm}) & _TAKE_IN_A_WHOLE_CLASS)


def _is_ranked(forest: Forest, noun: Unit) -> bool:
    """ "The largest city in Wales" is not the largest city."""
    if noun.head.norm == "record" and noun.label == "attr":
        return True
    ranks = (unit for unit in (noun, *forest.children(noun, "amod")) if _is_a_rank(forest, unit))
    return noun.kind is not UnitKind.DATE and any(rank.head.norm != "latest" for rank in ranks)


def _is_a_rank(forest: Forest, unit: Unit) -> bool:
    most = any(u.head.tag in {"RBS", "JJS"} for u in forest.children(unit, "advmod"))
    placed = unit.words[0].norm in vocabulary.RANKING or unit.head.entity == "ORDINAL"
    return most or placed or unit.head.tag == "JJS"


def _is_in_the_field_of_a_ranking(forest: Forest, unit: Unit) -> bool:
    """Every word of "in an away match" counts in "their first win in an away match"."""
    for below, above in pairwise((unit, *forest.ancestors(unit))):
        if is_set_off(forest, below):
            break
        if is_noun(above) and below.label in _AFTER_A_NOUN and _is_ranked(forest, above):
            return True
        if is_verb(below) and _is_ranked_just_before(forest, below):
            return True
    return False


def _is_ranked_just_before(forest: Forest, unit: Unit) -> bool:
    """The parser often hangs "in ten years" on the verb, and not on "the worst storm"."""
    first = forest.phrase(unit)[0]
    if not follows_its_head(forest, unit) or first.head.norm not in _FIELDS:
        return False
    last = forest.units[first.index - 1]
    ending = [u for u in (last, *forest.ancestors(last)) if forest.phrase(u)[-1] is last]
    if unit.label == "advmod":  # "her best role (so far)"
        ending.append(last)
    return any(is_noun(u) and _is_ranked(forest, u) for u in ending)


def _is_general(forest: Forest, noun: Unit) -> bool:
    """Whether the claim is made of everything that the noun's phrase describes."""
    verb = forest.parents.get(noun)
    if is_definite(forest, noun) and noun.head.tag != "NNPS":
        return False
    if verb and verb.label == "csubj" and verb in forest.parents:  # "eating red meat can…"
        return tense(forest, forest.parents[verb]) not in {"past", "perfect"}
    if verb and verb.head.norm == "of" and verb in forest.parents:  # "cups of green tea"
        return _is_general(forest, forest.parents[verb])
    if verb and verb.head.norm == "among":  # "among voters under 30"
        return True
    bare_plural = noun.head.tag == "NNS" and not forest.child(noun, "det", "nummod")
    if verb and bare_plural and noun.label in SUBJECTS and not attribution(forest, verb):
        return tense(forest, verb) not in {"past", "perfect"} or is_negated(forest, verb)
    return _is_supposed_or_denied(forest, noun)


def _is_supposed_or_denied(forest: Forest, unit: Unit) -> bool:
    """Whether the unit is under "not", "if", "than" or a ban, past no aside or known thing."""
    below = unit
    for holder in (unit, *forest.ancestors(unit)):
        if holder is not unit and is_noun(holder) and is_definite(forest, holder):
            return False
        if holder.head.norm in {"than", "without"} or is_conditional(forest, holder):
            return True
        if is_verb(holder):
            subjects = forest.children(holder, *SUBJECTS)
            few = any(
                u.words[0].norm in {"few", "only"}
                for s in subjects
                for u in (s, *forest.children(s))
            )
            near = (holder, *forest.children(holder, "acomp"))
            few |= any(u.head.norm == "only" for n in near for u in forest.children(n, "advmod"))
            bans = holder.head.lemma in vocabulary.EXCLUDING and below.label in _OBJECTS
            bans |= holder.head.lemma in _SHUT_OUT and below.head.norm == "from"
            if is_negated(forest, holder) or few or bans:
                return True
            if holder.label in {"conj", "advcl", "relcl"}:
                return False
        if holder in forest.parents and is_set_off(forest, holder):
            return False
        below = holder
    return False
