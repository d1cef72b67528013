"""`copyfuse shorten`."""

from functools import partial
from typing import Any

import click

from copyfuse.cli import console
from copyfuse.cli.batch import batch_options, run_batch
from copyfuse.cli.options import profile_option
from copyfuse.cli.results import result_row, say_result
from copyfuse.cli.rows import Row, count_in, text_in
from copyfuse.errors import CopyfuseError

# The names in `shortening.Method`, which cannot be imported without the solver.
METHODS = ("joint", "rules", "sequence", "tree")


@click.command()
@click.argument("text", nargs=-1)
@click.option("--max-words", type=click.IntRange(min=1), metavar="N", help="Fit in N words.")
@click.option("--max-chars", type=click.IntRange(min=1), metavar="N", help="Fit in N characters.")
@click.option("--focus", default="", metavar="TOPIC", help="Spare the words that bear on TOPIC.")
@click.option("--story", metavar="FILE", help="The story around TEXT: what it repeats goes first.")
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], help="How to choose.")
@click.option("--reorder", is_flag=True, help="Let a phrase of time or place move.")
@click.option("--json", "as_json", is_flag=True, help="Give alternatives and each word's source.")
@profile_option
@batch_options
def shorten(
    text: tuple[str, ...],
    story: str | None,
    as_json: bool,
    batch: str | None,
    jobs: int,
    **options: Any,
) -> None:
    """Cut TEXT, a sentence or a passage in quotes, to a total length."""
    if (batch is None) != bool(text):
        raise click.UsageError('Give either the text, as in "A long sentence.", or --batch FILE.')
    if batch is None and not (options["max_words"] or options["max_chars"]):
        raise click.UsageError("Say how short to make it, with --max-words N or --max-chars N.")
    if story is not None:
        from copyfuse.formats.documents import read_document

        options["story"] = read_document(story).text
    if batch is not None:
        run_batch(batch, partial(shorten_row, options=options, full=as_json), jobs)
        return

    from copyfuse import api
    from copyfuse.editing.limits import check_passage

    passage = " ".join(text)
    check_passage(api.sentences_of(passage))  # before any download
    console.fetch_models()
    say_result(api.shorten(passage, **options), as_json)


def shorten_row(row: Row, options: dict[str, Any], full: bool) -> Row:
    from copyfuse import api

    own: Row = {name: count_in(row, name) for name in ("max_words", "max_chars")}
    own |= {name: text_in(row, name) for name in ("focus", "story") if row.get(name) is not None}
    options = options | {name: value for name, value in own.items() if value}
    source = text_in(row, "source")
    if not (options["max_words"] or options["max_chars"]):
        raise CopyfuseError('The row needs "max_words" or "max_chars".')
    return result_row(api.shorten(source, **options), full)
