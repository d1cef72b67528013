"""Tracked changes in real Word files, and how reading and exporting scale.

Usage: python tests/benchmarks/documents.py DATA_FOLDER
"""

import random
import re
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unicodedata import normalize

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import load_document, read_document
from copyfuse.formats.export import render_document
from copyfuse.text.changes import apply_changes
from copyfuse.text.document import Format
from copyfuse.text.editing import follow_edits, plan_edits
from word_readers import bare, libreoffice, pandoc


def edited(text):
    """In each line, joins two sentences, cuts a word, swaps two and adds one."""
    lines = []
    for line in text.split("\n"):
        line = re.sub(r"(?<=[a-z])\. ([A-Z])", lambda m: f", and {m[1].lower()}", line, count=1)
        line = re.sub(r"^(\w+) \w+ (\w+) (\w+) ", r"\1 \3 \2 ", line)
        lines.append(re.sub(r"^(\S+) ", r"\1 really ", line))
    return "\n".join(lines) or "A new paragraph."


def check_real_files(folder):
    documents = [read_document(path) for path in sorted(folder.glob("*.docx"))]
    exports = [render_document(d, edited(d.text), Format.DOCX) for d in documents]
    by_office = libreoffice([d.original for d in documents] + [export.data for export in exports])
    print("| File | Changes | Refused | Other parts | XML | pandoc | LibreOffice |")
    for number, (document, export) in enumerate(zip(documents, exports, strict=True)):
        written = apply_changes(document.text, plan_edits(document, edited(document.text)).changes)
        readings = [
            [(pandoc(d, "accept"), pandoc(d, "reject")) for d in (document.original, export.data)],
            [by_office[number], by_office[len(documents) + number]],
        ]
        checks = [
            w.changed_parts(document.original, export.data) == {"word/document.xml"},
            w.after_rejecting(export.data) == w.after_rejecting(document.original),
            *(agrees(document.text, written, *reading) for reading in readings),
        ]
        counts = len(w.own_changes(export.data)), len(export.refusals)
        print("|", " | ".join(map(str, [document.name, *counts, *checks])), "|")


def agrees(text, written, original, export):
    """Rejected, it reads as the original does, and accepted as the edited story."""

    def beyond(lines, story):
        """Text boxes and struck words are no part of the story, but the readers show them."""
        shown, own = (normalize("NFKC", "".join(bare(each))) for each in (lines, [story]))
        in_order = iter(shown)
        return all(letter in in_order for letter in own) and (Counter(shown) - Counter(own),)

    extra = beyond(original[0], text)
    return bool(extra) and export[1] == original[1] and beyond(export[0], written) == extra


def long_story(folder, words, name):
    texts = (path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt")))
    sentences = [s for text in texts for s in re.findall(r"[A-Z][^.\n]{40,}\.", text)]
    chance, paragraphs = random.Random(0), []
    while words > 0:
        paragraphs.append(chance.sample(sentences, 3))
        words -= len(" ".join(paragraphs[-1]).split())
    if name.endswith(".docx"):
        return w.word_file(
            *(w.paragraph(a + " ", w.bold(b), " ", w.link(c)) for a, b, c in paragraphs)
        )
    return "\n\n".join(f"{a} **{b}** {c}" for a, b, c in paragraphs).encode()


def measure(folder, words, name):
    data, times = long_story(folder, words, name), []

    def timed(function, *arguments):
        start = time.process_time()
        try:
            return function(*arguments)
        finally:
            times.append(f"{time.process_time() - start:.3f}")

    try:
        document = timed(load_document, data, name)
    except CopyfuseError:
        return f"| {name} | {words:,} | refused in {times[0]} |"
    middle = document.blocks[len(document.blocks) // 2].start
    timed(follow_edits, document, f"{document.text[:middle]}Now {document.text[middle:]}")
    export = timed(render_document, document, edited(document.text), document.format)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"| {name} | {words:,} | {' | '.join(times)} | {len(export.refusals)} | {megabytes} |"


def check_scaling(folder):
    print(
        "| Format | Words | Read, CPU s | Follow a keystroke | Export, all edited | "
        "Refused | Peak MB |"
    )
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as fresh_process:
        for name in ("story.docx", "story.md", "story.txt"):
            for words in (1_000, 10_000, 100_000, 200_000, 400_000):
                print(fresh_process.submit(measure, folder, words, name).result(), flush=True)


if __name__ == "__main__":
    check_real_files(Path(sys.argv[1]) / "docx")
    check_scaling(Path(sys.argv[1]) / "articles")
