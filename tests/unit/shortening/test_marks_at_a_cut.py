"""The commas, dashes and capitals where words have gone. The bars are round what is cut."""

import pytest

import copyfuse
from copyfuse.text.span import Span

CUTS = [
    (
        "But that is some way off: |for now|, no firm will care.",
        "But that is some way off: no firm will care.",
    ),
    ("Staff — |mostly nurses| — who struck were paid.", "Staff who struck were paid."),
    (
        "They hired Ada Voss — |a pilot from Hull| — whose licence had lapsed.",
        "They hired Ada Voss, whose licence had lapsed.",
    ),
    (
        "Ada Voss, |one of the last pilots|, the woman who saved the ferry, has died.",
        "Ada Voss, the woman who saved the ferry, has died.",
    ),
    (
        "The ship was near Aden when, |at about nine in the morning|, she saw five boats.",
        "The ship was near Aden when she saw five boats.",
    ),
    ("She was unable, |of course|, to take notes.", "She was unable to take notes."),
    ("|At one time|, Lee said, crews were pouring water.", "Lee said crews were pouring water."),
    (
        "Lee, who was in Ohio |for a meeting of the National Sheriffs' Assn|., returned home.",
        "Lee, who was in Ohio, returned home.",
    ),
    ("He sat still, unable, |of course|, to move.", "He sat still, unable to move."),
    ("They left early, |as usual|, to catch a bus.", "They left early to catch a bus."),
    (
        "They run daily and, |despite the rain|, none of them complains.",
        "They run daily and none of them complains.",
    ),
    (
        "Schools, boats, |converted| containers and tents house the refugees.",
        "Schools, boats, containers and tents house the refugees.",
    ),
    ("The farm keeps cows, sheep, |goats, pigs and hens|.", "The farm keeps cows and sheep."),
    (
        "They took him to meet |the mayor|, Ana Ruiz, who called the police.",
        "They took him to meet Ana Ruiz, who called the police.",
    ),
    ("|The party leader|, Tom Lee, told the paper nothing.", "Tom Lee told the paper nothing."),
    (
        "LEEDS – The mayor urged them to meet unions – |above all the nurses| – and end the row.",
        "LEEDS – The mayor urged them to meet unions and end the row.",
    ),
    ("She argued |that| they had lied.", "She argued they had lied."),
    ("Police found a car |that was| stolen in Leeds.", "Police found a car stolen in Leeds."),
    ("She bought an |extremely| cheap flat.", "She bought a cheap flat."),
    (
        "Despite warnings that the plan was costly |and “quite mad,”| members backed it.",
        "Despite warnings that the plan was costly, members backed it.",
    ),
    (
        "After trying to have the case dropped – |a move that failed| – the firm paid up.",
        "After trying to have the case dropped, the firm paid up.",
    ),
]


@pytest.mark.parametrize(("marked", "left"), CUTS)
def test_the_joint_is_mended(by_grammar, marked, left):
    before, cut, after = marked.split("|")
    span = Span(0, len(before), len(before + cut))
    assert copyfuse.shorten(before + cut + after, cut=[span], engine=by_grammar).text == left
