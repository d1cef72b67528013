"""Cut a sentence, or a passage, to a limit."""

from copyfuse.shortening.methods import Method
from copyfuse.shortening.pipeline import Cut, check_passage, shorten_sentences, shorter_versions

__all__ = ["Cut", "Method", "check_passage", "shorten_sentences", "shorter_versions"]
