"""`copyfuse models`."""

import click

from copyfuse.cli import console


@click.command()
@click.option(
    "--again", is_flag=True, help="Throw away the saved models, old ones too, and fetch new copies."
)
def models(again: bool) -> None:
    """Download the models now, so that Copyfuse works offline."""
    from copyfuse.models.cache import cache_folder
    from copyfuse.models.download import forget_models

    if again:
        forget_models()
    console.fetch_models()
    console.say(f"The models are ready in {cache_folder()}")
