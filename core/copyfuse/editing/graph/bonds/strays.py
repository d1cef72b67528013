"""Phrases that the parser has hung in the wrong place, so that a cut would leave them astray."""

import re
from itertools import pairwise, takewhile

from copyfuse.editing.graph.bonds.bond import Bond
from copyfuse.editing.graph.bonds.misparses import is_cut_off_from_its_subject
from copyfuse.editing.graph.clauses import (
    conjuncts,
    has_subject,
    is_finite,
    is_noun,
    is_pronoun,
    is_verb,
    subject,
)
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    is_bracketed,
    mark_after,
    mark_before,
    phrase_opened_by,
    touches_its_head,
)
from copyfuse.editing.graph.vocabulary import (
    BEFORE_A_NOUN,
    DAYS,
    PLACE_ENTITIES,
    QUESTION_WORDS,
    SAYING,
    SUBJECTS,
)
from copyfuse.text.word_lists import word_set

# For each preposition, the verbs that still wait for it after their object.
_AWAITED = {
    "as": word_set("characterise characterize depict describe hail portray regard"),
    "for": word_set("blame exchange mistake substitute swap"),
    "from": word_set("ban bar deter discourage distinguish exempt prevent prohibit separate"),
    "into": word_set("convert divide transform turn"),
    "of": word_set("accuse acquit convict deprive"),
    "to": word_set("attribute cap compare confine liken limit link restrict sentence"),
    "with": word_set("associate charge combine compare confuse equate match pair provide replace"),
}
_LONGEST_SPEAKER = 12  # a longer one has swallowed the claim
_SCORE = re.compile(r"\d+[-–]\d+")
_TAKE_A_GERUND = word_set("after before by despite since without")
_LOOSE = ("appos", "dep", "dobj", "npadvmod")


def _next_phrase(forest: Forest, unit: Unit) -> Unit | None:
    """The head of the largest phrase that begins just after that of `unit`."""
    last = forest.phrase(unit)[-1]
    if last is forest.whole_sentence(unit.source)[-1]:
        return None
    return phrase_opened_by(forest, forest.units[last.index + 1])


def is_a_predicate_in_disguise(forest: Forest, unit: Unit) -> bool:
    """As in "she left and the rest (stayed at home)", with "the rest" taken for an item."""
    phrase, head = forest.phrase(unit), forest.parents[unit]
    nouns = takewhile(lambda holder: not is_verb(holder), forest.ancestors(unit))
    if any(noun.label in {"advcl", "conj"} and is_verb(forest.parents[noun]) for noun in nouns):
        tensed = any(is_finite(forest, part) for part in phrase)
        opened = phrase[0].head.tag in QUESTION_WORDS
        if follows_its_head(forest, unit) and not opened and (tensed or is_verb(unit)):
            return True
    second = unit.label == "conj" and is_finite(forest, unit) and not has_subject(forest, unit)
    joined = any(forest.child(verb, "cc") for verb in (head, unit, *conjuncts(forest, unit)))
    return (second and not joined) or is_cut_off_from_its_subject(forest, unit)


def holds_a_subject_in_disguise(forest: Forest, unit: Unit) -> bool:
    """The phrase opens a sentence that has no subject, or runs into a verb that has none."""
    verb, last = _next_phrase(forest, unit), forest.phrase(unit)[-1]
    top = forest.tops[unit.source]
    if unit.label == "advmod" and unit.index == top.index - 1 and top.head.tag in {"VBD", "VBN"}:
        return not has_subject(forest, top)  # "newly signed Lee scored"
    if forest.phrase(unit)[0] is forest.phrase(top)[0] and is_noun(last) and is_finite(forest, top):
        dated = last.kind is UnitKind.DATE and bool(mark_after(last))
        return not has_subject(forest, top) and top.head.tag != "VBP" and not dated
    if verb is None or mark_after(last) or not is_noun(last):
        return False
    if forest.units[last.index + 1] is top:
        verb = top
    tensed = is_finite(forest, verb) and verb.label in {"ROOT", "conj"}
    return tensed and not has_subject(forest, verb) and forest.phrase(verb)[0].label != "cc"


def holds_a_speaker_in_disguise(forest: Forest, unit: Unit) -> bool:
    """A closing "…, research shows" or "according to" may have been hung anywhere."""
    phrase, sentence = forest.phrase(unit), forest.whole_sentence(unit.source)
    head = forest.parents[unit]
    if unit.label == "compound" and head is sentence[-1] and head in forest.parents:
        return unit.index == head.index - 1 and holds_a_speaker_in_disguise(forest, head)
    if not follows_its_head(forest, unit):
        return False
    tail = sentence[phrase[-1].index - sentence[0].index + 1 :]
    if tail:  # "…, the envoy, Lee Ray, said today"
        said = tail[0].head.lemma in SAYING and tail[0].head.tag in {"VBD", "VBZ"}
        ends = all(u.kind is UnitKind.DATE or u.head.pos == "ADP" for u in tail[1:])
        speaker = subject(forest, tail[0])
        far = speaker is None or len(forest.phrase(speaker)) > _LONGEST_SPEAKER
        return said and ends and far and is_noun(phrase[-1])
    closing = list(takewhile(lambda part: not mark_after(part), reversed(phrase[:-1])))
    mistaken = phrase[-1].head.lemma in SAYING and phrase[-1].head.tag == "NNS"
    return (mistaken and len(closing) in {1, 2} and bool(mark_before(closing[-1]))) or any(
        (a.head.norm, b.head.norm) == ("according", "to") for b, a in pairwise(closing)
    )


def leaves_its_object_behind(forest: Forest, unit: Unit) -> bool:
    """The noun that the phrase runs into may well be its own object, or the rest of it."""
    following, last = _next_phrase(forest, unit), forest.phrase(unit)[-1]
    if not following or mark_after(last) or not follows_its_head(forest, unit):
        return False
    if following.kind is UnitKind.DATE or following.head.norm in DAYS:
        return False
    if is_verb(last) and is_verb(following):  # "(to tease) judge Lee"
        return following.head.tag == "VB" and forest.phrase(following)[0] is following
    loose = is_noun(last) and following.label in {"dep", "npadvmod"}
    return is_noun(following) and (loose or is_verb(last) or last.label == "prep")


def holds_what_the_next_phrase_is_about(forest: Forest, unit: Unit) -> bool:
    """As in "(like her rival,) Ana Ruiz" and "(after reports) that it had closed"."""
    following, last = _next_phrase(forest, unit), forest.phrase(unit)[-1]
    if not following or not follows_its_head(forest, unit) or not is_noun(last):
        return False
    opener, holder = forest.units[last.index + 1], forest.parents.get(following)
    if unit.head.norm == "with" and opener.head.tag == "VBG" and not mark_after(last):
        return True  # "with ten seconds remaining"
    acts = any(map(is_verb, forest.phrase(unit)))
    if acts and mark_after(last) == "," and _SCORE.fullmatch(opener.text):
        return True
    if holder is None or is_bracketed(forest, unit) or last.kind is UnitKind.DATE:
        return False
    if opener.head.norm == "that" and opener.label == "mark":
        return is_verb(holder) and holder.head.lemma not in SAYING and last.head.pos == "NOUN"
    if opener.label == "cc":  # "staff (hired to clear the road) and the track"
        return acts and not mark_after(last) and is_noun(holder) and holder is forest.parents[unit]
    if mark_after(last) != "," or following.index < holder.index:
        return False
    if following.label == "advcl" and opener.head.tag == "VBG":
        return acts and unit.label in {"advcl", "prep"}
    dated = following.kind is UnitKind.DATE or following.head.norm in DAYS
    second_aside = unit.label == following.label == "appos" and following.head.entity != "PERSON"
    placed = opener.head.entity in PLACE_ENTITIES and following.label == "appos"
    loose = following.label in _LOOSE and is_noun(following)
    return loose and not (dated or placed or second_aside)


def runs_on_past_its_end(forest: Forest, unit: Unit) -> bool:
    """A comma opens the phrase and none closes it, so it is longer than the parser thinks."""
    phrase, following = forest.phrase(unit), _next_phrase(forest, unit)
    if not following or mark_after(phrase[-1]) or is_bracketed(forest, unit):
        return False
    if not follows_its_head(forest, unit):  # "In a town (that) few know, she…"
        doer = subject(forest, forest.parents[unit])
        opens = unit.label in {"prep", "advcl"} and doer and unit.index < doer.index
        return bool(opens) and following.label in {"ccomp", "xcomp", "relcl", "acl"}
    aside = (
        unit.label in {"acl", "advcl", "appos", "prep", "relcl"} and mark_before(phrase[0]) == ","
    )
    return aside and following.label != "cc" and phrase[-1].kind is not UnitKind.QUOTATION


def is_joined_by_nothing(forest: Forest, unit: Unit) -> bool:
    """With no "and" or comma before it, an "item" is an object. A noun is no side clause."""
    first = forest.phrase(unit)[0]
    if unit.label == "advcl" and first.head.tag == "VBG" and first.index and not mark_before(first):
        noun = forest.units[first.index - 1]  # "signed veteran running back Lee"
        return noun.head.tag == "NN" and forest.phrase(noun)[0] is noun and noun.label == "dobj"
    if unit.label == "advcl":
        return unit.kind is UnitKind.NAME and not forest.child(unit, "mark")
    if unit.label != "conj" or not first.index or mark_before(first):
        return False
    before = forest.units[first.index - 1]
    return is_verb(before) and not is_verb(unit)


def is_a_verb_between_nouns(forest: Forest, unit: Unit) -> bool:
    """ "Pupils sitting exams" may be parsed as a kind of exams. Then both words must stay."""
    noun = forest.parents[unit]
    if unit.label not in BEFORE_A_NOUN:
        return False
    before = forest.units[max(unit.index - 1, 0)].head
    if before.tag == "MD" or (unit.head.tag == "VBG" and before.norm in _TAKE_A_GERUND):
        return True  # "will anger fans", "after missing games"
    for one, other in pairwise(forest.phrase(noun)):
        doing = one.head.pos == "NOUN" and other.head.tag == "VBG" and noun.label in SUBJECTS
        did = (
            one.head.entity == "PERSON" and other.head.tag in {"VBD", "VBN"} and not mark_after(one)
        )
        if (doing or did) and unit in (one, other):
            return True
    return False


def names_whom_the_pronoun_means(forest: Forest, unit: Unit) -> bool:
    """ "(Although the walls are thin,) they are warm"."""
    doer, named = subject(forest, forest.parents[unit]), subject(forest, unit)
    if unit.label != "advcl" or not doer or not named or doer.index < unit.index:
        return False
    plural = named.head.tag in {"NNS", "NNPS"}
    means = {"they"} if plural else {"he", "she"} if named.head.entity == "PERSON" else {"it"}
    return not is_pronoun(named) and doer.head.norm in means


def lacks_the_verb_of_its_which(forest: Forest, unit: Unit) -> bool:
    """In "for which Lee, now in hiding, is wanted" the parser may end the clause too soon."""
    phrase = forest.phrase(unit)
    relative = len(phrase) > 2 and any(u.head.norm in {"which", "whom"} for u in phrase[:2])
    return relative and not any(is_finite(forest, part) for part in phrase)


def is_named_by_the_next_words(forest: Forest, unit: Unit) -> bool:
    """ "(Unlike her deputy,) Lee Ray, Ana Ruiz left" has one name too many."""
    last = forest.phrase(unit)[-1]
    if (
        follows_its_head(forest, unit)
        or last.head.pos not in {"NOUN", "PROPN"}
        or mark_after(last) != ","
    ):
        return False
    after = (u for u in forest.units[last.index + 1 : last.index + 5] if u.label != "compound")
    names = list(takewhile(lambda u: u.head.entity == "PERSON", after))
    return (
        len(names) == 2
        and mark_after(names[0]) == ","
        and not mark_after(names[1])
        and not forest.child(names[1], "cc")
    )


def closes_a_broken_list(forest: Forest, unit: Unit) -> bool:
    """In "A, B (and C)" the parser may start a new list at B, which then ends without "and"."""
    first = forest.parents[unit]
    return (
        (unit.label == "conj" or (unit.label == "appos" and bool(forest.child(unit, "cc"))))
        and (first.label in _LOOSE or _follows_a_pair(forest, first))
        and follows_its_head(forest, first)
        and mark_before(forest.phrase(first)[0]) == ","
    )


def _follows_a_pair(forest: Forest, item: Unit) -> bool:
    """The C of "A and B, C and D"."""
    earlier = forest.ancestors(item)[:2]
    return (
        item.label == "conj"
        and is_noun(item)
        and any(
            cc.index < item.index
            for one in earlier
            if is_noun(one)
            for cc in forest.children(one, "cc")
        )
    )


def closes_another_list(forest: Forest, unit: Unit) -> bool:
    """The "and" of "find, book (and pay)" may be hung higher than the list that it ends."""
    start = forest.phrase(unit)[0].index
    if unit.label != "conj" or start < 2 or forest.units[start - 1].label != "cc":
        return False
    item = forest.units[start - 2]
    if item.label != "conj" or item is forest.parents[unit] or item not in forest.parents:
        return False
    listed = mark_before(forest.phrase(item)[0]) == ","
    return listed and not forest.child(forest.parents[item], "cc")


def is_all_that_a_tail_says(forest: Forest, unit: Unit) -> bool:
    """As in "…, a move (that angered unions)"."""
    noun = forest.parents[unit]
    if unit.label not in {"relcl", "acl"} or not touches_its_head(forest, unit):
        return False
    opener = forest.phrase(noun)[0]
    plain = opener.head.norm in {"a", "an"} and opener.index == noun.index - 1
    return plain and bool(mark_before(opener)) and noun.label in {*_LOOSE, "conj"}


def is_announced_by_a_colon(forest: Forest, unit: Unit) -> bool:
    """ "She has one aim" waits for the aim."""
    first = forest.phrase(unit)[0]
    return mark_before(first) == ":" and follows_its_head(forest, unit)


def holds_an_awaited_preposition(forest: Forest, unit: Unit) -> bool:
    """The "with B" of "equate A with B", wherever inside A it has been hung."""
    for verb in forest.ancestors(unit):
        for word, verbs in _AWAITED.items():
            if verb.head.lemma in verbs and is_verb(verb):
                found = [u for u in forest.phrase(verb) if u.index > verb.index and u.text == word]
                own = [u for u in found if forest.parents[u] is verb]
                if not set((own or found)[:1]).isdisjoint(forest.phrase(unit)):
                    return True
    return False


STRAYS: list[Bond] = [
    is_a_predicate_in_disguise,
    holds_a_subject_in_disguise,
    holds_a_speaker_in_disguise,
    leaves_its_object_behind,
    holds_what_the_next_phrase_is_about,
    runs_on_past_its_end,
    is_joined_by_nothing,
    is_a_verb_between_nouns,
    names_whom_the_pronoun_means,
    lacks_the_verb_of_its_which,
    is_named_by_the_next_words,
    closes_a_broken_list,
    closes_another_list,
    is_all_that_a_tail_says,
    is_announced_by_a_colon,
    holds_an_awaited_preposition,
]
