"""Mine edits planted in real articles: python tests/benchmarks/mining.py DATA [train|dev] [PAIRS]

Each pair starts from a Guardian article. Where a corpus has a merge, split or cut of one of that
article's own sentences, it is planted in its place, among sentences on the same subject. Edits from
other corpora are planted between. Of the other sentences some are reworded, moved, dropped or new.
An edit counts as found only if its kind and all its sentences are right, without any review.
"""

import gzip
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from copyfuse.formats.documents import document_from_text
from copyfuse.learning.mining.archive import mine_archive
from copyfuse.learning.mining.stories import sentences_in

SWAPS = {"said": "stated", "says": "states", "but": "yet", "also": "likewise", "big": "large"}
SWAPS |= {"people": "individuals", "about": "around", "many": "a lot of", "more than": "over"}
SWAPS |= {"a number of": "several", "because": "since", "now": "at present", "will": "is to"}


def rows(data, name, split):
    path = next(data.glob(f"{name}.{split}.jsonl*"))
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def is_sentence(text):
    return sentences_in(document_from_text(f"It began.\n\n{text}")) == ["It began.", text]


def words(text):
    return re.findall(r"\w+", text.lower())


def edits(data, corpus, split):
    """(corpus, doc, sources, reference). A cut must lose two words or more."""
    for row in rows(data, corpus, split):
        sources, reference = tuple(row.get("sources") or [row["source"]]), row["references"][0]
        is_edit = len(sources) > 1 or len(words(sources[0])) - len(words(reference)) >= 2
        if is_edit and all(map(is_sentence, (*sources, reference))):
            yield corpus, row.get("doc"), sources, reference


def reworded(sentence, chance, vocabulary):
    for old, new in SWAPS.items():
        sentence = re.sub(rf"\b{old}\b", new, sentence, count=1)
    tokens = sentence.split()
    plain = [at for at, token in enumerate(tokens) if token.isalpha() and token.islower()]
    for at in chance.sample(plain, min(len(plain), chance.randint(1, 3))):
        tokens[at] = chance.choice([*vocabulary, f"really {tokens[at]}"])
    return " ".join(tokens)


def resembles(one, other):
    one, other = set(words(one)), set(words(other))
    return len(one & other) > 0.5 * min(len(one), len(other))


def plant(article, own, foreign, chance):
    """Pieces of the story: (original sentences, edited sentences, the planted edit)."""

    def piece(edit):
        corpus, _, sources, reference = edit
        kind = "shortening" if len(sources) == 1 else chance.choice(["merge", "split"])
        sides = [(reference,), sources] if kind == "split" else [sources, (reference,)]
        return *sides, (corpus, (kind, sources, reference))

    sentences = list(filter(is_sentence, article["sentences"]))
    vocabulary = [word for word in " ".join(sentences).split() if word.isalpha() and word.islower()]
    pieces, planted = [], []
    for sentence in sentences:
        fitting = [e for e in own if resembles(sentence, e[3]) or resembles(sentence, e[2][0])]
        if any(edit in planted for edit in fitting):
            continue  # the article would say it twice
        roll = chance.random()
        if fitting and roll < 0.7:
            pieces.append(piece(chance.choice(fitting)))
            planted += fitting
            continue
        after = (reworded(sentence, chance, vocabulary),) if chance.random() < 0.3 else (sentence,)
        pieces.append(((sentence,) * (roll < 0.95), after * (not 0.9 < roll < 0.95), None))
    for corpus in foreign:
        pieces.insert(chance.randrange(len(pieces)), piece(chance.choice(corpus)))
    moved = pieces.copy()
    for _ in range(2):
        moved.insert(chance.randrange(len(moved)), moved.pop(chance.randrange(len(moved))))
    original = [sentence for before, _, _ in pieces for sentence in before]
    edited = [sentence for _, after, _ in moved for sentence in after]
    return original, edited, [edit for _, _, edit in pieces if edit]


def main(data, split="dev", count="500"):
    chance = random.Random(0)
    articles = rows(data, "ordering/onestop", split)
    own = defaultdict(list)
    for edit in (*edits(data, "fusion/onestop", split), *edits(data, "compression/onestop", split)):
        own[f"onestop-{edit[1]}"].append(edit)
    others = ["fusion/wikisplit", "fusion/asset", "compression/written", "compression/google"]
    foreign = [list(edits(data, corpus, split)) for corpus in others]
    planted, size = {}, 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(int(count)):
            article = articles[number % len(articles)]
            *versions, truth = plant(article, own[article["id"]], foreign, chance)
            planted |= {(str(number), *edit): corpus for corpus, edit in truth}
            size += len(versions[0])
            for side, sentences in zip(("original", "edited"), versions, strict=True):
                Path(folder, side).mkdir(exist_ok=True)
                text = "\n\n".join(["Headline", *sentences])
                Path(folder, side, f"{number}.txt").write_text(text, encoding="utf-8")
        wall, cpu = time.perf_counter(), time.process_time()
        mined = mine_archive(Path(folder, "original"), Path(folder, "edited"))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu

    found = {(pair.doc, pair.edit.value, pair.sources, pair.reference) for pair in mined.pairs}
    print(f"{mined.stories} pairs of {size / mined.stories:.0f} sentences", end=" ")
    print(f"in {wall:.0f} s ({cpu:.0f} CPU s); {len(mined.doubts)} sentences left for review")
    print("| Edit | Planted | Precision | Recall |")
    for kind in ("merge", "split", "shortening", "all"):
        ours, true = ({e for e in own if kind in {e[1], "all"}} for own in (found, planted))
        right = len(ours & true)
        print(f"| {kind} | {len(true)} | {right / len(ours):.3f} | {right / len(true):.3f} |")
    caught = Counter(corpus for edit, corpus in planted.items() if edit in found)
    for corpus, total in sorted(Counter(planted.values()).items()):
        print(f"| from {corpus} | {total} | | {caught[corpus] / total:.3f} |")
    return found, planted


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
