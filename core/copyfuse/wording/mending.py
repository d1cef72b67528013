"""Small changes that a phrase needs because something else was said, or cut."""

from functools import partial

from copyfuse.graph.choices import Choices
from copyfuse.graph.model import Unit, UnitKind
from copyfuse.wording.layout import Layout
from copyfuse.wording.tokens import Token, unit_tokens


def mend(layout: Layout, choices: Choices) -> None:
    names: list[Unit] = []
    for unit in layout.forest.units:
        if unit not in layout.solution.spoken or unit in layout.replaced:
            continue
        _make_second_mention_definite(layout, unit)
        _close_the_list(layout, unit)
        marked = any(span.overlaps(unit.span) for span in choices.keep)
        person = unit.kind is UnitKind.NAME and unit.head.entity == "PERSON"
        if person and not marked and not layout.graph.apart:
            layout.replaced[unit] = partial(_full_name_once, layout, unit, names)


def _make_second_mention_definite(layout: Layout, noun: Unit) -> None:
    """ "A bus crash near the bridge" comes back as "the crash"."""
    kept = layout.children(noun)
    shortened = any(
        u in layout.graph.repeats and u not in kept for u in layout.forest.children(noun)
    )
    said_before = any(twin in layout.solution.spoken for twin in layout.graph.echoes.get(noun, ()))
    for article in layout.children(noun, "det"):
        if (
            shortened
            and said_before
            and article.head.norm in {"a", "an"}
            and not layout.solution.lost
        ):
            layout.replaced[article] = lambda: [Token("the")]


def _close_the_list(layout: Layout, item: Unit) -> None:
    """ "A, B and C" without C is "A and B"."""
    forest = layout.forest
    if (
        item.label != "conj"
        or layout.children(item, "conj")
        or layout.children(forest.parents[item], "cc")
    ):
        return
    dropped = [
        cc
        for unit in forest.phrase(item)
        if unit is item or unit.label == "conj"
        for cc in forest.children(unit, "cc")
        if cc not in layout.solution.spoken
    ]
    if dropped and item in layout.children(forest.parents[item]):
        layout.before(item, partial(unit_tokens, dropped[0]))


def _full_name_once(layout: Layout, name: Unit, written: list[Unit]) -> list[Token]:
    tokens = unit_tokens(name)
    repeated = any(
        earlier.text == name.text and earlier.source != name.source for earlier in written
    )
    written.append(name)
    namesake = any(
        u.head.norm == name.head.norm and len(u.words) > 1 and u.text != name.text
        for u in layout.forest.units
    )
    plain = (
        len(tokens) == 2
        and name.head is name.words[-1]
        and not layout.forest.child(name, "compound", "nmod", "amod", "det")
    )
    return tokens[-1:] if repeated and plain and not namesake else tokens
