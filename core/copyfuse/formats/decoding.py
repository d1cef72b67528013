"""Bytes to text. No encoding is guessed: text that comes out garbled is refused."""

import re

from bs4.dammit import UnicodeDammit

from copyfuse.errors import CopyfuseError

# What English copy is saved in, tried in this order unless a byte-order mark says otherwise.
_ENCODINGS = ["utf-8", "windows-1252"]
_CODECS = ["utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
# As Notepad saves an empty file.
_EMPTY = {b"", *("\ufeff".encode(codec) for codec in _CODECS if codec != "cp1252")}
_ADVICE = "Save it as UTF-8 text and try again."

# Nearly any bytes pass for Windows-1252. These are not things that anyone writes in it.
_GARBLED = re.compile(
    r"""
      [a-z][ÉÊÐÑÒÓÔÕŽŠŒŸ] | [A-Z][ÕŽŠŸ][A-Z]?[a-z]  # a capital inside a word: itÕs, cafŽ
    | [^\W\d_][‡ˆ‰‹˜§¿‚„ƒ¤™][a-z]  # a sign inside a word: M‡laga
    | [\d,.!?][ÐÑÓÕ](?![^\W\d_]) | \s[ÐÑ]\s  # a letter for a mark: no,Ó
    | \b[ÒÔ][A-Z](?![A-Z]) | Û\d
    | â€ | (?<![A-Z])[ÂÃ][\xa1-\xbf]  # UTF-8 with stray bytes elsewhere: itâ€™s, cafÃ©
    """,
    re.VERBOSE,
)


def decode(data: bytes, name: str, *, strict: bool = True) -> str:
    """The text, without a byte-order mark. Line ends are kept.

    A session's own copy of its story is not read strictly: it must go on reading as it first did.
    """
    if data in _EMPTY:
        return ""
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise CopyfuseError(
            f"{name} does not read as text: it has null characters. It may be damaged, another "
            f"kind of file, or UTF-16 without a byte-order mark. {_ADVICE}"
        )
    if strict:
        _refuse_garble(decoded, text, name)
    return text.removeprefix("\ufeff")


def encoding_of(data: bytes, source: str) -> tuple[str, str]:
    """The byte-order mark, if any, and the codec that turn `source` back into `data`."""
    ways = ((mark, codec) for codec in _CODECS for mark in ("", "\ufeff"))
    return next(
        ((m, c) for m, c in ways if (m + source).encode(c, "replace") == data), ("", "utf-8")
    )


def _refuse_garble(decoded: UnicodeDammit, text: str, name: str) -> None:
    encoding, marked = decoded.original_encoding, decoded.detector.sniffed_encoding
    expected = [marked] if marked else _ENCODINGS
    if decoded.contains_replacement_characters or encoding not in expected:
        raise CopyfuseError(
            f"{name} is damaged, or is in an encoding that Copyfuse does not read, such as "
            f"Mac Roman. {_ADVICE}"
        )
    if encoding == "windows-1252" and (garble := _GARBLED.search(text)):
        line = len(re.findall(r"\r\n?|\n", text[: garble.end() - 1])) + 1
        near = " ".join(text[max(garble.start() - 12, 0) : garble.end() + 12].split())
        raise CopyfuseError(
            f"Line {line} of {name} would read “{near}”. It mixes encodings, or is in one that "
            f"Copyfuse does not read, such as Mac Roman. {_ADVICE}"
        )
