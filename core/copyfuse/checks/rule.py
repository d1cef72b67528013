"""A rule is a function from a story to its faults, kept beside examples of both outcomes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from copyfuse.checks.finding import Finding, Fix, Replacement
from copyfuse.checks.reading import Reading
from copyfuse.text.digests import digest
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet


@dataclass(frozen=True, slots=True)
class Fault:
    """`about` names the fault in words that outlast a rewording of its sentence."""

    place: tuple[int, int]
    message: str
    about: str
    fix: Fix | None = None
    other_fixes: tuple[str, ...] = ()
    is_faint: bool = False


def replacing(place: tuple[int, int], message: str, about: str, texts: Sequence[str]) -> Fault:
    """A fault that is mended by putting one of `texts`, the likeliest first, in its place."""
    fix = Replacement(*place, texts[0]) if texts else None
    return Fault(place, message, about, fix, tuple(texts[1:]))


Find = Callable[[Reading], Iterator[Fault]]


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    title: str
    find: Find
    flags: Sequence[str]
    passes: Sequence[str]
    hints: Sequence[str]  # where it is faint
    style: StyleSheet  # under which the examples hold

    def findings(self, story: Reading) -> list[Finding]:
        return [self.finding(fault) for fault in self.find(story)]

    def finding(self, fault: Fault) -> Finding:
        rest = fault.fix, fault.other_fixes, fault.is_faint
        start, end = fault.place
        return Finding(self.name, start, end, fault.message, self.identity(fault.about), *rest)

    def identity(self, about: str) -> str:
        return f"{self.name}:{digest(about.lower())}"


def check(
    title: str,
    *,
    flags: Sequence[str],
    passes: Sequence[str],
    hints: Sequence[str] = (),
    style: StyleSheet = NO_SHEET,
) -> Callable[[Find], Rule]:
    """Make a rule, named after its function. A false alarm becomes one more of `passes`."""
    return lambda find: Rule(find.__name__, title, find, flags, passes, hints, style)
