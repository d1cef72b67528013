"""Word meanings from WordNet, in tables made by packaging/build_lexicon.py.

Words are lower-case lemmas and `pos` is "NOUN", "VERB", "ADJ" or "ADV". Only a word's common
senses count: by its rare ones nearly everything resembles everything.
"""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files

_PARTS = ("NOUN", "VERB", "ADJ", "ADV")
_remembered = lru_cache(maxsize=1 << 14)

# A verb takes over its hypernym's opposite only if the hypernym says something ("rise", not "go").
_SPECIFIC = 0.38


@cache
def _table(name: str) -> str:
    packed = (files("copyfuse_resources") / "lexicon" / f"{name}.tsv.gz").read_bytes()
    return "\n" + gzip.decompress(packed).decode()


@_remembered
def _look_up(name: str, key: str) -> tuple[str, ...]:
    """Bisect the table's sorted lines where they lie: a dictionary takes ten times the memory."""
    table = _table(name)
    low, high = 0, len(table) - 1
    while low < high:
        start = table.rfind("\n", low, (low + high) // 2 + 1)
        end = table.index("\n", start + 1)
        found, _, values = table[start + 1 : end].partition("\t")
        if found == key:
            return tuple(values.split())
        low, high = (end, high) if found < key else (low, start)
    return ()


def _senses(lemma: str, pos: str) -> tuple[str, ...]:
    return _look_up(pos.lower(), lemma) if pos in _PARTS else ()


def _parents(synset: str) -> tuple[str, ...]:
    return _look_up("synsets", synset)[1:]


def _information(synset: str) -> float:
    return int(_look_up("synsets", synset)[0]) / 100


@_remembered
def _ancestors(lemma: str, pos: str) -> frozenset[str]:
    found, waiting = set(), list(_senses(lemma, pos))
    while waiting:
        if (synset := waiting.pop()) not in found:
            found.add(synset)
            waiting += _parents(synset)
    return frozenset(found)


def articles(word: str) -> tuple[str, ...]:
    """ "A", "an" or both, from the table that packaging/build_articles.py makes. May be empty."""
    return _look_up("articles", word)


def knows(lemma: str, *parts: str) -> bool:
    """As one of those parts of speech, or as any if none is given."""
    return any(_senses(lemma, pos) for pos in parts or _PARTS)


@_remembered
def resnik(a: str, b: str, pos: str) -> float:
    """How specific the narrowest thing is that both words are kinds of, from 0 to 1."""
    if a == b:
        return 1.0
    return max(map(_information, _ancestors(a, pos) & _ancestors(b, pos)), default=0.0)


@_remembered
def synonyms(a: str, b: str, pos: str) -> bool:
    """Whether the words share a sense. An adjective also matches the one it is "similar to"."""
    if a == b or not set(_senses(a, pos)).isdisjoint(_senses(b, pos)):
        return True
    return pos == "ADJ" and (is_a(a, b, pos) or is_a(b, a, pos))


@_remembered
def is_a(specific: str, general: str, pos: str) -> bool:
    """Whether `specific` names a kind of `general`, as "ferry" does of "boat"."""
    above = _ancestors(specific, pos).difference(_senses(specific, pos))
    return not above.isdisjoint(_senses(general, pos))


@_remembered
def _poles(lemma: str) -> tuple[frozenset[str], frozenset[str]]:
    """The senses that the word stands for, and their opposites."""
    own = {synset for pos in _PARTS for synset in _senses(lemma, pos)}
    for pos in ("VERB", "ADJ"):
        for synset in _senses(lemma, pos):
            if not _look_up("opposed", synset):
                own |= {p for p in _parents(synset) if pos == "ADJ" or _information(p) > _SPECIFIC}
    return frozenset(own), frozenset(o for synset in own for o in _look_up("opposed", synset))


@_remembered
def antonyms(a: str, b: str) -> bool:
    """Whether the words are opposites, directly (rise, fall) or by a like word (rise, drop)."""
    if max(a, b) in _look_up("antonyms", min(a, b)):
        return True
    (own_a, against_a), (own_b, against_b) = _poles(a), _poles(b)
    return bool(against_a & own_b or against_b & own_a) and own_a.isdisjoint(own_b)


def derived(a: str, b: str) -> bool:
    """Whether one word is formed from the other: acquire and acquisition, Danish and Denmark."""
    return max(a, b) in _look_up("derived", min(a, b))


def noun_kinds(lemma: str) -> tuple[str, ...]:
    """All that the noun can name, the usual first: the classes, with "device" and "message" told
    apart from "thing". Then "m" or "f" for a gendered noun, and "name" for one only a name."""
    return _look_up("kinds", lemma)


def noun_class(lemma: str) -> str:
    """One of person, group, place, time, event, animal and thing, or "" for an unknown word."""
    usual = next(iter(noun_kinds(lemma)), "")
    return "thing" if usual in {"device", "message"} else usual


def given_name(word: str) -> str:
    """For a known given name its usual gender, "m" or "f", or else "?"; "" for any other word."""
    return "".join(_look_up("given_names", word))


def present_participle(lemma: str) -> str:
    prefix, hyphen, verb = lemma.rpartition("-")
    if listed := _look_up("present_participles", verb):
        return prefix + hyphen + listed[0]
    if lemma.endswith("ie"):
        return lemma[:-2] + "ying"
    return re.sub(r"(?<=[^eoy])e$", "", lemma) + "ing"
