"""Every version that the shortener offers of a sentence, at every length."""

from dataclasses import replace

import copyfuse


def every_cut(engine, text):
    engine = replace(engine, language_model=None)
    return {
        version.text
        for limit in range(3, len(text.split()))
        for version in copyfuse.shorten(text, max_words=limit, engine=engine).versions
    }
