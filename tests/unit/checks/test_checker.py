import random
import re

import pytest

from copyfuse.checks.checker import accepting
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


@pytest.mark.parametrize(
    "marked",
    [
        "The repairs took the crew three years[ to get right].",
        "The harbour's new timetable was hard[ to get right].",
        "The harbour master said[ on Monday that] the wall would be repaired[ by the end of May].",
        "The port handles[ a total of] 40 ships[ at the present time].",
        "The ferry left the harbour[ shortly after dawn on Tuesday].",
        "The wall[, which was rebuilt with granite from Norway,] held firm in the storm.",
        "The council closed the pier[ in order] to repair the deck.",
    ],
)
def test_a_sound_cut_is_not_worse(checker, marked):
    before, after = re.sub(r"[][]", "", marked), re.sub(r"\[.*?]", "", marked)
    assert checker.compare(LEAD + before, LEAD + after).verdict != "worse"
    assert checker.compare(before, after).verdict != "worse"


@pytest.mark.parametrize(
    "garbled",
    [
        "The owners have asked pay the damage the wall.",
        "The owners been have asked to for pay the damage to the wall.",
    ],
)
def test_garbled_wording_is_worse(checker, garbled):
    sound = "The owners have been asked to pay for the damage to the wall."
    comparison = checker.compare(LEAD + sound, LEAD + garbled)
    assert comparison.verdict == "worse"
    assert "The wording is less natural." in comparison.reasons


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The harbour fee) was waived in May.", "The harbour charge) was waived in May."),
        ("The harbour master resigned and.", "The harbour master quit and."),
        ("Because the tide had covered the harbour wall.", "Because the tide had covered it."),
        ("Boats stayed in the harbour, , and waited.", "Boats stayed in port, , and waited."),
    ],
)
def test_an_old_fault_is_not_new_for_being_reworded(checker, before, after):
    [old], [new] = checker.findings(LEAD + before), checker.findings(LEAD + after)
    assert old.identity != new.identity
    comparison = checker.compare(LEAD + before, LEAD + after)
    assert comparison.added == comparison.removed == ()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The RDA shut the harbour.", "The KPT shut the harbour."),
        ("A (fee rose. Boats left. Crews paid it.", "A fee rose. Boats left. Crews (paid it."),
    ],
)
def test_a_fault_that_takes_the_place_of_another_is_new(checker, before, after):
    comparison = checker.compare(LEAD + before, LEAD + after, ignoring={"incomplete_sentence"})
    assert len(comparison.added) == 1
    assert rules(comparison.added) == rules(comparison.removed)


def test_only_body_text_is_checked(checker):
    source = "# He and the the RDA\n\n- a old van\n\nShe bought a old van.\n"
    document = load_document(source.replace("She", "The farmer").encode(), "story.md")
    [finding] = checker.findings(document.text, document.blocks)
    assert finding.start == document.text.rindex("a old")


def test_headings_and_lists_are_proofread_but_code_is_not(checker):
    source = (
        "# Goverment cuts grant\n\n- It will recieve less\n\n```\nrecieve it\n```\n\nIt rained.\n"
    )
    document = load_document(source.encode(), "story.md")
    findings = checker.findings(document.text, document.blocks)
    assert [finding.fix.text for finding in findings] == ["Government", "receive"]


def test_a_word_of_the_personal_dictionary_passes_in_any_case(checker):
    text = "Goverment aides met the goverment’s critics and will recieve more."
    assert len(checker.findings(text)) == 3
    [left] = checker.findings(text, ignoring=accepting(["GOVERMENT"]))
    assert left.fix.text == "receive"


def test_one_slip_is_one_finding(checker):
    assert rules(checker.findings("The council closed the the pool.")) == ["doubled_word"]
    assert rules(checker.findings("It was a enormus loss.")) == ["wrong_article", "misspelling"]


def test_a_slip_that_is_typed_into_an_edit_makes_it_worse(checker):
    comparison = checker.compare(STORY, STORY.replace("repaired", "repiared"))
    assert (comparison.verdict, rules(comparison.added)) == ("worse", ["misspelling"])


def test_a_quotation_is_no_weak_transition(checker):
    quotation = "“Nobody slept a wink. Trees came down everywhere. Roofs went flying.”"
    assert checker.weakest_transitions(LEAD + quotation) == []
    stray = "Otters eat crabs, frogs and small fish."
    assert [step.start for step in checker.weakest_transitions(LEAD + stray)] == [len(LEAD)]


def test_scores_prefer_order_and_grammar(checker):
    scores = checker.scores(STORY)
    assert scores["coherence"] > checker.scores(f"{QUOTE} {LEAD}{MASTER}")["coherence"]
    garbled = (
        "A storm the closed at on Wick harbour Monday. "
        "The harbour master, Alan Rudd, the inspected to damage the harbour wall. "
        "He said wall the be would by repaired May."
    )
    assert scores["fluency"] > checker.scores(garbled)["fluency"]


@pytest.mark.parametrize("seed", range(25))
def test_any_text_gives_findings_inside_it(checker, seed):
    chance = random.Random(seed)
    pieces = [
        *STORY.split(),
        *['"', "“", "”", "(", ")", ",", ".", "—", "RDA", "But", "😀", "�"],
        *["‘", "’", "'", "%", "4", "31 June", "color", "centre", "recieve", "there", "\ud83d"],
        "\n",
        "\n\n",
        "\r\n",
    ]
    before, text = (" ".join(chance.choices(pieces, k=chance.randrange(25))) for _ in range(2))
    for finding in (*checker.findings(text), *checker.added_findings(before, text)):
        assert 0 <= finding.start < finding.end <= len(text)
        if isinstance(finding.fix, Replacement):
            assert finding.fix.applied_to(text) != text
