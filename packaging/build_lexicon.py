"""Derive the lexicon's tables from WordNet 3.0.

    python packaging/build_lexicon.py /usr/share/wordnet DATA_FOLDER

Each table is gzipped text, one `key<TAB>values` a line; `copyfuse.language.lexicon` reads them.
"""

import argparse
import gzip
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLES = Path(__file__).parents[1] / "resources" / "copyfuse_resources" / "lexicon"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
PART_OF_SENSE_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}

# A sense is common when it was tagged at least this often beside the word's first sense.
COMMON_SHARE = 0.12
MOST_SENSES = 5

# Kinds by lexicographer file (lexnames(5WN)), and by ancestors that say more than the file does.
KIND_OF_FILE = {4: "event", 5: "animal", 10: "message", 11: "event", 14: "group", 15: "place"}
KIND_OF_FILE |= {6: "device", 18: "person", 19: "event", 22: "event", 28: "time"}
KIND_OF_ANCESTOR = {
    ("person", 0): "person",
    ("animal", 0): "animal",
    ("social_group", 0): "group",
    ("people", 0): "group",
    **{(word, 0): "place" for word in ("location", "structure", "facility", "body_of_water")},
    **{(word, 0): "place" for word in ("geological_formation", "road", "dry_land")},
    ("excavation", 2): "place",
    ("workplace", 0): "place",
    ("event", 0): "event",
}
# Where the first sense in WordNet's 1960s corpus is not the one that news means.
KINDS_IN_NEWS = {
    "person": "queen fan ace batter boxer forward graduate hacker keeper major minor native "
    "principal private rebel runner-up teen victim youth",
    "group": "bank airline charity council studio startup start-up network media maker "
    "manufacturer producer retailer operator supplier insurer lender developer publisher "
    "broadcaster carmaker automaker regulator provider contractor distributor watchdog",
    "device": "rover lander orbiter drone app smartphone printer computer",
    "place": "quarry country nation state world site venue",
    "animal": "tiger bull",
    "event": "final semi-final match deal trial inquiry",
    "thing": "collection series system pattern set data array line-up rule law fossil",
}
# Opposites that news relies on and WordNet does not link.
MORE_ANTONYMS = (
    "confirm/deny support/oppose back/oppose raise/cut increase/cut boost/cut increase/reduce "
    "raise/reduce approve/reject approve/block pass/reject allow/ban profit/loss victory/loss "
    "win/loss rise/decline grow/shrink grow/fall gain/fall increase/fall increase/drop "
    "survive/die arrest/release attend/miss uphold/overturn surplus/deficit join/leave"
)
MALE = "man boy father son brother husband king prince uncle nephew gentleman lord duke monk"
MALE += " dad grandfather grandson boyfriend widower emperor pope guy stepfather businessman"
MALE += " spokesman chairman policeman congressman schoolboy"
FEMALE = "woman girl mother daughter sister wife queen princess aunt niece lady duchess nun"
FEMALE += " mum mom grandmother granddaughter girlfriend widow empress actress waitress bride"
FEMALE += " heroine hostess heiress baroness countess stepmother schoolgirl"

NOT_GIVEN_NAMES = {"the", "sir", "lord", "lady", "king", "queen", "prince", "princess", "saint"}
NOT_GIVEN_NAMES |= {"st", "dr", "mr", "mrs", "ms", "miss", "president", "general", "first", "duke"}
NOT_GIVEN_NAMES |= {"baron", "count", "captain", "pope", "de", "van", "von", "la", "le", "el", "a"}
NOT_GIVEN_NAMES |= {"dame", "emperor", "empress", "countess", "sister", "mother", "father", "san"}

# Past participles that no spelling rule gives. Compounds (overtake, rebuild) follow their stems.
IRREGULAR = """arise awake be bear beat begin bend bet bid bind bite bleed blow break breed bring
build burst buy cast catch choose cling come cost creep cut deal dig do draw drink drive eat fall
feed feel fight find flee fling fly forbid forget forsake freeze get give go grind grow hang have
hear hide hit hold hurt keep kneel know lay lead leave lend let light lose make mean meet pay put
quit read rid ride ring rise run say see seek sell send set sew shake shed shine shoot show shrink
shut sing sink sit slay sleep slide sling slit sow speak speed spend spin spit split spread spring
stand steal stick sting strike string strive swear sweep swell swim swing take teach tear tell
think throw thrust tread wake wear weave weep win wind wring write"""
PREFIXES = "be broad for fore in mis off out over par pre re un under up with"
REGULAR_AFTER_ALL = {"behave", "relay", "belay", "delay", "bedo", "belet", "reprise", "repute"}
# WordNet lists a doubled consonant for these, but the single one is usual.
UNDOUBLED = {"benefit", "bias", "bus", "combat", "focus", "target", "budget", "market", "rivet"}


@dataclass(frozen=True)
class Synset:
    file: int
    words: list[str]
    pointers: list[tuple[str, str, int, int]]  # symbol, synset, source word, target word

    def linked(self, *symbols: str) -> list[str]:
        return [target for symbol, target, _, _ in self.pointers if symbol in symbols]


class WordNet:
    """The database files, as wndb(5WN) and cntlist(5WN) describe them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synsets: dict[str, Synset] = {}
        self.senses: dict[tuple[str, str], list[str]] = {}
        self.counts: Counter[tuple[str, str, int]] = Counter()
        for part, name in PARTS.items():
            for fields in self.rows(f"data.{name}"):
                self.synsets[part + fields[0]] = _synset(fields)
            for fields in self.rows(f"index.{name}"):
                self.senses[fields[0], part] = [part + s for s in fields[-int(fields[2]) :]]
        for key, number, count in self.rows("cntlist.rev"):
            lemma, sense = key.split("%")
            self.counts[lemma, PART_OF_SENSE_KEY[sense[0]], int(number) - 1] += int(count)
        self.ancestors = cache(self._ancestors)

    def rows(self, name: str) -> list[list[str]]:
        lines = (self.folder / name).read_text(encoding="utf-8").splitlines()
        return [line.split("|")[0].split() for line in lines if not line.startswith(" ")]

    def parents(self, synset: str) -> list[str]:
        """Hypernyms; for an adjective, the head of its cluster of similar words."""
        found = self.synsets[synset]
        if synset[0] == "a":
            return [] if found.linked("!") else found.linked("&")[:1]
        return found.linked("@", "@i")

    def _ancestors(self, synset: str) -> frozenset[str]:
        found, waiting = set(), [synset]
        while waiting:  # the verb hierarchy has a cycle
            if (next_up := waiting.pop()) not in found:
                found.add(next_up)
                waiting += self.parents(next_up)
        return frozenset(found)

    def ordinary_senses(self, lemma: str, part: str) -> list[tuple[str, int]]:
        """Senses with their counts, leaving out names when there is a lower-case word."""
        senses = [(s, self.counts[lemma, part, n]) for n, s in enumerate(self.senses[lemma, part])]
        return [(s, count) for s, count in senses if lemma in self.synsets[s].words] or senses

    def common_senses(self, lemma: str, part: str) -> list[str]:
        senses = self.ordinary_senses(lemma, part)
        most = max(count for _, count in senses)
        if most < 3:
            return [sense for sense, _ in senses[:2]]
        often = [s for n, (s, count) in enumerate(senses) if not n or count >= COMMON_SHARE * most]
        return often[:MOST_SENSES]

    def information(self) -> dict[str, float]:
        """Resnik's information content, as a share of the greatest in each part of speech."""
        mass: defaultdict[str, float] = defaultdict(float)
        for (lemma, part), senses in self.senses.items():
            for number, sense in enumerate(senses):
                for holder in (*self.ancestors(sense), part):
                    mass[holder] += self.counts[lemma, part, number] + 1
        return {s: 1 - math.log(mass[s] or 1) / math.log(mass[s[0]]) for s in self.synsets}

    def kind(self, synset: str) -> str:
        for (word, number), kind in KIND_OF_ANCESTOR.items():
            if self.senses[word, "n"][number] in self.ancestors(synset):
                return "message" if self.synsets[synset].file == 10 else kind
        kind = KIND_OF_FILE.get(self.synsets[synset].file, "thing")
        return "thing" if kind == "group" else kind  # collections of things, not of people


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    words = [re.sub(r"\(.*\)$", "", word) for word in fields[4:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, part, ends = fields[at : at + 4]
        target = part.replace("s", "a") + offset
        pointers.append((symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(int(fields[1]), words, pointers)


def write(name: str, table: Mapping[str, Iterable[object]]) -> None:
    lines = (f"{key}\t{' '.join(map(str, values))}\n" for key, values in sorted(table.items()))
    (TABLES / f"{name}.tsv.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def write_senses(wordnet: WordNet) -> None:
    common = {key: wordnet.common_senses(*key) for key in wordnet.senses if "_" not in key[0]}
    used = {a for senses in common.values() for s in senses for a in wordnet.ancestors(s)}
    number = {synset: n for n, synset in enumerate(sorted(used))}
    information = wordnet.information()
    for part, name in PARTS.items():
        write(
            name, {w: [number[s] for s in found] for (w, p), found in common.items() if p == part}
        )
    write(
        "synsets",
        {
            str(n): [round(100 * information[s]), *(number[p] for p in wordnet.parents(s))]
            for s, n in number.items()
        },
    )
    opposed = {s: [number[o] for o in wordnet.synsets[s].linked("!") if o in used] for s in used}
    write("opposed", {str(number[s]): sorted(set(o)) for s, o in opposed.items() if o})


def word_links(wordnet: WordNet, *symbols: str) -> defaultdict[str, set[str]]:
    """Links between single words, filed under the first of each pair in the alphabet."""
    links = defaultdict(set)
    for synset in wordnet.synsets.values():
        for symbol, target, source_word, target_word in synset.pointers:
            if symbol in symbols and source_word:
                ends = synset.words[source_word - 1], wordnet.synsets[target].words[target_word - 1]
                first, second = sorted(word.lower() for word in ends)
                if first != second and "_" not in first + second:
                    links[first].add(second)
    return links


def write_word_links(wordnet: WordNet) -> None:
    antonyms = word_links(wordnet, "!")
    for pair in MORE_ANTONYMS.split():
        first, second = sorted(pair.split("/"))
        antonyms[first].add(second)
    write("antonyms", {word: sorted(others) for word, others in antonyms.items()})
    write("derived", {w: sorted(others) for w, others in word_links(wordnet, "+", "\\").items()})


def write_kinds(wordnet: WordNet) -> None:
    """For each noun its usual kind, then its other kinds, then "m", "f" or "name" if so."""
    kinds: dict[str, list[str]] = {}
    for lemma, part in wordnet.senses:
        if part == "n" and "_" not in lemma:
            senses = [sense for sense, _ in wordnet.ordinary_senses(lemma, part)]
            kinds[lemma] = [wordnet.kind(sense) for sense in senses[:6]]
            if lemma not in wordnet.synsets[senses[0]].words:
                kinds[lemma].append("name")
    for kind, words in KINDS_IN_NEWS.items():
        for word in words.split():
            kinds.setdefault(word, []).insert(0, kind)
    for word in MALE.split():
        kinds[word] = ["person", *kinds[word], "m"]
    for word in {*FEMALE.split(), *(word for word in kinds if word.endswith("woman"))}:
        kinds[word] = ["person", *kinds[word], "f"]
    write("kinds", {word: dict.fromkeys(found) for word, found in kinds.items()})


def write_participles(wordnet: WordNet) -> None:
    present = {}
    for form, verb, *_ in wordnet.rows("verb.exc"):
        if verb not in UNDOUBLED and form in {verb + verb[-1] + "ing", verb + "king"}:
            present[verb] = [form]
    for verb in filter(present.__contains__, IRREGULAR.split()):
        for prefix in PREFIXES.split():
            if (prefix + verb, "v") in wordnet.senses and prefix + verb not in REGULAR_AFTER_ALL:
                present[prefix + verb] = [prefix + present[verb][0]]
    write("present_participles", present | {"be": ["being"], "singe": ["singeing"]})


def write_given_names(wordnet: WordNet, data: Path) -> None:
    """Given names, with "m" or "f" where the pronouns that follow them in Wikipedia agree."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for synset in wordnet.synsets.values():
        if synset.file == 18 and synset.linked("@i"):
            for name in {word.split("_")[0] for word in synset.words if "_" in word}:
                seen[name.lower()]["?"] += 1
    for line in (data / "coreference" / "gap.train.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        gender = "m" if row["pronoun"]["text"].lower() in {"he", "him", "his"} else "f"
        for candidate in row["candidates"]:  # GAP's two candidates share the pronoun's gender
            if " " in candidate["text"]:
                seen[candidate["text"].split()[0].lower()][gender] += 1
    packed = (data / "fusion" / "wikisplit.train.jsonl.gz").read_bytes()
    for line in gzip.decompress(packed).splitlines():
        first, second = json.loads(line)["sources"]
        opening = re.match(r"([A-Z][a-z]+) (?:[A-Z][\w.]+ )+(?:\(|is|was)", first)
        if opening and (gender := {"He": "m", "She": "f"}.get(second.split()[0], "")):
            seen[opening[1].lower()][gender] += 1
    names = {}
    for word, counts in seen.items():
        senses = wordnet.senses.get((word, "n"), [])
        ordinary = any(word in wordnet.synsets[sense].words for sense in senses)
        ordinary |= any((word, part) in wordnet.senses for part in "var")
        if word.isalpha() and word not in NOT_GIVEN_NAMES and counts.total() > 3 * ordinary:
            sure = [g for g in "mf" if counts[g] > 0.85 * (counts["m"] + counts["f"])]
            names[word] = sure or ["?"]
    write("given_names", names)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("wordnet", type=Path)
    arguments.add_argument("data", type=Path)
    given = arguments.parse_args()
    wordnet = WordNet(given.wordnet)
    write_senses(wordnet)
    write_word_links(wordnet)
    write_kinds(wordnet)
    write_participles(wordnet)
    write_given_names(wordnet, given.data)
    notice = (given.wordnet / "data.noun").read_text(encoding="utf-8").splitlines()[:29]
    licence = "".join(re.sub(r"^ +\d+ ?", "", line).rstrip() + "\n" for line in notice)
    (TABLES / "WORDNET-LICENSE.txt").write_text(licence, encoding="utf-8")


if __name__ == "__main__":
    main()
