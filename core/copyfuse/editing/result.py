"""What fusing or shortening gives back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from copyfuse.editing.graph.choices import ArcKind, Wish
from copyfuse.editing.graph.model import Arc, Graph, Solution
from copyfuse.errors import CopyfuseError
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording


@dataclass(frozen=True, eq=False)
class Version:
    """One way to write the sentence."""

    wording: Wording
    solution: Solution
    warnings: tuple[str, ...] = ()
    left_out: tuple[Span, ...] = ()  # content that this version no longer says

    @property
    def text(self) -> str:
        return self.wording.text


@dataclass(frozen=True, slots=True)
class Rewording:
    """What the critic is asked about."""

    sources: tuple[str, ...]
    text: str
    is_cut: bool  # facts were meant to be left out


@dataclass(frozen=True, slots=True)
class Conflict:
    """A smallest set of wishes that cannot all be met: releasing any one ends this clash."""

    wishes: tuple[Wish, ...]
    message: str


class ConflictError(CopyfuseError):
    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict.message)
        self.conflict = conflict


@dataclass(frozen=True, eq=False)
class Result:
    """Up to five versions, best first; or none, and the conflict that prevents them."""

    graph: Graph
    scores: Mapping[Arc, float]
    versions: tuple[Version, ...]
    conflict: Conflict | None = None
    stale: tuple[Wish, ...] = ()  # wishes that point at no arc or word of this graph

    @property
    def best(self) -> Version:
        if self.conflict:
            raise ConflictError(self.conflict)
        return self.versions[0]

    @property
    def text(self) -> str:
        return self.best.text

    @property
    def warnings(self) -> list[str]:
        return list(self.best.warnings)

    @property
    def alternatives(self) -> list[str]:
        """The other versions' texts."""
        return [version.text for version in self.versions[1:]]

    def __str__(self) -> str:
        return self.conflict.message if self.conflict else self.text


def left_out(graph: Graph, solution: Solution) -> tuple[Span, ...]:
    """Each run of missing words that holds a fact said nowhere else."""
    return tuple(_missing_runs(graph, solution))


def _missing_runs(graph: Graph, solution: Solution) -> Iterator[Span]:
    said = {arc.dependent for arc in solution.arcs if arc.kind is not ArcKind.MERGE}
    said |= graph.aligned_units.keys() - solution.lost
    for (source, is_said), units in groupby(graph.units, lambda u: (u.source, u in said)):
        run = list(units)
        if not is_said and solution.lost.intersection(run):
            yield Span(source, run[0].span.start, run[-1].span.end)
