"""The sizes in docs/limits.md are the code's."""

import re
from pathlib import Path

from copyfuse.editing import limits
from copyfuse.formats import documents, packages, transcript
from copyfuse.learning.house import examples, files, profile, shelf, training
from copyfuse.learning.mining import alignment, stories
from copyfuse.reports import excerpts, report
from copyfuse.selection import learning, reading
from copyfuse.text import sentence_size

SIZES = {
    "A story file": [transcript.MAX_WORDS],
    "A text or Markdown file": [documents.MAX_CHARACTERS],
    "A Word, OpenDocument or Excel file, unpacked": [packages.MAX_UNPACKED, packages.MAX_MARKUP],
    "A Rich Text file or web page": [packages.MAX_MARKUP],
    "One fusion": [limits.MOST_JOINED, limits.MOST_WORDS_JOINED, limits.MOST_CHARACTERS_JOINED],
    "One shortening": [limits.MOST_SHORTENED, limits.MOST_WORDS_SHORTENED],
    "A sentence in a shortening": [
        limits.MOST_WORDS_IN_A_SENTENCE,
        limits.MOST_CHARACTERS_IN_A_SENTENCE,
    ],
    "Reports to combine": [report.MOST_REPORTS, report.MOST_WORDS, report.MOST_CHARACTERS],
    "A file of records": [reading.MAX_BYTES],
    "A file of pairs, unpacked": [examples.MOST_BYTES],
    "A profile's file": [files.MOST_BYTES],
    "A profile's name": [shelf._LONGEST_NAME],
    "A sentence, by suggestions and checks": [
        sentence_size.MOST_WORDS,
        sentence_size.MOST_CHARACTERS,
    ],
    "A sentence of a report, in combining": [excerpts._LONGEST_SENTENCE],
    "A sentence of an archive, in mining": [stories._LONGEST],
    "A merge or split, in mining": [alignment._MOST_PARTS],
    "An edit, by a profile": [examples._MOST_SENTENCES, examples._MOST_WORDS],
    "A profile's oldest daily edits": [profile.MOST_LESSONS],
    "Pairs to study in training": [training.MOST_STUDIED],
    "What the desk reports": [learning.LEAST_RECORDS],
    "A profile's joining, or its shortening": [training.LEAST_STUDIED, training.LEAST_HELD],
}


def numbers_in(cell):
    found = re.findall(r"(\d[\d,]*)( MB)?", cell)
    return [int(digits.replace(",", "")) * (10**6 if unit else 1) for digits, unit in found]


def test_every_size_in_the_manual_is_the_codes():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    section = page.split("\n## Sizes\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.+) \| (\d.*) \|$", section, re.MULTILINE)
    assert {what: numbers_in(cell) for what, cell in rows} == SIZES
