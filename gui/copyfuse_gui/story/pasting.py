"""What the clipboard holds, as text for the story."""

from itertools import pairwise

from PySide6.QtCore import QMimeData

from copyfuse.text.blocks import find_paragraphs


def text_to_paste(source: QMimeData, *, unwrap: bool) -> str:
    """`unwrap` joins up wrapped lines, for an opened file, in which each line is a paragraph."""
    # What is copied within a Qt text box is exact as plain text.
    if source.hasHtml() and 'name="qrichtext"' not in source.html():
        from copyfuse.formats.pasted import text_from_html

        clean, plain = text_from_html(source.html()), source.text()
        if "\n" in clean:
            return clean
        if clean:  # a few words, which need the spaces that were copied with them
            return " " * plain.startswith(" ") + clean + " " * plain.endswith(" ")
    return _unwrapped(source.text()) if unwrap else source.text()


def _unwrapped(text: str) -> str:
    parts, done = [], 0
    for lines, _ in find_paragraphs(text):
        for (_, end), (start, _) in pairwise(lines):
            parts += [text[done:end], " "]
            done = start
    return "".join([*parts, text[done:]])
