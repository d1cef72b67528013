"""Which dependents a word cannot do without."""

from copyfuse.graph.clauses import is_time, is_verb
from copyfuse.graph.model import Forest, Unit, UnitKind

_ARGUMENTS = frozenset(
    ["nsubj", "nsubjpass", "csubj", "csubjpass", "expl", "dobj", "dative", "attr", "acomp", "oprd", "xcomp", "ccomp", "pobj", "pcomp", "aux", "auxpass", "prt", "case", "det", "predet", "mark", "poss", "preconj", "quantmod", "dep"]
)


def is_required(forest: Forest, unit: Unit) -> bool:
    """Whether the sentence breaks if the unit's head stays and the unit goes."""
    head = forest.parents[unit]
    if unit.label in _ARGUMENTS or unit.head.tag in {"WP", "WDT", "WRB", "WP$"}:
        return True
    if unit.label == "prep":
        completes = unit.index == head.index + 1 and (
            is_verb(head) or head.head.pos in {"ADJ", "ADP", "ADV"}
        )
        return unit.head.norm in {"of", "than", "as"} or (completes and not is_time(forest, unit))
    if unit.label == "conj":
        between = forest.parents.get(head)
        return (
            head.label in {"nsubj", "nsubjpass"}
            or bool(forest.child(head, "preconj"))
            or bool(between and between.head.norm == "between")
        )
    return unit.label == "compound" and head.kind is UnitKind.WORD
