"""Reading Markdown. The editor sees its words; the marks around them are kept aside."""

import datetime
import re
from contextlib import suppress
from typing import Any

import pyromark
import yaml

from copyfuse.formats.text_source import Markup, TextSource
from copyfuse.text.document import Anchor, Kind, Mark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_KINDS = {
    "Heading": Kind.HEADING,
    "Item": Kind.LIST,
    "BlockQuote": Kind.QUOTE,
    "Table": Kind.TABLE,
    "CodeBlock": Kind.CODE,
    "HtmlBlock": Kind.CODE,
    "FootnoteDefinition": Kind.NOTE,
}
_PARAGRAPHS = {"Paragraph", "Heading", "Item", "TableCell", "CodeBlock", "HtmlBlock"}
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
_MARK_AND_HARD_SPACE = re.compile(r"(?m)^( *(?:#+|[-*+>]|\d+[.)]))\xa0")
_UNSEEN = {"Image", "MetadataBlock"}


def read_markdown(source: str) -> TextSource:
    reader = _Reader(source)
    # The parser counts bytes. It would take a lone carriage return for a letter in places.
    parsed = re.sub(r"\r(?!\n)", "\n", source)
    parsed = _MARK_AND_HARD_SPACE.sub(r"\1 ", parsed)
    places = None if parsed.isascii() else _character_places(parsed)
    for event, span in pyromark.events_with_range(parsed, options=_OPTIONS):
        start, end = span["start"], span["end"]
        reader.take(*_named(event), *((places[start], places[end]) if places else (start, end)))
    return reader.read


def front_matter_date(front_matter: str) -> datetime.date | None:
    with suppress(yaml.YAMLError, ValueError, RecursionError):
        fields = yaml.load(front_matter, Loader=yaml.BaseLoader)  # every value stays a string
        if isinstance(fields, dict) and isinstance(date := fields.get("date"), str):
            return datetime.date.fromisoformat(date[:10])
    return None


def _character_places(source: str) -> list[int]:
    places = [place for place, character in enumerate(source) for _ in character.encode()]
    return [*places, len(source)]


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Reader:
    def __init__(self, source: str) -> None:
        self.read = TextSource(source, is_markdown=True)
        self._source, self._transcript = source, self.read.transcript
        self._blocks: list[str] = []
        self._inline: list[tuple[Markup, int, int]] = []  # and its place in `markup` and the text
        self._unseen: list[str] = []
        self._done = 0  # the end of the last thing read inside a paragraph
        self._paragraph: tuple[int, int] | None = None  # one whose first word is still to come
        self._paragraph_end = self._first_word = 0  # of the last paragraph with words
        self._separator = "\n\n"
        self._barrier = ""
        self._line_end: tuple[str, int] | None = None  # waits to learn where the next line starts

    def take(self, name: str, detail: Any, start: int, end: int) -> None:
        tag, attributes = _named(detail) if name in ("Start", "End") else ("", None)
        if tag in _UNSEEN:
            self._skip(name, tag, start, end)
        elif self._unseen:
            if self._unseen == ["MetadataBlock"]:
                self.read.front_matter += detail
        elif tag in _INLINE:
            (self._open if name == "Start" else self._close)(tag, attributes, start, end)
        elif tag:
            self._block(name, tag, start, end)
        elif name in ("SoftBreak", "HardBreak"):
            self._reach(start)
            self._line_end, self._done = (" " if name == "SoftBreak" else "\n", start), end
        elif name in ("Text", "Html"):
            self._words(detail, start, end)
        elif name == "Code":
            self._begin(start)
            first = len(self._transcript)
            self._transcript.write(detail, start, end)
            self._transcript.protected.append(Mark(first, len(self._transcript), "inline code"))
            self._done = end
        elif name == "FootnoteReference":
            self._anchor("a footnote", start, end)
        elif name == "InlineHtml":
            if re.match(r"<br\b", detail, re.IGNORECASE):
                self._words("\n", start, end)
            else:
                self._anchor("an HTML tag", start, end, movable=False)
        elif name == "Rule":
            self._barrier = "a rule"

    def _skip(self, name: str, tag: str, start: int, end: int) -> None:
        if name == "End":
            self._unseen.pop()
            return
        if tag == "Image" and not self._unseen:
            self._anchor("a picture", start, end)
        self._unseen.append(tag)

    def _block(self, name: str, tag: str, start: int, end: int) -> None:
        self._line_end = None
        if tag in _KINDS or tag in _PARAGRAPHS:
            if name == "Start":
                self._blocks.append(tag)
            else:
                self._blocks.pop()
        if tag in _KINDS:
            self._barrier = "a heading, list, table or other block"
        if name == "Start" and tag in _PARAGRAPHS:
            self._paragraph = (start, end)
        elif name == "End" and tag in _PARAGRAPHS:
            self._paragraph = (end, end)  # a list item's text may go on after a block inside it
            self._separator = "\t" if tag == "TableCell" else "\n\n"
        elif name == "End" and tag in ("TableRow", "TableHead", "Table"):
            self._separator = "\n\n" if tag == "Table" else "\n"

    def _reach(self, place: int) -> None:
        if self._line_end:
            text, start = self._line_end
            self._transcript.write(text, start, place)
            self._line_end = None

    def _begin(self, place: int) -> None:
        """Something that the editor sees starts at `place`."""
        self._reach(place)
        if self._paragraph is None:
            return
        transcript, first = self._transcript, len(self._transcript)
        if first:
            after = max(transcript.ends[-1], min(self._paragraph_end, self._paragraph[0]))
            transcript.write(self._separator, after, after)
            if self._separator != "\n\n":
                transcript.protected.append(Mark(first, len(transcript), "the cells of a table"))
            elif self._barrier or self._source[after : self._paragraph[0]].strip():
                name = self._barrier or "a picture or link definition"
                transcript.barriers.append(Mark(first, len(transcript), name))
        kinds = [_KINDS[tag] for tag in self._blocks if tag in _KINDS]
        transcript.begin(kinds[-1] if kinds else Kind.BODY)
        self._paragraph_end, self._first_word = self._paragraph[1], len(transcript)
        self._paragraph, self._barrier = None, ""

    def _words(self, text: str, start: int, end: int) -> None:
        if self._blocks[-1:] in (["CodeBlock"], ["HtmlBlock"]):
            if text == "\n" and self._line_end and self._line_end[1] >= start - 2:
                return
            if (ending := len(text) - len(text.rstrip("\r\n"))) and start < end:
                if text[:-ending]:
                    self._words(text[:-ending], start, end - ending)
                self._reach(end - ending)
                if self._paragraph is None:
                    self._line_end = ("\n", end - ending)
                return
        # The backslash of an escaped mark falls just outside what the parser reports.
        escaped = start > self._done and self._source[start - 1] == "\\"
        self._begin(start - escaped)
        if self._source[start:end] != text:
            self._transcript.write(text.replace("\xa0", " "), start - escaped, end)
        else:
            self._transcript.write(text[:escaped], start - 1, start + 1)
            self._transcript.copy(text[escaped:], start + escaped)
        self._done = end

    def _anchor(self, name: str, start: int, end: int, *, movable: bool = True) -> None:
        self._reach(start)
        self._done = end
        if self._paragraph is None:  # one that opens a paragraph belongs to no word
            self._transcript.anchors.append(Anchor(len(self._transcript), name, movable))
            self.read.anchors.append((start, end))
        else:
            self._barrier = name

    def _open(self, tag: str, attributes: Any, start: int, end: int) -> None:
        self._reach(start)
        markup = Markup(tag)
        if tag == "Link":
            markup.address = attributes["dest_url"]
        size = 2 if self._source[start : start + 2] == "~~" or tag == "Strong" else 1
        markup.opening, self._done = self._source[start : start + size], start + size
        self._inline.append((markup, len(self.read.markup), len(self._transcript)))
        self.read.markup.append((start, None))
        self._note_markup(self._done)

    def _close(self, tag: str, _: Any, start: int, end: int) -> None:
        markup, entry, first = self._inline.pop()
        inner = end - len(markup.opening)
        if markup.opening == "[":
            inner = self._source.index("]", self._done)
            # The parser leaves the empty brackets of "[words][]" out of the link.
            end += 2 * (inner + 1 == end and self._source[end : end + 2] == "[]")
        self._reach(inner)
        markup.closing, self._done = self._source[inner:end], end
        if not self._source[start + len(markup.opening) : inner].strip():
            del self.read.markup[entry:]  # a link around nothing is copied as it stands
            return
        self.read.markup.append((inner, None))
        self._note_markup(end)
        if tag == "Link":
            first = max(first, self._first_word)
            # The words of "<address>" and "[name]" are also where the link leads.
            is_own_target = markup.closing in (">", "]", "][]")
            marks = self._transcript.protected if is_own_target else self._transcript.attached
            marks.append(Mark(first, len(self._transcript), "a link's address"))

    def _note_markup(self, place: int) -> None:
        self.read.markup.append((place, tuple(markup for markup, _, _ in self._inline)))
