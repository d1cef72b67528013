"""Whether a fusion is fit to print unseen. Two long reports often fuse to "A, and B", which says
the news twice, or to a tangle. What reads well is one sentence with details from the others."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, starmap

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import COORDINATING, Merge
from copyfuse.editing.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.result import Result
from copyfuse.engine import Engine
from copyfuse.reports.terms import main_verb, term, terms
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import word_set
from copyfuse.text.wording import Wording, count_words

_MOST_REWORDED = 3
_PROSPECTS = word_set("expect plan negotiate intend hope want seek try consider propose")
_ON_NAMES = {"compound", "amod", "nmod", "appos", "relcl"}
_ON_THE_VERB = {"prep", "npadvmod", "advcl", "agent"}


def could_merge(engine: Engine, sentences: list[Sentence], most_words: int) -> bool:
    """All that can be told without drafting, which takes a second. The cheapest tests are first."""
    first, everything = sentences[0], {found for each in sentences for found in terms(each)}
    adds_nothing = everything <= set(terms(first))
    if adds_nothing or not all(_are_equally_sure(first, other) for other in sentences[1:]):
        return False
    shortest = min(
        count_words(base.text) + max(0, len(everything - set(terms(base))) - _MOST_REWORDED)
        for base in sentences
    )
    if shortest > most_words:
        return False
    planner = planner_for(engine, sentences, ())
    neighbours = pairwise(range(len(sentences)))
    return not planner.disagreements and all(starmap(planner.identities.may_retell, neighbours))


def _are_equally_sure(one: Sentence, other: Sentence) -> bool:
    """A hedge, a denial or a condition of one report must not come to cover the other's words."""

    def doubts(sentence: Sentence) -> set[str]:
        guarded = HEDGES | NEGATIONS | CONDITIONS | _PROSPECTS
        return {w.lemma for w in sentence.words if w.tag == "MD" or {w.norm, w.lemma} & guarded}

    return doubts(one) == doubts(other)


def really_merges(result: Result) -> bool:
    """Whether the sentences' main events became one, and nothing was merely strung on."""
    arcs, sentences = result.best.solution.arcs, result.graph.forest.sentences
    if any(arc.kind is ArcKind.JOIN and arc.label in COORDINATING for arc in arcs):
        return False
    merged = {
        unit.source
        for arc in arcs
        if arc.label == Merge.EVENT and arc.head
        for unit in (arc.head, arc.dependent)
        if main_verb(unit.sentence) in unit.words
    }
    return len(merged) == len(sentences)


def takes_a_side(result: Result) -> bool:
    """Whether it gives a figure, date or fact on which its sources disagree."""
    spoken = result.best.solution.spoken
    return any({clash.one, clash.other} & spoken for clash in result.graph.disagreements)


def only_adds_details(wording: Wording, sentences: list[Sentence]) -> bool:
    """Whether one sentence is there whole and in order, with whole phrases of the others set in."""
    runs = list(_runs(wording, sentences))
    for number, base in enumerate(sentences):
        spoken = [word for source, run in runs if source == number for word in run]
        whole = [word for word in base.words if not word.is_mark]
        if [word for word in spoken if word.pos != "DET"] != [w for w in whole if w.pos != "DET"]:
            continue
        added = [(sentences[source], run) for source, run in runs if source != number]
        new = Counter(found for _, run in added for word in run if (found := term(word)))
        if max(new.values(), default=1) == 1 and new.keys().isdisjoint(terms(base)):
            is_perfect = any(w.lemma == "have" for w in base.children(main_verb(base), "aux"))
            return all(_is_a_detail(sentence, run, is_perfect) for sentence, run in added)
    return False


def _runs(wording: Wording, sentences: list[Sentence]) -> Iterator[tuple[int, list[Word]]]:
    words = [
        (span.source, word)
        for piece in wording.pieces
        if (span := piece.source)
        for word in sentences[span.source].words
        if span.start <= word.start < span.end and not word.is_mark
    ]
    for source, run in groupby(words, key=lambda pair: pair[0]):
        yield source, [word for _, word in run]


def _is_a_detail(sentence: Sentence, run: list[Word], is_perfect: bool) -> bool:
    """A description of a name, a time, place or outcome of the main event, or who says so."""
    verb = main_verb(sentence)
    for top in (w for w in run if sentence.parent(w) not in run or w is sentence.root):
        owner = sentence.parent(top)
        is_whole = set(sentence.phrase(top)) <= set(run)
        describes = top.label in _ON_NAMES and owner.pos == "PROPN"
        qualifies = top.label == "amod" and top.tag == "JJ"
        # "Has died" takes no "on Friday".
        is_time = any(word.entity in {"DATE", "TIME"} for word in sentence.phrase(top))
        is_figure = any(w.entity == "CARDINAL" for w in sentence.children(top, "pobj"))
        places = top.label in _ON_THE_VERB and owner is verb
        places = places and not is_figure and not (is_time and is_perfect)
        attributes = top is sentence.root and top is not verb
        if not (attributes or (is_whole and (describes or qualifies or places))):
            return False
    return True
