import random

import pytest

from copyfuse.checks.finding import Replacement
from copyfuse.formats.documents import load_document

LEAD = "A storm closed the harbour at Wick on Monday. "
MASTER = "The harbour master, Alan Rudd, inspected the damage to the harbour wall. "
QUOTE = "He said the wall would be repaired by May."
STORY = LEAD + MASTER + QUOTE


def rules(findings):
    return [finding.rule for finding in findings]


def test_cutting_a_first_mention_strands_the_pronoun(checker):
    assert checker.findings(STORY) == []
    comparison = checker.compare(STORY, LEAD + QUOTE)
    assert rules(comparison.added) == ["missing_antecedent"]
    assert comparison.verdict == "worse"
    assert comparison.reasons[0] == "Adds a finding: Pronoun points nowhere."
    assert [(LEAD + QUOTE)[t.start : t.end] for t in comparison.weak_transitions] == [QUOTE]
    assert checker.compare(LEAD + QUOTE, STORY).verdict == "better"


def test_a_cut_that_hands_a_pronoun_to_someone_else(checker):
    first = "Mayor David Cole opened the pool. "
    cut = "Builder Peter Hain later found a crack. "
    last = "He said the pool was unsafe."
    [finding] = checker.added_findings(first + cut + last, first + last)
    assert finding.rule == "misleading_pronoun"
    assert "Peter Hain" in finding.message and "David Cole" in finding.message


def test_a_cut_that_strands_a_connective(checker):
    last = "However, the harbour stayed busy."
    before = LEAD + "Fishermen had expected to lose trade. " + last
    assert rules(checker.added_findings(before, LEAD + last)) == ["misleading_connective"]


def test_a_plain_fusion_is_not_worse(checker):
    fused = LEAD + MASTER.removesuffix(". ") + " and said the wall would be repaired by May."
    assert checker.compare(STORY, fused).verdict != "worse"
    assert checker.compare(STORY, STORY).verdict == "same"


def test_a_finding_keeps_its_identity_through_edits_and_can_be_ignored(checker):
    before, after = "The RDA met. It cut grants.", LEAD + "The RDA met and cut grants."
    [old], [new] = checker.findings(before), checker.findings(after)
    assert old.identity == new.identity and "RDA" not in old.identity
    assert checker.added_findings(before, after) == []
    assert checker.findings(after, ignoring={old.identity}) == []
    assert checker.findings(after, ignoring={old.rule}) == []


def test_only_body_text_is_checked(checker):
    source = "# He and the the RDA\n\n- a old van\n\nShe bought a old van.\n"
    document = load_document(source.replace("She", "The farmer").encode(), "story.md")
    [finding] = checker.findings(document.text, document.blocks)
    assert finding.start == document.text.rindex("a old")


def test_scores_prefer_order_and_grammar(checker):
    scores = checker.scores(STORY)
    assert scores["coherence"] > checker.scores(f"{QUOTE} {LEAD}{MASTER}")["coherence"]
    assert scores["fluency"] > checker.scores("A storm the closed at on Wick harbour.")["fluency"]


@pytest.mark.parametrize("seed", range(25))
def test_any_text_gives_findings_inside_it(checker, seed):
    chance = random.Random(seed)
    pieces = [
        *STORY.split(),
        *['"', "“", "”", "(", ")", ",", ".", "—", "RDA", "But", "😀", "�"],
        "\n",
        "\n\n",
        "\r\n",
    ]
    before, text = (" ".join(chance.choices(pieces, k=chance.randrange(25))) for _ in range(2))
    for finding in (*checker.findings(text), *checker.added_findings(before, text)):
        assert 0 <= finding.start < finding.end <= len(text)
        if isinstance(finding.fix, Replacement):
            assert finding.fix.applied_to(text) != text
