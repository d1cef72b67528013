"""The features of a cut: informativeness of words, fidelity of the tree, fluency of the path."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from copyfuse.editing.graph.bonds import complements, safeguards
from copyfuse.editing.graph.bonds.narrowing import narrows
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.clauses import attribution, is_content, is_noun, is_verb, tense
from copyfuse.editing.graph.model import Forest, Graph, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    holds_figure,
    is_definite,
    is_set_off,
    touches_its_head,
)
from copyfuse.editing.graph.roles import Role, role
from copyfuse.editing.graph.vocabulary import FILLERS, NEGATIONS
from copyfuse.editing.scoring.topic import Topic
from copyfuse.language import lexicon
from copyfuse.text.wording import count_words
from copyfuse.weights import Features, Weights

_MOST_SURPRISE = 12.0  # in nats; beyond this a word is merely unknown to the model
_MOST_LAYERS = 3
_STEERING = (
    "cut word:on the focus",
    "cut word:important in the story",
    "cut word:repeats the story",
)
_CLASSIFYING = ("al", "ic", "ary", "ar", "ian")  # "medical" and "nuclear" do not merely describe


@dataclass(frozen=True, eq=False)
class Reading:
    """All that is known of a graph's words before any is cut."""

    graph: Graph
    choices: Choices
    topic: Topic
    # How surprised the language model is by the start of each unit, in nats.
    surprisal: Mapping[Unit, float] = field(default_factory=dict)

    @property
    def forest(self) -> Forest:
        return self.graph.forest

    @cached_property
    def bound(self) -> frozenset[Unit]:
        return safeguards.bound_units(self.forest)

    @cached_property
    def roles(self) -> dict[Unit, Role]:
        """The role of each phrase that may be cut."""
        return {u: role(self.forest, u) for u in self.forest.parents if u not in self.bound}

    @cached_property
    def speakers(self) -> frozenset[Unit]:
        """The units that tell who said a thing, and where and when, but not what."""
        found: set[Unit] = set()
        for unit in self.forest.units:
            if said := attribution(self.forest, unit):
                frame = set(self.forest.phrase(said.cue))
                if said.cue is unit:
                    claims = (said.claim, *self.forest.children(unit, "conj", "ccomp"))
                    frame -= {u for claim in claims for u in self.forest.phrase(claim)}
                found |= frame
        return frozenset(found)

    def is_central(self, unit: Unit) -> bool:
        """Whether the unit is part of the bare news, which no cut can take from the sentence."""
        line = (unit, *self.forest.ancestors(unit))
        return unit not in self.speakers and not any(holder in self.roles for holder in line)

    def expectedness(self, unit: Unit) -> float:
        """The chance that the language model gave the unit, 0 without a model."""
        return math.exp(-self.surprisal.get(unit, math.inf))

    def steering(self, unit: Unit, weights: Weights) -> float:
        """The part of a word's worth that comes from the focus and the story."""
        found = self.words[unit]
        return weights.score({name: found.get(name, 0.0) for name in _STEERING})

    @cached_property
    def words(self) -> dict[Unit, Features]:
        return {unit: _word(self, unit) for unit in self.forest.units}

    @cached_property
    def ties(self) -> dict[Unit, Features]:
        """What holds each phrase to its head: the price of cutting it, beyond that of its words."""
        return {unit: _tie(self, unit) for unit in self.roles}


def _word(reading: Reading, unit: Unit) -> Features:
    forest, topic = reading.forest, reading.topic
    sentence = forest.whole_sentence(unit.source)
    holders = [u for u in (unit, *forest.ancestors(unit)) if u in reading.roles]
    surprise = min(reading.surprisal.get(unit, 0.0), _MOST_SURPRISE) / _MOST_SURPRISE
    each_word = {
        "word": 1.0,
        "word:late": (unit.index - sentence[0].index) / len(sentence),
        "word:layers": min(len(holders), _MOST_LAYERS),
        "word:about the speaker": unit in reading.speakers,
        "word:repeats the story": max(map(topic.redundancy, holders), default=0.0),
        **{f"word:in {reading.roles[holder]}": 1.0 for holder in holders},
    }
    size = count_words(unit.text)
    features = {name: value * size for name, value in each_word.items()} | {
        f"word:{unit.kind}": 1.0,
        f"word:{unit.head.pos}": 1.0,
        "word:content": is_content(unit),
        "word:surprise": surprise * is_content(unit),
        "word:negation": unit.label == "neg" or unit.head.norm in NEGATIONS,
        "word:filler": unit.head.norm in FILLERS and len(unit.words) == 1,
        "word:on the focus": topic.relevance(unit),
        "word:important in the story": topic.importance(unit),
    }
    return cut_features(features)


def _tie(reading: Reading, unit: Unit) -> Features:
    forest, head, kind = reading.forest, reading.forest.parents[unit], reading.roles[unit]
    features: dict[str, float] = {
        "tie": 1.0,
        f"tie:{kind}": 1.0,
        "tie:narrows the claim": narrows(forest, unit),
        "tie:filler": unit.head.norm in FILLERS and len(forest.phrase(unit)) == 1,
        "tie:in the main clause": reading.is_central(head),
    }
    if follows_its_head(forest, unit) and not is_set_off(forest, unit):
        close = touches_its_head(forest, unit) and kind not in {Role.TIME, Role.ADVERB, Role.JOINER}
        expected = reading.expectedness(forest.phrase(unit)[0])
        features["tie:expected"] = expected * (kind not in {Role.TIME, Role.JOINER, Role.ITEM})
        if is_verb(head):
            bare = not forest.child(head, "dobj", "attr", "acomp", "xcomp", "ccomp", "oprd")
            features["tie:leaves a verb bare"] = close and bare and unit.label != "conj"
            features["tie:size of a change"] = (
                head.head.lemma in complements.CHANGING and holds_figure(forest, unit)
            )
        elif is_noun(head) and close and unit.label != "conj":
            leader = forest.parents[head] if head.label == "conj" else head
            the = any(u.head.norm == "the" for u in forest.children(leader, "det"))
            plain = not forest.child(head, "amod", "compound", "poss", "nummod")
            common = head.kind is UnitKind.WORD
            features["tie:explains a definite noun"] = (
                the and plain and common and kind is not Role.PLACE
            )
            features["tie:says of what"] = (
                kind is Role.OF and head.head.lemma in complements.RELATIONAL
            )
            features["tie:says which one"] = (
                kind is Role.DEFINING and common and (the or (plain and head.head.tag == "NNS"))
            )
            features["tie:completes an action noun"] = common and _is_abstract(head)
            features["tie:all that an apposition says"] = head.label in {"appos", "attr"} and plain
    elif unit.index == head.index - 1 and kind in {Role.COMPOUND, Role.ADJECTIVE, Role.NATIONALITY}:
        features["tie:set phrase"] = math.sqrt(reading.expectedness(head))
        features["tie:all that a noun says"] = head.label in {"attr", "appos"} or (
            not is_definite(forest, head) and _is_abstract(head)
        )
        doer = head.head.lemma.endswith(("er", "or")) and kind is Role.COMPOUND  # "toy maker"
        features["tie:says of what"] = doer
        features["tie:says what kind"] = unit.head.lemma.endswith(_CLASSIFYING)
    framing = kind in {Role.OPENING, Role.PLACE, Role.TIME} and unit.label == "prep"
    features["tie:frames a trend"] = framing and _states_a_trend(forest, unit)
    return cut_features(features)


def _is_abstract(noun: Unit) -> bool:
    return lexicon.noun_class(noun.head.lemma) in {"event", "thing"} and noun.head.lemma.endswith(
        ("ion", "ment", "ance", "ence", "ity", "ing", "ness", "ship", "al", "ure", "cy", "th")
    )


def _states_a_trend(forest: Forest, unit: Unit) -> bool:
    """ "Prices have doubled (since 1980) (in Peru)" means little without its frame."""
    head = forest.parents[unit]
    said = attribution(forest, head)
    verb = said.claim if said else head
    spans = unit.head.norm in {"in", "since", "over", "across", "between", "among"}
    general = unit.index < verb.index and tense(forest, verb) == "present"
    return spans and is_verb(verb) and (general or verb.head.lemma in complements.CHANGING)


def cut_features(features: Mapping[str, float]) -> Features:
    """Under the names that their weights have, and without those that are zero."""
    return {f"cut {name}": float(value) for name, value in features.items() if value}
