"""Merge arcs between noun phrases: whose words are spoken, and which of the other's come along."""

from collections.abc import Iterator

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.clauses import is_pronoun, speaker_of
from copyfuse.graph.labels import Merge
from copyfuse.graph.merges.features import merge_features
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.things import Pair, Things
from copyfuse.graph.model import Arc, Unit, UnitKind
from copyfuse.language import lexicon

_PLAIN_DETERMINERS = {"the", "a", "an", "this", "that", "these", "those", "some"}
_BARE_PEOPLE = {"man", "woman", "person", "people", "pair", "couple"}


def noun_merges(things: Things, pinned: set[frozenset[Unit]]) -> Iterator[Arc]:
    for ends, pair in things.pairs.items():
        for head, dependent in ((pair.earlier, pair.later), (pair.later, pair.earlier)):
            arcs = [
                *_one_speaks(things, pair, head, dependent, Merge.SAME, insisted=False),
                *_one_speaks(things, pair, head, dependent, Merge.NAMED, insisted=False),
                *_both_speak(things, pair, head, dependent),
            ]
            if not arcs and ends in pinned:
                label = Merge.SAME if head is pair.earlier else Merge.NAMED
                arcs += _one_speaks(things, pair, head, dependent, label, insisted=True)
            yield from arcs


def _one_speaks(
    things: Things, pair: Pair, head: Unit, dependent: Unit, label: Merge, *, insisted: bool
) -> Iterator[Arc]:
    forest = things.forest
    speaker, silent = (head, dependent) if label is Merge.SAME else (dependent, head)
    if not insisted and not _speaks_for(things, speaker, silent, pair):
        return
    if label is Merge.NAMED and (
        is_pronoun(speaker) or forest.child(head, "case") or dependent.label in {"poss", "compound"}
    ):
        return
    excludes, moved = [], 0
    for child in forest.children(silent):
        if is_repeated(things.likeness, child, speaker.source) or not _can_move(
            things, child, speaker
        ):
            if (
                child.label == "det"
                and child.head.norm not in _PLAIN_DETERMINERS
                and not forest.child(speaker, "det")
            ):
                return
            excludes.append(child)
            continue
        moved += 1
        if child.label == "poss":
            excludes += forest.children(speaker, "det")
    possessive = label is Merge.NAMED and head.head.tag == "PRP$"
    if possessive and forest.phrase(dependent)[-1] is not dependent:
        return
    features = merge_features(things.likeness, head, dependent) | {
        "merge:coreference": pair.log_odds,
        "merge:modifiers moved": moved,
        "merge:first mention speaks": speaker is pair.earlier,
        "merge:name gives way": silent.kind is UnitKind.NAME
        and len(silent.words) > len(speaker.words),
        f"merge:{label}": 1,
    }
    adds = ("'s",) if possessive else ()
    yield Arc(ArcKind.MERGE, head, dependent, label, (silent,), adds, (), tuple(excludes), features)


def _speaks_for(things: Things, speaker: Unit, silent: Unit, pair: Pair) -> bool:
    """Whether nothing is lost when `speaker` is said in place of `silent`."""
    forest, likeness = things.forest, things.likeness
    if is_pronoun(silent):
        return True
    if is_pronoun(speaker):
        return False
    if any(
        likeness.says(u, silent) for u in (speaker, *forest.children(speaker, "appos", "compound"))
    ):
        return True
    if silent.kind is not UnitKind.WORD:
        return False
    if lexicon.is_a(speaker.head.lemma, silent.head.lemma, "NOUN"):
        return True
    # "The company" only points back, but "the surgeon" tells the reader something.
    points_back = (
        silent is pair.later
        and things.mentions.get(silent)
        and things.mentions[silent].form == "definite"
    )
    if things.is_person(silent):
        return silent.head.lemma in _BARE_PEOPLE or (
            speaker.kind is UnitKind.WORD and not points_back
        )
    return bool(points_back) or speaker.kind is UnitKind.WORD


def _can_move(things: Things, modifier: Unit, noun: Unit) -> bool:
    """Whether a modifier of the silent twin reads well, and truly, on the spoken one."""
    forest = things.forest
    if is_pronoun(noun) or (
        speaker_of(forest, modifier)
        and not speaker_of(forest, noun)
        and not things.likeness.retells(modifier.source, noun.source)
    ):
        return False
    named = noun.kind is not UnitKind.WORD
    if modifier.index < forest.parents[modifier].index:
        if named:
            titled = forest.child(noun, "compound", "nmod", "amod", "det", "poss")
            return (
                modifier.label in {"compound", "nmod"}
                and not titled
                and bool(things.is_person(noun))
            )
        if modifier.label in {"nummod", "poss"}:
            return not forest.child(
                noun, modifier.label, "poss" if modifier.label == "poss" else "det"
            )
        return modifier.label in {"amod", "compound", "nmod"} and not any(
            things.likeness.is_said_in(u, noun.source) for u in forest.phrase(modifier)
        )
    if noun.label in {"poss", "compound"} or forest.child(noun, "conj"):
        return False
    if modifier.label == "prep":
        same = any(p.head.norm == modifier.head.norm for p in forest.children(noun, "prep"))
        return not same and (not named or modifier.head.norm in {"of", "from", "in"})
    ends_in_clause = any(
        u.label in {"relcl", "acl"} for u in forest.phrase(noun) if u.index > noun.index
    )
    if modifier.label == "appos":
        return not ends_in_clause and not forest.child(noun, "appos")
    return modifier.label in {"relcl", "acl"} and not ends_in_clause


def _both_speak(things: Things, pair: Pair, head: Unit, dependent: Unit) -> Iterator[Arc]:
    """ "The 19-year-old" adds a fact to the name it stands for, so it is kept beside it."""
    forest, likeness = things.forest, things.likeness
    names = [unit for unit in (head, dependent) if unit.kind is UnitKind.NAME]
    if len(names) != 1 or is_pronoun(head) or is_pronoun(dependent):
        return
    name = names[0]
    description = dependent if name is head else head
    news = [
        u
        for u in forest.phrase(description)
        if u in likeness.twins and not likeness.is_said_in(u, name.source)
    ]
    if not news or (news == [description] and _speaks_for(things, name, description, pair)):
        return
    if any(u.label in {"poss", "compound"} or forest.child(u, "conj") for u in (head, dependent)):
        return
    if forest.child(description, "appos") or forest.child(name, "relcl", "acl"):
        return
    features = merge_features(likeness, head, dependent) | {
        "merge:coreference": pair.log_odds,
        "merge:described twice": bool(forest.child(name, "appos", "compound", "nmod")),
        f"merge:{Merge.DESCRIBED}": 1,
    }
    yield Arc(ArcKind.MERGE, head, dependent, Merge.DESCRIBED, features=features)
