"""Sentences that share nearly all their words are merged only if they tell the same news."""

import re

import pytest

import copyfuse


@pytest.fixture(scope="module")
def fuse(engine):
    def both_ways(template):
        """ "A [big|small] dog." stands for two sentences."""
        pair = [re.sub(r"\[(.*?)\|(.*?)]", rf"\{side}", template) for side in (1, 2)]
        return copyfuse.fuse([re.sub(r" +(?=[ .])", "", text) for text in pair], engine=engine)

    return both_ways


@pytest.mark.parametrize(
    "template",
    [
        "The vet treated the horse [with antibiotics|without antibiotics].",
        "The clinic sees children [under five|over five].",
        "The lake rose [by two|to two] metres overnight.",
        "The mine employs [3 million people|3 people].",
        "Tollan beat Leeds [3-1|1-3] on Saturday.",
        "The library [will open|opened] in September.",
        "The library [may|will] close in June.",
        "The [mayor almost lost|mayor lost] the election.",
        "Ivo Kern [stole|is accused of stealing] the statue in 2010.",
        "Ada [Voss's son won|Voss won] the prize.",
        "[Half of the members backed the plan|The members backed the plan].",
        "[His brother|Her brother] paid the fine on Monday.",
        "The city turned [on the|off the] fountains on Friday.",
        "[Acme paid Birch|Birch paid Acme] $5 million in damages.",
    ],
)
def test_a_difference_in_the_news_is_not_merged_away(fuse, template):
    text = fuse(template).text.lower()
    for side in re.search(r"\[(.*?)\|(.*?)]", template.lower()).groups():
        assert side in text
        text = text.replace(side, "", 1)  # one side may hold the other


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("The port spent [|up to] £2m on a crane.", "The port spent up to £2m on a crane."),
        ("The port spent [£2m|£2 million] on a crane.", "The port spent £2m on a crane."),
        (
            "Tollan held on for a 20-13 win [|on Sunday].",
            "Tollan held on for a 20-13 win on Sunday.",
        ),
        ("[Tollan exports|Exports of Tollan] rose in May.", "Tollan exports rose in May."),
        (
            "Forty people were rescued [on Monday|from the ferry].",
            "Forty people were rescued from the ferry on Monday.",
        ),
    ],
)
def test_the_same_news_is_told_once_and_no_more_boldly(fuse, template, expected):
    assert fuse(template).text == expected


def test_opposite_prepositions_are_a_contradiction(fuse):
    (warning,) = fuse("The senator voted [for|against] the bill on Tuesday.").warnings
    assert "contradict each other, at “for” and “against”" in warning


def test_two_counts_of_one_event_are_not_run_together(fuse):
    for version in fuse("The bank raised rates [twice|once] last year.").versions:
        assert not re.search("once twice|twice once", version.text)
