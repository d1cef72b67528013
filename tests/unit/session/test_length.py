import random
import textwrap

from copyfuse.formats.sessions import story_document
from copyfuse.session import length
from copyfuse.session.length import Target

STORY = "Mill to close\n\nBy A. Writer\n\nThe old mill will close.\n\nWhat next\n\nNobody knows."


def test_the_headline_and_byline_are_no_part_of_the_length_but_a_crosshead_is():
    document = story_document(None, STORY)
    fits = [length.fit(document, Target(words)) for words in (6, 9, 10)]
    assert [fit.verdict for fit in fits] == ["3 words over", "Fits exactly", "1 word short"]
    assert [fit.overset for fit in fits] == [STORY.index("next"), None, None]
    assert fits[0].words_that_fit == 12


def test_lines_are_counted_as_they_would_wrap():
    chance = random.Random(0)
    for _ in range(100):
        width = chance.randint(10, 40)
        paragraphs = [
            " ".join("a" * chance.randint(1, 9) for _ in range(chance.randint(1, 30))) + "."
            for _ in range(3)
        ]
        lines = [line for each in paragraphs for line in textwrap.wrap(each, width)]
        fit = length.fit(story_document(None, text := "\n\n".join(paragraphs)), Target(2, width))
        assert fit.size == len(lines)
        assert text[fit.overset :].split() == " ".join(lines[2:]).split()


def test_a_word_wider_than_the_column_is_broken():
    assert length.fit(story_document(None, "a" * 24 + "."), Target(1, 10)).size == 3
