"""Use every command and the window, in the current folder, and list Python's uses of sockets.

test_offline.py runs this under strace, which also sees what native libraries do.
"""

import json
import shlex
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "support"))

FERRY = "The café’s ferry left at noon. It carried forty cars, the port said."
COMMANDS = """
dictionary --add café
models
fuse "The ferry left at noon." "It carried forty cars."
fuse --batch "rôws 1.jsonl" --jobs 2
shorten "The old ferry left the port at noon on Monday." --max-words 6
check "café story.txt"
tighten "café story.txt" -o "café tight.docx" --report
combine "Harbour Post.txt" "Evening Star.txt" -o "café fire.md"
mine --original "première version" --edited "dernière version" -o "mês 1.jsonl" --review "à voir"
select learn "équipes 1.csv" -o "règles 1.json"
select apply "règles 1.json" "équipes 1.csv" "café story.txt" --id g0
profile train "Rédaction 1" "pâires 1.jsonl"
profile list
train "données 1" --only themes -o "pèse 1"
"""


def furnish():
    from desks import as_csv, games
    from editors import archive_rows
    from fire_reports import write_reports

    pair = ["A ferry sank off the coast.", "Rescuers saved forty passengers."]
    rows = [{"doc": "a", "sources": [text], "references": [text]} for text in pair]
    for name, text in {
        "café story.txt": FERRY,
        "rôws 1.jsonl": json.dumps({"id": 1, "sources": pair}),
        "première version/été.txt": "Tolls will, it now seems, rise soon.",
        "dernière version/été.txt": "Tolls will rise soon.",
        "pâires 1.jsonl": "\n".join(map(json.dumps, archive_rows(50)[1::2])),
        "équipes 1.csv": as_csv(games(12)),
        "données 1/fusion/onestop.train.jsonl": "\n".join(map(json.dumps, rows)),
    }.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
    write_reports(Path())


def use_commands():
    from copyfuse.cli import commands

    lines = [shlex.split(line) for line in COMMANDS.strip().splitlines()]
    assert {line[0] for line in lines} == set(commands.commands)
    for line in lines:
        assert not commands.main(line, standalone_mode=False), line


def use_window():
    from copyfuse.formats.documents import read_document
    from copyfuse_gui.widgets import dialogs
    from driving import until
    from real_window import run_window

    def work(driver):
        window, files = driver.window, driver.window.files
        until(lambda: window.loader.engine and driver.story == FERRY, 120)
        driver.reviewed()
        window.story.box.selectAll()
        window.commands.fuse.trigger()
        driver.solved()
        window.commands.accept.trigger()
        until(lambda: any(Path.home().rglob("recovery/*.copyfuse")))
        # A name that is not UTF-8 at all, as an old archive gives one.
        Path(legacy := "caf\udce9.txt").write_text(FERRY, "utf-8")
        window.combining.add([Path(name).absolute() for name in ("Harbour Post.txt", legacy)])
        until(lambda: len(driver.board.reports) == 2)
        driver.combined()
        edited = driver.story
        assert files.save()
        files.close()
        files.open(Path("café story.copyfuse"))
        assert driver.story == edited != FERRY
        window.commands.export_tracked.trigger()
        window.desk.show(1)
        driver.solved()
        window.commands.export_graph["png"].trigger()
        assert window.exports.worker.wait(120)
        assert read_document("café story-tracked.docx").text == edited
        assert Path("café story-graph.png").stat().st_size
        assert window.close()

    dialogs.ask_to_save = lambda _parent, _title, suggestion, _kind: suggestion
    dialogs.ask_text = lambda *_: "Zoë"
    return run_window(work, "café story.txt")


def note_sockets(event, details):
    if event.startswith("socket.") and event != "socket.gethostname":
        print("SOCKET", event, details, file=sys.stderr, flush=True)


sys.addaudithook(note_sockets)  # also in the batch's workers, which import this file

if __name__ == "__main__":
    furnish()
    use_commands()
    sys.exit(use_window())
