"""A sentence that tells a fact again: drop it, or fold what is new in it into the first telling."""

import re
from collections.abc import Sequence

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKind
from copyfuse.editing.graph.labels import COORDINATING, Merge
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.graph.vocabulary import HEDGES, NEGATIONS
from copyfuse.editing.result import Version
from copyfuse.engine import Engine
from copyfuse.language.novelty import chance_of_saying
from copyfuse.suggestions.outline import Line, stems
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import Wording, count_words

REACH = 60  # sentences: a reader has forgotten what was said further back

_LEAST_SHARED = 3
_SHARE = 0.5  # of the later sentence's facts
_LONGEST_SOURCE, _LONGEST_RESULT = 50, 35
_NO_REFRAIN = 8  # words: a shorter sentence may be said again for effect, or of something else
_ENTAILED, _STILL_SAID = 0.7, 0.4  # of a sentence that goes, and one that the guards let fold
_SPEECH = re.compile(r"[\"“”«»?]|(?:^|\s)['‘]")
_AGAIN = {"again", "another", "second", "later", "then", "also"}


def retold(line: Line, earlier: Sequence[Line]) -> Line | None:
    """The one of `earlier` that `line` most nearly repeats, judged without parsing."""
    facts = stems(line.text)
    needed = max(_LEAST_SHARED, _SHARE * len(facts))
    alike = [o for o in earlier if len(facts & stems(o.text)) >= needed and _is_plain(o)]
    if not alike or not _is_plain(line):
        return None
    return max(alike, key=lambda other: len(facts & stems(other.text)))


def _is_plain(line: Line) -> bool:
    fits = line.words <= _LONGEST_SOURCE and len(line.text) < 600
    return fits and not line.is_speech and not _SPEECH.search(line.text)


def resolve_repeat(engine: Engine, earlier: Sentence, later: Sentence) -> Suggestion | None:
    """The suggestion has no place in a story yet."""
    (doubts, speakers), (new_doubts, new_speakers) = _stance(earlier), _stance(later)
    if new_doubts - doubts or speakers != new_speakers or _tells_of_another(earlier, later):
        return None
    dropped = _dropped(engine, earlier, later)
    return dropped or (_folded(engine, earlier, later) if doubts == new_doubts else None)


def _stance(sentence: Sentence) -> tuple[set[str], set[str]]:
    """Its hedges and negations, and its speakers. A second speaker's agreement is news."""
    forest = build_forest([sentence])
    said = (clauses.attribution(forest, unit) for unit in forest.units)
    words = {word.norm for word in sentence.words}
    return words & (HEDGES | NEGATIONS), {each.speaker.head.lemma for each in said if each}


def _tells_of_another(earlier: Sentence, later: Sentence) -> bool:
    """The same words may be said of a second event, or of whoever "he" has come to mean."""
    again = ({w.norm for w in later.words} - {w.norm for w in earlier.words}) & _AGAIN
    return bool(again) or any(w.tag == "PRP" and w.head == later.root.index for w in later.words)


def _dropped(engine: Engine, earlier: Sentence, later: Sentence) -> Suggestion | None:
    new = stems(later.text) - stems(earlier.text)
    hard_facts = (w for w in later.words if w.pos in {"PROPN", "NUM"} or w.entity == "DATE")
    if len(new) > 1 or any(stems(word.text) & new for word in hard_facts):
        return None
    verbatim = earlier.text == later.text
    if not verbatim and chance_of_saying(engine.critic, earlier.text, later.text) < _ENTAILED:
        return None
    return Suggestion(
        SuggestionKind.DELETION,
        (),
        (later.text,),
        NO_CHOICES,
        (Wording(()),),
        f"Cut the whole sentence. The story has said it already: “{_opening(earlier)}”",
        0.95 if verbatim else 0.85,
        confident=verbatim and count_words(later.text) >= _NO_REFRAIN,
    )


def _folded(engine: Engine, earlier: Sentence, later: Sentence) -> Suggestion | None:
    sentences, sources = (earlier, later), (earlier.text, later.text)
    most = min(_LONGEST_RESULT, sum(map(count_words, sources)) - _LEAST_SHARED - 1)
    choices = NO_CHOICES
    versions = fuse_sentences(engine, sentences, choices).versions
    if not versions or not _only_folds(versions[0]) or count_words(versions[0].text) > most:
        return None
    text = versions[0].text
    claims = [(text, earlier.text), (text, later.text)]
    if any(chance_of_saying(engine.critic, *claim) < _STILL_SAID for claim in claims):
        return None
    others = [v for v in versions[1:] if _only_folds(v) and count_words(v.text) <= most]
    return Suggestion(
        SuggestionKind.REPEAT,
        (),
        sources,
        choices,
        tuple(version.wording for version in (versions[0], *others[:2])),
        "These two sentences tell the same fact. One can carry the details of both.",
        0.8,
    )


def _only_folds(version: Version) -> bool:
    """Whether the two events became one, with no doubt raised and nothing strung on."""
    arcs = version.solution.arcs
    is_strung_on = any(arc.kind is ArcKind.JOIN and arc.label in COORDINATING for arc in arcs)
    return any(arc.label == Merge.EVENT for arc in arcs) and not (is_strung_on or version.warnings)


def _opening(sentence: Sentence) -> str:
    words = sentence.text.split()
    return " ".join(words[:8]) + "…" * (len(words) > 8)
