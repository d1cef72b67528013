"""Reading Markdown. The editor sees its words; the marks around them are kept aside."""

import datetime
import re
from contextlib import suppress
from itertools import islice
from typing import Any

import pyromark
import yaml

from copyfuse.formats.pasted import text_from_html
from copyfuse.formats.scripts import Script
from copyfuse.formats.text_source import ListItem, Markup, TextSource
from copyfuse.formats.transcript import plain
from copyfuse.text.document import READER_VERSION, Anchor, Kind, Mark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
# With these, the parser finds front matter anywhere in a file.
_METADATA = (
    pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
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
_SETTING = re.compile(
    r"""(?:\s*#.*\n)*+\s*(?:["']?[\w.-]+(?: [\w.-]+)?["']? *[:=]|\[[\w.\[]+\]|\{)"""
)
_SCRIPTS = {"sup": Script.RAISED, "sub": Script.LOWERED}
_STRUCK = {"s", "strike", "del"}
_MORE_THAN_WORDS = re.compile(
    r"<!--|hidden|display|line-through|<(?:script|style|s|strike|del|su[bp])\b", re.IGNORECASE
)
_BLANK_LINE = re.compile(r"(?>\r\n|[\r\n])[ \t>]*[\r\n]")


def read_markdown(source: str, reader_version: int = READER_VERSION) -> TextSource:
    reader = _Reader(source, as_typed=reader_version == 1)
    # The parser counts bytes. It would take a lone carriage return for a letter in places.
    parsed = re.sub(r"\r(?!\n)", "\n", source)
    parsed = _MARK_AND_HARD_SPACE.sub(r"\1 ", parsed)
    front_matter, length = _front_matter(parsed)
    reader.read.date = _date_in(front_matter)
    options = _OPTIONS | _METADATA
    if reader_version > 1:
        parsed, options = "\n" * length + parsed[length:], _OPTIONS
    places = None if parsed.isascii() else _character_places(parsed)
    for event, span in pyromark.events_with_range(parsed, options=options):
        start, end = span["start"], span["end"]
        reader.take(*_named(event), *((places[start], places[end]) if places else (start, end)))
    return reader.read


def _front_matter(source: str) -> tuple[str, int]:
    """The settings that open the file, and where they end. Prose between two rules is not that."""
    if source.lstrip().startswith(("---", "+++")):
        match list(islice(pyromark.events_with_range(source, options=_METADATA), 2)):
            case [({"Start": {"MetadataBlock": _}}, span), ({"Text": _}, _)]:
                block = source.encode()[: span["end"]].decode()
                settings = block.strip().partition("\n")[2].rpartition("\n")[0]
                if _SETTING.match(settings):
                    return settings, len(block)
    return "", 0


def _date_in(front_matter: str) -> datetime.date | None:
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
    def __init__(self, source: str, *, as_typed: bool) -> None:
        """`as_typed` shows what is struck out or commented out, and flattens superscripts."""
        self.read = TextSource(source, has_marks=True)
        self._as_typed = as_typed
        self._left_out = range(0)  # of the source: the last words that were struck out or hidden
        self._is_struck = False
        self._script, self._script_end = Script.BASELINE, 0
        self._numbers: list[int | None] = []  # of the next item, in each list that is open
        self._item: ListItem | None = None  # one whose first word is still to come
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
        is_block = bool(tag) and tag not in _INLINE | _UNSEEN
        if start in self._left_out and end <= self._left_out.stop and not is_block:
            self._pass_over(name, detail)
        elif tag in _UNSEEN:
            self._skip(name, tag, start, end)
        elif self._unseen:
            pass
        elif tag == "Strikethrough" and not self._as_typed:
            self._leave_out(start, end, is_struck=True)
        elif tag in _INLINE:
            (self._open if name == "Start" else self._close)(tag, attributes, start, end)
        elif tag:
            self._count(name, tag, attributes)
            self._block(name, tag, start, end)
            if (name, tag) == ("Start", "HtmlBlock") and not self._as_typed:
                self._html_block(start, end)
        elif name == "SoftBreak" and self._is_spare_space(start):
            self._done = end
        elif name in ("SoftBreak", "HardBreak"):
            self._reach(start)
            self._line_end, self._done = (" " if name == "SoftBreak" else "\n", start), end
        elif name in ("Text", "Html"):
            skipped = self._left_out.stop - start if start in self._left_out else 0
            self._words(detail[skipped:], start + skipped, end)
        elif name == "Code":
            self._begin(start)
            first = len(self._transcript)
            self._transcript.write(detail if self._as_typed else plain(detail), start, end)
            self._transcript.protected.append(Mark(first, len(self._transcript), "inline code"))
            self._done = end
        elif name == "FootnoteReference":
            self._anchor("a footnote", start, end)
        elif name == "InlineHtml":
            if re.match(r"<br\b", detail, re.IGNORECASE):
                self._words("\n", start, end)
            else:
                self._html_tag(detail, start, end)
        elif name == "Rule":
            self._barrier = "a rule"

    def _html_tag(self, tag: str, start: int, end: int) -> None:
        opening = None if self._as_typed else re.match(r"<(\w+)", tag)
        name = opening[1].lower() if opening else ""
        if name and _MORE_THAN_WORDS.search(tag) and (closed := self._closed_at(name, end)):
            if name in _STRUCK or not text_from_html(f"{tag}word"):
                self._leave_out(start, closed, is_struck=name in _STRUCK)
                return
            if name in _SCRIPTS:
                self._script, self._script_end = _SCRIPTS[name], closed
        self._anchor("an HTML tag", start, end, movable=False)

    def _closed_at(self, name: str, place: int) -> int | None:
        """The end of the tag that closes the one before `place`, if that is in its paragraph."""
        blank = _BLANK_LINE.search(self._source, place)
        tags, depth = re.compile(rf"<(/?){name}\b[^<>]*>", re.IGNORECASE), 1
        for tag in tags.finditer(
            self._source, place, blank.start() if blank else len(self._source)
        ):
            if not (depth := depth + (-1 if tag[1] else 1)):
                return tag.end()
        return None

    def _html_block(self, start: int, end: int) -> None:
        """One that hides or strikes out anything is shown as a browser would, and not as code."""
        markup = self._source[start:end].rstrip()
        if not _MORE_THAN_WORDS.search(markup):
            return
        self._left_out, self._is_struck = range(start, end), False
        if words := plain(text_from_html(markup)):
            self._begin(start)
            first = len(self._transcript)
            self._transcript.write(words, start, start + len(markup))
            self._transcript.protected.append(Mark(first, len(self._transcript), "an HTML block"))

    def _leave_out(self, start: int, end: int, *, is_struck: bool) -> None:
        self._reach(start)
        end += plain(self._source[end : end + 1]) == " " and self._follows_space()
        self._left_out, self._is_struck = range(start, end), is_struck
        self.read.struck += [(start, "")] * is_struck
        self._anchor("struck-out text" if is_struck else "hidden text", start, end, movable=False)

    def _pass_over(self, name: str, detail: Any) -> None:
        if self._is_struck and name in ("Text", "Code", "SoftBreak"):
            place, words = self.read.struck[-1]
            self.read.struck[-1] = place, words + plain(detail or " ")

    def _follows_space(self) -> bool:
        return self._paragraph is not None or self._transcript.last.isspace()

    def _is_spare_space(self, place: int) -> bool:
        return bool(self._left_out) and place == self._left_out.stop and self._follows_space()

    def _count(self, name: str, tag: str, first_number: Any) -> None:
        if (name, tag) == ("Start", "List"):
            self._numbers.append(first_number)
        elif (name, tag) == ("End", "List"):
            self._numbers.pop()
            self._item = None
        elif (name, tag) == ("Start", "Item"):
            number = self._numbers[-1]
            self._item = ListItem(number, len(self._numbers) - 1)
            self._numbers[-1] = None if number is None else number + 1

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
        if self._item:
            self.read.items[len(transcript)] = self._item
        self._paragraph, self._barrier, self._item = None, "", None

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
        first = len(self._transcript)
        shown = self._script.spell(text) if start < self._script_end else text
        if self._source[start:end] != text:
            shown = shown.replace("\xa0", " ") if self._as_typed else plain(shown)
            self._transcript.write(shown, start - escaped, end)
        else:
            self._transcript.write(shown[:escaped], start - 1, start + 1)
            self._transcript.copy(shown[escaped:], start + escaped)
        if start < self._script_end:
            self._transcript.note_script(first, self._script, text)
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
