"""The ways in which English joins two sentences. All that might be grammatical are proposed.

Each gives only an order of units and joints. What it would claim is read off its parse, as for the
drafter's sentences, and the critic decides whether it is any good.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.labels import STOPS
from copyfuse.editing.graph.model import Forest, Ordering, Unit, UnitKind
from copyfuse.editing.proposals.grafts import by_grafting, repeats
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.openings import Opening, droppable_copula, read_opening
from copyfuse.editing.proposals.tiling import marks_before, without_needless_joints
from copyfuse.language import lexicon
from copyfuse.language.speakers import NEUTRAL_SAYING
from copyfuse.text.sentence import SUBJECTS

Items = Sequence[Unit | str]

_WORTH_PROPOSING = 0.25
_MOST_ANTECEDENTS = 2
_ARGUMENTS = {*SUBJECTS, "dobj", "pobj", "poss", "attr", "appos"}
_WHOLE_EVENTS = {"this", "that"}


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Two sentences, and their mentions of one thing."""

    identities: Identities
    first: Opening
    second: Opening
    earlier: Unit
    later: Unit

    @property
    def forest(self) -> Forest:
        return self.identities.forest

    @property
    def share_a_subject(self) -> bool:
        return self.earlier is self.first.subject and self.later is self.second.subject

    @property
    def who(self) -> str:
        personal = self.later.head.norm in {"he", "she", "him", "her", "his"}
        is_person = personal or self.identities.is_a_person(self.earlier)
        return "who" if is_person and self.later.head.norm != "it" else "which"

    def rest(self, opening: Opening, mention: Unit, *silent: Unit) -> list[Unit]:
        """The sentence without its mention of the thing."""
        gone = {*self.forest.phrase(mention), *silent}
        if opening is self.second:
            gone.update(opening.connective)
        return [unit for unit in self.forest.phrase(opening.top) if unit not in gone]


def safe_join(forest: Forest, first: int, second: int, *, runs_on: bool) -> Ordering:
    """The join that claims nothing, and so is always on offer."""
    one, other = forest.whole_sentence(first), forest.whole_sentence(second)
    if runs_on or clauses.is_question(one[0]):
        return Ordering((*one, *other))
    opening = read_opening(forest, forest.tops[second])
    if one[0].sentence.words[-1].norm == "!":
        return Ordering((*one, "—", *other))
    has_conjunction = opening.connective and not opening.opens_with_an_adverb
    is_simple = opening.is_one_clause and not clauses.speaker_of(forest, one[-1])
    return Ordering(
        (*one, "," if has_conjunction and is_simple and not opening.said else ";", *other)
    )


def by_grammar(
    identities: Identities, host: int, guest: int, pinned: Set[frozenset[Unit]]
) -> Iterator[Ordering]:
    forest = identities.forest
    first, second = (read_opening(forest, forest.tops[source]) for source in (host, guest))
    found = list(_whole_sentences(forest, first, second)) if guest == host + 1 else []
    for later in identities.nouns:
        if later.source != guest or later.label not in _ARGUMENTS:
            continue
        likely = [n for n in identities.antecedents(later, _WORTH_PROPOSING) if n.source == host]
        asked = [n for n in forest.whole_sentence(host) if frozenset((n, later)) in pinned]
        for earlier in dict.fromkeys((*asked, *likely[:_MOST_ANTECEDENTS])):
            pair = SentencePair(identities, first, second, earlier, later)
            built = (ordering for build in _ON_A_SHARED_THING for ordering in build(pair))
            found += (_with_its_asides(pair, ordering) for ordering in built)
    if identities.may_retell(host, guest):
        again = repeats(identities, guest, host)
        found = [
            *by_grafting(identities, host, guest),
            *(_without(o, again) for o in found),
            *found,
        ]
    return map(without_needless_joints, found)


def _with_its_asides(pair: SentencePair, ordering: Ordering) -> Ordering:
    """When "Lee, 45," falls silent, the age moves to the mention that is spoken."""
    forest, items = pair.forest, list(ordering.items)
    for silent, spoken in ((pair.later, pair.earlier), (pair.earlier, pair.later)):
        asides = forest.children(silent, "appos", "relcl", "acl")
        words = [u for aside in asides for u in forest.phrase(aside) if u not in items]
        last = forest.phrase(spoken)[-1]
        if words and silent not in items and last in items:
            at = items.index(last) + 1
            goes_on = at < len(items) and items[at] != ","
            items[at:at] = [",", *words, *"," * goes_on]
    return Ordering(tuple(items), ordering.inflected)


def _without(ordering: Ordering, units: Set[Unit]) -> Ordering:
    items: list[Unit | str] = []
    for item, following in zip(ordering.items, [*ordering.items[1:], None], strict=True):
        if item not in units:
            items.append(item)
        elif (
            isinstance(following, Unit)
            and following not in units
            and isinstance(items[-1:] and items[-1], Unit)
        ):
            items += marks_before(following)
    while items and isinstance(items[-1], str):
        items.pop()
    return Ordering(
        tuple(items), tuple(pair for pair in ordering.inflected if pair[0] not in units)
    )


def _whole_sentences(forest: Forest, first: Opening, second: Opening) -> Iterator[Ordering]:
    """ "A, and B", "A: B" and "A, which meant B"."""
    one, other = forest.phrase(first.top), forest.phrase(second.top)
    bare = [unit for unit in other if unit not in second.connective]
    yield Ordering((*one, ",", second.conjunction, *bare))
    if not second.connective:
        yield from (Ordering((*one, stop, *other)) for stop in STOPS)
    if not clauses.is_finite(forest, second.top) or not clauses.is_finite(forest, first.top):
        yield Ordering((*one, ",", *other))
    subject = second.subject
    if subject and subject.head.norm in _WHOLE_EVENTS:
        yield Ordering((*one, ",", "which", *(unit for unit in bare if unit is not subject)))


def _shared_subject(pair: SentencePair) -> Iterator[Ordering]:
    """ "Lee left and took the keys", "was arrested and charged", "left, taking the keys"."""
    forest, first, second = pair.forest, pair.first, pair.second
    last = clauses.closing_verb(forest, first.top)
    claim = first.said.claim if first.said else last
    subjects = [
        first.subject,
        *(clauses.subject(forest, verb) for verb in (first.top, last, claim)),
    ]
    if pair.later is not second.subject or pair.earlier not in subjects:
        return
    one, rest = forest.phrase(first.top), pair.rest(second, pair.later)
    ends_in_an_aside = any(marks_before(unit) for unit in one if unit.index > last.index)
    yield Ordering((*one, *"," * ends_in_an_aside, second.conjunction, *rest))
    yield from _list_of_verbs(pair, last, rest)
    helpers, own = (clauses.auxiliaries(forest, o.verb) for o in (first, second))
    same_helpers = own and [u.head.norm for u in helpers] == [u.head.norm for u in own]
    if same_helpers and not any(clauses.is_negated(forest, o.verb) for o in (first, second)):
        yield Ordering((*one, second.conjunction, *(unit for unit in rest if unit not in own)))
    if participle := _participle(forest, second):
        yield Ordering((*one, ",", *rest), (participle,))


def _list_of_verbs(pair: SentencePair, verb: Unit, rest: list[Unit]) -> Iterator[Ordering]:
    """ "Ate, drank and slept", where one of the sentences has an "and" between verbs already."""
    forest, one = pair.forest, pair.forest.phrase(pair.first.top)
    ours, theirs = (
        [
            cc
            for cc in forest.children(head, "cc")
            if cc.head.norm == "and" and cc.index > head.index
        ]
        for head in (verb, pair.second.verb)
    )
    if (ours or theirs) and pair.second.conjunction == "and":
        items = ["," if unit in ours else unit for unit in one]
        yield Ordering((*items, "," if theirs else "and", *rest))


def _clause_on_the_first(pair: SentencePair) -> Iterator[Ordering]:
    """The second sentence beside the noun: "Lee, who won, left" and "Lee, a welder, left"."""
    if not _can_take_a_clause(pair.earlier):
        return
    forest = pair.forest
    one, phrase = forest.phrase(pair.first.top), forest.phrase(pair.earlier)
    is_new = any(unit.head.norm in {"a", "an"} for unit in forest.children(pair.earlier, "det"))
    for clause in _as_a_clause(pair, pair.second, pair.later):
        yield Ordering(_set_in(one, phrase, [*phrase, ",", *clause]))
        if is_new and clause[0] == pair.who and phrase[-1] is one[-1]:
            yield Ordering((*one, "that" if pair.who == "which" else "who", *clause[1:]))


def _clause_on_the_second(pair: SentencePair) -> Iterator[Ordering]:
    """The first sentence as the aside, with its fuller mention in place of the second's."""
    if pair.earlier is not pair.first.subject or pair.later.label == "poss":
        return
    forest = pair.forest
    named = max((pair.earlier, pair.later), key=lambda noun: _fullness(forest, noun))
    if not _can_take_a_clause(named) or pair.first.connective:
        return
    other = [unit for unit in forest.phrase(pair.second.top) if unit not in pair.second.connective]
    for clause in _as_a_clause(pair, pair.first, pair.earlier):
        aside = [*forest.phrase(named), ",", *clause]
        yield Ordering(_set_in(other, forest.phrase(pair.later), aside))


def _opening_phrase(pair: SentencePair) -> Iterator[Ordering]:
    """ "Built in 1900, the mill closed", or "Having won, Lee left"."""
    forest, first, second = pair.forest, pair.first, pair.second
    if not pair.share_a_subject or first.fronted or second.fronted or first.connective:
        return
    named = forest.phrase(max((pair.earlier, pair.later), key=lambda n: _fullness(forest, n)))
    for aside, mention, main, subject in (
        (first, pair.earlier, second, pair.later),
        (second, pair.later, first, pair.earlier),
    ):
        news: Items = [",", *named, *pair.rest(main, subject)]
        if copula := droppable_copula(forest, aside, main):
            yield Ordering((*pair.rest(aside, mention, *copula), *news))
        elif (participle := _participle(forest, aside)) and participle[1] == "having":
            yield Ordering((*pair.rest(aside, mention), *news), (participle,))


def _shared_speaker(pair: SentencePair) -> Iterator[Ordering]:
    """ "Lee said A and that B", "A and B, Lee said", and two quotations made one."""
    forest, ours, theirs = pair.forest, pair.first.said, pair.second.said
    if not (ours and theirs) or (ours.speaker, theirs.speaker) != (pair.earlier, pair.later):
        return
    if theirs.cue.head.lemma not in {*NEUTRAL_SAYING, ours.cue.head.lemma}:
        return
    one, claim = forest.phrase(pair.first.top), forest.phrase(ours.claim)
    silent = {*forest.phrase(pair.later), *forest.children(theirs.claim, "mark"), theirs.cue}
    if theirs.cue is not pair.second.top:
        silent.update(forest.phrase(theirs.cue))
    more = [unit for unit in pair.rest(pair.second, pair.later) if unit not in silent]
    if not more:
        return
    if ours.claim.kind is theirs.claim.kind is UnitKind.QUOTATION:
        yield Ordering(_with(one, claim[-1], more))
    elif theirs.claim.kind is not UnitKind.QUOTATION:
        yield Ordering((*one, ",", "adding", "that", *more))
        if not ours.trails:
            yield Ordering((*one, pair.second.conjunction, "that", *more))
    if ours.trails and UnitKind.QUOTATION not in (ours.claim.kind, theirs.claim.kind):
        last = [unit for unit in claim if unit.index < min(ours.cue.index, ours.speaker.index)][-1:]
        earlier, later = (clauses.subject(forest, said.claim) for said in (ours, theirs))
        if earlier and later and pair.identities.chance(earlier, later) >= LIKELY:
            more = [unit for unit in more if unit not in forest.phrase(later)]
        yield from (Ordering(_with(one, u, [pair.second.conjunction, *more, ","])) for u in last)


def _pronoun_for_a_name(pair: SentencePair) -> Iterator[Ordering]:
    """ "Lee left; she took the keys", and "Lee left, but she took the keys"."""
    forest, second = pair.forest, pair.second
    if pair.later is not second.subject or pair.later.kind is not UnitKind.NAME:
        return
    phrase = forest.phrase(pair.later)
    other = [unit for unit in forest.phrase(second.top) if unit not in second.connective]
    before, after = other[: other.index(phrase[0])], other[other.index(phrase[-1]) + 1 :]
    opening: Items = [*before, *(marks_before(phrase[0]) if before else ())]
    joints = [[",", second.conjunction], *[[";"]] * (not second.connective)]
    for pronoun in pair.identities.pronouns_for(pair.later) & {"he", "she", "it", "they"}:
        for joint in joints:
            yield Ordering((*forest.phrase(pair.first.top), *joint, *opening, pronoun, *after))


_ON_A_SHARED_THING: list[Callable[[SentencePair], Iterator[Ordering]]] = [
    _shared_subject,
    _clause_on_the_first,
    _clause_on_the_second,
    _opening_phrase,
    _shared_speaker,
    _pronoun_for_a_name,
]


def _as_a_clause(pair: SentencePair, opening: Opening, mention: Unit) -> Iterator[Items]:
    """A sentence as a relative clause or an apposition on what `mention` stands for."""
    forest, parent = pair.forest, pair.forest.parents.get(mention)
    if parent is None or not _is_on_the_main_line(forest, mention):
        return
    rest = pair.rest(opening, mention)
    if mention.label in SUBJECTS:
        yield [pair.who, *pair.rest(opening, mention, *forest.children(parent, "mark"))]
        other = pair.first if opening is pair.second else pair.second
        if mention is opening.subject and (copula := droppable_copula(forest, opening, other)):
            yield pair.rest(opening, mention, *copula)
    elif mention.label == "poss" and parent is opening.subject and not opening.fronted:
        yield ["whose", *rest]
    elif mention.label == "dobj":
        yield ["whom" if pair.who == "who" else "which", *rest]
    elif mention.label == "pobj" and parent.head.norm in {"in", "at"} and pair.who == "which":
        where = "when" if mention.kind is UnitKind.DATE else "where"
        yield [where, *(unit for unit in rest if unit is not parent)]


def _is_on_the_main_line(forest: Forest, mention: Unit) -> bool:
    """Nothing can be drawn out of a relative clause, a side clause or one half of a pair."""
    above = forest.ancestors(mention)[:-1]
    nouns = [unit for unit in above if clauses.is_noun(unit)]
    open_ways = {"ccomp", "xcomp", "prep", *SUBJECTS}
    return all(u.label in open_ways for u in above) and len(nouns) == (mention.label == "poss")


def _can_take_a_clause(noun: Unit) -> bool:
    return not clauses.is_pronoun(noun) and noun.label not in {"poss", "compound", "nmod"}


def _fullness(forest: Forest, noun: Unit) -> tuple[bool, int]:
    own = [unit for unit in forest.phrase(noun) if unit.index <= noun.index]
    return not clauses.is_pronoun(noun), sum(len(unit.words) for unit in own)


def _participle(forest: Forest, opening: Opening) -> tuple[Unit, str] | None:
    """The word that becomes -ing: "took", or the "had" of "had taken"."""
    word = clauses.tensed(forest, opening.verb)
    simple = opening.is_one_clause and not forest.child(opening.verb, "conj", "neg")
    if not simple or opening.fronted or word.head.tag == "MD" or word.head.lemma in {"be", "do"}:
        return None
    return (word, lexicon.present_participle(word.head.lemma)) if len(word.words) == 1 else None


def _set_in(units: Sequence[Unit], old: Sequence[Unit], new: Items) -> tuple[Unit | str, ...]:
    """`new` in place of `old`, with a mark to close it if the sentence goes on."""
    before = [unit for unit in units if unit.index < old[0].index]
    after = [unit for unit in units if unit.index > old[-1].index]
    opening = marks_before(old[0]) if before else ()
    return (*before, *opening, *new, *((marks_before(after[0]) or [","]) if after else ()), *after)


def _with(units: Sequence[Unit], anchor: Unit, new: Items) -> tuple[Unit | str, ...]:
    at = units.index(anchor) + 1
    return (*units[:at], *new, *units[at:])
