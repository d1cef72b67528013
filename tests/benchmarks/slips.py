"""Everyday slips, made by pattern in published sentences without the parser or a dictionary.

Nothing here asks whether a slip can be found: a mistyped word may well be another word.
"""

import random
import re

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_BESIDE = {
    key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
    for row in _ROWS
    for at, key in enumerate(row)
}


def _table(listed):
    return [pair.replace("_", " ").split(">") for pair in listed.split()]


_BY_EAR = _table(
    r"""ie>ei cei>cie ([cflmnprst])\1>\1 ance\b>ence ence\b>ance ent\b>ant ant\b>ent able\b>ible
    ible\b>able rnm>rm ately>itely itely>ately ary\b>ery ally\b>aly ful\b>full ous\b>us"""
)
_SOUND_ALIKE = _table(
    """their>there there>their its>it’s it’s>its your>you’re you’re>your than>then too>to
    whose>who’s lose>loose losing>loosing led>lead affect>effect effect>affect effects>affects
    affected>effected were>where where>were whether>weather accept>except past>passed passed>past
    principle>principal new>knew know>no right>write week>weak peace>piece site>sight role>roll
    whole>hole break>brake council>counsel advice>advise aloud>allowed allowed>aloud here>hear
    hear>here sought>sort seen>scene four>for won>one meet>meat main>mane through>threw"""
)
_NUMBER = _table("is>are are>is was>were were>was has>have have>has says>say does>do")
_VERB_FORM = _table(
    r"""(could|would|should|might|must)_have>\1_of (ha[sd]|have)_gone>\1_went
    (ha[sd]|have)_taken>\1_took (ha[sd]|have)_seen>\1_saw (ha[sd]|have)_become>\1_became
    (ha[sd]|have)_been>\1_be (ha[sd]|have)_begun>\1_began (ha[sd]|have)_come>\1_came
    (was|were|be|been)_given>\1_gave (was|were|be|been)_written>\1_wrote"""
)


def _replacing(text, table, edge=r"\b"):
    for old, new in table:
        for match in re.finditer(rf"{edge}{old}{edge}", text):
            yield *match.span(), match.expand(new)


def mistyped(text, chance):
    for word in re.finditer(r"(?<![\w’'-])[a-z]{4,}(?![\w’'-])", text):
        at = chance.randrange(1, len(word[0]) - 1)
        head, key, tail = word[0][:at], word[0][at], word[0][at + 1 :]
        ways = (tail, key + key + tail, chance.choice(_BESIDE[key]) + tail)
        yield *word.span(), head + chance.choice([*ways, tail[0] + key + tail[1:]])


def spelt_by_ear(text, chance):
    for word in re.finditer(r"(?<![\w’'-])[a-z]{6,}(?![\w’'-])", text):
        for start, end, new in _replacing(word[0], _BY_EAR, edge=""):
            yield *word.span(), word[0][:start] + new + word[0][end:]


def sound_alike(text, chance):
    return _replacing(text, _SOUND_ALIKE)


def verb_number(text, chance):
    return _replacing(text, _NUMBER, edge=r"(?![’'])\b")


def verb_form(text, chance):
    return _replacing(text, _VERB_FORM)


def word_doubled(text, chance):
    return _replacing(text, [(r"([a-z]{2,4})(?= )", r"\1 \1")])


def a_or_an(text, chance):
    return _replacing(text, [("a(?= )", "an"), ("an(?= )", "a")])


def apostrophe_dropped(text, chance):
    return _replacing(text, [(r"([a-z]+)[’'](t|re|ve|ll)", r"\1\2")])


def space_dropped(text, chance):
    return _replacing(text, [(r"([a-z]{2,}) ([a-z]{2,})", r"\1\2")])


def small_word_dropped(text, chance):
    return _replacing(text, [(r"(\w+) (?:to|of|the|a|in|be) (\w+)", r"\1 \2")])


SHARES = {
    mistyped: 55,
    spelt_by_ear: 35,
    sound_alike: 35,
    verb_number: 15,
    verb_form: 10,
    word_doubled: 15,
    a_or_an: 10,
    apostrophe_dropped: 10,
    space_dropped: 5,
    small_word_dropped: 10,
}


def seeded(texts, sentences_of, seed=0):
    """200 slips, no two in a sentence: each text with its slips, and their kinds and places."""
    chance = random.Random(seed)
    free = [(n, *place) for n, text in enumerate(texts) for place in sentences_of(text)]
    made = [[] for _ in texts]
    for kind, share in reversed(SHARES.items()):
        ways = [
            (place, slip)
            for place in free
            for slip in kind(texts[place[0]][place[1] : place[2]], chance)
        ]
        chance.shuffle(ways)
        for place, (start, end, new) in ways:
            number, offset, _ = place
            if share and place in free and texts[number][offset + start : offset + end] != new:
                free.remove(place)
                made[number].append((offset + start, offset + end, new, kind.__name__))
                share -= 1
    for text, slips in zip(texts, made, strict=True):
        damaged, places, done = "", [], 0
        for start, end, new, kind in sorted(slips):
            damaged += text[done:start]
            places.append((kind, len(damaged), len(damaged) + len(new), text[start:end]))
            damaged, done = damaged + new, end
        yield damaged + text[done:], places
