"""Whether one sentence says all that another does, in any words."""

from copyfuse.models.critic import Critic
from copyfuse.text.span import Span
from copyfuse.text.tokens import WORD


def chance_of_saying(critic: Critic, sentence: str, claim: str) -> float:
    """That `sentence` leaves nothing of `claim` unsaid."""
    words = tuple(Span(1, *word.span()) for word in WORD.finditer(claim))
    read = critic.references((sentence, claim), (), words)
    return 1 - max(read.new, default=0.0) if read else 0.0
