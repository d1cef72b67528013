"""Lists of plain words that need no parser, and that several parts of the program read."""


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _numbered(listed: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(listed.split())}


# Too common to show that two texts are about the same thing.
STOP_WORDS = word_set(
    """a about after all also although am an and any are as at be because been before being both
    but by can could d did do does each for from had has have having he her hers him his how
    however i if in into is it its ll m may me might more most must my no nor not of off on or our
    out over re s she should so some such t than that the their them then there these they this
    those though to too under until up us ve very was we were what when where which while who whom
    whose why will with would you your"""
)

UNDER_TWENTY = _numbered(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
    0,
)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth", 1)
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}

_MONTHS = "january february march april may june july august september october november december"
# In full, and cut to three or four letters.
MONTHS = {name[:size]: month for name, month in _numbered(_MONTHS, 1).items() for size in (3, 4, 9)}
