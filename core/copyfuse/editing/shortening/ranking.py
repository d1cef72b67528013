"""Order shortened wordings by their tree's score and by how hard their joints jolt a reader."""

from collections.abc import Sequence
from itertools import pairwise

from copyfuse.editing.scoring.cut_scores import Listener, surprisal_at
from copyfuse.editing.wording.passage import sentence_by_sentence
from copyfuse.editing.wording.write import Draft
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import Piece, Wording
from copyfuse.weights import Weights

# The language model is the slowest step, so it hears only drafts that could still win.
_MOST_HEARD = 4
_WITHIN_REACH = 0.8
_USUAL_SURPRISAL = 3.0  # in nats


def rank_cuts(
    drafts: Sequence[Draft],
    sentences: Sequence[Sentence],
    weights: Weights,
    listener: Listener | None,
) -> list[Draft]:
    scores = {
        draft: draft.solution.score + weights.score({"cut wording:moved": bool(draft.option)})
        for draft in drafts
    }
    ordered = sorted(drafts, key=lambda draft: -scores[draft])
    heard = [d for d in ordered[:_MOST_HEARD] if scores[d] >= scores[ordered[0]] - _WITHIN_REACH]
    if listener is None or len(heard) < 2:
        return ordered
    parts = {draft: sentence_by_sentence(draft.wording) for draft in heard}
    listener.log_probabilities([part.text for own in parts.values() for part in own.values()])
    usual = {draft.solution: draft for draft in heard if not draft.option}
    for draft in heard:
        # Two orders of the same words can be compared outright.
        plain = usual.get(draft.solution, draft)
        ours, theirs = (
            sum(listener.log_probabilities([part.text for part in parts[one].values()]))
            for one in (draft, plain)
        )
        jolts = sum(jolt(part, sentences[n], listener) for n, part in parts[plain].items())
        features = {"cut wording:jolt": jolts, "cut wording:better order": ours - theirs}
        scores[draft] += weights.score(features)
    return sorted(heard, key=lambda draft: -scores[draft]) + ordered[len(heard) :]


def jolt(wording: Wording, source: Sentence, listener: Listener) -> float:
    """How much more the word after each joint surprises than it did in the source, in nats.

    A whole sentence's probability would favour whichever cut left the dullest words.
    """
    now, before = surprisal_at(listener, wording.text), surprisal_at(listener, source.text)
    total = 0.0
    for (_, _, left), (start, _, right) in pairwise(wording.placed()):
        if not _were_neighbours(left, right, source):
            usual = before.get(right.source.start, 0.0) if right.source else 0.0
            total += max(0.0, now.get(start, 0.0) - max(usual, _USUAL_SURPRISAL))
    return total


def _were_neighbours(left: Piece, right: Piece, source: Sentence) -> bool:
    if not left.source or not right.source or right.source < left.source:
        return False
    return not source.text[left.source.end : right.source.start].strip()
