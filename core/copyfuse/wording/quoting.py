"""Quotation marks at the joints. The words between the marks never change."""

from dataclasses import replace

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Arc, UnitKind
from copyfuse.wording.layout import Layout
from copyfuse.wording.tokens import Quote, Token, unit_tokens

_FULL_STOP = Token(".", quote=Quote.INSIDE)


def one_quotation(layout: Layout, arc: Arc) -> list[Token]:
    """Two quoted sentences of one speaker, inside the first one's marks."""
    assert arc.head
    second = next(unit for unit in layout.phrase(arc.dependent) if unit.kind is UnitKind.QUOTATION)
    further = [
        a for a in layout.arcs(ArcKind.JOIN) if a.head is second and a.label == Join.QUOTATION
    ]
    ours = unit_tokens(arc.head)
    theirs = one_quotation(layout, further[0]) if further else unit_tokens(second)
    first_words, ending = _without_ending(ours)
    second_words, _ = _without_ending([token for token in theirs if token.quote is not Quote.OPENS])
    if second_words[-1].is_stop:
        ending = ending[-1:]
    return [*continue_quotation(first_words, second_words), *ending]


def _without_ending(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    end = len(tokens) - (tokens[-1].quote is Quote.CLOSES)
    end -= end > 1 and tokens[end - 1].text in {",", "."}
    return tokens[:end], tokens[end:]


def continue_quotation(first: list[Token], second: list[Token]) -> list[Token]:
    """The speaker's own full stop stays between their sentences."""
    while first[-1].is_separator and len(first) > 1:
        first = first[:-1]
    if first[-1].is_stop:
        return [*first[:-1], replace(first[-1], quote=Quote.INSIDE), *second]
    return [*first, *([] if first[-1].text.endswith(".") else [_FULL_STOP]), *second]


def part_quotations(first: list[Token], second: list[Token]) -> tuple[list[Token], list[Token]]:
    """Close or open a quotation that ran on past its sentence, lest it swallow the other."""
    marks = [token for token in first if token.quote in {Quote.OPENS, Quote.CLOSES}]
    if marks and marks[-1].quote is Quote.OPENS:
        first = [*first, Token("”" if marks[-1].text == "“" else '"', quote=Quote.CLOSES)]
    marks = [token for token in second if token.quote in {Quote.OPENS, Quote.CLOSES}]
    if marks and marks[0].quote is Quote.CLOSES:
        second = [Token("“" if marks[0].text == "”" else '"', quote=Quote.OPENS), *second]
    return first, second
