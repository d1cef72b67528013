"""A sentence that stops before it has said its piece."""

from collections.abc import Iterator
from functools import lru_cache

from copyfuse.checks.endings import ending_features
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.checks.surprise import Surprise
from copyfuse.checks.weights import QualityWeights, weigh
from copyfuse.language import lexicon
from copyfuse.text.boundary_words import LEADING_ABBREVIATIONS
from copyfuse.text.sentence import AUXILIARIES, FINITE, Sentence

_NEVER_LAST = {"the", "a", "an", "and", "or", "but", "nor", "because", "although", "whereas", "if"}
_NEVER_LAST |= {"whose", "their", "its", "our", "your", "my", "than", "whether", "unless", "every"}
_NEVER_LAST |= {"Mr", "Mrs", "Ms"}
_SUBORDINATE = {"because", "although", "whereas", "unless", "while", "if", "when", "after", "since"}

# Log-odds of a cut, from the parse alone and with the surprise of the full stop added.
_DOUBTFUL, _CERTAIN = -1.0, 6.0
_WITH_SURPRISE = 5.0
_LIKELY_STOP, _NEEDS_AN_OBJECT = -2.5, -5.5
# Few published sentences are short, so the full stop of any short one comes as a surprise.
_SHORT = 12
_AFTER_A_NOUN, _AFTER_A_VERB = -9.0, -7.0
_CLAUSES = {"advcl", "ccomp", "relcl", "acl", "csubj", "pcomp", "mark", "dep"}
_LONGEST_FRAGMENT = 12  # in a longer sentence, the tagger has more likely missed the verb


@check(
    "Incomplete sentence",
    flags=[
        "The mayor resigned and.",
        "The council said on Monday that it would.",
        "The council has agreed to give.",
        "The chart shows a very steep.",
        "The new owners of the mill have.",
        "The mill is a.",
        "The award went to Mr.",
        "“We will be back,”.",
        "Because the river had burst its banks.",
        "The owners of the three largest mills in the valley.",
        "The jury retired on Monday. The judge told them to consider the",
    ],
    passes=[
        "The mayor resigned and left.",
        "That is the plan she voted for.",
        "The tenants have refused to pay.",
        "The table shows the increase.",
        "Why not?",
        "Ann Roe, the mayor, then left.",
        "She chose plan A.",
        "“Not a chance,” he said.",
    ],
)
def incomplete_sentence(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        if not (words := line.words):
            continue
        about = " ".join(word.norm for word in words[-3:])
        ending = line.place_of(words[-3:][0], words[-1])
        if is_cut_short(line.sentence, story.weights, story.surprise):
            message = f"The sentence breaks off after “{words[-1].text}”. Finish it or cut it."
            yield Fault(ending, message, about, is_faint=_often_ends_a_sentence(line))
        elif _lacks_main_clause(line):
            yield Fault(line.place, "This has no main clause. Finish it or join it on.", about)
        elif _lacks_stop(line):
            yield Fault(ending, "The sentence has no full stop. Is the end missing?", about)


@lru_cache(maxsize=5000)
def is_cut_short(sentence: Sentence, weights: QualityWeights, surprise: Surprise) -> bool:
    """The parse decides clear cases. The language model is slow, so it hears only the doubtful."""
    words = sentence.bare_words
    if sentence.text.endswith((",”.", ',".')):  # the comma led on to a speaker
        return bool(words)
    if not words or sentence.text[words[-1].end :].strip() not in {"", ".", ",", ",.", ";"}:
        return False
    # The tokeniser takes "a." for an abbreviation, and keeps its full stop.
    if words[-1].text.removesuffix(".") in _NEVER_LAST:
        return True
    if len(words) < 3 or not sentence.text.endswith(".") or words[-1].text == "A":
        return False
    odds = weigh(weights.endings, ending_features(sentence))
    if odds < _DOUBTFUL:
        return False
    last = words[-1]
    if last.tag == "VBD" and last.label in {"ROOT", "conj"} and last.pos == "VERB":
        # "The council met." is whole, though few published sentences end so.
        return surprise.likelihood(sentence.text).last < _NEEDS_AN_OBJECT
    if (least := _least_stop_of_a_plain_clause(sentence)) is not None:
        return surprise.likelihood(sentence.text).last < least
    if odds > _CERTAIN:
        return True
    stop = surprise.likelihood(sentence.text).last
    return stop < _LIKELY_STOP and odds - stop > _WITH_SURPRISE


def _often_ends_a_sentence(line: CheckedSentence) -> bool:
    """A name, a figure, or the verb of a speaker who follows their claim."""
    last = line.words[-1]
    follows_its_claim = last.pos == "VERB" and line.sentence.child(last, "ccomp") is not None
    is_a_title = last.text.removesuffix(".") in LEADING_ABBREVIATIONS
    return (last.pos in {"PROPN", "NUM"} and not is_a_title) or follows_its_claim


def _least_stop_of_a_plain_clause(sentence: Sentence) -> float | None:
    """For one short clause that parses as whole, how unlikely its full stop may be."""
    words, root = sentence.bare_words, sentence.root
    last = words[-1]
    if len(words) > _SHORT or any(word.label in _CLAUSES for word in words):
        return None
    tensed = (root, sentence.child(root, *AUXILIARIES))
    if not sentence.child(root, "nsubj", "nsubjpass", "expl") or not any(
        word and word.tag in FINITE for word in tensed
    ):
        return None
    if last.pos == "NOUN" and len(last.text) > 1:
        # In "a steep." the tagger takes the adjective for the missing noun.
        return _AFTER_A_VERB if lexicon.knows(last.norm, "ADJ") else _AFTER_A_NOUN
    is_full_verb = last.pos == "VERB" and last.lemma not in {"be", "have"}
    return _AFTER_A_VERB if is_full_verb or (last.label == "dobj" and last.tag == "JJR") else None


def _lacks_main_clause(line: CheckedSentence) -> bool:
    sentence, words = line.sentence, line.words
    root = sentence.root
    is_short = 5 <= len(words) <= _LONGEST_FRAGMENT
    if not is_short or line.is_quoted(root) or not line.text.endswith("."):
        return False
    opener = sentence.child(root, "mark")
    if opener and opener.index == 0 and opener.norm in _SUBORDINATE:
        return "," not in line.text
    if any(mark in line.text for mark in ":;–—"):
        return False
    # A verb is often tagged as a noun or a participle, so any word that might be one will do.
    return not any(w.tag in FINITE or (w is root and w.pos in {"VERB", "AUX"}) for w in words)


def _lacks_stop(line: CheckedSentence) -> bool:
    words = line.words
    closed = (
        line.text.rstrip("\"'”’»)]*").endswith((*".!?…:;—–", "\u3002")) or line.text[-1] in '"”)]'
    )
    linked = "://" in words[-1].text or "@" in words[-1].text or words[-1].norm.startswith("www.")
    return not closed and not linked and any(word.tag in FINITE for word in words)
