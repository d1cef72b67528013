"""The window under real clicks and keys."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.session.diagram import ArcState, WordState
from copyfuse.session.story import Extent
from drafting import FERRY, extent_of
from driving import HAS_X, until, xdotool

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


def point_in(box, part):
    start, end = extent_of(box.text, part)
    middle = start._replace(column=(start.column + end.column) // 2)
    return box.viewport().mapToGlobal(
        box.cursorRect(box.cursor_over(Extent(middle, middle))).center()
    )


def highlighted(box):
    return [mark.cursor.selectedText() for mark in box.extraSelections()]


def test_paste_fuse_click_undo_save_reopen_export(open_window, tmp_path):
    app = open_window()
    QApplication.clipboard().setText(FERRY)
    app.key("ctrl+v", "ctrl+a", "ctrl+j")
    app.solved()
    first = app.sentence
    assert first.count(".") == 1
    assert all(word in first for word in ("ferry", "noon", "forty cars", "the port said"))

    places = {span: label.box for span, label in app.window.canvas.graph.drawing.words.items()}
    arc = app.join(ArcState.CANDIDATE)
    app.click_on(arc)
    until(lambda: app.sentence != first)
    steered = app.sentence
    assert app.draft.choices.pins == {arc}
    assert {s: label.box for s, label in app.window.canvas.graph.drawing.words.items()} == places

    app.key("ctrl+z")
    until(lambda: app.sentence == first)
    app.key("ctrl+shift+z")
    until(lambda: app.sentence == steered)
    app.key("ctrl+Return")
    until(lambda: app.story == steered)

    path = tmp_path / "ferry story.copyfuse"
    app.type_file_name(path)
    app.key("ctrl+s")
    app.come_back()
    until(path.exists)
    saved = app.draft
    app.key("ctrl+q")
    until(lambda: not app.window.isVisible())

    app = open_window(start=False)  # so with no engine
    app.type_file_name(path)
    app.key("ctrl+o")
    app.come_back()
    until(lambda: app.draft)
    assert (app.story, app.sentence, app.draft) == (steered, steered, saved)

    exported = tmp_path / "out.json"
    app.type_file_name(exported)
    app.key("alt+f", "e", "j")
    app.come_back()
    until(exported.exists)
    record = json.loads(exported.read_text("utf-8"))
    assert record["text"] == steered
    assert [w["source"]["sentence"] for w in record["words"] if w["text"] == "cars"] == [1]

    app.window.start()
    app.solved()
    app.click_on(arc)
    until(lambda: app.sentence == first)
    app.key("ctrl+Return")
    until(lambda: app.story == first)


def test_the_graph_can_be_steered_by_keyboard_alone(app):
    app.fuse("The mill was built in 1900. It closed in 1950.")
    steering, first, join = app.window.steering, app.sentence, app.join()
    app.key("Right", "Up")
    for _ in range(len(app.window.canvas.graph.drawing.arcs)):
        if steering.selected.target != join:
            app.key("Right")
    assert steering.selected.description in app.window.canvas.graph.accessibleDescription()
    app.key("space")
    until(lambda: app.sentence != first)
    assert steering.selected.state is ArcState.FORBIDDEN
    app.key("p")
    until(lambda: steering.selected.state is ArcState.PINNED)
    app.key("r")
    until(lambda: not app.draft.choices.wishes)
    app.solved()
    app.key("alt+Down")
    until(lambda: app.sentence == app.draft.options[1].wording.text)


def test_words_can_be_cut_merged_and_reattached(app):
    app.side_by_side("The old ferry left at noon. Islanders cheered the vessel from the pier.")
    app.click_on(app.word("old"))  # that opens its phrase
    app.key("c")
    until(lambda: "old" not in app.sentence.split())
    assert app.window.steering.selected.state is WordState.CUT

    app.click_on(app.word("vessel"))
    app.key("s")
    app.click_on(app.word("ferry"))
    merge = ArcKey.merge(app.word("vessel"), app.word("ferry"))
    until(lambda: app.draft.choices.pins == {merge}, 10)
    app.solved()
    until(lambda: merge in app.window.canvas.graph.drawing.arcs)

    app.click_on(app.word("from"))
    app.key("a")
    app.click_on(app.word("Islanders"))
    until(QApplication.activePopupWidget)
    app.key("Return")
    until(lambda: app.draft.choices.reattachments)
    app.solved()
    parents = app.window.solver.graph.forest.parents
    assert [head.text for unit, head in parents.items() if unit.text == "from"] == ["Islanders"]


def test_a_line_is_clickable_along_its_length_and_so_is_the_tree(app):
    app.fuse(FERRY)
    graph, tree, join = app.window.canvas.graph, app.window.canvas.tree, app.join()
    beside = graph.mapFromScene(graph.drawing.arcs[join].path.pointAtPercent(0.02))
    app.click(graph.viewport().mapToGlobal(beside))
    until(lambda: app.draft.choices.forbids == {join})
    app.solved()
    app.key("ctrl+3")
    until(lambda: join in tree.drawing.arcs)
    app.click_on(join)
    until(lambda: not app.draft.choices.forbids)


def test_a_hand_edit_survives_steering_and_a_word_lights_its_source(app):
    app.fuse(FERRY)
    app.point(app.window.result.phrases.point_of("forty"))
    until(lambda: "forty" in highlighted(app.window.story.box))
    app.key("ctrl+4")
    app.type("Today ")
    until(lambda: app.sentence.startswith("Today "))
    mine = app.sentence
    app.click_on(app.join())
    app.solved()
    assert app.sentence == mine
    app.key("ctrl+z", "ctrl+z")
    until(lambda: app.draft.hand_edit is None)


def test_sentences_apart_can_be_gathered(app):
    app.window.files.begin("The ferry left at noon. Rain fell all day. The ferry carried cars.")
    box = app.window.story.box
    app.click(point_in(box, "noon"))
    app.key("ctrl+g")
    xdotool("keydown", "ctrl")
    app.click(point_in(box, "carried"))
    xdotool("keyup", "ctrl")
    app.key("ctrl+j")
    app.solved()
    app.key("ctrl+Return")
    until(lambda: app.story == f"{app.sentence} Rain fell all day.")
