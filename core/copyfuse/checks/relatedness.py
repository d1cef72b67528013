"""How much two neighbouring sentences have to do with each other."""

import numpy as np

from copyfuse.checks.connectives import opening_connective
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.language.likeness import Vectors
from copyfuse.story.reading import BY_GRAMMAR

_LEAST_WORDS = 4
_CLOSE_WORDS = 0.5
_NO_GAIN = -1.0


def closest_words(vectors: Vectors, one: CheckedSentence, other: CheckedSentence) -> float:
    """The mean cosine of the three closest pairs of words, one from each sentence."""
    rows = [[v for w in line.content if (v := vectors(w)) is not None] for line in (one, other)]
    if not all(rows):
        return 0.0
    cosines = np.array(rows[0]) @ np.array(rows[1]).T
    return float(np.sort(cosines.max(axis=0))[-3:].mean())


def is_unrelated(story: Reading, line: CheckedSentence) -> bool:
    """No word or subject is shared with the sentence before, the language model finds `line` no
    likelier for following it, and it leans on nothing. The cheap tests come first."""
    before = story.lines[line.number - 1]
    if min(len(before.content), len(line.content)) < _LEAST_WORDS:
        return False
    if before.content & line.content or line.quoted:
        return False
    if closest_words(story.vectors, before, line) > _CLOSE_WORDS:
        return False
    is_no_likelier = story.surprise.gain(before.text, line.text) < _NO_GAIN
    # A connective only claims a tie.
    claimed = {before.number} if opening_connective(line.sentence) else set()
    return is_no_likelier and story.ties.leans_on(line.number, BY_GRAMMAR) <= claimed
