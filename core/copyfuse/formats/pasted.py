"""Clean text from the HTML that Word and browsers put on the clipboard."""

import re
from collections.abc import Iterator

from copyfuse.formats.imported.html import paragraphs_in
from copyfuse.formats.imported.paragraphs import Paragraph, transcribe
from copyfuse.text.blocks import guess_kind
from copyfuse.text.document import Kind

_LEADS = {Kind.LIST: "• ", Kind.QUOTE: "> ", Kind.CAPTION: "Caption: ", Kind.HEADING: "# "}


def text_from_html(markup: str) -> str:
    """Paragraphs parted by blank lines. What is not body text stays recognisable as such:
    list items get a bullet or number, quotations ">", code a fence and table cells tabs.
    """
    paragraphs = paragraphs_in(re.sub(r"\AVersion:\d[^<]*", "", markup))
    return "\n\n".join(line for paragraph in paragraphs for line in _lines(paragraph))


def _lines(paragraph: Paragraph) -> Iterator[str]:
    text, lead = transcribe([paragraph]).transcript.text, _LEADS.get(paragraph.kind, "")
    if paragraph.kind is Kind.CODE:
        yield from [f"```\n{text}\n```"] * bool(text)
        return
    if paragraph.item and paragraph.item.number is not None:
        lead = f"{paragraph.item.number}. "
    for spaced in text.split("\n"):
        if (line := re.sub(r"[^\S\t]+", " ", spaced).strip(" ")).strip():
            # A heading or caption is marked only where it would be taken for body text.
            is_label = paragraph.kind in (Kind.HEADING, Kind.CAPTION)
            yield line if is_label and guess_kind(line) is not Kind.BODY else lead + line
            lead = _LEADS.get(paragraph.kind, "")
