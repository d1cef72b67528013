"""Arcs and wishes in an editor's words."""

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Rearrangement, Wish
from copyfuse.editing.graph.labels import Join
from copyfuse.editing.graph.model import Arc, Graph, Unit
from copyfuse.text.span import Span

ROLES = {
    "nsubj": "subject",
    "nsubjpass": "subject, acted on",
    "dobj": "object",
    "dative": "to whom",
    "attr": "what it is",
    "acomp": "what it is like",
    "oprd": "result",
    "ccomp": "statement",
    "xcomp": "to do what",
    "csubj": "subject clause",
    "prep": "detail",
    "pobj": "what or whom",
    "pcomp": "doing what",
    "agent": "by whom",
    "det": "article",
    "amod": "adjective",
    "compound": "what kind",
    "nummod": "number",
    "poss": "whose",
    "case": "possessive",
    "appos": "other name",
    "relcl": "which one",
    "acl": "description",
    "advcl": "side clause",
    "advmod": "adverb",
    "npadvmod": "time or measure",
    "aux": "helper verb",
    "auxpass": "passive helper",
    "neg": "denial",
    "prt": "part of the verb",
    "mark": "opening word",
    "cc": "linking word",
    "conj": "as well",
    "parataxis": "aside",
    "expl": "empty subject",
}
_LONGEST_QUOTE = 40
_JOINS = {
    Join.CLAUSE: "Follow with “{0}” and the whole of sentence {n}",
    Join.SEMICOLON: "Follow with a semicolon and sentence {n}",
    Join.COLON: "Follow with a colon and sentence {n}",
    Join.DASH: "Follow with a dash and sentence {n}",
    Join.CONTINUATION: "Run on into sentence {n}",
    Join.APART: "Leave sentence {n} apart from the question",
    Join.QUOTATION: "Continue the quotation with sentence {n}",
    Join.SHARED_SUBJECT: "Say the subject once, and add sentence {n} with “{0}”",
    Join.SHARED_AUXILIARY: "Say the subject and helper verb once, and add sentence {n}",
    Join.SHARED_SPEAKER: "Name the speaker once, and add sentence {n}",
    Join.APPOSITION: "Set sentence {n} beside “{head}” as a description",
    Join.REDUCED_RELATIVE: "Add sentence {n} to “{head}” without its subject and helper verb",
    Join.PARTICIPLE: "Add sentence {n} as an -ing phrase",
    Join.OPENING_PHRASE: "Open with sentence {n} as a phrase",
    Join.CLOSING_PHRASE: "End with sentence {n} as a phrase",
    Join.COMMENT: "Add sentence {n} as a comment, with “which”",
    Join.ATTRIBUTION: "Add just the speaker of sentence {n}",
}
_RELATIVE = "Add sentence {n} to “{head}” with “{0}”"
_DETAILS = {"DATE": "when", "TIME": "when", "GPE": "where", "LOC": "where", "FAC": "where"}


def role_name(label: str) -> str:
    return ROLES.get(label, "modifier")


def role_of(unit: Unit) -> str:
    """A word or two to draw above it."""
    if unit.head.head == unit.head.index:
        return "main verb"
    noun = unit.sentence.child(unit.head, "pobj") if unit.label == "prep" else None
    if unit.label in {"prep", "npadvmod"} and (entity := (noun or unit.head).entity) in _DETAILS:
        return _DETAILS[entity]
    return "subject" if unit.label == "nsubjpass" else role_name(unit.label)


def describe_arc(arc: Arc) -> str:
    dependent = brief(arc.dependent.text)
    if arc.head is None:
        return f"Build the sentence around “{dependent}”"
    head = brief(arc.head.text)
    if arc.kind is ArcKind.MERGE:
        earlier, later = sorted((arc.head, arc.dependent), key=lambda unit: unit.index)
        return f"{_with_article(later)} = {_with_article(earlier)}?"
    if _is_a_bare_clause(arc):
        return f"Attach the clause of “{dependent}” to “{head}”, adding no word"
    if arc.kind is ArcKind.JOIN:
        return _JOINS.get(Join(arc.label), _RELATIVE).format(
            _joining_word(arc), n=arc.dependent.source + 1, head=head
        )
    if arc.kind is ArcKind.GRAFT:
        return f"Move “{phrase_of(arc.dependent)}” to “{head}”"
    if arc.kind is ArcKind.NOVEL:
        return f"Tie “{dependent}” straight to “{head}”, with fewer words between"
    return f"“{dependent}” goes with “{head}” ({role_name(arc.label)})"


def describe_wish(graph: Graph, wish: Wish) -> str:
    match wish.target:
        case ArcKey() as key:
            arcs = graph.arcs_by_key.get(key)
            arc = describe_arc(arcs[0]) if arcs else f"an arc to “{quote(graph, key.dependent)}”"
            return f"{wish.kind.capitalize()}: {arc}"
        case Rearrangement() as order:
            return order.description
        case Span() as span:
            return f"{wish.kind.capitalize()} “{quote(graph, span)}”"
    return f"At most {wish.target} {'words' if wish.kind == 'max_words' else 'characters'}"


def quote(graph: Graph, span: Span) -> str:
    """The words at `span`, shortened to fit a message."""
    sentences = graph.forest.sentences
    text = sentences[span.source].text if 0 <= span.source < len(sentences) else ""
    return brief(text[span.start : span.end])


def phrase_of(unit: Unit) -> str:
    """The unit with all that hangs from it, shortened to fit a message."""
    words = unit.sentence.phrase(unit.head)
    start, end = min(words[0].start, unit.span.start), max(words[-1].end, unit.span.end)
    return brief(unit.sentence.text[start:end])


def _is_a_bare_clause(arc: Arc) -> bool:
    """Such as news that comes to stand under the other report's "police said"."""
    is_clause = arc.kind is ArcKind.JOIN and arc.label == Join.CLAUSE
    return is_clause and not any(map(str.isalpha, arc.adds))


def _joining_word(arc: Arc) -> str:
    return next((word for word in arc.adds if word.isalpha()), "and")


def brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1].rstrip() + "…"


def _with_article(unit: Unit) -> str:
    article = unit.sentence.child(unit.head, "det")
    start = min(article.start, unit.span.start) if article else unit.span.start
    return brief(unit.sentence.text[start : unit.span.end])
