import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copyfuse.text.splitting import sentence_texts

# A bar marks each boundary.
PROSE = [
    "The mayor resigned. |She gave no reason. |Why? |Nobody knows!",
    "Dr. Okafor met Luis Vega Sr. and Gen. Park at 6 p.m. on Friday.",
    "The U.S. Senate and the U.N. Security Council met at 6 p.m. Monday.",
    "It is banned in the U.S. |The President wants that changed.",
    "Polls close at 6 p.m. |Counting starts at 9 a.m. EST. |At 11 p.m. Vega will speak.",
    "J. K. Adeyemi and George W. A. Stone back plan B. |They expect to win.",
    "She joined Acme Inc. |It paid $3.5m. |Acme Corp. Chairman Lee left No. 10 on Jan. 5.",
    "She said no. |Ten left. |It was 30°C. |Rain fell in 2019. |2020 was dry.",
    "“We lost. It hurts. We will be back,” the coach said. |“Next year.” |He left.",
    'He said: "We lost. It hurts." |Fans agreed.',
    "‘The players’ bus is late. We don’t know why,’ she said. |It came at noon.",
    "The '90s were hard. |The players' pay fell. |The owners' pay rose.",
    "“Why now?” she asked. |“Who knows?” Ann Vega replied. |“Go!” |Vega went.",
    "“We lost. |It hurts. |This speech runs on.",
    "It rose (by 3 pct. See the table) on Friday. |(It fell later.) |Few noticed.",
    "The toll was 41.¹² |It rose.³,⁴ |Nobody knows why.",
    "He waited... and waited… |Then he left. |iPhones were banned.[3] |See example.com.",
    "会议结束了。|大家回家了。",
    "Он ушёл. |Она осталась.",
]
LAYOUTS = [
    "Council backs new bridge\n|Members voted on Monday to build it, after a year of argument.",
    "BRIDGE APPROVED\r\n|By Ann Vega\r\n|The council voted on Monday to build it, after a year.",
    "No full stop here\n\n|and none here\n \u00a0\n|or here\r\r|or here\u2029|the end",
    "The mayor met\nJohn Okafor on Monday at the town hall, where both of them spoke.",
    "Officials spoke to\nReuters on Monday at the town hall, where both of them spoke.",
    "They want:\n|- Lower fares\n|- More buses\n|• Later trains",
    "1. Lower fares.\n|2. More buses.",
    "Dr.\u00a0Okafor left at 6\u00a0p.m.\u00a0Monday.\u00a0|She came back.",
    "“We lost. |It hurts.\n\n|“We will be back. Count on it,” he said.",
]


@pytest.mark.parametrize("marked", PROSE + LAYOUTS)
def test_boundaries(marked):
    assert sentence_texts(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n  ", "\u2028"])
@pytest.mark.parametrize("width", [24, 40, 57, 72])
def test_wrapping_moves_no_boundary(line_end, width):
    for marked in PROSE:
        wrapped = line_end.join(textwrap.wrap(marked.replace("|", ""), width))
        found = [" ".join(sentence.split()) for sentence in sentence_texts(wrapped)]
        assert found == [part.strip() for part in marked.split("|")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("Aa Z.!?…\"“”'’()\n\r\u00a0-1。😀", max_size=40))
def test_sentences_are_in_order_trimmed_and_lose_nothing(text):
    found = sentence_texts(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
