import random
import re

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind, apply_suggestions, rank
from copyfuse.text.wording import Wording


def deletion(story, start, end, score=0.5):
    sources, nothing = (story[start:end],), (Wording(()),)
    return Suggestion(
        SuggestionKind.DELETION, ((start, end),), sources, NO_CHOICES, nothing, "", score
    )


def test_deleting_sentences_leaves_the_rest_in_their_paragraphs():
    generator = random.Random(5)
    for _ in range(300):
        paragraphs = [[f"S{p}x{n}." for n in range(generator.randint(1, 3))] for p in range(4)]
        story = "\n\n".join(map(" ".join, paragraphs))
        gone = [m for m in re.finditer(r"\S+", story) if generator.random() < 0.5]
        left = [[s for s in each if s not in {m[0] for m in gone}] for each in paragraphs]
        expected = "\n\n".join(" ".join(each) for each in left if each)
        assert apply_suggestions(story, [deletion(story, *m.span()) for m in gone]) == expected


def test_dismissing_a_suggestion_lets_its_rival_through():
    best = deletion("One.", 0, 4, 0.9)
    rival = deletion("Uno.", 0, 4, 0.2)
    assert rank([rival, best]) == [best]
    assert rank([rival, best], {best.identity}) == [rival]
