"""The quotations of a paragraph, which may run over several sentences."""

import re
from dataclasses import dataclass

DOUBLE, SINGLE = '“”"', "‘’'"
QUOTATION_MARK = re.compile(f"[{DOUBLE}{SINGLE}]")
_LATER_CLOSE = re.compile(r"(?:[^‘'’]|(?<=\w)['’](?=\w))*?(?<=\S)['’](?!\w)")


@dataclass(frozen=True, slots=True)
class Quoted:
    """From the opening mark to just after the closing one, or else to the paragraph's end."""

    start: int
    end: int
    is_closed: bool
    inner: tuple["Quoted", ...] = ()

    def with_inner(self) -> list["Quoted"]:
        return [self, *(each for inner in self.inner for each in inner.with_inner())]


def quoted_stretches(text: str, start: int, end: int) -> list[Quoted]:
    """The outermost. A single mark that nothing closes is taken for an apostrophe."""
    levels: list[tuple[int, list[Quoted]]] = [(start, [])]

    def give_up_singles() -> None:
        while levels[1:] and text[levels[-1][0]] in SINGLE:
            inner = levels.pop()[1]
            levels[-1][1].extend(inner)

    def close(at: int, is_closed: bool) -> None:
        opening, inner = levels.pop()
        levels[-1][1].append(Quoted(opening, at, is_closed, tuple(inner)))

    for match in QUOTATION_MARK.finditer(text, start, end):
        at, kind = match.start(), DOUBLE if match[0] in DOUBLE else SINGLE
        if opens(text, at):
            if not levels[1:] or text[levels[-1][0]] not in kind:
                levels.append((at, []))
        elif any(text[opening] in kind for opening, _ in levels[1:]):
            if kind == DOUBLE:
                give_up_singles()
                close(at + 1, True)
            elif text[levels[-1][0]] in kind and not _is_an_apostrophe(text, at, end):
                close(at + 1, True)
    give_up_singles()
    while levels[1:]:
        close(end, False)
        give_up_singles()
    return levels[0][1]


def opens(text: str, at: int) -> bool:
    """Whether the mark begins a quotation, going by its shape or else by its place."""
    mark, before, after = text[at], text[max(0, at - 1) : at], text[at + 1 : at + 4]
    if mark in SINGLE and re.match(r"\d\d(?!\d)|n['’ ]|em\b|til", after):
        return False
    if mark in "“‘”’":
        return mark in "“‘"
    if before and before in "\"'“‘":
        return before != mark and at > 0 and _starts_a_word(text[max(0, at - 2) : at - 1])
    is_broken_off = before in {"—", "–"} and not after[:1].isalnum()
    return _starts_a_word(before) and bool(after[:1].strip()) and not is_broken_off


def _starts_a_word(before: str) -> bool:
    return not before.strip() or before in "([—–"


def _is_an_apostrophe(text: str, at: int, end: int) -> bool:
    if text[at + 1 : at + 2].isalnum():
        return True
    return text[at - 1] == "s" and bool(_LATER_CLOSE.match(text, at + 1, min(end, at + 400)))
