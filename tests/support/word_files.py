"""Builds richly formatted Word documents for the tests, and looks inside exported ones."""

import io
import struct
import zipfile
import zlib
from xml.sax.saxutils import escape

import docx
from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_NAMESPACES = (
    f'xmlns:w="{W[1:-1]}" xmlns:r="{_OFFICE}" xmlns:wp="{_DRAWING}/wordprocessingDrawing" '
    f'xmlns:a="{_DRAWING}/main" xmlns:pic="{_DRAWING}/picture" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:w16se="http://schemas.microsoft.com/office/word/2015/wordml/symex" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
_WRITER = 'w:author="Writer" w:date="2020-01-02T03:04:00Z"'
ADDRESS = "https://example.org/report"


def run(text, properties="", tag="t"):
    properties = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{properties}<w:{tag} xml:space="preserve">{escape(text)}</w:{tag}></w:r>'


def _runs(parts):
    return "".join(part if part.startswith("<") else run(part) for part in parts if part)


def bold(text):
    return run(text, "<w:b/>")


def italic(text):
    return run(text, "<w:i/>")


def paragraph(*parts, style=None, properties=""):
    properties = (f'<w:pStyle w:val="{style}"/>' if style else "") + properties
    return f"<w:p>{f'<w:pPr>{properties}</w:pPr>' if properties else ''}{_runs(parts)}</w:p>"


def link(text):
    underlined = run(text, '<w:u w:val="single"/>')
    return f'<w:hyperlink r:id="link">{underlined}</w:hyperlink>'


def footnote(number):
    raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    return f'<w:r>{raised}<w:footnoteReference w:id="{number}"/></w:r>'


def commented(*parts):
    return (
        f'<w:commentRangeStart w:id="0"/>{_runs(parts)}<w:commentRangeEnd w:id="0"/>'
        '<w:r><w:commentReference w:id="0"/></w:r>'
    )


def bookmarked(*parts):
    return f'<w:bookmarkStart w:id="7" w:name="place"/>{_runs(parts)}<w:bookmarkEnd w:id="7"/>'


def field(instruction, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{stage}"/></w:r>' for stage in ("begin", "separate", "end")
    )
    return begin + run(instruction, tag="instrText") + separate + run(shown) + end


def style(kind, name, properties="", base=""):
    based = f'<w:basedOn w:val="{base}"/>' * bool(base)
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{based}'
        f"<w:rPr>{properties}</w:rPr></w:style>"
    )


def emoji(character):
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="w16se">'
        f'<w16se:symEx w16se:font="Segoe UI Emoji" w16se:char="{ord(character):X}"/></mc:Choice>'
        f"<mc:Fallback><w:t>{character}</w:t></mc:Fallback></mc:AlternateContent></w:r>"
    )


def control(*parts, settings=""):
    return (
        f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{_runs(parts)}</w:sdtContent></w:sdt>"
    )


def inserted(text):
    return f'<w:ins w:id="21" {_WRITER}>{run(text)}</w:ins>'


def deleted(text):
    return f'<w:del w:id="22" {_WRITER}>{run(text, tag="delText")}</w:del>'


def paragraph_mark(change):
    return f'<w:rPr><w:{change} w:id="23" {_WRITER}/></w:rPr>'


def picture():
    size = 'cx="180000" cy="120000"'
    return (
        f'<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr id="1" name="Chart"/><a:graphic>'
        f'<a:graphicData uri="{_DRAWING}/picture"><pic:pic><pic:nvPicPr>'
        '<pic:cNvPr id="1" name="c"/>'
        '<pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="chart"/>'
        "<a:stretch><a:fillRect/>"
        f"</a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:ext {size}/></a:xfrm>"
        '<a:prstGeom prst="rect"/>'
        "</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="3000"/>' * len(rows[0])
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def _png():
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(b"\0\0\x80\x80"))
        + chunk(b"IEND", b"")
    )


def _styles():
    names = {"Normal": "Normal", "Heading1": "heading 1", "Caption": "caption", "Quote": "Quote"}
    names |= {"ListBullet": "List Bullet", "Kop": "heading 2", "SourceCode": "Source Code"}
    large = '<w:rPr><w:b/><w:sz w:val="32"/></w:rPr>'
    styles = [
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>'
        f"{large * name.startswith('heading')}</w:style>"
        for key, name in names.items()
    ]
    own = '<w:name w:val="Splash"/><w:basedOn w:val="Heading1"/>'
    return "".join(styles) + f'<w:style w:type="paragraph" w:styleId="Splash">{own}</w:style>'


def word_file(*blocks, styles=""):
    """A package with a footnote ("Note 1.") for each reference, a comment, a link and a picture."""
    body = "".join(blocks)
    numbers = range(1, body.count("<w:footnoteReference") + 1)
    mark = "<w:r><w:footnoteRef/></w:r>"
    notes = "".join(
        f'<w:footnote w:type="{kind}" w:id="{number}">'
        f"<w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>"
        for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
    ) + "".join(
        f'<w:footnote w:id="{n}">{paragraph(mark, f"Note {n}.")}</w:footnote>' for n in numbers
    )
    xml = {
        "document": f"<w:body>{body}<w:sectPr/></w:body>",
        "styles": styles + _styles(),
        "footnotes": notes,
        "comments": f'<w:comment w:id="0" {_WRITER}>{paragraph("Check this.")}</w:comment>',
    }
    package = "http://schemas.openxmlformats.org/package/2006"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-'
        f'officedocument.wordprocessingml.{name}{".main" * (name == "document")}+xml"/>'
        for name in xml
    )

    def relations(*rows):
        listed = "".join(
            f'<Relationship Id="{i}" Type="{_OFFICE}/{t}" Target={to}/>' for i, t, to in rows
        )
        return f'<Relationships xmlns="{package}/relationships">{listed}</Relationships>'

    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{package}/content-types">'
            '<Default Extension="png" ContentType="image/png"/><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
            "_rels/.rels": relations(("main", "officeDocument", '"word/document.xml"')),
            "word/_rels/document.xml.rels": relations(
                *((name, name, f'"{name}.xml"') for name in list(xml)[1:]),
                ("link", "hyperlink", f'"{ADDRESS}" TargetMode="External"'),
                ("chart", "image", '"media/chart.png"'),
            ),
            "word/media/chart.png": _png(),
        }
        | {f"word/{name}.xml": f"<w:{name} {_NAMESPACES}>{v}</w:{name}>" for name, v in xml.items()}
    )


def rich_story(note=footnote):
    # The comment comes last because LibreOffice 7.4 mixes up the footnotes that follow one.
    return word_file(
        paragraph("Harbour bridge to close", style="Heading1"),
        paragraph(
            "The ",
            bold("harbour bridge"),
            " will close on Monday.",
            note(1),
            " It was built in ",
            italic("the spring of 1932"),
            ".",
        ),
        paragraph(
            "Engineers published ",
            link("a long report"),
            " last week. ",
            bookmarked("The report lists"),
            " forty cracks",
            note(2),
            " in the deck.",
        ),
        paragraph(
            "Repairs will cost ",
            deleted("five"),
            inserted("about nine million"),
            " pounds. ",
            commented("The council has not agreed"),
            " to pay.",
        ),
        paragraph(
            "Traffic doubled ",
            field(" ADDIN CITATION ", "(Survey 2019)"),
            " after the tunnel shut. The chart ",
            picture(),
            " shows the rise.",
        ),
        table(["Year", "Crossings"], ["2019", "Nine million"]),
        paragraph("Table 1. Crossings by year.", style="Caption"),
        paragraph(
            "Ferries will run ",
            control("every twenty minutes"),
            " instead. See ",
            field(f' HYPERLINK "{ADDRESS}" ', "the new timetable"),
            " for details.",
        ),
        paragraph("Drivers should allow extra time. Cyclists may use the footpath."),
    )


def with_macros(data):
    files = parts(data)
    kind = b'<Default Extension="bin" ContentType="application/vnd.ms-office.vbaProject"/>'
    files["[Content_Types].xml"] = (
        files["[Content_Types].xml"]
        .replace(
            b"vnd.openxmlformats-officedocument.wordprocessingml.document.main",
            b"vnd.ms-word.document.macroEnabled.main",
        )
        .replace(b"<Default ", kind + b"<Default ", 1)
    )
    macros = (
        b'<Relationship Id="macros" Target="vbaProject.bin" '
        b'Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject"/>'
    )
    listed = files["word/_rels/document.xml.rels"].replace(b"</Rel", macros + b"</Rel")
    return zipped(files | {"word/_rels/document.xml.rels": listed, "word/vbaProject.bin": b"Sub"})


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return data.getvalue()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def changed_parts(before, after):
    old, new = parts(before), parts(after)
    return {name for name in old | new if old.get(name) != new.get(name)}


def body(data):
    return etree.fromstring(etree.tostring(docx.Document(io.BytesIO(data)).element))[-1]


def own_changes(data):
    """Copyfuse's tracked changes in order, as "+words" and "-words"; "¶" is a paragraph mark."""
    return [
        "+-"[change.tag == W + "del"]
        + ("".join(change.itertext(W + "t", W + "delText")) if len(change) else "¶")
        for change in body(data).iter(W + "ins", W + "del")
        if change.get(W + "author") == "Copyfuse"
    ]


def after_rejecting(data):
    """Every character and object in order, with all that holds it, once our changes are undone."""

    def is_ours(element, name):
        return element.tag == W + name and element.get(W + "author") == "Copyfuse"

    def describe(properties):
        if properties is None:
            return []
        old = next((c for c in properties if is_ours(c, "pPrChange")), None)
        found = properties.iterdescendants() if old is None else old[0].iterdescendants()
        return [
            (e.tag, e.get(W + "val")) for e in found if e.tag != W + "rPr" and not is_ours(e, "del")
        ]

    def walk(element, holders):
        for child in element:
            name = etree.QName(child).localname
            if name in ("pPr", "rPr") or is_ours(child, "ins"):
                continue
            if name in ("t", "delText"):
                yield from ((letter, holders) for letter in child.text or "")
            elif name == "r":
                yield from walk(child, [*holders, describe(child.find(W + "rPr"))])
            elif name == "p":
                yield from walk(child, holders)
                if not any(is_ours(mark, "ins") for mark in child.iterfind(f"{W}pPr/{W}rPr/*")):
                    yield "¶", holders, describe(child.find(W + "pPr"))
            elif is_ours(child, "del"):
                yield from walk(child, holders)
            elif len(child):
                settings = {key: value for key, value in child.items() if key != W + "id"}
                yield from walk(child, [*holders, (name, settings)])
            else:
                yield name.replace("delI", "i"), dict(child.attrib), child.text, holders

    return list(walk(body(data), []))


def random_edit(text, chance):
    """`text` after one thing an editor might do to it."""
    words = text.replace("\n\n", " \n\n ").split(" ")
    start = chance.randrange(len(words))
    end = start + chance.randint(1, 4)
    paragraphs = text.split("\n\n")
    which = chance.randrange(len(paragraphs))
    match chance.choice(["cut", "type", "retype", "move", "split", "join", "add", "remove"]):
        case "cut":
            del words[start:end]
        case "type":
            words.insert(start, chance.choice(["really", "R&D <b>", "café, too,", "2*3"]))
        case "retype":
            words[start:end] = ["quite", "different"]
        case "move":
            phrase, words[start:end] = words[start:end], []
            place = max(start + chance.randint(-8, 8), 0)
            words[place:place] = phrase
        case "split":
            words.insert(start, "\n\n")
        case "join":
            paragraphs[which : which + 2] = [" ".join(paragraphs[which : which + 2])]
            return "\n\n".join(paragraphs)
        case "add":
            paragraphs.insert(chance.randint(0, len(paragraphs)), "Something new happened.")
            return "\n\n".join(paragraphs)
        case "remove":
            return "\n\n".join(paragraphs[:which] + paragraphs[which + 1 :])
    return "\n\n".join(filter(None, (part.strip(" ") for part in " ".join(words).split("\n\n"))))
