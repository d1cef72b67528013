"""How much text one edit takes. Checking it needs no model."""

from collections.abc import Sequence

from copyfuse.errors import CopyfuseError
from copyfuse.text.blanks import check_not_empty
from copyfuse.text.wording import count_words

MOST_JOINED, MOST_WORDS_JOINED = 8, 300
MOST_SHORTENED, MOST_WORDS_SHORTENED, MOST_WORDS_IN_A_SENTENCE = 40, 800, 200
# Text without spaces would slip past the word limits.
MOST_CHARACTERS_JOINED, MOST_CHARACTERS_IN_A_SENTENCE = 6000, 2500


def check_sources(texts: Sequence[str]) -> None:
    if not 2 <= len(texts) <= MOST_JOINED:
        raise CopyfuseError(
            f"Copyfuse joins 2 to {MOST_JOINED} sentences at a time, and was given {len(texts)}."
        )
    if (characters := sum(map(len, texts))) > MOST_CHARACTERS_JOINED:
        raise CopyfuseError(
            f"These sentences have {characters:,} characters, and Copyfuse joins at most "
            f"{MOST_WORDS_JOINED} words or {MOST_CHARACTERS_JOINED:,} characters at a time. "
            "Select fewer."
        )
    for number, text in enumerate(texts, 1):
        check_not_empty(text, number)
    if (words := sum(map(count_words, texts))) > MOST_WORDS_JOINED:
        raise CopyfuseError(
            f"These sentences have {words} words, and Copyfuse joins at most "
            f"{MOST_WORDS_JOINED} at a time. Select fewer."
        )


def check_passage(texts: Sequence[str]) -> None:
    if not texts:
        raise CopyfuseError("There is nothing to shorten. Give at least one sentence.")
    words = sum(map(count_words, texts))
    if len(texts) > MOST_SHORTENED or words > MOST_WORDS_SHORTENED:
        raise CopyfuseError(
            f"Copyfuse shortens at most {MOST_SHORTENED} sentences or {MOST_WORDS_SHORTENED} "
            f"words at a time, and was given {len(texts):,} with {words:,} words. Select less."
        )
    for number, text in enumerate(texts, 1):
        check_not_empty(text, number)
        if (
            count_words(text) > MOST_WORDS_IN_A_SENTENCE
            or len(text) > MOST_CHARACTERS_IN_A_SENTENCE
        ):
            raise CopyfuseError(
                f"Sentence {number} is longer than {MOST_WORDS_IN_A_SENTENCE} words or "
                f"{MOST_CHARACTERS_IN_A_SENTENCE:,} characters. Split it first."
            )
