"""What a verb asserts: who did what, with what force, and whether it is stated as a fact."""

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.editing.graph.vocabulary import CONDITIONS
from copyfuse.language.speakers import NEUTRAL_SAYING

_RELATIVE_PRONOUNS = {"WP", "WDT"}
_STANDINGS = {"past": "done", "perfect": "done", "will": "due", "may": "open", "might": "open"}
_PASSES_ON_A_FACT = NEUTRAL_SAYING | {"mean", "show", "reveal", "find", "indicate", "learn"}


def roles(forest: Forest, verb: Unit) -> dict[str, Unit]:
    """Who did what, whatever the voice, with a subject that is only understood filled in."""
    found = {}
    for child in forest.children(verb, "dobj", "attr", "acomp", "ccomp", "xcomp", "dative"):
        found["patient" if child.label == "dobj" else child.label] = child
    if subject := understood_subject(forest, verb):
        found["patient" if clauses.is_passive(forest, verb) else "agent"] = subject
    if (by := forest.child(verb, "agent")) and (agent := forest.child(by, "pobj")):
        found["agent"] = agent
    return found


def understood_subject(forest: Forest, verb: Unit) -> Unit | None:
    subject, parent = clauses.subject(forest, verb), forest.parents.get(verb)
    if parent is None or (subject and subject.head.tag not in _RELATIVE_PRONOUNS):
        return subject
    if verb.label in {"relcl", "acl"}:
        return parent
    if verb.label == "pcomp" and parent in forest.parents:
        return understood_subject(forest, forest.parents[parent])
    return understood_subject(forest, parent) if verb.label in {"conj", "xcomp", "advcl"} else None


def differ_on_whether(forest: Forest, one: Unit, other: Unit) -> bool:
    """Whether a thing happened, will happen, may happen or almost happened."""

    def standing(verb: Unit) -> str | None:
        if any(unit.head.norm in {"almost", "nearly"} for unit in forest.children(verb, "advmod")):
            return "almost"
        return _STANDINGS.get(clauses.tense(forest, verb))

    ours, theirs = standing(one), standing(other)
    return ours != theirs and (bool(ours and theirs) or "almost" in {ours, theirs})


def is_asserted(forest: Forest, verb: Unit) -> bool:
    """False under "if", "plans to" or "denied that"."""
    for unit in (verb, *forest.ancestors(verb)):
        parent = forest.parents.get(unit)
        conditional = any(mark.head.norm in CONDITIONS for mark in forest.children(unit, "mark"))
        infinitive = clauses.is_verb(unit) and clauses.tense(forest, unit) == "to"
        if conditional or infinitive or unit.label in {"xcomp", "pcomp", "csubj"}:
            return False
        if unit.label == "ccomp" and parent and unit.index > parent.index:
            passed_on = parent.head.lemma in _PASSES_ON_A_FACT
            if not passed_on or clauses.is_negated(forest, parent):
                return False
    return True


def main_claim(forest: Forest, top: Unit) -> Unit:
    """The verb that carries a sentence's news, past any "police said"."""
    said = clauses.attribution(forest, top)
    return said.claim if said else top
