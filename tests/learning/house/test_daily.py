"""Learning from a session's edits."""

import re
from dataclasses import replace

import pytest

import copyfuse
from copyfuse.editing.graph.choices import Choices
from copyfuse.learning.house.daily import edits_in, learn, study
from copyfuse.learning.house.describing import preferences
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.learning.house.tastes import TASTES as NAMES
from copyfuse.session import edits
from copyfuse.session.draft import Draft, DraftKind
from drafting import contents, drafted, solve
from editors import TASTES, archive_rows, edit_story, profiles_of_people, teach

WHO = TASTES["who over and"]
PAIRS = profiles_of_people(30)
UNSEEN = [
    ["The bridge carries 9,000 cars a day.", "It needs urgent repairs."],
    ["Nina Holt leads the union.", "She wants a ballot."],
    ["Tom Reyes farms 400 acres.", "He fears another drought."],
    ["The museum holds two million objects.", "It charges no entry fee."],
    ["The company employs 300 people.", "It makes bicycle parts."],
]


@pytest.fixture(scope="module")
def session(engine):
    return edit_story(engine, PAIRS, WHO)


def taught(engine, drafts, profile=Profile("Desk")):  # noqa: B008 (it is frozen)
    return learn(profile, study(edits_in(drafts), engine))


def test_a_steady_taste_is_learned_and_no_wording_changes(engine, session):
    before = contents(session)
    styled = teach(Shelf(), "Desk", session, engine)
    assert contents(session) == before
    assert sum(WHO.likes(copyfuse.fuse(pair).best) for pair in UNSEEN) <= 1
    assert all(WHO.likes(copyfuse.fuse(pair, engine=styled).best) for pair in UNSEEN)
    assert "“who” or “which”" in preferences(Shelf().load("Desk"))[0]


def test_an_edit_counts_once_whichever_profile_is_in_use(engine, session):
    drafts = list(session.drafts.values())[:6]
    first = taught(engine, drafts[:4])
    styled = replace(engine, weights=first.profile.weights(engine.weights))
    again = taught(styled, drafts[:4], first.profile)
    assert (first.new, again.new, again.known, again.profile) == (4, 0, 4, first.profile)
    more = taught(styled, drafts, first.profile)
    assert (more.new, more.profile) == (2, taught(engine, drafts).profile)


def test_second_thoughts_replace_the_first(engine, session):
    draft = session.drafts[1]
    liked = taught(engine, [draft]).profile
    undone = taught(engine, [replace(draft, accepted=draft.options[0].wording.text)], liked)
    assert len(undone.profile.lessons) == 1
    assert liked.changes["join:relative"] > 0 and "join:relative" not in undone.profile.changes


def test_a_hand_edit_teaches_despite_new_words(engine):
    typed = "Nina Holt, who leads the big union, wants a ballot soon."
    draft = Draft(1, tuple(UNSEEN[1])).write(typed)
    assert taught(engine, [draft]).profile.changes["join:relative"] > 0


@pytest.mark.parametrize("gesture", ["pin", "forbid"])
def test_a_pin_or_a_forbid_teaches_but_an_untouched_draft_does_not(engine, gesture):
    session = drafted(" ".join(UNSEEN[1]))
    solve(engine, session)
    draft = session.drafts[1]
    assert edits_in([draft]) == []
    label = "relative" if gesture == "pin" else "shared subject"
    key = next(k for option in draft.options for k in option.arcs if k.label == label)
    session.apply(edits.revise(replace(draft, choices=getattr(Choices(), gesture)(key))))
    solve(engine, session)
    changes = taught(engine, session.drafts.values()).profile.changes
    (join,) = (key.label for key in session.drafts[1].option.arcs if key.kind == "join")
    assert join != "shared subject" and changes[f"join:{join}"] > 0


def test_accepted_cuts_teach_what_goes_first(engine):
    text = "The firm built a warehouse in Cardiff on Tuesday."
    assert "Cardiff" in copyfuse.shorten(text, max_words=7).text
    drafts = [
        Draft(n, (row["source"],), DraftKind.SHORTENING, accepted=row["references"][0])
        for n, row in enumerate(archive_rows(12)[1::2])
    ]
    profile = taught(engine, drafts).profile
    assert copyfuse.shorten(text, max_words=7, profile=profile).text.endswith("house on Tuesday.")


@pytest.mark.parametrize("typed", ["Something else entirely.", "?", "word " * 5000])
def test_a_rewrite_teaches_nothing(engine, typed):
    drafts = [Draft(1, tuple(UNSEEN[1]), kind).write(typed) for kind in DraftKind]
    learned = taught(engine, drafts)
    assert (learned.unusable, learned.profile) == (2, Profile("Desk"))


def test_a_profile_holds_no_word_of_the_copy(engine, session):
    sources = ("The lorry overturned near Zennor.", "It injured three cyclists.")
    features = {name for arc in copyfuse.fuse(sources).graph.arcs for name in arc.features}
    assert "join:participle|verb injure" in features  # the engine's own names do
    typed = Draft(0, sources).write("The lorry overturned near Zennor, injuring three cyclists.")
    drafts = [typed, *list(session.drafts.values())[:7]]
    Shelf().save(profile := taught(engine, drafts).profile)
    assert profile.changes["join:participle"] > 0
    saved = set(re.findall(r"[a-z]{4,}", (Shelf().folder / "Desk.json").read_text().lower()))
    layout = "format copyfuse profile version name desk changes trained lessons mark task fusion"
    own = f"{layout} rivals score tastes chosen true false {' '.join(NAMES)}".lower()
    marks = " ".join(lesson.mark for lesson in profile.lessons)
    assert saved <= set(re.findall(r"[a-z]+", f"{own} {marks}"))
    copy = " ".join(source for draft in drafts for source in draft.sources).lower()
    assert saved.isdisjoint({"injure", *re.findall(r"[a-z]+", copy)})
