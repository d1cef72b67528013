"""What fusing or shortening gives back."""

from collections.abc import Mapping
from dataclasses import dataclass

from copyfuse.errors import CopyfuseError
from copyfuse.graph.choices import Wish
from copyfuse.graph.model import Arc, Graph, Solution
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
