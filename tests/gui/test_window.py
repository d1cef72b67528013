import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices, Mode
from copyfuse.editing.graph.model import Arc
from copyfuse.formats.pictures import lay_out_tree
from copyfuse.session.diagram import ArcState, diagram_of
from drafting import FERRY, FIRES, HOSTILE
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


def assert_tidy(drawing):
    labels = [*drawing.chips.values(), *(arc.label for arc in drawing.arcs.values())]
    boxes = [label.box.adjusted(0.5, 0.5, -0.5, -0.5) for label in labels + drawing.more]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert all(drawing.bounds.contains(box) for box in boxes)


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
    assert "The nearest that works: " in notes(app)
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


def test_a_refused_pin_is_named_once_with_its_reason_and_the_nearest_sentence(app):
    app.fuse(FERRY)
    first, steering = app.sentence, app.window.steering
    steering.select(app.word("noon"))
    steering.begin("merge")
    steering.activate(app.word("cars"))
    app.solved()
    assert app.draft.choices.pins == {ArcKey.merge(app.word("noon"), app.word("cars"))}
    assert not app.window.result.accept.isEnabled()
    assert "cannot be met, as " in notes(app)
    assert notes(app).count("Pin: ") == 1
    assert notes(app).endswith(f"The nearest that works: {first}")


def test_a_graft_can_be_pinned_and_each_merge_under_it_seen_and_forbidden(app):
    app.fuse(FIRES)
    app.window.commands.all_words.trigger()
    steering, graph = app.window.steering, app.window.canvas.graph
    links = app.window.solver.diagram.links
    graft = next(link.target for link in links if link.target.kind is ArcKind.GRAFT)
    steering.select(graft)
    steering.pin()
    app.solved()
    assert graft in app.draft.option.arcs
    assert graph.accessibleDescription().startswith("Move “")
    merges = {key for key in app.draft.option.arcs if key.kind is ArcKind.MERGE}
    assert merges
    until(lambda: {graft, *merges} <= graph.drawing.arcs.keys())
    steering.release()
    for merge in merges:
        steering.select(merge)
        steering.forbid()
        app.solved()
        assert app.sentence and all(merge not in option.arcs for option in app.draft.options)
        steering.release()
        app.solved()


def test_any_number_of_links_in_play_are_drawn_even_within_one_sentence(app):
    app.fuse(FERRY)
    result = app.window.solver._result
    units, view = result.graph.units, app.window.canvas.graph
    odd = [Arc(ArcKind.GRAFT, one, other, "graft") for one, other in permutations(units[:7], 2)]
    odd.append(Arc(ArcKind.ROOT, None, units[1], "root"))
    graph = replace(result.graph, arcs=(*result.graph.arcs, *odd))
    result = replace(result, graph=graph, scores=result.scores | dict.fromkeys(odd, 0.0))
    choices = Choices(pins=frozenset(arc.key for arc in odd))
    diagram = diagram_of(replace(app.draft, choices=choices), result)
    diagram = diagram.opening(unit.span for unit in units)
    view.show_diagram(diagram, passing=False)
    view.redraw()
    assert_tidy(view.drawing)
    layout = lay_out_tree(diagram)
    for arc in odd[:-1]:
        assert arc.key in view.drawing.arcs and arc.key in layout.arcs
    heights = {span: centre[1] for span, (centre, _) in layout.chips.items()}
    assert all(
        heights[head.span] < heights[unit.span] for unit, head in graph.forest.parents.items()
    )


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_session_keeps_its_wording_and_its_parse_still_solves(app, tmp_path, version):
    sample = Path(__file__).parents[1] / "unit/store" / f"format-{version}.copyfuse"
    path = shutil.copyfile(sample, tmp_path / "old.copyfuse")
    with closing(sqlite3.connect(path)) as db, db:
        for column in ("choices", "outcome"):  # a kind of join that is no longer made
            db.execute(
                f"UPDATE drafts SET {column} = replace({column}, 'shared subject', 'adverbial')"
            )
    app.window.files.open(path)
    app.window.desk.show(1)
    saved = app.draft
    app.solved()
    assert app.sentence == saved.accepted
    assert app.draft == saved
    until(lambda: "no longer fits" in notes(app))

    join = app.join(ArcState.CANDIDATE)
    app.window.steering.select(join)
    app.window.steering.pin()
    app.solved()
    assert join in app.draft.option.arcs
    assert app.draft.sentences == saved.sentences
    assert app.draft.choices.pins > saved.choices.pins
    assert "no longer fits" in notes(app)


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

    app.fuse(FIRES)
    app.window.result.length.common.click()
    app.solved()
    assert app.draft.choices.mode is Mode.COMMON
    assert app.sentence and "Monday" not in app.sentence
    assert "Monday" in notes(app)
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
        assert_tidy(drawing)
        joins = (link for link in graph.diagram.links if not link.is_a_detail)
        in_use = [link for link in joins if link.state is ArcState.CHOSEN]
        assert all(link.target in drawing.arcs for link in in_use)
        if in_use:  # there are none once every way to join has been forbidden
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
    until(lambda: len(window.canvas.tree.drawing.chips) == len(window.solver.diagram.chips))
    window.commands.themes["dark"].trigger()
    assert window.grab().toImage().pixelColor(100, 500).lightness() < 60
