"""How long a sentence found in a story may be. The parser's time and memory grow steeply."""

from copyfuse.text.wording import count_words

MOST_WORDS, MOST_CHARACTERS = 100, 2500


def fits_parser(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and count_words(text) <= MOST_WORDS
