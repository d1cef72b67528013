"""Rich Text as nested groups of control words and bytes.

striprtf knows the syntax, but its own `rtf_to_text` shows hidden, deleted and struck-out words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from striprtf.striprtf import PATTERN, destinations

CHARACTER = "raw character"  # a control of our own, whose number is the code point
_PLAIN = re.compile(r"[^\\{}\r\n]+")  # taken whole, as a picture is millions of these


class Control(NamedTuple):
    name: str
    number: int | None = None


@dataclass
class RtfGroup:
    members: "list[RtfGroup | Control | bytes]" = field(default_factory=list)
    name: str = ""  # its first control word
    is_optional: bool = False  # marked "\*", for readers that do not know it to skip

    @property
    def is_aside(self) -> bool:
        """Whether its text belongs somewhere other than where it stands."""
        return self.is_optional or self.name in destinations

    @property
    def controls(self) -> dict[str, int | None]:
        return {m.name: m.number for m in self.members if isinstance(m, Control)}

    @property
    def groups(self) -> "list[RtfGroup]":
        return [member for member in self.members if isinstance(member, RtfGroup)]

    def find(self, *names: str) -> "Iterator[RtfGroup]":
        """The outermost groups inside it that have one of these names."""
        for group in self.groups:
            yield from [group] if group.name in names else group.find(*names)


def parse_groups(data: bytes, *, is_utf8: bool) -> RtfGroup:
    """Raises ValueError if the file is cut short."""
    source, place = data.decode("latin-1"), data.index(b"{\\rtf") + 1
    stack = [RtfGroup()]
    while match := _PLAIN.match(source, place) or PATTERN.match(source, place):
        place, group = match.end(), stack[-1]
        if match.re is _PLAIN:
            text = data[match.start() : place]
            group.members += _characters(text) if is_utf8 and not text.isascii() else [text]
            continue
        word, number, byte, symbol, brace, _ = match.groups()
        if brace == "{":
            stack.append(RtfGroup())
            group.members.append(stack[-1])
        elif brace == "}":
            stack.pop()
            if not stack:
                return group
        elif byte:
            group.members.append(bytes.fromhex(byte))
        elif word == "bin":
            place += max(int(number or 0), 0)
        elif symbol == "*":
            group.is_optional |= not group.members
        elif word or symbol:
            group.name = group.name if group.members else word or ""
            group.members.append(Control(word or symbol, int(number) if number else None))
    raise ValueError("a group is left open")


def _characters(utf8: bytes) -> list[Control | bytes]:
    return [c.encode() if c.isascii() else Control(CHARACTER, ord(c)) for c in utf8.decode()]
