"""The zip file around a Word document."""

import datetime
import io
import zipfile
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import count

import docx
from docx.document import Document as WordFile
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.opc.packuri import PackURI
from docx.oxml.exceptions import XmlchemyError
from docx.oxml.parser import parse_xml
from lxml import etree

from copyfuse.errors import CopyfuseError
from copyfuse.formats.packages import check_size, explaining_damage

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

_TYPES = "[Content_Types].xml"
_WITH_MACROS = "application/vnd.ms-word.document.macroEnabled.main+xml"
_MACRO_RELATIONS = ("/vbaProject", "/keyMapCustomizations", "/attachedToolbars")


def reporting_damage(name: str) -> AbstractContextManager[None]:
    message = (
        f"{name} is damaged or is not a Word document. "
        "Open it in Word, save a fresh copy as .docx and try that."
    )
    return explaining_damage(message, OpcError, XmlchemyError)


def without_macros(data: bytes, name: str) -> bytes:
    """A .docm file as a .docx. Any other is returned as it is."""
    with reporting_damage(name):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            check_size(package, name)
            types = package.read(_TYPES) if _TYPES in package.namelist() else b""
        if _WITH_MACROS.encode() not in types:
            return data
        ordinary = types.replace(_WITH_MACROS.encode(), CONTENT_TYPE.WML_DOCUMENT_MAIN.encode())
        retyped = replace_parts(data, {f"/{_TYPES}": parse_xml(ordinary)})
        word_file = docx.Document(io.BytesIO(retyped))
        for key, relation in list(word_file.part.rels.items()):
            if relation.reltype.endswith(_MACRO_RELATIONS):
                del word_file.part.rels[key]
        word_file.save(written := io.BytesIO())  # which leaves out the parts that nothing leads to
        return written.getvalue()


def open_word_file(data: bytes, name: str) -> WordFile:
    data = without_macros(data, name)
    with reporting_damage(name):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            _check_flavour(package, name)
        word_file = docx.Document(io.BytesIO(data))
        if word_file.element.find(W + "body") is None:
            raise ValueError("no body")
        return word_file


def _check_flavour(package: zipfile.ZipFile, name: str) -> None:
    names = package.namelist()
    if "mimetype" in names:
        flavour = "an EPUB, or an OpenDocument file that is not a text document"
    elif any(member.flag_bits & 1 for member in package.infolist()):
        flavour = "locked with a password"
    elif b"purl.oclc.org/ooxml" in package.read("_rels/.rels"):
        flavour = "saved as Strict Open XML"
    elif b"wordprocessingml.document.main" not in package.read(_TYPES):
        flavour = "a template or another kind of Office file"
    else:
        return
    raise CopyfuseError(f"{name} is {flavour}. Save it as an ordinary Word document (.docx).")


def creation_date(word_file: WordFile) -> datetime.date | None:
    # Asked for properties that are not there, python-docx makes some up.
    relations = word_file.part.package.rels.values()
    if not any(relation.reltype == RELATIONSHIP_TYPE.CORE_PROPERTIES for relation in relations):
        return None
    created = word_file.core_properties.created  # in UTC
    with suppress(OSError, OverflowError, ValueError):  # a year that the system's clock lacks
        return created.astimezone().date() if created else None
    return None


def relations_used(root: Element) -> set[str]:
    return {key for element in root.iter(etree.Element) if (key := element.get(R + "id"))}


def without_links(word_file: WordFile, keys: Collection[str]) -> dict[str, Element]:
    """The part that lists the links' addresses, by name, if it has any of `keys` to lose."""
    if not keys:
        return {}
    relations = etree.fromstring(word_file.part.rels.xml)
    for relation in list(relations):
        if relation.get("Id") in keys and relation.get("Type") == RELATIONSHIP_TYPE.HYPERLINK:
            relations.remove(relation)
    return {str(word_file.part.partname.rels_uri): relations}


def listing_parts(
    data: bytes, word_file: WordFile, new: Mapping[str, tuple[str, str]]
) -> dict[str, Element]:
    """The two parts that must list the `new` ones, each given its relation and content type."""
    if not new:
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        types = parse_xml(package.read(_TYPES))
    relations, main = etree.fromstring(word_file.part.rels.xml), word_file.part.partname
    for name, (relation, content_type) in new.items():
        for stale in [each for each in types if each.get("PartName") == name]:
            types.remove(stale)
        override = f"{{{etree.QName(types).namespace}}}Override"
        etree.SubElement(types, override, PartName=name, ContentType=content_type)
        taken = {each.get("Id") for each in relations}
        key = next(key for number in count(1) if (key := f"rId{number}") not in taken)
        target = PackURI(name).relative_ref(main.baseURI)
        tag = f"{{{etree.QName(relations).namespace}}}Relationship"
        etree.SubElement(relations, tag, Id=key, Type=relation, Target=target)
    return {f"/{_TYPES}": types, str(main.rels_uri): relations}


def replace_parts(data: bytes, parts: Mapping[str, Element]) -> bytes:
    """The package with the named parts written anew or added, and all others as they were."""
    written = io.BytesIO()
    xml = {
        name[1:]: etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
        for name, root in parts.items()
    }
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(written, "w") as new:
        for member in old.infolist():
            entry = zipfile.ZipInfo(member.filename, member.date_time)
            content = xml.get(member.filename) or old.read(member)
            new.writestr(entry, content, member.compress_type)
        for name in sorted(xml.keys() - old.namelist()):
            new.writestr(zipfile.ZipInfo(name), xml[name], zipfile.ZIP_DEFLATED)
    return written.getvalue()
