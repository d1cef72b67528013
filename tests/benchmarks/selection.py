"""Select-all and the three levels, learned on train: python tests/benchmarks/selection.py DATA"""

import json
import sys
import time
from pathlib import Path

from copyfuse.selection.learning import learn_levels, learn_rules
from copyfuse.selection.matching import Matcher
from copyfuse.selection.reading import read_archive
from copyfuse.selection.records import key_of
from copyfuse.selection.values import number_in


def rotowire_labels(records, path):
    """For each record and story, the places of the items and the fields that it states."""
    lines = Path(__file__).with_name("selection_labels.txt").read_text("utf-8").splitlines()
    labels = dict(line.split(" ", 1) for line in lines if not line.startswith("#"))
    for record in records:
        groups = [item.group for item in record.items]
        stated = set()
        for entry in labels[record.id.removeprefix("rotowire-")].split("; "):
            subject, *fields = entry.split()
            if subject.isdigit():
                item = groups.index("players") + int(subject)
                pairs = {"FG", "FG3", "FT"}
                fields = [f + end for f in fields for end in ("MA" if f in pairs else [""])]
                fields.append("PLAYER_NAME")
            else:
                item, fields = groups.index(subject), [f"TEAM-{field}" for field in fields]
            stated |= {(item, key_of(field)) for field in fields}
        yield [stated]


def e2e_labels(records, path):
    for record, line in zip(records, path.read_text("utf-8").splitlines(), strict=True):
        row = json.loads(line)
        expressed = dict(zip(row["references"], row["expressed"], strict=True))
        yield [{(0, key_of(field)) for field in expressed[text]} for text in record.texts]


def show(name, chosen, stated, everything):
    chosen, stated = chosen & everything, stated & everything
    right = len(chosen & stated)
    precision, recall = right / len(chosen), right / len(stated)
    f1 = 2 * precision * recall / (precision + recall)
    dropped = 1 - len(chosen) / len(everything)
    print(f"| {name} | {dropped:.0%} | {precision:.3f} | {recall:.3f} | {f1:.3f} |")


def measure(folder, corpus, labeller):
    train = read_archive(folder / f"{corpus}.train.jsonl").records
    dev = read_archive(path := folder / f"{corpus}.dev.jsonl").records
    started = time.process_time()
    default = learn_rules(train)
    print(f"\n{corpus}: learned in {time.process_time() - started:.1f} CPU s")
    levels = learn_levels(train)
    facts, labelled, matched = set(), set(), set()
    for record, labels in zip(dev, labeller(dev, path), strict=True):
        matcher = Matcher(record, default.vocabulary)
        for story, (text, stated) in enumerate(zip(record.texts, labels, strict=True)):
            facts |= {(record.id, story, fact) for fact in matcher.facts}
            labelled |= {
                (record.id, story, f) for f in matcher.facts if (f.item, f.field) in stated
            }
            matched |= {(record.id, story, mention.fact) for mention in matcher.mentions(text)}
    by_id = {record.id: record for record in dev}
    figures = {entry for entry in facts if number_in(entry[2].value) is not None}
    for title, stated, everything in [
        ("independent labels", labelled, facts),
        ("independent labels, figures only", labelled, figures),
        ("labelled by Copyfuse's own matching", matched, facts),
    ]:
        if not everything:
            continue
        print(f"\n{title}: {len(stated & everything)} of {len(everything)} facts stated")
        print("| Selection | Dropped | Precision | Recall | F1 |")
        show("select all", everything, stated, everything)
        for level, rules in levels.items():
            chosen = {entry for entry in facts if rules.rule_for(entry[2], by_id[entry[0]])}
            show(level + " (default)" * (level is default.level), chosen, stated, everything)
        if stated is labelled:
            show("(the matching, which reads the story)", matched, stated, everything)


if __name__ == "__main__":
    measure(Path(sys.argv[1]) / "selection", "rotowire", rotowire_labels)
    measure(Path(sys.argv[1]) / "selection", "e2e", e2e_labels)
