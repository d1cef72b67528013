"""Seeded damage to bytes, text and JSON. COPYFUSE_FUZZ=50 runs fifty times as many cases."""

import copy
import os
import random
import time
from collections import Counter

from copyfuse.errors import CopyfuseError

_SLOWEST = 5  # seconds of CPU, where a case takes milliseconds: this catches only a runaway
_ODD_TEXT = [
    *"\0\r\n\t\x0b\x0c\x1a\x85\xa0\xad\u0301\u200b\u2028\u202e\ufeff\uffff😀İß²٣\"'\\,;|<>&{}[]",
    *("\r\n", "\n\n", "9" * 30, "1e999", "-0", "NaN", "null", "00", "."),
]
_ODD_VALUES = [
    *(None, True, 0, 1, -1, 7, 10**6, 10**30, 0.5, float("inf"), float("nan")),
    *("", "x", "7", "\ud800", [], [[]], [0], ["x"], {}, {"x": 1}),
]


def mangle_text(text, chance, bits=()):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 1, 3, 20, 200]))
        there = chance.randint(0, len(text))
        new = chance.choice(["", chance.choice(_ODD_TEXT), text[there : there + 30]])
        new = chance.choice(bits) if bits and chance.random() < 0.5 else new
        text = text[:start] + new * chance.choice([1] * 12 + [2, 3, 300]) + text[end:]
    return text


def mangle_bytes(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        data[at : at + chance.choice([0, 1, 1, 9])] = chance.randbytes(chance.choice([0, 1, 1]))
    return bytes(data[: chance.randint(0, len(data))] if chance.random() < 0.1 else data)


def mangle_file(text, chance, bits=()):
    """Damaged as text, saved in some encoding, and now and then damaged as bytes too."""
    encoding = chance.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "cp1252"])
    data = mangle_text(text, chance, bits).encode(encoding, "replace")
    return mangle_bytes(data, chance) if chance.random() < 0.2 else data


def mangle_json(value, chance):
    """One member, at any depth, is removed, repeated, nudged or replaced."""
    holder, key = (top := [copy.deepcopy(value)]), 0
    while isinstance(inner := holder[key], dict | list) and inner and chance.random() < 0.9:
        holder, key = (
            inner,
            chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner))),
        )
    way = chance.random()
    if way < 0.15 and holder is not top:
        del holder[key]
    elif way < 0.25 and isinstance(holder, list):
        holder.insert(key, holder[key])
    elif way < 0.6 and type(holder[key]) is int:
        holder[key] += chance.choice([-2, -1, 1, 2, 40])
    else:
        holder[key] = chance.choice(_ODD_VALUES)
    return top[0]


def fuzz(cases, attempt):
    """`attempt(chance)` must return or raise CopyfuseError. Gives how often it did each."""
    outcomes = Counter()
    for seed in range(cases * int(os.getenv("COPYFUSE_FUZZ", "1"))):
        began = time.thread_time()
        try:
            attempt(random.Random(seed))
            outcomes["read"] += 1
        except CopyfuseError:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        assert time.thread_time() - began < _SLOWEST, f"seed {seed}"
    return outcomes
