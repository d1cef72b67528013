"""Two clauses that share their words and still tell different events."""

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.likeness import Likeness
from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.editing.graph.predicates import roles
from copyfuse.editing.graph.vocabulary import HEDGES
from copyfuse.language.speakers import SAYING
from copyfuse.text.word_lists import word_set

_OPPOSITE_PARTICLES = [{"on", "off"}, {"up", "down"}, {"in", "out"}]
_PARTS = word_set("half third quarter some most many few none several")


def only_sounds_like(likeness: Likeness, spoken: Unit, silent: Unit) -> bool:
    """Whether the verb `spoken` cannot tell the event of `silent`, even with all the same words."""
    forest = likeness.forest
    if not likeness.says(spoken, silent) or silent.head.lemma in SAYING:
        return False
    ours, theirs = roles(forest, spoken), roles(forest, silent)
    return (
        {_particle(forest, spoken), _particle(forest, silent)} in _OPPOSITE_PARTICLES
        or (_is_under_a_hedge(forest, spoken) and not _is_under_a_hedge(forest, silent))
        or any(_has_another_part(likeness, role, unit, ours) for role, unit in theirs.items())
    )


def _particle(forest: Forest, verb: Unit) -> str:
    particle = forest.child(verb, "prt")
    return particle.head.norm if particle else ""


def _is_under_a_hedge(forest: Forest, verb: Unit) -> bool:
    """As in "suspected of taking" and "expected to take"."""
    above = forest.ancestors(verb)[: {"xcomp": 1, "pcomp": 2}.get(verb.label, 0)]
    return any(unit.head.norm in HEDGES for unit in above)


def _has_another_part(likeness: Likeness, role: str, noun: Unit, others: dict[str, Unit]) -> bool:
    """Whether the other clause has the noun in another role, or has only its owner or a share."""
    forest, own = likeness.forest, others.get(role)
    if own is None or clauses.is_verb(noun) or likeness.says(own, noun):
        return False
    if any(likeness.says(other, noun) for other in others.values()):
        return not clauses.is_pronoun(noun)
    return any(
        likeness.says(inner, whole) and not clauses.is_pronoun(whole)
        for outer, whole in ((own, noun), (noun, own))
        for inner in _owners_and_wholes(forest, outer)
    )


def _owners_and_wholes(forest: Forest, noun: Unit) -> list[Unit]:
    """The "Lee" of "Lee's aunt", and the "crew" of "most of the crew"."""
    is_a_part = noun.head.lemma in _PARTS
    links = [u for u in forest.children(noun, "prep") if is_a_part and u.head.norm == "of"]
    return [*forest.children(noun, "poss"), *(u for of in links for u in forest.children(of))]
