"""What goes into the package beyond what PyInstaller finds, and what it finds that stays out."""

import re
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from project import PACKAGES

Entry = tuple[str, str, str]  # PyInstaller's: the name in the package, the source, and the kind

# Taken whole, as PyInstaller cannot see what compiled code imports or an entry point names.
_COMPILED = ["blis", "cymem", "murmurhash", "preshed", "srsly"]
_WITH_ENTRY_POINTS = ["spacy", "spacy-legacy", "spacy-loggers", "thinc"]
_UNUSED_MODULE = re.compile(r"\.(tests?|__main__)\b|^spacy\.lang\.(?!en|xx)[a-z]{2,3}(\.|$)")

EXCLUDED = [
    # For downloading and converting models.
    *["ctranslate2.converters", "fsspec", "hf_xet", "huggingface_hub", "ml_dtypes", "pooch"],
    "rattler",
    # For rebuilding the shipped weights and adapters.
    *["peft", "pycrfsuite", "safetensors.torch", "torch", "transformers"],
    # Under the GPL alone, or linked to a library that is.
    *["readline", "_gdbm", "_dbm"],
    # Imported by some library for a feature that we do not use.
    *["_pytest", "curses", "hypothesis", "IPython", "matplotlib", "mypy", "PIL", "pkg_resources"],
    *["pytest", "setuptools", "tkinter", "PySide6.QtNetwork"],
]

_UNUSED_FILE = re.compile(
    r"""
    ^(sklearn|lxml|pandas)/.*\.(pyx|pxd|pxi|pyi|tp|c|cc|cpp|h|hh)$
    | ^sklearn/(.*/)?(tests|datasets)/
    | ^pygraphviz/bin/
    | \.dist-info/(?!METADATA$|entry_points\.txt$)
    | ^PySide6/(Qt/)?translations/ | opengl32sw\.dll$
    | ^PySide6/(Qt/)?plugins/(?!
        platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)
        | platforminputcontexts/lib(compose|ibus) | platformthemes/libqxdgdesktopportal
        | iconengines/ | imageformats/(lib)?qsvg | styles/
        | wayland-decoration-client/ | wayland-shell-integration/libxdg-shell
    )
    """,
    re.VERBOSE,
)


def hidden_imports() -> list[str]:
    ours = [
        _module(file.relative_to(package.parent))
        for package in PACKAGES
        for file in package.rglob("*.py")
    ]
    theirs = [
        _module(Path(file))
        for name in [*_COMPILED, *_WITH_ENTRY_POINTS]
        for file in distribution(name).files or []
        if file.suffix in {".py", ".so", ".pyd"} and ".." not in file.parts
    ]
    names = {*ours, *theirs, "ortools.util.python.sorted_interval_list"}
    return sorted(name for name in names if not _UNUSED_MODULE.search(name))


def data() -> list[tuple[str, str]]:
    """Each source, and the folder that it goes to."""
    from PyInstaller.utils.hooks import collect_data_files, copy_metadata

    described = ["copyfuse", "odfdo", *_WITH_ENTRY_POINTS]  # the first two look up their versions
    metadata = (found for name in described for found in copy_metadata(name))
    return [*_own_files(), *collect_data_files("lucide"), *metadata]


def models() -> list[Entry]:
    """Downloaded first if need be.

    The adapters are merged into two of them, and ship as well: their digests name those folders.
    """
    from copyfuse.models import download

    if download.PARSER not in download.needed_models():
        sys.exit("Unset COPYFUSE_PARSER: the package holds the usual parser.")
    folders = [model.location() for model in download.MODELS]
    return [
        (str("models" / file.relative_to(folder.parent)), str(file), "DATA")
        for folder in folders
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    ]


def used(entries: list[Entry]) -> list[Entry]:
    """Without the files that nothing reads, or the links to them."""
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not _UNUSED_FILE.search(Path(source if kind == "SYMLINK" else name).as_posix())
    ]


def _module(file: Path) -> str:
    return ".".join([*file.parent.parts, file.name.split(".")[0]]).removesuffix(".__init__")


def _own_files() -> Iterator[tuple[str, str]]:
    for package in PACKAGES:
        for file in sorted(package.rglob("*")):
            if file.is_file() and file.suffix not in {".py", ".pyc"}:
                yield str(file), str(file.parent.relative_to(package.parent))
