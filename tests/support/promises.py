"""Checks of Copyfuse's promises, shared by the tests and the benchmarks."""

from copyfuse.text.wording import FUNCTION_WORDS

_FULL_FORMS = {"is", "has", "are", "have", "had", "will", "would", "am"}


def invented(sources, wording):
    """The words that are neither copied from their source nor on the closed list."""
    return [piece.text for piece in wording.pieces if not _is_accounted_for(sources, piece)]


def _is_accounted_for(sources, piece):
    text = piece.text.lower()
    if piece.source is None:
        return text in FUNCTION_WORDS or not any(map(str.isalnum, text))
    original = sources[piece.source.source][piece.source.start : piece.source.end].lower()
    participle = (text.endswith("ing") and text[0] == original[0]) or original in {"went", "ate"}
    expanded = original[0] in "'’" and text in _FULL_FORMS
    return text == original or {text, original} == {"a", "an"} or participle or expanded


def check_provenance(sources, wording):
    assert invented(sources, wording) == [], wording.text
    copied = [piece.source for piece in wording.pieces if piece.source and piece.text.isalnum()]
    assert len(copied) == len(set(copied)), wording.text


def check_tree(graph, solution):
    """A merge is a claim that the tree rests on, and not one of its branches."""
    branches = [arc for arc in solution.arcs if arc.kind != "merge"]
    heads = {arc.dependent: arc.head for arc in branches}
    assert len(heads) == len(branches)
    assert list(heads.values()).count(None) == 1
    assert solution.spoken <= heads.keys()
    for unit in heads:
        for _ in graph.units:
            unit = unit and heads[unit]
        assert unit is None
