"""`copyfuse train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from copyfuse.cli import console
from copyfuse.cli.outputs import check_unused, replace_option
from copyfuse.errors import CopyfuseError
from copyfuse.text.messages import counted

if TYPE_CHECKING:
    from copyfuse.training.rows import Row

# The names in `training.shipped.PARTS`, which cannot be imported without the solver.
ADAPTERS = ("drafter", "critic", "reader")
WEIGHTS = ("coreference", "fusion", "cutting", "compression", "quality", "themes")
_EXTRAS: dict[str, tuple[str, tuple[str, ...]]] = dict.fromkeys(
    ADAPTERS, ("adapters", ("peft", "torch", "transformers"))
)
_EXTRAS |= {"compression": ("train", ("pycrfsuite",))}
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("data", type=_FOLDER)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(ADAPTERS + WEIGHTS),
    help="Rebuild just this part. The drafter and the critic are rebuilt only if named.",
)
@click.option("--teaching", type=_FOLDER, help="The teaching rows, if not the clone's own.")
@click.option("--seed-rows", type=_FOLDER, help="The rows that the first round began with.")
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Carry on from this adapter.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write here, and leave the shipped weights alone.",
)
@replace_option
def train(
    data: Path,
    only: tuple[str, ...],
    teaching: Path | None,
    seed_rows: Path | None,
    start: Path | None,
    output: Path | None,
    replace: bool,
) -> None:
    """Rebuild the shipped weights from the corpora in the folder DATA."""
    from copyfuse.training import shipped

    parts = only or WEIGHTS
    shipped.check_corpora(data)
    for part in parts:
        if output:
            check_unused(output / shipped.PARTS[part][0], replace)
        extra, modules = _EXTRAS.get(part, ("", ()))
        if not all(map(find_spec, modules)):
            raise CopyfuseError(
                f"Training the {part} needs an extra: in the clone, pip install -e '.[{extra}]'."
            )
    home = shipped.shipped_folder()
    teaching = teaching or home.parent / "teaching"
    material = shipped.TrainingData(data, teaching, seed_rows, start, _report_bad)
    with console.progress_shown() as progress:
        for path in shipped.rebuild(parts, material, output or home, progress):
            console.say(f"Wrote {path}")


def _report_bad(rows: "list[Row]") -> None:
    from copyfuse.training.brief import breaches

    if rows:
        example = f"In the first, {rows[0].id}, {next(breaches(rows[0]))}"
        console.warn([f"Passed over {counted(len(rows), 'bad teaching row')}. {example}"])
