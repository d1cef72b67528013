"""`copyfuse profile`."""

from pathlib import Path

import click

from copyfuse.cli import console
from copyfuse.cli.outputs import check_unused, replace_option
from copyfuse.learning.house.shelf import STANDARD, Shelf


@click.group()
def profile() -> None:
    """Teach Copyfuse a desk's style, and manage the profiles that hold it."""


@profile.command()
@click.argument("name")
@click.argument("pairs", nargs=-1, required=True)
def train(name: str, pairs: tuple[str, ...]) -> None:
    """Train the profile NAME on files of PAIRS from `copyfuse mine`."""
    shelf = Shelf()
    before = shelf.load_or_start(name)

    from copyfuse.engine import load_engine
    from copyfuse.learning.house import training
    from copyfuse.learning.house.examples import read_pairs

    examples = [example for path in pairs for example in read_pairs(path)]
    with console.progress_shown() as progress:
        result = training.train(before, examples, load_engine(progress), progress)
    for trial in result.trials:
        console.say(trial.summary)
    if result.adopted:  # read again, since the window may have taught it meanwhile
        shelf.save(result.applied_to(shelf.load_or_start(name)))
    console.say(f"Saved “{before.name}”." if result.adopted else "Nothing was saved.")


@profile.command()
@click.argument("name")
@click.argument("sessions", nargs=-1, required=True)
def learn(name: str, sessions: tuple[str, ...]) -> None:
    """Have the profile NAME learn from the edits in saved SESSIONS."""
    shelf = Shelf()
    shelf.load_or_start(name)  # a bad name or file is refused before the wait

    from copyfuse.engine import load_engine
    from copyfuse.learning.house import daily

    examples = [example for path in sessions for example in daily.edits_in_file(path)]
    with console.progress_shown() as progress:
        studied = daily.study(examples, load_engine(progress), progress)
    learned = daily.learn(before := shelf.load_or_start(name), studied)
    if learned.profile != before:
        shelf.save(learned.profile)
    console.say(learned.summary)


@profile.command("list")
def list_profiles() -> None:
    """List the profiles. A star marks the one that the window uses."""
    shelf = Shelf()
    in_use = shelf.in_use()
    for name in (STANDARD, *shelf.names()):
        console.say(f"{'*' if name == in_use else ' '} {name}")


@profile.command()
@click.argument("name")
def show(name: str) -> None:
    """Say what the profile NAME prefers."""
    from copyfuse.learning.house.describing import preferences, rulings, schooling

    found = Shelf().load(name)
    console.say("\n".join((schooling(found), *preferences(found), *rulings(found.style))))


@profile.command()
@click.argument("name")
@click.option("--from", "source", metavar="FILE", help="Give it the sheet in this text file.")
@click.option("--to", "target", metavar="FILE", help="Write its sheet to this text file.")
@replace_option
def style(name: str, source: str | None, target: str | None, replace: bool) -> None:
    """Print the style sheet of the profile NAME, or set it or share it."""
    from copyfuse.learning.house.sheets import read_sheet, sheet_as_text, write_sheet

    if source is not None and target is not None:
        raise click.UsageError("Give --from or --to, and not both.")
    if source is not None:
        console.say(
            f"Saved the style sheet of “{Shelf().set_style(name, read_sheet(source)).name}”."
        )
    elif target is not None:
        check_unused(Path(target), replace)
        write_sheet(Shelf().load(name).style, target)
        console.say(f"Wrote {target}")
    else:
        console.say(sheet_as_text(Shelf().load(name).style).rstrip())


@profile.command()
@click.argument("name")
def use(name: str) -> None:
    """Have the window start with the profile NAME. Commands still need --profile."""
    name = Shelf().use(name).name
    console.say(f"The window will start with “{name}”. Commands use a profile only with --profile.")


@profile.command()
@click.argument("name")
@click.argument("file")
@replace_option
def export(name: str, file: str, replace: bool) -> None:
    """Write the profile NAME to FILE, as JSON."""
    check_unused(Path(file), replace)
    Shelf().export(name, file)
    console.say(f"Wrote {file}")


@profile.command("import")
@click.argument("file")
@click.option("--name", metavar="NAME", help="Call it NAME, and not what the file says.")
def import_profile(file: str, name: str | None) -> None:
    """Add the profile in FILE. It replaces no other."""
    console.say(f"Imported “{Shelf().bring_in(file, name).name}”.")


@profile.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give the profile NAME a NEW_NAME."""
    console.say(f"It is now called “{Shelf().rename(name, new_name)}”.")


@profile.command()
@click.argument("name")
@click.confirmation_option(prompt="Forget all that it has learned?", help="Do not ask first.")
def reset(name: str) -> None:
    """Make the profile NAME forget all that it has learned. Its style sheet stays."""
    Shelf().reset(name)
    console.say(f"Reset “{name}”.")


@profile.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete it for good?", help="Do not ask first.")
def delete(name: str) -> None:
    """Delete the profile NAME."""
    Shelf().delete(name)
    console.say(f"Deleted “{name}”.")
