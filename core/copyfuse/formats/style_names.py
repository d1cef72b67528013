"""What a word processor's paragraph is, going by the name of its style."""

import re

from copyfuse.text.document import Kind

# Word and LibreOffice store the names of their own styles in English, whatever language they speak.
_NAMED_KINDS = [
    (r"body|^normal", Kind.BODY),  # such as "Body After Heading"
    (r"caption|credit|figure$", Kind.CAPTION),
    (r"^toc |^index |table of|bibliography|reference", Kind.OTHER),
    (r"head|title|byline|dateline|^author|^date$", Kind.HEADING),
    (r"\blist|bullet", Kind.LIST),
    (r"quot|block text", Kind.QUOTE),
    (r"code|preformatted|verbatim|macro", Kind.CODE),
    (r"note text", Kind.NOTE),
]


def kind_named(style_name: str) -> Kind | None:
    name = style_name.lower()
    return next((kind for words, kind in _NAMED_KINDS if re.search(words, name)), None)
