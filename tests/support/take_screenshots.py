"""Retake docs/images with `python tests/support/take_screenshots.py`. Needs Xvfb and xdotool."""

import os
import re
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

import tutorial
from archives import STORIES, write_archive
from copyfuse.session.diagram import ArcState
from desks import as_csv, games
from drafting import EMAILS, GASWORKS, extent_of
from driving import Driver, pause, start_display, until

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAME = """\
The Herons held on to beat the Gulls on Friday, and go top of the league.

Zoe Adler, who missed most of last season, scored 22 points and took eight rebounds in front of a \
noisy home crowd.

Yara Berg sealed the win with two free throws in the last minute.
"""
MORE_ON_THE_EMAILS = """\
Mr Keane, 61, denies any wrongdoing. He has not been arrested.

About 19,000 savers lost money when the society failed. Most have since been repaid.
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
    app.window.statusBar().clearMessage()
    pause(0.3)
    app.window.grab().save(str(IMAGES / f"{name}.png"))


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


def take_shortening(app):
    window = app.window
    window.files.begin("")
    window.commands.example.trigger()
    window.commands.undo.trigger()
    window.story.box.reveal(extent_of(app.story, "Engineers"))
    window.commands.shorten.trigger()
    app.solved()
    take(app, "shorten")


def take_real_sentences(app):
    window, graph = app.window, app.window.canvas.graph

    def fuse(story, size):
        window.resize(*size)
        window.files.begin(story)
        window.story.select(extent_of(story, story.split("\n\n")[1]))
        window.commands.fuse.trigger()
        app.solved()
        app.reviewed()
        until(lambda: all(worker.wait(0.01) for worker in window.steering.previews.workers))
        window.statusBar().clearMessage()

    fuse(f"Police seize society’s emails\n\n{EMAILS}\n\n{MORE_ON_THE_EMAILS}", (1366, 768))
    app.drag(graph.point_of(app.word("after")), app.edge_of("Detectives", right=False), drop=False)
    pause(1.5)
    window.grab().save(str(IMAGES / "steer.png"))
    app.let_go()
    window.commands.themes["dark"].trigger()
    fuse(f"Gasworks homes approved\n\n{GASWORKS}", (1440, 900))
    links = (link for link in graph.diagram.links if link.state is ArcState.CANDIDATE)
    drawn = [link for link in links if link.target in graph.drawing.arcs]
    app.point(graph.point_of(min(drawn, key=lambda link: "which" not in link.label).target))
    pause(1.5)
    window.grab().save(str(IMAGES / "three-dark.png"))
    window.commands.themes["light"].trigger()


def main(folder):
    app = Driver(folder)
    take_real_sentences(app)
    app.window.files.begin("")
    app.window.resize(1240, 760)
    for name in tutorial.follow(tutorial.Reader(app), folder):
        app.window.commands.themes["dark" if name.endswith("dark") else "light"].trigger()
        take(app, name)
        app.window.commands.themes["light"].trigger()
    take_shortening(app)
    take_queue(app, folder)
    take_facts(app, folder)
    app.close()


if __name__ == "__main__":
    start_display()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COPYFUSE_PROFILES"] = f"{scratch}/profiles"  # not the developer's own
        main(Path(scratch))
