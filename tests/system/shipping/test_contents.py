"""What the build takes in, leaves out and refuses."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pygraphviz
import pytest


def test_our_packages_are_taken_whole_and_other_peoples_tests_are_not(script):
    names = script("contents").hidden_imports()
    assert {"copyfuse.api", "copyfuse.formats.graphviz_child", "copyfuse_gui.shell.window"} < set(
        names
    )
    assert {"spacy.lang.en", "spacy.lang.lex_attrs", "spacy_legacy", "blis.cy"} < set(names)
    assert not [name for name in names if ".tests" in name or name.startswith("spacy.lang.de")]


def test_the_adapters_go_in_but_not_what_trains_or_merges_them(script):
    from copyfuse.models.download import MODELS, adapter_file

    contents = script("contents")
    taken = {Path(source) for source, _ in contents._own_files()}
    assert {adapter_file(name).resolve() for model in MODELS for name in model.adapters} < taken
    assert {"peft", "torch", "transformers", "ctranslate2.converters"} < set(contents.EXCLUDED)
    assert "copyfuse.models.spacy_encoder" in contents.hidden_imports()


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/iconengines/qsvgicon.dll", True),
        ("spacy-3.8.0.dist-info/entry_points.txt", True),
        ("docx/templates/default.docx", True),
        # Qt's virtual keyboard is under the GPL alone.
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("spacy-3.8.0.dist-info/direct_url.json", False),
    ],
)
def test_only_files_that_are_read_stay(script, name, kept):
    assert bool(script("contents").used([(name, "anywhere", "DATA")])) is kept


@pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("cc") and shutil.which("objdump")),
    reason="needs Linux, a C compiler and binutils",
)
def test_graphviz_draws_without_the_gpl_library_in_its_wheel(script, tmp_path, monkeypatch):
    libraries = script("linux_libraries")
    monkeypatch.setattr(libraries, "BUILD", tmp_path)
    site = Path(pygraphviz.__file__).parents[1]
    files = [*site.glob("pygraphviz/*.so"), *site.glob("pygraphviz.libs/*")]
    kinds = {"pygraphviz": "EXTENSION", "pygraphviz.libs": "BINARY"}
    kept = libraries.chosen(
        [(str(f.relative_to(site)), str(f), kinds[f.parent.name]) for f in files]
    )
    assert not [name for name, _, _ in kept if "jbig" in name]

    shutil.copytree(site / "pygraphviz", tmp_path / "pygraphviz")
    (tmp_path / "pygraphviz.libs").mkdir()
    for name, source, _ in kept:
        shutil.copy(source, tmp_path / name)
    child = [sys.executable, "-m", "copyfuse.formats.graphviz_child", "png"]
    drawn = subprocess.check_output(child, input=b"digraph { a -> b }", cwd=tmp_path)
    assert drawn.startswith(b"\x89PNG")


def test_a_file_is_traced_to_its_distribution(script):
    shipped = {"click": Path(click.__file__), "json": Path(json.__file__)}
    assert script("licences").owners(shipped) == {"click"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("libreadline.so.8", "/usr/lib/libreadline.so.8"),
        ("pygraphviz.libs/libjbig-2504a0c3.so.2.1", pygraphviz.__file__),
        ("models/a-new-model/model.bin", "/models/a-new-model/model.bin"),
    ],
)
def test_a_file_with_no_known_licence_stops_the_build(script, name, source):
    licences = script("licences")
    with pytest.raises(licences.LicenceError, match=name):
        licences.owners({name: Path(source)})


def test_licence_files_are_told_from_code_about_licences(script):
    names = {file.name for file in script("licences").licence_files("packaging")}
    assert names == {"LICENSE", "LICENSE.APACHE", "LICENSE.BSD"}


def test_each_model_has_a_notice(script):
    from copyfuse.models.download import MODELS

    names = [f"models/{model.name}/file" for model in MODELS]
    names += [f"copyfuse_resources/adapters/{a}.safetensors" for m in MODELS for a in m.adapters]
    assert script("licences").owners({name: Path("/", name) for name in names}) == set()


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("GPL-2.0-or-later", True),
        ("AGPL-3.0-only OR GPL-3.0-only", True),
        ("(MIT OR Apache-2.0) AND GPL-3.0-only", True),
        ("License :: OSI Approved :: GNU General Public License v3 (GPLv3)", True),
        ("License :: OSI Approved :: GNU Lesser General Public License v3 (LGPLv3)", False),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("MIT AND (Apache-2.0 OR GPL-2.0-only)", False),
        ("GPL-3.0-or-later WITH GCC-exception-3.1", False),
    ],
)
def test_the_gpl_is_refused_only_where_there_is_no_other_choice(script, licence, refused):
    assert script("licences").is_gpl_only(licence) is refused
