"""The paper's evidence that two words correspond."""

from copyfuse.graph.likeness import Likeness
from copyfuse.graph.model import Unit
from copyfuse.language import lexicon


def merge_features(likeness: Likeness, head: Unit, dependent: Unit) -> dict[str, float]:
    a, b = head.head, dependent.head
    comparable = a.pos == b.pos and a.pos in {"NOUN", "VERB"}
    return {
        "merge:same tag": a.tag == b.tag,
        "merge:same word": a.lemma == b.lemma,
        "merge:same role": a.label.removesuffix("pass") == b.label.removesuffix("pass"),
        "merge:wordnet": lexicon.resnik(a.lemma, b.lemma, a.pos) if comparable else 0,
        "merge:thesaurus": lexicon.thesaurus(a.lemma, b.lemma) if comparable else 0,
        "merge:vectors": likeness.cosine(head, dependent),
    }
