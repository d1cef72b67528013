"""`copyfuse mine`."""

from collections import Counter
from pathlib import Path

import click

from copyfuse.cli import console
from copyfuse.cli.outputs import check_place, check_unused, replace_option
from copyfuse.text.messages import counted


@click.command()
@click.option("--original", metavar="DIR", help="The stories as they were filed.")
@click.option("--edited", metavar="DIR", help="The same stories after editing, by the same names.")
@click.option("-o", "--output", required=True, metavar="PAIRS", help="Where to save the edits.")
@click.option("--review", metavar="FILE", help="Save the doubtful sentences, and use its answers.")
@replace_option
def mine(
    original: str | None, edited: str | None, output: str, review: str | None, replace: bool
) -> None:
    """Find the merges, splits and shortenings in an archive of edited stories."""
    if original is None and edited is None:
        raise click.UsageError("Give --original DIR and --edited DIR, or one of tracked changes.")
    if review and Path(review).resolve() == Path(output).resolve():
        raise click.UsageError("--review and --output must be different files.")
    for name in filter(None, (output, review)):
        check_place(Path(name))

    from copyfuse.learning.mining.archive import mine_archive
    from copyfuse.learning.mining.pairs import MinedEdit
    from copyfuse.learning.mining.saving import MinedFiles

    files = MinedFiles(Path(output), Path(review) if review else None)
    files.earlier()  # a wrong name is refused before the slow part
    check_unused(Path(output), replace)
    with console.progress_shown() as progress:
        mined = mine_archive(original, edited, progress)
    for line in mined.skipped:
        click.echo(f"Skipped: {line}", err=True)
    queue = files.save_mined(mined)
    edits = Counter(pair.edit for pair in queue.pairs())
    found = ", ".join(counted(edits[edit], edit) for edit in MinedEdit)
    stories = counted(mined.stories, "story", "stories")
    console.say(f"{stories}: {found}. Sentences in doubt: {len(queue.waiting)}.")
