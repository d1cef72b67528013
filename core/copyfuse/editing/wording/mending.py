"""Small changes that a phrase needs because something else was cut."""

from collections.abc import Iterator, Set

from copyfuse.editing.graph.clauses import has_subject, is_noun, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import mark_after
from copyfuse.editing.wording.tokens import DASHES
from copyfuse.text.sentence import SUBJECTS

_ASIDES = {"appos", "relcl"}


def conjunction_for(forest: Forest, first: Unit, kept: Set[Unit]) -> Unit | None:
    """The "and" that moves up before `first`, when "A, B and C" loses C."""
    opened = [u for u in (first, *forest.ancestors(first)) if _first_kept(forest, u, kept) is first]
    item = next((unit for unit in opened if unit.label == "conj"), None)
    if item is None or item not in kept or forest.parents.get(item) not in kept:
        return None
    first_item = forest.parents[item]
    if is_verb(item) and (has_subject(forest, item) or item.head.tag != first_item.head.tag):
        return None  # the parser's list is no list
    staying = (*forest.children(item, "conj"), *forest.children(forest.parents[item], "cc"))
    dropped = (
        cc
        for unit in forest.phrase(item)
        if unit is item or unit.label == "conj"
        for cc in forest.children(unit, "cc")
        if cc not in kept
    )
    return next(dropped, None) if kept.isdisjoint(staying) else None


def lead_ins_left_open(forest: Forest, kept: Set[Unit]) -> Iterator[Unit]:
    """The last word of each opening phrase whose comma has gone with a quotation or a dash."""
    for top in (top for top in forest.tops if top in kept):
        subject = forest.child(top, *SUBJECTS)
        for head in forest.children(top, "prep", "advcl") if subject in kept else ():
            phrase = forest.phrase(head)
            if head not in kept or head.index > top.index:
                continue
            last = next(unit for unit in reversed(phrase) if unit in kept)
            following = next(unit for unit in forest.units[last.index + 1 :] if unit in kept)
            before = forest.units[following.index - 1]
            had_one = mark_after(before) in DASHES or "," in before.text[-2:]
            if had_one and before not in kept and subject and following in forest.phrase(subject):
                yield last


def nouns_left_open(forest: Forest, kept: Set[Unit]) -> Iterator[Unit]:
    """Each noun that has lost one aside, and with it the mark that opened the next."""
    for aside in (unit for unit in forest.units if unit in kept and unit.label in _ASIDES):
        first = forest.phrase(aside)[0]
        earlier = forest.whole_sentence(aside.source)
        earlier = [unit for unit in earlier if unit.index < first.index]
        noun = next((unit for unit in reversed(earlier) if unit in kept), None)
        if noun and noun is not earlier[-1] and is_noun(noun) and noun in forest.ancestors(aside):
            marks = {mark_after(noun), mark_after(earlier[-1])}
            may_define = aside.label == "relcl" and noun.kind is not UnitKind.NAME
            if first in kept and not may_define and marks <= {",", *DASHES}:
                yield noun


def _first_kept(forest: Forest, head: Unit, kept: Set[Unit]) -> Unit | None:
    return next((unit for unit in forest.phrase(head) if unit in kept), None)
