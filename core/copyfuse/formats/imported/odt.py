"""The paragraphs of an OpenDocument text, with its tracked changes accepted (ODF 1.3, part 3)."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from itertools import count

from lxml import etree

from copyfuse.errors import CopyfuseError
from copyfuse.formats.imported.odt_styles import OdtStyles
from copyfuse.formats.imported.paragraphs import (
    UNREADABLE,
    CommentMark,
    Look,
    Paragraph,
    transcribe,
)
from copyfuse.formats.packages import check_size, explaining_damage
from copyfuse.formats.text_source import ListItem, TextSource
from copyfuse.formats.transcript import plain
from copyfuse.text.comments import Comment
from copyfuse.text.document import Kind
from copyfuse.text.formatting import Signature

Element = etree._Element

_TEXT, _TABLE, _OFFICE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("text", "table", "office", "drawing")
)
_DC = "{http://purl.org/dc/elements/1.1/}"
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}"
_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_MEDIA_TYPE = b"application/vnd.oasis.opendocument.text"
_UNSEEN = {_OFFICE + "annotation", _OFFICE + "forms"}
_UNSEEN |= {_TEXT + name for name in ("tracked-changes", "number", "ruby-text", "script")}
_CHARACTERS = {_TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_MOST_SPACES = 100
_BACKDROP = re.compile(  # anything that white words could show against
    rb'background-color="#(?!ffffff)|draw:fill="(?!none)|run-through="background'
    rb"|background-image [^>]*href",
    re.IGNORECASE,
)


def is_odt(data: bytes, name: str) -> bool:
    """Of a zip file. One that is too damaged to tell goes by its name."""
    with (
        suppress(CopyfuseError),
        _reporting_damage(name),
        zipfile.ZipFile(io.BytesIO(data)) as package,
    ):
        if "mimetype" not in package.namelist():
            return False
        with package.open("mimetype") as media_type:
            return media_type.read(100).strip() == _MEDIA_TYPE
    return name.lower().endswith(".odt")


def read_odt(data: bytes, name: str, reader_version: int) -> TextSource:
    from odfdo import Document  # slow to import, and seldom needed
    from odfdo.security import SecurityError

    with _reporting_damage(name, SecurityError):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            check_size(package, name)
            if b"encryption-data" in package.read("META-INF/manifest.xml"):
                raise CopyfuseError(f"{name} is locked with a password. Save a copy without one.")
            parser = etree.XMLParser(remove_comments=True, remove_pis=True)
            [body] = etree.fromstring(package.read("content.xml"), parser).iter(_OFFICE + "text")
            has_date = "meta.xml" in package.namelist()
            styled = {"content.xml", "styles.xml"}.intersection(package.namelist())
            is_blank = not any(_BACKDROP.search(package.read(part)) for part in styled)
        document = Document(io.BytesIO(data))
        created = document.meta.get_element("//meta:creation-date") if has_date else None
        styles = OdtStyles(document, hides_white=is_blank and reader_version >= 3)
        paragraphs = list(_Reader(styles).blocks(body))
        return transcribe(paragraphs, None if created is None else _local_day(created.text))


def _reporting_damage(name: str, *faults: type[Exception]) -> AbstractContextManager[None]:
    message = f"{name} is damaged or is not an OpenDocument text. Save a fresh copy and try that."
    return explaining_damage(message, *faults)


def _local_day(written: str) -> datetime.date | None:
    with suppress(ValueError, OSError, OverflowError):
        return datetime.datetime.fromisoformat(written).astimezone().date()
    return None


def _is_hidden(element: Element) -> bool:
    """LibreOffice saves how a condition came out, as `is-hidden`."""
    return (
        element.tag in _UNSEEN
        or element.get(_TEXT + "display") == "none"
        or element.get(_TEXT + "is-hidden") == "true"
    )


class _Reader:
    def __init__(self, styles: OdtStyles) -> None:
        self._styles, self._unnamed = styles, count()
        self._next_numbers: dict[str | None, int | None] = {}  # by a list's id, and by its style

    def blocks(
        self, holder: Element, depth: int = 0, style: str | None = None
    ) -> Iterator[Paragraph]:
        """`depth` and `style` are those of the lists that `holder` is in."""
        for child in holder:
            if _is_hidden(child):
                continue
            if child.tag in (_TEXT + "p", _TEXT + "h"):
                yield from self._paragraph(child)
            elif child.tag == _TEXT + "list":
                yield from self._list(child, depth, child.get(_TEXT + "style-name", style))
            elif child.tag == _TABLE + "table-row":
                yield self._row(child)
            elif child.tag == _TEXT + "index-body":
                yield from (Paragraph(Kind.OTHER, runs=entry.runs) for entry in self.blocks(child))
            else:
                yield from self.blocks(child, depth, style)

    def _list(self, element: Element, depth: int, style: str | None) -> Iterator[Paragraph]:
        number = self._styles.first_number(style, depth)
        goes_on = element.get(_TEXT + "continue-numbering") == "true"
        if number is not None and not depth:
            earlier = element.get(_TEXT + "continue-list", style if goes_on else "")
            number = self._next_numbers.get(earlier) or number
        for entry in element:
            item = None
            if entry.tag == _TEXT + "list-item" and entry.find(_TEXT + "p") is not None:
                number = None if number is None else int(entry.get(_TEXT + "start-value", number))
                item, number = ListItem(number, depth), None if number is None else number + 1
            for paragraph in self.blocks(entry, depth + 1, style):
                if paragraph.kind is not Kind.HEADING and paragraph.item is None:
                    paragraph.kind, paragraph.item, item = Kind.LIST, item, None
                yield paragraph
        if not depth:
            names = (style, element.get(_ID), element.get(_TEXT + "continue-list"))
            self._next_numbers.update(dict.fromkeys(filter(None, names), number))

    def _row(self, element: Element) -> Paragraph:
        row = Paragraph(Kind.TABLE)
        for column, cell in enumerate(element.iterfind(_TABLE + "table-cell")):
            if column:
                row.end_cell()
            for paragraph in self.blocks(cell):
                row.add(" ", Look(), collapse=True)
                row.extend(paragraph)
        return row

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        """It, and then the text of any boxes that are anchored in it."""
        if any(map(_is_hidden, element.iter(_TEXT + "hidden-paragraph"))):
            return
        style = element.get(_TEXT + "style-name")
        paragraph = Paragraph(self._styles.kind(style))
        if element.tag == _TEXT + "h":
            paragraph = Paragraph(Kind.HEADING, int(element.get(_TEXT + "outline-level", 1)))
        boxed: list[Paragraph] = []
        look = self._styles.look("paragraph", style, Look())
        if paragraph.kind is Kind.HEADING:  # its weight comes with the new document's style
            look = look._replace(bold=False, italic=False)
        self._inline(element, look, paragraph, boxed)
        yield paragraph
        yield from (Paragraph(Kind.CAPTION, runs=each.runs) for each in boxed)

    def _comment(self, element: Element) -> CommentMark:
        author, date = (plain(element.findtext(_DC + name, "")) for name in ("creator", "date"))
        lines = ("".join(run.text for run in each.runs) for each in self.blocks(element))
        comment = Comment(
            Signature(author or "Unknown author", date), plain("\n".join(lines)).strip()
        )
        name = element.get(_OFFICE + "name") or f"unnamed {next(self._unnamed)}"
        is_resolved = element.get(_LIBREOFFICE + "resolved") == "true"
        return CommentMark(
            name, comment, element.get(_LIBREOFFICE + "parent-name", ""), is_resolved
        )

    def _inline(self, holder: Element, look: Look, into: Paragraph, boxed: list[Paragraph]) -> None:
        into.add(holder.text or "", look, collapse=True)
        for child in holder:
            tag = str(child.tag)
            if tag == _OFFICE + "annotation":
                into.add_mark(self._comment(child))
            elif tag == _OFFICE + "annotation-end":
                into.add_mark(CommentMark(child.get(_OFFICE + "name", "")))
            elif _is_hidden(child):
                pass
            elif tag == _TEXT + "s":
                into.add(" " * min(int(child.get(_TEXT + "c", 1)), _MOST_SPACES), look)
            elif tag in _CHARACTERS:
                into.add(_CHARACTERS[tag], look)
            elif tag == _TEXT + "note":
                into.add_note(list(self.blocks(child)), look)
            elif tag.startswith(_DRAW):
                is_inline = child.get(_TEXT + "anchor-type") == "as-char"
                into.add(
                    UNREADABLE * (is_inline and child.find(_DRAW + "object") is not None), look
                )
                boxed += () if look.hidden else self.blocks(child)
            else:  # also an element of another standard, such as LibreOffice's content control
                style = child.get(_TEXT + "style-name")
                inner = self._styles.look("text", style, look)
                address = child.get(_ADDRESS, "") if tag == _TEXT + "a" else look.address
                self._inline(child, inner._replace(address=address), into, boxed)
            into.add(child.tail or "", look, collapse=True)
