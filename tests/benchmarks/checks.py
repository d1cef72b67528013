"""How noisy the checker is on published articles, and how much scripted damage it finds.

    python tests/benchmarks/checks.py DATA_FOLDER [--tuning] [-v]

The rules were tuned on other articles (--tuning) than those reported on. The damage is done by
pattern, without the parser, and is found if a new finding touches the damaged place.
"""

import argparse
import random
import re
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from copyfuse.checks.checker import Checker
from copyfuse.checks.reading import body_sentences
from copyfuse.formats.documents import read_document
from copyfuse.models.download import LANGUAGE_MODEL, parser_location
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.parser import Parser
from copyfuse.training.corpora import read_rows

TRIALS = 3  # of each kind of damage in each article


def published(data):
    return [read_document(path).text for path in sorted((data / "articles").glob("*.txt"))]


def tuning(data):
    reported = " ".join(published(data))
    stories = [row["sentences"] for row in read_rows(data / "ordering" / "onestop.train.jsonl")]
    stories = [story for story in stories if story[0] not in reported][:20]
    events = read_rows(data / "ordering" / "basil.train.jsonl")[:15]
    stories += [row["documents"][0]["sentences"] for row in events]
    return [" ".join(story) for story in stories]


def people(text, parser):
    """Full names, by the entity tagger, whose surname is later used alone."""
    places = [(start, end) for start, end, _ in body_sentences(text, None)]
    seen = set()
    for (start, end), parsed in zip(
        places, parser.parse_all(text[s:e] for s, e in places), strict=True
    ):
        for name in re.finditer(r"[A-Z][a-z]+ ([A-Z][a-z]+)\b(?![ -][A-Z])", parsed.text):
            tagged = [w for w in parsed.words if name.start() <= w.start < name.end()]
            if name[1] not in seen and all(word.entity == "PERSON" for word in tagged):
                again = re.compile(rf"\b{name[1]}\b").search(text, end)
                if again and not text[: again.end()].endswith(name[0]):
                    yield (start, end), (start + name.start(), start + name.start(1)), again.span()
        seen |= set(re.findall(r"\w+", parsed.text))


def first_mention_removed(text, parser, chance):
    for (start, end), _, again in people(text, parser):
        end += len(text[end:]) - len(text[end:].lstrip(" "))
        yield text[:start] + text[end:], (again[0] - (end - start), again[1] - (end - start))


def first_name_removed(text, parser, chance):
    for _, (start, end), _ in people(text, parser):
        yield text[:start] + text[end:], (start, start + 2)


def sentence_repeated(text, parser, chance):
    places = body_sentences(text, None)
    for number, (start, end, _) in enumerate(places):
        at = chance.choice(places[number:])[1]
        yield f"{text[:at]} {text[start:end]}{text[at:]}", (at + 1, at + 1 + end - start)


def clause_cut_short(text, parser, chance):
    """At any word in the middle of a sentence, even where what is left happens to be whole."""
    for start, end, _ in body_sentences(text, None):
        words = list(re.finditer(r"\S+", text[start:end]))
        if len(words) >= 10:
            kept = text[start : start + chance.choice(words[3:-3]).end()].rstrip(",;:–—- .")
            yield f"{text[:start]}{kept}.{text[end:]}", (start, start + len(kept) + 1)


def expansion_removed(text, parser, chance):
    for short in re.finditer(r" \(([A-Z]{2,})s?\)", text):
        words = list(re.finditer(r"[\w’']+", text[: short.start()]))[-len(short[1]) - 3 :]
        opening = [word.start() for word in words if word[0][0].upper() == short[1][0]]
        if opening:
            at = opening[0]
            yield text[:at] + short[1] + text[short.end() :], (at, at + len(short[1]))


DAMAGE = (
    first_mention_removed,
    first_name_removed,
    sentence_repeated,
    clause_cut_short,
    expansion_removed,
)


def noise(checker, texts, verbose):
    rules = Counter()
    for text in texts:
        for finding in checker.findings(text):
            rules[finding.rule] += 1
            if verbose:
                before, after = text[: finding.start][-45:], text[finding.end :][:35]
                marked = text[finding.start : finding.end][:110]
                print(f"  {finding.rule}: {f'{before}[{marked}]{after}'!r}")
    words = sum(len(text.split()) for text in texts)
    print(f"{rules.total() / words * 1000:.1f} findings per 1,000 words ({words} words): {rules}")


def damage(checker, texts, verbose):
    found, rules = defaultdict(list), defaultdict(Counter)
    for kind in DAMAGE:
        chance = random.Random(0)
        for text in texts:
            trials = list(kind(text, checker.parses, chance))
            for damaged, (start, end) in chance.sample(trials, min(TRIALS, len(trials))):
                added = checker.added_findings(text, damaged)
                standing = checker.findings(damaged)  # it must show without the original to hand
                hits = [f for f in added if f in standing and f.start < end and start < f.end]
                found[kind].append(bool(hits))
                rules[kind].update({finding.rule for finding in hits})
                if verbose and not hits:
                    context = (
                        damaged[max(0, start - 40, end - 110) : end] + "|" + damaged[end:][:30]
                    )
                    print(f"  missed {kind.__name__}: {context!r}")
        hit, total = sum(found[kind]), len(found[kind])
        print(f"{kind.__name__}: {hit} of {total} ({hit / total:.0%}) by {dict(rules[kind])}")
    everything = [hit for hits in found.values() for hit in hits]
    print(f"all damage: {sum(everything)} of {len(everything)} ({statistics.mean(everything):.0%})")


def speed(checker, texts):
    """Change one sentence of a 1,000-word story to one never seen before."""
    story = " ".join(texts[:2])
    story = story[
        : next(end for _, end, _ in body_sentences(story, None) if len(story[:end].split()) >= 1000)
    ]
    checker.findings(story)
    times = defaultdict(list)
    for start, _, _ in body_sentences(story, None)[:40:2]:
        edited = f"{story[:start]}On Tuesday, {story[start].lower()}{story[start + 1 :]}"
        for step in (checker.added_findings, checker.compare):
            began = time.process_time()
            step(story, edited)
            times[step.__name__].append((time.process_time() - began) * 1000)
    for name, taken in times.items():
        print(f"{name}: median {statistics.median(taken):.0f} ms of CPU, worst {max(taken):.0f}")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--tuning", action="store_true")
    arguments.add_argument("-v", "--verbose", action="store_true")
    given = arguments.parse_args()
    loaded = Checker(Parser(parser_location()), LanguageModel(LANGUAGE_MODEL.location()))
    articles = (tuning if given.tuning else published)(given.data)
    noise(loaded, articles, given.verbose)
    damage(loaded, articles, given.verbose)
    speed(loaded, articles)
