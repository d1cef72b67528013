"""Find the direct quotations of a parsed sentence, and those that plain text leaves open."""

import re
from dataclasses import dataclass

from copyfuse.text.sentence import Sentence, Word

_OPENING = r"""[“«]|(?<![^\s(\[—–:])"(?=\S)|(?:^|(?<=[:,] ))['‘](?=[^\W\d])"""
_QUOTATION_MARK = re.compile(rf"""(?P<opening>{_OPENING})|["”»]|(?<=[.,!?])['’](?!\w)""")
# An apostrophe after an "s" closes nothing, unless a stop follows it.
_IN_SINGLE_MARKS = re.compile(
    r"""(?<![^\s(\[—–:“"])['‘][^\W\d](?:(?![\s(\[—–:“"]['‘]).)*?"""
    r"""(?:(?<!s)['’](?!\w)|['’](?=[.,;]))""",
    re.S,
)


@dataclass(frozen=True, slots=True)
class Quotation:
    """Words `first` to `last`, marks included. It may begin or end in another sentence."""

    first: int
    last: int
    opened: bool = True
    closed: bool = True


def quotations(sentence: Sentence) -> list[Quotation]:
    """The outermost quotations, in reading order."""
    found: list[Quotation] = []
    opening: Word | None = None
    for word in sentence.words:
        if word.norm != '"':
            continue
        if opening and word.text != "“":
            found.append(Quotation(opening.index, word.index))
            opening = None
        elif _opens(sentence, word):
            opening = opening or word
        elif not found and not sentence.norm_at(word.index - 1)[-1:].isdigit():  # 6" is inches
            found.append(Quotation(0, word.index, opened=False))
    if opening:
        found.append(Quotation(opening.index, len(sentence.words) - 1, closed=False))
    for single in _single_quotations(sentence):
        if not any(
            q.first <= single.first <= q.last or q.first <= single.last <= q.last for q in found
        ):
            found = [q for q in found if not single.first < q.first < single.last] + [single]
    return sorted(found, key=lambda quotation: quotation.first)


def quoted_words(sentence: Sentence) -> frozenset[int]:
    """The index of each word of a quotation, marks included."""
    return frozenset(at for q in quotations(sentence) for at in range(q.first, q.last + 1))


def ends_in_a_quotation(text: str, starts_in_one: bool = False) -> bool:
    """Each paragraph of a speech opens it again, so the last mark decides, by its shape."""
    marks = list(_QUOTATION_MARK.finditer(_IN_SINGLE_MARKS.sub("words", text)))
    return bool(marks[-1]["opening"]) if marks else starts_in_one


def _opens(sentence: Sentence, mark: Word) -> bool:
    if mark.text in {"“", "„", "«", "``"}:
        return True
    before = sentence.text[: mark.start][-1:]
    after = sentence.text[mark.end :][:1]
    starts_word = not before or before.isspace() or before in "([—–:"
    return mark.text not in {"”", "»"} and starts_word and bool(after.strip())


def _single_quotations(sentence: Sentence) -> list[Quotation]:
    """Only whole pairs count: a lone single mark is usually an apostrophe."""
    found = []
    opening: Word | None = None
    for word in sentence.words:
        if word.norm not in {"'", "`"}:
            continue
        after = sentence.text[word.end :][:1]
        if not opening and word.text != "’" and _opens(sentence, word) and not after.isdigit():
            opening = word
        elif opening and not after.isalnum() and not _is_possessive(sentence, word):
            found.append(Quotation(opening.index, word.index))
            opening = None
    return found


def _is_possessive(sentence: Sentence, mark: Word) -> bool:
    closes_later = any(word.norm == "'" for word in sentence.words[mark.index + 1 :])
    return closes_later and sentence.norm_at(mark.index - 1).endswith("s") and mark.tag == "POS"
