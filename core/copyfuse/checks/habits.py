"""A point of style is settled by the desk's sheet, or else by what the story mostly does."""

from collections import Counter
from collections.abc import Sequence


def way_to_follow(ruling: str, ways: Sequence[str], lead: int = 1) -> tuple[str, str]:
    """The way, and a message's opening words. The way is "" unless the commonest in `ways` is at
    least `lead` times as common as the others. Of equals the first wins."""
    if ruling:
        return ruling, "House style is"
    way, count = next(iter(Counter(ways).most_common(1)), ("", 0))
    return way if count >= lead * (len(ways) - count) else "", "Elsewhere the story has"
