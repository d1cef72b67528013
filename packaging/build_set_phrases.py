"""List WordNet 3.0's entries of two and three words, for `copyfuse.language.set_phrases`.

python packaging/build_set_phrases.py /usr/share/wordnet
"""

import argparse
import gzip
import re
from collections.abc import Iterator
from pathlib import Path

TABLE = Path(__file__).parents[1] / "resources/copyfuse_resources/lexicon/set_phrases.tsv.gz"
# Lower case only: a name is kept whole without a list.
_PHRASE = re.compile(r"[a-z]+(_[a-z]+){1,2}")


def entries(wordnet: Path, part: str) -> Iterator[str]:
    """The words of each synset, laid out as wndb(5WN) describes."""
    for line in (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.split()
            yield from (
                word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("wordnet", type=Path)
    wordnet = arguments.parse_args().wordnet
    lines = {
        f"{entry.replace('_', ' ')}\t{part.upper()}\n"
        for part in ("noun", "verb", "adj", "adv")
        for entry in entries(wordnet, part)
        if _PHRASE.fullmatch(entry)
    }
    TABLE.write_bytes(gzip.compress("".join(sorted(lines)).encode(), mtime=0))


if __name__ == "__main__":
    main()
