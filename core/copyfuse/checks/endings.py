"""Evidence, from the parse alone, that a sentence stops too soon."""

from collections.abc import Iterator, Sequence

from copyfuse.language import lexicon
from copyfuse.text.sentence import FINITE, Sentence, Word


def ending_features(sentence: Sentence) -> dict[str, float]:
    words = sentence.bare_words
    return dict.fromkeys(["bias", *_last_words(sentence, words), *_clauses(sentence, words)], 1.0)


def _last_words(sentence: Sentence, words: Sequence[Word]) -> Iterator[str]:
    last = words[-1]
    before = sentence.words[max(0, last.index - 1)]
    earlier = sentence.words[max(0, last.index - 2)]
    yield f"word={last.norm}"
    yield f"tag={last.tag}"
    yield f"tags={before.tag} {last.tag}"
    yield f"tags={earlier.pos} {before.pos} {last.pos}"
    yield f"after={before.norm} {last.pos}"
    yield f"role={last.label} {last.pos}"
    yield f"roles={last.label} {sentence.parent(last).label}"
    yield f"entity={last.entity}"
    if last.pos in {"NOUN", "PROPN"}:
        article = sentence.child(last, "det", "poss")
        opener = article.norm if article and article.label == "det" else bool(article)
        yield f"noun={last.tag} {lexicon.noun_class(last.lemma)} {opener}"
        adjective, verb = lexicon.knows(last.norm, "ADJ"), lexicon.knows(last.lemma, "VERB")
        yield f"also={last.tag} {adjective} {verb}"
        if last.pos == "PROPN" and lexicon.given_name(last.norm):
            yield "given name"
    elif last.pos == "VERB":
        passive = bool(sentence.child(last, "auxpass"))
        yield f"verb={last.lemma} {passive}"
        yield f"verb role={last.tag} {last.label} {passive}"


def _clauses(sentence: Sentence, words: Sequence[Word]) -> Iterator[str]:
    root = sentence.root
    subject = sentence.child(root, "nsubj", "nsubjpass", "expl", "csubj")
    verbs = [word for word in words if word.tag in FINITE]
    commas = [word.index for word in sentence.words if word.norm in {",", "–", "—"}]
    yield f"root={root.tag} {bool(subject)} {bool(sentence.child(root, 'aux', 'auxpass'))}"
    yield f"finite={min(len(verbs), 2)}"
    yield f"opens={words[0].tag} {bool(commas)} {min(len(verbs), 2)}"
    if opener := sentence.child(root, "mark"):
        yield f"subordinate root {opener.index == 0}"
    if commas:
        tail = [word for word in words if word.index > commas[-1]]
        finite = any(word.tag in FINITE for word in tail)
        yield f"tail={tail[0].tag if tail else ''} {min(len(tail), 4)} {finite}"
        yield f"main verb in tail={root.index > commas[-1]} {bool(subject)}"
    since_verb = [word for word in words if not verbs or word.index > verbs[-1].index]
    for word in since_verb:
        is_a_link = word.pos in {"SCONJ", "CCONJ"} or word.tag[:1] == "W"
        if is_a_link or word.norm in {"that", "between"}:
            yield f"waiting={word.norm}"
    if verbs:
        yield f"last verb={verbs[-1].lemma} {min(len(since_verb), 4)}"
        yield f"last clause={verbs[-1].label} {min(len(since_verb), 4)}"
    marks = [word.norm for word in sentence.words]
    if marks.count("(") > marks.count(")") or marks.count('"') % 2:
        yield "left open"
