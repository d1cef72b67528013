"""In how many of the window's gestures an editor reaches the sentence that they want.

    python tests/benchmarks/reach.py DATA [--sheet FILE]

reach.jsonl names each pair of DATA's train splits by its digest. It has the wanted sentence, as
stretches of the sources with joining words, and marks on other versions, also by digest.
Both are model-labelled. `--sheet` lists the nearest versions that have no mark yet, which count as
misses. A sentence is reached if its words are, whatever its punctuation. The nearest version is the
one that `cost` ranks first.
"""

import argparse
import json
import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, pairwise
from pathlib import Path

from rapidfuzz.distance import Indel

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.clauses import is_content
from copyfuse.engine import load_engine
from copyfuse.session.diagram import ArcState, diagram_of
from copyfuse.session.draft import Draft, Outcome
from copyfuse.session.gestures import Gestures
from copyfuse.text.digests import digest
from copyfuse.text.stems import stem
from copyfuse.text.wording import FUNCTION_WORDS

LABELS = Path(__file__).with_suffix(".jsonl")
MOST_GESTURES = 3
BEAM, TRIED = 3, 10  # the sentences carried on from at each step, and the gestures solved for each
DOUBTED = 8
LOST, REPEATED = 8, 2  # for each word, where one that is only out of place costs 2


def words(text):
    return re.findall(r"\w+", text.lower())


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def pairs_by_digest(data):
    pairs = [tuple(row["sources"]) for row in rows_of(data / "fusion" / "union.train.jsonl")]
    for corpus in ("basil", "ecb"):
        for event in rows_of(data / "ordering" / f"{corpus}.train.jsonl"):
            for report in event["documents"]:
                pairs += pairwise(report["sentences"])
    return {digest("\n".join(pair)): pair for pair in pairs}


def solved(engine, draft, choices):
    result = fuse_sentences(engine, draft.sentences, choices)
    draft = replace(draft, choices=choices)
    outcome = Outcome.of(draft, result)
    return Gestures(replace(draft, outcome=outcome, picked=draft.place_in(outcome)), result)


def gestures_towards(state, wanted):
    """Each with the words that it seems to give, as an editor sees in the preview."""
    diagram, pairs = diagram_of(state.draft, state.result), set(pairwise(["", *wanted, ""]))
    said, units = state.draft.wording.coverage, state.forest.units
    spoken = [unit for unit in state.arranged.ordering.units if said.overlaps(unit.span)]
    sources = range(len(state.forest.tops))
    found = [*map(state.lead, sources), *map(state.frame, sources), *map(state.pronoun, spoken)]
    for link in diagram.links:
        if link.state is ArcState.CANDIDATE and link.can_be_pinned and link.plan:
            yield words(link.plan.text), state.click(link)
    # With every word on show, each drags its phrase: here, only to beside a wanted neighbour.
    for head in (u for u in units if is_content(u) or state.forest.children(u)):
        phrase = state.arranged.phrase(head)
        first, last = words(phrase[0][1].text)[:1], words(phrase[-1][1].text)[-1:]
        for after, before in pairwise([None, *spoken, None]):
            left = words(after.text)[-1:] if after else [""]
            right = words(before.text)[:1] if before else [""]
            is_a_sentence = head in state.forest.tops
            if is_a_sentence or not pairs.isdisjoint({(*left, *first), (*last, *right)}):
                found.append(state.move(head, after))
    for joint, unit in state.arranged.ordering.seams:
        found += (gesture for _, _, gesture in state.joints(unit)) if joint else ()
    for word in units:
        if word not in spoken and set(words(word.text)) <= set(wanted):
            found += (state.same(word, u) for u in spoken if state.may_be_the_same(word, u))
    for gesture in filter(None, found):
        cut = {unit for span in gesture.choices.cut for unit in state.forest.units_in(span)}
        for way in gesture.choices.order.ways if gesture.sketch else ():
            yield written(state.draft.sources, way, cut), gesture
    phrases = (tuple(take(unit)) for unit in spoken for take in (state.cuttable, state.phrase))
    for phrase in filter(None, dict.fromkeys(phrases)):
        pieces = state.draft.wording.pieces
        left = (
            p for p in pieces if not (p.source and any(u.span.covers(p.source) for u in phrase))
        )
        yield words("".join(p.before + p.text for p in left)), state.cut(phrase)


def written(sources, way, cut):
    found = []
    for run in way:
        text = list(sources[run.words.source])
        for unit in (unit for unit in cut if unit.source == run.words.source):
            text[unit.span.start : unit.span.end] = " " * len(unit.text)
        own = words("".join(text[run.words.start : run.words.end]))
        found += [*words(" ".join(run.joint)), *([run.form, *own[1:]] if run.form else own)]
    return found


def distance(wanted, found):
    """A sub minds a lost fact most, then a repeat, and least a phrase in another place."""
    own, theirs = (facts(tuple(each)) for each in (found, wanted))
    lost, repeated = theirs.keys() - own.keys(), (own - theirs).total()
    return Indel.distance(wanted, found) + LOST * len(lost) + REPEATED * repeated


@lru_cache(2)
def facts(found):
    return Counter(stem(word) for word in found if word not in FUNCTION_WORDS)


def search(engine, sources, wanted):
    """The nearest sentence after no gesture, after one, and so on."""
    off = partial(distance, wanted)

    def cost(state):
        """A sub heeds "Check this choice", unless the sentence is the very one."""
        is_doubted = any(w.startswith("Check this") for w in state.draft.option.warnings)
        return (own := off(words(state.draft.text))) and own + DOUBTED * is_doubted

    draft = Draft(1, sources, sentences=tuple(engine.parser.parse_all(sources)))
    beam = [solved(engine, draft, draft.choices)]
    nearest, seen = [beam[0]], {beam[0].draft.text}
    for _ in range(MOST_GESTURES):
        reached = []
        for state in beam if off(words(nearest[-1].draft.text)) else ():
            others = range(len(state.draft.options))
            reached += (replace(state, draft=state.draft.pick(number)) for number in others)
            ranked = sorted(gestures_towards(state, wanted), key=lambda pair: off(pair[0]))
            new = (gesture.choices for seems, gesture in ranked if seems != words(state.draft.text))
            tried = [*dict.fromkeys(new)][:TRIED]
            outcomes = (solved(engine, state.draft, choices) for choices in tried)
            reached += islice((outcome for outcome in outcomes if outcome.arranged), BEAM)
        fresh = {
            s.draft.text: s for s in reversed(reached) if s.arranged and s.draft.text not in seen
        }
        seen |= fresh.keys()
        beam = sorted(fresh.values(), key=lambda state: (cost(state), state.draft.text))[:BEAM]
        nearest.append(min([nearest[-1], *beam], key=cost))
    return [state.draft.text for state in nearest]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sheet", type=Path)
    asked = parser.parse_args()
    pairs = pairs_by_digest(asked.data)
    engine, exact, good, sheet = load_engine(), {}, {}, []
    for label in rows_of(LABELS):
        name, sources = label["id"], pairs[label["sources"]]
        parts = (p if isinstance(p, str) else sources[p[0]][p[1] : p[2]] for p in label["wanted"])
        wanted = words(" ".join(parts))
        nearest = search(engine, sources, wanted)
        exact[name] = [words(text) == wanted for text in nearest]
        marks = [words(t) == wanted or label["marks"].get(digest(t)) for t in nearest]
        good[name] = [any(marks[: count + 1]) for count in range(len(marks))]
        unmarked = dict.fromkeys(t for t, mark in zip(nearest, marks, strict=True) if mark is None)
        sheet += (f"{name} {nearest.index(text)} {digest(text)} {text}" for text in unmarked)
    for kind, prefix in (("All", ""), ("Neighbours", "j"), ("Overlaps", "u")):
        for title, found in (("the wanted words", exact), ("those, or a good version", good)):
            own = [row for name, row in found.items() if name.startswith(prefix)]
            shares = (
                f"{n}: {sum(at)} ({sum(at) / len(own):.0%})"
                for n, at in enumerate(zip(*own, strict=True))
            )
            print(f"{kind}, {len(own)}, {title}, within gestures {'; '.join(shares)}")
    print(f"{len(sheet)} versions have no mark")
    if asked.sheet:
        asked.sheet.write_text("\n".join(sheet) + "\n", "utf-8")


if __name__ == "__main__":
    main()
