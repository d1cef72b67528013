"""A comma or full stop on the wrong side of a closing quotation mark."""

from collections.abc import Iterator

from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.quoted import Quoted
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check, replacing

_CLEAR_HABIT = 3


@check(
    "Comma at a quotation mark",
    flags=["She called it “rash,” then “foolish,” then “cruel.” The council called it “fair”."],
    passes=[
        "She called it “rash”, then “foolish”, then “cruel”. “We will fight it,” she said.",
        "She called it “rash,” then “foolish.”",
    ],
)
def quotation_comma(story: Reading) -> Iterator[Fault]:
    text, ruling = story.text, story.style.comma_after_quotation
    # A quoted sentence keeps its own mark inside in either style.
    found = [
        (quoted.end, side)
        for quoted in story.quotations
        if (side := _side(text, quoted)) and (ruling == "inside" or _is_a_fragment(text, quoted))
    ]
    way, why = way_to_follow(ruling, [side for _, side in found], _CLEAR_HABIT)
    for end, side in found:
        if way and side != way:
            start = end - 2 if side == "inside" else end - 1
            message = f"{why} the comma or full stop {way} the mark, after a few quoted words."
            yield replacing((start, start + 2), message, side, [text[start : start + 2][::-1]])


def _side(text: str, quoted: Quoted) -> str:
    last, following = text[quoted.end - 2], text[quoted.end : quoted.end + 2]
    if not quoted.is_closed:
        return ""
    if last.isalnum() and following[:1] in {",", "."} and following != "..":
        return "outside"
    word = text[quoted.start + 1 : quoted.end - 2].rpartition(" ")[2]
    is_its_own = last == "." and ("." in word or len(word) == 1)  # "U.S." or "…"
    return "inside" if last in ",." and word[-1:].isalnum() and not is_its_own else ""


def _is_a_fragment(text: str, quoted: Quoted) -> bool:
    """Words that are built into the writer's sentence, and run to no second one."""
    words, before = text[quoted.start + 1 : quoted.end - 2], text[: quoted.start][-2:].strip()
    return words[:1].islower() and before[-1:].isalpha() and ". " not in words
