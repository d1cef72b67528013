"""What the desk reports, in the window: rules, an attached record, and the marks that follow."""

import pytest

from copyfuse.selection.learning import learn_rules
from copyfuse.selection.reading import load_records
from copyfuse.selection.saving import load_rules, save_rules
from copyfuse.session.state import NO_RECORD
from copyfuse.session.story import Extent
from copyfuse.text.wording import count_words
from desks import as_csv, games
from drafting import extent_of
from driving import HAS_X, until

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")

TONIGHT = """\
Venue,Player,PTS,REB,Fouls
Mill Arena,Kit Ueda,19,4,2
Mill Arena,Lev Voss,7,3,3
Harbour Hall,Zoe Adler,22,8,1
Harbour Hall,Yara <b>Berg,17,6,3
Harbour Hall,Xena Cole,9,2,2
"""
STORY = "Zoe Adler scored 22 points in a very close game. Adler added 8 rebounds."


@pytest.fixture(scope="module")
def rules():
    return learn_rules(load_records(as_csv(games()).encode(), "games.csv"))


@pytest.fixture
def tonight(tmp_path):
    (path := tmp_path / "tonight.csv").write_text(TONIGHT)
    return path


def give_rules(app, rules, folder):
    save_rules(rules, folder / "Basketball.json")
    app.window.house.rulebook.add(folder / "Basketball.json")
    until(lambda: app.window.house.rulebook.rules)


def attach(app, path, story):
    app.window.files.begin(story)
    app.answer(lambda chooser: chooser.accept())
    app.window.house.attaching.attach(path)
    checked(app)
    app.come_back()


def checked(app):
    facts = app.window.house.facts
    until(lambda: facts.check and not facts.is_behind)


def listed(app):
    checked(app)
    rows = app.window.house.pane.list
    return [rows.item(row).text() for row in range(rows.count())]


def kept(draft):
    return [draft.excerpt(span) for span in sorted(draft.choices.keep)]


def test_rules_are_learned_searched_switched_and_remembered(open_window, tmp_path):
    past = tmp_path / "Basketball.csv"
    past.write_text("Past games\n\n" + as_csv(games(), delimiter=";"))
    app = open_window(start=False)
    house = app.window.house
    app.key("ctrl+shift+w")
    window = house.rules_window
    until(lambda: window.isActiveWindow() and house.rulebook.is_read)
    app.key("Return", "Return")
    assert "Choose the file" in window.form.problem.words.text()
    app.type(str(past))
    until(lambda: window.form.id_column.count() > 1)
    app.key("Return")
    until(window.page.tree.isVisible, 60)
    assert "Report a player's points when 15 or more" in [i.text(0) for i in window.page.items]

    app.type("PLAYER'S rebounds")
    [shown] = [item.text(0) for item in window.page.items if not item.isHidden()]
    app.key("Down", "space")
    assert house.rulebook.worker.wait(20)
    app.type_file_name(copy := tmp_path / "copy.json")
    app.key("alt+s")
    until(copy.exists)
    past.unlink()

    book = open_window(start=False).window.house.rulebook
    book.read()
    until(lambda: book.rules)
    assert (book.names, book.rules) == (["Basketball"], load_rules(copy))
    assert [book.rules.sentence(rule) for rule in book.rules.rules if not rule.on] == [shown]


def test_the_list_follows_the_story_and_outlives_the_files(open_window, rules, tonight, tmp_path):
    app = open_window(start=False)
    give_rules(app, rules, tmp_path)
    attach(app, tonight, STORY)
    assert app.window.desk.session.record.number == 2  # the game whose names the story has
    berg = "Yara <b>Berg: not named, points 17, rebounds 6"
    assert sorted(listed(app)) == [berg, "venue Harbour Hall"]
    app.key("ctrl+End")
    app.type(" It was at Harbour Hall.")
    assert listed(app) == [berg]
    app.key("ctrl+7", "Left", "Home", "Return", "Escape")
    assert app.window.story.box.textCursor().selectedText() == "Zoe Adler"
    assert app.window.story.box.hasFocus()

    app.window.house.commands.detach.trigger()
    assert not app.window.house.pane.isVisible()
    app.key("ctrl+z")
    app.window.autosave.save_as(saved := tmp_path / "game.copyfuse")
    app.window.files.begin("")
    assert app.window.autosave.worker.wait(20)
    tonight.unlink()
    (tmp_path / "Basketball.json").unlink()
    again = open_window(start=False)
    again.window.files.open(saved)
    assert listed(again) == [berg]


def test_a_record_waits_for_rules_and_a_bad_file_is_not_attached(open_window, rules, tmp_path):
    app, path = open_window(start=False), tmp_path / "odd.csv"
    house = app.window.house
    path.write_text('Player,PTS\n"Zoe,22\n')
    house.attaching.attach(path)
    until(app.window.refusal.isVisible)
    assert app.window.desk.session.record == NO_RECORD

    path.write_text("Venue;Player;PTS\nMill;Zoe Adler;1.250\nHall;Kit Ueda;7\n")
    app.answer(lambda box: next(b for b in box.buttons() if "comma" in b.text()).click())
    house.attaching.attach(path)
    until(lambda: house.facts.needs == "rules")
    give_rules(app, rules, tmp_path)
    until(lambda: house.facts.needs == "choice")
    app.type_answer("zoe")
    house.commands.choose.trigger()
    assert "Zoe Adler: not named, points 1250" in listed(app)


def test_reported_words_are_marked_keep_and_given_room(app, rules, tonight, tmp_path):
    window = app.window
    give_rules(app, rules, tmp_path)
    attach(app, tonight, STORY.removesuffix(" rebounds."))
    app.key("ctrl+End")
    window.story.box.insertPlainText(" rebounds.")
    window.story.box.selectAll()
    window.commands.fuse.trigger()  # before the list has caught up
    app.solved()
    assert kept(app.draft) == ["Zoe Adler", "22 points", "8 rebounds"]
    assert app.sentence.count("Adler") == 1

    attach(app, tonight, "Zoe Adler had 22 points and 8 rebounds at Harbour Hall.")
    steps = window.desk.history.count()
    window.commands.shorten.trigger()
    until(lambda: app.sentence)
    assert app.sentence == "Zoe Adler had 22 points and 8 rebounds at Harbour Hall."
    assert (app.draft.choices.max_words, window.desk.history.count()) == (11, steps + 1)

    window.steering.set_limit(5)
    app.solved()
    assert (app.sentence, app.draft.choices.max_words) == ("", 5)
    window.result.notes.room_wanted.emit()
    until(lambda: app.sentence)
    assert app.draft.choices.max_words == count_words(app.sentence) == 11
    app.key("ctrl+z")
    window.steering.release_keeps()
    app.solved()
    assert 0 < count_words(app.sentence) < 11
    app.key("ctrl+z")
    assert len(kept(app.draft)) == 4


def test_cutting_the_story_spares_the_facts_unless_told_not_to(app, rules, tonight, tmp_path):
    give_rules(app, rules, tmp_path)
    story = (
        "The Herons won again on Friday. The season ends in May.\n\n"
        "Tickets cost ten pounds.\n\nZoe Adler scored 22 points."
    )
    attach(app, tonight, story)
    analysis, session = app.window.review.analysis, app.window.desk.session

    def proposed():
        until(lambda: analysis.plan_note, 60)
        return [session.story.read(remark.home) for remark in analysis.plan]

    analysis.cut_to(6)
    assert proposed() and "Zoe Adler scored 22 points." not in proposed()
    app.window.house.commands.keep.trigger()
    until(lambda: "are kept" not in analysis.plan_note)
    assert "Zoe Adler scored 22 points." in proposed()
    start = extent_of(story, "Zoe").start
    app.window.story.select(Extent(start, start))
    app.window.commands.shorten.trigger()
    assert kept(app.draft) == []


def test_a_record_under_other_headings_is_warned_of(open_window, rules, tonight, tmp_path):
    app = open_window(start=False)
    give_rules(app, rules, tmp_path)
    warning = app.window.house.pane.warning
    attach(app, tonight, STORY)
    assert not warning.isVisible()
    tonight.write_text(TONIGHT.replace("PTS", "Scored"))
    attach(app, tonight, STORY)
    assert warning.isVisible() and "Not checked: points" in warning.words.text()
