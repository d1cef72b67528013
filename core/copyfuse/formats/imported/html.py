"""The paragraphs of a web page, or of the HTML that Word and browsers put on the clipboard."""

import re

import webencodings
from bs4.dammit import EncodingDetector
from lxml import etree, html

from copyfuse.formats.decoding import decode
from copyfuse.formats.imported.css import Style, is_blank, is_white, styles_in
from copyfuse.formats.imported.paragraphs import Look, Paragraph, transcribe
from copyfuse.formats.packages import explaining_damage
from copyfuse.formats.scripts import Script
from copyfuse.formats.text_source import ListItem, TextSource
from copyfuse.text.document import Kind

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "xml", "del", "iframe"}
_UNSEEN |= {"button", "select", "textarea", "nav", "video", "audio", "object", "rt"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = _HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "hr"}
_BLOCKS |= {"table", "tr", "td", "th", "caption", "figure", "figcaption", "address", "summary"}
_BLOCKS |= {"article", "section", "main", "header", "footer", "aside", "center"}
_HIDING = {
    ("display", "none"),
    ("visibility", "hidden"),
    ("visibility", "collapse"),
    ("mso-hide", "all"),
    ("mso-list", "ignore"),
    ("mso-element", "comment"),
    ("mso-element", "comment-list"),
    ("mso-special-character", "comment"),
}
_HIDDEN_CLASSES = {"sr-only", "visually-hidden", "mw-editsection", "msocommentreference", "msodel"}
_NOTE_LINKS = ("#_ftn", "#_edn", "#sdfootnote", "#sdendnote")  # Word's and LibreOffice's
_NOTE_MARK = re.compile(r"\s*(?:\[[\w ]{1,16}\]|\d{1,3}|[*†‡])\s*")
# Word brackets the bullets and note marks that it draws for other programs' sake.
_WORD_EXTRAS = re.compile(
    r"<!(?:--)?\[if !support\w+\](?:--)?>.{0,2000}?<!(?:--)?\[endif\](?:--)?>", re.DOTALL
)
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\xad\u200b\u2060\ufeff]")
_SCRIPTS = {"sup": Script.RAISED, "super": Script.RAISED, "sub": Script.LOWERED}
# Saved pages can hold anything, and a link in a Word file is opened outside the browser.
_SAFE_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


def read_html(data: bytes, name: str, reader_version: int) -> TextSource:
    label = EncodingDetector.find_declared_encoding(data, is_html=True)
    declared = webencodings.lookup(label or "")
    # A page that could be read as far as the label is not UTF-16, whatever the label says.
    is_legacy = declared is not None and not declared.name.startswith("utf-")
    legacy = declared.codec_info.name if declared and is_legacy else "windows-1252"
    with explaining_damage(f"{name} is damaged or nested too deep. Copy its text and paste it in."):
        markup = decode(data, name, legacy=legacy).text
        return transcribe(paragraphs_in(markup, hides_white=reader_version >= 3))


def paragraphs_in(markup: str, *, hides_white: bool = False) -> list[Paragraph]:
    """`hides_white` is for a whole page: a clipping from a dark one may come without the dark."""
    markup = _WORD_EXTRAS.sub("", _INVISIBLE.sub("", markup))
    # A browser goes on reading after these, and lxml does not.
    markup = re.sub(r"</(?:body|html)\s*>", "", markup, flags=re.IGNORECASE)
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = html.document_fromstring(markup.encode(errors="replace"), parser)
    except etree.ParserError:  # nothing but space and comments
        return []
    return _Reader(root, hides_white).paragraphs()


def _is_unseen(element: html.HtmlElement, style: Style) -> bool:
    # Some pages hide themselves whole until their scripts have run.
    return element.tag not in ("html", "body") and (
        element.tag in _UNSEEN
        or element.get("hidden") is not None
        or (element.tag == "dialog" and element.get("open") is None)
        or not _HIDING.isdisjoint(style.items())
        or not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").lower().split())
        or _is_note_mark(element)
    )


def _is_note_mark(element: html.HtmlElement) -> bool:
    if element.tag not in ("sup", "a"):
        return False
    leads_to_note = element.find(".//a" if element.tag == "sup" else ".//sup") is not None
    is_own_mark = element.get("href", "").startswith(_NOTE_LINKS)
    return is_own_mark or (leads_to_note and bool(_NOTE_MARK.fullmatch(element.text_content())))


def _is_data_row(element: html.HtmlElement) -> bool:
    """Mail and old pages use tables for layout: one cell, or paragraphs and tables in a cell."""
    cells = [child for child in element if child.tag in ("td", "th")]
    is_layout = any(
        cell.find(".//table") is not None or len(cell.findall(".//p")) > 2 for cell in cells
    )
    return len(cells) > 1 and not is_layout


def _look(element: html.HtmlElement, style: Style, outer: Look) -> Look:
    tag, address = str(element.tag), element.get("href", "").strip()
    weight = style.get("font-weight", "bold" if tag in ("b", "strong") else None)
    slant = style.get("font-style", "italic" if tag in ("i", "em", "cite") else None)
    lines = style.get("text-decoration", "line-through" if tag in ("s", "strike") else "")
    height = "" if tag in _BLOCKS else style.get("vertical-align", "")
    colour = style.get("color") or element.get("color")
    return Look(
        bold=outer.bold if weight is None else bool(re.match(r"bold|[6-9]00", weight)),
        italic=outer.italic if slant is None else slant != "normal",
        struck=outer.struck or "line-through" in lines,
        script=_SCRIPTS.get(tag) or _SCRIPTS.get(height, outer.script),
        address=address if tag == "a" and _SAFE_ADDRESS.match(address) else outer.address,
        white=is_white(colour) if colour else outer.white and not address,  # links are blue
    )


class _Reader:
    def __init__(self, root: html.HtmlElement, hides_white: bool) -> None:
        self._root, self._styles = root, styles_in(root)
        self._hides_white = hides_white and is_blank(root)
        self._done: list[Paragraph] = [Paragraph()]
        self._looks = [Look()]
        self._open: list[tuple[html.HtmlElement, Paragraph]] = []  # blocks, and what each is
        self._numbers: dict[html.HtmlElement, int] = {}
        self._whole: html.HtmlElement | None = None  # a row or code, which no block divides

    def paragraphs(self) -> list[Paragraph]:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            style = self._styles.get(element, {})
            if event == "end":
                self._leave(element)
                continue
            look = _look(element, style, self._looks[-1])
            self._looks.append(look._replace(white=look.white and self._hides_white))
            if _is_unseen(element, style):
                walk.skip_subtree()
            else:
                self._enter(element, style)
        return [paragraph for paragraph in self._done if paragraph.runs]

    def _enter(self, element: html.HtmlElement, style: Style) -> None:
        paragraph, text = self._done[-1], element.text or ""
        if paragraph.kind is Kind.TABLE and self._whole is not None:
            if element.tag in ("td", "th") and element.getprevious() is not None:
                paragraph.end_cell()
            elif element.tag in _BLOCKS or element.tag == "br":
                self._add(" ")
        elif element.tag == "br" or (self._whole is not None and element.tag in _BLOCKS):
            paragraph.add("\n" * bool(paragraph.runs), Look())
        elif element.tag in _BLOCKS:
            self._open.append((element, self._role(element, style)))
            self._begin()
            if self._done[-1].kind in (Kind.TABLE, Kind.CODE):
                self._whole, text = element, text.lstrip("\r\n")
        self._add(text)

    def _leave(self, element: html.HtmlElement) -> None:
        self._looks.pop()
        if self._open and self._open[-1][0] is element:
            self._open.pop()
            self._whole = None
            self._begin()
        elif self._whole is not None and element.tag in _BLOCKS:
            self._add(" ")
        self._add(element.tail or "")

    def _add(self, text: str) -> None:
        paragraph = self._done[-1]
        paragraph.add(
            _INVISIBLE.sub("", text), self._looks[-1], collapse=paragraph.kind is not Kind.CODE
        )
        if paragraph.item and paragraph.runs:  # an item's later paragraphs have no number
            for _, role in self._open:
                role.item = None

    def _begin(self) -> None:
        roles = (role for _, role in reversed(self._open) if role.kind is not Kind.BODY)
        role = next(roles, Paragraph())
        self._done.append(Paragraph(role.kind, role.level, role.item))

    def _role(self, element: html.HtmlElement, style: Style) -> Paragraph:
        tag, classes = str(element.tag), element.get("class", "").lower()
        if tag == "li":
            return Paragraph(Kind.LIST, item=self._item(element))
        if re.match(r"l\d", style.get("mso-list", "")) and tag not in _HEADINGS:
            return Paragraph(Kind.LIST, item=ListItem())
        if tag in _HEADINGS or "msotitle" in classes:
            return Paragraph(Kind.HEADING, int(tag[1]) if tag in _HEADINGS else 1)
        if tag == "blockquote" or "msoquote" in classes:
            return Paragraph(Kind.QUOTE)
        if tag in ("figcaption", "caption") or "msocaption" in classes:
            return Paragraph(Kind.CAPTION)
        if tag == "tr" and _is_data_row(element):
            return Paragraph(Kind.TABLE)
        return Paragraph(Kind.CODE if tag == "pre" else Kind.BODY)

    def _item(self, element: html.HtmlElement) -> ListItem:
        lists = list(element.iterancestors("ol", "ul"))
        depth = max(len(lists) - 1, 0)
        if not lists or lists[0].tag == "ul":
            return ListItem(None, depth)
        following = self._numbers.get(lists[0]) or _count(lists[0].get("start"), 1)
        number = _count(element.get("value"), following)
        self._numbers[lists[0]] = number + 1
        return ListItem(number, depth)


def _count(written: str | None, usual: int) -> int:
    return int(written) if written and re.fullmatch(r"[0-9]{1,6}", written) else usual
