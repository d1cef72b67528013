"""Retake docs/images with `python tests/take_screenshots.py`. Needs Xvfb and xdotool."""

import os
import re
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from archives import STORIES, write_archive
from copyfuse.session.diagram import ArcState
from copyfuse.session.story import Extent
from desks import as_csv, games
from drafting import extent_of
from driving import Driver, pause, start_display, until
from fire_reports import write_reports

IMAGES = Path(__file__).parents[1] / "docs" / "images"
STORY = """\
# Footbridge to close for nine months

The iron footbridge over the Wend will close for urgent repairs on Monday, the council said. The \
bridge was built in 1911. It carries about 4,000 people a day.

Engineers from the county highways department found deep cracks in two of the steel beams under \
the deck during a routine inspection last spring, according to a report published on Friday. The \
repairs will cost about £480,000. They are expected to take nine months.

Marta Okafor runs a bakery at the north end of the bridge. She expects to lose half her morning \
trade. “People will not walk an extra mile for a loaf,” she said.

The council has promised an free ferry in order to keep the two banks linked. The DfT has not yet \
agreed to pay for it.

## Other ways across

- The road bridge at Mill Lane, a mile upstream.
- The number 12 bus, every twenty minutes.

Cyclists will be sent along the towpath, which was resurfaced in March. Signs will go up at both \
ends of the bridge over the weekend.
"""
GAME = """\
The Herons held on to beat the Gulls on Friday, and go top of the league.

Zoe Adler, who missed most of last season, scored 22 points and took eight rebounds in front of a \
noisy home crowd.

Yara Berg sealed the win with two free throws in the last minute.
"""
BOX_SCORE = """\
Venue,Player,PTS,REB,Fouls
Harbour Hall,Zoe Adler,22,8,1
Harbour Hall,Yara Berg,17,6,3
Harbour Hall,Kit Ueda,19,4,2
Harbour Hall,Xena Cole,9,2,2
"""


def take(app, name):
    app.point(QPoint(0, 0))
    app.reviewed()
    pause(0.3)
    app.window.grab().save(str(IMAGES / f"{name}.png"))


def take_board(app, folder):
    combining = app.window.combining
    app.window.files.begin("")
    combining.add(write_reports(folder))
    app.combined()
    combining.themes.settings.budget.setValue(75)
    app.combined()
    largest = max(app.board.draft.themes[1:], key=lambda theme: len(theme.sentences))
    combining.themes.list.set_open(largest, True)
    box = combining.draft.box
    start = extent_of(box.text, "passengers").start
    box.setTextCursor(box.cursor_over(Extent(start, start)))
    take(app, "board")


def take_queue(app, folder):
    mining = app.window.house.mining
    stories = {name: [re.sub("</?b>", "", t) for t in texts] for name, texts in STORIES.items()}
    write_archive(folder, stories)
    mining.window.form.asked.emit(folder / "filed", folder / "published", folder / "pairs.jsonl")
    until(lambda: mining.queue.review)
    mining.window.resize(920, 440)
    mining.window.review()
    until(mining.window.isActiveWindow)
    app.key("1", "2")
    mining.window.grab().save(str(IMAGES / "queue.png"))
    mining.window.close()


def take_facts(app, folder):
    window, house = app.window, app.window.house
    (past := folder / "Basketball.csv").write_text(as_csv(games()), "utf-8")
    house.commands.rules.trigger()
    house.rules_window.resize(920, 400)
    house.rules_window.form.records.box.setText(str(past))
    until(house.rules_window.isActiveWindow)
    house.rules_window.turn_to(house.rules_window.form)
    app.key("Return")
    until(house.rules_window.page.tree.isVisible, 120)
    pause(0.3)
    house.rules_window.grab().save(str(IMAGES / "rules.png"))
    house.rules_window.close()
    app.come_back()

    window.files.begin(GAME)
    (record := folder / "Friday.csv").write_text(BOX_SCORE, "utf-8")
    house.attaching.attach(record)
    until(lambda: house.facts.check)
    window.story.box.reveal(extent_of(GAME, "Zoe"))
    window.commands.shorten.trigger()
    until(lambda: app.sentence)
    take(app, "facts")


def main(folder):
    app = Driver(folder)
    window = app.window
    window.resize(1280, 820)
    window.commands.example.trigger()
    app.solved()
    window.autosave.save_as(folder / "Footbridge.copyfuse")
    joins = [link for link in window.solver.diagram.links if link.target.kind == "join"]
    window.steering.select(app.join())
    take(app, "window")

    window.steering.activate(next(link for link in joins if "which" in link.label).target)
    app.solved()
    window.commands.themes["dark"].trigger()
    window.commands.go_tree.trigger()
    until(lambda: window.canvas.tree.drawing.words)
    take(app, "tree-dark")

    window.commands.themes["light"].trigger()
    window.commands.go_graph.trigger()
    window.steering.select(app.join(ArcState.CANDIDATE))
    window.steering.pin()
    app.solved()
    take(app, "clash")

    (story := folder / "Footbridge.md").write_text(STORY, "utf-8")
    window.files.open(story)
    app.reviewed()
    window.review.go_to(next(remark for remark in window.review.shown if remark.suggestion))
    take(app, "review")

    window.review.analysis.cut_to(150)
    window.commands.themes["dark"].trigger()
    until(lambda: window.review.analysis.plan_note, 120)
    take(app, "cut-dark")

    window.commands.stop_cutting.trigger()
    window.commands.themes["light"].trigger()
    window.story.box.reveal(extent_of(app.story, "Engineers"))
    window.commands.shorten.trigger()
    app.solved()
    take(app, "shorten")
    take_queue(app, folder)
    take_facts(app, folder)
    take_board(app, folder)
    app.close()


if __name__ == "__main__":
    os.environ["QT_SCALE_FACTOR"] = "2"
    start_display("2880x1920")
    application = QApplication([])
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
