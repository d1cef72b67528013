"""`copyfuse fuse`."""

from functools import partial
from typing import Any

import click

from copyfuse.cli import console
from copyfuse.cli.batch import batch_options, run_batch
from copyfuse.cli.options import profile_option
from copyfuse.cli.results import result_row, say_result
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
    from copyfuse.editing.limits import check_sources

    check_sources(sentences)  # before any download
    console.fetch_models()
    say_result(api.fuse(sentences, **options), as_json)


def fuse_row(row: Row, options: dict[str, Any], full: bool) -> Row:
    from copyfuse import api

    if limit := count_in(row, "max_words"):
        options = options | {"max_words": limit}
    return result_row(api.fuse(texts_in(row, "sources"), **options), full)
