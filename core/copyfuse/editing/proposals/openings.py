"""How each sentence begins, which decides the joins it can take."""

from dataclasses import dataclass
from functools import lru_cache

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.clauses import Attribution
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.vocabulary import BACKWARD_LOOKING
from copyfuse.text.sentence import AUXILIARIES

# The conjunction that each opening licenses.
_CONNECTIVES = {
    "but": ("but", "however", "yet", "still", "nevertheless", "nonetheless"),
    "so": ("so", "therefore", "consequently", "thus", "hence", "as a result"),
    "while": ("meanwhile", "at the same time"),
    "and": ("and", "moreover", "furthermore", "additionally", "in addition"),
}


@dataclass(frozen=True, slots=True)
class Opening:
    top: Unit
    verb: Unit  # the first main verb
    subject: Unit | None  # when it stands before a finite verb
    conjunction: str
    connective: tuple[Unit, ...]  # the words that the conjunction replaces
    fronted: tuple[Unit, ...]  # the heads of phrases before the subject
    said: Attribution | None
    is_one_clause: bool
    looks_back: bool

    @property
    def source(self) -> int:
        return self.top.source

    @property
    def opens_with_an_adverb(self) -> bool:
        """ "However" or "as a result", which can follow a semicolon as "but" cannot."""
        return any(unit.head.norm not in {"and", "but", "so", "yet"} for unit in self.connective)


@lru_cache(maxsize=16)
def read_opening(forest: Forest, top: Unit) -> Opening:
    units = forest.phrase(top)
    verb = clauses.opening_verb(forest, top)
    conjunction, connective = _connective(forest, units)
    subject = clauses.subject(forest, verb)
    if subject and (
        subject.index > clauses.tensed(forest, verb).index or not clauses.is_finite(forest, verb)
    ):
        subject = None
    subjects = forest.children(verb, "nsubj", "nsubjpass", "csubj", "expl")
    if len(subjects) > 1 or clauses.is_question(top):
        subject = None
    start = forest.phrase(subject)[0].index if subject else units[0].index
    before = [unit for unit in units if unit.index < start and unit not in connective]
    marks = [word.norm for word in top.sentence.words[:-1] if word.is_mark]
    fronted = tuple(unit for unit in before if forest.parents.get(unit) not in before)
    return Opening(
        top,
        verb,
        subject,
        conjunction,
        connective,
        fronted,
        said=clauses.attribution(forest, top),
        is_one_clause=verb is top
        and clauses.closing_verb(forest, verb) is verb
        and not {";", ":"} & set(marks)
        and not _has_a_stray_clause(forest, top),
        looks_back=any(
            unit.head.norm in BACKWARD_LOOKING
            and unit.label != "expl"
            and unit is not subject
            and forest.parents.get(unit) is not subject
            for unit in units
        ),
    )


def _has_a_stray_clause(forest: Forest, top: Unit) -> bool:
    """A second main clause, which the parser has hung on a noun or on a clause without a link."""
    links = [unit.index for unit in forest.children(top, "cc") if unit.index > top.index]
    if links and any(unit.index > links[0] for unit in forest.children(top, "ccomp")):
        return True
    return any(
        clauses.is_finite(forest, unit)
        and clauses.has_subject(forest, unit)
        and unit.label in {"conj", "dep"}
        and not any(clauses.is_verb(above) for above in forest.ancestors(unit)[:-1])
        for unit in forest.phrase(top)
    )


def _connective(forest: Forest, units: list[Unit]) -> tuple[str, tuple[Unit, ...]]:
    sentence = units[0].sentence
    for conjunction, phrases in _CONNECTIVES.items():
        for phrase in phrases:
            words = units[: len(phrase.split())]
            if " ".join(unit.text.lower() for unit in words) != phrase:
                continue
            stands_alone = all(child in words for unit in words for child in forest.children(unit))
            modifies = words[0].label == "advmod" and not clauses.is_verb(
                forest.parents.get(words[0], words[0])
            )
            set_off = sentence.norm_at(words[-1].words[-1].index + 1) == ","
            if stands_alone and len(words) < len(units) and (set_off or not modifies):
                return conjunction, tuple(words)
    for unit in units:
        if (
            unit.head.norm == "however"
            and sentence.norm_at(unit.head.index - 1) == ","
            and not forest.children(unit)
        ):
            return "but", (unit,)
    return "and", ()


def droppable_copula(forest: Forest, guest: Opening, host: Opening) -> list[Unit]:
    """The "is" of "is a doctor" or "is based in Leeds", if the sense survives without it."""
    verb = guest.verb
    helpers = clauses.auxiliaries(forest, verb)
    if (
        not guest.is_one_clause
        or clauses.is_negated(forest, verb)
        or forest.phrase(verb)[-1] is verb
    ):
        return []
    if any(unit.label != "prep" for unit in guest.fronted):
        return []
    passive = clauses.is_simple_passive(forest, verb)
    if any(
        not passive or unit.head.tag != "VBN" or forest.children(unit, *AUXILIARIES)
        for unit in clauses.conjuncts(forest, verb)
    ):
        return []
    if passive:
        return helpers
    title = forest.child(verb, "attr", "acomp")
    if verb.head.lemma != "be" or helpers or not title or guest.fronted:
        return []
    if not (
        clauses.is_noun(title) if title.label == "attr" else forest.child(title, "prep", "xcomp")
    ):
        return []
    if any(unit.head.norm in {"another", "different", "no"} for unit in forest.children(title)):
        return []  # "is another matter" compares; it does not describe
    # "X was the mayor. He now keeps bees." must not make him the mayor still.
    dated = any(unit.kind is UnitKind.DATE for unit in forest.phrase(verb))
    timeless = clauses.tense(forest, verb) in {"present", clauses.tense(forest, host.verb)}
    also = [
        unit
        for unit in forest.children(verb, "advmod")
        if unit.head.norm == "also" and not forest.children(unit)
    ]
    return [verb, *also] if timeless or dated else []
