"""Coreference on gum.dev and gap.dev, beside a baseline.

    python tests/benchmarks/coreference.py DATA_FOLDER

The baseline sees the same filtered candidates and takes the nearest subject, or else the nearest.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

from copyfuse.language.coreference import links
from copyfuse.language.mentions import mentions
from copyfuse.models.download import parser_location
from copyfuse.models.parser import Parser
from copyfuse.training.coreference_examples import gap_passage, gum_passage, place
from copyfuse.training.corpora import read_rows


def by_later(sentences):
    grouped = defaultdict(list)
    for link in links(sentences):
        grouped[link.later].append(link)
    return grouped


def baseline(options):
    """Links come nearest first. A name or description needs its head repeated."""
    later = options[0].later
    if not later.is_pronoun:
        return next((o for o in options if o.earlier.head.lemma == later.head.lemma), None)
    return next((o for o in options if o.earlier.head.label.startswith("nsubj")), options[0])


def model(options, least=0.5):
    best = max(options, key=lambda link: link.probability)
    return best if best.probability >= least else None


def gum(data, parser):
    tallies = defaultdict(lambda: [0, 0, 0])  # right, answered, wanted
    bins = defaultdict(list)
    for row in read_rows(data / "coreference" / "gum.dev.jsonl"):
        passage, chains = gum_passage(row, parser)
        grouped = by_later(passage.sentences)
        for mention in mentions(passage.sentences):
            if mention.describes is not None or mention.form in {"indefinite", "bare"}:
                continue
            chain = chains.get(place(mention), -1)
            wanted = any(c == chain and at < place(mention) for at, c in chains.items())
            options = grouped.get(mention, [])
            for link in options:
                bins[min(4, int(link.probability * 5))].append(
                    chains.get(place(link.earlier)) == chain
                )
            for system in (model, baseline):
                pick = system(options) if options else None
                tally = tallies["pronoun" if mention.is_pronoun else mention.form, system.__name__]
                tally[0] += bool(pick and chains.get(place(pick.earlier)) == chain)
                tally[1] += bool(pick)
                tally[2] += wanted
    for (form, system), (right, answered, wanted) in sorted(tallies.items()):
        print(
            f"gum.dev {form:9}{system:9} precision {right / answered:.0%}  recall "
            f"{right / wanted:.0%}  F1 {2 * right / (answered + wanted):.0%}  ({wanted} mentions)"
        )
    for step, truths in sorted(bins.items()):
        share = sum(truths) / len(truths)
        print(f"links given {step * 20}-{step * 20 + 20}%: {share:.0%} of {len(truths)} are right")


def gap(data, parser):
    tallies = defaultdict(lambda: [0, 0, 0])
    for row in read_rows(data / "coreference" / "gap.dev.jsonl"):
        passage, pronoun, heads = gap_passage(row, parser)
        options = [
            link
            for link in links(passage.sentences)
            if place(link.later) == pronoun and place(link.earlier) in heads
        ]
        # Like the baseline, the model must choose one of the two names.
        for system, *settings in ((model, 0), (baseline,)):
            pick = system(options, *settings) if options else None
            truths = [h for h, c in zip(heads, row["candidates"], strict=True) if c["corefers"]]
            tally = tallies[system.__name__]
            tally[0] += bool(pick and place(pick.earlier) in truths)
            tally[1] += bool(pick)
            tally[2] += len(truths)
    for system, (right, answered, wanted) in tallies.items():
        print(
            f"gap.dev {system:9} precision {right / answered:.0%}  recall {right / wanted:.0%}  "
            f"F1 {2 * right / (answered + wanted):.0%}"
        )


def speed(data, parser):
    rows = read_rows(data / "fusion" / "onestop.dev.jsonl")
    pairs = [parser.parse_all(row["sources"]) for row in rows]
    began = time.process_time()
    for pair in pairs:
        links(pair)
    print(f"two sentences: {(time.process_time() - began) / len(pairs) * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    loaded = Parser(parser_location())
    for measure in (gum, gap, speed):
        measure(Path(sys.argv[1]), loaded)
