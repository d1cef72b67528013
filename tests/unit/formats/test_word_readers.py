"""Other programs must find the edited story on accepting, and the original on rejecting."""

import os
import random

import pytest

import word_files as w
from copyfuse.formats.documents import load_document
from copyfuse.formats.export import render_document
from copyfuse.text.changes import apply_changes
from copyfuse.text.document import Format
from copyfuse.text.editing import plan_edits
from word_readers import bare, is_installed, libreoffice, pandoc

ACCEPTED = [
    "Harbour bridge to close",
    "The <b>harbour bridge</b>, which was built in <i>the spring of 1932</i>, will "
    "close on Monday.[Note 1.]",
    "Last week engineers published <a>a report</a>, which lists forty cracks[Note 2.] in the deck.",
    "Repairs will cost about ten million pounds, but the council has not yet agreed to pay.",
    "Traffic doubled (Survey 2019) once the tunnel shut.",
    "The chart (picture) shows the rise.",
    *("Year", "Journeys", "2019", "Nine million", "Table 1. Crossings by year."),
    "Ferries will run every ten minutes. See <a>the timetable</a> for details. "
    "Drivers should allow extra time. Cyclists may use the footpath.",
    "Buses are free.",
]
EDITS = {
    "bridge will close on Monday. It was built in the spring of 1932.": (
        "bridge, which was built in the spring of 1932, will close on Monday."
    ),
    "Engineers published a long report last week. The report": (
        "Last week engineers published a report, which"
    ),
    "nine million pounds. The council has not": "ten million pounds, but the council has not yet",
    "after the tunnel shut. ": "once the tunnel shut.\n\n",
    "\tCrossings": "\tJourneys",
    "twenty minutes instead. See the new timetable for details.\n\n": (
        "ten minutes. See the timetable for details. "
    ),
    "footpath.": "footpath.\n\nBuses are free.",
}


def exported(original, edited, name="story.docx", tracked=True):
    result = render_document(load_document(original, name), edited, Format.DOCX, tracked=tracked)
    return result.data


@pytest.fixture(scope="module")
def files():
    rich = load_document(w.rich_story(), "story.docx")
    edited = rich.text
    for old, new in EDITS.items():
        assert old in edited
        edited = edited.replace(old, new)
    notes = w.word_file(
        w.paragraph(
            "The ",
            w.bold("mayor"),
            " resigned.",
            w.footnote(1),
            " The whole ",
            w.italic("city council"),
            " met in secret.",
            w.footnote(2),
            " Nobody came.",
            w.footnote(3),
        )
    )
    swapped = "The whole city council met in secret, and the mayor resigned. Nobody came."
    links = w.word_file(
        w.paragraph("Read ", w.link("the report"), " or see ", w.link("the very long film"), ".")
    )
    markdown = b"# Top\n\nThe **mayor** quit. She [left town](https://example.org).\n"
    made = {
        "original": (rich.original, rich.text),
        "tracked": (exported(rich.original, edited), edited),
        "clean": (exported(rich.original, edited, tracked=False), edited),
        "notes": (exported(notes, swapped), swapped),
        "links": (exported(links, text := "See the very long film or read the report."), text),
        "markdown": (
            exported(markdown, text := "Top\n\nThe mayor quit and left town.", "a.md"),
            text,
        ),
    }
    # Whoever wrote the file, both readers mishandle a tracked paragraph mark beside a footnote,
    # and pandoc one on a heading. So the random edits get neither.
    plain = load_document(w.rich_story(note=lambda _: ""), "story.docx")
    heading, body = plain.text.split("\n\n", 1)
    made["without notes"] = (plain.original, plain.text)
    for seed in range(5):
        chance, text = random.Random(seed), body
        for _ in range(4):
            text = w.random_edit(text, chance)
        text = f"{heading}\n\n{text}"
        written = apply_changes(plain.text, plan_edits(plain, text).changes)
        made[seed] = (exported(plain.original, text), written)
    return made


@pytest.fixture(scope="module", params=["pandoc", "soffice"])
def reader(request):
    if not is_installed(request.param) and os.environ.get("CI") != "true":
        pytest.skip(f"{request.param} is not installed")
    return request.param


@pytest.fixture(scope="module")
def readings(reader, files):
    """By name: the lines when all changes are accepted, and when all are rejected."""
    documents = [data for data, _ in files.values()]
    if reader == "soffice":
        return dict(zip(files, libreoffice(documents), strict=True))
    return {
        name: (pandoc(data, "accept"), pandoc(data, "reject")) for name, (data, _) in files.items()
    }


def test_accepting_gives_the_edited_story_with_its_formatting(readings):
    assert readings["tracked"][0] == ACCEPTED
    assert readings["clean"][0] == ACCEPTED


def test_rejecting_gives_the_original_with_its_formatting(readings):
    assert readings["tracked"][1] == readings["original"][1]


def test_the_writers_own_changes_are_still_open_in_a_clean_export(readings):
    assert "five" in readings["clean"][1][3]


def test_notes_follow_their_sentences_when_these_swap(readings):
    assert readings["notes"] == (
        [
            "The whole <i>city council</i> met in secret,[Note 2.] and the <b>mayor</b> "
            "resigned.[Note 1.] Nobody came.[Note 3.]"
        ],
        [
            "The <b>mayor</b> resigned.[Note 1.] The whole <i>city council</i> met in "
            "secret.[Note 2.] Nobody came.[Note 3.]"
        ],
    )


def test_a_moved_link_is_still_a_link(reader, readings):
    accepted, rejected = readings["links"]
    assert rejected == ["Read <a>the report</a> or see <a>the very long film</a>."]
    # pandoc does not look for fields inside a tracked insertion.
    moved = "the report" if reader == "pandoc" else "<a>the report</a>"
    assert accepted == [f"See <a>the very long film</a> or read {moved}."]


def test_markdown_can_be_handed_back_as_tracked_changes(readings):
    accepted, rejected = readings["markdown"]
    assert accepted == ["Top", "The <b>mayor</b> quit and <a>left town</a>."]
    assert rejected == ["Top", "The <b>mayor</b> quit. She <a>left town</a>."]


@pytest.mark.parametrize("seed", range(5))
def test_random_edits(files, readings, seed):
    accepted, rejected = readings[seed]
    assert bare(accepted) == bare(
        line for line in files[seed][1].replace("\t", "\n").split("\n") if line
    )
    assert bare(rejected) == bare(readings["without notes"][1])
