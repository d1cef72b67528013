"""Dragging, clicking in the result and previews, under a real pointer and real keys."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLabel

from copyfuse.editing import fuse as fusing
from copyfuse.editing.graph.choices import ArcKey
from copyfuse.session.diagram import ArcState, WordState
from drafting import EMAILS, FERRY, GASWORKS, extent_of
from driving import HAS_X, pause, until
from saving import save_as

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

BRIDGE = "The iron footbridge was built in 1911. It will close for urgent repairs on Monday."
STORM = "The ferry stayed in port on Friday. A storm had closed the harbour."


def notes(app):
    labels = app.window.result.notes.findChildren(QLabel)
    return " ".join(label.text() for label in labels if label.isVisible())


def choose(app, text):
    until(QApplication.activePopupWidget)
    menu = QApplication.activePopupWidget()
    entry = next(action for action in menu.actions() if action.text() == text)
    app.click(menu.mapToGlobal(menu.actionGeometry(entry).center()))
    app.solved()


@pytest.fixture
def slow_engine(monkeypatch):
    """The full answer waits until this is set."""
    go, fuse = threading.Event(), fusing.fuse_sentences
    monkeypatch.setattr(fusing, "fuse_sentences", lambda *a, **k: go.wait(60) and fuse(*a, **k))
    monkeypatch.setattr(fusing, "fuse_by_grammar", lambda *a, **k: None)
    yield go
    go.set()


def test_drag_a_phrase_undo_save_and_reopen(open_window, tmp_path):
    app = open_window()
    app.fuse(BRIDGE)
    first, graph = app.sentence, app.window.canvas.graph
    app.drag(graph.point_of(app.word("on")), app.edge_of("close"), drop=False)
    try:
        until(lambda: "close on Monday" in app.on_show.replace(",", ""))
        assert app.sentence == first
    finally:
        app.let_go()
    app.solved()
    moved = app.sentence
    assert "close on Monday for urgent repairs" in moved.replace(",", "")
    assert "Move “on Monday” after “close”" in notes(app)
    app.key("ctrl+z")
    until(lambda: app.sentence == first)
    app.key("ctrl+shift+z")
    until(lambda: app.sentence == moved)
    path = tmp_path / "bridge.copyfuse"
    assert save_as(app, path)
    app.come_back()
    saved = app.draft
    app.window.files.begin("")

    app = open_window()
    app.window.files.open(path)
    app.solved()
    assert (app.draft, app.sentence) == (saved, moved)
    assert not app.window.solver.stale
    app.click(app.window.result.phrases.point_of("urgent"))
    until(lambda: "urgent" not in app.sentence)
    assert "close on Monday for repairs" in app.sentence.replace(",", "")


def test_a_phrase_is_dragged_within_the_result_and_escape_lets_go_of_it(app):
    app.side_by_side(STORM)
    box, before = app.window.result.phrases, app.draft.choices
    start = box.point_of("The")
    start.setX(start.x() - 12)
    app.drag(box.point_of("Friday"), start, drop=False)
    app.key("Escape")
    app.let_go()
    assert app.draft.choices == before
    app.drag(box.point_of("Friday"), start)
    until(lambda: app.sentence.startswith("On Friday"))


def test_a_word_dragged_onto_a_word_says_that_they_are_the_same(app):
    app.side_by_side("The old ferry left at noon. Islanders cheered the vessel from the pier.")
    graph = app.window.canvas.graph
    app.drag(graph.point_of(app.word("vessel")), graph.point_of(app.word("ferry")))
    app.solved()
    assert app.draft.choices.pins == {ArcKey.merge(app.word("vessel"), app.word("ferry"))}
    assert ("vessel" in app.sentence) != ("ferry" in app.sentence)


def test_a_click_on_its_number_makes_a_sentence_lead(app):
    app.side_by_side(STORM)
    graph = app.window.canvas.graph
    number = graph.mapFromScene(graph.drawing.numbers[1].box.center())
    app.click(graph.viewport().mapToGlobal(number))
    until(lambda: app.window.solver.diagram.leader == 1)
    assert app.sentence.startswith("A storm")


def test_a_click_in_the_result_cuts_a_phrase_and_another_restores_it(app):
    app.fuse(BRIDGE)
    app.window.result.wordings.step(1)
    chosen, box = app.sentence, app.window.result.phrases
    app.click(box.point_of("Monday"))
    app.solved()
    assert app.sentence == chosen.replace(" on Monday", "")
    assert "on Monday" in app.on_show
    app.click(box.point_of("on Monday"))
    app.solved()
    assert app.sentence == chosen


def test_a_joint_is_changed_to_the_editors_own_word(app):
    app.side_by_side(STORM)
    app.click(app.window.result.phrases.point_of(";"))
    choose(app, "because")
    assert app.sentence.endswith("on Friday because a storm had closed the harbour.")
    assert "Your own word, which the sources do not give: “because”" in notes(app)


def test_every_gesture_has_its_keys(app):
    app.side_by_side(STORM)
    box = app.window.result.phrases

    def reach(words):
        for _ in box.stops:
            app.key("Right")
            if box.accessibleDescription().startswith(words):
                return
        raise AssertionError(words)

    app.key("ctrl+4")
    reach("on Friday")
    app.key("ctrl+m", "Home")
    until(lambda: app.sentence.startswith("On Friday"))
    reach("On Friday")
    app.key("ctrl+m")
    reach("in port")
    app.key("space")
    until(lambda: "in port on Friday" in app.sentence.replace(",", ""))
    reach("on Friday")
    app.key("space")
    until(lambda: "Friday" not in app.sentence)
    reach("on Friday")
    app.key("space")
    until(lambda: "Friday" in app.sentence)
    reach(";")
    app.key("space")
    choose(app, "Colon")
    assert ": a storm" in app.sentence
    app.come_back()
    app.key("ctrl+2", "Escape", "Right", "Left", "d")
    until(lambda: app.sentence.startswith("A storm"))


def test_a_link_previews_exactly_what_a_click_gives_and_none_on_offer_is_a_dead_end(app):
    app.fuse(FERRY)
    graph, first, solver = app.window.canvas.graph, app.sentence, app.window.solver
    until(lambda: solver.tried and app.window.steering.previews.workers[1].wait(0.01))
    pause(0.2)
    drawn = [link for link in graph.diagram.links if link.target in graph.drawing.arcs]
    offered = [link.target for link in drawn if link.state is ArcState.CANDIDATE]
    assert len(offered) > 2
    for link in offered:
        assert solver.job_for(
            solver.gestures.click(solver.diagram.parts[link]).choices
        )().result.text
    app.point(graph.point_of(offered[0]))
    until(lambda: app.on_show != first)
    pause(0.2)
    preview = app.on_show
    assert app.sentence == first
    app.click_on(offered[0])
    app.solved()
    assert app.sentence == preview


def test_a_link_that_turns_out_to_give_no_sentence_is_taken_off_the_graph(app):
    app.fuse(BRIDGE)
    graph, steering = app.window.canvas.graph, app.window.steering
    links = (link for link in app.window.solver.diagram.links if link.state is ArcState.CANDIDATE)
    doomed = next(link.target for link in links if link.plan.retold and not link.is_a_detail)
    until(lambda: doomed in graph.drawing.arcs)
    steering.make(app.window.solver.gestures.keep(app.window.solver.graph.units))
    app.solved()
    until(lambda: doomed not in graph.drawing.arcs)
    assert not app.window.solver.diagram.parts[doomed].can_be_pinned


def test_the_keys_preview_a_link_as_the_pointer_does(app):
    app.fuse(BRIDGE)
    join, first = app.join(ArcState.CANDIDATE), app.sentence
    app.point(QPoint(0, 0))
    app.key("Right", "Up")
    for _ in app.window.canvas.graph.drawing.arcs:
        if app.window.steering.selected.target != join:
            app.key("Right")
    until(lambda: app.on_show == app.window.steering.selected.plan.text != first)
    app.key("Escape")
    assert app.on_show == first


def test_pointing_at_a_wording_lights_its_arcs(app):
    app.fuse(BRIDGE)
    pause(0.1)
    row, option = app.window.result.wordings._rows[1], app.draft.options[1]
    app.point(row.mapToGlobal(row.rect().center()))
    until(lambda: option.joins & app.window.canvas.graph.lit)


def test_a_phrase_opens_at_a_click_and_one_switch_opens_all(app):
    app.fuse(BRIDGE)
    graph = app.window.canvas.graph
    folded = len(graph.drawing.chips)
    app.click_on(app.word("iron"))
    until(lambda: len(graph.drawing.chips) == folded + 2)
    app.key("o")
    until(lambda: len(graph.drawing.chips) == folded)
    app.click_button("Every word")
    until(lambda: len(graph.drawing.chips) == len(graph.drawing.words))


@pytest.mark.parametrize(
    ("story", "size"), [(EMAILS, (1366, 768)), (GASWORKS, (1440, 900))], ids=["two", "three"]
)
def test_real_sentences_fit_without_scrolling(app, story, size):
    app.window.resize(size[0], size[1] - 70)  # less a title bar and a task bar
    app.fuse(story)
    pause(0.3)
    graph, box = app.window.canvas.graph, app.window.result.phrases
    assert app.window.size().toTuple() == (size[0], size[1] - 70)
    assert graph.verticalScrollBar().maximum() == box.verticalScrollBar().maximum() == 0
    assert graph.transform().m11() >= 0.85
    assert " ".join(label.text for label in graph.drawing.words.values()).count("…") == 0
    assert app.join() in graph.drawing.arcs


def test_typing_marks_a_lost_fact_and_an_added_word(app):
    app.side_by_side(STORM)
    app.key("F2")
    box = app.window.result.sentence
    box.setTextCursor(box.cursor_over(extent_of(box.text, "Friday")))
    app.type("Sunday")
    until(lambda: "on Sunday" in app.draft.text)
    assert app.window.solver.diagram.parts[app.word("Friday")].state is WordState.LOST
    underlined = [
        m.cursor.selectedText() for m in box.extraSelections() if m.format.fontUnderline()
    ]
    assert underlined == ["Sunday"]
    assert "Left out" in notes(app) and "Added" in notes(app)


def test_the_sentences_at_the_cursor_are_fused_before_they_are_asked_for(app, monkeypatch):
    asked, fuse = [], fusing.fuse_sentences

    def noted(engine, sentences, choices, **how):
        result = fuse(engine, sentences, choices, **how)
        asked.append(choices)
        return result

    monkeypatch.setattr(fusing, "fuse_sentences", noted)
    app.window.files.begin(BRIDGE)
    until(lambda: asked)
    assert app.draft is None
    app.key("ctrl+j")
    app.solved()
    assert asked.count(app.draft.choices) == 1


@pytest.mark.parametrize("is_touched", [False, True])
def test_a_safe_version_comes_first_and_stays_if_it_is_touched(app, slow_engine, is_touched):
    app.window.files.begin(BRIDGE)
    app.key("ctrl+j")
    until(lambda: app.sentence)
    safe = "The iron footbridge was built in 1911; it will close for urgent repairs on Monday."
    assert app.sentence == safe
    assert "looking for better" in app.window.result.size_note.text()
    if is_touched:
        app.click(app.window.result.phrases.point_of("urgent"))
    slow_engine.set()
    app.solved()
    if is_touched:
        assert [option.wording.text for option in app.draft.options] == [
            safe.replace("urgent ", "")
        ]
    else:
        assert len(app.draft.options) > 1


def test_a_fusion_that_was_only_looked_at_leaves_nothing_behind(app):
    app.fuse(FERRY)
    window = app.window
    app.key("ctrl+r")
    assert window.edits.list.count() == 0
    assert not window.desk.session.snapshot().drafts
    app.fuse(FERRY)
    window.steering.activate(app.join(ArcState.CANDIDATE))
    app.key("ctrl+r")
    assert window.edits.list.item(0).text().startswith("Not accepted")
