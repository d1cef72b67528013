"""Clean text from the HTML that Word and browsers put on the clipboard."""

import re

from lxml import etree, html

from copyfuse.text.blocks import guess_kind
from copyfuse.text.document import Kind

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "xml", "del", "iframe"}
_UNSEEN |= {"button", "select", "textarea", "nav", "video", "audio", "object", "rt"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = _HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "hr"}
_BLOCKS |= {"table", "tr", "td", "th", "caption", "figure", "figcaption", "address", "summary"}
_BLOCKS |= {"article", "section", "main", "header", "footer", "aside", "center"}
_HIDDEN_STYLE = re.compile(
    r"display:\s*none|visibility:\s*hidden|mso-hide:\s*all|mso-list:\s*ignore"
    r"|mso-element:\s*comment|mso-special-character:\s*comment",
    re.IGNORECASE,
)
_HIDDEN_CLASSES = {"sr-only", "visually-hidden", "mw-editsection", "msocommentreference", "msodel"}
_NOTE_MARK = re.compile(r"\s*(?:\[[\w ]{1,16}\]|\d{1,3}|[*†‡])\s*")
# Word brackets the bullets and note marks that it draws for other programs' sake.
_WORD_EXTRAS = re.compile(
    r"<!(?:--)?\[if !support\w+\](?:--)?>.{0,2000}?<!(?:--)?\[endif\](?:--)?>", re.DOTALL
)
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\xad\u200b\u2060\ufeff]")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def text_from_html(markup: str) -> str:
    """Paragraphs parted by blank lines. What is not body text stays recognisable as such:
    list items get a bullet or number, quotations ">", code a fence and table cells tabs.
    """
    markup = _WORD_EXTRAS.sub("", _INVISIBLE.sub("", re.sub(r"\AVersion:\d[^<]*", "", markup)))
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = html.document_fromstring(markup.encode(errors="replace"), parser)
    except etree.ParserError:  # nothing but space and comments
        return ""
    return "\n\n".join(_Paragraphs().of(root))


def _is_unseen(element: html.HtmlElement) -> bool:
    return (
        element.tag in _UNSEEN
        or element.get("hidden") is not None
        or _HIDDEN_STYLE.search(element.get("style", "")) is not None
        or not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").lower().split())
        or _is_note_mark(element)
    )


def _is_note_mark(element: html.HtmlElement) -> bool:
    if element.tag not in ("sup", "a"):
        return False
    leads_to_note = element.find(".//a" if element.tag == "sup" else ".//sup") is not None
    is_words_own = element.get("href", "").startswith(("#_ftn", "#_edn"))
    return is_words_own or (leads_to_note and bool(_NOTE_MARK.fullmatch(element.text_content())))


def _is_data_row(element: html.HtmlElement) -> bool:
    """Mail and old pages use tables for layout: one cell, or paragraphs and tables in a cell."""
    cells = [child for child in element if child.tag in ("td", "th")]
    is_layout = any(
        cell.find(".//table") is not None or len(cell.findall(".//p")) > 2 for cell in cells
    )
    return len(cells) > 1 and not is_layout


class _Paragraphs:
    def __init__(self) -> None:
        self._done: list[str] = []
        self._words: list[str] = []
        self._open: list[tuple[html.HtmlElement, str]] = []  # blocks, each with what leads it
        self._numbers: dict[html.HtmlElement, int] = {}
        self._row: html.HtmlElement | None = None

    def of(self, root: html.HtmlElement) -> list[str]:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._leave(element)
            elif _is_unseen(element):
                walk.skip_subtree()
            elif element.tag == "pre" and self._row is None:
                self._finish()
                for line_break in element.iter("br"):
                    line_break.text = "\n"
                code = "\n".join(element.text_content().splitlines()).strip("\n")
                self._done += [f"```\n{code}\n```"] * bool(code.strip())
                walk.skip_subtree()
            else:
                self._enter(element)
        self._finish()
        return self._done

    def _enter(self, element: html.HtmlElement) -> None:
        text = element.text or ""
        if self._row is not None:
            is_cell = element.tag in ("td", "th") and element.getprevious() is not None
            self._words.append("\t" if is_cell else " " * (element.tag in _BLOCKS | {"br"}))
        elif element.tag == "br":
            self._words.append("\n")
        elif element.tag in _BLOCKS:
            self._finish()
            self._open.append((element, self._lead(element)))
            if element.tag == "tr" and _is_data_row(element):
                self._row = element
        # Flattened, "10<sup>6</sup>" would become another number.
        if element.tag in ("sup", "sub") and re.fullmatch(
            r"[-+−]?\d+", digits := element.text_content()
        ):
            text = digits.translate(_RAISED if element.tag == "sup" else _LOWERED)
            del element[:]
        self._add(text)

    def _leave(self, element: html.HtmlElement) -> None:
        if self._open and self._open[-1][0] is element:
            self._finish()
            self._open.pop()
            self._row = None
        self._add(element.tail or "")

    def _add(self, text: str) -> None:
        self._words.append(re.sub(r"\s+", " ", _INVISIBLE.sub("", text)))

    def _lead(self, element: html.HtmlElement) -> str:
        style = (element.get("class", "") + " " + element.get("style", "")).lower()
        holder = element.getparent()
        if element.tag == "li" and holder is not None and holder.tag == "ol":
            start = holder.get("start", "1")
            first = int(start) if re.fullmatch(r"\d{1,6}", start) else 1
            self._numbers[holder] = self._numbers.get(holder, first - 1) + 1
            return f"{self._numbers[holder]}. "
        if element.tag == "li" or re.search(r"mso-list:\s*l\d", style):
            return "• "
        if element.tag == "blockquote" or "msoquote" in style:
            return "> "
        if element.tag in ("figcaption", "caption") or "msocaption" in style:
            return "Caption: "
        return "# " if element.tag in _HEADINGS or "msotitle" in style else ""

    def _finish(self) -> None:
        words, self._words = "".join(self._words), []
        lead = next((lead for _, lead in reversed(self._open) if lead), "")
        for line in words.split("\n"):
            line = re.sub(r" ?\t ?", "\t", re.sub(" +", " ", line)).strip(" ")
            if line.strip():
                # A heading or caption is marked only where it would be taken for body text.
                speaks_for_itself = (
                    lead in ("# ", "Caption: ") and guess_kind(line) is not Kind.BODY
                )
                self._done.append(line if speaks_for_itself else lead + line)
