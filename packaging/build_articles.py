"""List the article that each word of the CMU Pronouncing Dictionary takes.

    python packaging/build_articles.py FOLDER

FOLDER holds `cmudict.dict` and `LICENSE` from https://github.com/cmusphinx/cmudict.
A line of the table is a word, a tab, and "a", "an" or both with the usual one first.
"""

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

TABLES = Path(__file__).parents[1] / "resources/copyfuse_resources/lexicon"
_ENTRY = re.compile(r"([a-z]{2,})(?:\(\d\))? (\S+) ?(\S*)")

# The dictionary has no capitals, so it reads these as words, though they are mostly spelled out.
SPELLED_OUT = ["FEC", "LAX", "LED", "MOT", "RAC", "RAF", "ROI", "SAS", "SAT", "SEC"]
# Common in news, and missing from the dictionary or said otherwise there.
AMENDED = {"ftse": ["a", "an"], "oaxaca": ["a", "an"], "uber": ["an", "a"], "uefa": ["a"]}


def articles(first: str, second: str) -> Iterator[str]:
    """From a word's first two sounds. Only vowels end in a figure, which gives their stress."""
    yield "an" if first[-1].isdigit() else "a"
    if first == "HH" and second.endswith("0"):
        yield "an"  # "an historic" is old-fashioned, but no mistake


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    folder = arguments.parse_args().folder
    table: dict[str, list[str]] = defaultdict(list)
    for line in (folder / "cmudict.dict").read_text(encoding="utf-8").splitlines():
        if entry := _ENTRY.match(line):
            table[entry[1]] += articles(entry[2], entry[3])
    table |= AMENDED | {word: ["an", "a"] for word in SPELLED_OUT}
    lines = (f"{word}\t{' '.join(dict.fromkeys(table[word]))}\n" for word in sorted(table))
    (TABLES / "articles.tsv.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    (TABLES / "CMUDICT-LICENSE.txt").write_bytes((folder / "LICENSE").read_bytes())


if __name__ == "__main__":
    main()
