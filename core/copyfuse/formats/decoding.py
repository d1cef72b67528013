"""Bytes to text."""

import codecs
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from copyfuse.errors import CopyfuseError

# As Notepad saves an empty file: too short for the library to see the mark.
_EMPTY = {
    b"",
    *("\ufeff".encode(f"utf-{form}") for form in ("8", "16-le", "16-be", "32-le", "32-be")),
}
_ADVICE = "Save it as UTF-8 text and try again."


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str  # without a byte-order mark; line ends are kept
    encoding: str = "utf-8"
    has_mark: bool = False

    def encode(self, text: str) -> bytes:
        """`text` as the file was saved."""
        return ("\ufeff" * self.has_mark + text).encode(self.encoding)


def decode(data: bytes, name: str, *, strict: bool = True, legacy: str = "windows-1252") -> Decoded:
    """By the byte-order mark; without one, as UTF-8 or else in the `legacy` encoding.

    A session's own copy of its story is not read strictly: it must go on reading as it first did.
    """
    if data in _EMPTY:
        return Decoded("")
    encodings = ["utf-8", legacy]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text, encoding = decoded.unicode_markup, decoded.original_encoding
    if text is None or encoding is None or "\0" in text:
        raise CopyfuseError(
            f"{name} does not read as text: it has null characters. It may be damaged, another "
            f"kind of file, or UTF-16 without a byte-order mark. {_ADVICE}"
        )
    text, marked = text.removeprefix("\ufeff"), decoded.detector.sniffed_encoding
    if (
        encoding in ([marked] if marked else encodings)
        and not decoded.contains_replacement_characters
    ):
        return Decoded(text, codecs.lookup(encoding).name, bool(marked))
    if strict:
        raise CopyfuseError(
            f"{name} is damaged, or is in an encoding that Copyfuse does not read, such as "
            f"Mac Roman. {_ADVICE}"
        )
    return Decoded(text)
