"""The manual names every command and option, and its examples are true.

In the README and docs/, each page's examples run in order, in an empty folder:

- In a `console` block, `$ copyfuse ...` is run, and must print the lines under it: standard output,
  then standard error. `...` stands for any text. There is no shell, so no pipes.
- `$ cat NAME` checks that file or, if there is none yet, makes it from the lines under it.
- A `pycon` block is a doctest.
- Other blocks, such as `sh`, are not run.

After retraining, `COPYFUSE_REFRESH_DOCS=1 pytest tests/system/cli/test_docs.py` writes the new
output under each example that differs. Read the diff: the prose round it may no longer be true.
"""

import doctest
import os
import re
import shlex
from pathlib import Path

import click
import pytest

from copyfuse.cli import commands

ROOT = Path(__file__).parents[3]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def refreshed(page, source, expected, printed):
    """Whether the page was asked to take the new output, and did."""
    if not os.getenv("COPYFUSE_REFRESH_DOCS"):
        return False
    text = (ROOT / page).read_text(encoding="utf-8")
    (ROOT / page).write_text(text.replace(source + expected, source + printed, 1), encoding="utf-8")
    return source + expected in text


class Runner(doctest.DocTestRunner):
    mended = 0

    def report_failure(self, out, test, example, got):
        if refreshed(test.name, example.source.splitlines(keepends=True)[-1], example.want, got):
            self.mended += 1
        else:
            super().report_failure(out, test, example, got)


def all_commands(command=commands, name="copyfuse"):
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from all_commands(child, f"{name} {word}")


@pytest.mark.parametrize("name", dict(all_commands()))
def test_a_page_that_names_the_command_gives_each_option(name):
    pages = "\n".join(text for page, text in PAGES.items() if name in text and page != "README.md")
    assert pages, f"no page under docs/ mentions {name}"
    options = [p for p in dict(all_commands())[name].params if isinstance(p, click.Option)]
    flags = {max(option.opts, key=len) for option in options}
    assert flags - set(re.findall(r"--[\w-]+", pages)) == set()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_console_examples(page, copyfuse, tmp_path, monkeypatch, engine):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            line, expected = example.split("\n", 1)
            match shlex.split(line):
                case ["cat", name]:
                    if not Path(name).exists():
                        Path(name).write_text(expected, encoding="utf-8")
                    printed = Path(name).read_text(encoding="utf-8")
                case ["copyfuse", *arguments]:
                    run = copyfuse(*arguments)
                    printed = run.out + run.err
                    assert run.status == 0 or "Error: " in expected, printed
                case _:
                    pytest.fail(f"Only copyfuse and cat can be run. Use an sh block for: {line}")
            same = doctest.OutputChecker().check_output(
                expected, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            assert same or refreshed(page, f"{line[-20:]}\n", expected, printed), (
                f"$ {line}\n{printed}"
            )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    runner = Runner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == runner.mended
