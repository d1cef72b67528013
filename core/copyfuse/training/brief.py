"""Check a teaching row against the brief that its edits were written to."""

from collections.abc import Iterator, Set

from copyfuse.editing.graph.vocabulary import LIGHT, NEGATIONS
from copyfuse.models.notation import Task
from copyfuse.text.runs import word_keys
from copyfuse.text.stems import stem
from copyfuse.text.wording import FUNCTION_WORDS, count_words
from copyfuse.training.rows import Row

_SMALL_WORD = 4  # letters
_MOST_LOST, _MOST_REWORDED = 3, 0.4  # words between neighbours; a share between two reports
_LONGEST_CUT = 0.9


def breaches(row: Row) -> Iterator[str]:
    if any(not 0 <= s.start < s.end <= len(row.sources[0]) for s in row.stretches):
        yield "a stretch lies outside its sentence"
    known = {word for source in row.sources for word in word_keys(source)}
    for edit in (*row.references, *(mark.text for mark in row.marks)):
        if new := [word for word in word_keys(edit) if not _is_allowed(word, known)]:
            yield f"{new} are in no source: {edit}"
    for edit in row.references:
        said = set(word_keys(edit))
        facts = {w for w in known - FUNCTION_WORDS - LIGHT if len(w) > _SMALL_WORD or w.isdigit()}
        lost = {word for word in facts if not _is_allowed(word, said)}
        most = {"neighbours": _MOST_LOST, "overlap": _MOST_REWORDED * len(known)}.get(row.kind)
        if most is not None and len(lost) > most:
            yield f"{sorted(lost)} are lost: {edit}"
        if most is not None and known & {"not", "never"} and not said & {*NEGATIONS, "t"}:
            yield f"a negation is lost: {edit}"
        if row.task is Task.CUT and not _only_deletes(row.sources[0], edit):
            yield f"a cut only deletes: {edit}"
        if row.has_limit and count_words(edit) > _LONGEST_CUT * sum(map(count_words, row.sources)):
            yield f"it is hardly shorter: {edit}"


def _is_allowed(word: str, known: Set[str]) -> bool:
    """A verb may change its form, and "taking" has no stem in common with "took"."""
    if word in known or word in FUNCTION_WORDS or word.endswith("ing"):
        return True
    forms = (other for other in known if other[0] == word[0])
    return any(stem(other)[:3] == stem(word)[:3] or other.endswith("ing") for other in forms)


def _only_deletes(source: str, edit: str) -> bool:
    words = iter("a" if word == "an" else word for word in word_keys(source))
    return all(("a" if word == "an" else word) in words for word in word_keys(edit))
