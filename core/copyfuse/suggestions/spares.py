"""The phrases that a sentence can spare and still be true, whole and in the writer's voice."""

import re
from dataclasses import dataclass
from enum import IntEnum

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.bonds.narrowing import is_conditional, narrows
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKey
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import is_bracketed, is_definite, mark_after, mark_before
from copyfuse.editing.graph.roles import Role, role
from copyfuse.editing.graph.vocabulary import FILLERS, HEDGES, NEGATIONS, SAYING, SUBJECTS
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.suggestions.padding import is_padding, is_spare_that, roundabout_phrases
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.word_lists import word_set
from copyfuse.text.wording import count_words


class Loss(IntEnum):
    """What the reader goes without."""

    NOTHING = 0  # padding
    BACKGROUND = 1  # what an overlong sentence is better without
    DETAIL = 2  # what goes only to meet a length
    IDENTITY = 3  # who someone is, which goes only if the story has said it before


@dataclass(frozen=True, slots=True)
class Spare:
    span: Span
    text: str
    loss: Loss
    name: str  # "the aside"
    price: float  # for each word; an ordinary word of the story is worth 1
    pin: ArcKey | None = None  # the short cut that joins what is left
    about: str = ""  # the noun or name that it describes

    @property
    def words(self) -> int:
        return count_words(self.text)


SPARE_WORD = "the spare word"

_EMPHASIS = FILLERS - word_set("already also even however instead just meanwhile now rather then")
_EMPHASIS -= word_set("especially essentially eventually own particularly quite recently")
# An aside with one of these argues with its sentence, or gives its grounds.
_ARGUING = word_set(
    "although because but despite even except however only since still though unlike whereas yet"
)
_SETTINGS = word_set("at during in on speaking writing")
_OCCASIONS = word_set("announcement briefing conference interview speech statement")
_SOURCING = word_set("anonymity anonymous anonymously cite identify name unnamed")
# It ends in a full stop, and has none of the marks of a quotation that has been edited.
_STATEMENT = re.compile(r"[^…\[]*\.[\"'”’)]*")
_PAUSE = re.compile(r"[,;:()—]|\s[-–]+\s")


def spares(sentence: Sentence) -> tuple[Spare, ...]:
    """Cheapest first. Some may lie inside others."""
    graph = build_passage([sentence], NO_CHOICES)
    forest = graph.forest
    if not clauses.is_finite(forest, forest.tops[0]) or not _STATEMENT.fullmatch(sentence.text):
        return ()
    if any(unit.head.norm in {"i", "my"} and unit.kind is UnitKind.WORD for unit in forest.units):
        return ()  # someone's own words, though no marks say so, as in a pull quote
    bound = safeguards.bound_units(forest)
    found = [
        _spare(units, Loss.NOTHING, "the padding", 0.1, pin)
        for units, pin in roundabout_phrases(graph)
    ]
    for unit in forest.parents:
        phrase = forest.phrase(unit)
        in_one_piece = phrase[-1].index - phrase[0].index == len(phrase) - 1
        quotes = any(part.kind is UnitKind.QUOTATION for part in phrase)
        if not in_one_piece or quotes:
            continue
        if spare := _padding(forest, unit) or _title(forest, unit):
            found.append(spare)
        elif unit not in bound and not narrows(forest, unit):
            rules = (_background, _detail)
            found += next(([spare] for rule in rules if (spare := rule(forest, unit))), [])
    return tuple(sorted(found, key=lambda spare: (spare.price, -spare.words, spare.span)))


def _spare(
    units: list[Unit],
    loss: Loss,
    name: str,
    price: float,
    pin: ArcKey | None = None,
    about: str = "",
) -> Spare:
    span = Span(0, units[0].span.start, units[-1].span.end)
    return Spare(span, units[0].sentence.text[span.start : span.end], loss, name, price, pin, about)


def _padding(forest: Forest, unit: Unit) -> Spare | None:
    if is_spare_that(forest, unit):
        return _spare([unit], Loss.NOTHING, SPARE_WORD, 0.3)
    if is_padding(forest, unit):
        return _spare(forest.phrase(unit), Loss.NOTHING, "the padding", 0.2)
    return None


def _title(forest: Forest, unit: Unit) -> Spare | None:
    """All that stands before a person's name, as "Prime Minister" may. It can go once told."""
    name = forest.parents[unit]
    words = forest.phrase(name)[: name.index - forest.phrase(name)[0].index]
    if role(forest, unit) is not Role.TITLE or words[-1:] != [unit] or len(name.words) < 2:
        return None
    if any(word.head.norm in HEDGES - {"former"} or word.label == "case" for word in words):
        return None
    return _spare(words, Loss.IDENTITY, "the title", 2.0, about=name.text)


def _background(forest: Forest, unit: Unit) -> Spare | None:
    phrase, head = forest.phrase(unit), forest.parents[unit]
    if not _is_fenced(forest, unit) or _bears_on_the_claim(forest, unit):
        return None
    about, is_name = head.text, head.kind is UnitKind.NAME
    opening, has_figures = phrase[0].head.norm, any(u.head.pos == "NUM" for u in phrase)
    if role(forest, unit) is Role.EXAMPLES and opening != "like" and clauses.is_noun(head):
        # One example is singled out for a reason: "including two children".
        is_list = any(part.label == "conj" for part in phrase)
        is_point = has_figures or any(part.head.tag == "PRP$" for part in phrase)
        if is_list and not is_point:
            return _spare(phrase, Loss.BACKGROUND, "the examples", 0.5)
        return _spare(phrase, Loss.DETAIL, "the example", 1.0)
    if is_bracketed(forest, unit):
        if head.kind is UnitKind.NAME or any(u.text.isupper() for u in forest.children(head)):
            return _spare(phrase, Loss.IDENTITY, "the brackets", 1.5, about=about)
        if len(phrase) > 2 and not has_figures:
            return _spare(phrase, Loss.BACKGROUND, "the brackets", 0.45)
        return _spare(phrase, Loss.DETAIL, "the brackets", 0.8)
    if not clauses.is_noun(head):
        return None
    relative = unit.label == "relcl" and opening in {"who", "which", "whose", "where"}
    participle = unit.label == "acl" and unit.head.tag == "VBN" and phrase[0] is unit
    if relative or participle:
        # In the middle it holds the sentence up. At the end, or on something new, it is the point.
        if phrase[-1] is not forest.units[-1] and is_definite(forest, head):
            # On a name it may be all that says who this is.
            described = head.label == "appos" or forest.child(head, "appos", "compound")
            if not is_name or described or len(head.words) == 1 or head.label == "pobj":
                return _spare(phrase, Loss.BACKGROUND, "the aside", 0.55, about=about)
        return _spare(phrase, Loss.DETAIL, "the aside", 0.9, about=about)
    if unit.label == "appos" and is_name and len(phrase) > 1 and unit.text.islower():
        return _spare(phrase, Loss.IDENTITY, "the description", 1.5, about=about)
    return None


def _detail(forest: Forest, unit: Unit) -> Spare | None:
    phrase, head, kind = forest.phrase(unit), forest.parents[unit], role(forest, unit)
    if _bears_on_the_claim(forest, unit):
        return None
    if len(phrase) == 1 and unit.label == "advmod" and unit.head.norm in _EMPHASIS:
        denied = any(word.norm in NEGATIONS for word in unit.sentence.words)
        return None if denied else _spare(phrase, Loss.DETAIL, "the emphasis", 0.4)
    ends = phrase[-1] is forest.units[-1] and mark_before(phrase[0]) in {",", "–", "—"}
    trails = kind is Role.TAIL and phrase[0] is unit and unit.head.tag == "VBG"
    adds = unit.label == "prep" and unit.head.norm == "with" and clauses.is_verb(head)
    if ends and (trails or adds) and _is_fenced(forest, unit):
        return _spare(phrase, Loss.DETAIL, "the closing phrase", 0.9)

    # When and where someone spoke matters less than what they said.
    setting = kind is Role.TIME or (unit.label in {"prep", "advcl"} and unit.head.norm in _SETTINGS)
    said = clauses.attribution(forest, head)
    if not said or said.cue is not head or not setting or _PAUSE.search(_text(phrase)):
        return None
    opens = phrase[0].index == 0 and mark_after(phrase[-1]) == "," and not said.trails
    # "In Spain, doctors say…" limits the claim. "In an interview, Lee said…" does not.
    occasion = unit.head.tag == "VBG" or any(u.head.lemma in _OCCASIONS for u in phrase)
    follows = head.index < unit.index and (said.trails or unit.index < said.claim.index)
    if (opens and occasion) or follows:
        return _spare(phrase, Loss.DETAIL, "the setting", 0.9)
    return None


def _is_fenced(forest: Forest, unit: Unit) -> bool:
    """Whether matching marks enclose the phrase and none lies inside it, so that the parser
    cannot have mistaken where it ends."""
    phrase = forest.phrase(unit)
    if is_bracketed(forest, unit):
        return True
    opening, closing = mark_before(phrase[0]), mark_after(phrase[-1])
    if opening not in {",", "–", "—", "--"} or unit.index < forest.parents[unit].index:
        return False
    if phrase[-1] is forest.units[-1]:
        inside = _PAUSE.findall(_text(phrase))
        return not inside or (
            role(forest, unit) is Role.EXAMPLES
            and set(inside) == {","}
            and not any(map(clauses.is_verb, phrase[1:]))
        )
    # Between a subject and its verb, what resumes shows that the aside has ended.
    head, resumes = forest.parents[unit], forest.units[phrase[-1].index + 1]
    subjects = [u for u in (head, *forest.ancestors(head)) if u.label in SUBJECTS]
    before_verb = any(forest.phrase(subject)[-1] is phrase[-1] for subject in subjects)
    if opening != closing:
        return False
    if before_verb:
        return resumes.head.pos in {"VERB", "AUX", "ADV"} and resumes.head.tag != "VBG"
    return opening != "," and not _PAUSE.search(_text(phrase).replace(",", ""))


def _bears_on_the_claim(forest: Forest, unit: Unit) -> bool:
    """Whether the phrase denies, argues, sets a condition or says how the writer knows."""
    phrase = forest.phrase(unit)
    return any(
        part.head.norm in NEGATIONS | _ARGUING
        or is_conditional(forest, part)
        or part.head.norm == "according"
        or (clauses.is_verb(part) and part.head.lemma in SAYING | {"decline", "refuse"})
        or part.head.lemma in _SOURCING
        for part in phrase
    )


def _text(phrase: list[Unit]) -> str:
    return phrase[0].sentence.text[phrase[0].span.start : phrase[-1].span.end]
