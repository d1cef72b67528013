from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from copyfuse.editing.graph.choices import Mode
from copyfuse.session.diagram import ArcState
from drafting import FERRY, HOSTILE
from driving import pause, until

REPORTS = (
    "A storm tore the roof off a primary school in the harbour district on Tuesday night, flooding "
    "six classrooms and the library only hours after the last pupils had gone home, the fire "
    "service said in a statement. The fire service said on Wednesday that the storm had ripped the "
    "roof off the primary school on Tuesday night and flooded six classrooms, and that engineers "
    "would decide by Friday whether the building in the harbour district can be saved."
)


def notes(app):
    labels = app.window.result.notes.findChildren(QLabel)
    return " ".join(label.text() for label in labels if label.isVisible())


def test_the_example_fuses_even_when_asked_for_before_the_models_are_loaded(open_window):
    app = open_window(start=False)
    app.window.start()
    app.window.welcome.example.click()
    until(lambda: app.draft)
    app.solved()
    assert "footbridge" in app.sentence
    assert app.sentence.count(".") == 1


@pytest.mark.parametrize(
    ("story", "message"),
    [
        ("Only one.", "Select two or more"),
        ("It rained. " * 9, "8 sentences"),
        ("It rained. " * 9000, "too much"),
    ],
    ids=["one", "nine", "thousands"],
)
def test_the_wrong_number_of_sentences_is_refused(app, story, message):
    app.window.files.begin(story)
    app.window.story.box.selectAll()
    app.window.commands.fuse.trigger()
    assert message in app.window.refusal.words.text()
    assert app.draft is None


def test_the_welcome_page_reopens_a_recent_file(open_window, tmp_path):
    (story := tmp_path / "Q&A <b>.txt").write_text(FERRY)
    open_window().window.files.open(story)
    app = open_window(start=False)
    buttons = {b.accessibleName(): b for b in app.window.welcome.findChildren(QPushButton)}
    assert buttons[f"Reopen {story.name}"].text() == "Reopen Q&&A <b>.txt"
    buttons[f"Reopen {story.name}"].click()
    assert app.story.strip() == FERRY


def test_a_clash_is_named_and_one_click_releases_it(app):
    app.fuse(FERRY)
    steering, joins = app.window.steering, {app.join(), app.join(ArcState.CANDIDATE)}
    for join in joins:
        steering.select(join)
        steering.pin()
    app.solved()
    assert not app.window.result.accept.isEnabled()
    assert "clash" in notes(app)
    buttons = [b for b in app.window.result.notes.findChildren(QPushButton) if b.isVisible()]
    assert len(buttons) == 2
    buttons[0].click()
    app.solved()
    assert "noon" in app.sentence
    assert app.draft.choices.pins < joins


def test_clicking_through_the_joins_tries_each_in_turn(app):
    app.fuse(FERRY)
    for _ in range(2):
        before, join = app.sentence, app.join(ArcState.CANDIDATE)
        app.window.steering.activate(join)
        app.solved()
        assert app.draft.choices.pins == {join}
        assert app.sentence not in ("", before)


def test_a_warning_is_shown(app):
    app.fuse(FERRY)
    app.window.result.length.limit.setValue(1)
    app.solved()
    assert app.draft.option.warnings[0] in notes(app)


def test_what_a_limit_or_common_facts_leaves_out_is_shown(app):
    app.fuse(FERRY)
    app.window.result.length.limit.setValue(9)
    app.solved()
    assert 0 < len(app.sentence.split()) <= 9
    assert notes(app).count("Left out") == 1

    app.fuse("The ferry left Oban at noon. The ferry left Oban in thick fog.")
    app.window.result.length.common.click()
    app.solved()
    assert app.draft.choices.mode is Mode.COMMON
    assert "fog" not in app.sentence
    assert "fog" in notes(app)
    app.window.commands.undo.trigger()
    assert not app.window.result.length.common.isChecked()


def test_only_the_answer_to_the_last_of_many_quick_clicks_counts(app):
    app.fuse(FERRY)
    first, join = app.sentence, app.join()
    for _ in range(5):
        app.window.steering.activate(join)
        app.window.commands.undo.trigger()
    app.window.commands.redo.trigger()
    app.solved()
    assert app.draft.choices.forbids == {join}
    assert app.sentence != first


def test_long_reports_are_drawn_without_labels_overlapping(app):
    app.fuse(REPORTS)
    graph = app.window.canvas.graph
    for _ in range(3):
        drawing = graph.drawing
        labels = [*drawing.words.values(), *(arc.label for arc in drawing.arcs.values())]
        boxes = [label.box.adjusted(0.5, 0.5, -0.5, -0.5) for label in labels + drawing.more]
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        assert all(drawing.bounds.contains(box) for box in boxes)
        in_use = [link for link in graph.diagram.links if link.state is ArcState.CHOSEN]
        assert all(link.target in drawing.arcs for link in in_use)
        app.window.steering.activate(in_use[0].target)
        app.solved()
    app.window.commands.fit.trigger()
    pause(0.05)
    assert graph.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("story", [HOSTILE, "😀😀 1.\n\nمرحبا بالعالم.", "x?!.\n\n…y."])
def test_odd_text_stays_text_in_every_pane(app, story):
    app.fuse(story)
    window = app.window
    assert not window.solver.problem
    assert app.story == story
    for target in window.solver.diagram.parts:
        window.steering.select(target)
        assert window.inspector.title.textFormat() is Qt.TextFormat.PlainText
    for label in window.findChildren(QLabel):
        if label.textFormat() is not Qt.TextFormat.PlainText:
            assert "<img" not in label.text()
            assert "<b>firm" not in label.text()
    window.commands.go_tree.trigger()
    until(lambda: len(window.canvas.tree.drawing.words) == len(window.solver.diagram.words))
    window.commands.themes["dark"].trigger()
    assert window.grab().toImage().pixelColor(100, 500).lightness() < 60
