"""Where a phrase sits in its sentence, and how it is marked off."""

from copyfuse.editing.graph.model import Forest, Unit, UnitKind

_PAUSES = frozenset({",", ";", ":", "—", "–", "-", "--", "―", "(", "["})


def mark_before(unit: Unit) -> str:
    """The comma, dash or other pause just before the unit, even inside a closing quote."""
    index = unit.words[0].index - 1
    if unit.sentence.norm_at(index) in {'"', "'"}:
        index -= 1
    return mark if (mark := unit.sentence.norm_at(index)) in _PAUSES else ""


def mark_after(unit: Unit) -> str:
    index = unit.words[-1].index + 1
    if unit.sentence.norm_at(index - 1) in {'"', "'"} and unit.sentence.norm_at(index - 2) == ",":
        return ","
    return mark if (mark := unit.sentence.norm_at(index)) in _PAUSES else ""


def is_bracketed(forest: Forest, head: Unit) -> bool:
    phrase = forest.phrase(head)
    closer = head.sentence.norm_at(phrase[-1].words[-1].index + 1)
    return mark_before(phrase[0]) + closer in {"()", "[]"}


def is_set_off(forest: Forest, head: Unit) -> bool:
    """Whether a pause parts the phrase from the word that it hangs on."""
    phrase = forest.phrase(head)
    if follows_its_head(forest, head):
        resumes = head.label in {"prep", "agent"} and _closes_an_aside(forest, phrase[0])
        return bool(mark_before(phrase[0])) and (is_bracketed(forest, head) or not resumes)
    return is_bracketed(forest, head) or (head.label != "amod" and bool(mark_after(phrase[-1])))


def _closes_an_aside(forest: Forest, first: Unit) -> bool:
    """Whether the mark before `first` is the second of a pair."""
    last = forest.units[first.index - 1]
    return any(
        forest.phrase(unit)[-1] is last
        and unit.label in {"appos", "relcl", "advcl"}
        and mark_before(forest.phrase(unit)[0]) == mark_before(first)
        for unit in (last, *forest.ancestors(last))
    )


def phrase_opened_by(forest: Forest, unit: Unit) -> Unit:
    """The head of the largest phrase that begins with the unit."""
    opened = (above for above in forest.ancestors(unit) if forest.phrase(above)[0] is unit)
    return [unit, *opened][-1]


def follows_its_head(forest: Forest, unit: Unit) -> bool:
    return unit in forest.parents and unit.index > forest.parents[unit].index


def touches_its_head(forest: Forest, unit: Unit) -> bool:
    first = forest.phrase(unit)[0]
    return first.index == forest.parents[unit].index + 1 and not mark_before(first)


def opening_words(forest: Forest, head: Unit) -> tuple[str, ...]:
    """The sentence's words from where the phrase begins."""
    first = forest.phrase(head)[0].words[0].index
    return tuple(word.norm for word in head.sentence.words[first : first + 6] if not word.is_mark)


def is_figure(unit: Unit) -> bool:
    return unit.kind is UnitKind.FIGURE or unit.head.entity in {"MONEY", "PERCENT", "QUANTITY"}


def holds_figure(forest: Forest, head: Unit) -> bool:
    """Whether the phrase is an amount: "£4m", "40 jobs", "by 3%"."""
    noun = forest.child(head, "pobj") or head
    return is_figure(noun) or bool(forest.child(noun, "nummod"))
