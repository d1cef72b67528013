"""The command line. Commands import the engine only when they run, so that help is instant."""

import click

from copyfuse.cli import console
from copyfuse.cli.check import check, personal_dictionary
from copyfuse.cli.combine import combine
from copyfuse.cli.fuse import fuse
from copyfuse.cli.mine import mine
from copyfuse.cli.models import models
from copyfuse.cli.profile import profile
from copyfuse.cli.select import select
from copyfuse.cli.shorten import shorten
from copyfuse.cli.tighten import tighten
from copyfuse.cli.train import train


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="copyfuse", prog_name="copyfuse")
def commands() -> None:
    """Join and shorten sentences without inventing a word."""


commands.add_command(fuse)
commands.add_command(shorten)
commands.add_command(tighten)
commands.add_command(combine)
commands.add_command(check)
commands.add_command(personal_dictionary)
commands.add_command(mine)
commands.add_command(profile)
commands.add_command(select)
commands.add_command(models)
commands.add_command(train)


def main() -> None:
    console.run(commands)
