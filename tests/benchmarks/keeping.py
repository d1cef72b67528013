"""Do Keep marks save the facts that a desk reports? python tests/benchmarks/keeping.py DATA [-v]

Rules are learned on RotoWire's train games. Each sentence of the dev reports that states a usually
reported fact is shortened as the window does it, with and without the marks. Every fourth is also
fused with the next.
"""

import sys
from collections import Counter
from pathlib import Path

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.engine import load_engine
from copyfuse.selection.checklist import Checklist
from copyfuse.selection.learning import learn_rules
from copyfuse.selection.reading import read_records
from copyfuse.session.draft import Draft
from copyfuse.session.fitting import fitted
from copyfuse.suggestions.keeping import every_mark, is_spoken, marks_in, one_mark_each
from copyfuse.text.splitting import split_sentences
from copyfuse.text.wording import count_words


def shorten(engine, source, keep, tally):
    sentences = tuple(engine.parser.parse_all([source]))
    for name, marks in {"without marks": frozenset(), "with marks": keep}.items():
        choices = Choices(keep=marks, max_words=round(0.75 * count_words(source)))
        result = shorten_sentences(engine, sentences, choices, versions=1)
        if result.conflict:
            tally["limit raised"] += 1
            roomier = fitted(engine, Draft(1, (source,), choices=choices, sentences=sentences))
            result = shorten_sentences(engine, sentences, roomier or choices, versions=1)
        if not result.versions:
            tally[f"no sentence {name}"] += 1
            continue
        wording = result.best.wording
        tally[f"marks lost {name}"] += sum(not is_spoken(m, [source], wording) for m in keep)
        tally[f"words {name}"] += count_words(wording.text)
    tally.update({"shortened": 1, "marks": len(keep), "words": count_words(source)})
    return result.text if result.versions else ""


def main(data, is_verbose):
    engine, tally = load_engine(), Counter()
    rules = learn_rules(read_records(data / "selection" / "rotowire.train.jsonl"))
    for record in read_records(data / "selection" / "rotowire.dev.jsonl"):
        story = record.texts[0]
        kept, ranges = Checklist(rules, record).check(story).kept, list(split_sentences(story))
        for at in range(len(ranges)):
            pair = ranges[at : at + 2]
            sources = [" ".join(story[start:end].split()) for start, end in pair]
            if not (keep := every_mark(marks_in(story, pair[:1], sources, kept))):
                continue
            texts = [sources[0], shorten(engine, sources[0], keep, tally)]
            if pair[1:] and tally["shortened"] % 4 == 0:
                choices = Choices(keep=one_mark_each(marks_in(story, pair, sources, kept)))
                result = fuse_sentences(engine, engine.parser.parse_all(sources), choices)
                tally.update({"fused": 1, "fusions that clash": bool(result.conflict)})
                texts.append(result.text if result.versions else "")
            if is_verbose:
                print(*texts, sep="\n  ")
    for name, count in sorted(tally.items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "-v" in sys.argv)
