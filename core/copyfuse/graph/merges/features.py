"""The paper's evidence that two words correspond."""

from copyfuse.graph.clauses import is_verb
from copyfuse.graph.likeness import Likeness
from copyfuse.graph.model import Unit
from copyfuse.language import lexicon


def merge_features(likeness: Likeness, head: Unit, dependent: Unit) -> dict[str, float]:
    a, b = head.head, dependent.head
    comparable = a.pos == b.pos and a.pos in {"NOUN", "VERB"}
    # Verbs are weighed apart from nouns, whose merges are far commoner in training.
    kind = "event" if is_verb(head) else "merge"
    evidence = {
        "same tag": a.tag == b.tag,
        "same word": a.lemma == b.lemma,
        "same role": a.label.removesuffix("pass") == b.label.removesuffix("pass"),
        "wordnet": lexicon.resnik(a.lemma, b.lemma, a.pos) if comparable else 0,
        "thesaurus": lexicon.thesaurus(a.lemma, b.lemma) if comparable else 0,
        "vectors": likeness.cosine(head, dependent),
    }
    return {f"{kind}:{name}": value for name, value in evidence.items()}
