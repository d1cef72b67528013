"""What Word stores as something other than text, but a reader takes for text."""

import re

from copyfuse.formats.scripts import Script
from copyfuse.formats.word.package import MC, Element, W

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_SYMBOLS = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
_SCRIPTS = {M + "sup": Script.RAISED, M + "sub": Script.LOWERED}


def emoji_in(element: Element) -> str:
    """The character that a child of a run stands for, if it is an emoji."""
    choices = element.tag == MC + "AlternateContent"
    symbol = element.find(f"{MC}Choice/{_SYMBOLS}symEx") if choices else element
    if symbol is None or symbol.tag != _SYMBOLS + "symEx":
        return ""
    code = int(symbol.get(_SYMBOLS + "char", "25A1"), 16)
    return chr(code) if 0x20 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "□"


def equation_text(element: Element) -> str:
    """On one line, with powers, fractions, roots and brackets still told apart."""
    if element.tag == M + "t":
        return element.text or ""
    parts = [equation_text(child) for child in element if child.tag != W + "del"]
    text = "".join(parts)
    if element.tag == M + "f":
        terms = (part if re.fullmatch(r"[\w.]+", part) else f"({part})" for part in parts if part)
        return "/".join(terms)
    if element.tag == M + "d":
        opening, closing = _bracket(element, "begChr", "("), _bracket(element, "endChr", ")")
        return opening + text + closing
    if element.tag == M + "deg":
        return Script.RAISED.spell(text) + "√"
    return _SCRIPTS.get(str(element.tag), Script.BASELINE).spell(text)


def _bracket(delimiter: Element, name: str, usual: str) -> str:
    found = delimiter.find(f"{M}dPr/{M}{name}")
    return usual if found is None else found.get(M + "val", usual)
