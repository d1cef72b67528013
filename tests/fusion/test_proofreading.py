"""The entailment model's effort is bounded, and nothing unread is offered."""

from dataclasses import replace
from types import SimpleNamespace

import copyfuse
from copyfuse.editing.graph.labels import OF_VERBS

REPORTS = [
    "The council closed the swimming pool on Monday.",
    "The council closed the swimming pool after a leak.",
]


def merges_events(version):
    return any(arc.label in OF_VERBS for arc in version.solution.arcs)


def test_a_merge_that_there_was_no_time_to_read_is_not_offered(engine, monkeypatch):
    read = copyfuse.fuse(REPORTS, engine=engine).best
    assert merges_events(read)
    assert read.solution.proven_best

    monkeypatch.setattr("copyfuse.proofreading._MOST_WORDS_READ", 0)
    unread = copyfuse.fuse(REPORTS, engine=engine)
    assert read.text not in [unread.text, *unread.alternatives]
    assert "Monday" in unread.text
    assert "leak" in unread.text
    assert any("better version may exist" in warning for warning in unread.warnings)


def test_the_model_reads_the_sentences_that_merge_and_no_others(engine):
    read = []

    def entails(premise, hypothesis):
        read.extend((premise, hypothesis))
        return engine.entailment.entails(premise, hypothesis)

    watched = replace(engine, entailment=SimpleNamespace(entails=entails))
    sources = ["Ferries resumed at dawn.", *REPORTS, "Farmers expect a poor harvest."]
    result = copyfuse.fuse(sources, engine=watched)
    assert merges_events(result.best)
    assert "Ferries" in result.text
    assert "harvest" in result.text
    assert " ".join(REPORTS) in read
    assert not any("Ferries" in text or "harvest" in text for text in read)
