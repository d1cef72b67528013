"""Through each reader and each export: every visible word, in order, and no hidden one."""

import contextlib
import random
import re

import pyromark
import pytest
from lxml import html

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import load_document, read_revisions
from copyfuse.formats.export import render_document
from copyfuse.formats.pasted import text_from_html
from copyfuse.text.document import Format
from formatted_stories import WRITERS, as_html, random_story, visible_text

EXPORTS = {"docx": Format.DOCX, "md": Format.MARKDOWN, "txt": Format.TEXT}


def stories(count):
    for seed in range(count):
        chance = random.Random(seed)
        yield random_story(chance), chance


@pytest.mark.parametrize("source", WRITERS)
def test_reading(source):
    for story, _ in stories(25):
        text = load_document(WRITERS[source](story), f"a.{source}", strict=True).text
        assert text.split() == visible_text(story).split()
        assert text.count("\n\n") == visible_text(story).count("\n\n")


def test_pasting():
    for story, _ in stories(25):
        assert text_from_html(as_html(story).decode()) == visible_text(story)


@pytest.mark.parametrize("target", EXPORTS)
@pytest.mark.parametrize("source", WRITERS)
def test_exporting(source, target):
    written = 0
    for story, chance in stories(12):
        document = load_document(WRITERS[source](story), f"a.{source}")
        edited, tracked = w.random_edit(document.text, chance), chance.random() < 0.5
        export = render_document(document, edited, EXPORTS[target], tracked=tracked)
        if export.refusals:
            continue
        written += 1
        rejected, accepted = read_revisions(load_document(export.data, f"b.{target}"))
        assert accepted.text.split() == edited.split()
        if target == "docx" and tracked:
            assert rejected.text.split() == document.text.split()
        whole = b"".join(w.parts(export.data).values()) if target == "docx" else export.data
        keeps_its_format = document.format is EXPORTS[target]
        assert keeps_its_format or b"secret" not in whole
        if target == "docx" or keeps_its_format:  # still there, and still struck out
            struck = re.findall(r"wrong\w+", str(story)) if source != "txt" else []
            assert all(word.encode() in whole for word in struck)
        elif target == "md":
            assert (
                html.fromstring(pyromark.html(whole.decode()) or "<p>").text_content().split()
                == edited.split()
            )
        else:
            assert whole.decode().split() == edited.split()
    assert written >= 6


@pytest.mark.parametrize("source", ["docm", "html", "odt", "rtf"])
def test_a_mangled_file_is_read_or_refused(source):
    def mangled(data, chance):
        start = chance.randrange(len(data))
        return data[:start] + data[start + chance.randrange(-40, 40) :]

    for story, chance in stories(40):
        data = WRITERS[source](story)
        if data.startswith(b"PK"):
            parts = w.parts(data)
            name = chance.choice(sorted(parts))
            data = w.zipped(parts | {name: mangled(parts[name], chance)})
        else:
            data = mangled(data, chance)
        with contextlib.suppress(CopyfuseError):
            document = load_document(data, f"a.{source}")
            render_document(document, document.text + " More.", Format.DOCX)
