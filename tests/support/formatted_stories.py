"""One story in every format that is read. It is paragraphs of (words, look) pairs."""

from xml.sax.saxutils import escape

import word_files as w

LOOKS = ["plain"] * 6 + ["bold", "hidden", "hidden by style", "struck", "raised"]
UNSEEN = ("hidden", "hidden by style", "struck")
_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "text", "style", "table", "manifest")},
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
    }.items()
)
_ODF_STYLES = {
    "bold": 'fo:font-weight="bold"',
    "hidden": 'text:display="none"',
    "struck": 'style:text-line-through-style="solid"',
    "raised": 'style:text-position="super 58%"',
}


def random_story(chance):
    """Every word is different. A hidden one starts with "secret", and a struck one with "wrong"."""
    story = []
    for number in range(chance.randint(1, 5)):
        pieces = [(f"Start{number}", "plain")]
        for place in range(chance.randint(3, 12)):
            look, tag = chance.choice(LOOKS), f"{number}x{place}"
            if look == "raised":
                pieces += [(f" {number}{place}1", "plain"), (str(place), look)]
                continue
            stem = chance.choice(["word", "café", "R&D", "it’s", "😀go", "Łódź"])
            stem = "wrong" if look == "struck" else "secret" if look in UNSEEN else stem
            pieces += [(" ", "plain"), (stem + tag, look)]
        story.append([*pieces, (f" end{number}.", "plain")])
        if chance.random() < 0.3:
            story.append([(f"secret{number} note.", "hidden paragraph")])
    return story


def visible_text(story):
    raise_digits = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    lines = (
        "".join(
            words.translate(raise_digits) if look == "raised" else words
            for words, look in pieces
            if look in ("plain", "bold", "raised")
        )
        for pieces in story
    )
    return "\n\n".join(" ".join(line.split()) for line in lines if line)


def _written(story, paragraph, hidden_paragraph, shapes, spell=escape):
    return "".join(
        hidden_paragraph % spell(pieces[0][0])
        if pieces[0][1] == "hidden paragraph"
        else paragraph % "".join(shapes.get(look, "%s") % spell(words) for words, look in pieces)
        for pieces in story
    )


def as_docx(story):
    properties = {
        "plain": "",
        "bold": "<w:b/>",
        "hidden": "<w:vanish/>",
        "hidden by style": '<w:rStyle w:val="Heir"/>',
        "struck": "<w:strike/>",
        "raised": '<w:vertAlign w:val="superscript"/>',
    }
    shapes = {look: w.run("%s", own) for look, own in properties.items()}
    styles = w.style("character", "Secret", "<w:vanish/>") + w.style(
        "character", "Heir", base="Secret"
    )
    styles += w.style("paragraph", "Desk", "<w:vanish/>") + w.style(
        "paragraph", "Legal", base="Desk"
    )
    body = _written(story, "<w:p>%s</w:p>", w.paragraph("%s", style="Legal"), shapes)
    return w.word_file(body, styles=styles)


def as_markdown(story):
    shapes = {
        "bold": "<b>%s</b>",
        "hidden": "<!-- %s -->",
        "hidden by style": '<span style="display: none">%s</span>',
        "struck": "~~%s~~",
        "raised": "<sup>%s</sup>",
    }
    return _written(story, "%s\n\n", "<!--\n%s\n-->\n\n", shapes).encode()


def as_html(story):
    shapes = {
        "bold": "<b>%s</b>",
        "hidden": "<span hidden>%s</span>",
        "hidden by style": '<span class="a">%s</span>',
        "struck": '<span style="text-decoration: line-through">%s</span>',
        "raised": '<span class="b">%s</span>',
    }
    sheet = "<style>p .a, #x, .c {display: none} .b {vertical-align: super}</style>"
    return (sheet + _written(story, "<p>%s</p>\n", '<div class="c"><p>%s</div>', shapes)).encode()


def odt_file(body, styles=""):
    for family in ("text", "paragraph"):
        styles += "".join(
            f'<style:style style:name="{name}" style:family="{family}">'
            f"<style:text-properties {properties}/></style:style>"
            for name, properties in _ODF_STYLES.items()
        )
    heirs = "".join(
        f'<style:style style:name="heir" style:family="{family}" style:parent-style-name="hidden"/>'
        for family in ("text", "paragraph")
    )
    return w.zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest:manifest {_ODF}/>",
            "styles.xml": f"<office:document-styles {_ODF}><office:styles>{styles}"
            "</office:styles></office:document-styles>",
            "content.xml": f"<office:document-content {_ODF}><office:automatic-styles>{heirs}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text>"
            "</office:body></office:document-content>",
        }
    )


def as_odt(story):
    names = {name: name for name in _ODF_STYLES} | {"hidden by style": "heir"}
    shapes = {
        look: f'<text:span text:style-name="{name}">%s</text:span>' for look, name in names.items()
    }
    hidden = '<text:p text:style-name="heir">%s</text:p>'
    return odt_file(_written(story, "<text:p>%s</text:p>", hidden, shapes))


def as_rtf(story):
    def spell(words):
        units = memoryview(words.encode("utf-16")[2:]).cast("h")
        return "".join(chr(unit) if 0 < unit < 128 else rf"\u{unit}\'3f" for unit in units)

    shapes = {
        "bold": r"\b %s\b0 ",
        "hidden": r"{\v %s}",
        "hidden by style": r"{\cs3 %s}",
        "struck": r"{\strike %s}",
        "raised": r"{\super %s}",
    }
    sheet = r"{\stylesheet{\s1\v Desk;}{\*\cs2\v Secret;}{\*\cs3\sbasedon2 Heir;}}"
    body = _written(story, "\\pard\\plain %s\\par\n", r"\pard\plain\s1 %s\par ", shapes, spell)
    return (r"{\rtf1\ansi" + sheet + body + "}").encode()


WRITERS = {
    "docx": as_docx,
    "docm": lambda story: w.with_macros(as_docx(story)),
    "md": as_markdown,
    "txt": lambda story: visible_text(story).encode(),
    "html": as_html,
    "odt": as_odt,
    "rtf": as_rtf,
}
