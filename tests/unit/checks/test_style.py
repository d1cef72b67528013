"""A style sheet's rulings, in the findings and at the engine's joints."""

import random

import pytest

import copyfuse
from copyfuse.checks.finding import Replacement
from copyfuse.checks.quoted import quoted_stretches
from copyfuse.checks.rules import OF_STYLE
from copyfuse.learning.house.profile import Profile
from copyfuse.text.span import Span
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet

STYLE_RULES = {rule.name for rule in OF_STYLE}
BRITISH = StyleSheet("British", "single", "curly", "outside", "no", "per cent")
AMERICAN = StyleSheet("American", "double", "straight", "inside", "yes", "%")
IN_BRITISH = (
    "The centre’s neighbours paid 4 per cent more for gas, water and rent. The mayor called the "
    "rise ‘unfair’, and left. ‘We will fight the “levy” in court,’ she said."
)
IN_AMERICAN = (
    "The center's neighbors paid 4% more for gas, water, and rent. The mayor called the "
    'rise "unfair," and left. "We will fight the \'levy\' in court," she said.'
)


def restyled(checker, text):
    for _ in range(12):
        findings = [f for f in checker.findings(text) if f.rule in STYLE_RULES]
        if not findings:
            return text
        text = findings[-1].fix.applied_to(text)
    pytest.fail(f"The fixes undo each other: {text}")


def test_the_fixes_turn_one_style_into_the_other(styled):
    assert restyled(styled(AMERICAN), IN_BRITISH) == IN_AMERICAN
    assert restyled(styled(BRITISH), IN_AMERICAN) == IN_BRITISH


@pytest.mark.parametrize("text", [IN_BRITISH, IN_AMERICAN])
def test_with_no_sheet_a_consistent_story_passes(styled, text):
    assert restyled(styled(NO_SHEET), text) == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Whilst it rained, shops shut.", "While it rained, shops shut."),
        ("It was an enormous loss.", "It was a huge loss."),
        ("The train left Kiev at noon.", "The train left Kyiv at noon."),
        ("She sent an e-mail.", "She sent an email."),
        ("The Internet went down.", "The internet went down."),
        ("Internet access failed.", "Internet access failed."),
        ("They ate chicken kiev.", "They ate chicken kiev."),
    ],
)
def test_preferred_words(styled, before, after):
    pairs = {"whilst": "while", "enormous": "huge", "Kiev": "Kyiv", "e-mail": "email"}
    sheet = StyleSheet(preferred=(*pairs.items(), ("Internet", "internet")))
    assert restyled(styled(sheet), before) == after


def test_a_ban_gives_its_reason_and_the_desks_own_spellings_pass(styled):
    sheet = StyleSheet("British", banned=(("iconic", "Overused."),), accepted=("recieve", "color"))
    [finding] = styled(sheet).findings("The iconic pier will recieve a new color.")
    assert (finding.message, finding.fix) == ("House style bans “iconic”. Overused.", None)


@pytest.mark.parametrize("seed", range(10))
def test_a_fix_of_punctuation_changes_no_letter(styled, seed):
    chance = random.Random(seed)
    pieces = [
        "“",
        "”",
        "‘",
        "’",
        '"',
        "'",
        ",",
        ".",
        " ",
        " ",
        " ",
        "we",
        " said",
        "s",
        "6",
        "\n\n",
    ]
    text = "".join(chance.choices(pieces, k=30))
    for quoted in quoted_stretches(text, 0, len(text)):
        assert 0 <= quoted.start < quoted.end <= len(text)
    for finding in styled(chance.choice([BRITISH, AMERICAN])).findings(text):
        if finding.rule.startswith("quotation") and isinstance(finding.fix, Replacement):
            fixed = finding.fix.applied_to(text)
            assert fixed != text
            assert [*filter(str.isalnum, fixed)] == [*filter(str.isalnum, text)]


def cutting(engine, text, words, sheet):
    cut = Span(0, text.index(words), text.index(words) + len(words))
    return copyfuse.shorten(
        text, cut=[cut], profile=Profile("Desk", style=sheet), engine=engine
    ).text


@pytest.mark.parametrize("comma", ["", ","])
@pytest.mark.parametrize(("cut", "left"), [("jam", "eggs"), ("eggs", "jam")])
def test_a_list_that_is_cut_takes_the_desks_comma(by_grammar, comma, cut, left):
    text = f"The shop sells bread, milk, eggs{comma} and jam."
    assert cutting(by_grammar, text, cut, AMERICAN) == f"The shop sells bread, milk, and {left}."
    assert cutting(by_grammar, text, cut, BRITISH) == f"The shop sells bread, milk and {left}."


def test_a_list_that_is_not_cut_is_left_alone(by_grammar):
    text = "The small shop sells bread, milk and jam."
    assert cutting(by_grammar, text, "small", AMERICAN) == "The shop sells bread, milk and jam."


def test_a_stop_that_comes_to_a_quotation_goes_on_the_desks_side(by_grammar):
    text = "The mayor called the plan “rash” on Monday."
    assert cutting(by_grammar, text, "on Monday", AMERICAN).endswith("“rash.”")
    assert cutting(by_grammar, text, "on Monday", BRITISH).endswith("“rash”.")


@pytest.mark.parametrize(("sheet", "joint"), [(AMERICAN, ", and"), (BRITISH, " and")])
def test_three_verbs_that_are_joined_take_the_desks_comma(by_grammar, sheet, joint):
    sources = ["Ann Roe sold the farm.", "She paid the bank.", "She moved to Leeds."]
    result = copyfuse.fuse(sources, profile=Profile("Desk", style=sheet), engine=by_grammar)
    listed = f"Ann Roe sold the farm, paid the bank{joint} moved to Leeds."
    assert listed in [version.text for version in result.versions]
