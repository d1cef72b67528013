"""Merge arcs between noun phrases: whose words are spoken, and which of the other's come along."""

from collections.abc import Iterator

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.clauses import is_noun, is_pronoun, opening_mark, speaker_of, tense
from copyfuse.graph.labels import Merge
from copyfuse.graph.merges.doubts import is_doubtful
from copyfuse.graph.merges.features import merge_features
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.things import Pair, Things
from copyfuse.graph.model import Arc, Unit, UnitKind
from copyfuse.graph.phrases import is_indefinite
from copyfuse.graph.vocabulary import SUBJECTS
from copyfuse.language import lexicon

_PLAIN_DETERMINERS = {"the", "a", "an", "this", "that", "these", "those", "some"}
_DOUBTFUL_DESCRIPTION = 0.6
_ALIKE = 0.45
_LONGEST_RUN = 4  # units up to and including a noun, past which another will not be read
_AMOUNTS = {"several", "many", "multiple", "some", "few", "numerous"}
_SINGLES_OUT = {"first", "second", "third", "last", "next", "previous", "other", "only", "same"}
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
    if label is Merge.NAMED and not insisted and not _can_stand_in(things, dependent, head):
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
    retold = things.likeness.retells(head.source, dependent.source)
    # What is learned of merges comes from running text, and does not carry over to two reports.
    features = ({} if retold else merge_features(things.likeness, head, dependent)) | {
        "merge:coreference": pair.log_probability,
        "merge:modifiers moved": moved,
        "merge:first mention speaks": speaker is pair.earlier and not retold,
        "merge:needless swap": retold and label is Merge.NAMED and not is_pronoun(head),
        "doubtful": not pair.by_role and is_doubtful(things, pair),
        "merge:by role": pair.by_role,
        "merge:name gives way": silent.kind is UnitKind.NAME
        and len(silent.words) > len(speaker.words),
        f"merge:{label}": not retold,
    }
    adds = ("'s",) if possessive else ()
    yield Arc(ArcKind.MERGE, head, dependent, label, (silent,), adds, (), tuple(excludes), features)


def _can_stand_in(things: Things, noun: Unit, other: Unit) -> bool:
    """A phrase that ends in a clause can take another's place only where nothing follows on."""
    forest = things.forest
    if not is_noun(other):
        return False
    if noun.kind is other.kind is UnitKind.NAME and is_indefinite(forest, noun):
        return False  # "a tired Lee" is Lee at one moment only
    if not things.likeness.retells(noun.source, other.source):
        bare = noun.kind is UnitKind.WORD and not forest.child(noun, "det", "poss", "nummod")
        if bare and forest.child(other, "det"):
            return False  # "all of (these) apps"
    if (
        is_pronoun(other)
        and noun.kind is UnitKind.NAME
        and any(
            unit.head.norm == noun.head.norm
            for unit in forest.units[: other.index]
            if unit.source == other.source
        )
    ):
        return False  # "Lee works too much, says Lee"
    verb = forest.parents.get(other)
    title = forest.child(verb, "attr") if verb and other.label in SUBJECTS else None
    if title and title is not other and things.likeness.says(title, noun):
        return False  # "the game is a game"
    ends_in_clause = any(
        u.label in {"relcl", "acl"} for u in forest.phrase(noun) if u.index > noun.index
    )
    if (
        (forest.child(noun, "conj") and not things.is_plural(other))
        or other.kind is UnitKind.DATE
        or _in_title_case(noun)
    ):
        return False
    return not ends_in_clause or (other.label in SUBJECTS and noun.label in SUBJECTS)


def _in_title_case(unit: Unit) -> bool:
    """A headline's capitals hide which of its words are names."""
    words = [
        word.text for word in unit.sentence.words if word.text.isalpha() and len(word.text) > 3
    ]
    return len(words) > 3 and not any(word.islower() for word in words)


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
    loses_speaker = speaker_of(forest, modifier) and not speaker_of(forest, noun)
    if is_pronoun(noun) or (
        loses_speaker and not things.likeness.retells(modifier.source, noun.source)
    ):
        return False
    if modifier.index < forest.parents[modifier].index:
        return _fits_before(things, modifier, noun)
    if noun.label in {"poss", "compound", "npadvmod"} or forest.child(noun, "conj"):
        return False
    behind = [unit for unit in forest.phrase(noun) if unit.index > noun.index]
    if modifier.label == "prep":
        owner = forest.child(modifier, "pobj")
        known = owner is not None and things.likeness.is_said_in(owner, noun.source)
        crowded = any(unit.head.norm == modifier.head.norm for unit in behind)
        same_noun = noun.head.lemma == forest.parents[modifier].head.lemma
        return (
            not known
            and not crowded
            and same_noun
            and (noun.kind is UnitKind.WORD or modifier.head.norm in {"of", "from"})
        )
    if any(unit.label in {"relcl", "acl"} for unit in behind) or (behind and noun.label == "pobj"):
        return False
    if modifier.label == "appos":
        if things.likeness.terms[modifier] & things.likeness.terms[noun] or any(
            map(is_pronoun, forest.phrase(modifier))
        ):
            return False
        return not forest.child(noun, "appos") and opening_mark(forest, modifier) is not None
    at_an_edge = (
        noun.label in SUBJECTS or forest.phrase(noun)[-1] is forest.whole_sentence(noun.source)[-1]
    )
    facts = things.likeness.facts_in(modifier)
    news = 3 * sum(things.likeness.is_said_in(unit, noun.source) for unit in facts) <= len(facts)
    return (
        modifier.label in {"relcl", "acl"}
        and tense(forest, modifier) != "to"
        and at_an_edge
        and news
    )


def _fits_before(things: Things, modifier: Unit, noun: Unit) -> bool:
    forest, likeness = things.forest, things.likeness
    if (
        modifier.head.norm in _SINGLES_OUT
        or any(u.head.tag in {"JJS", "RBS"} for u in forest.phrase(modifier))
        or (forest.child(modifier, "conj") and not likeness.retells(modifier.source, noun.source))
        or _in_title_case(modifier)
        or any(w.norm == modifier.head.norm for w in noun.sentence.words)
    ):
        return False
    own = [unit for unit in forest.phrase(noun) if unit.index <= noun.index]
    if noun.label == "attr" and any(unit.head.tag == "JJS" for unit in own):
        return False  # "the largest (national) airline" is another claim
    spelled = {term for unit in own for term in likeness.terms[unit]}
    if any(
        spelled & likeness.terms[u] or likeness.is_said_in(u, noun.source)
        for u in forest.phrase(modifier)
    ):
        return False
    if noun.kind is not UnitKind.WORD:
        title = (
            modifier.label in {"compound", "nmod"}
            and lexicon.noun_class(modifier.head.lemma) == "person"
        ) or modifier.text.endswith("-old")
        return title and len(own) == 1 and bool(things.is_person(noun))
    if is_pronoun(modifier) or (modifier.head.norm in _AMOUNTS and forest.child(noun, "nummod")):
        return False
    if modifier.label in {"nummod", "poss"}:
        if any(unit.head.norm in _AMOUNTS for unit in own):
            return False
        return not forest.child(noun, modifier.label, "poss" if modifier.label == "poss" else "det")
    # Two reports' own words for one quality would say it twice: "agricultural farming losses".
    reworded = any(
        unit in likeness.twins
        and not likeness.is_said_in(unit, modifier.source)
        and likeness.cosine(unit, modifier) > _ALIKE
        for unit in own[:-1]
    )
    same_noun = noun.head.lemma == forest.parents[modifier].head.lemma
    fits = modifier.label == "amod" or (
        modifier.label in {"compound", "nmod"} and (same_noun or len(own) <= 2)
    )
    return fits and not reworded and len(own) <= _LONGEST_RUN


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
    if likeness.is_said_in(name, description.source) or (
        description.label in {"attr", "oprd"} and description is head
    ):
        return  # its own sentence has named it already
    if any(u.label in {"poss", "compound"} or forest.child(u, "conj") for u in (head, dependent)):
        return
    if (
        likeness.terms[description] & likeness.terms[name]
        or forest.child(name, "appos")
        or name.label == "appos"
    ):
        return
    if (
        not _can_stand_in(things, description, name)
        or forest.child(description, "appos")
        or forest.child(name, "relcl", "acl")
    ):
        return
    retold = likeness.retells(head.source, dependent.source)
    features = ({} if retold else merge_features(likeness, head, dependent)) | {
        "merge:coreference": pair.log_probability,
        "doubtful": pair.probability < _DOUBTFUL_DESCRIPTION
        or (not retold and bool(forest.child(description, "poss")) and name.head.entity != "PERSON")
        or (not pair.by_role and is_doubtful(things, pair)),
        "merge:by role": pair.by_role,
        "merge:described twice": bool(forest.child(name, "compound", "nmod")),
        f"merge:{Merge.DESCRIBED}": 1,
    }
    yield Arc(ArcKind.MERGE, head, dependent, Merge.DESCRIBED, features=features)
