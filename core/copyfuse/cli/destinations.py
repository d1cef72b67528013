"""Where `copyfuse tighten` saves each story, settled before anything is written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from copyfuse.cli.outputs import check_place, check_unused
from copyfuse.errors import CopyfuseError, explaining
from copyfuse.formats import suffixes
from copyfuse.formats.folders import is_seen


def are_several(stories: Sequence[Path]) -> bool:
    return len(stories) > 1 or stories[0].is_dir()


def report_for(target: Path) -> Path:
    return target.with_name(f"{target.name}.html")


def destinations(
    stories: Sequence[Path], output: str, to: str | None, *, replace: bool, report: bool
) -> list[tuple[Path, Path]]:
    """Each story with the file to save it as. A folder for them is made, if one is needed."""
    several, out = are_several(stories), Path(output)
    is_folder = out.is_dir() or output.endswith(("/", "\\"))
    if not (several or is_folder):
        if out.suffix.lower() not in suffixes.WRITTEN:
            raise click.UsageError("End OUT in .docx, .md or .txt, or in / for a folder.")
        if to and out.suffix.lower() != f".{to}":
            raise click.UsageError(f"--to {to} does not match {out.name}.")
        check_place(out)
        plan = [(stories[0], out)]
    elif not is_folder and (out.exists() or out.suffix.lower() in suffixes.WRITTEN):
        raise click.UsageError("For several stories, OUT must be a folder.")
    else:
        plan = [(path, out / _name_for(path, to)) for path in dict.fromkeys(_files(stories, out))]
    _refuse_clashes(plan, replace, report)
    if several or is_folder:
        _make_folder(out)
    return plan


def _files(stories: Sequence[Path], out: Path) -> Iterator[Path]:
    """A folder's stories, with those in formats that are not read, so that they are reported.
    Whatever else it holds is named."""
    for story in stories:
        if not story.is_dir():
            yield story
            continue
        with explaining(f"{story} could not be read"):
            inside = sorted(path for path in story.iterdir() if is_seen(path.name))
        found = []
        for path in inside:
            if _is_report(path):
                click.echo(f"Skipped: {path} is named as a before-and-after page.", err=True)
            elif path.is_file() and path.suffix.lower() in suffixes.READ.keys() | suffixes.REFUSED:
                found.append(path)
            elif not path.is_dir():
                click.echo(f"Skipped: {path} is not a {suffixes.READ_NAMES} file.", err=True)
            elif _file_id(path) != _file_id(out):
                click.echo(f"Skipped: {path} is a folder.", err=True)
        if not found:
            raise CopyfuseError(f"{story} holds no {suffixes.READ_NAMES} file.")
        yield from found


def _is_report(path: Path) -> bool:
    return path.suffix == ".html" and Path(path.stem).suffix.lower() in suffixes.WRITTEN


def _name_for(story: Path, to: str | None) -> str:
    if to:
        return f"{story.stem}.{to}"
    if story.suffix.lower() in suffixes.WRITTEN:
        return story.name
    return f"{story.name}.{'docx' if story.suffix.lower() in suffixes.READ else 'txt'}"


def _refuse_clashes(plan: Sequence[tuple[Path, Path]], replace: bool, report: bool) -> None:
    """No result may land on another story or another result, nor unasked on any file."""
    names = Counter(target.name.casefold() for _, target in plan)
    sources = {_file_id(story) for story, _ in plan} - {None}
    for story, target in plan:
        if names[target.name.casefold()] > 1:
            raise CopyfuseError(f"Two stories would both be saved as {target}. Rename one.")
        is_itself = _file_id(target) in sources and _file_id(target) == _file_id(story)
        if is_itself and not replace:
            raise CopyfuseError(
                f"{target} is the story itself. Choose another OUT, or add --replace."
            )
        for path in [target] * (not is_itself) + [report_for(target)] * report:
            if _file_id(path) in sources:
                raise CopyfuseError(f"{path} is one of the stories. Choose another OUT.")
            check_unused(path, replace)


def _file_id(path: Path) -> tuple[int, int] | None:
    """The same for every name and link of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _make_folder(folder: Path) -> None:
    with explaining(f"The folder {folder} could not be made"):
        folder.mkdir(parents=True, exist_ok=True)
