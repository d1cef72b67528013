"""A British spelling in American copy, or the reverse."""

from collections.abc import Iterator

from copyfuse.checks.habits import way_to_follow
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.checks.spellings import cased_like, key_of


@check(
    "British or American spelling",
    flags=[
        "The colour of the centre has faded, and its neighbors have complained.",
        "The programme began in May. A second programme and a new theater will follow.",
    ],
    passes=[
        "The color of the center has faded.",
        "The colour of the centre at Pearl Harbor has faded.",
    ],
)
def spelling_style(story: Reading) -> Iterator[Fault]:
    _, why = way_to_follow(story.style.spelling, ())
    accepted = set(map(key_of, story.style.accepted))
    for place, dialect, other in story.dialect_words:
        word = story.text[slice(*place)]
        if story.dialect not in {"", dialect} and key_of(word) not in accepted:
            other = cased_like(word, other)
            yield replacing(place, f"{why} {story.dialect} spelling: “{other}”.", word, [other])
