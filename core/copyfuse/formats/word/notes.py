"""Moving a footnote or endnote with its words."""

from copy import deepcopy

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml
from lxml import etree

from copyfuse.formats.word.package import Element, W
from copyfuse.formats.word.revisions import Revisions, parent_of

_PARTS = {
    W + "footnoteReference": RELATIONSHIP_TYPE.FOOTNOTES,
    W + "endnoteReference": RELATIONSHIP_TYPE.ENDNOTES,
}
_ONLY_ONCE = [
    W + name
    for name in (
        *("bookmarkStart", "bookmarkEnd"),
        *("commentRangeStart", "commentRangeEnd", "commentReference"),
        *("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd"),
        *("permStart", "permEnd", "id"),  # the last is a content control's
    )
]
# Optional, and Word gives new ones to what has none.
_IDENTITIES = ("{*}paraId", "{*}textId", "{*}anchorId", "{*}editId")


def separate_notes(
    word_file: WordFile, copies: list[Element], revisions: Revisions
) -> dict[str, Element]:
    """Gives each copied reference a note of its own, as Word does while a move is tracked.

    Returns the changed parts by name.
    """
    parts: dict[str, Element] = {}
    for tag, relation in _PARTS.items():
        if references := [copy for copy in copies if copy.tag == tag]:
            part = word_file.part.part_related_by(relation)
            root = parts[str(part.partname)] = parse_xml(part.blob)
            _renumber(root, list(word_file.element.iter(tag)), set(references), revisions)
    return parts


def _renumber(
    root: Element, references: list[Element], copies: set[Element], revisions: Revisions
) -> None:
    """LibreOffice finds the right notes only if they are stored and numbered in reading order."""
    notes = {note.get(W + "id"): note for note in root}
    used = {reference.get(W + "id") for reference in references}
    first = max((int(number) for number in notes if number and number not in used), default=0) + 1
    for number, reference in enumerate(references, first):
        note = notes[reference.get(W + "id")]
        if reference in copies:
            note = deepcopy(note)
            for element in list(note.iter(*_ONLY_ONCE)):
                parent_of(element).remove(element)
            etree.strip_attributes(note, *_IDENTITIES)
            revisions.renumber(note)
        note.set(W + "id", str(number))
        reference.set(W + "id", str(number))
        root.append(note)
