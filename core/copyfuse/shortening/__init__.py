"""Cut a sentence, or a passage, to a limit."""

from copyfuse.shortening.methods import Method
from copyfuse.shortening.pipeline import check_passage, shorten_sentences

__all__ = ["Method", "check_passage", "shorten_sentences"]
