"""The CSS that applies to each element of a page. Nothing is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
import tinycss2.color3
from lxml import html

Style = dict[str, str]

_Declaration = tuple[bool, str, str]  # whether it is "!important", its name and its value
_HEEDED = {
    "display",
    "visibility",
    "vertical-align",
    "text-decoration",
    "font-weight",
    "font-style",
    "color",
}
_SYNONYMS = {"text-decoration-line": "text-decoration"}
_SCREENS = {"", "all", "screen", "only screen"}
_UNKNOWN_STYLES = """
    //*[@background] | //link[contains(@rel, "stylesheet")] | //script[@src]
    | //meta[@name="color-scheme"]
"""
_MAY_BE_DARK = re.compile(r"(?i)@import|color-scheme|-shadow|(?<![\w-])position\s*:(?!\s*static)")
_BACKGROUND = re.compile(r"(?i)background(?:-color|-image)?\s*:([^;}]*)")
_CLEAR = {"none", "transparent"}


def styles_in(root: html.HtmlElement) -> dict[html.HtmlElement, Style]:
    """What is declared for each element, in lower case. What it inherits is left to the caller."""
    matcher, declared = cssselect2.Matcher(), {}
    sheets = [s for s in root.iter("style") if _is_for_screens(s.get("media", ""))]
    for sheet in sheets:
        for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "")):
            with suppress(cssselect2.SelectorError):  # a browser too ignores such a rule
                if declarations := _declarations(rule.content):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declarations)
    for element in cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if sheets else ():
        matches = (payload for _, _, pseudo, payload in matcher.match(element) if not pseudo)
        declared[element.etree_element] = [each for payload in matches for each in payload]
    for element in root.iterfind(".//*[@style]"):
        declared.setdefault(element, []).extend(_declarations(element.get("style", "")))
    return {
        element: {name: value for _, name, value in sorted(found, key=lambda each: each[0])}
        for element, found in declared.items()
    }


def is_white(colour: str) -> bool:
    return bool(tinycss2.color3.parse_color(colour) == (1, 1, 1, 1))


def is_blank(root: html.HtmlElement) -> bool:
    """Whether nothing can be drawn behind words: by any rule, on any screen, or by another file."""
    css = ";".join(root.xpath("//style/text() | //@style"))
    backgrounds = [*_BACKGROUND.findall(css), *root.xpath("//@bgcolor")]
    return not (
        any(not is_white(each) and each.strip() not in _CLEAR for each in backgrounds)
        or _MAY_BE_DARK.search(css)
        or root.xpath(_UNKNOWN_STYLES)
    )


def _is_for_screens(media: str) -> bool:
    """Of any size: what a page hides only on a phone or on paper is part of it."""
    return any(query.strip() in _SCREENS for query in media.lower().split(","))


def _rules(nodes: list[Any]) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.lower_at_keyword == "media":
            applies = node.content and _is_for_screens(tinycss2.serialize(node.prelude))
            yield from _rules(tinycss2.parse_rule_list(node.content)) if applies else ()


def _declarations(block: str | list[Any]) -> list[_Declaration]:
    return [
        (node.important, name, tinycss2.serialize(node.value).strip().lower())
        for node in tinycss2.parse_blocks_contents(block)
        if node.type == "declaration"
        if (name := _SYNONYMS.get(node.lower_name, node.lower_name)) in _HEEDED
        or name.startswith("mso-")
    ]
