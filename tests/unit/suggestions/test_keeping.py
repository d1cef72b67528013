import random
import re

import storm_story
from copyfuse.formats.documents import document_from_text
from copyfuse.session.sentences import unwrapped
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.keeping import Kept, every_mark, marks_in
from copyfuse.suggestions.story_cut import cut_story
from copyfuse.suggestions.suggestion import apply_suggestions
from copyfuse.text.span import Span

STORY = (
    "The Herons beat the Gulls on Friday. The game was played at Harbour Hall.\n\n"
    "Zoe Adler, who joined the club from the Terns two summers ago, scored 22 points in the second "
    "half of a game that the home side had seemed certain to lose after a poor first quarter.\n\n"
    "Tickets for the final cost ten pounds.\n\nKit Ueda added nine rebounds."
)


def test_marks_point_at_the_same_words_however_the_sentence_is_wrapped():
    chance = random.Random(0)
    for _ in range(100):
        story = "".join(w + chance.choice([" ", "  ", "\n", " \n  "]) for w in STORY.split()[:20])
        words = list(re.finditer(r"\S+", story))
        first, last = sorted(chance.choices(words[3:], k=2), key=lambda word: word.start())
        sentence = words[3].start(), words[-1].end()
        source = unwrapped(story[slice(*sentence)])
        kept = [Kept(0, 3, "outside"), Kept(first.start(), last.end(), "inside")]
        [span] = every_mark(marks_in(story, [sentence], [source], kept))
        assert source[span.start : span.end].split() == story[first.start() : last.end()].split()


def test_no_cut_loses_kept_words(engine):
    analyser, document = Analyser(engine), document_from_text(STORY)
    phrases = ["Harbour Hall", "the Terns", "nine rebounds"]
    keep = [Kept(at := STORY.index(words), at + len(words), words) for words in phrases]

    def lost(edits):
        return {words for words in phrases if words not in apply_suggestions(STORY, edits)}

    assert lost(cut_story(analyser, document, 25).suggestions)
    cuts = cut_story(analyser, document, 25, keep=keep).suggestions
    assert cuts
    assert not lost(cuts)


def test_no_suggestion_loses_kept_words(engine):
    analyser, document = Analyser(engine), document_from_text(storm_story.STORY)

    def trims(keep):
        steps = filter(None, analyser.steps(document, keep=keep))
        return [edit for step in steps for edit in step.suggestions if edit.kind == "shortening"]

    first = trims(())[0]
    gone = min(first.choices.cut)
    kept = [Kept(first.start + gone.start, first.start + gone.end, "spare")]
    others = [edit for edit in trims(kept) if edit.ranges == first.ranges]
    assert all(
        first.sources[0][gone.start : gone.end] in w.text for e in others for w in e.wordings
    )

    opening = Span(0, 0, first.sources[0].index(" "))
    same = trims([Kept(first.start, first.start + opening.end, "name")])[0]
    assert (same.text, same.choices.keep) == (first.text, {opening})
