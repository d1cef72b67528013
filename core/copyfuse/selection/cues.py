"""Learn which words around a figure tell its field, and from them what to call the field."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from copyfuse.selection.figures import LEAST_CUE, StoryFigure, best_fact
from copyfuse.selection.vocabulary import Vocabulary
from copyfuse.text.stems import stem
from copyfuse.text.word_lists import STOP_WORDS

_LEAST_SEEN = 2
_DOUBT = 2  # sightings against each cue, so that a rare one counts for less


def learn_cues(places: Sequence[StoryFigure], vocabulary: Vocabulary) -> Vocabulary:
    """First credit every field that equals a figure, less what chance would give it. Then credit
    only the likeliest, so that "rebounds" stops vouching for defensive rebounds."""
    figures = [place for place in places if not place.tokens[place.at].is_weak]
    # "A" is left out of the counts, or it would drown every cue that it stands by.
    sightings = Counter(context for place in figures for context in place.contexts)
    values: dict[str, Counter[float]] = defaultdict(Counter)
    for fact in {fact for place in figures for fact in place.facts}:
        values[fact.field][abs(float(fact.value))] += 1
    totals = {key: counts.total() for key, counts in values.items()}

    credit: Counter[tuple[str, str]] = Counter()
    chance: dict[tuple[str, str], float] = defaultdict(float)
    for place in figures:
        credit.update((c, key) for key in {f.field for f in place.equal} for c in place.contexts)
    for place in figures:
        figure = place.tokens[place.at].figure
        for key, count in Counter(fact.field for fact in place.facts).items():
            share = values[key][figure.digits] / totals[key] if figure else 0
            for context in place.contexts if share else ():
                if (context, key) in credit:
                    chance[context, key] += 1 - (1 - share) ** count
    vocabulary = replace(vocabulary, cues=_cues(credit, chance, sightings))

    credit, nouns = Counter(), defaultdict[str, Counter[str]](Counter)
    scales: dict[str, list[float]] = defaultdict(list)
    for place in figures:
        if stated := best_fact(place, vocabulary):
            credit.update((context, stated.field) for context in place.contexts)
            if place.is_scaled:
                scales[stated.field].append(place.unit_of(stated) or 1)
            nouns[stated.field].update(
                token.text.lower() for token in place.tokens[place.at + 1 : place.at + 2]
            )
    words = sum(nouns.values(), Counter[str]())
    labels = {
        key: _spelled_out(label, nouns[key], words) for key, label in vocabulary.labels.items()
    }
    usual = {key: float(mode(own)) for key, own in scales.items() if len(own) >= _LEAST_SEEN}
    cues = _cues(credit, chance, sightings, 0.5)
    return replace(vocabulary, cues=cues, labels=labels, units=usual)


def _cues(
    credit: Counter[tuple[str, str]],
    chance: dict[tuple[str, str], float],
    sightings: Counter[str],
    discount: float = 1,
) -> dict[str, dict[str, float]]:
    cues: dict[str, dict[str, float]] = defaultdict(dict)
    for (context, key), count in sorted(credit.items()):
        luck = discount * chance.get((context, key), 0)
        strength = (count - luck) / (sightings[context] - luck + _DOUBT)
        if count >= _LEAST_SEEN and strength >= LEAST_CUE:
            cues[context][key] = round(strength, 2)
    return dict(cues)


def _spelled_out(label: str, own: Counter[str], all_nouns: Counter[str]) -> str:
    """A label such as "pts" becomes "points" if that follows the field's figures and fits."""

    def spell(short: str) -> str:
        letters = re.compile(".*".join(map(re.escape, short)))
        for nouns in (own, all_nouns):
            for word, count in nouns.most_common():
                fits = word.isalpha() and word not in STOP_WORDS and letters.match(word)
                if fits and count >= _LEAST_SEEN and (nouns is own or len(short) > 2):
                    return short if stem(word) == stem(short) else word
        return short

    return " ".join(spell(word) if 1 < len(word) <= 4 else word for word in label.split())
