"""Whether an edit reads better than its sources, about as well, or worse."""

from collections.abc import Sequence

from scipy.special import expit

from copyfuse.editing.judging.cuts import doubts
from copyfuse.editing.result import Rewording
from copyfuse.models.critic import Critic
from copyfuse.text.wording import count_words

_UNPRINTABLE, _SURELY_PRINTABLE = 0.5, 0.15  # chances that a sub-editor would not print it


def how_it_reads(critic: Critic, rewordings: Sequence[Rewording]) -> tuple[str, list[str]]:
    """The verdict on the worst of them, and its reasons."""
    read = [critic.judge(each.sources, [each.text], each.is_cut)[0] for each in rewordings]
    if reasons := list(dict.fromkeys(why for faults in read for why in doubts(faults))):
        return "worse", [f"{why.capitalize()}." for why in reasons]
    chance = max(
        (expit(faults.unprintable) for faults in read if faults), default=_SURELY_PRINTABLE
    )
    if chance >= _UNPRINTABLE:
        return "worse", ["It may need a touch before it is printed."]
    saved = sum(sum(map(count_words, r.sources)) - count_words(r.text) for r in rewordings)
    return "better" if chance < _SURELY_PRINTABLE and saved > 0 else "same", []
