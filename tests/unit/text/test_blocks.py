import pytest

from copyfuse.text.blocks import find_blocks

BODY = "The council met on Monday. It agreed to close the bridge."


def blocks(text):
    return [(block.kind, text[block.start : block.end]) for block in find_blocks(text)]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Bridge to close", "heading"),
        ("Who pays for the bridge?", "heading"),
        ("Talks resume in the U.S.", "heading"),
        ("Updated March 3, 2025, 9:30 a.m.", "heading"),
        ("1. Close the bridge.", "list"),
        ("• Close the bridge.", "list"),
        ("Year\tCrossings", "table"),
        ("Figure 2. Crossings fell.", "caption"),
        ("The bridge at dawn. Photo: City archive.", "caption"),
        ("> We will not pay.", "quote"),
        ("* * *", "other"),
        ("“We will not pay.”", "body"),
        ("1932 was a good year.", "body"),
        ("J. Smith resigned.", "body"),
    ],
)
def test_kinds(line, kind):
    assert blocks(f"{line}\n\n{BODY}") == [(kind, line), ("body", BODY)]


def test_a_paragraph_to_a_line_needs_no_blank_lines():
    lines = ["Bridge to close", "3 March 2025", BODY, "Nobody objected.", "- Ferries will run."]
    assert [text for _, text in blocks("\n".join(lines))] == lines


def test_a_wrapped_paragraph_is_one_block_even_where_a_line_ends_a_sentence():
    text = (
        "The council met on Monday and agreed to\nclose the bridge for a year of "
        "repairs.\nNobody objected."
    )
    assert blocks(text) == [("body", text)]
