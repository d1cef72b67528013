"""Marking runs and paragraphs as inserted or deleted (ECMA-376, part 1, 17.13.5)."""

import datetime
from copy import deepcopy
from itertools import count

from docx.oxml.parser import OxmlElement

from copyfuse.formats.word.package import MC, Element, W

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_MARK_ORDER = [W + name for name in ("ins", "del", "moveFrom", "moveTo")]
_HISTORY = (*_MARK_ORDER, W + "rPrChange", W + "pPrChange", W + "numberingChange")
_TABLE_HISTORY = [
    *(f"{W}{name}Change" for name in ("tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr")),
    *(f"{W}cell{name}" for name in ("Ins", "Del", "Merge")),
]
_PROPERTIES = {W + name for name in ("pPr", "rPr", "smartTagPr", "customXmlPr")}
_POINTLESS_IF_EMPTY = {W + name for name in ("hyperlink", "ins", "moveTo", "smartTag")}


def make(name: str, *children: Element | None, **attributes: str) -> Element:
    element: Element = OxmlElement(f"w:{name}", {W + k: v for k, v in attributes.items()})
    element.extend(child for child in children if child is not None)
    return element


def set_text(element: Element, text: str) -> Element:
    element.text = text
    element.set(_XML_SPACE, "preserve")
    return element


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def contents(element: Element) -> list[Element]:
    return [child for child in element if child.tag not in _PROPERTIES]


def next_paragraph(paragraph: Element) -> Element | None:
    """The paragraph that this one would run into without its mark."""
    following = paragraph.itersiblings(
        W + "p", W + "tbl", W + "sdt", W + "customXml", W + "altChunk"
    )
    first = next(following, None)
    return first if first is not None and first.tag == W + "p" else None


def without_history(properties: Element | None) -> Element | None:
    """A copy for new text, which has no past and ends no section."""
    if properties is None:
        return None
    copy = deepcopy(properties)
    for past in list(copy.iter(*_HISTORY, W + "sectPr")):
        parent_of(past).remove(past)
    return copy


class Revisions:
    """One author's tracked changes to one document. Others' are never accepted or rejected."""

    def __init__(self, root: Element, author: str, date: datetime.datetime) -> None:
        used = (element.get(W + "id", "") for element in root.iter(*_HISTORY, W + "bookmarkStart"))
        # Notes and headers number their changes in the same series, so leave room for them.
        highest = max((int(n) for n in used if n.isdecimal() and len(n) < 10), default=0)
        self._numbers = count(highest + 10_000)
        self._stamp = {"author": author, "date": date.strftime("%Y-%m-%dT%H:%M:%SZ")}
        self._own: dict[Element, None] = {}  # in the order they were made

    def mark(self, name: str, *children: Element | None) -> Element:
        element = make(name, *children, id=str(next(self._numbers)), **self._stamp)
        self._own[element] = None
        return element

    def twin(self, element: Element) -> Element:
        """An empty element like this one, to take part of its contents."""
        twin = element.makeelement(element.tag, dict(element.attrib))
        twin.extend(deepcopy(child) for child in element if child.tag in _PROPERTIES)
        self.renumber(twin)
        return twin

    def renumber(self, copy: Element) -> None:
        """Gives the tracked changes and pictures in `copy` numbers of their own."""
        for past in copy.iter(*_HISTORY, *_TABLE_HISTORY):
            past.set(W + "id", str(next(self._numbers)))
        for picture in copy.iter("{*}docPr"):
            picture.set("id", str(next(self._numbers)))

    def isolate(self, element: Element) -> Element:
        """The run that holds `element`, after it has been made to hold nothing else."""
        run = parent_of(element)
        if run.tag != W + "r":
            return element
        for child in reversed(contents(run)[1:]):
            twin = self.twin(run)
            twin.append(child)
            run.addnext(twin)
        return parent_of(element)

    def delete(self, element: Element) -> None:
        run = self.isolate(element)
        emoji = f"{MC}AlternateContent/{MC}Fallback/{W}t"
        for text in (*run.findall(W + "t"), *run.findall(W + "instrText"), *run.findall(emoji)):
            text.tag = W + ("delText" if text.tag == W + "t" else "delInstrText")
            set_text(text, text.text or "")
        holder = run.getprevious()
        if holder is None or holder not in self._own or holder.tag != W + "del":
            holder = self.mark("del")
            run.addprevious(holder)
        holder.append(run)

    def mark_paragraph(self, paragraph: Element, name: str) -> None:
        """Tracks the insertion ("ins") or deletion ("del") of the mark that ends `paragraph`."""
        if (properties := paragraph.find(W + "pPr")) is None:
            paragraph.insert(0, properties := make("pPr"))
        if (marks := properties.find(W + "rPr")) is None:
            later = sum(child.tag in (W + "sectPr", W + "pPrChange") for child in properties)
            properties.insert(len(properties) - later, marks := make("rPr"))
        if marks.find(W + name) is None:
            marks.insert(int(name == "del" and marks.find(W + "ins") is not None), self.mark(name))

    def accept(self) -> None:
        joined = []
        for mark in self._own:
            holder = parent_of(mark)
            if mark.tag == W + "del" and holder.tag == W + "rPr":
                joined.append(parent_of(parent_of(holder)))
            if mark.tag == W + "ins":
                for run in list(mark):
                    mark.addprevious(run)
            holder.remove(mark)
            while holder.tag in _POINTLESS_IF_EMPTY and not contents(holder):
                empty, holder = holder, parent_of(holder)
                holder.remove(empty)
            if holder.tag == W + "hyperlink" and holder.find(f".//{W}r") is None:
                for bookmark in list(holder):
                    holder.addprevious(bookmark)
                parent_of(holder).remove(holder)
        for paragraph in joined:
            following = next_paragraph(paragraph)
            assert following is not None
            first = int(following.find(W + "pPr") is not None)
            following[first:first] = contents(paragraph)
            parent_of(paragraph).remove(paragraph)
