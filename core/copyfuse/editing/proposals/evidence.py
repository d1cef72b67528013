"""All that guards and features may ask about one ordering."""

from dataclasses import dataclass

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Arc, Disagreement, Forest
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.claims import Claims
from copyfuse.editing.proposals.identities import Identities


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

    @property
    def joins(self) -> list[Arc]:
        return [arc for arc in self.arcs if arc.kind is ArcKind.JOIN]
