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

PAIRS = profiles_of_people(12)
UNSEEN = [
    ["The bridge carries 9,000 cars a day.", "It needs urgent repairs."],
    ["Nina Holt leads the union.", "She wants a ballot."],
    ["Tom Reyes farms 400 acres.", "He fears another drought."],
    ["The museum holds two million objects.", "It charges no entry fee."],
    ["The company employs 300 people.", "It makes bicycle parts."],
]


@pytest.fixture(scope="module")
def drafts():
    """Each accepted with "who"."""
    rows = archive_rows(7)[::2]
    return [Draft(n, tuple(r["sources"]), accepted=r["references"][0]) for n, r in enumerate(rows)]


def taught(engine, drafts, profile=Profile("Desk")):  # noqa: B008 (it is frozen)
    return learn(profile, study(edits_in(drafts), engine))


@pytest.mark.parametrize(
    ("name", "described"), [("who over and", "“who” or “which”"), ("and over who", "“and” with")]
)
def test_a_steady_taste_is_learned_and_no_wording_changes(engine, name, described):
    """The two tastes are opposites, so at most one can be the shipped weights' own."""
    taste = TASTES[name]
    session = edit_story(engine, PAIRS, taste)
    before = contents(session)
    styled = teach(Shelf(), "Desk", session, engine)
    assert contents(session) == before
    assert sum(taste.likes(copyfuse.fuse(pair, engine=styled).best) for pair in UNSEEN) >= 4
    assert described in preferences(Shelf().load("Desk"))[0]


def test_an_edit_counts_once_whichever_profile_is_in_use(engine, drafts):
    drafts = drafts[:6]
    first = taught(engine, drafts[:4])
    styled = replace(engine, weights=first.profile.weights(engine.weights))
    again = taught(styled, drafts[:4], first.profile)
    assert (first.new, again.new, again.known, again.profile) == (4, 0, 4, first.profile)
    more = taught(styled, drafts, first.profile)
    assert (more.new, more.profile) == (2, taught(engine, drafts).profile)


def test_second_thoughts_replace_the_first(engine, drafts):
    draft = drafts[0]
    with_and = " ".join(draft.sources).replace(". She ", " and ")
    liked = taught(engine, [draft]).profile
    undone = taught(engine, [replace(draft, accepted=with_and)], liked)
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
    joins = [
        k for k in copyfuse.fuse(UNSEEN[1], engine=engine).graph.arcs_by_key if k.kind == "join"
    ]
    relative = next(key for key in joins if key.label == "relative")
    pinning, forbidding = Choices().pin(relative), Choices(forbids=frozenset(joins) - {relative})
    session.apply(edits.revise(replace(draft, choices=pinning if gesture == "pin" else forbidding)))
    solve(engine, session)
    assert taught(engine, session.drafts.values()).profile.changes["join:relative"] > 0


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


def test_a_profile_holds_no_word_of_the_copy(engine, drafts):
    sources = ("The lorry overturned near Zennor.", "It injured three cyclists.")
    typed = Draft(0, sources).write("The lorry overturned near Zennor, injuring three cyclists.")
    drafts = [typed, *drafts]
    Shelf().save(profile := taught(engine, drafts).profile)
    assert profile.changes
    saved = set(re.findall(r"[a-z]{4,}", (Shelf().folder / "Desk.json").read_text().lower()))
    layout = "format copyfuse profile version name desk changes trained lessons mark task fusion"
    own = f"{layout} rivals score tastes chosen true false {' '.join(NAMES)}".lower()
    marks = " ".join(lesson.mark for lesson in profile.lessons)
    assert saved <= set(re.findall(r"[a-z]+", f"{own} {marks}"))
    copy = " ".join(source for draft in drafts for source in draft.sources).lower()
    assert saved.isdisjoint({"injure", *re.findall(r"[a-z]+", copy)})
