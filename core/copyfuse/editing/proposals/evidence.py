"""All that guards and features may ask about one ordering."""

from dataclasses import dataclass
from functools import cached_property

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Arc, Disagreement, Forest, Unit
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.claims import Claims
from copyfuse.editing.proposals.identities import LIKELY, Identities


@dataclass(frozen=True, eq=False)
class Evidence:
    identities: Identities
    disagreements: tuple[Disagreement, ...]
    tree: Tree
    claims: Claims
    arcs: tuple[Arc, ...]
    alignment: Alignment | None  # None for the safe join, which is not parsed

    @property
    def forest(self) -> Forest:
        return self.tree.forest

    @cached_property
    def joins(self) -> list[Arc]:
        return [arc for arc in self.arcs if arc.kind is ArcKind.JOIN]

    @property
    def reference(self) -> float:
        return min((claim.chance for claim in self.claims.merges if claim.fills_a_gap), default=1.0)

    @cached_property
    def newness(self) -> dict[Unit, float]:
        """For two reports of one event, the chance that only its own report has each fact."""
        identities, first, last = self.identities, self.claims.sources[0], self.claims.sources[-1]
        facts = identities.likeness.facts if identities.overlap(first, last) >= LIKELY else ()
        return {
            unit: identities.newness(unit, first + last - unit.source)
            for unit in facts
            if unit.source in (first, last)
        }

    @property
    def unsaid_news(self) -> list[float]:
        return [chance for unit, chance in self.newness.items() if unit not in self.tree.places]

    def aside_length(self, join: Arc) -> int:
        """0 if what it joins on ends the sentence."""
        phrase = self.tree.phrase(join.dependent)
        return 0 if phrase[-1] is self.tree.units[-1] else len(phrase)
