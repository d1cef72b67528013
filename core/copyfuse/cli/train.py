"""`copyfuse train`."""

from pathlib import Path

import click

from copyfuse.cli import console

# The names in `training.shipped.PARTS`, which cannot be imported without the solver.
ADAPTERS = ("drafter", "critic")
WEIGHTS = ("coreference", "fusion", "compression", "quality", "themes")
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
def train(
    data: Path,
    only: tuple[str, ...],
    teaching: Path | None,
    seed_rows: Path | None,
    start: Path | None,
    output: Path | None,
) -> None:
    """Rebuild the shipped weights from the corpora in the folder DATA."""
    from copyfuse.training.shipped import Material, check_corpora, rebuild, shipped_folder

    check_corpora(data)
    material = Material(data, teaching or shipped_folder().parent / "teaching", seed_rows, start)
    with console.progress_shown() as progress:
        for path in rebuild(only or WEIGHTS, material, output or shipped_folder(), progress):
            console.say(f"Wrote {path}")
