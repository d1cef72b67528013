"""Group words into units, so that no name, figure, date or quotation is ever taken apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from copyfuse.editing.graph.choices import Reattachment
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.text.citations import without_citations
from copyfuse.text.quotations import quotations, quoted_words
from copyfuse.text.sentence import DATE_ENTITIES, NAME_ENTITIES, Sentence, Word
from copyfuse.text.span import Span
from copyfuse.text.style_sheet import AS_THE_SOURCES, JointStyle

_FIGURE_ENTITIES = frozenset({"MONEY", "PERCENT", "QUANTITY", "CARDINAL"})

_WRITTEN_FIGURE = re.compile(
    r"""(?: (?<![^\s(]) [-–−.] | \bNos?\.\s )? \d+  # a sign, a leading point, "No. 5"
    (?: (?: [-–/:.,'’]                         # 2-0, 3:30, 6'2
          | \s[-–]\s(?=\d{1,3}\b)              # 2 - 1
          | \s(?=\d+/\d) ) \d+ )*              # 3 1/2
    (?: (?<=['’]\d)["”] | (?<=['’]\d\d)["”] )?  # the inches of 6'2\"
    """,
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"\([^()]+\)")

_Stretch = tuple[int, int]


def build_forest(
    sentences: Sequence[Sentence],
    corrections: Sequence[Reattachment] = (),
    style: JointStyle = AS_THE_SOURCES,
) -> Forest:
    forest = _forest(sentences)
    for correction in corrections:
        words, heads = forest.units_in(correction.word), forest.units_in(correction.head)
        if words and heads and words[0] is not heads[0] and words[0].source == heads[0].source:
            corrected = list(forest.sentences)
            corrected[words[0].source] = _reattached(words[0], heads[0], correction.label)
            forest = _forest(corrected)
    return replace(forest, style=style)


def _reattached(unit: Unit, new_head: Unit, label: str) -> Sentence:
    sentence, word, head = unit.sentence, unit.head, new_head.head
    words = list(sentence.words)
    if word in sentence.ancestors(head):  # the new head steps into the word's place: no cycle
        above = head.index if word.head == word.index else word.head
        words[head.index] = replace(head, head=above, label=word.label)
        label = label or head.label
    words[word.index] = replace(word, head=head.index, label=label or word.label)
    return Sentence(sentence.text, tuple(words))


def _forest(sentences: Sequence[Sentence]) -> Forest:
    units: list[Unit] = []
    parents: dict[Unit, Unit] = {}
    for source, sentence in enumerate(sentences):
        depth = [sum(1 for _ in sentence.ancestors(word)) for word in sentence.words]
        quoted = quoted_words(sentence)
        holders: dict[int, Unit] = {}
        for first, last in _stretches(sentence):
            words = sentence.words[first : last + 1]
            # The shallowest word leads, so that grouping cannot make a cycle.
            head = min(words, key=lambda word: (word.is_mark, depth[word.index], -word.index))
            span = Span(source, words[0].start, words[-1].end)
            kind = UnitKind.QUOTATION if head.index in quoted else _kind(words, head)
            units.append(Unit(len(units), span, kind, sentence, words, head))
            holders |= {word.index: units[-1] for word in words if not word.is_mark}
        own = [unit for unit in units if unit.source == source]
        top = min(own, key=lambda unit: depth[unit.head.index])
        for unit in own:
            if unit is not top:
                above = (holders.get(word.index) for word in sentence.ancestors(unit.head))
                parents[unit] = next((holder for holder in above if holder), top)
    return Forest(tuple(sentences), tuple(units), parents)


def _kind(words: Sequence[Word], head: Word) -> UnitKind:
    if head.entity in DATE_ENTITIES:
        return UnitKind.DATE
    if head.pos == "PROPN" or (head.entity in NAME_ENTITIES and head.text[:1].isupper()):
        return UnitKind.NAME
    if any(word.pos == "NUM" or any(map(str.isdigit, word.norm)) for word in words):
        return UnitKind.FIGURE
    return UnitKind.WORD


def _stretches(sentence: Sentence) -> list[_Stretch]:
    """A citation mark is never a unit, and parts no name."""
    bare, numbers = without_citations(sentence)
    return [(numbers[first], numbers[last]) for first, last in _groups(bare)]


def _groups(sentence: Sentence) -> list[_Stretch]:
    """Overlapping groups joined, and every other word on its own."""
    groups = [(word.index, word.index) for word in sentence.words if not word.is_mark]
    groups += [(quotation.first, quotation.last) for quotation in quotations(sentence)]
    groups += [*_entities(sentence), *_figures(sentence), *_neighbours(sentence)]
    groups += [*_written_figures(sentence), *_bracketed_figures(sentence)]
    joined: list[_Stretch] = []
    for first, last in sorted(groups):
        if joined and first <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined or [(0, len(sentence.words) - 1)]


def _entities(sentence: Sentence) -> Iterator[_Stretch]:
    wanted = NAME_ENTITIES | _FIGURE_ENTITIES | DATE_ENTITIES
    for first in sentence.words:
        if not first.begins_entity or first.entity not in wanted:
            continue
        words = [first]
        for word in sentence.words[first.index + 1 :]:
            if word.begins_entity or word.entity != first.entity:
                break
            words.append(word)
        while words and (words[0].norm in {"the", "a", "an"} or words[0].is_mark):
            words.pop(0)
        while words and (words[-1].tag == "POS" or words[-1].is_mark):
            words.pop()
        inside = {word.index for word in words}
        leaders = [
            w for w in words if not w.is_mark and (w.head not in inside or w.head == w.index)
        ]
        # An entity that is no phrase, or holds a clause, is the recogniser's mistake.
        if len(leaders) == 1 and not any(word.tag in {"VBD", "VBZ", "VBP"} for word in words):
            yield words[0].index, words[-1].index


def _figures(sentence: Sentence) -> Iterator[_Stretch]:
    """A number with its sign and qualifier: "at least 8,500", "up to $4 million"."""
    for word in sentence.words:
        if word.pos != "NUM":
            continue
        first = word.index
        for child in reversed(
            sentence.children(word, "quantmod", "compound", "advmod", "nmod", "amod")
        ):
            phrase = sentence.phrase(child)
            if phrase[-1].index == first - 1 and child.pos != "PROPN":
                first = phrase[0].index
        yield first, word.index


def _written_figures(sentence: Sentence) -> Iterator[_Stretch]:
    """A figure as it is typed, however the parser has divided it."""
    for found in _WRITTEN_FIGURE.finditer(sentence.text):
        inside = [
            w.index for w in sentence.words if w.start < found.end() and found.start() < w.end
        ]
        if inside:
            yield inside[0], inside[-1]


def _bracketed_figures(sentence: Sentence) -> Iterator[_Stretch]:
    """A tally such as "(8-18 FG, 1-4 3Pt)" is no phrase, so its parse is no guide."""
    for found in _IN_BRACKETS.finditer(sentence.text):
        inside = [w for w in sentence.words if found.start() < w.start < found.end() - 1]
        words = [word for word in inside if not word.is_mark]
        if any(w.tag == "CD" for w in words) and not any(w.pos in {"VERB", "AUX"} for w in words):
            yield words[0].index, words[-1].index


def _neighbours(sentence: Sentence) -> Iterator[_Stretch]:
    """Hyphenated words, a sign on its figure, and the parts of a name."""
    words = sentence.words
    for left, right in pairwise(words):
        if left.is_mark or right.is_mark:
            continue
        glued = (
            left.end == right.start
            and right.norm not in {"not", "na", "nt"}
            and "'" not in right.norm
        )
        if glued or _one_name(left, right):
            yield left.index, right.index
    for left, mark, right in zip(words, words[1:], words[2:], strict=False):
        tight = left.end == mark.start and mark.end == right.start
        ranged = tight and left.norm[-1:].isdigit() and right.norm[:1].isdigit()
        linking = (
            ranged
            or (tight and mark.norm in {"-", "/", "–"})
            or (mark.tag == "HYPH" and mark.norm == "-")
        )
        linking |= mark.norm == "," and _one_address_or_date(
            left, right, sentence.norm_at(right.index + 1)
        )
        if mark.is_mark and linking and not left.is_mark and not right.is_mark:
            yield left.index, right.index


def _one_address_or_date(left: Word, right: Word, after: str) -> bool:
    """ "Biloxi, Miss." and "Thursday, May 4"."""
    if left.entity == right.entity == "DATE":
        return left.norm.endswith("day") or (
            left.norm.isdigit() and len(right.norm) == 4 and right.norm.isdigit()
        )
    abbreviated = (
        right.pos == "PROPN" and right.text.endswith(".") and len(right.text) <= len("Calif.")
    )
    return left.entity == "GPE" and (
        abbreviated
        or (
            right.entity == "GPE"
            and right.label in {"appos", "npadvmod"}
            and after not in {"and", "or"}
        )
    )


def _one_name(left: Word, right: Word) -> bool:
    title = (
        right.begins_entity
        and right.entity in {"PERSON", *DATE_ENTITIES}
        and not left.names_a_person
    )
    level = (left.head, left.label) == (right.head, right.label)
    return left.pos == right.pos == "PROPN" and (left.label == "compound" or level) and not title
