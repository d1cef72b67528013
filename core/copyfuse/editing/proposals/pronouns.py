"""What the sources' pronouns stand for, and where the editor could put one for a noun phrase."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Forest, Pronoun, Unit
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.seams import COMMA, Seam, without
from copyfuse.text.sentence import SUBJECTS

_SELECTIONS_REMEMBERED = 8
_FORMS = {  # the plural last
    **dict.fromkeys(SUBJECTS, ("he", "she", "it", "they")),
    **dict.fromkeys(("dobj", "pobj", "dative"), ("him", "her", "it", "them")),
    "poss": ("his", "her", "its", "their"),
}


@lru_cache(_SELECTIONS_REMEMBERED)
def antecedents(identities: Identities) -> dict[Unit, tuple[Unit, ...]]:
    """Of those that lean on an earlier sentence. A noun of their own may do as well."""
    found = {}
    for pronoun in filter(clauses.is_pronoun, identities.nouns):
        earlier = identities.antecedents(pronoun, LIKELY)
        if earlier and not pronoun.head.norm.endswith(("self", "selves")):
            own = (
                noun
                for noun in filterfalse(clauses.is_pronoun, identities.nouns)
                if noun.source == pronoun.source and noun.index < pronoun.index
                if any(identities.chance(noun, u) >= LIKELY for u in (pronoun, earlier[0]))
            )
            found[pronoun] = (*earlier, *own)
    return found


@lru_cache(_SELECTIONS_REMEMBERED)
def pronouns(identities: Identities) -> dict[Unit, Pronoun]:
    """For each noun whose thing another sentence names, unless its sex would be a guess."""
    forest, found = identities.forest, {}
    nouns = [unit for unit in identities.mentions if not clauses.is_pronoun(unit)]
    for noun in (n for n in nouns if n.label in _FORMS and not forest.child(n, "conj")):
        others = (other for other in nouns if abs(other.source - noun.source) == 1)
        same = tuple(other for other in others if identities.chance(other, noun) >= LIKELY)
        apt = identities.pronouns_for(noun) if same else set()
        word = next((word for word in _FORMS[noun.label] if word in apt), None)
        if word and (word == _FORMS[noun.label][-1]) == bool(identities.mentions[noun].plural):
            found[noun] = Pronoun(word, same)
    return found


def with_a_pronoun(
    forest: Forest, seams: Sequence[Seam], noun: Unit, pronoun: Pronoun
) -> list[Seam] | None:
    """None unless the thing has been named by then. As a joint, it needs a word to follow it."""
    units = [unit for _, unit in seams]
    phrase = [unit for unit in units if unit in forest.phrase(noun)]
    start, rest = units.index(phrase[0]), without(forest, seams, set(phrase))
    if start == len(rest) or set(units[:start]).isdisjoint(pronoun.stands_for):
        return None
    closing = seams[units.index(rest[start][1])][0]
    if closing == COMMA and noun.label in SUBJECTS:
        closing = ()  # it closed an aside, which has gone with its noun
    rest[start] = ((*seams[start][0], pronoun.word, *closing), rest[start][1])
    return rest
