"""House profiles in the window."""

import pytest
from PySide6.QtWidgets import QApplication

import copyfuse
from copyfuse.editing.scoring.scores import plan_candidate
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.learning.house.weighing import open_to_taste
from copyfuse.weights import Candidate, Weights
from copyfuse_gui.widgets import dialogs
from drafting import contrary_taste
from driving import HAS_X, pause, until
from editors import archive_rows, write_rows

real_input = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

PAIR = ("The mill was built in 1900.", "It closed in 1950.")
MILL = " ".join(PAIR)
WHO = {"join:relative": 4.0}


def style_of(app):
    style = app.window.house.style
    until(lambda: style.library.is_open)
    return style


def switch(app, name):
    style = style_of(app)
    next(action for action in style.switch.actions() if action.text() == name).trigger()
    until(lambda: style.library.active == name)


def test_an_accepted_alternative_is_learned_and_remembered(open_window, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Features")
    app = open_window()
    app.fuse(MILL)
    [liked] = taste = contrary_taste(PAIR)
    wanted = copyfuse.fuse(PAIR, profile=Profile("Desk", taste, taste)).text
    number = [option.wording.text for option in app.draft.options].index(wanted)
    app.window.desk.revise(app.draft.pick(number), "Pick")
    app.window.commands.accept.trigger()
    story, drafts, style = app.story, dict(app.window.desk.session.drafts), style_of(app)
    style.learn.trigger()
    until(lambda: style.library.active == "Features")
    assert (app.story, app.window.desk.session.drafts) == (story, drafts)
    assert style.sign.text() == "Profile: Features"
    later = open_window()
    style_of(later)
    later.fuse(MILL)
    assert later.window.loader.engine.weights.favour(Candidate("plan", {liked: 1.0})) > 0
    assert later.sentence == copyfuse.fuse(PAIR, profile="Features").text


def test_a_switch_leaves_the_sentence_on_show_and_reaches_the_rest(open_window):
    [(liked, liking)] = (taste := contrary_taste(PAIR)).items()
    Shelf().save(Profile("Features", taste, taste))
    standard, styled = (copyfuse.fuse(PAIR, profile=name).text for name in (None, "Features"))
    app = open_window()
    window = app.window
    app.fuse(MILL)
    app.reviewed()
    draft, readers = app.draft, list(window.background._reviewers)
    combiner = window.combining.drafter._combiner()
    joins = (link for link in window.solver.diagram.links if link.target.kind == "join")
    favoured = next(link for link in joins if liked in open_to_taste(plan_candidate(link.plan)))
    window.inspector.switch.setChecked(True)
    window.inspector.show_part(favoured, is_selected=True)
    switch(app, "Features")
    assert "House profile" in window.inspector.details.text()
    app.reviewed()
    assert (app.draft, app.sentence) == (draft, standard)
    assert window.background._reviewers and window.background._reviewers != readers
    assert window.combining.drafter._combiner() is combiner  # with the themes that it has told
    score = combiner._engine.weights.worth(plan_candidate(favoured.plan))
    assert score == pytest.approx(favoured.score + liking)
    app.fuse(MILL)
    assert app.sentence == styled
    switch(app, "Standard")
    app.fuse(MILL)
    assert app.sentence == standard


def test_a_damaged_profile_is_reported_and_left_as_it_is(open_window, monkeypatch):
    told = []
    monkeypatch.setattr(dialogs, "tell", lambda _parent, text: told.append(text))
    Shelf().use(Shelf().create("Features").name)
    (path := Shelf().folder / "Features.json").write_text("{")
    assert style_of(open_window()).library.active == "Standard"
    assert ["damaged" in text for text in told] == [True]
    assert path.read_text() == "{"


@real_input
def test_training_by_keyboard_shows_before_and_after(app, tmp_path):
    style = style_of(app)
    style.learn_from(write_rows(tmp_path / "pairs.jsonl", archive_rows(24)[1::2]))
    dialog = style.training
    until(dialog.isActiveWindow)
    app.key("ctrl+a")
    app.type("Features")
    app.key("Return")
    until(lambda: style.library.active == "Features", 60)
    assert "Before" in dialog.results.toPlainText() and "Adopted" in dialog.results.toPlainText()
    assert Shelf().load("Features").changes["cut word:in time"] > 0


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_stopping_or_quitting_while_training_saves_nothing(app, tmp_path, ending):
    style = style_of(app)
    style.learn_from(write_rows(tmp_path / "pairs.jsonl", archive_rows(42)))
    style.training.start.click()
    until(lambda: "Studying" in style.sign.text())
    style.training.stop.click() if ending == "stop" else app.window.close()
    assert style.tutor.job.worker.wait(10)
    pause(0.1)
    assert not Shelf().folder.exists()
    assert style.training.isVisible() == (ending == "stop")


def test_a_bad_pairs_file_is_explained_in_the_dialog(app, tmp_path):
    (path := tmp_path / "<b>story.jsonl").write_text("The bridge opened.")
    style = style_of(app)
    style.learn_from(path)
    style.training.start.click()
    until(lambda: "is not a pair" in style.training.news.text())
    assert style.training.start.isEnabled() and not QApplication.activeModalWidget()


def test_a_pasted_path_may_have_quotation_marks_round_it(app, tmp_path):
    path = write_rows(tmp_path / "pairs.jsonl", archive_rows(1))
    style = style_of(app)
    style.learn_from(path)
    style.training.file.setText(f'"{path}"')
    style.training.start.click()
    until(lambda: "too few pairs" in style.training.news.text())


def test_the_dialog_exports_imports_resets_and_deletes(open_window, tmp_path, monkeypatch):
    Shelf().save(Profile("Features", WHO, WHO))
    for question, answer in {
        "ask_to_save": tmp_path / "out.json",
        "ask_to_open": tmp_path / "out.json",
        "ask_text": "Copy",
        "confirm": True,
    }.items():
        monkeypatch.setattr(dialogs, question, lambda *_, answer=answer: answer)
    app = open_window()
    switch(app, "Features")
    style = style_of(app)
    style.manage.trigger()
    dialog = style.profiles
    until(lambda: "“who” or “which”" in dialog.about.toPlainText())

    def press(button, news):
        dialog.buttons[button].click()
        until(lambda: news in dialog.news.text())

    press("Export", "Exported")
    press("Reset", "was reset")
    assert type(app.window.loader.engine.weights) is Weights
    press("Import", "Imported")
    assert (dialog.chosen, Shelf().load("Copy").changes) == ("Copy", WHO)
    press("New", "“Copy” already")
    press("Use", "Now using")
    press("Delete", "was deleted")
    assert (style.library.names, style.library.active) == (("Standard", "Features"), "Standard")
