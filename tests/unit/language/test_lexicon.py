import gzip
from importlib.resources import files

import pytest

from copyfuse.language import lexicon


@pytest.mark.parametrize("pair", ["rise drop", "win lose", "buy sell", "big tiny", "confirm deny"])
def test_antonyms_in_either_order(pair):
    a, b = pair.split()
    assert lexicon.antonyms(a, b) and lexicon.antonyms(b, a)


@pytest.mark.parametrize("pair", ["buy acquire", "kill injure", "say tell", "rise rise", "x zzz"])
def test_other_words_are_not_antonyms(pair):
    assert not lexicon.antonyms(*pair.split())


def test_relations():
    assert lexicon.synonyms("buy", "purchase", "VERB")
    assert lexicon.synonyms("huge", "large", "ADJ")
    assert not lexicon.synonyms("car", "bus", "NOUN")
    assert lexicon.is_a("ferry", "boat", "NOUN") and not lexicon.is_a("boat", "ferry", "NOUN")
    assert lexicon.derived("death", "die") and lexicon.derived("danish", "denmark")
    assert not lexicon.derived("death", "dye")


def test_similarity_orders_pairs():
    assert 1 >= lexicon.resnik("car", "truck", "NOUN") > lexicon.resnik("car", "idea", "NOUN") >= 0


def test_noun_classes():
    words = ["nurse", "company", "city", "week", "storm", "dog", "kettle", "zzz"]
    classes = ["person", "group", "place", "time", "event", "animal", "thing", ""]
    assert [lexicon.noun_class(word) for word in words] == classes


@pytest.mark.parametrize(
    "forms",
    [
        "be being",
        "die dying",
        "stop stopping",
        "visit visiting",
        "try trying",
        "agree agreeing",
        "overtake overtaking",
        "co-write co-writing",
        "become becoming",
        "relay relaying",
    ],
)
def test_participles(forms):
    lemma, expected = forms.split()
    assert lexicon.present_participle(lemma) == expected


def test_bisection_finds_first_last_and_middle_lines():
    packed = (files("copyfuse_resources") / "lexicon" / "kinds.tsv.gz").read_bytes()
    lines = gzip.decompress(packed).decode().splitlines()
    for line in (*lines[::97], lines[-1]):
        word, kinds = line.split("\t")
        assert lexicon.noun_kinds(word) == tuple(kinds.split())
    assert lexicon.noun_kinds("") == lexicon.noun_kinds("\n") == ()
