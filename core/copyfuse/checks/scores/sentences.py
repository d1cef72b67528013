"""Features of one sentence: the language model, names, noun phrases, devices and fluency."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from copyfuse.checks.connectives import opening_connective
from copyfuse.checks.endings import ending_features
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.weights import weigh
from copyfuse.text.sentence import FINITE

Features = Iterator[tuple[str, float]]


def language_model(story: Reading, line: CheckedSentence) -> Features:
    likelihood = story.surprise.likelihood(line.text)
    yield "mean", likelihood.mean
    yield "worst word", likelihood.worst
    yield "worst run", likelihood.worst_run
    yield "per character", likelihood.mean * likelihood.tokens / len(line.text)
    yield "small words", likelihood.small_words
    yield "beginning", likelihood.first
    yield "ending", likelihood.last


def names(story: Reading, line: CheckedSentence) -> Features:
    found = [m for m in story.mentions_in(line) if m.name and m.form == "name" and m.kind != "time"]
    first = [m for m in found if not any(k.probability > 0.5 for k in story.antecedents(m))]
    full = [m for m in found if m.is_a_full_name]
    yield "bare first mention", sum(m not in full and m.head.label == "nsubj" for m in first)
    yield "described first mention", sum(bool(m.nouns) for m in first if m.person)
    yield "full name again", sum(m not in first for m in full if m.person)
    yield "short name again", sum(m not in full and m not in first for m in found)


def noun_phrases(story: Reading, line: CheckedSentence) -> Features:
    found = story.mentions_in(line)
    forms = Counter(mention.form for mention in found)
    for form in ("definite", "indefinite", "bare"):
        yield form, forms[form] / max(1, len(found))
    yield "modifiers", sum(len(mention.modifiers) for mention in found) / max(1, len(found))
    yield "appositives", sum(mention.head.label == "appos" for mention in found)


def cohesive_devices(story: Reading, line: CheckedSentence) -> Features:
    words = line.words
    yield "pronouns", sum(m.is_pronoun for m in story.mentions_in(line)) / len(words)
    yield "demonstratives", sum(w.norm in {"this", "these", "those"} for w in words) / len(words)
    yield "connective", bool(opening_connective(line.sentence))


def fluency(story: Reading, line: CheckedSentence) -> Features:
    words, sentence = line.words, line.sentence
    pairs = [(a.norm, b.norm) for a, b in pairwise(words)]
    odds = weigh(story.weights.endings, ending_features(sentence))
    yield "cut short", 1 / (1 + math.exp(-odds))
    yield "no main verb", sentence.root.pos not in {"VERB", "AUX"}
    yield "no finite verb", not any(word.tag in FINITE for word in words)
    yield "no subject", not sentence.child(sentence.root, "nsubj", "nsubjpass", "expl", "csubj")
    yield "unattached words", sum(word.label == "dep" for word in words) / len(words)
    yield "repeated phrases", (len(pairs) - len(set(pairs))) / len(words)
    yield "overlong", min(2, max(0, len(words) - 35) / 20)
    yield "very short", len(words) < 7
    yield "unpaired quotation", sum(word.norm == '"' for word in sentence.words) % 2


def coh_metrix(story: Reading, line: CheckedSentence) -> Features:
    words = line.words
    yield "word length", sum(min(15, len(word.text)) for word in words) / len(words)
    yield "words before the verb", min(30, line.sentence.root.index) / 10
    yield "words", math.log(min(30, len(words)))
    yield "content words", len(line.content) / len(words)
