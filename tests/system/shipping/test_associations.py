"""How each desktop learns of Copyfuse and its sessions."""

import configparser
import plistlib
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from copyfuse.store.places import SUFFIX

SESSION = Path(__file__).parents[2] / "unit/store/format-1.copyfuse"


@pytest.mark.skipif(
    not (shutil.which("desktop-file-validate") and shutil.which("update-mime-database")),
    reason="needs desktop-file-utils and shared-mime-info",
)
def test_the_desktops_own_tools_accept_the_entry_and_the_file_type(packaging_folder, tmp_path):
    entry = packaging_folder / "linux/copyfuse.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""
    (tmp_path / "packages").mkdir()
    shutil.copy(packaging_folder / "linux/copyfuse.xml", tmp_path / "packages")
    subprocess.run(["update-mime-database", tmp_path], check=True, capture_output=True)

    fields = configparser.ConfigParser(interpolation=None)
    fields.read(entry, encoding="utf-8")
    (session_type,) = fields["Desktop Entry"]["MimeType"].rstrip(";").split(";")
    assert f"{session_type}:*{SUFFIX}" in (tmp_path / "globs2").read_text(encoding="utf-8")


def test_the_magic_is_that_of_a_real_session(packaging_folder):
    matches = ElementTree.parse(packaging_folder / "linux/copyfuse.xml").findall(".//{*}match")
    assert len(matches) == 2
    for match in matches:
        assert SESSION.read_bytes().startswith(
            match.get("value").encode(), int(match.get("offset"))
        )


def test_macos_is_told_that_we_own_the_session_type(packaging_folder):
    info = plistlib.loads((packaging_folder / "macos/Info.plist").read_bytes())
    (declared,) = info["UTExportedTypeDeclarations"]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    owned = [kind for kind in info["CFBundleDocumentTypes"] if kind["LSHandlerRank"] == "Owner"]
    assert [kind["LSItemContentTypes"] for kind in owned] == [[declared["UTTypeIdentifier"]]]
