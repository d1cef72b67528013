"""`copyfuse fuse`."""

from functools import partial
from typing import Any

import click

from copyfuse.cli import console
from copyfuse.cli.batch import batch_options, run_batch
from copyfuse.cli.profile import profile_option
from copyfuse.cli.rows import Row, count_in, texts_in


@click.command()
@click.argument("sentences", nargs=-1)
@click.option("--max-words", type=click.IntRange(min=1), metavar="N", help="Fit in N words.")
@click.option("--common", is_flag=True, help="Say only what the sentences have in common.")
@click.option("--json", "as_json", is_flag=True, help="Give alternatives and each word's source.")
@profile_option
@batch_options
def fuse(
    sentences: tuple[str, ...],
    as_json: bool,
    batch: str | None,
    jobs: int,
    **options: Any,
) -> None:
    """Join two to eight SENTENCES, each in its own quotes, into one."""
    if (batch is None) != bool(sentences):
        raise click.UsageError('Give either sentences, as in "First." "Second.", or --batch FILE.')
    if batch is not None:
        run_batch(batch, partial(fuse_row, options=options, full=as_json), jobs)
        return

    from copyfuse import api
    from copyfuse.formats.provenance import result_as_json
    from copyfuse.fusion import check_sources

    check_sources(sentences)  # before any download
    console.fetch_models()
    result = api.fuse(sentences, **options)
    if as_json:
        console.say_json(result_as_json(result), indent=2)
    else:
        console.say(result.text)
        console.warn(result.warnings)


def fuse_row(row: Row, options: dict[str, Any], full: bool) -> Row:
    from copyfuse import api
    from copyfuse.formats.provenance import result_as_json

    if limit := count_in(row, "max_words"):
        options = options | {"max_words": limit}
    result = api.fuse(texts_in(row, "sources"), **options)
    if full:
        return result_as_json(result)
    return {"text": result.text, "alternatives": result.alternatives, "warnings": result.warnings}
