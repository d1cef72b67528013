"""How soon the window follows a keystroke and a search in a Word file of 100,000 words.

    python tests/benchmarks/story_editing.py DATA [--no-models]

The file has formatting, comments and tracked changes all through. Each time runs from the key until
the story has been painted, with its matches marked. It needs Xvfb and xdotool.
"""

import random
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from responsiveness import spread, story_of

import word_files as w

WORDS = 100_000
SEARCHES = ("everyone", "the government", "a", "zzz not there", "said.")


def marked_up(story):
    """Of each ten paragraphs, one has italics, one a comment and one a tracked change."""
    paragraphs, comments = [], []
    for number, text in enumerate(story.split("\n\n")):
        head, _, rest = text.replace("<", "‹").partition(" ")
        first = {0: w.italic(head), 6: w.deleted("Then ") + w.inserted(head)}.get(number % 10, head)
        if number % 10 == 3:
            first = w.commented(head).replace('w:id="0"', f'w:id="{number}"')
            said = w.paragraph("Is this right?")
            comments.append(f'<w:comment w:id="{number}" w:author="Writer">{said}</w:comment>')
        paragraphs.append(w.paragraph(first, f" {rest}"))
    parts, end = w.parts(w.word_file(*paragraphs)), b"</w:comments>"
    listed = parts["word/comments.xml"].replace(end, "".join(comments).encode() + end)
    return w.zipped(parts | {"word/comments.xml": listed})


def timed(app, name, presses):
    """On the clock, and in the processor time of the window's thread."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from driving import pause

    clock, work = [], []
    for field, key in presses:
        began, worked = time.perf_counter(), time.thread_time()
        QTest.keyClick(field, key)
        QApplication.processEvents()
        if field is not app.window.story.box:
            app.window.story.refresh()
        QApplication.processEvents()
        clock.append(time.perf_counter() - began)
        work.append(time.thread_time() - worked)
        pause(0.1)
    print(f"{name}: {spread(clock)}; processor: {spread(work)}", flush=True)


def searching(app):
    from PySide6.QtCore import Qt

    field, chance = app.window.story.finder.words, random.Random(0)
    for words in SEARCHES:
        app.window.story.box.insertPlainText(chance.choice("xyz"))  # so that nothing is remembered
        app.window.structure.catch_up()
        field.clear()
        yield from ((field, key) for key in (*words, *[Qt.Key.Key_Return] * 4))


def main():
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QTextCursor
    from PySide6.QtWidgets import QApplication

    from copyfuse_gui.tasks import smoothness
    from driving import Driver, pause, start_display

    start_display()
    _application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        smoothness.before_starting()
        app = Driver(Path(scratch), start="--no-models" not in sys.argv)
        window, box, bar = app.window, app.window.story.box, app.window.story.finder
        (path := Path(scratch, "long.docx")).write_bytes(
            marked_up(story_of(Path(sys.argv[1]), WORDS))
        )
        window.files.open(path)
        smoothness.after_importing()
        app.come_back()
        window.structure.catch_up()
        session = window.desk.session
        print(f"{session.story.word_count:,} words, {len(session.threads):,} comments")
        box.moveCursor(QTextCursor.MoveOperation.NextBlock)
        pause(2)
        keys = [*"abcde ", Qt.Key.Key_Backspace, *" fghij", Qt.Key.Key_Return]
        typing = [(box, key) for key in islice(cycle(keys), 70)]
        timed(app, "Keystroke", typing)
        window.commands.find.trigger()
        timed(app, "Find", searching(app))
        bar.whole_words.click()
        timed(app, "Find whole words", searching(app))
        window.commands.replace.trigger()
        bar.words.setText("the")
        bar.replacement.setText("our")
        bar.whole_words.click()
        bar.whole_words.click()
        began = time.thread_time()
        bar.replace_all.click()
        print(
            f"{window.statusBar().currentMessage()} {time.thread_time() - began:.2f} s", flush=True
        )
        window.commands.undo.trigger()
        app.key("Escape")
        window.commands.show_changes.trigger()
        window.structure.catch_up()
        box.moveCursor(QTextCursor.MoveOperation.Start)
        pause(1)
        timed(app, "Keystroke with changes shown", typing)
        app.close()


if __name__ == "__main__":
    main()
