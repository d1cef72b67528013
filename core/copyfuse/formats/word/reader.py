"""The text of a Word document, and the XML element behind each character (ECMA-376, part 1)."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from docx.document import Document as WordFile

from copyfuse.formats.scripts import Script
from copyfuse.formats.transcript import Transcript, check_length
from copyfuse.formats.word.comments import MARKERS, read_threads
from copyfuse.formats.word.package import MC, Element, R, W
from copyfuse.formats.word.showing import Omissions, link_over, signature_of
from copyfuse.formats.word.styles import Styles, WordLook, is_on, setting
from copyfuse.formats.word.symbols import M, emoji_in, equation_text
from copyfuse.text.document import READER_VERSION, Anchor, Kind, Mark
from copyfuse.text.formatting import FormatKind, Formatting, Signature

_WP = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"

PICTURES = (W + "drawing", W + "pict", W + "object")
INSERTIONS = (W + "ins", W + "moveTo")
_DELETIONS = (W + "del", W + "moveFrom")
_NOTES = {W + "footnoteReference": "a footnote", W + "endnoteReference": "an endnote"}
_WRAPPERS = {W + name for name in ("smartTag", "customXml", "sdtContent", "dir", "bdo")}
_CHARACTERS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "br": "\n",
    W + "cr": "\n",
    W + "noBreakHyphen": "-",
}
_TEXT = (W + "t", W + "delText")
_NOTE_STYLES = ("FootnoteReference", "EndnoteReference")
_CONCEALED = "a hidden or struck-out paragraph"
_FILLED_CONTROLS = {"dataBinding", "date", "dropDownList", "comboBox", "checkbox", "showingPlcHdr"}


@dataclass(slots=True)
class Leaf:
    """One child of a run, or an equation. Its `text` starts at `start` of the source."""

    start: int
    text: str
    element: Element
    paragraph: Element
    link: str | None  # the field instruction that would make the same link
    script: Script = Script.BASELINE
    is_struck: bool = False  # and so without `text`


@dataclass(frozen=True, slots=True)
class LinkField:
    """A link stored as a field: where its words are in the source, and the rest of it."""

    places: range
    parts: list[Element]


@dataclass
class WordSource:
    word_file: WordFile
    transcript: Transcript = field(default_factory=Transcript)
    leaves: list[Leaf] = field(default_factory=list)
    anchors: list[Leaf] = field(default_factory=list)
    # By the place in the text of the break between them: one paragraph and the next with words.
    breaks: dict[int, tuple[Element, Element]] = field(default_factory=dict)
    link_fields: list[LinkField] = field(default_factory=list)
    # Paragraphs whose style hides or strikes out words, which would show if they lost it.
    concealing: set[Element] = field(default_factory=set)
    # By a comment's id: where in the text its range starts and ends, or else its reference is.
    comment_places: dict[str, list[int]] = field(default_factory=dict)


@dataclass
class _Field:
    start: int
    place: int
    parts: list[Element]
    instruction: str = ""
    shown: bool = False  # past the instruction, in the result

    @property
    def is_link(self) -> bool:
        return re.match(r"\s*HYPERLINK\b", self.instruction) is not None


def read_word(
    word_file: WordFile, name: str, reader_version: int = READER_VERSION, *, reject: bool = False
) -> WordSource:
    """Tracked changes are read as accepted or, with `reject`, as rejected."""
    paragraphs = word_file.element.iter(W + "p")
    check_length(name, sum(len("".join(p.itertext(W + "t")).split()) for p in paragraphs))
    reader = _Reader(word_file, reject, reader_version)
    reader.blocks(word_file.element.find(W + "body"), in_table=False)
    while reader.fields:
        reader.end_field()
    reader.read.transcript.threads += read_threads(word_file, reader.read.comment_places)
    return reader.read


class _Reader:
    def __init__(self, word_file: WordFile, reject: bool, version: int) -> None:
        self.read = WordSource(word_file)
        # It heeds no formatting but a run's own hiding, and takes emoji for pictures.
        self._unstyled = version == 1
        self.fields: list[_Field] = []
        self._transcript = self.read.transcript
        self._omissions = Omissions(self._transcript)
        self._styles = Styles(word_file, hides_white=version >= 3)
        self._gone, self._there = (INSERTIONS, _DELETIONS) if reject else (_DELETIONS, INSERTIONS)
        self._place = 0
        self._paragraph = self._last_paragraph = word_file.element
        self._kind = Kind.BODY
        self._separator: str | None = None  # owed before the next word
        self._barrier = ""
        self._is_blank = lru_cache(maxsize=1)(self._shows_nothing)
        self._comments: dict[str | None, int] = {}

    def blocks(self, holder: Element, *, in_table: bool) -> None:
        for child in holder:
            if child.tag == W + "p":
                self._read_paragraph(child, in_table)
            elif child.tag in (W + "tbl", W + "tr", W + "tc"):
                if not self._is_gone(child.find(W + "trPr")):
                    self._barrier = "a table"
                    self.blocks(child, in_table=True)
                    self._barrier = "a table"
                    if self._separator in ("\t", "\n"):
                        self._separator = {"tbl": "\n\n", "tr": "\n"}.get(child.tag[len(W) :], "\t")
            elif child.tag == W + "sdt":
                self._barrier, first = "a content control", len(self._transcript)
                self.blocks(child, in_table=in_table)
                self._barrier = "a content control"
                if _is_filled_in(child):
                    self._protect(first, "a content control that is locked or filled in by Word")
            elif child.tag in _WRAPPERS:
                self.blocks(child, in_table=in_table)
            elif child.tag in MARKERS:
                self._comment_marker(child)

    def _comment_marker(self, marker: Element) -> None:
        places = self.read.comment_places.setdefault(marker.get(W + "id", ""), [])
        if len(places) < 2:
            places.append(len(self._transcript))

    def _is_gone(self, properties: Element | None) -> bool:
        return properties is not None and any(child.tag in self._gone for child in properties)

    def _read_paragraph(self, paragraph: Element, in_table: bool) -> None:
        self._paragraph = paragraph
        self._kind = Kind.TABLE if in_table else self._styles.kind_of(paragraph)
        if any(not open_field.is_link for open_field in self.fields) and self._kind is Kind.BODY:
            self._kind = Kind.OTHER  # a table of contents or a bibliography
        first = len(self._transcript)
        look = self._look(paragraph, None)
        if conceals := look.hidden or look.struck:
            self.read.concealing.add(paragraph)
            self._barrier = _CONCEALED
        self._inline(paragraph, None)
        self._omissions.end_paragraph()
        if conceals:
            self._barrier = _CONCEALED
        has_words = len(self._transcript) > first
        if paragraph.find(f"{W}pPr/{W}sectPr") is not None:
            self._barrier = "a section break"
        if has_words:
            self._last_paragraph = paragraph
        mark_is_gone = self._is_gone(paragraph.find(f"{W}pPr/{W}rPr"))
        joins_next = mark_is_gone and getattr(paragraph.getnext(), "tag", None) == W + "p"
        if len(self._transcript) and self._separator is None and not joins_next:
            self._separator = "\t" if in_table else "\n\n"

    def _inline(self, holder: Element, link: str | None) -> None:
        for child in holder:
            tag, first = child.tag, len(self._transcript)
            if tag in MARKERS:
                self._comment_marker(child)
            if tag == W + "r":
                self._run(child, link)
            elif tag in _WRAPPERS:
                self._inline(child, link)
            elif tag in self._there:
                self._inline(child, link)
                self._format(first, FormatKind.INSERTED, signature_of(child))
            elif tag in self._gone:
                self._deletion(child)
            elif tag == W + "hyperlink":
                self._inline(child, instruction := self._instruction(child))
                self._link(first, instruction)
            elif tag == W + "fldSimple":
                self._inline(child, link)
                self._protect(first, "a field")
            elif tag == W + "sdt":
                self._inline(child, link)
                self._mark(self._transcript.attached, first, "a content control")
                self._mark(self._transcript.unbreakable, first, "a content control")
                if _is_filled_in(child):
                    self._protect(first, "a content control that is locked or filled in by Word")
            elif tag in (M + "oMath", M + "oMathPara"):
                self._equation(child)
                self._protect(first, "an equation")
            elif tag == MC + "AlternateContent" and not self._unstyled:
                for fallback in child.iterfind(MC + "Fallback"):
                    self._inline(fallback, link)
                self._protect(first, "words that Word stores twice")
            elif tag == W + "commentRangeStart":
                self._comments[child.get(W + "id")] = first
            elif tag == W + "commentRangeEnd":
                start = self._comments.pop(child.get(W + "id"), first)
                self._mark(self._transcript.attached, start, "a comment")

    def _deletion(self, holder: Element) -> None:
        for marker in holder.iter(*MARKERS):
            self._comment_marker(marker)
        for run in holder.iter(W + "r"):
            if not self._look(self._paragraph, run).hidden:
                self._omit("".join(map(_words_in, run)), signature_of(holder))

    def _omit(self, text: str, by: Signature | None = None) -> None:
        is_first = self._separator is not None or not self._transcript
        self._omissions.add(text, by, opens_paragraph=is_first)

    def _equation(self, equation: Element) -> None:
        if self._unstyled:
            self._leaf(equation, "".join(t.text or "" for t in equation.iter(M + "t")), None)
        elif not self._look(self._paragraph, equation.find(f".//{M}r")).hidden:
            self._leaf(equation, equation_text(equation), None)

    def _look(self, paragraph: Element, run: Element | None) -> WordLook:
        if self._unstyled:
            return WordLook(hidden=is_on(setting(run, "rPr", "vanish")))
        return self._styles.look_of(paragraph, run)

    def _shows_nothing(self, paragraph: Element) -> bool:
        if self._unstyled:
            return not "".join(paragraph.itertext(*_TEXT)).strip()
        for run in paragraph.iter(W + "r"):
            look = self._look(paragraph, run)
            has_words = "".join(run.itertext(*_TEXT)).strip() or any(map(emoji_in, run))
            if has_words and not (look.hidden or look.struck):
                return False
        return True

    def _run(self, run: Element, link: str | None) -> None:
        look, start = self._look(self._paragraph, run), len(self._transcript)
        for child in run:
            tag, first = child.tag, len(self._transcript)
            if tag in MARKERS:
                self._comment_marker(child)
            if tag == W + "fldChar":
                self._field_mark(child, link)
            elif tag in (W + "instrText", W + "delInstrText"):
                if self.fields:
                    self.fields[-1].instruction += child.text or ""
                    self.fields[-1].parts.append(child)
            elif tag == W + "rPr" or not all(open_field.shown for open_field in self.fields):
                continue
            elif look.hidden:
                if not self._unstyled:
                    self._transcript.leave_out()
            elif look.struck and (tag in _TEXT or tag in _CHARACTERS or emoji_in(child)):
                self._leaf(child, "", link).is_struck = True
                self._transcript.leave_out(_CHARACTERS.get(str(tag)) or child.text or "")
                self._omit(_words_in(child))
            elif tag in _TEXT and setting(run, "rPr", "rStyle") in _NOTE_STYLES:
                self._note_mark(child, link)
            elif tag in _TEXT:
                self._leaf(child, re.sub(r"[\r\n]", " ", child.text or ""), link, look.script)
                self._transcript.note_script(self._past_break(first), look.script, child.text or "")
            elif not self._unstyled and (emoji := emoji_in(child)):
                self._leaf(child, emoji, link)
            elif tag == W + "br" and child.get(W + "type") in ("page", "column"):
                self._barrier = "a page break"
                if self._separator is None and first:
                    self._separator = "\n\n"
            elif tag in _CHARACTERS:
                self._leaf(child, _CHARACTERS[tag], link, look.script)
            elif tag == W + "softHyphen":
                self._leaf(child, "\xad", link)
            elif tag in (W + "sym", W + "ruby"):
                base = "".join(t.text or "" for t in child.iterfind(f"{W}rubyBase//{W}t"))
                self._leaf(child, base or "□", link)
                self._protect(first, "a symbol")
            elif tag in _NOTES:
                self._anchor(child, _NOTES[tag], movable=child.get(W + "customMarkFollows") is None)
            elif tag == W + "commentReference":
                self._leaf(child, "", link)
            elif tag in PICTURES or "AlternateContent" in str(tag):
                if child.find(f".//{_WP}anchor") is None:  # a floating one belongs to no word
                    self._anchor(child, "a picture", movable=False)
                if self._separator is not None:
                    self._barrier = "a picture"
        for kind in look.emphases:
            self._format(start, kind)

    def _note_mark(self, element: Element, link: str | None) -> None:
        """A note's number typed as text is no word of the story; anything longer is."""
        text = element.text or ""
        if text.strip() and len(text) <= 4:
            self._anchor(element, "a note mark", movable=not self.fields)
        else:
            self._leaf(element, text, link)

    def _field_mark(self, mark: Element, link: str | None) -> None:
        stage = mark.get(W + "fldCharType")
        if stage == "begin":
            self._leaf(mark, "", link)
            self.fields.append(_Field(len(self._transcript), self._place, [mark]))
        elif self.fields and stage == "separate":
            self.fields[-1].shown = True
            self.fields[-1].parts.append(mark)
        elif self.fields:
            if (ended := self.fields[-1]).is_link:
                places = range(ended.place, self._place)
                self.read.link_fields.append(LinkField(places, [*ended.parts, mark]))
            self.end_field()
            self._leaf(mark, "", link)

    def end_field(self) -> None:
        ended = self.fields.pop()
        if ended.is_link:
            self._link(ended.start, ended.instruction)
        else:
            self._protect(ended.start, "a field")

    def _instruction(self, hyperlink: Element) -> str:
        relation = self.read.word_file.part.rels.get(hyperlink.get(R + "id"))
        parts = {
            "": relation.target_ref if relation is not None else None,
            "\\l ": hyperlink.get(W + "anchor"),
            "\\o ": hyperlink.get(W + "tooltip"),
        }
        return _link_instruction({switch: value for switch, value in parts.items() if value})

    def _leaf(
        self, element: Element, text: str, link: str | None, script: Script = Script.BASELINE
    ) -> Leaf:
        transcript = self._transcript
        if text and self._separator is not None:
            if not text.strip() and self._is_blank(self._paragraph):
                text = ""  # a paragraph of nothing but spaces
            else:
                self._separate(self._separator)
        if text and not transcript:
            transcript.begin(self._kind)
            self._omissions.begin_words()
            self._barrier = ""
        link = next((f.instruction for f in self.fields if f.is_link), link)
        leaf = Leaf(self._place, text, element, self._paragraph, link, script)
        self.read.leaves.append(leaf)
        transcript.copy(script.spell(text), self._place)
        self._place += len(text) or 1
        if text:
            self._last_paragraph = self._paragraph
        return leaf

    def _separate(self, separator: str) -> None:
        transcript, first = self._transcript, len(self._transcript)
        transcript.write(separator, self._place, self._place)
        self.read.breaks[first] = (self._last_paragraph, self._paragraph)
        if separator != "\n\n":
            transcript.protected.append(Mark(first, len(transcript), "the cells of a table"))
        elif self._last_paragraph is self._paragraph:
            transcript.protected.append(Mark(first, len(transcript), "a page break"))
        elif self._barrier or self._last_paragraph.getparent() is not self._paragraph.getparent():
            transcript.barriers.append(Mark(first, len(transcript), self._barrier or "a section"))
        transcript.begin(self._kind)
        self._omissions.begin_words()
        self._separator, self._barrier = None, ""

    def _anchor(self, element: Element, name: str, *, movable: bool) -> None:
        leaf = self._leaf(element, "", None)
        if self._separator is None:
            self._transcript.anchors.append(Anchor(len(self._transcript), name, movable))
            self.read.anchors.append(leaf)

    def _mark(self, marks: list[Mark], first: int, name: str) -> None:
        marks.append(Mark(self._past_break(first), len(self._transcript), name))

    def _format(self, first: int, kind: FormatKind, by: Signature | None = None) -> None:
        transcript = self._transcript
        transcript.formatting.append(
            Formatting(self._past_break(first), len(transcript), kind, by=by)
        )

    def _link(self, first: int, instruction: str) -> None:
        transcript = self._transcript
        self._mark(transcript.attached, first, "a link")
        transcript.formatting.append(
            link_over(self._past_break(first), len(transcript), instruction)
        )

    def _past_break(self, first: int) -> int:
        """Where what was read since `first` starts, less the break that was owed before it."""
        while first in self.read.breaks or (first - 1 in self.read.breaks and self._owed(first)):
            first += 1
        return first

    def _owed(self, place: int) -> bool:
        transcript = self._transcript
        return place < len(transcript) and transcript.starts[place] == transcript.ends[place]

    def _protect(self, first: int, name: str) -> None:
        self._mark(self._transcript.protected, first, name)


def _words_in(child: Element) -> str:
    """Of a run."""
    return (
        (child.text or "")
        if child.tag in _TEXT
        else _CHARACTERS.get(str(child.tag)) or emoji_in(child)
    )


def _link_instruction(arguments: dict[str, str]) -> str:
    quoted = {k: v.replace("\\", "\\\\").replace('"', '\\"') for k, v in arguments.items()}
    return " HYPERLINK " + "".join(f'{switch}"{value}" ' for switch, value in quoted.items())


def _is_filled_in(control: Element) -> bool:
    settings = {str(child.tag).rpartition("}")[2] for child in control.iterfind(f"{W}sdtPr/*")}
    locked = setting(control, "sdtPr", "lock") in ("contentLocked", "sdtContentLocked")
    return locked or bool(settings & _FILLED_CONTROLS)
