"""Two readers that share no code with Copyfuse: pandoc and LibreOffice."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from lxml import etree

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"

_MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub Settle(folder, count)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  Dim flat(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  flat(0).Name = "FilterName" : flat(0).Value = "OpenDocument Text Flat XML"
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  On Error Resume Next
  For number = 0 To CInt(count) - 1
    For Each verb In Array("Accept", "Reject")
      stem = ConvertToURL(folder) + "/" + CStr(number)
      story = StarDesktop.loadComponentFromURL(stem + ".docx", "_blank", 0, hidden())
      command = ".uno:" + verb + "AllTrackedChanges"
      dispatcher.executeDispatch(story.CurrentController.Frame, command, "", 0, Array())
      story.storeToURL(stem + verb + ".fodt", flat())
      story.close(True)
    Next
  Next
End Sub
</script:module>"""
_LIBRARY = """<?xml version="1.0" encoding="UTF-8"?>
<library:library xmlns:library="http://openoffice.org/2000/library" library:name="Standard">
<library:element library:name="Module1"/></library:library>"""
_LIBRARIES = """<?xml version="1.0" encoding="UTF-8"?>
<library:libraries xmlns:library="http://openoffice.org/2000/library">
<library:library library:name="Standard" library:link="false"/></library:libraries>"""
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item
 oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value>
</prop></item></oor:items>"""


def is_installed(program):
    return shutil.which(program) is not None


def pandoc(data, changes):
    """The body as lines of text, with <b>, <i> and <a> tags, [notes] and (picture)."""
    command = ["pandoc", "-f", "docx", "-t", "json", f"--track-changes={changes}"]
    blocks = json.loads(subprocess.run(command, input=data, capture_output=True, check=True).stdout)
    return _tidy(_from_pandoc([blocks["blocks"]]))


def _from_pandoc(node):
    if isinstance(node, list):
        return "".join(map(_from_pandoc, node))
    if not isinstance(node, dict):
        return ""
    kind, content = node.get("t"), node.get("c")
    inner = _from_pandoc(content)
    match kind:
        case "Str":
            return content
        case "Code":
            return content[1]
        case "Space":
            return " "
        case "Para" | "Plain" | "Header" | "LineBreak":
            return inner + "\n"
        case "Note":
            return f"[{inner.strip()}]"
        case "Image":
            return "(picture)"
    return _wrapped(inner, {"Strong": "b", "Emph": "i", "Link": "a"}.get(kind))


def libreoffice(documents):
    """For each document, its lines with all changes accepted and with all rejected. One start."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        basic = folder / "profile/user/basic"
        (basic / "Standard").mkdir(parents=True)
        (basic / "Standard/Module1.xba").write_text(_MACRO)
        (basic / "Standard/script.xlb").write_text(_LIBRARY)
        (basic / "script.xlc").write_text(_LIBRARIES)
        (basic.parent / "registrymodifications.xcu").write_text(_SETTINGS)
        for number, data in enumerate(documents):
            (folder / f"{number}.docx").write_bytes(data)
        command = [
            *("soffice", "--headless", "--norestore"),
            f"-env:UserInstallation={(folder / 'profile').as_uri()}",
            f'macro:///Standard.Module1.Settle("{folder}","{len(documents)}")',
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        return [
            tuple(_from_flat_file(folder / f"{number}{verb}.fodt") for verb in ("Accept", "Reject"))
            for number in range(len(documents))
        ]


def pandoc_comments(data):
    """Each as its author, its text and the words that it is on."""
    command = ["pandoc", "-f", "docx", "-t", "json", "--track-changes=all"]
    blocks = json.loads(subprocess.run(command, input=data, capture_output=True, check=True).stdout)
    found, unended = {}, set()

    def walk(node):
        match node:
            case {"t": "Span", "c": [[_, ["comment-start"], settings], said]}:
                number, author = dict(settings)["id"], dict(settings)["author"]
                found[number] = [author, " ".join(_from_pandoc(said).replace("¶", " ").split()), ""]
                unended.add(number)
            case {"t": "Span", "c": [[_, ["comment-end"], settings], inner]}:
                unended.discard(dict(settings)["id"])
                walk(inner)
            case {"t": "Span", "c": [[_, ["deletion"], _], _]} | {"t": "Note"}:
                pass
            case {"t": "Str" | "Space"}:
                for number in unended:
                    found[number][2] += node.get("c", " ")
            case {"c": inner}:
                walk(inner)
            case list():
                for each in node:
                    walk(each)

    walk(blocks["blocks"])
    return [tuple(comment) for comment in found.values()]


def saved_by_libreoffice(documents, suffix):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, data in enumerate(documents):
            (folder / f"{number}.docx").write_bytes(data)
        command = [
            *("soffice", "--headless", f"-env:UserInstallation={(folder / 'profile').as_uri()}"),
            *("--convert-to", suffix, "--outdir", folder / "out", *sorted(folder.glob("*.docx"))),
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        return [(folder / f"out/{n}.{suffix}").read_bytes() for n in range(len(documents))]


def schema_faults(data):
    """By openxml-audit, a port of the validator in Microsoft's Open XML SDK."""
    from openxml_audit import OpenXmlValidator

    with tempfile.TemporaryDirectory() as name:
        (path := Path(name) / "story.docx").write_bytes(data)
        errors = OpenXmlValidator().validate(path).errors
    return {(error.part_uri, error.description) for error in errors}


def _from_flat_file(path):
    root = etree.parse(path).getroot()
    assert root.find(f".//{_TEXT}changed-region") is None, "changes are still pending"
    looks = {
        style.get(_STYLE + "name"): {v for settings in style for v in settings.attrib.values()}
        for style in root.iter(_STYLE + "style")
    }

    def text(node):
        tag = etree.QName(node).localname
        inner = (node.text or "") + "".join(text(child) + (child.tail or "") for child in node)
        match tag:
            case "p" | "h" | "line-break":
                return inner + "\n"
            case "s" | "tab":
                return " "
            case "note":
                return f"[{text(node.find(_TEXT + 'note-body')).strip()}]"
            case "annotation" | "bookmark" | "form":
                return ""
            case "frame":
                return "(picture)"
            case "span":
                look = looks.get(node.get(_TEXT + "style-name"), ())
                return _wrapped(_wrapped(inner, "i" * ("italic" in look)), "b" * ("bold" in look))
        return _wrapped(inner, "a" * (tag == "a"))

    return _tidy(text(root.find(f"{_OFFICE}body/{_OFFICE}text")))


def _wrapped(text, tag):
    if not tag or not text.strip():
        return text
    return re.sub(r"(?s)^(\s*)(.*?)(\s*)$", rf"\1<{tag}>\2</{tag}>\3", text, count=1)


def _tidy(text):
    text = re.sub(r"</(\w)>( *)<\1>", r"\2", re.sub(r"</(\w)>( *)<\1>", r"\2", text))
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def bare(lines):
    """The words alone. Spaces go too: pandoc adds one wherever it joins two paragraphs."""
    return [
        "".join(re.sub(r"</?[abi]>|\[[^\]]*\]|\(picture\)", "", line).split()) for line in lines
    ]
