"""Whether two sentences are worth fusing, and whether a fusion of them is fit to print unseen."""

from collections.abc import Sequence

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.editing.graph.clauses import is_content
from copyfuse.editing.graph.labels import STOPS
from copyfuse.editing.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.result import Result, Version
from copyfuse.engine import Engine
from copyfuse.language.novelty import chance_of_saying
from copyfuse.models.critic import Critic
from copyfuse.reports.comparison import compare
from copyfuse.reports.excerpts import Excerpt
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words

_PRINTABLE = 45  # words
_LONGEST_SOURCE = 48
_SHORTEST_COMMON = 5
_VERSIONS_READ = 3
_SAID = 0.5
_MOST_DETAILS, _MOSTLY_SHARED = 7, 0.35  # of the words of news in the sentence that gives way
_RESPELT = 2  # words of news
_SAME_EVENT = 0.6
_WORDS_FOR_A_DETAIL = 1.7  # with the small words that come with each word of news
# The chance of each fault up to which a fusion is printed. Nobody asked for it, and a report's own
# sentence is always at hand.
_UNPRINTABLE, _FALSE = 0.28, 0.07


def first_impression(one: Excerpt, other: Excerpt) -> float:
    """As `promise`, from their words alone."""
    is_a_copy = len(one.terms ^ other.terms) <= _RESPELT < len(one.terms) / 4
    if is_a_copy or denies_and_hedges(one.sentence) != denies_and_hedges(other.sentence):
        return 0.0
    return _prospect(one, other, len(one.terms - other.terms), len(other.terms - one.terms), 0.6)


def promise(critic: Critic, one: Excerpt, other: Excerpt) -> float:
    """How likely fusing is to be worth the second that it takes; 0 if it plainly is not."""
    read = compare(critic, one.sentence, other.sentence)
    if read.overlap < _SAME_EVENT or not (read.one.new and read.other.new):
        return 0.0
    return _prospect(one, other, len(read.one.new), len(read.other.new), 1.0)


def _prospect(one: Excerpt, other: Excerpt, ours: int, theirs: int, trust: float) -> float:
    """Best where one has a few details to give, and shares the rest with a frame that has room."""
    prospects = [0.0]
    for frame, donor, details in ((one, other, theirs), (other, one, ours)):
        length = count_words(frame.sentence.text) + _WORDS_FOR_A_DETAIL * details * trust
        if details and length <= _PRINTABLE and count_words(donor.sentence.text) <= _LONGEST_SOURCE:
            shared = 1 - details / max(details, len(donor.terms))
            if details * trust <= _MOST_DETAILS and shared >= _MOSTLY_SHARED * trust:
                prospects.append(shared * (1 - length / (2 * _PRINTABLE)))
    return max(prospects)


def denies_and_hedges(sentence: Sentence) -> tuple[bool, bool]:
    """A denial or a hedge of one report must not come to cover the other's words, or be lost."""
    words = {form for word in sentence.words for form in (word.norm, word.lemma)}
    is_unsure = bool(words & (CONDITIONS | {"may", "might", "could"})) or any(
        word.norm in HEDGES
        and word.pos == "ADV"
        and word.label == "advmod"
        and sentence.parent(word).pos in {"VERB", "AUX"}
        for word in sentence.words
    )
    return bool(words & NEGATIONS), is_unsure


def merged_version(engine: Engine, sentences: Sequence[Sentence]) -> Version | None:
    """The best that draws on every source, says their news once, and has the critic's trust."""
    if planner_for(engine, sentences, ()).disagreements:
        return None  # known without drafting
    result = fuse_sentences(engine, sentences, versions=_VERSIONS_READ)
    return next((version for version in result.versions if _is_printable(result, version)), None)


def common_version(engine: Engine, sentences: Sequence[Sentence]) -> Version | None:
    """One of the sentences, cut down to what every one of them says."""
    if max(count_words(sentence.text) for sentence in sentences) > _LONGEST_SOURCE:
        return None
    result = fuse_sentences(engine, sentences, Choices(mode=Mode.COMMON), versions=1)
    if not result.versions or not _SHORTEST_COMMON <= count_words(result.text) <= _PRINTABLE:
        return None
    spoken = result.best.solution.spoken
    takes_a_side = any({clash.one, clash.other} & spoken for clash in result.graph.disagreements)
    heard = {unit.source for unit in spoken}
    is_common = all(
        heard == {source} or chance_of_saying(engine.critic, sentence.text, result.text) >= _SAID
        for source, sentence in enumerate(sentences)
    )
    return result.best if is_common and not takes_a_side else None


def _is_printable(result: Result, version: Version) -> bool:
    solution, sentences = version.solution, result.graph.forest.sentences
    spoken = {unit.source for unit in solution.spoken}
    return (
        count_words(version.text) <= _PRINTABLE
        and len(spoken) == len(sentences)
        and not _is_spliced(version.text, sentences)
        and all(
            not plan.is_splice
            and any(map(is_content, plan.retold))
            and plan.risks
            and plan.risks.unprintable <= _UNPRINTABLE
            and plan.risks.false <= _FALSE
            for plan in solution.plans
        )
    )


def _is_spliced(text: str, sentences: Sequence[Sentence]) -> bool:
    return any(text.count(stop) > sum(s.text.count(stop) for s in sentences) for stop in STOPS)
