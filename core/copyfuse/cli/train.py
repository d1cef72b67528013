"""`copyfuse train`."""

from importlib.util import find_spec
from pathlib import Path

import click

from copyfuse.cli import console
from copyfuse.cli.outputs import check_unused, replace_option
from copyfuse.errors import CopyfuseError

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
@replace_option
def train(data: Path, only: tuple[str, ...], output: Path | None, replace: bool) -> None:
    """Rebuild the shipped weights from the corpora in the folder DATA."""
    from copyfuse.engine import load_engine
    from copyfuse.learning import shipped

    parts = only or PARTS
    shipped.check_corpora(data)
    if output:
        for part in parts:
            check_unused(output / shipped.PARTS[part][0], replace)
    if "compression" in parts and not find_spec("pycrfsuite"):
        raise CopyfuseError(
            "Training the compression needs an extra: in the clone, pip install -e '.[train]'."
        )
    with console.progress_shown() as progress:
        engine = load_engine(progress)
        for path in shipped.rebuild(
            parts, data, output or shipped.shipped_folder(), engine, progress
        ):
            console.say(f"Wrote {path}")
