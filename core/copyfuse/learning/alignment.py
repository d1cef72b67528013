"""Line a writer's fused sentence up with its sources, and measure a tree against it."""

from dataclasses import dataclass

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import COORDINATING, Join
from copyfuse.graph.model import Arc, Forest, Graph, Solution, Unit
from copyfuse.scoring.scores import Scores
from copyfuse.text.sentence import Sentence, Word

_MATCH, _INFLECTED, _JUMP = 1.0, 0.7, 0.6


def align(forest: Forest, reference: Sentence) -> dict[Word, Unit]:
    """The source unit of each reference word, by Viterbi: the most matches in the fewest jumps."""
    sources = [(unit, word) for unit in forest.units for word in unit.words if not word.is_mark]
    # The best alignment so far that last matched each source position.
    best: dict[int, tuple[float, dict[Word, Unit]]] = {-2: (0.0, {})}
    for word in reference.words:
        extended = {}
        for place, (unit, source) in enumerate(sources):
            if not word.is_mark and (
                word.norm == source.norm or (word.lemma == source.lemma and word.pos == "VERB")
            ):
                score, found = max(
                    (
                        (score - _JUMP * (last != place - 1), found)
                        for last, (score, found) in best.items()
                    ),
                    key=lambda candidate: candidate[0],
                )
                extended[place] = (
                    score + (_MATCH if word.norm == source.norm else _INFLECTED),
                    found | {word: unit},
                )
        best |= {
            place: new
            for place, new in extended.items()
            if place not in best or new[0] > best[place][0]
        }
    return max(best.values(), key=lambda candidate: candidate[0])[1]


@dataclass(frozen=True, eq=False)
class Target:
    """What the writer did, in the graph's terms."""

    used: frozenset[Unit]
    connected: frozenset[
        frozenset[Unit]
    ]  # pairs that the writer's own parse links across sentences
    added: frozenset[str]  # the writer's words that no source supplied
    root: Unit | None


def read_target(forest: Forest, reference: Sentence) -> Target:
    aligned = align(forest, reference)
    connected = {
        frozenset((unit, above))
        for word, unit in aligned.items()
        if (above := next((aligned[a] for a in reference.ancestors(word) if a in aligned), None))
        and above.source != unit.source
    }
    # A conjunction that no source licenses is, for the tree, a plain "and".
    added = frozenset(word.norm for word in reference.words if word not in aligned)
    added |= {"and"} if added & {"but", "while", "whereas", "yet"} else set()
    return Target(
        frozenset(aligned.values()), frozenset(connected), added, aligned.get(reference.root)
    )


def negated_loss(graph: Graph, target: Target) -> Scores:
    """The paper's loss as scores, so that the solver finds the oracle.

    Each word missed or added costs 1, as does each connection that is wrong or missing.
    """
    return Scores(
        arcs={arc: -_connection_loss(graph, arc, target) for arc in graph.arcs},
        spoken={unit: 1.0 if unit in target.used else -1.0 for unit in graph.units},
        lost=dict.fromkeys(graph.echoes, 0.0),
    )


def _connection_loss(graph: Graph, arc: Arc, target: Target) -> float:
    if arc.kind is ArcKind.ROOT:
        return float(target.root is not None and target.root.source != arc.dependent.source)
    if arc.kind is not ArcKind.JOIN:
        return 0.0
    assert arc.head
    words = [word for word in arc.adds if word.isalpha()] or [";"] * (arc.label == Join.SEMICOLON)
    # "That" and "which" are one choice to the solver, and told apart in the wording.
    wrong_words = sum(
        -1 if {word, "that" if word == "which" else word} & target.added else 1 for word in words
    )
    linked = any(
        arc.head in pair
        or (arc.label in COORDINATING and any(u.head.pos in {"VERB", "AUX"} for u in pair))
        for pair in target.connected
    )
    return wrong_words + (0.0 if linked or not target.connected else 1.0)


def loss(solution: Solution, best: Solution, scores: Scores) -> float:
    """How much further from the writer `solution` is than the oracle `best`."""

    def closeness(tree: Solution) -> float:
        return sum(scores.arcs[arc] for arc in tree.arcs) + sum(
            scores.spoken[u] for u in tree.spoken
        )

    return closeness(best) - closeness(solution)
