"""Pair the files of an archive by name, and mine each story."""

from dataclasses import dataclass
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import read_document, read_revisions
from copyfuse.formats.folders import list_stories
from copyfuse.learning.mining.pairs import Doubt, Pair
from copyfuse.learning.mining.stories import mine_story, sentences_in
from copyfuse.progress import Progress, unreported
from copyfuse.text.document import Document


@dataclass(frozen=True)
class Mined:
    pairs: tuple[Pair, ...]
    doubts: tuple[Doubt, ...]
    skipped: tuple[str, ...]  # a line for each file left out, saying why
    stories: int


def mine_archive(
    original: str | Path | None, edited: str | Path | None, progress: Progress = unreported
) -> Mined:
    """Either folder may be None if the other holds Word files with tracked changes."""
    if original is None and edited is None:
        raise CopyfuseError("Give the folder of originals, the folder of edited stories, or both.")
    before, skipped = _listed(original, edited)
    after, unlisted = _listed(edited, original)
    skipped = list(dict.fromkeys(skipped + unlisted))
    names = sorted(before.keys() | after.keys())
    pairs: list[Pair] = []
    doubts: list[Doubt] = []
    stories = 0
    for done, name in enumerate(names):
        progress("Comparing the stories", done, len(names))
        try:
            found, doubted = mine_story(name, *_versions(before.get(name), after.get(name)))
        except CopyfuseError as error:
            skipped.append(str(error))
            continue
        pairs += found
        doubts += doubted
        stories += 1
    progress("Comparing the stories", len(names), len(names))
    return Mined(tuple(pairs), tuple(doubts), tuple(skipped), stories)


def _listed(
    folder: str | Path | None, other: str | Path | None
) -> tuple[dict[str, Path], list[str]]:
    """One folder may lie inside the other, and its files are then its own."""
    if folder is None:
        return {}, []
    stories, skipped = list_stories(folder)
    if other is not None and Path(folder).resolve() in (inner := Path(other).resolve()).parents:
        stories = {key: p for key, p in stories.items() if inner not in p.resolve().parents}
    return stories, skipped


def _versions(before: Path | None, after: Path | None) -> list[list[str]]:
    paths = list({path.resolve(): path for path in (before, after) if path}.values())
    revisions = list(map(_revisions, paths))
    old, new = revisions[0][0], revisions[-1][1]
    if len(paths) == 1 and old.text == new.text:
        missing = "edited version" if before else "original"
        raise CopyfuseError(
            f"{paths[0]} has no {missing} of the same name, nor Word’s tracked changes."
        )
    versions = [sentences_in(old), sentences_in(new)]
    for path, sentences in zip((paths[0], paths[-1]), versions, strict=True):
        if not sentences:
            raise CopyfuseError(f"{path} has no body text.")
    return versions


def _revisions(path: Path) -> tuple[Document, Document]:
    try:
        return read_revisions(read_document(path))
    except CopyfuseError as error:  # both folders have a file of this name
        raise CopyfuseError(f"In {path.parent}: {error}") from error
