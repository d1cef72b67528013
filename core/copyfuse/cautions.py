"""What the editor should know about a fusion before printing it, in plain words."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from copyfuse.engine import Engine
from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind, Choices, Mode
from copyfuse.graph.describe import quote
from copyfuse.graph.labels import Join, Merge
from copyfuse.graph.model import Graph, Solution, Unit
from copyfuse.text.span import Span
from copyfuse.versions import left_out

# What a sentence gains, in log-probability, from following its neighbour and not standing alone.
_RELATED_GAIN = 0.5
_FEW_SENTENCES = 3
_SURE_ENOUGH = math.log(0.5)
_NEUTRAL_CONTEXT = "The news was reported on Tuesday."
_MOST_QUOTED = 4
_DISAGREEMENTS = {
    "figures": "The figures disagree: “{}” and “{}”. Check which is right.",
    "dates": "The dates disagree: “{}” and “{}”. Check which is right.",
    "facts": "The sentences seem to contradict each other, at “{}” and “{}”.",
}


def about_the_sources(engine: Engine, graph: Graph) -> list[str]:
    """These hold whichever version is chosen."""
    found = [
        _DISAGREEMENTS[clash.kind].format(
            quote(graph, clash.one.span), quote(graph, clash.other.span)
        )
        for clash in graph.disagreements
    ]
    tops = graph.forest.tops
    loose = [top.source for top in tops[1:] if top.source not in graph.linked]
    if len(tops) > _FEW_SENTENCES:  # each takes the language model half a second
        del loose[1:]
    for before, after in pairwise(tops):
        numbers = f"Sentences {before.source + 1} and {after.source + 1}"
        if clauses.is_question(before) != clauses.is_question(after):
            found.append(f"{numbers} are a question and a statement, which rarely join well.")
        elif after.source in loose and _seems_unrelated(engine, graph, after.source):
            found.append(f"{numbers} seem to be about different things, and may be better apart.")
    return list(dict.fromkeys(found))


def _seems_unrelated(engine: Engine, graph: Graph, source: int) -> bool:
    if engine.language_model is None:
        return False
    *earlier, text = (sentence.text for sentence in graph.forest.sentences[: source + 1])
    (alone,) = engine.language_model.log_probabilities([text], _NEUTRAL_CONTEXT)
    (following,) = engine.language_model.log_probabilities([text], " ".join(earlier))
    return following - alone < _RELATED_GAIN


def about_a_version(graph: Graph, choices: Choices, solution: Solution) -> Iterator[str]:
    for arc in solution.arcs:
        if arc.head is None or arc.kind is ArcKind.SOURCE:
            continue
        earlier, later = sorted((arc.head, arc.dependent), key=lambda unit: unit.index)
        unsure = arc.features.get("merge:coreference", _SURE_ENOUGH) < _SURE_ENOUGH
        unsure |= later.head.norm in {"he", "she", "his", "her"} and later in graph.ambiguous
        unsure |= bool(arc.features.get("doubtful"))
        if (
            arc.label == Merge.REPORT
            and not graph.echoes.get(arc.dependent)
            and arc.key not in choices.pins
        ):
            silent, spoken = (quote(graph, unit.span) for unit in (arc.dependent, arc.head))
            yield f"“{silent}” was taken to say no more than “{spoken}”."
        if (
            arc.kind is ArcKind.MERGE
            and unsure
            and arc.key not in choices.pins
            and not graph.echoes.get(later)
        ):
            mention, thing = (quote(graph, unit.span) for unit in (later, earlier))
            yield f"“{mention}” was taken to mean “{thing}”, but it may mean something else."
        if any(
            arc.features.get(name)
            for name in ("under a speaker", "trails into a speaker", "shares a speaker")
        ):
            yield _new_speaker(graph, arc.head, arc.dependent)
        if arc.label == Join.QUOTATION and arc.head not in graph.forest.parents:
            yield "These sentences are inside one quotation, which Copyfuse never rewords."
        if arc.features.get("joins a retelling") and not graph.disagreements:
            yield "These sentences overlap but could not be merged, so they may repeat each other."
    if choices.mode is Mode.COMMON:
        own = [
            unit for unit in graph.echoes if unit in solution.spoken and unit not in graph.common
        ]
        if own:
            words = _listed(graph, [unit.span for unit in own])
            yield f"The sentence needs {words}, which not every source says."
    elif gaps := left_out(graph, solution):
        asked = choices.has_limit or choices.cut or choices.forbids or choices.pins
        why = "" if asked else ", where the two reports overlap"
        yield f"Left out{why}: {_listed(graph, gaps)}."
    if not solution.proven_best:
        yield "There were too many ways to try them all, so a better version may exist."


def _new_speaker(graph: Graph, head: Unit, dependent: Unit) -> str:
    forest = graph.forest
    for one, other in ((head, dependent), (dependent, head)):
        top = forest.tops[one.source]
        said = clauses.attribution(forest, top) or clauses.attribution(
            forest, clauses.closing_verb(forest, top)
        )
        if speaker := clauses.speaker_of(forest, one) or (said and said.speaker):
            name = quote(
                graph, Span(one.source, forest.phrase(speaker)[0].span.start, speaker.span.end)
            )
            return f"Sentence {other.source + 1} may now read as if it came from “{name}” too."
    return f"Sentence {dependent.source + 1} may now read as part of what another one reports."


def _listed(graph: Graph, spans: Sequence[Span]) -> str:
    quoted = ", ".join(f"“{quote(graph, span)}”" for span in spans[:_MOST_QUOTED])
    return quoted + (f" and {len(spans) - _MOST_QUOTED} more" if spans[_MOST_QUOTED:] else "")
