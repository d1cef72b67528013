"""Write licences.txt for what is really in the package, and refuse to go on if any is unknown."""

import json
import re
import sys
import sysconfig
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from contents import Entry
from project import BUILD, PACKAGES, PACKAGING, ROOT, VERSION

_PARTS = tomllib.loads((PACKAGING / "notices.toml").read_text(encoding="utf-8"))
_LICENCE_FILE = re.compile(
    r"(?i)(licen[cs]e|copying|notice)[^/]*(?<!\.py)(?<!\.pyc)$|-info/licenses/"
)
# A wheel's licence does not speak for the libraries that were copied into it.
_BORROWED = re.compile(r"\.(dy)?libs/|^PySide6/Qt/lib/(?!libQt|Qt)")
_LIBRARY = re.compile(r"\.(so(\.\d+)*|dylib|dll)$")
_PYTHON = re.compile(r"^(lib)?python3|^Python(\.framework|$)|^base_library\.zip$")


class LicenceError(Exception):
    pass


@dataclass(frozen=True)
class Notice:
    title: str
    licence: str  # an SPDX expression whose texts must be added, or "" if `text` holds its own
    text: str


def gather(entries: list[Entry], folder: Path) -> list[Entry]:
    file = folder / "licences.txt"
    folder.mkdir(parents=True, exist_ok=True)
    file.write_text(document(entries), encoding="utf-8")
    return [(file.name, str(file), "DATA")]


def document(entries: list[Entry]) -> str:
    """`entries` are PyInstaller's modules, libraries and data."""
    # A namespace package has no source, and a link's is not a file of the builder's.
    shipped = {
        Path(name).as_posix(): Path(source)
        for name, source, kind in entries
        if kind != "SYMLINK" and source != "-"
    }
    # PyInstaller's bootloader starts both programs.
    names = sorted({*owners(shipped), "pyinstaller"} - {"copyfuse"}, key=str.lower)
    notices = [
        Notice(f"Copyfuse {VERSION}", "", _read(ROOT / "LICENSE")),
        Notice("Credits", "", _read(ROOT / "docs/credits.md")),
        Notice(f"Python {sys.version.split()[0]}", "", _read(_pythons_licence())),
        *(notice for name in names for notice in _of_distribution(distribution(name))),
        *(
            _of_part(title, part)
            for title, part in _PARTS.items()
            if any(re.search(part["files"], name) for name in shipped)
        ),
        *(
            Notice(name, "", _read(source))
            for name, source in shipped.items()
            if name.startswith(("models/", "copyfuse_resources/")) and _LICENCE_FILE.search(name)
        ),
    ]
    notices += [Notice(f"Licence text: {key}", "", _text(key)) for key in _keys(notices)]
    index = "\n".join(f"  {notice.title}" for notice in notices)
    sections = (f"{'=' * 80}\n{n.title}\n{'=' * 80}\n\n{n.text.strip()}\n" for n in notices)
    return "\n\n".join(
        [f"Licences of Copyfuse and of all that comes with it\n\n{index}", *sections]
    )


def is_gpl_only(licence: str) -> bool:
    """Whether `licence`, an SPDX expression or a classifier, leaves no choice but the GPL."""
    while bracket := re.search(r"\(([^()]*)\)", licence):
        licence = licence.replace(bracket[0], "GPL" if is_gpl_only(bracket[1]) else "other")
    return all(
        any(re.search(r"\bA?GPL", term) and " WITH " not in term for term in choice.split(" AND "))
        for choice in licence.split(" OR ")
    )


def owners(shipped: dict[str, Path]) -> set[str]:
    """The distributions that the files came from, once every file is accounted for."""
    installed = _installed_files()
    ours = [*PACKAGES, BUILD]
    found, unknown = set(), []
    for name, source in shipped.items():
        if owner := installed.get(source.resolve()):
            found.add(owner)
            known = not _BORROWED.search(name) and bool(licence_files(owner))
        elif _PYTHON.search(name) or any(map(source.is_relative_to, ours)):
            known = True
        else:
            known = _is_in_standard_library(source)
        if not known and not any(re.search(part["files"], name) for part in _PARTS.values()):
            unknown.append(f"  {name}, from {source}")
    if unknown:
        raise LicenceError(
            "No licence is known for these. Leave them out (contents.py), or credit them "
            "(notices.toml):\n" + "\n".join(unknown)
        )
    return found


def _is_in_standard_library(source: Path) -> bool:
    folders = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix) / "DLLs"]
    is_module = ".cpython-" in source.name or not _LIBRARY.search(source.name)
    inside = any(map(source.is_relative_to, folders)) and "site-packages" not in source.parts
    return is_module and inside


@cache
def _installed_files() -> dict[Path, str]:
    files: dict[Path, str] = {}
    for found in distributions():
        folder = Path(str(found.locate_file(""))).resolve()
        files |= dict.fromkeys((folder / file for file in found.files or []), found.name)
    return files


@cache
def licence_files(name: str) -> list[Path]:
    files = distribution(name).files or []
    return [Path(file.locate()) for file in files if _LICENCE_FILE.search(file.as_posix())]


def _of_distribution(owner: Distribution) -> Iterator[Notice]:
    title, fields = f"{owner.name} {owner.version}", owner.metadata
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    stated = fields.get_all("License-Expression") or classifiers or fields.get_all("License") or []
    # PyInstaller's licence exempts the programs that it makes.
    if stated and owner.name != "pyinstaller":
        _refuse_gpl(title, " OR ".join(line.partition("\n")[0] for line in stated))
    texts = dict.fromkeys(map(_read, licence_files(owner.name)))
    yield Notice(title, "", "\n\n".join(texts) or "See its notice further down.")

    if built_in := list(_built_into(owner)):
        for what, licence in built_in:
            _refuse_gpl(f"{what}, inside {title},", licence)
        lines = (f"{what}: {licence}" for what, licence in built_in)
        every = " AND ".join(f"({licence})" for _, licence in built_in)
        yield Notice(f"Rust libraries inside {title}", every, "\n".join(lines))


def _built_into(owner: Distribution) -> Iterator[tuple[str, str]]:
    """Each Rust library in the wheel's bill of materials, and its licence."""
    for file in owner.files or []:
        if file.match("sboms/*.cyclonedx.json"):
            for part in json.loads(file.read_text(encoding="utf-8")).get("components", []):
                what = f"{part['name']} {part['version']}"
                what += f", by {part['author']}" if part.get("author") else ""
                for licence in part.get("licenses", []):
                    yield what, licence.get("expression") or licence["license"]["id"]


def _of_part(title: str, part: dict[str, str]) -> Notice:
    _refuse_gpl(title, part["licence"])
    lines = [f"Copyright: {part['by']}", f"Licence: {part['licence'] or 'none is needed'}"]
    lines += [f"Source: {part['source']}"] if "source" in part else []
    lines += ["", textwrap.fill(part.get("note", ""), 80)]
    return Notice(title, part["licence"], "\n".join(lines))


def _refuse_gpl(what: str, licence: str) -> None:
    if is_gpl_only(licence):
        raise LicenceError(f"{what} is under the GPL alone ({licence}). Leave it out.")


def _keys(notices: list[Notice]) -> list[str]:
    keys = {key for notice in notices for key in re.findall(r"[\w.+-]+", notice.licence)}
    if "LGPL-3.0-only" in keys:
        keys.add("GPL-3.0-only")  # of which it is a set of amendments
    return sorted(keys - {"AND", "OR", "WITH"})


def _text(key: str) -> str:
    if not (text := _standard_texts().get(key)):
        raise LicenceError(f"There is no text for the licence {key}.")
    return text


@cache
def _standard_texts() -> dict[str, str]:
    folder = Path(str(distribution("licensedcode-data").locate_file("licensedcode/data/licenses")))
    texts = {}
    for file in folder.glob("*.LICENSE"):
        head, _, text = _read(file).partition("\n---\n")
        if key := re.search(r"^spdx_license_key: (\S+)", head, re.MULTILINE):
            texts[key[1]] = text.strip()
    return texts


def _pythons_licence() -> Path:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Path(folder) / "LICENSE.txt"


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
