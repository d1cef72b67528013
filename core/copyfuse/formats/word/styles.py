"""What a Word paragraph is, going by its style and numbering."""

import re

from docx.document import Document as WordFile

from copyfuse.formats.word.package import Element, W
from copyfuse.text.document import Kind

# Word stores the names of its own styles in English, whatever language it speaks.
_NAMED_KINDS = [
    (r"caption|credit|figure$", Kind.CAPTION),
    (r"^toc |^index |table of|bibliography|reference", Kind.OTHER),
    (r"head|title|byline|dateline|^author|^date$", Kind.HEADING),
    (r"\blist|bullet", Kind.LIST),
    (r"quot|block text", Kind.QUOTE),
    (r"code|preformatted|verbatim|macro", Kind.CODE),
    (r"note text", Kind.NOTE),
]


def setting(element: Element | None, *path: str) -> str | None:
    """The value at `path`: None if nothing is there, "1" for a bare switch."""
    for name in path:
        element = None if element is None else element.find(W + name)
    return None if element is None else element.get(W + "val", "1")


class ParagraphKinds:
    def __init__(self, word_file: WordFile) -> None:
        styles = word_file.styles.element.iter(W + "style")
        self._styles = {style.get(W + "styleId"): style for style in styles}
        self._known: dict[str | None, Kind] = {None: Kind.BODY}

    def of(self, paragraph: Element) -> Kind:
        style = setting(paragraph, "pPr", "pStyle")
        if style not in self._known:
            self._known[style] = self._of_style(style)
        kind = self._known[style]
        return (_of_properties(paragraph) or kind) if kind is Kind.BODY else kind

    def _of_style(self, identifier: str | None) -> Kind:
        seen = set()
        while identifier is not None and identifier not in seen:
            seen.add(identifier)
            style = self._styles.get(identifier)
            name = (setting(style, "name") or identifier).lower()
            if re.search(r"body|^normal", name):  # such as "Body After Heading"
                break
            named = next((kind for words, kind in _NAMED_KINDS if re.search(words, name)), None)
            if kind := named or _of_properties(style):
                return kind
            identifier = setting(style, "basedOn")
        return Kind.BODY


def _of_properties(holder: Element | None) -> Kind | None:
    if setting(holder, "pPr", "outlineLvl") not in (None, "9"):
        return Kind.HEADING
    if setting(holder, "pPr", "numPr", "numId") not in (None, "0"):
        return Kind.LIST
    return None
