"""A rule is a function from a story to its faults, kept beside examples of both outcomes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from copyfuse.checks.finding import Finding, Fix
from copyfuse.checks.reading import Reading
from copyfuse.text.digests import digest


@dataclass(frozen=True, slots=True)
class Fault:
    """`about` names the fault in words that outlast a rewording of its sentence."""

    place: tuple[int, int]
    message: str
    about: str
    fix: Fix | None = None


Find = Callable[[Reading], Iterator[Fault]]


@dataclass(frozen=True)
class Rule:
    name: str
    title: str
    find: Find
    flags: Sequence[str]
    passes: Sequence[str]

    def findings(self, story: Reading) -> list[Finding]:
        return [self.finding(fault) for fault in self.find(story)]

    def finding(self, fault: Fault) -> Finding:
        identity = f"{self.name}:{digest(fault.about.lower())}"
        return Finding(self.name, *fault.place, fault.message, identity, fault.fix)


def check(title: str, *, flags: Sequence[str], passes: Sequence[str]) -> Callable[[Find], Rule]:
    """Make a rule, named after its function. A false alarm becomes one more of `passes`."""
    return lambda find: Rule(find.__name__, title, find, flags, passes)
