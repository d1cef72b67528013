"""Where `copyfuse tighten` saves each story, settled before anything is written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from copyfuse.errors import CopyfuseError


def are_several(stories: Sequence[Path]) -> bool:
    return len(stories) > 1 or stories[0].is_dir()


def destinations(
    stories: Sequence[Path], output: str, to: str | None, replace: bool
) -> list[tuple[Path, Path]]:
    """Each story with the file to save it as. A folder for them is made, if one is needed."""
    from copyfuse.formats.documents import SUFFIXES

    several, out = are_several(stories), Path(output)
    is_folder = out.is_dir() or output.endswith(("/", "\\"))
    if not (several or is_folder):
        if out.suffix.lower() not in SUFFIXES:
            raise click.UsageError("End OUT in .docx, .md or .txt, or in / for a folder.")
        if to and out.suffix.lower() != f".{to}":
            raise click.UsageError(f"--to {to} does not match {out.name}.")
        plan = [(stories[0], out)]
    elif not is_folder and (out.exists() or out.suffix.lower() in SUFFIXES):
        raise click.UsageError("For several stories, OUT must be a folder.")
    else:
        plan = [(path, out / _name_for(path, to)) for path in dict.fromkeys(_files(stories))]
    _refuse_clashes(plan, replace)
    if several or is_folder:
        _make_folder(out)
    return plan


def _files(stories: Sequence[Path]) -> Iterator[Path]:
    """A folder's stories, with those in formats that are not read, so that they are reported."""
    from copyfuse.formats.documents import SUFFIXES

    wanted = {*SUFFIXES, ".doc", ".odt", ".pages", ".pdf", ".rtf"}
    for story in stories:
        if not story.is_dir():
            yield story
            continue
        try:
            inside = sorted(path for path in story.iterdir() if path.suffix.lower() in wanted)
        except OSError as error:
            raise CopyfuseError(f"{story} could not be read: {error.strerror}.") from error
        inside = [p for p in inside if p.is_file() and not p.name.startswith((".", "~$"))]
        if not inside:
            raise CopyfuseError(f"{story} holds no .docx, Markdown or text file.")
        yield from inside


def _name_for(story: Path, to: str | None) -> str:
    from copyfuse.formats.documents import SUFFIXES

    if to:
        return f"{story.stem}.{to}"
    return story.name if story.suffix.lower() in SUFFIXES else f"{story.name}.txt"


def _refuse_clashes(plan: Sequence[tuple[Path, Path]], replace: bool) -> None:
    """No result may land on a story, or on another result."""
    names = Counter(target.name.casefold() for _, target in plan)
    sources = {_file_id(story): story for story, _ in plan}
    for story, target in plan:
        if names[target.name.casefold()] > 1:
            raise CopyfuseError(f"Two stories would both be saved as {target}. Rename one.")
        if (place := _file_id(target)) and place in sources:
            if place != _file_id(story):
                raise CopyfuseError(f"{target} is one of the stories. Choose another OUT.")
            if not replace:
                raise CopyfuseError(
                    f"{target} is the story itself. Choose another OUT, or add --replace."
                )


def _file_id(path: Path) -> tuple[int, int] | None:
    """The same for every name and link of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CopyfuseError(f"The folder {folder} could not be made: {error.strerror}.") from error
