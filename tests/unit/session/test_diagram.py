"""What the graph shows of the engine's plans, whichever of them the models put first."""

from dataclasses import replace

import pytest

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.formats.dot import diagram_as_dot
from copyfuse.session import edits
from copyfuse.session.diagram import ArcState, worth_offering
from copyfuse.store.session_file import SessionFile
from drafting import EMAILS, FERRY, FIRES, contents, drafted, solve


@pytest.mark.parametrize("story", [FERRY, FIRES])
def test_a_link_in_use_stands_for_the_wording_on_show(engine, story):
    session = drafted(story)
    solve(engine, session)
    for number in range(len(session.drafts[1].options)):
        session.apply(edits.revise(session.drafts[1].pick(number)))
        in_use = [link for link in solve(engine, session).links if link.state is ArcState.CHOSEN]
        assert {link.plan.text for link in in_use} == {session.drafts[1].text}


def test_phrases_are_folded_with_their_punctuation_and_open_one_at_a_time(by_grammar):
    diagram = solve(by_grammar, drafted(EMAILS))
    assert " ".join(chip.text for chip in diagram.chips) == EMAILS
    assert len(diagram.chips) < len(diagram.words) / 3
    chip = max(diagram.chips, key=lambda chip: len(chip.words))
    opened = diagram.opening([chip.unit.span])
    assert len(opened.chips) == len(diagram.chips) + len(chip.words) - 1
    assert len(opened.branches) == len(opened.chips)
    assert chip.text.split()[0] + " " in diagram_as_dot(diagram)


def test_a_join_is_labelled_with_words_that_it_would_write(engine):
    links = solve(engine, drafted(FERRY)).links
    joins = [link for link in links if link.target.kind is ArcKind.JOIN]
    assert all(link.label.strip("…") in link.plan.text for link in joins)
    assert "…noon; it carried…" in [link.label for link in joins]


def test_the_details_of_poor_plans_are_not_offered(engine):
    links = solve(engine, drafted(FIRES)).links
    graft = next(link for link in links if link.target.kind is ArcKind.GRAFT)
    good = replace(graft, state=ArcState.CANDIDATE, score=99.0)
    assert worth_offering([good, *links])[0] is good
    for poor in (replace(good, score=-99.0), replace(good, can_be_pinned=False)):
        assert poor not in worth_offering([poor, *links])
    details = [link for link in worth_offering(links) if link.target.kind is not ArcKind.JOIN]
    assert len({link.plan for link in details}) == len(details) <= 3


def test_a_pinned_graft_is_drawn_saved_and_obeyed_after_reopening(engine, tmp_path):
    session = drafted(FIRES)
    graft = next(link for link in solve(engine, session).links if link.target.kind is ArcKind.GRAFT)
    draft = session.drafts[1]
    session.apply(edits.revise(replace(draft, choices=draft.choices.pin(graft.target))))
    assert f"● {graft.label}" in diagram_as_dot(solve(engine, session))
    SessionFile.create(tmp_path / "fire.copyfuse", session.snapshot()).close()
    file, reopened = SessionFile.open(tmp_path / "fire.copyfuse")
    file.close()
    assert contents(reopened) == contents(session)
    reopened.apply(edits.revise(replace(reopened.drafts[1], outcome=None)))
    assert solve(engine, reopened).parts[graft.target].state is ArcState.PINNED
    assert graft.target in reopened.drafts[1].option.arcs
