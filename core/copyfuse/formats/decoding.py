"""Bytes to text."""

import codecs
import re
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from copyfuse.errors import CopyfuseError
from copyfuse.text.document import READER_VERSION

# As Notepad saves an empty file: too short for the library to see the mark.
_EMPTY = {
    b"",
    *("\ufeff".encode(f"utf-{form}") for form in ("8", "16-le", "16-be", "32-le", "32-be")),
}
_ADVICE = "Save it as UTF-8 text and try again."
_UNREAD = (
    "is damaged, mixes encodings, or is in one that Copyfuse does not read, such as Mac Roman. "
    + _ADVICE
)
# ftfy's search inside a text can spoil a clean one ("AMANHÃ”"), so it needs one of these first.
_GARBLED = re.compile("â€|Â£|[a-z]Ã")
_FEWEST_TO_TELL = 600  # bytes; in fewer, chardet can take "it’s" for Mac Roman's "itís"


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str  # without a byte-order mark; line ends are kept
    encoding: str = "utf-8"
    has_mark: bool = False

    def encode(self, text: str) -> bytes:
        """`text` as the file was saved."""
        return ("\ufeff" * self.has_mark + text).encode(self.encoding)


def decode(
    data: bytes,
    name: str,
    *,
    strict: bool = True,
    legacy: str = "windows-1252",
    reader_version: int = READER_VERSION,
) -> Decoded:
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
        mended = _mended(text) if reader_version >= 3 else text
        fits = marked or mended == text  # the legacy encoding may lack what was mended
        return Decoded(mended, codecs.lookup(encoding).name if fits else "utf-8", bool(marked))
    if strict:
        raise CopyfuseError(f"{name} {_UNREAD}")
    return Decoded(text)


def refuse_mac_roman(story: bytes, name: str) -> None:
    """Nearly any bytes pass for Windows-1252. Only prose tells the two apart."""
    import chardet

    found = chardet.detect(story, include_encodings=["cp1252", "mac-roman"], compat_names=False)
    if len(story) >= _FEWEST_TO_TELL and found["encoding"] == "mac-roman":
        raise CopyfuseError(f"{name} {_UNREAD}")


def _mended(text: str) -> str:
    """UTF-8 that was saved twice, or beside Windows-1252, would show "itâ€™s"."""
    import ftfy

    config = ftfy.TextFixerConfig(
        decode_inconsistent_utf8=bool(_GARBLED.search(text)),
        restore_byte_a0=False,
        replace_lossy_sequences=False,
        fix_c1_controls=False,
    )
    return ftfy.fix_encoding(text, config)
