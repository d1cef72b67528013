"""The rule-based trimmer of Wang et al. (2013), going on as far as the limit needs."""

from copyfuse.editing.graph.model import Unit
from copyfuse.editing.graph.roles import Role
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.shortening.room import share_of_limit

# In the order in which they go. The paper's rule that strikes attributions is left out.
_RULES = (
    {Role.BRACKETS, Role.LINK},
    {Role.TIME},
    {Role.OPENING},
    {Role.APPOSITION, Role.TITLE},
    {Role.ASIDE, Role.TAIL},
    {Role.ADVERB},
    {Role.SIDE_CLAUSE, Role.EXAMPLES, Role.SECOND_CLAUSE},
    {Role.PLACE, Role.ON_VERB, Role.ON_NOUN, Role.PURPOSE, Role.DEFINING, Role.SECOND_VERB},
    {Role.ADJECTIVE},
)


def trim(reading: CutFeatures) -> set[Unit]:
    """Within a rule, cuts run from the end backwards. Phrases on the focus go last of all."""
    forest = reading.forest
    cuts = [u for rule in _RULES for u in reversed(forest.units) if reading.roles.get(u) in rule]
    cuts.sort(key=lambda head: any(reading.topic.relevance(u) for u in forest.phrase(head)))
    kept = set(forest.units)
    for head in cuts:
        if share_of_limit(kept, reading.choices) <= 1:
            break
        kept.difference_update(forest.phrase(head))
    return kept
