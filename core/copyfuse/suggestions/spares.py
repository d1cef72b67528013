"""The phrases that a sentence can spare and still be true, whole and in the writer's voice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from copyfuse.graph import clauses, safeguards
from copyfuse.graph.choices import NO_CHOICES, ArcKey
from copyfuse.graph.model import Forest, Graph, Unit, UnitKind
from copyfuse.graph.narrowing import is_conditional, narrows
from copyfuse.graph.novel import Novel
from copyfuse.graph.passage import build_passage
from copyfuse.graph.phrases import is_bracketed, is_definite, mark_after, mark_before
from copyfuse.graph.roles import Role, role
from copyfuse.graph.vocabulary import FILLERS, NEGATIONS, SAYING, SUBJECTS, word_set
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words


class Loss(IntEnum):
    """What the reader goes without."""

    NOTHING = 0  # padding
    BACKGROUND = 1  # what an overlong sentence is better without
    DETAIL = 2  # what goes only to meet a length


@dataclass(frozen=True, slots=True)
class Spare:
    span: Span
    text: str
    loss: Loss
    name: str  # "the aside"
    price: float  # for each word; an ordinary word of the story is worth 1
    pin: ArcKey | None = None  # the short cut that joins what is left
    about: str = ""  # the name that it describes

    @property
    def words(self) -> int:
        return count_words(self.text)


_PADDING = word_set("actually basically currently literally presently really simply very")
_PADDING_PHRASES = {"in fact", "of course", "needless to say", "at present", "in actual fact"}
_EMPHASIS = FILLERS - word_set("already also even however instead just meanwhile now rather then")
_EMPHASIS -= word_set("especially essentially eventually own particularly quite recently")
# An aside with one of these argues with its sentence, or gives its grounds.
_ARGUING = word_set(
    "although because but despite even except however only since still though unlike whereas yet"
)
_SOURCING = word_set("anonymity anonymous anonymously cite identify name publish unnamed")
_PAUSE = re.compile(r"[,;:()—]|\s[-–]+\s")


def spares(sentence: Sentence) -> tuple[Spare, ...]:
    """Cheapest first. Some may lie inside others."""
    graph = build_passage([sentence], NO_CHOICES)
    forest = graph.forest
    if not clauses.is_finite(forest, forest.tops[0]) or clauses.is_question(forest.tops[0]):
        return ()
    bound = safeguards.bound_units(forest)
    found = list(_roundabout_phrases(graph))
    for unit in forest.parents:
        phrase = forest.phrase(unit)
        in_one_piece = phrase[-1].index - phrase[0].index == len(phrase) - 1
        quotes = any(part.kind is UnitKind.QUOTATION for part in phrase)
        if unit not in bound and in_one_piece and not quotes and not narrows(forest, unit):
            rules = (_padding, _background, _detail)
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


def _roundabout_phrases(graph: Graph) -> Iterator[Spare]:
    """ "(In order) to", "(a total of) 40", "a man (who was) seen there"."""
    for arc in graph.arcs:
        if arc.label == Novel.SHORT_CLAUSE:
            units = list(arc.silences)
            rest = graph.forest.phrase(arc.dependent)[2:]
            # "A law passed in May" reads well. "The men arrested said" sends the reader astray.
            if len(rest) < 3 or rest[0].head.pos == "ADV":
                continue
        elif arc.label in {Novel.PURPOSE, Novel.AMOUNT}:
            kept = graph.forest.phrase(arc.dependent)
            units = [u for u in graph.forest.phrase(arc.excludes[0]) if u not in kept]
            if [unit.head.norm for unit in units] not in (["in", "order"], ["a", "total", "of"]):
                continue
        else:
            continue
        yield _spare(units, Loss.NOTHING, "padding", 0.1, arc.key)


def _padding(forest: Forest, unit: Unit) -> Spare | None:
    phrase, head = forest.phrase(unit), forest.parents[unit]
    words = " ".join(part.text.lower() for part in phrase)
    if not (words in _PADDING_PHRASES or (words in _PADDING and unit.label == "advmod")):
        return None
    nearby = {word.norm for word in unit.sentence.words[: unit.head.index + 2]}
    if nearby & NEGATIONS or head.head.norm in {"few", "little", "much", "well", "least", "same"}:
        return None  # "not very good" is not "not good"
    if words in {"currently", "presently", "at present"}:
        # It is padding only where the verb says "now" already, and nothing is set against it.
        tenses = {clauses.tense(forest, u) for u in forest.units if clauses.is_finite(forest, u)}
        if not clauses.is_finite(forest, head) or not tenses <= {"present", "perfect"}:
            return None
    if words == "simply" and (unit.index > head.index or not clauses.is_finite(forest, head)):
        return None
    return _spare(phrase, Loss.NOTHING, "padding", 0.2)


def _background(forest: Forest, unit: Unit) -> Spare | None:
    phrase, head = forest.phrase(unit), forest.parents[unit]
    if not _is_fenced(forest, unit) or _bears_on_the_claim(forest, unit):
        return None
    about = head.text if head.kind is UnitKind.NAME else ""
    opening = phrase[0].head.norm
    if role(forest, unit) is Role.EXAMPLES and opening != "like" and clauses.is_noun(head):
        return _spare(phrase, Loss.BACKGROUND, "the examples", 0.5)
    if is_bracketed(forest, unit):
        is_remark = len(phrase) > 2 and not any(map(str.isdigit, _text(phrase)))
        loss = Loss.BACKGROUND if is_remark else Loss.DETAIL
        return _spare(phrase, loss, "the brackets", 0.45 if is_remark else 0.8)
    if not clauses.is_noun(head) or not is_definite(forest, head):
        return None
    relative = unit.label == "relcl" and opening in {"who", "which", "whose", "where"}
    participle = unit.label == "acl" and unit.head.tag == "VBN" and phrase[0] is unit
    if relative or participle:
        # In the middle it holds the sentence up. At the end it is often the point.
        interrupts = phrase[-1] is not forest.units[-1]
        loss = Loss.BACKGROUND if interrupts else Loss.DETAIL
        return _spare(phrase, loss, "the aside", 0.55 if interrupts else 0.8, about=about)
    if unit.label == "appos" and about and unit.head.pos == "NOUN":
        return _spare(phrase, Loss.DETAIL, "the description", 1.3, about=about)
    return None


def _detail(forest: Forest, unit: Unit) -> Spare | None:
    phrase, head, kind = forest.phrase(unit), forest.parents[unit], role(forest, unit)
    if _bears_on_the_claim(forest, unit):
        return None
    if len(phrase) == 1 and unit.label == "advmod" and unit.head.norm in _EMPHASIS:
        denied = any(word.norm in NEGATIONS for word in unit.sentence.words)
        return None if denied else _spare(phrase, Loss.DETAIL, "the emphasis", 0.4)
    if unit.label == "mark" and unit.head.norm == "that" and head.label == "ccomp":
        verb = forest.parents[head]
        follows = forest.units[unit.index + 1]
        subject = clauses.subject(forest, head)
        direct = subject is not None and forest.phrase(subject)[0] is follows
        alone = sum(u.head.norm == "that" for u in forest.units) == 1
        if verb.head.lemma == "say" and verb.index + 1 == unit.index and direct and alone:
            return _spare(phrase, Loss.DETAIL, "the spare word", 0.3)
    ends = phrase[-1] is forest.units[-1] and mark_before(phrase[0]) in {",", "–", "—"}
    trails = kind is Role.TAIL and phrase[0] is unit and unit.head.tag == "VBG"
    adds = unit.label == "prep" and unit.head.norm == "with" and clauses.is_verb(head)
    if ends and (trails or adds) and _is_fenced(forest, unit):
        return _spare(phrase, Loss.DETAIL, "the closing phrase", 0.9)
    if kind is Role.EXAMPLES and phrase[-1] is forest.units[-1] and _is_fenced(forest, unit):
        return _spare(phrase, Loss.DETAIL, "the examples", 0.7)
    # When and where someone spoke matters less than what they said.
    speaks = head.head.lemma in SAYING and clauses.attribution(forest, head)
    setting = kind is Role.TIME or (unit.label == "prep" and unit.head.norm in {"in", "at"})
    said = clauses.attribution(forest, head)
    if speaks and said and setting and head.index < unit.index and len(phrase) <= 8:
        if (said.trails or unit.index < said.claim.index) and not _PAUSE.search(_text(phrase)):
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
        or part.head.lemma in _SOURCING - {"publish"}
        for part in phrase
    )


def _text(phrase: list[Unit]) -> str:
    return phrase[0].sentence.text[phrase[0].span.start : phrase[-1].span.end]
