"""The zip files that word processors and spreadsheets save."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from copyfuse.errors import CopyfuseError

ZIP_MAGIC = b"PK\x03\x04"
OFFICE_BINARY_MAGIC = b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 500_000_000
MAX_MARKUP = 80_000_000  # XML takes about ten times its size in memory

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    SyntaxError,  # what XML parsers raise
    EOFError,
    OSError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RuntimeError,
)


@contextmanager
def explaining_damage(message: str, *faults: type[Exception]) -> Iterator[None]:
    """The libraries trust their input, so a broken file can make them fail in any of many ways."""
    signs: tuple[type[Exception], ...] = (*_DAMAGE, *faults)
    try:
        yield
    except signs as error:
        raise CopyfuseError(message) from error


def check_size(package: zipfile.ZipFile, name: str) -> None:
    # zipfile reads no further than a member's stated size, so these sums can be trusted.
    members = package.infolist()
    markup = sum(m.file_size for m in members if m.filename.endswith((".xml", ".rels")))
    if sum(member.file_size for member in members) > MAX_UNPACKED or markup > MAX_MARKUP:
        raise CopyfuseError(
            f"{name} is too large: Copyfuse opens documents that unpack to at most "
            f"{MAX_UNPACKED // 10**6} MB, of which {MAX_MARKUP // 10**6} MB may be text and "
            "formatting. Split it into parts, or take out its pictures."
        )


def is_encrypted_office_file(data: bytes) -> bool:
    return data.startswith(OFFICE_BINARY_MAGIC) and "EncryptedPackage".encode("utf-16-le") in data
