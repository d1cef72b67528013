"""A Word document made from a story in another format, so that edits can be tracked against it."""

import datetime
import io
import re
from itertools import groupby
from urllib.parse import quote

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from copyfuse.formats.text_source import Markup, TextSource
from copyfuse.formats.word.lists import Lists
from copyfuse.formats.word.package import Element, W
from copyfuse.formats.word.revisions import make, set_text
from copyfuse.text.document import Block, Document, Kind

_STYLES = {
    Kind.LIST: "ListParagraph",
    Kind.QUOTE: "Quote",
    Kind.CAPTION: "Caption",
    Kind.CODE: "MacroText",
}
_SWITCHES = {"Strong": "b", "Emphasis": "i", "Strikethrough": "strike"}  # in the schema's order
_SPACES = re.compile(r"[ \t]+")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STRUCK = (Markup("Strikethrough"),)
_NOTE_LABEL = re.compile(r"\[\^([^\]]+)\]")


def create_word(
    document: Document, read: TextSource, author: str, date: datetime.datetime
) -> bytes:
    word_file = docx.Document()
    properties = word_file.core_properties
    properties.author = properties.last_modified_by = author[:255]
    # Both are stored in UTC.
    now = date.astimezone()
    noon = datetime.datetime.combine(document.date or date.date(), datetime.time(12), now.tzinfo)
    properties.comments, properties.modified = "", now.astimezone(datetime.UTC)
    properties.created = noon.astimezone(datetime.UTC)
    link = word_file.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True)
    link.font.underline = True
    note = word_file.styles.add_style("Footnote Reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    note.font.superscript = True
    numbers: dict[str, int] = {}
    labels: dict[int, list[str]] = {}
    for anchor, (start, _) in zip(document.anchors, read.anchors, strict=True):
        if label := _NOTE_LABEL.match(read.source, start):
            labels.setdefault(anchor.position, []).append(label[1])

    def note_mark(label: str) -> Element:
        number = str(numbers.setdefault(label, len(numbers) + 1))
        style = make("rPr", make("rStyle", val="FootnoteReference"))
        return make("r", style, set_text(make("t"), number))

    section = word_file.element.find(f"{W}body/{W}sectPr")
    lists, struck = Lists(word_file), _struck_runs(read)
    joints = {*labels, *struck}
    for block in document.blocks:
        line_start = document.text.rfind("\n", 0, block.start) + 1
        if block.kind is not Kind.LIST:
            lists.end()
        if block.kind is Kind.LIST and (item := read.items.get(line_start)):
            paragraph = make("p", lists.properties(item))
        else:
            style = _style(block, read)
            paragraph = make("p", make("pPr", make("pStyle", val=style)) if style else None)
        if block.kind is Kind.NOTE and (label := _NOTE_LABEL.match(read.lead(block.start))):
            paragraph.append(note_mark(label[1]))
        for run, stands_alone in struck.pop(line_start, ()):
            if stands_alone:
                section.addprevious(make("p", run))
            else:
                paragraph.append(run)
        for start, end, markup in _stretches(document.text, block, read, joints):
            run = _run(document.text[start:end], markup)
            if address := next((m.address for m in markup if m.address), None):
                address = _NOT_IN_XML.sub(lambda found: quote(found[0]), address)
                target = word_file.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, True)
                run = make("hyperlink", run)
                run.set(qn("r:id"), target)
            paragraph.extend([run, *map(note_mark, labels.get(end, ()))])
            paragraph.extend(run for run, _ in struck.pop(end, ()))
        section.addprevious(paragraph)
    for run, _ in (entry for entries in struck.values() for entry in entries):
        section.addprevious(make("p", run))
    written = io.BytesIO()
    word_file.save(written)
    return written.getvalue()


def _struck_runs(read: TextSource) -> dict[int, list[tuple[Element, bool]]]:
    """By their place in the text, each with whether it is a paragraph of its own."""
    runs: dict[int, list[tuple[Element, bool]]] = {}
    for at, words, stands_alone in read.struck_places():
        runs.setdefault(at, []).append((_run(words, _STRUCK), stands_alone))
    return runs


def _style(block: Block, read: TextSource) -> str | None:
    lead = read.lead(block.start).strip() if read.has_marks else ""
    if block.kind is Kind.HEADING:
        level = lead.count("#") or int(block.start == 0)
        return f"Heading{level}" if level else None
    return _STYLES.get(block.kind)


def _stretches(
    text: str, block: Block, read: TextSource, joints: set[int]
) -> list[tuple[int, int, tuple[Markup, ...]]]:
    """The parts of a block that have one look and none of `joints` inside."""
    start = text.rfind("\n", 0, block.start) + 1  # with its indentation
    spaces = _SPACES.match(text, block.end)
    end = spaces.end() if spaces else block.end
    if not read.has_marks:
        return [(start, end, ())]
    stretches = []
    starts = read.transcript.starts
    for markup, group in groupby(range(start, end), key=lambda at: read.markup_at(starts[at])):
        places = list(group)
        first = places[0]
        for last in [*(at for at in places[1:] if at in joints), places[-1] + 1]:
            stretches.append((first, last, markup))
            first = last
    return stretches


def _run(text: str, markup: tuple[Markup, ...]) -> Element:
    tags = {m.tag for m in markup}
    style = make("rStyle", val="Hyperlink") if "Link" in tags else None
    switches = (make(switch) for tag, switch in _SWITCHES.items() if tag in tags)
    parts = re.findall(r"\t|[^\t]+", _NOT_IN_XML.sub("", text))
    return make(
        "r",
        make("rPr", style, *switches) if markup else None,
        *(make("tab") if part == "\t" else set_text(make("t"), part) for part in parts),
    )
