from pathlib import Path

import pytest

from copyfuse.checks.finding import FuseSentences, Replacement
from copyfuse.checks.rules import RULES


def found(checker, rule, text):
    return [finding for finding in checker.findings(text) if finding.rule == rule]


def examples(kind):
    return [(r.name, r.style, text) for r in RULES for text in getattr(r, kind)]


@pytest.mark.parametrize(("rule", "sheet", "text"), examples("flags"))
def test_rule_flags_its_example_and_its_fix_clears_it(styled, rule, sheet, text):
    checker = styled(sheet)
    first, *_ = found(checker, rule, text)
    assert text[first.start : first.end].strip()
    if isinstance(first.fix, Replacement):
        assert not found(checker, rule, first.fix.applied_to(text))


@pytest.mark.parametrize(("rule", "sheet", "text"), examples("passes"))
def test_rule_passes_its_example(styled, rule, sheet, text):
    assert not found(styled(sheet), rule, text)


@pytest.mark.parametrize(("rule", "sheet", "text"), examples("hints"))
def test_a_faint_fault_is_reported_only_if_an_edit_brings_it(styled, rule, sheet, text):
    assert not found(styled(sheet), rule, text)
    assert rule in [finding.rule for finding in styled(sheet).added_findings("It rained.", text)]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("However, the bridge is shut.", "The bridge is shut."),
        ("Tenants will recieve a letter.", "Tenants will receive a letter."),
        ("The mayor’s aide didnt reply.", "The mayor’s aide didn’t reply."),
        ("The council could of saved the pool.", "The council could have saved the pool."),
        ("Officials says the road is open.", "Officials say the road is open."),
        ("I bought a old van.", "I bought an old van."),
        ("It rained. OSLO (AP) — Roads shut.", "It rained. Roads shut."),
        (
            "Nobody died. It rained.\n\nNobody died. Roads shut.",
            "Nobody died. It rained.\n\nRoads shut.",
        ),
        (
            "Ann Roe, the mayor, spoke. Ann Roe, the mayor, then left.",
            "Ann Roe, the mayor, spoke. Roe then left.",
        ),
    ],
)
def test_fixes(checker, text, fixed):
    assert checker.findings(text)[0].fix.applied_to(text) == fixed


PLAIN = (Path(__file__).parent / "plain_sentences.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("text", PLAIN)
def test_a_short_plain_sentence_is_sound(checker, text):
    # With no story before it, "The firm" does leave the reader asking which.
    assert checker.findings(text, ignoring={"unknown_definite"}) == []


def test_a_repeat_offers_its_fusion(checker):
    pair = "A fire destroyed a paper mill in Kent.", "The Kent paper mill was destroyed by fire."
    text = " ".join(pair)
    fix = found(checker, "repeated_information", text)[0].fix
    assert isinstance(fix, FuseSentences)
    assert (text[slice(*fix.first)], text[slice(*fix.second)]) == pair


def test_every_rule_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [rule.name for rule in RULES if f"{rule.title} | `{rule.name}`" not in page] == []
