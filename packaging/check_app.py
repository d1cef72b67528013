"""Show that the Linux package does an editor's job with no Python, no home and no network.

    python packaging/check_app.py          the folder dist/Copyfuse, read-only
    python packaging/check_app.py --deb    the .deb, installed on a bare Debian (needs root)

Screenshots and exports are left in build/check/ or build/check-deb/. See docs/packaging.md.
"""

import doctest
import json
import re
import shlex
import shutil
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import docx

import check_sandbox
from check_sandbox import Sandbox
from check_screen import Screen
from project import DIST, ROOT, VERSION

SENTENCES = ["Renée Faure joined the port in 2004.", "She became its director in 2015."]
PICTURES = [("p", "png", b"\x89PNG"), ("v", "svg", b"<?xml"), ("f", "pdf", b"%PDF")]


def main() -> None:
    sandbox = check_sandbox.enter(deb=sys.argv[1:] == ["--deb"])
    story = docx.Document()
    story.add_paragraph(" ".join(SENTENCES))
    story.save(str(sandbox.desk / "Côte story.docx"))
    checks: list[Callable[[Sandbox], None]] = [
        knows_its_version_and_downloads_nothing,
        it_has_no_cuda_library_and_credits_each_model,
        the_window_opens_fuses_and_exports,
        the_window_reopens_the_session,
        a_command_exports_tracked_changes,
        the_edit_is_mined_from_the_export,
        two_jobs_answer_in_order,
        the_manuals_examples_hold,
        nothing_tried_the_network,
    ]
    for check in checks:
        started = time.monotonic()
        check(sandbox)
        print(f"ok: {check.__name__.replace('_', ' ')} ({time.monotonic() - started:.0f} s)")
    print(f"{len(checks)} passed, 0 failed. Look at the pictures in {sandbox.desk}")


def knows_its_version_and_downloads_nothing(sandbox: Sandbox) -> None:
    assert VERSION in sandbox.run("--version").stdout
    assert "came with its models" in sandbox.run("models", "--again", status=1).stderr
    assert "_internal/models" in sandbox.run("models").stdout
    assert not list(sandbox.home.iterdir())


def it_has_no_cuda_library_and_credits_each_model(_sandbox: Sandbox) -> None:
    folder = DIST / "Copyfuse"
    cuda = re.compile(r"nvidia|cupy|torch$|lib(cuda|cublas|cudnn|nccl|nvrtc)")
    assert not [path for path in folder.rglob("*") if cuda.match(path.name)]
    licences = (folder / "licences.txt").read_text(encoding="utf-8")
    for model in (folder / "_internal/models").iterdir():
        assert re.split(r"-int8|-\d+\.", model.name)[0] in licences, model


def the_window_opens_fuses_and_exports(sandbox: Sandbox) -> None:
    desk = sandbox.desk
    with (
        Screen(sandbox.desk) as screen,
        sandbox.window(screen.display, desk / "Côte story.docx") as window,
    ):
        screen.wait_for("Côte story")
        screen.key("ctrl+1", "ctrl+a", "ctrl+j")
        assert _is_fused(screen.result())
        screen.photograph("1 fused")
        screen.key("ctrl+3")  # the tree, which Graphviz lays out
        for key, name, start in PICTURES:
            screen.key("alt+f", "e", key)
            assert screen.save_as("Export", desk / f"graph é.{name}").startswith(start)
        assert "Renée" in (desk / "graph é.svg").read_text(encoding="utf-8")
        screen.photograph("2 tree")
        screen.key("ctrl+Return", "ctrl+shift+e")
        screen.answer("Your Name", "Night desk")
        screen.save_as("Export", desk / "from the window.docx")
        _check_tracked(desk / "from the window.docx")
        screen.key("ctrl+s")
        screen.save_as("Save Session", desk / "Séance 1.copyfuse")
        screen.key("ctrl+q")
        assert window.wait(30) == 0


def the_window_reopens_the_session(sandbox: Sandbox) -> None:
    session = sandbox.desk / "Séance 1.copyfuse"
    with Screen(sandbox.desk) as screen:
        started = time.monotonic()
        with sandbox.window(screen.display, session, traced=False) as window:
            screen.wait_for("— Copyfuse")
            print(f"    the window appeared in {time.monotonic() - started:.2f} s")
            screen.wait_for("Séance 1")
            assert _is_fused(screen.result())
            screen.photograph("3 reopened")
            screen.key("ctrl+q")
            assert window.wait(30) == 0


def a_command_exports_tracked_changes(sandbox: Sandbox) -> None:
    sandbox.run("tighten", "Côte story.docx", "-o", "from a command.docx", "--author", "Night desk")
    _check_tracked(sandbox.desk / "from a command.docx")


def the_edit_is_mined_from_the_export(sandbox: Sandbox) -> None:
    archive = sandbox.folder("archive")
    shutil.copy(sandbox.desk / "from a command.docx", archive)
    sandbox.run("mine", "--edited", str(archive), "-o", "pairs.jsonl")
    assert "2015" in (sandbox.desk / "pairs.jsonl").read_text(encoding="utf-8")


def two_jobs_answer_in_order(sandbox: Sandbox) -> None:
    rows = [json.dumps({"id": number, "sources": SENTENCES}) for number in range(6)]
    (sandbox.desk / "rows.jsonl").write_text("\n".join(rows), encoding="utf-8")
    printed = sandbox.run("fuse", "--batch", "rows.jsonl", "--jobs", "2").stdout
    answers = [json.loads(line) for line in printed.splitlines()]
    assert [answer["id"] for answer in answers] == list(range(6))
    assert all(_is_fused(answer["text"]) for answer in answers)


def the_manuals_examples_hold(sandbox: Sandbox) -> None:
    """Between them they import most of the program, and would show a module left out."""
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8").replace("\\\n", "")
        blocks = re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        for example in re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]:
            line, expected = example.split("\n", 1)
            program, *arguments = shlex.split(line)
            folder = sandbox.folder(f"manual/{page.stem}")
            if program == "cat":
                if not (file := folder / arguments[0]).exists():
                    file.write_text(expected, encoding="utf-8")
                printed = file.read_text(encoding="utf-8")
            else:
                ended = sandbox.run(*arguments, folder=folder, status=None)
                printed = ended.stdout + ended.stderr
            loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(expected, printed, loosely), (line, printed)


def nothing_tried_the_network(sandbox: Sandbox) -> None:
    calls = sandbox.trace.read_text(encoding="utf-8").splitlines()
    assert any("X11-unix" in call for call in calls), "strace missed even the display"
    assert not [call for call in calls if "connect(" in call and "AF_INET" in call]


def _is_fused(text: str) -> bool:
    return text.count(".") == 1 and all(word in text for word in ("Renée", "2004", "2015"))


def _check_tracked(file: Path) -> None:
    with zipfile.ZipFile(file) as package:
        body = package.read("word/document.xml").decode()
    assert "<w:ins " in body and "<w:del " in body and 'w:author="Night desk"' in body


if __name__ == "__main__":
    main()
