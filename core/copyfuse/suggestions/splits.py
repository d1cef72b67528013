"""Part an overlong sentence where it is two already. Nothing is lost but an "and"."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.safeguards import is_conditional
from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.editing.graph.phrases import mark_before
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.graph.vocabulary import HEDGES
from copyfuse.language.speakers import SAYING
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.suggestions.trims import LONGEST_RESULT, own_words
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording, count_words

LONG_ENOUGH = 28  # words; less than for a cut, as a split loses nothing
_SHORTEST_PART = 7
_OPENERS = {"after", "as", "because", "before", "that", "when", "where", "while"}
_RELATIVES = {"that", "though", "which", "while", "who", "whose"}
_DASHES = {"–", "—", "--"}


def split(sentence: Sentence, parse: Callable[[str], Sentence]) -> Suggestion | None:
    """The most even split that is safe. It has no place in a story yet."""
    if own_words(sentence) < LONG_ENOUGH or not sentence.text.rstrip("\"'”’)").endswith("."):
        return None
    size, text = count_words(sentence.text), sentence.text
    for last, first in sorted(_joints(sentence), key=lambda at: abs(2 * at[0].end - len(text))):
        texts = text[: last.end].removesuffix(".") + ".", text[first.start :]
        sizes = list(map(count_words, texts))
        if min(sizes) < _SHORTEST_PART or max(sizes) > LONGEST_RESULT:
            continue
        one, other = (build_forest([parse(part)]) for part in texts)
        after_and = any(word.norm == "and" for word in sentence.words[last.index + 1 : first.index])
        if not (_stands_alone(one) and _stands_alone(other)) or _governs(one, other):
            continue
        if not (after_and and _runs_on(one)):
            return Suggestion(
                SuggestionKind.SPLIT,
                (),
                (text,),
                NO_CHOICES,
                (_parted(sentence, last, first),),
                f"This sentence runs to {size} words, and makes two points. Give each its own.",
                round(0.45 + min(0.2, (size - LONG_ENOUGH) / 100), 3),
            )
    return None


def _joints(sentence: Sentence) -> Iterator[tuple[Word, Word]]:
    """Where one main clause ends and another begins, outside quotations and brackets."""
    words = sentence.words
    quoted = quoted_words(sentence)
    dashes = [word.index for word in words if word.norm in _DASHES]
    for word in words[2:-3]:
        before = [other.norm for other in words[: word.index]]
        between_dashes = len(dashes) > 1 and sum(at < word.index for at in dashes) % 2
        bracketed = before.count("(") > before.count(")")
        if word.index in quoted or between_dashes or bracketed or ":" in before:
            continue
        if (word.norm == ";" and sentence.text.count(";") == 1) or dashes == [word.index]:
            last, first = words[word.index - 1], words[word.index + 1]
        elif word.norm == "however" and before[-1] == sentence.norm_at(word.index + 1) == ",":
            last, first = words[word.index - 2], word  # a comma splice, if both parts stand alone
        elif word.norm in {"and", "but", "yet"} and _joins_main_clauses(sentence, word):
            last, first = words[word.index - 1 - (before[-1] == ",")], word
        else:
            continue
        if first.norm == "and":  # "…, and, in May, it fell"
            first = words[first.index + 1 + (words[first.index + 1].norm == ",")]
        # A dash before a capital ends a dateline.
        if word.norm in _DASHES and not first.text.islower():
            continue
        if not (last.is_mark and last.norm != ")") and not first.is_mark and first.norm != "or":
            yield last, first


def _joins_main_clauses(sentence: Sentence, joiner: Word) -> bool:
    verb, root = sentence.parent(joiner), sentence.root
    if joiner.label != "cc" or not (
        verb is root or (verb.label, verb.head) == ("conj", root.index)
    ):
        return False
    later = [word for word in sentence.children(verb, "conj") if word.index > joiner.index]
    return bool(later and sentence.child(later[0], "nsubj", "nsubjpass", "expl"))


def _runs_on(first: Forest) -> bool:
    """Whether the "and" may close a list, or belong to a clause that is still open."""
    (top,) = first.tops
    last = first.units[-1]
    line = [last, *first.ancestors(last)][:-1]
    verbs = [
        u
        for u in first.children(top, "conj", "ccomp", "advcl", "dep")
        if mark_before(first.phrase(u)[0])
    ]
    listed = any(u.index > top.index and u.head.tag != "VBG" for u in verbs)
    return (listed and not first.child(top, "cc")) or any(
        clauses.is_finite(first, unit) and first.phrase(unit)[0].head.norm in _OPENERS
        for unit in line
    )


def _stands_alone(part: Forest) -> bool:
    (top,) = part.tops
    subject = clauses.subject(part, top) or part.child(top, "expl")
    opens_a_clause = part.child(top, "mark") or part.units[0].head.norm in _RELATIVES
    opens_a_clause = opens_a_clause or _opens_on_a_relative(part)
    in_order = subject is not None and subject.index < top.index
    return clauses.is_finite(part, top) and in_order and not opens_a_clause


def _opens_on_a_relative(part: Forest) -> bool:
    """As in "the latter of whom"."""
    return any(
        unit.head.tag in {"WP", "WP$", "WDT"}
        and not any(above.label in {"relcl", "csubj", "advcl"} for above in part.ancestors(unit))
        for unit in part.units[: part.tops[0].index]
    )


def _governs(first: Forest, second: Forest) -> bool:
    """Whether a speaker, condition or hedge in one part may hold for the other too."""
    (top,) = first.tops
    said = clauses.attribution(second, second.tops[0])
    if (said and said.trails) or any(u.head.norm == "according" for u in second.units):
        return True
    if any(is_conditional(first, unit) for unit in first.units):
        return True
    if said and second.units[0].head.norm == "but":
        return False  # another voice answers
    # An "according to" that follows its claim has closed it.
    reports = (u for u in first.units if u.index < top.index or u.head.norm != "according")
    opening = (unit for unit in first.children(top) if unit.index < top.index)
    return (any(map(_reports, reports)) and not said) or any(
        unit.label == "advcl" or unit.head.norm in HEDGES | {"not"} for unit in opening
    )


def _reports(unit: Unit) -> bool:
    has_claim = unit.sentence.child(unit.head, "ccomp") is not None
    speaks = clauses.is_verb(unit) and (unit.head.lemma in SAYING or has_claim)
    return speaks or unit.head.norm == "according"


def _parted(sentence: Sentence, last: Word, first: Word) -> Wording:
    pieces, end = [], 0
    for word in sentence.words:
        piece = Piece(word.text, Span(0, word.start, word.end), sentence.text[end : word.start])
        if word is first:
            pieces += [] if last.text.endswith(".") else [Piece(".", None, "")]
            opening = word.text.capitalize() if word.text.islower() else word.text
            pieces.append(replace(piece, text=opening, before=" "))
        elif not last.index < word.index < first.index:
            pieces.append(piece)
        end = word.end
    return Wording(tuple(pieces))
