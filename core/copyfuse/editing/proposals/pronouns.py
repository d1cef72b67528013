"""What the sources' pronouns stand for, and where the editor could put one for a noun phrase."""

from functools import lru_cache
from itertools import filterfalse

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Pronoun, Unit
from copyfuse.editing.proposals.identities import LIKELY, Identities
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
