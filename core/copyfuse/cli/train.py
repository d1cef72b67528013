"""`copyfuse train`."""

from pathlib import Path

import click

from copyfuse.cli import console

# The names in `learning.shipped.PARTS`, which cannot be imported without the solver.
PARTS = ("coreference", "fusion", "compression", "quality", "themes")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Rebuild just this part.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write here, and leave the shipped weights alone.",
)
def train(data: Path, only: tuple[str, ...], output: Path | None) -> None:
    """Rebuild the shipped weights from the corpora in the folder DATA."""
    from copyfuse.engine import load_engine
    from copyfuse.learning.shipped import check_corpora, rebuild, shipped_folder

    check_corpora(data)
    with console.progress_shown() as progress:
        engine = load_engine(progress)
        for path in rebuild(only or PARTS, data, output or shipped_folder(), engine, progress):
            console.say(f"Wrote {path}")
