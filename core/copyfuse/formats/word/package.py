"""The zip file around a Word document."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from lxml import etree

from copyfuse.errors import CopyfuseError

MAX_UNPACKED = 500_000_000
MAX_MARKUP = 80_000_000  # XML takes about ten times its size in memory

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    etree.XMLSyntaxError,
    OpcError,
    XmlchemyError,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    RuntimeError,
)


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """python-docx trusts its input, so a broken file can make it fail in any of many ways."""
    try:
        yield
    except _DAMAGE as error:
        raise CopyfuseError(
            f"{name} is damaged or is not a Word document. "
            "Open it in Word, save a fresh copy as .docx and try that."
        ) from error


def open_word_file(data: bytes, name: str) -> WordFile:
    with reporting_damage(name):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            _check_size(package, name)
            _check_flavour(package, name)
        word_file = docx.Document(io.BytesIO(data))
        if word_file.element.find(W + "body") is None:
            raise ValueError("no body")
        return word_file


def _check_size(package: zipfile.ZipFile, name: str) -> None:
    # zipfile reads no further than a member's stated size, so these sums can be trusted.
    members = package.infolist()
    markup = sum(m.file_size for m in members if m.filename.endswith((".xml", ".rels")))
    if sum(member.file_size for member in members) > MAX_UNPACKED or markup > MAX_MARKUP:
        raise CopyfuseError(
            f"{name} is too large: Copyfuse opens documents that unpack to at most "
            f"{MAX_UNPACKED // 10**6} MB, of which {MAX_MARKUP // 10**6} MB may be text and "
            "formatting. Split it into parts, or take out its pictures."
        )


def _check_flavour(package: zipfile.ZipFile, name: str) -> None:
    names = package.namelist()
    if "mimetype" in names:
        flavour = "an OpenDocument or EPUB file"
    elif any(member.flag_bits & 1 for member in package.infolist()):
        flavour = "locked with a password"
    elif b"purl.oclc.org/ooxml" in package.read("_rels/.rels"):
        flavour = "saved as Strict Open XML"
    elif b"wordprocessingml.document.main" not in package.read("[Content_Types].xml"):
        flavour = "a template, a document with macros or another kind of Office file"
    else:
        return
    raise CopyfuseError(f"{name} is {flavour}. Save it as an ordinary Word document (.docx).")


def creation_date(word_file: WordFile) -> datetime.date | None:
    # Asked for properties that are not there, python-docx makes some up.
    relations = word_file.part.package.rels.values()
    if not any(relation.reltype == RELATIONSHIP_TYPE.CORE_PROPERTIES for relation in relations):
        return None
    created = word_file.core_properties.created
    return created.date() if created else None


def replace_parts(data: bytes, parts: Mapping[str, Element]) -> bytes:
    """The package with the named parts written anew and all others as they were."""
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(written, "w") as new:
        for member in old.infolist():
            root = parts.get("/" + member.filename)
            content = (
                old.read(member)
                if root is None
                else etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
            )
            entry = zipfile.ZipInfo(member.filename, member.date_time)
            new.writestr(entry, content, member.compress_type)
    return written.getvalue()
