"""What a Word document shows besides its words: formatting, and others' tracked changes."""

import re
from dataclasses import replace

from copyfuse.formats.transcript import Transcript, plain
from copyfuse.formats.word.package import Element, W
from copyfuse.text.formatting import FormatKind, Formatting, Omission, OmissionKind, Signature

_ADDRESS = re.compile(r'HYPERLINK\s+(\\l\s+)?(?:"((?:[^"\\]|\\.)*)"|(\S+))')


def signature_of(element: Element) -> Signature:
    author = " ".join(plain(element.get(W + "author", "")).split())
    return Signature(author or "Unknown author", element.get(W + "date", "").removesuffix("Z"))


def link_over(start: int, end: int, instruction: str) -> Formatting:
    found = _ADDRESS.search(instruction)
    address = "#" * bool(found[1]) + (found[2] or found[3] or "") if found else ""
    return Formatting(start, end, FormatKind.LINK, re.sub(r"\\(.)", r"\1", address))


class Omissions:
    """Those that open a paragraph wait to learn whether it has any words that stay."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._waiting: list[Omission] = []

    def add(self, text: str, by: Signature | None, *, opens_paragraph: bool) -> None:
        kind = OmissionKind.DELETED if by else OmissionKind.STRUCK
        if text := plain(text):
            found = self._waiting if opens_paragraph else self._transcript.omissions
            found.append(Omission(len(self._transcript), text, kind, by))

    def begin_words(self) -> None:
        here = len(self._transcript)
        self._transcript.omissions += (replace(each, position=here) for each in self._waiting)
        self._waiting = []

    def end_paragraph(self) -> None:
        if self._waiting:
            if self._transcript:
                self._waiting[0] = replace(self._waiting[0], text="\n\n" + self._waiting[0].text)
            else:
                self._waiting[-1] = replace(self._waiting[-1], text=self._waiting[-1].text + "\n\n")
            self.begin_words()
