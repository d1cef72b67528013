"""The parser's commonest slips, put right as an editor would, before a passage is shortened."""

from collections.abc import Iterator

from copyfuse.editing.graph.bonds.misparses import is_cut_off_from_its_subject
from copyfuse.editing.graph.choices import Reattachment
from copyfuse.editing.graph.clauses import (
    auxiliaries,
    has_subject,
    is_noun,
    is_passive,
    is_verb,
    subject,
)
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import (
    follows_its_head,
    mark_before,
)
from copyfuse.editing.graph.vocabulary import SAYING

_AMOUNTS = {UnitKind.FIGURE, UnitKind.DATE}


def repairs(forest: Forest) -> Iterator[Reattachment]:
    for unit, head in forest.parents.items():
        mark = forest.child(unit, "mark")
        if mark and mark.head.norm == "that" and is_verb(head) and head.head.lemma not in SAYING:
            speaking = [u for u in forest.ancestors(head) if _has_said_nothing(forest, u)]
            if speaking and head.label == "acl":  # "said in a note sent on Monday that…"
                yield Reattachment(unit.span, speaking[0].span, "ccomp")
        speaker = subject(forest, head)
        if speaker and unit.index < speaker.index and _trails_its_claim(forest, head, speaker):
            yield Reattachment(unit.span, forest.parents[head].span)
        before = forest.units[max(unit.index - 1, 0)]
        number = forest.child(unit, "pobj")
        aged = unit.head.norm in {"over", "under"} and number and number.text.isdigit()
        if aged and is_verb(head) and before.head.tag == "NNS" and before.source == unit.source:
            yield Reattachment(unit.span, before.span)  # "drivers under 25"
        if unit.head.norm == "so" and before.head.norm == "or":
            figure = forest.units[before.index - 1]  # "at 10 or so"
            if before.index and figure.source == unit.source and figure.kind in _AMOUNTS:
                yield from (Reattachment(u.span, figure.span, "quantmod") for u in (before, unit))
        if unit.head.entity == "PERSON" and _is_a_stray_title(before, unit):
            yield Reattachment(before.span, unit.span, "compound")
        if unit.label == "conj" and unit.head.tag == "VBN" and forest.child(unit, "agent"):
            yield from _second_participle(forest, unit)
        if unit.label == "advcl" and forest.phrase(unit)[0].head.tag == "TO":
            yield from _infinitive_after_an_aside(forest, unit)
            yield from _list_of_infinitives(forest, unit)
        if is_cut_off_from_its_subject(forest, unit):
            yield from _subject_taken_for_an_item(forest, unit)


def _subject_taken_for_an_item(forest: Forest, verb: Unit) -> Iterator[Reattachment]:
    """In "he sells maps and the town is glad", the town is not for sale."""
    last = forest.units[forest.phrase(verb)[0].index - 1]
    line = (last, *forest.ancestors(last))
    items = [u for u in line if u.label == "conj" and is_noun(u) and forest.phrase(u)[-1] is last]
    if items and (len(phrase := forest.phrase(items[-1])) > 1 or last.kind is UnitKind.NAME):
        joiner = forest.units[phrase[0].index - 1]
        if joiner.label == "cc":
            yield Reattachment(items[-1].span, verb.span, "nsubj")
            yield Reattachment(joiner.span, forest.parents[verb].span)


def _is_a_stray_title(title: Unit, name: Unit) -> bool:
    """The parser may end a clause at the full stop of "Sgt. Lee"."""
    stop = name.sentence.norm_at(name.words[0].index - 1)
    is_loose = title.label == "npadvmod" and title.head.tag == "NNP"
    return is_loose and stop == "." and title.source == name.source


def _second_participle(forest: Forest, verb: Unit) -> Iterator[Reattachment]:
    """In "he made a film loved by some but hated by most", it is the film that is hated."""
    head = forest.parents[verb]
    if auxiliaries(forest, verb) or has_subject(forest, verb) or is_passive(forest, head):
        return
    between = forest.units[head.index : verb.index]
    if earlier := [unit for unit in between if unit.label == "acl" and unit.head.tag == "VBN"]:
        joiners = [
            u for u in forest.children(head, "cc") if earlier[-1].index < u.index < verb.index
        ]
        yield from (Reattachment(unit.span, earlier[-1].span) for unit in (*joiners, verb))


def _infinitive_after_an_aside(forest: Forest, verb: Unit) -> Iterator[Reattachment]:
    """In "keen, of course, to help", both the aside and the verb belong to the adjective."""
    first = forest.phrase(verb)[0]
    if mark_before(first) != "," or first is forest.whole_sentence(verb.source)[0]:
        return
    last = forest.units[first.index - 1]
    for aside in (last, *forest.ancestors(last)):
        phrase = forest.phrase(aside)
        if phrase[-1] is last and phrase[0].index and mark_before(phrase[0]) == ",":
            adjective = forest.units[phrase[0].index - 1]
            if adjective.head.pos == "ADJ" and aside.label in {"prep", "advmod"}:
                yield Reattachment(verb.span, adjective.span, "xcomp")
                yield Reattachment(aside.span, adjective.span, "advmod")


def _list_of_infinitives(forest: Forest, verb: Unit) -> Iterator[Reattachment]:
    """In "will pay them to train, travel and work", the list may well go on from "to"."""
    for item in forest.children(forest.parents[verb], "conj"):
        follows = forest.phrase(item)[0].index == forest.phrase(verb)[-1].index + 1
        if follows and item.head.tag in {"VB", "VBP"} and not has_subject(forest, item):
            yield Reattachment(item.span, verb.span)


def _has_said_nothing(forest: Forest, verb: Unit) -> bool:
    return is_verb(verb) and verb.head.lemma in SAYING and not forest.child(verb, "ccomp", "xcomp")


def _trails_its_claim(forest: Forest, verb: Unit, speaker: Unit) -> bool:
    """What comes before ", police said" belongs to the claim."""
    return (
        _has_said_nothing(forest, verb)
        and follows_its_head(forest, verb)
        and verb.label in {"advcl", "parataxis"}
        and mark_before(forest.phrase(speaker)[0]) == ","
        and not forest.child(verb, "mark")
    )
