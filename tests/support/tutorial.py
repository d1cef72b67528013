"""docs/tutorial.md, done in the real window with real clicks and keys."""

import re
from pathlib import Path

import docx
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPlainTextEdit

from copyfuse_gui.story.margin import label_of
from copyfuse_gui.widgets.actions import name_of
from driving import until, xdotool

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"


def steps_on_the_page():
    """In order: what is in bold, in code or quoted, and the pictures."""
    marked = r"\*\*(.+?)\*\*|`(.+?)`|^> (.+)|\(images/(.+?)\.png\)"
    return ["".join(found) for found in re.findall(marked, PAGE.read_text("utf-8"), re.MULTILINE)]


class Reader:
    """Finds things by the words on the screen, and keeps a list of what was done."""

    def __init__(self, app):
        self.app, self.window, self.done = app, app.window, []

    def press(self, text):
        self.app.click_button(self.note(text))

    def key(self, keys):
        """To xdotool a capital letter would mean Shift."""
        self.app.key(re.sub(r"\b[A-Z]$", lambda letter: letter[0].lower(), self.note(keys)))

    def choose(self, path, menu=None):
        menu = menu or self.window.menuBar()
        for name in self.note(path).split(" ▸ "):
            [entry] = (action for action in menu.actions() if name_of(action) == name)
            self.app.click(menu.mapToGlobal(menu.actionGeometry(entry).center()))
            if menu := entry.menu():
                until(menu.isVisible)

    def pin_link(self, label):
        """From its menu, as a plain click would forbid it if it were the one in use."""
        [link] = (link for link in self.window.solver.diagram.links if label in link.label)
        until(lambda: link.target in self.window.canvas.view.drawing.arcs)
        self.app.click_on(link.target, button=3)
        until(QApplication.activePopupWidget)
        self.note(label)
        self.choose("Pin Arc", QApplication.activePopupWidget())

    def click_tag(self, label, beside):
        margin, story = self.window.story.margin, self.window.desk.session.story
        [tag] = (
            area
            for area, remark in margin.tags
            if label_of(remark) == label and story.read(remark.home) in beside
        )
        self.app.click(margin.mapToGlobal(tag.center()))
        self.note(label)

    def see(self, text):
        until(lambda: text in self.on_screen(), 90)
        self.note(text)

    def on_screen(self):
        boxes = (w.toPlainText() for w in self.window.findChildren(QPlainTextEdit) if w.isVisible())
        labels = (w.text() for w in self.window.findChildren(QLabel) if w.isVisible())
        return "\n".join((*boxes, *labels, self.app.sentence))

    def answer(self, *texts):
        """Type each into one of the dialogs that are about to come."""

        def respond(dialog):
            if texts[1:]:
                dialog.finished.connect(lambda: self.answer(*texts[1:]))
            dialog.activateWindow()
            until(dialog.isActiveWindow)
            self.app.type(texts[0])
            xdotool("key", "Return")

        self.app.answer(respond)

    def note(self, step):
        self.done.append(step)
        return step


def follow(reader, folder):
    """Stops with a picture's name wherever the page has one."""
    for part in (_steer, _review, _cut, _hand_back, _combine):
        for picture in part(reader, reader.app, folder) or ():
            yield reader.note(picture)


def _steer(reader, app, _folder):
    reader.press("Try an example")
    until(lambda: app.draft)
    app.solved()
    yield "window"
    reader.pin_link("1911 and will")
    until(lambda: app.draft.choices.pins)
    app.solved()
    reader.see("The iron footbridge was built in 1911 and will close for urgent repairs on Monday.")
    assert app.sentence == reader.done[-1]
    reader.note("on Monday")
    app.drag(app.window.canvas.graph.point_of(app.word("on")), app.edge_of(reader.note("close")))
    app.solved()
    app.click(app.window.result.phrases.point_of(reader.note("urgent")))
    reader.see("The iron footbridge was built in 1911 and will close on Monday for repairs.")
    app.solved()
    reader.press("Accept")
    until(lambda: app.sentence in app.story)
    reader.note("steer")  # of another story


def _review(reader, app, _folder):
    review = app.window.review
    app.reviewed()
    reader.key("F8")
    until(lambda: review.current)
    suggested = review.current.suggestion.text
    yield "review"
    reader.key("Return")
    until(lambda: suggested in app.story)
    app.reviewed()
    unwanted = review.current
    reader.key("D")
    until(lambda: unwanted not in review.shown)
    app.reviewed()
    reader.click_tag("Check", beside="an free ferry")
    until(lambda: review.current and review.current.fix)
    reader.press("Fix")
    until(lambda: "a free ferry" in app.story)


def _cut(reader, app, _folder):
    reader.answer("125")
    reader.press("Cut to length…")
    reader.done += ["125", "Return"]
    until(lambda: app.window.review.analysis.plan_note, 120)
    app.come_back()
    yield "cut-dark"
    reader.press("Accept all")
    until(lambda: app.window.desk.session.story.word_count <= 125)


def _hand_back(reader, app, folder):
    exported, session = folder / "Footbridge.docx", folder / "Footbridge.copyfuse"
    reader.answer("Night desk", exported.name)
    reader.press("Export…")
    until(exported.exists, 60)
    app.come_back()
    body = docx.Document(exported).element.body
    assert set(body.xpath("//w:ins/@w:author | //w:del/@w:author")) == {"Night desk"}
    assert "It" in " ".join(body.xpath("//w:delText/text()")).split()
    reader.answer(session.name)
    reader.key("Ctrl+S")
    until(lambda: "Saved automatically" in reader.on_screen(), 60)
    app.come_back()
    assert session.exists()


def _combine(reader, app, _folder):
    reader.choose("Help ▸ Try Combining Reports")
    until(lambda: app.board.reports)
    app.combined()
    assert "Wendmouth" in app.board.draft.sentences[0].text
    assert len(app.board.reports) == 3
    assert re.search("disagree.*200 homes.*300 homes", reader.on_screen())
    box = app.window.combining.draft.box
    word = box.document().find("boat")
    word.setPosition(word.position() - 2)
    app.click(box.viewport().mapToGlobal(box.cursorRect(word).center()))
    until(lambda: "From Radio" in reader.on_screen())
    yield "board"
    reader.press("Use as story")
    until(lambda: app.story.strip() == app.board.draft.text.strip())
    reader.key("F1")
    until(lambda: app.window.findChild(QDialog, "shortcuts"))
    app.window.findChild(QDialog, "shortcuts").close()
    app.come_back()
