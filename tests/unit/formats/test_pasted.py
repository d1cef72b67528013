import random

import pytest

from copyfuse.formats.pasted import text_from_html
from copyfuse.text.blocks import find_blocks

WORD = """Version:1.0\r\nStartHTML:0000000105\r\n<html xmlns:o="urn:office">
<head><meta charset="windows-1252"><style>p.MsoNormal {margin:0}</style>
<!--[if gte mso 9]><xml><o:Author>Writer</o:Author></xml><![endif]--></head>
<body><!--StartFragment--><p class=MsoNormal>The caf\xe9 <b>shut</b>\r\non&nbsp;Mon&shy;day.<a
href="#_ftn1"><span><![if !supportFootnotes]>[1]<![endif]></span></a><span
style='mso-spacerun:yes'>&nbsp; </span>It <del>was</del><ins>is</ins> old.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoListParagraph style='mso-list:l0 level1 lfo1'><![if !supportLists]><span
>\xb7<span>&nbsp;
</span></span><![endif]>Rents rose.</p><!--EndFragment--></body></html>"""

PAGE = """<nav>Home</nav><h1>It is over.</h1><h2>What next</h2><script>alert(1)</script>
<p>It covers 10<sup>6</sup> m<sup>2</sup> since the
4<sup>th</sup>.<sup><a href="#n">[3]</a></sup>
<span style="display: none">Advert</span>A &lt;b&gt; tag.</p>
<ol start="3"><li><p>One.</p></li><li>Two.</ol>
<figure><img src="x" alt="x"><figcaption>The quay at dawn.</figcaption></figure>
<blockquote><p>We left.</p></blockquote>
<table><tr><td>Year</td> <td><p>It fell.</p></td></tr></table>
<pre>x = 1\n  It ran.</pre>
<table><tr><td><div>Laid out.<br>In a table.</div></td></tr></table>"""


def test_from_word():
    assert text_from_html(WORD) == "The café shut on Monday. It is old.\n\n• Rents rose."


def test_from_a_web_page_only_running_text_is_body():
    text = text_from_html(PAGE)
    assert [(block.kind, text[block.start : block.end]) for block in find_blocks(text)] == [
        ("heading", "# It is over."),
        ("heading", "What next"),
        ("body", "It covers 10⁶ m² since the 4th. A <b> tag."),
        ("list", "3. One."),
        ("list", "4. Two."),
        ("caption", "Caption: The quay at dawn."),
        ("quote", "> We left."),
        ("table", "Year\tIt fell."),
        *(("code", line) for line in ("```", "x = 1", "It ran.", "```")),
        ("body", "Laid out."),
        ("body", "In a table."),
    ]


@pytest.mark.parametrize("markup", ["", " ", "<!-- -->", "<p>\0</p>"])
def test_nothing(markup):
    assert text_from_html(markup) == ""


def test_broken_markup_keeps_the_words_before_it():
    chance = random.Random(0)
    for _ in range(200):
        start = chance.randrange(len(PAGE))
        broken = PAGE[:start] + PAGE[start + chance.randrange(60) :]
        assert text_from_html("<p>Kept.</p>" + broken).startswith("Kept.")
