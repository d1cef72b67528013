"""Read a verb's clause: its subject, auxiliaries, force and speaker."""

from dataclasses import dataclass

from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.vocabulary import HEDGES, NEGATIONS
from copyfuse.language.speakers import SAYING
from copyfuse.text.sentence import AUXILIARIES, FINITE, SUBJECTS

_FUNCTION_LABELS = {"det", "aux", "auxpass", "case", "cc", "mark", "prep", "agent", "expl", "prt"}


def is_verb(unit: Unit) -> bool:
    return unit.head.pos in {"VERB", "AUX"} and unit.kind is not UnitKind.QUOTATION


def is_noun(unit: Unit) -> bool:
    return unit.head.pos in {"NOUN", "PROPN", "PRON", "NUM"} and unit.kind is not UnitKind.QUOTATION


def is_pronoun(unit: Unit) -> bool:
    these = unit.head.norm == "these" and unit.label in SUBJECTS
    return (these or unit.head.tag in {"PRP", "PRP$"}) and len(unit.words) == 1


def is_content(unit: Unit) -> bool:
    """Whether leaving the unit out leaves a fact out."""
    if unit.kind is not UnitKind.WORD or unit.head.norm in NEGATIONS:
        return True
    grammatical = unit.head.pos in {"PRON", "DET", "ADP", "CCONJ", "SCONJ", "PART"}
    return not grammatical and (unit.label not in _FUNCTION_LABELS or unit.head.tag == "MD")


def is_time(forest: Forest, unit: Unit) -> bool:
    """A date, alone or after a preposition."""
    dated = forest.child(unit, "pobj") if unit.label == "prep" else unit
    return dated is not None and dated.kind is UnitKind.DATE


def subject(forest: Forest, verb: Unit) -> Unit | None:
    before = [unit for unit in forest.children(verb, *SUBJECTS) if unit.index < verb.index]
    return before[-1] if before else forest.child(verb, *SUBJECTS)


def has_subject(forest: Forest, verb: Unit) -> bool:
    return bool(forest.child(verb, *SUBJECTS, "csubj", "csubjpass", "expl"))


def auxiliaries(forest: Forest, verb: Unit) -> list[Unit]:
    return [unit for unit in forest.children(verb, *AUXILIARIES) if unit.index < verb.index]


def tensed(forest: Forest, verb: Unit) -> Unit:
    """The word of the verb group that shows tense: "was" in "was being held"."""
    return (auxiliaries(forest, verb) or [verb])[0]


def is_finite(forest: Forest, verb: Unit) -> bool:
    tag = tensed(forest, verb).head.tag
    # The tagger often takes a simple past for a participle; a subject settles it.
    return is_verb(verb) and (tag in FINITE or (tag == "VBN" and bool(forest.child(verb, "nsubj"))))


def is_passive(forest: Forest, verb: Unit) -> bool:
    bare_participle = (
        verb.head.tag == "VBN" and verb.label in {"acl", "advcl"} and not auxiliaries(forest, verb)
    )
    return bare_participle or bool(forest.child(verb, "auxpass", "nsubjpass", "agent"))


def is_simple_passive(forest: Forest, verb: Unit) -> bool:
    """ "Was built", but not "has been built" or "got built"."""
    return [(u.label, u.head.lemma) for u in auxiliaries(forest, verb)] == [("auxpass", "be")]


def tense(forest: Forest, verb: Unit) -> str:
    """ "past", "perfect", "present", a modal such as "will", or "" for a participle."""
    word = tensed(forest, verb).head
    if not is_finite(forest, verb):
        return "to" if word.tag == "TO" else ""
    if word.tag == "MD":
        return word.lemma
    if word.tag in {"VBD", "VBN"}:
        return "past"
    return "perfect" if word.lemma == "have" and word is not verb.head else "present"


def is_negated(forest: Forest, verb: Unit) -> bool:
    near = [*forest.children(verb)]
    near += [
        unit
        for child in near
        if child.label in {*SUBJECTS, "dobj", "attr", "advmod"}
        for unit in forest.children(child, "det", "neg")
    ]
    return any(unit.label == "neg" or unit.head.norm in NEGATIONS - {"without"} for unit in near)


def hedges(forest: Forest, head: Unit) -> set[str]:
    return {unit.head.norm for unit in forest.children(head)} & HEDGES


def conjuncts(forest: Forest, first: Unit) -> list[Unit]:
    """The later members of the list that `first` begins."""
    direct = forest.children(first, "conj")
    return [unit for conjunct in direct for unit in (conjunct, *conjuncts(forest, conjunct))]


def first_conjunct(forest: Forest, item: Unit) -> Unit:
    """The member that begins the list of `item`, which may be `item` itself."""
    while item.label == "conj" and item in forest.parents:
        item = forest.parents[item]
    return item


def is_question(unit: Unit) -> bool:
    return unit.sentence.words[-1].norm.endswith("?")


@dataclass(frozen=True, slots=True)
class Attribution:
    """ "Police said" or "according to police": `cue` is "said" or "according"."""

    cue: Unit
    speaker: Unit
    claim: Unit

    @property
    def trails(self) -> bool:
        return self.cue.index > self.claim.index


def claim_of(forest: Forest, verb: Unit) -> Unit | None:
    """What a verb of saying says."""
    if verb.head.lemma not in SAYING or not is_verb(verb):
        return None
    return forest.child(verb, "ccomp") or next(
        (unit for unit in forest.children(verb, "dobj") if unit.kind is UnitKind.QUOTATION), None
    )


def attribution(forest: Forest, verb: Unit) -> Attribution | None:
    """The attribution that `verb` makes, or that hangs from it."""
    claim = claim_of(forest, verb)
    speaker = subject(forest, verb)
    if claim and speaker and not forest.child(verb, "nsubjpass"):
        return Attribution(verb, speaker, claim)
    for cue in forest.children(verb, "prep", "parataxis", "advcl"):
        if cue.head.norm == "according" and (to := forest.child(cue, "prep")):
            speaker = forest.child(to, "pobj")
        elif cue.head.lemma in SAYING and cue.label == "parataxis":
            speaker = subject(forest, cue)
        else:
            continue
        if speaker:
            return Attribution(cue, speaker, verb)
    return None


def speaker_of(forest: Forest, unit: Unit) -> Unit | None:
    """Whose claim `unit` is part of, if it is not the writer's own."""
    line = [unit, *forest.ancestors(unit)]
    for holder in line:
        said = attribution(forest, holder)
        if said and said.claim in line and (said.cue is holder or said.cue not in line):
            return said.speaker
    return None


def opening_verb(forest: Forest, top: Unit) -> Unit:
    """The first main verb: "left" in "They were left there, police said"."""
    earlier = [unit for unit in forest.children(top, "ccomp") if unit.index < top.index]
    return opening_verb(forest, earlier[0]) if earlier else top


def closing_verb(forest: Forest, verb: Unit) -> Unit:
    """The verb whose subject a reader would supply after a final "and"."""
    clauses = [unit for unit in conjuncts(forest, verb) if has_subject(forest, unit)]
    return clauses[-1] if clauses else verb


def open_clauses(forest: Forest, verb: Unit) -> list[Unit]:
    """The clauses below `verb` that are still open when its own ends."""
    last = forest.phrase(verb)[-1]
    line = [last, *forest.ancestors(last)]
    return [u for u in line[: line.index(verb)] if is_finite(forest, u) and has_subject(forest, u)]
