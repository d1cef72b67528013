"""Lists within a sentence: "A, B and C"."""

from itertools import pairwise

from copyfuse.text.sentence import SUBJECTS, Sentence, Word

_ASIDES = {"appos", "relcl", "advcl", "parataxis"}


def items_joined_by(sentence: Sentence, conjunction: Word) -> list[Word]:
    """The head of each item of the list that this "and" or "or" ends. There are none unless it
    is a plain list: items of one kind with commas between, and no comma that closes an aside."""
    first = sentence.parent(conjunction)
    while first.label == "conj":
        first = sentence.parent(first)
    items = [first]
    for item in items:
        items += sentence.children(item, "conj")
    items.sort(key=lambda item: item.index)
    joiners = [word for item in items for word in sentence.children(item, "cc")]
    if conjunction.norm not in {"and", "or"} or joiners != [conjunction] or len(items) < 3:
        return []
    kinds = {{"PROPN": "NOUN", "PRON": "NOUN", "AUX": "VERB"}.get(i.pos, i.pos) for i in items}
    is_plain = (
        len(kinds) == 1
        and items[-2].index < conjunction.index < items[-1].index
        and not any(sentence.child(item, *SUBJECTS) for item in items[1:])
        and not sentence.child(items[-2], *_ASIDES)
        and all(_commas(sentence, one, other) for one, other in pairwise(items[:-1]))
        and _commas(sentence, items[-2], conjunction) in ([], [conjunction.index - 1])
    )
    return items if is_plain else []


def _commas(sentence: Sentence, one: Word, other: Word) -> list[int]:
    return [word.index for word in sentence.words[one.index : other.index] if word.norm == ","]
