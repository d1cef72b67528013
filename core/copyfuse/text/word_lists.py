"""Lists of plain words that need no parser, and that several parts of the program read."""


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Too common to show that two texts are about the same thing.
STOP_WORDS = word_set(
    """a about after all also although am an and any are as at be because been before being both
    but by can could d did do does each for from had has have having he her hers him his how
    however i if in into is it its ll m may me might more most must my no nor not of off on or our
    out over re s she should so some such t than that the their them then there these they this
    those though to too under until up us ve very was we were what when where which while who whom
    whose why will with would you your"""
)


# The sentence splitter needs these, so they lie below `language.dates`.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
# In full, and cut to three or four letters.
MONTHS = {name[:size]: month for month, name in enumerate(MONTH_NAMES, 1) for size in (3, 4, 9)}
