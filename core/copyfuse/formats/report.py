"""A self-contained HTML page: the story before and after, and where each word came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from copyfuse.text.changes import find_changes
from copyfuse.text.wording import Piece, Wording, count_words

_COLOURS = 4
_STYLE = """
:root { color-scheme: light dark; --page: #fff; --ink: #1c1c1c; --quiet: #595959; --rule: #ccc;
  --cut: #a31515; --new: #0b6a2b; --s0: #dbeafe; --s1: #fdecc8; --s2: #dcf5e0; --s3: #f3e0f7 }
@media (prefers-color-scheme: dark) {
  :root { --page: #1b1b1d; --ink: #ececec; --quiet: #b0b0b0; --rule: #4a4a4a; --cut: #ff9d9d;
    --new: #86e0a0; --s0: #1e3a5f; --s1: #54401a; --s2: #1d4a2c; --s3: #4b2a55 } }
body { background: var(--page); color: var(--ink); font: 1rem/1.6 system-ui, sans-serif;
  margin: 2rem auto; max-width: 64rem; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; table-layout: fixed; width: 100% }
th, td { border-bottom: 1px solid var(--rule); padding: .5rem .75rem; text-align: start;
  vertical-align: top; white-space: pre-wrap }
section { border-top: 1px solid var(--rule); break-inside: avoid }
del { color: var(--cut) } ins { color: var(--new) }
.same, .note, sub { color: var(--quiet) } sub { font-size: .7em; line-height: 0 }
.result { font-size: 1.15rem } a { color: inherit; text-decoration: none }
a:hover, a:focus, :target { outline: 2px solid var(--ink) } :target { scroll-margin: 40vh }
.s0 { background: var(--s0) } .s1 { background: var(--s1) }
.s2 { background: var(--s2) } .s3 { background: var(--s3) }
"""


@dataclass(frozen=True)
class ReportedEdit:
    """The spans in `wording` point into `sources`."""

    sources: Sequence[str]
    wording: Wording


def html_report(
    before: str, after: str, edits: Sequence[ReportedEdit], title: str = "Story"
) -> str:
    summary = f"{count_words(before):,} words before, {count_words(after):,} after."
    key = (
        '<p class="note">Each word has the colour and number of the sentence it came from, and '
        "links to its place there. <ins>Underlined</ins> words come from no source sentence. "
        "<del>Struck</del> words were left out.</p>"
    )
    sections = "\n".join(_edit(edit, number) for number, edit in enumerate(edits, 1))
    page = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: before and after</title>
<style>{_STYLE}</style>
</head>
<body>
<main>
<h1>{escape(title)}</h1>
<p>{summary}</p>
<h2 id="story">Before and after</h2>
<table aria-labelledby="story">
<thead><tr><th scope="col">Before</th><th scope="col">After</th></tr></thead>
<tbody>
{"".join(_rows(before, after))}</tbody>
</table>
<h2>Where each word came from</h2>
{key + sections if edits else "<p>No sentence was fused or shortened.</p>"}
</main>
</body>
</html>
"""
    return re.sub("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]", "\ufffd", page)


def _rows(before: str, after: str) -> Iterator[str]:
    """A row ends at each paragraph break that both versions share."""
    old: list[str] = []
    new: list[str] = []
    done = 0
    changes = [(c.start, c.end, c.text) for c in find_changes(before, after)]
    for start, end, text in [*changes, (len(before), len(before), "")]:
        for number, kept in enumerate(re.split(r"\n+", before[done:start])):
            if number:
                yield _row(old, new)
                old, new = [], []
            old.append(escape(kept))
            new.append(escape(kept))
        old.append(_marked("del", before[start:end]))
        new.append(_marked("ins", text))
        done = end
        if not "".join(new).strip() and before[start:end].endswith("\n"):
            yield _row(old, new)
            old, new = [], []
    yield _row(old, new)


def _marked(tag: str, text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", lambda words: f"<{tag}>{escape(words[0])}</{tag}>", text)


def _row(old: list[str], new: list[str]) -> str:
    left, right = "".join(old).strip(), "".join(new).strip()
    same = ' class="same"' * (left == right)
    cells = f'<td dir="auto">{left}</td><td dir="auto">{right}</td>'
    return f"<tr{same}>{cells}</tr>\n" if left or right else ""


def _edit(edit: ReportedEdit, number: int) -> str:
    sources = "".join(f"<li>{_source(edit, number, n)}</li>" for n in range(len(edit.sources)))
    pieces = edit.wording.pieces
    words = []
    for index, piece in enumerate(pieces):
        words.append(escape(piece.before) + _word(piece, number))
        following = pieces[index + 1].source if index + 1 < len(pieces) else None
        if piece.source and (following is None or following.source != piece.source.source):
            words.append(f"<sub>{piece.source.source + 1}</sub>")
    return (
        f'<section><h3>Edit {number}</h3><ol aria-label="Source sentences">{sources}</ol>'
        f'<p class="result">{"".join(words)}</p></section>'
    )


def _word(piece: Piece, number: int) -> str:
    if (span := piece.source) is None:
        return f"<ins>{escape(piece.text)}</ins>"
    return (
        f'<a class="s{span.source % _COLOURS}" href="#e{number}-{span.source}-{span.start}" '
        f'title="From sentence {span.source + 1}">{escape(piece.text)}</a>'
    )


def _source(edit: ReportedEdit, number: int, source: int) -> str:
    text = edit.sources[source]
    used = {p.source for p in edit.wording.pieces if p.source and p.source.source == source}
    parts, done = [], 0
    for start, end in sorted({span.start: span.end for span in sorted(used)}.items()):
        parts.append(_marked("del", text[done:start]))
        parts.append(
            f'<span class="s{source % _COLOURS}" id="e{number}-{source}-{start}">'
            f"{escape(text[max(start, done) : end])}</span>"
        )
        done = max(done, end)
    return "".join(parts) + _marked("del", text[done:])
