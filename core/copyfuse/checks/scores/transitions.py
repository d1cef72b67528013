"""Features of the step into a sentence: continuity, similarity, co-occurrence and the grids."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from copyfuse.checks.connectives import WITHIN_SENTENCES, opening_connective
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.relatedness import closest_words
from copyfuse.checks.scores.sentences import Features
from copyfuse.checks.weights import QualityWeights
from copyfuse.text.sentence import Word

Vector = NDArray[np.float32]

_GRID_ROLES = {"nsubj": "S", "nsubjpass": "S", "dobj": "O", "dative": "O", "attr": "O"}


def opening(story: Reading, line: CheckedSentence) -> Features:
    """Whether the first sentence can stand first."""
    found = story.mentions_in(line)
    subject = next((m for m in found if m.head.label.startswith("nsubj")), None)
    yield "opens on a pronoun", any(m.is_pronoun and not story.antecedents(m) for m in found)
    yield "opens on a connective", bool(opening_connective(line.sentence))
    yield "opens in a quotation", 0 in line.quoted
    yield "opens on a definite", bool(subject and subject.form == "definite")
    yield "opens on an indefinite", bool(subject and subject.form == "indefinite")
    yield "opens on a short name", bool(subject and subject.name and len(subject.name.words) == 1)
    yield "opening length", math.log(min(30, len(line.words)))
    later = story.lines[1:6]
    taken_up = sum(bool(line.content & other.content) for other in later)
    yield "opening is taken up", taken_up / len(later) if later else 1


def continuity(story: Reading, line: CheckedSentence) -> Features:
    before = story.lines[line.number - 1]
    old, new = before.content, line.content
    links = [link for mention in story.mentions_in(line) for link in story.antecedents(mention)]
    shared = max((k.probability for k in links if k.earlier.source == before.number), default=0)
    yield "shares a referent", shared
    yield "shares a word", bool(old & new)
    yield "cosine", min(0.4, len(old & new) / math.sqrt(max(1, len(old) * len(new))))
    recent = story.lines[max(0, line.number - 4) : line.number]
    given = new & {word for each in recent for word in each.content}
    yield "given words", min(0.5, len(given) / max(1, len(new)))
    yield "retells", max(max(0, len(r.content & new) / max(3, len(new)) - 0.4) for r in recent)
    yield "cut adrift", not given and shared < 0.3
    yield "same start", [w.norm for w in before.words[:2]] == [w.norm for w in line.words[:2]]
    yield "same tense", _is_past(before) == _is_past(line)
    yield "quotation goes on", bool(before.quoted) == bool(line.quoted)
    for mention in story.mentions_in(line):
        links = story.antecedents(mention)
        best = links[0].probability if links else 0.0
        if mention.is_pronoun and not mention.quoted:
            yield "loose pronoun", 1 - best
        if mention.head.label.startswith("nsubj") and mention.head.head == line.sentence.root.index:
            yield f"new {mention.form} subject", 1 - best
        if mention.name and links and best > 0.2 and (known := links[0].earlier.name):
            yield "short name came first", len(known.words) < len(mention.name.words)


def _is_past(line: CheckedSentence) -> bool:
    root = line.sentence.root
    return (line.sentence.child(root, "aux", "auxpass") or root).tag == "VBD"


def similarity(story: Reading, line: CheckedSentence) -> Features:
    before = story.lines[line.number - 1]
    one, other = (_topic(story.weights, each.content) for each in (before, line))
    yield "LSA", min(0.7, float(one @ other)) if one.size and other.size else 0.0
    yield "closest words", closest_words(story.vectors, before, line)


@lru_cache(maxsize=5000)
def _topic(weights: QualityWeights, words: frozenset[str]) -> Vector:
    known = [
        bytes.fromhex(weights.topics[word]) for word in sorted(words) if word in weights.topics
    ]
    if not known:
        return np.zeros(0, dtype=np.float32)
    total: Vector = np.sum([np.frombuffer(row, np.int8) for row in known], axis=0, dtype=np.float32)
    return total / (np.linalg.norm(total) or 1)


def co_occurrence(story: Reading, line: CheckedSentence) -> Features:
    before = story.lines[line.number - 1].content
    expected = {w for word in before for w in story.weights.followers.get(word, "").split()}
    yield "expected words", len(expected & line.content) / max(1, len(line.content))


def entity_grid(story: Reading, line: CheckedSentence) -> Features:
    """Barzilay and Lapata's transitions between subject, object, other (X) and absent (-)."""
    old, new = _roles(story, story.lines[line.number - 1]), _roles(story, line)
    steps = Counter(old.get(thing, "-") + new.get(thing, "-") for thing in old | new)
    for step, count in steps.items():
        yield step, count / steps.total()


def _roles(story: Reading, line: CheckedSentence) -> dict[str, str]:
    roles: dict[str, str] = {}
    for mention in story.mentions_in(line):
        role = _GRID_ROLES.get(mention.head.label, "X")
        if mention.is_pronoun:
            likely = (k.earlier for k in story.antecedents(mention) if k.probability > 0.5)
            mention = next((m for m in likely if not m.is_pronoun), mention)
        thing = mention.head.lemma
        roles[thing] = min(role, roles.get(thing, "X"), key="SOX".index)
    return roles


def discourse_grid(story: Reading, line: CheckedSentence) -> Features:
    """How each term's part in discourse relations changes from one sentence to the next."""
    old, new = (_relations(story, each) for each in (story.lines[line.number - 1], line))
    terms = len(old.keys() | new.keys())
    for term in old.keys() & new.keys():
        for step in {f"{a} to {b}" for a in old[term] for b in new[term]}:
            yield step, 1 / terms


def _relations(story: Reading, line: CheckedSentence) -> dict[str, set[str]]:
    """Each term's cell. A sentence is argument 2 of the relation that opens it and argument 1 of
    the one that opens the next; a connective inside it divides it into two arguments."""
    following = story.lines[line.number + 1 : line.number + 2]
    ties = [
        (opening_connective(each.sentence), n)
        for n, each in zip("21", (line, *following), strict=False)
    ]
    whole = {f"{tie.sense} {argument}" for tie, argument in ties if tie}
    cells = {term: set(whole) for term in line.content}
    for sense, clause in _inner_relations(line):
        second = {word.lemma for word in line.sentence.phrase(clause)}
        for term, cell in cells.items():
            cell.add(f"{sense} {2 if term in second else 1}")
    return {term: cell or {"none"} for term, cell in cells.items()}


def _inner_relations(line: CheckedSentence) -> Iterator[tuple[str, Word]]:
    sentence = line.sentence
    for clause in sentence.children(sentence.root, "advcl", "conj"):
        marks = sentence.children(clause, "mark", "advmod")
        if clause.label == "conj":
            marks = sentence.children(sentence.root, "cc")
        if senses := [WITHIN_SENTENCES[m.norm] for m in marks if m.norm in WITHIN_SENTENCES]:
            yield senses[0], clause
